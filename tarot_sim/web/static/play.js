// A partie against the bots. The browser keeps it, sealed, so a reload loses nothing.

import { Errand } from "./api.js";
import { BoardView, saveButton, spoken } from "./board.js";
import { button, el, fill, fold, gradeOf, pieces, redraw, row, select, tick } from "./dom.js";
import { reviewLater } from "./review.js";
import { changeSettings, keep, recall, say, settings, tableSizes, vocabulary } from "./store.js";

const BETWEEN_CARDS = 350; // milliseconds
const AFTER_A_TRICK = 950;
// How long a move waits for the tutor, and how much longer if the tutor has doubts.
const FOR_A_GLANCE = 300;
const FOR_A_GRADE = 3000;

const pause = (time) => new Promise((resume) => setTimeout(resume, time));
const playsOf = (board) => board.tricks.flatMap((trick) => trick.plays);

export function play(main, _query, signal) {
  let table = null;
  let isBusy = false;

  const errand = new Errand(signal);
  const tutor = new Errand(signal);
  const view = new BoardView(choose);
  const counsel = el("div", { class: "panel" });
  const side = el("div");
  const voice = el("p", { class: "unseen", role: "status" });
  const title = el("h1", {}, say("playTitle"));
  fill(main, title, el("div", { class: "columns" }, view.element, el("div", {}, errand.element, counsel, view.past, side, tutor.element)), voice);

  function welcome() {
    const sitDown = (players) => act("table/new", { players: Number(players) });
    title.className = "";
    fill(view.element,
      el("p", {}, say("playHelp")),
      el("div", { class: "choices" }, tableSizes().map(({ value }) => button(say("sitDown", { count: value }), () => sitDown(value), { class: "main" }))),
      row(select(say("level"), vocabulary.levels, settings().level, (level) => changeSettings({ level }))),
      tutorSwitch());
    fill(counsel);
    fill(view.past);
    fill(side);
  }

  function tutorSwitch() {
    return tick(say("tutor"), settings().tutor, (isOn) => changeSettings({ tutor: isOn }));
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
      if (route !== "table/move") fill(view.past);
      await showPlays(table.board, seen);
      draw();
      scrollTo(0, 0);
    }
    isBusy = false;
    return found;
  }

  // One card after another, as at a table.
  async function showPlays(board, seen) {
    voice.textContent = `${spoken(board, playsOf(board).slice(seen))} ${board.outcome[0]?.text ?? board.prompt}`;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const frames = board.tricks.flatMap(({ plays, winner }) =>
      plays.map((_, n) => ({ plays: plays.slice(0, n + 1), winner: n + 1 === plays.length ? winner : null })));
    const unseen = frames.slice(seen);
    if (!unseen.at(-1)?.winner || !board.decision) unseen.pop(); // that one stays on the table
    for (const frame of unseen) {
      if (signal.aborted) return;
      view.showFrame(board, frame);
      await pause(frame.winner ? AFTER_A_TRICK : BETWEEN_CARDS);
    }
  }

  async function choose(choice) {
    if (isBusy) return;
    const before = table;
    const asked = { table: before.table, choice };
    const move = () => act("table/move", asked);
    tutor.stop();
    if (!settings().tutor || before.board.cards.length === 1) return move();

    let hasDoubts = false;
    const grading = tutor.stream("table/tutor", asked, () => { hasDoubts = true; }, say("tutorThinks"));
    isBusy = true;
    const early = await Promise.race([grading, pause(FOR_A_GLANCE).then(() => hasDoubts && pause(FOR_A_GRADE))]);
    isBusy = false;
    if (early?.severity === "blunder") return warn(early, before, move);

    // A busy server does not hold up the table. A blunder that is found late can be taken back.
    const after = await move();
    const late = await grading;
    if (late?.severity === "blunder" && table === after) warn(late, before, draw);
  }

  function warn(grade, before, goOn) {
    const takeBack = () => {
      table = before;
      keep("table", table.table);
      draw();
      view.element.querySelector(".prompt").focus();
    };
    const again = button(say("takeBack"), takeBack, { class: "main" });
    fill(counsel, el("div", { role: "alert" }, gradeOf(grade), pieces(grade.head)), el("div", { class: "choices" }, again, button(say("playAnyway"), goOn)));
    if (table === before) view.mark(grade.choice);
    again.focus();
  }

  function hint() {
    if (isBusy) return;
    errand.stream("table/hint", { table: table.table }, ({ head, details, choice }) => {
      redraw(counsel, el("div", { role: "status" }, pieces(head)), pieces(details));
      view.mark(choice);
      counsel.firstChild.scrollIntoView({ block: "nearest" });
    });
  }

  function leave() {
    if (isBusy || !confirm(say("reallyNew"))) return;
    errand.stop();
    tutor.stop();
    keep("table", null);
    welcome();
  }

  function draw() {
    const { board, sheet } = table;
    const onward = button(say("nextDonne"), () => act("table/next", { table: table.table }), { class: "main", "data-key": "next" });
    const afterwards = [button(say("reviewIt"), () => reviewLater({ text: board.text, seat: board.me })), saveButton(board)];
    view.show(board, { tools: board.decision ? button(say("hint"), hint, { "data-key": "hint" }) : [] });
    fill(counsel, !board.decision && [pieces(board.outcome), el("div", { class: "choices" }, onward), el("div", { class: "row tools" }, afterwards)]);
    const scores = sheet.length > 0 && fold(say("scores"), pieces(sheet));
    if (scores) scores.open = !board.decision;
    redraw(side, scores, tutorSwitch(), el("div", { class: "row tools" }, button(say("newPartie"), leave)));
  }

  const kept = recall("table", null);
  if (kept) act("table/look", { table: kept }).then((found) => found || welcome());
  else welcome();
}
