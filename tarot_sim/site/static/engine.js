// Starts the worker that holds the service, and hands it one request at a time, the shortest first.
//
// A busy worker hears no message, so each request comes with a blob, which the worker looks for between chunks
// of deals. Revoking it stops the work. A request that gave way to a shorter one starts again afterwards.

import { hideNotice, showFailure, showProgress } from "./notices.js";
import { keepOffline } from "./offline.js";
import { LANES, WARM_UP } from "./release.js";

/** @import { Update } from "#routes" */
/** @import { Briefing, Failure, FromWorker, Order } from "./messages.js" */

/**
 * @typedef {object} Job
 * @property {Pick<Order, "route" | "body" | "language">} request
 * @property {number} lane
 * @property {ReadableStreamDefaultController<Update>} updates
 * @property {number} given how many results the page has had
 */
/** @typedef {{job: Job, flag: string, results: number}} Attempt */

const LONGEST_SILENCE = 30_000; // milliseconds. Work tells its progress several times a second
const LONGEST_START = 120_000; // Python says nothing while it starts, which is long on an old phone

export class Engine {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Worker[]} */
  #helpers = [];
  #isReady = false;
  /** @type {Set<Job>} */
  #jobs = new Set();
  /** @type {Attempt | null} */
  #attempt = null;
  #silence = 0;
  #mayRestart = true;
  #idleness = new AbortController();

  constructor() {
    this.#start();
    addEventListener("online", () => this.#start());
  }

  /**
   * @param {string} route
   * @param {string} body
   * @param {string} language
   * @param {AbortSignal} signal
   * @returns {ReadableStream<Update>}
   */
  ask(route, body, language, signal) {
    this.#idleness.abort();
    return this.#queue({ route, body, language }, signal);
  }

  /**
   * @param {Job["request"]} request
   * @param {AbortSignal} signal
   * @returns {ReadableStream<Update>}
   */
  #queue(request, signal) {
    return new ReadableStream({
      start: (updates) => {
        const job = { request, lane: LANES[request.route], updates, given: 0 };
        const drop = () => {
          if (this.#jobs.delete(job)) updates.close();
          this.#choose();
        };
        signal.addEventListener("abort", drop, { once: true });
        this.#jobs.add(job);
        this.#choose();
      },
    });
  }

  #start() {
    if (this.#worker || document.querySelector("#too-old:not([hidden])")) return;
    if (typeof WebAssembly === "undefined") return showFailure("unsupported");
    this.#worker = new Worker(new URL("workers/worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = (event) => this.#fail(event instanceof ErrorEvent ? "engineStopped" : "downloadFailed");
    showProgress(null);
  }

  /**
   * The worker does not start its own, because Chromium may never free one that ends with workers under it.
   * @param {Briefing} briefing
   */
  #startHelper(briefing) {
    const helper = new Worker(new URL("workers/helper.js", import.meta.url), { type: "module" });
    helper.postMessage(briefing, [briefing.port]);
    helper.onerror = (event) => {
      event.preventDefault();
      this.#worker?.postMessage("helperFailed");
    };
    this.#helpers.push(helper);
  }

  #endHelpers() {
    for (const helper of this.#helpers.splice(0)) helper.terminate();
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.kind === "downloading") showProgress(message.share);
    if (message.kind === "downloaded") keepOffline(message.isKept);
    if (message.kind === "helperWanted") this.#startHelper(message.briefing);
    if (message.kind === "helpersDismissed") this.#endHelpers();
    if (message.kind === "failed") this.#fail(message.failure);
    if (message.kind === "line") this.#pass(JSON.parse(message.line));
    if (message.kind === "ended") this.#end();
    if (message.kind === "ready") {
      this.#isReady = true;
      hideNotice("engine");
      if (!this.#idleness.signal.aborted) for (const request of WARM_UP) this.#queue(request, this.#idleness.signal);
      this.#choose();
    }
    this.#watch();
  }

  /** A worker that the system kills says nothing. */
  #watch() {
    clearTimeout(this.#silence);
    const patience = this.#isReady ? LONGEST_SILENCE : LONGEST_START;
    const isAwaited = this.#worker && (this.#attempt || !this.#isReady);
    if (isAwaited) this.#silence = setTimeout(() => this.#fail("engineStopped"), patience);
  }

  /**
   * The requests wait for the next worker.
   * @param {Failure} failure
   */
  #fail(failure) {
    this.#worker?.terminate();
    this.#endHelpers();
    this.#worker = null;
    this.#attempt = null;
    this.#isReady = false;
    this.#watch();
    if (failure !== "engineStopped" || !this.#mayRestart) return showFailure(failure);
    this.#mayRestart = false;
    this.#start();
  }

  #choose() {
    const [job] = [...this.#jobs].sort((one, other) => one.lane - other.lane);
    if (this.#attempt && this.#attempt.job !== job) {
      URL.revokeObjectURL(this.#attempt.flag);
      this.#worker?.postMessage("interrupt"); // heard sooner, if it is waiting for its helpers
    }
    if (this.#attempt || !job || !this.#isReady) return;
    const flag = URL.createObjectURL(new Blob());
    this.#attempt = { job, flag, results: 0 };
    this.#worker?.postMessage({ ...job.request, flag });
    this.#watch();
  }

  /** @param {Update} update */
  #pass(update) {
    if (!this.#attempt || !this.#jobs.has(this.#attempt.job)) return;
    const { job } = this.#attempt;
    if (update.result) {
      this.#attempt.results++;
      if (this.#attempt.results <= job.given) return; // an earlier try gave the same
      job.given++;
    }
    job.updates.enqueue(update);
    if (!update.done) return;
    this.#jobs.delete(job);
    job.updates.close();
    this.#mayRestart = true;
  }

  #end() {
    if (this.#attempt) URL.revokeObjectURL(this.#attempt.flag);
    this.#attempt = null;
    this.#choose();
  }
}
