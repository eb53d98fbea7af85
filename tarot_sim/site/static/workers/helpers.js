// The phone's other cores: workers that hold the kernel alone, at the orders of site/in_browser/helpers.py.
//
// Python can wait for them only where the browser can suspend WebAssembly. Elsewhere it works alone.

/** @import { Errand, FromWorker, Kernel, ToWorker } from "../messages.js" */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const MOST_HELPERS = 2; // raised, answers come sooner, but a long partie passes 400 MB
const LONGEST_WAIT = 10_000; // milliseconds. A helper that the system kills says nothing

export class Helpers {
  /** @type {MessagePort[]} */
  #ports = [];
  /** @type {Bytes[]} */
  #parcels = [];
  /** @type {ArrayBuffer[]} */
  #spares = [];
  #round = 0;
  #isInterrupted = false;
  #wake = () => {};

  /** @param {Kernel} kernel */
  constructor(kernel) {
    const cores = Math.min(navigator.hardwareConcurrency, MOST_HELPERS);
    while (cores > 1 && "Suspending" in WebAssembly && this.count < cores) this.#askForOne(kernel);
    addEventListener("message", (/** @type {MessageEvent<ToWorker>} */ { data }) => {
      if (data === "interrupt") this.interrupt();
      if (data === "helperFailed") this.#dismiss();
    });
  }

  /** @param {Kernel} kernel */
  #askForOne(kernel) {
    const { port1: ours, port2: port } = new MessageChannel();
    ours.onmessage = ({ data }) => {
      if (data.round === this.#round) this.#parcels.push(data.parcel);
      this.#wake();
    };
    this.#ports.push(ours);
    postMessage(/** @satisfies {FromWorker} */ ({ kind: "helperWanted", briefing: { kernel, port } }), [port]);
  }

  get count() {
    return this.#ports.length;
  }

  /** Forgets the parcels of earlier requests. */
  begin() {
    this.#round++;
    this.#parcels = [];
    this.#isInterrupted = false;
  }

  get isInterrupted() {
    return this.#isInterrupted;
  }

  interrupt() {
    this.#isInterrupted = true;
    this.#wake();
  }

  /** The page then asks again, and Python works alone. */
  #dismiss() {
    this.#ports = [];
    postMessage(/** @satisfies {FromWorker} */ ({ kind: "helpersDismissed" }));
    this.interrupt();
  }

  /** @type {(helper: number, errand: Errand) => void} */
  #send = (helper, errand) => this.#ports[helper].postMessage(errand, [errand.data.buffer]);

  /**
   * Room for Python to fill. That of earlier parcels is used again, or 100 MB would wait to be collected.
   * @param {number} size
   */
  blank(size) {
    const room = 2 ** Math.ceil(Math.log2(size));
    const place = this.#spares.findIndex((spare) => spare.byteLength === room);
    const [buffer] = place < 0 ? [new ArrayBuffer(room)] : this.#spares.splice(place, 1);
    return new Uint8Array(buffer, 0, size);
  }

  /** @type {(helper: number, address: number, data: Bytes) => void} */
  write = (helper, address, data) => this.#send(helper, { address, data });

  /** @type {(helper: number, name: string, words: number, address: number, parcel: Bytes) => void} */
  call = (helper, name, words, address, parcel) =>
    this.#send(helper, { address, data: parcel, call: { name, words, round: this.#round } });

  /** The parcel must be read before the next blank is asked for. */
  async receive() {
    const patience = setTimeout(() => this.#dismiss(), LONGEST_WAIT);
    while (!this.#parcels.length && !this.#isInterrupted) {
      await new Promise((resume) => {
        this.#wake = () => resume(null);
      });
    }
    clearTimeout(patience);
    const parcel = this.#isInterrupted ? undefined : this.#parcels.shift();
    if (parcel) this.#spares.push(parcel.buffer);
    return parcel;
  }
}
