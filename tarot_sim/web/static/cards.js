// Cards to look at, and cards to tap.

import { el } from "./dom.js";
import { say, vocabulary } from "./store.js";

export function face(code) {
  if (!Object.hasOwn(vocabulary.faces, code)) return el("span", { class: "unnamed" }, code[0]);
  const template = el("template");
  template.innerHTML = vocabulary.faces[code]; // our own server's drawing, with nothing of the user's in it
  return template.content.firstChild;
}

export function nameOf(code) {
  return face(code).getAttribute("aria-label") ?? code[0];
}

export function sorted(codes) {
  return vocabulary.suits.flat().filter((code) => codes.includes(code));
}

function walk(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step) return;
  const buttons = [...event.currentTarget.querySelectorAll("button:not(:disabled)")];
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length).focus();
  event.preventDefault();
}

// Without `tap` they are only shown. `allowed` can be tapped, and `chosen` are ticked.
export function cards(codes, label, { tap, allowed = codes, chosen, marked = [], small } = {}) {
  const one = (code) => {
    const attributes = { "data-card": code, class: marked.includes(code) && "marked" };
    if (!tap) return el("span", attributes, face(code));
    return el("button", {
      ...attributes,
      type: "button",
      "data-key": `${label} ${code}`,
      "aria-description": marked.includes(code) && say("advised"),
      "aria-pressed": chosen && String(chosen.includes(code)),
      disabled: !allowed.includes(code),
      onclick: () => tap(code),
    }, face(code));
  };
  const attributes = { class: small ? "cards small" : "cards", role: "group", "aria-label": label };
  return el("div", tap ? { ...attributes, onkeydown: walk } : attributes, sorted(codes).map(one));
}

// Whole suits, so that each card is always in the same place. Only those `among` can be tapped.
// The suit of the card `led` comes first.
export function pack(among, options, led) {
  const suits = vocabulary.suits.filter((suit) => suit.some((code) => among.includes(code)));
  suits.sort((a, b) => b.includes(led) - a.includes(led));
  return el("div", { class: "pack" }, suits.map((suit) => cards(suit, say("pack"), { ...options, allowed: among })));
}
