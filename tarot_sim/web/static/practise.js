// Exercises. Progress stays in this browser.

import { Errand } from "./api.js";
import { BoardView } from "./board.js";
import { button, download, el, fill, fold, gradeOf, grid, pieces, redraw, row, select } from "./dom.js";
import { keep, preferences, recall, say, settings, tableSizes, vocabulary } from "./store.js";

const TOPICS = ["bid", "call", "ecart", "lead"];
const DIFFICULTIES = ["easy", "medium", "hard"];
const COLUMNS = ["date", "topic", "players", "severity", "loss"];

function progress(forget) {
  const answers = recall("answers", []);
  if (answers.length === 0) return null;
  const byTopic = TOPICS.map((topic) => {
    const own = answers.filter((answer) => answer.topic === topic);
    const lost = own.reduce((sum, answer) => sum + answer.loss, 0);
    return { topic, count: own.length, errors: own.filter((answer) => answer.severity).length, lost };
  });
  const rows = byTopic.filter(({ count }) => count).sort((a, b) => b.lost - a.lost).map(({ topic, count, errors, lost }) =>
    [say(`topic_${topic}`), ...[count, errors, Math.round(lost)].map((n) => n.toLocaleString(preferences().lang))]);
  const lines = [COLUMNS, ...answers.map((answer) => COLUMNS.map((column) => answer[column]))];
  return [
    el("h2", {}, say("progress")),
    grid({ header: [say("topic"), say("answers"), say("errors"), say("pointsLost")], rows, labels: 1 }),
    el("div", { class: "row tools" }, button(say("export"), () => download("tarot-sim.csv", `${lines.join("\n")}\n`, "text/csv")), button(say("forget"), forget)),
  ];
}

export function practise(main, _query, signal) {
  let wanted = recall("practice", { topic: "bid", difficulty: "", given: "", players: settings().players });
  let question;

  const errand = new Errand(signal);
  const view = new BoardView();
  const choices = el("div");
  const counsel = el("div", { class: "panel" });
  const record = el("div");
  fill(main,
    el("h1", { class: "unseen" }, say("practise")),
    choices,
    el("div", { class: "columns" }, view.element, el("div", {}, errand.element, counsel, view.past, record)));

  function change(changes) {
    wanted = { ...wanted, ...changes };
    next();
  }

  function drawChoices() {
    const labelled = (values, prefix = "") => values.map((value) => ({ value, label: say(prefix + value) }));
    const difficulties = [{ value: "", label: say("any") }, ...labelled(DIFFICULTIES)];
    redraw(choices,
      row(
        select(say("topic"), labelled(TOPICS, "topic_"), wanted.topic, (topic) => change({ topic })),
        wanted.topic !== "call" && select(say("players"), tableSizes(), wanted.players, (players) => change({ players: Number(players) }))),
      fold(say("whatToPractise"), row(
        select(say("difficulty"), difficulties, wanted.difficulty, (difficulty) => change({ difficulty })),
        select(say("theme"), vocabulary.themes, wanted.given, (given) => change({ given })))));
  }

  function drawProgress() {
    fill(record, progress(() => {
      if (confirm(say("reallyForget"))) keep("answers", []);
      drawProgress();
    }));
  }

  function next() {
    wanted.seed = Math.floor(Math.random() * 2 ** 31);
    keep("practice", wanted);
    scrollTo(0, 0);
    ask();
  }

  async function ask() {
    drawChoices();
    fill(counsel);
    fill(view.element);
    fill(view.past);
    question = await errand.stream("exercise", { ...wanted, difficulty: wanted.difficulty || null });
    if (!question) return;
    view.choose = answer;
    view.show(question.board);
    if (document.activeElement === document.body) view.element.querySelector(".prompt").focus();
  }

  async function answer(choice) {
    const grade = await errand.stream("exercise/answer", { position: question.position, choice });
    if (!grade) return;
    const severity = grade.severity ?? "";
    const entry = { date: new Date().toISOString(), topic: wanted.topic, players: question.board.seats.length, severity, loss: severity ? grade.loss : 0 };
    keep("answers", [...recall("answers", []), entry]);
    keep("practice", { ...wanted, seed: undefined });
    view.choose = null;
    view.mark(grade.choice);
    const onward = button(say("nextExercise"), next, { class: "main" });
    fill(counsel,
      el("div", { role: "status" }, gradeOf(grade), pieces(grade.head)),
      el("div", { class: "choices" }, onward),
      pieces(grade.details));
    onward.focus();
    drawProgress();
  }

  drawProgress();
  if (wanted.seed === undefined) next();
  else ask();
}
