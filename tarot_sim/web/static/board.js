// Draws a Board, and takes the choice that it asks for.

import { cards, face, nameOf, pack } from "./cards.js";
import { button, download, el, fold, redraw } from "./dom.js";
import { say } from "./store.js";

function place(board, seat, number, trick, isSettled) {
  const players = board.seats.length;
  const play = trick?.plays.find((play) => play.seat === number);
  const wins = trick?.winner === number;
  const turn = isSettled && board.turn === number ? " turn" : "";
  return el("div", { class: `place p${(number - board.me + players) % players}${turn}` },
    el("div", { class: "who" }, el("b", {}, seat.name), seat.notes.map((note) => el("small", {}, note))),
    trick && el("div", { class: wins ? "spot winner" : "spot" }, play && face(play.card)),
    wins && el("span", { class: "unseen" }, say("takesTheTrick")));
}

// Without a `trick` it has no room for cards, and leaves that room to the hand.
function felt(board, trick, isSettled, laidOut) {
  const places = board.seats.map((seat, index) => place(board, seat, index + 1, trick, isSettled));
  return el("div", { class: "felt", role: "group", "aria-label": say("table") },
    el("div", { class: `places of${places.length}` }, places), laidOut);
}

function trickInProgress(board) {
  const last = board.tricks.at(-1);
  if (board.decision === "card" && (!last || last.winner)) return { plays: [] };
  return last;
}

function shown(title, codes) {
  return codes.length > 0 && el("div", { class: "shown" }, el("span", {}, title), cards(codes, title, { small: true }));
}

function lastTrick(board) {
  const trick = board.tricks.findLast((trick) => trick.winner);
  if (!trick || !board.decision) return null;
  const plays = trick.plays.map(({ seat, card }) => el("div", { class: seat === trick.winner && "chosen" },
    face(card), el("small", {}, board.seats[seat - 1].name),
    seat === trick.winner && el("span", { class: "unseen" }, say("takesTheTrick"))));
  return [el("p", { class: "aside" }, say("lastTrick")), el("div", { class: "past small" }, plays)];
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
    this.past = el("div"); // the last trick and the chien, which a page puts after its advice
  }

  // A review gives its own `caption` and `trick`, in place of the prompt and the trick in progress.
  show(board, { tools = [], marked = [], caption, trick } = {}) {
    Object.assign(this, { board, tools, marked, caption, trick, picking: board.picking, picked: [], hasPicked: false, frame: null });
    this.draw();
  }

  // The table as it stood at some card, while the others play.
  showFrame(board, trick) {
    Object.assign(this, { board, frame: trick, picking: null, marked: [], tools: [] });
    this.draw();
  }

  mark(choice) {
    this.marked = [choice].flat();
    if (this.picking && this.picking === this.board.picking && this.choose && !this.hasPicked) this.picked = this.marked;
    this.draw();
  }

  pick(picking) {
    Object.assign(this, { picking, picked: [] });
    this.draw();
  }

  toggle(code) {
    this.hasPicked = true;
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
    const chooser = board.decision === "call" ? cards(among, board.prompt, { ...options, marked }) : pack(among, options, trickInProgress(board)?.plays[0]?.card);
    const myHand = hand.length > 0 && cards(hand, say("yourHand"), isInHand ? { ...options, allowed: among, marked } : { marked });
    const hasDiscarded = board.ecart.length > 0 && board.ecart.length === board.chien.length;
    const isEarly = this.caption ? !this.trick : !board.tricks[0]?.winner && !hasDiscarded;
    const laidOut = [
      shown(say("chien"), board.chien),
      shown(say("ecart"), board.ecart),
      ...board.seats.map((seat) => shown(`${say("poignee")}, ${seat.name}`, seat.poignee)),
    ];
    // A poignée may come after the user's first card, so it stays on the table for one more trick.
    const onTheFelt = isEarly ? laidOut : !this.caption && board.tricks.length <= 2 && laidOut.slice(2);
    const choices = isLive && el("div", { class: "choices" }, this.buttons(), this.picking && this.confirm());

    redraw(this.element,
      felt(board, frame ?? this.trick ?? trickInProgress(board), !frame, onTheFelt),
      this.caption ?? el("p", { class: "prompt", tabindex: -1 }, frame ? "\u00a0" : this.prompt()),
      among.length > 0 && !isInHand ? [chooser, choices, el("p", { class: "aside" }, say("yourHand")), myHand] : [myHand, choices],
      el("div", { class: "row tools" }, this.tools));
    this.element.setAttribute("aria-busy", Boolean(frame));
    if (frame) return;
    redraw(this.past,
      !this.caption && lastTrick(board),
      !isEarly && laidOut.some(Boolean) && fold(say("shownEarlier"), laidOut.map((part) => part && part.cloneNode(true))));
  }

  prompt() {
    return this.picking && this.picking !== this.board.picking ? this.picking.label : this.board.prompt;
  }

  buttons() {
    const { board } = this;
    if (this.picking && this.picking !== board.picking) return button(say("cancel"), () => this.pick(board.picking));
    return (board.buttons ?? []).map(({ value, label }) =>
      button(label, () => this.choose(value, board.decision), { "data-key": label, class: this.isMarked(value) && "main" }));
  }

  isMarked(value) {
    return String(value) === String(this.marked);
  }

  confirm() {
    const { label, sizes, kind } = this.picking;
    const wanted = sizes.find((size) => size >= this.picked.length) ?? sizes.at(-1);
    const attributes = { class: "main", disabled: wanted !== this.picked.length, "data-key": "confirm" };
    return button(`${label} (${this.picked.length}/${wanted})`, () => this.choose(this.picked, kind), attributes);
  }
}
