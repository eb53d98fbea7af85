// From what hand each bid pays, at the chosen table.

import { Errand } from "./api.js";
import { curves } from "./charts.js";
import { el, fill, pieces, redraw, row, select } from "./dom.js";
import { addressOf, say, seatsAt, settings, tableSizes } from "./store.js";

export function thresholds(main, query, signal) {
  let players = Number(query.get("players") ?? settings().players);
  let seat = Number(query.get("seat") ?? 1);

  const errand = new Errand(signal);
  const choices = el("div");
  const count = el("div", { class: "panel" });
  const figures = el("div", { class: "panel" });
  fill(main, el("h1", {}, say("thresholdsTitle")), choices, errand.element, el("div", { class: "columns" }, count, figures));

  function ask() {
    seat = Math.min(seat, players);
    history.replaceState(null, "", addressOf("thresholds", { players, seat }));
    redraw(choices, row(
      select(say("players"), tableSizes(), players, (value) => { players = Number(value); ask(); }),
      select(say("seat"), seatsAt(players), seat, (value) => { seat = Number(value); ask(); })));
    fill(count);
    fill(figures);
    errand.stream("thresholds", { players, seat }, (limits) => {
      redraw(count, pieces(limits.head));
      redraw(figures, curves(limits.curves), pieces(limits.details));
    });
  }

  ask();
}
