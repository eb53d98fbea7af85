// A real donne, entered as it goes. The address holds every step, so the back button undoes one.

import { Errand } from "./api.js";
import { BoardView, saveButton } from "./board.js";
import { button, el, fill, pieces, redraw } from "./dom.js";
import { reviewLater } from "./review.js";
import { addressOf, say, vocabulary } from "./store.js";

// `card-Rpi`, `chien-1-2-Rco`, or `poignee3-21-20-…` for seat 3's.
function stepOf(written) {
  const [head, ...values] = written.split("-");
  const [, kind, seat] = head.match(/^(\D*)(\d*)/);
  return { kind, value: values.join(" "), seat: seat ? Number(seat) : null };
}

export function follow(main, query, signal) {
  const hand = query.get("hand") ?? "";
  const seat = Number(query.get("seat") ?? 1);
  let written = query.get("steps")?.split(".") ?? [];
  let board;

  const errand = new Errand(signal);
  const view = new BoardView(add);
  const counsel = el("div", { class: "panel" });
  const afterwards = el("div", { class: "row tools" });
  const help = el("p", { class: "faint" }, say("followHelp"));
  const players = Object.keys(vocabulary.hand_sizes).find((n) => vocabulary.hand_sizes[n] === hand.split(".").length);
  const earlierBids = written.slice(0, seat - 1).map((step) => stepOf(step).value).join(".");
  const back = el("a", { href: addressOf("evaluate", { players, bids: earlierBids, hand }) }, say("backToTheHand"));
  fill(main,
    el("h1", { class: "unseen" }, say("followTitle")),
    help,
    el("div", { class: "columns" }, view.element, el("div", {}, errand.element, counsel, view.past, afterwards, el("p", {}, back))));

  const asked = (steps) => ({ hand: hand.replaceAll(".", " "), seat, steps: steps.map(stepOf) });

  function add(choice, kind) {
    const head = kind === "poignee" ? `poignee${board.turn}` : kind;
    goTo([...written, [head, choice].flat().join("-")], "pushState");
  }

  async function goTo(steps, how) {
    const from = written;
    const found = await errand.ask("donne", asked(steps));
    if (!found || from !== written) return;
    [board, written] = [found, steps];
    history[how](null, "", addressOf("donne", { hand, seat, steps: steps.join(".") }));
    help.hidden = written.length >= seat;
    view.show(board, { tools: tools() });
    fill(counsel, pieces(board.outcome));
    fill(afterwards, board.tricks.length > 0 && [button(say("reviewIt"), () => reviewLater({ text: board.text, seat })), saveButton(board)]);
    if (board.turn === seat) scrollTo(0, 0);
    if (board.decision && board.decision !== "chien") errand.stream("donne/advice", asked(steps), showCounsel);
  }

  function showCounsel({ head, details, choice }) {
    redraw(counsel, el("div", { role: "status" }, pieces(head)), pieces(details));
    if (choice != null) view.mark(choice);
  }

  function tools() {
    const undo = () => goTo(written.slice(0, -1), "pushState");
    return [
      button(say("undo"), undo, { disabled: written.length < seat, "data-key": "undo" }),
      board.extras.map((picking) => button(picking.label, () => view.pick(picking))),
      board.may_announce_chelem && button(say("chelem"), () => add([], "chelem")),
    ];
  }

  goTo(written, "replaceState");
}
