// Draws a Board, and takes the choice that it asks for.

import { cards, face, nameOf, pack } from "./cards.js";
import { button, download, el, fold, redraw, row } from "./dom.js";
import { say } from "./store.js";

function felt(board, trick, isSettled) {
  const players = board.seats.length;
  const places = board.seats.map((seat, index) => {
    const number = index + 1;
    const play = trick?.plays.find((play) => play.seat === number);
    const wins = trick?.winner === number;
    const turn = isSettled && board.turn === number ? " turn" : "";
    return el("div", { class: `place p${(number - board.me + players) % players}${turn}` },
      el("div", { class: "who" }, el("b", {}, seat.name), seat.notes.length > 0 && el("small", {}, seat.notes.join(", "))),
      el("div", { class: wins ? "spot winner" : "spot" }, play && face(play.card)),
      wins && el("span", { class: "unseen" }, say("takesTheTrick")));
  });
  return el("div", { class: `felt of${players}`, role: "group", "aria-label": say("table") }, places);
}

function shown(title, codes) {
  return codes.length > 0 && [el("p", { class: "aside" }, title), cards(codes, title, { small: true })];
}

function lastTrick(board) {
  const trick = board.tricks.findLast((trick) => trick.winner);
  if (!trick || trick === board.tricks.at(-1)) return null;
  const title = `${say("lastTrick")} → ${board.seats[trick.winner - 1].name}`;
  return [el("p", { class: "aside" }, title), el("div", { class: "cards small" }, trick.plays.map((play) => face(play.card)))];
}

export function otherHands(board, marked = []) {
  const others = board.seats.filter((seat, index) => index + 1 !== board.me && seat.hand?.length);
  return others.map((seat) => [el("p", { class: "aside" }, seat.name), cards(seat.hand, seat.name, { small: true, marked })]);
}

export function saveButton(board) {
  return button(say("save"), () => download("donne.txt", `${board.text}\n`));
}

export function spoken(board, plays) {
  return plays.map((play) => `${board.seats[play.seat - 1].name}, ${nameOf(play.card)}.`).join(" ");
}

export class BoardView {
  // `choose` is called with a choice and its kind. Without it, the board is only looked at.
  constructor(choose) {
    this.choose = choose;
    this.element = el("div");
  }

  show(board, { tools = [], marked = [] } = {}) {
    Object.assign(this, { board, tools, marked, picking: board.picking, picked: [], frame: null });
    this.draw();
  }

  // The table as it stood at some card, while the others play.
  showFrame(board, trick) {
    Object.assign(this, { board, frame: trick, picking: null, marked: [] });
    this.draw();
  }

  mark(choice) {
    this.marked = [choice].flat();
    this.draw();
  }

  pick(picking) {
    Object.assign(this, { picking, picked: [] });
    this.draw();
  }

  toggle(code) {
    this.picked = this.picked.includes(code) ? this.picked.filter((other) => other !== code) : [...this.picked, code];
    this.draw();
  }

  draw() {
    const { board, frame } = this;
    const isLive = Boolean(this.choose) && !frame;
    const hand = board.seats[board.me - 1].hand ?? [];
    let among = [];
    let options = {};
    if (isLive && this.picking) {
      among = this.picking.among;
      options = { tap: (code) => this.toggle(code), chosen: this.picked };
    } else if (isLive) {
      among = board.cards ?? [];
      options = { tap: (code) => this.choose(code, board.decision) };
    }
    const isInHand = among.length > 0 && board.decision !== "call" && among.every((code) => hand.includes(code));
    const { marked } = this;
    const chooser = board.decision === "call" ? cards(among, board.prompt, { ...options, marked }) : pack(among, options);
    const myHand = cards(hand, say("yourHand"), isInHand ? { ...options, allowed: among, marked } : { marked });
    const isEarly = board.tricks.length <= 1;
    const chien = [shown(say("chien"), board.chien), shown(say("ecart"), board.ecart)];
    const poignees = board.seats.map((seat) => shown(`${say("poignee")}, ${seat.name}`, seat.poignee));
    const hasPast = board.chien.length > 0 || poignees.some(Boolean);

    redraw(this.element,
      felt(board, frame ?? board.tricks.at(-1), !frame),
      el("p", { class: "prompt", tabindex: -1 }, frame ? "" : this.prompt()),
      isLive && row(this.buttons()),
      among.length > 0 && !isInHand && [chooser, this.picking && row(this.confirm()), el("p", { class: "aside" }, say("yourHand"))],
      myHand,
      row(isInHand && this.picking && this.confirm(), this.tools),
      isEarly ? [chien, poignees] : [!frame && lastTrick(board), hasPast && fold(say("shownEarlier"), chien, poignees)]);
  }

  prompt() {
    return this.picking && this.picking !== this.board.picking ? this.picking.label : this.board.prompt;
  }

  buttons() {
    const { board } = this;
    if (this.picking && this.picking !== board.picking) return button(say("cancel"), () => this.pick(board.picking));
    return (board.buttons ?? []).map(({ value, label }) =>
      button(label, () => this.choose(value, board.decision), { "data-key": label, class: this.marked.includes(value) && "main" }));
  }

  confirm() {
    const { label, sizes, kind } = this.picking;
    const wanted = sizes.find((size) => size >= this.picked.length) ?? sizes.at(-1);
    const attributes = { class: "main", disabled: wanted !== this.picked.length, "data-key": "confirm" };
    return button(`${label} (${this.picked.length}/${wanted})`, () => this.choose(this.picked, kind), attributes);
  }
}
