// A partie against the bots. The browser keeps it, sealed, so a reload loses nothing.

import { Errand } from "./api.js";
import { BoardView, saveButton, spoken } from "./board.js";
import { button, el, fill, fold, pieces, redraw, row, tick } from "./dom.js";
import { reviewLater } from "./review.js";
import { changeSettings, keep, recall, say, settings, tableSizes } from "./store.js";

const BETWEEN_CARDS = 350; // milliseconds
const AFTER_A_TRICK = 950;

const pause = (time) => new Promise((resume) => setTimeout(resume, time));
const playsOf = (board) => board.tricks.flatMap((trick) => trick.plays);

export function play(main, _query, signal) {
  let table = null;
  let isBusy = false;

  const errand = new Errand(signal);
  const view = new BoardView(choose);
  const counsel = el("div", { class: "panel" });
  const side = el("div");
  const voice = el("p", { class: "unseen", role: "status" });
  const title = el("h1", {}, say("playTitle"));
  fill(main, title, el("div", { class: "columns" }, view.element, el("div", {}, errand.element, counsel, side)), voice);

  function welcome() {
    const sitDown = (players) => act("table/new", { players: Number(players) });
    title.className = "";
    fill(view.element, row(tableSizes().map(({ value }) => button(say("sitDown", { count: value }), () => sitDown(value), { class: "main" }))));
    fill(counsel);
    fill(side, tutorSwitch());
  }

  function tutorSwitch() {
    return tick(say("tutor"), settings().tutor, (tutor) => changeSettings({ tutor }));
  }

  async function act(route, body) {
    if (isBusy) return;
    isBusy = true;
    const found = await errand.ask(route, body);
    if (found) {
      const seen = route === "table/look" ? Infinity : route === "table/move" ? playsOf(table.board).length : 0;
      table = found;
      keep("table", table.table);
      title.className = "unseen";
      fill(counsel);
      await showPlays(table.board, seen);
      draw();
    }
    isBusy = false;
    return found;
  }

  // One card after another, as at a table.
  async function showPlays(board, seen) {
    voice.textContent = `${spoken(board, playsOf(board).slice(seen))} ${board.prompt}`;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = board.tricks.flatMap(({ plays, winner }) =>
      plays.map((_, n) => ({ plays: plays.slice(0, n + 1), winner: n + 1 === plays.length ? winner : null })));
    for (const frame of frames.slice(seen, -1)) {
      if (signal.aborted) return;
      view.showFrame(board, frame);
      await pause(frame.winner ? AFTER_A_TRICK : BETWEEN_CARDS);
    }
  }

  async function choose(choice) {
    if (isBusy) return;
    const move = () => act("table/move", { table: table.table, choice });
    if (settings().tutor && table.board.cards.length !== 1) {
      fill(counsel);
      const grade = await errand.stream("table/tutor", { table: table.table, choice }, undefined, say("tutorThinks"));
      if (!grade) return;
      if (grade.severity === "blunder") return warn(grade, move);
    }
    move();
  }

  function warn(grade, move) {
    const again = button(say("takeBack"), () => { fill(counsel); view.element.querySelector(".prompt").focus(); }, { class: "main" });
    fill(counsel, el("div", { role: "alert" }, pieces(grade.pieces.slice(0, 3))), row(again, button(say("playAnyway"), move)));
    view.mark(grade.choice);
    again.focus();
  }

  function hint() {
    if (isBusy) return;
    errand.stream("table/hint", { table: table.table }, ({ pieces: told, choice }) => {
      redraw(counsel, el("div", { role: "status" }, pieces(told.slice(0, 1))), pieces(told.slice(1)));
      view.mark(choice);
      counsel.firstChild.scrollIntoView({ block: "nearest" });
    });
  }

  function leave() {
    if (!confirm(say("reallyNew"))) return;
    errand.stop();
    keep("table", null);
    welcome();
  }

  function draw() {
    const { board, sheet } = table;
    const atTheEnd = [
      button(say("nextDonne"), () => act("table/next", { table: table.table }), { class: "main" }),
      button(say("reviewIt"), () => reviewLater({ text: board.text, seat: board.me })),
      saveButton(board),
    ];
    view.show(board, { tools: board.decision ? button(say("hint"), hint, { "data-key": "hint" }) : atTheEnd });
    fill(counsel, pieces(board.outcome));
    const scores = sheet.length > 0 && fold(say("scores"), pieces(sheet));
    if (scores) scores.open = !board.decision;
    redraw(side, scores, tutorSwitch(), row(button(say("newPartie"), leave)));
  }

  const kept = recall("table", null);
  if (kept) act("table/look", { table: kept }).then((found) => found || welcome());
  else welcome();
}
