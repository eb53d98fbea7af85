// Talks to the server. A request ends when its signal is aborted, and so does the work behind it.

import { el } from "./dom.js";
import { preferences, say } from "./store.js";

class Refusal extends Error {
  constructor(problem) {
    super(problem.error);
    this.card = problem.card;
  }
}

async function post(route, body, signal) {
  const chosen = { ...preferences(), ...body.preferences };
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json", "accept-language": chosen.lang },
    body: JSON.stringify({ ...body, preferences: chosen }),
    signal,
  });
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

export async function ask(route, body, signal) {
  return (await post(route, body, signal)).json();
}

async function* updatesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (unread + part.value).split("\n");
    unread = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// Shows one long request at a time: its progress, and what went wrong.
export class Errand {
  constructor(pageSignal) {
    this.bar = el("progress", { "aria-label": say("working"), hidden: true });
    this.note = el("p", { class: "faint", role: "status" });
    this.problem = el("p", { class: "problem", role: "alert", onclick: () => this.problem.classList.remove("floating") });
    this.element = el("div", {}, this.problem, this.bar, this.note);
    this.pageSignal = pageSignal;
    pageSignal.addEventListener("abort", () => this.stop());
  }

  stop() {
    this.controller?.abort();
    this.bar.hidden = true;
    this.note.textContent = this.problem.textContent = "";
  }

  complain(error) {
    if (error.name === "AbortError") return;
    if (!(error instanceof Refusal)) console.error(error);
    this.problem.textContent = error instanceof Refusal ? error.message : say("offline");
    for (const card of document.querySelectorAll("[data-card]")) {
      card.classList.toggle("at-fault", card.dataset.card === error.card);
    }
    // The words come to the card at fault, which must stay in sight.
    const floats = this.problem.classList.toggle("floating", Boolean(document.querySelector(".at-fault")));
    if (!floats) this.problem.scrollIntoView({ block: "nearest" });
  }

  // A quick request. Returns nothing if it failed.
  async ask(route, body) {
    this.stop();
    try {
      return await ask(route, body, this.pageSignal);
    } catch (error) {
      this.complain(error);
    }
  }

  // Calls `show` with each better result. Returns the last, {} if there was none, or nothing if it failed.
  async stream(route, body, show = () => {}, note = say("working")) {
    this.stop();
    const { signal } = (this.controller = new AbortController());
    this.bar.removeAttribute("value");
    this.bar.hidden = false;
    this.note.textContent = note;
    let last = {};
    try {
      for await (const update of updatesOf(await post(route, body, signal))) {
        signal.throwIfAborted();
        if (update.problem) throw new Refusal(update.problem);
        if (update.progress) this.bar.value = update.progress;
        if (update.result) show((last = update.result));
        if (update.result && note === say("working")) this.note.textContent = say("firstEstimate");
        if (update.done) {
          this.stop();
          return last;
        }
      }
      throw new Error("The answer was cut short");
    } catch (error) {
      if (signal.aborted) return;
      this.stop();
      this.complain(error);
    }
  }
}
