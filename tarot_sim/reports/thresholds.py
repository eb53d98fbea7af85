"""What each bid is worth against the strength of the hand, and where the best bid changes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import add
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tarot_sim.analysis.counts import fitted_count
from tarot_sim.analysis.estimates import effective_deals
from tarot_sim.analysis.evaluate import position_to_bid, two_best
from tarot_sim.analysis.settings import Settings
from tarot_sim.analysis.survey import (
    ATOUTS,
    COUNTS,
    THIN,
    Curves,
    Sample,
    Survey,
    fits_a_hand,
    grid_atouts,
)
from tarot_sim.cards import NOTHING
from tarot_sim.contracts import BIDS, DEFAULT_LEVEL
from tarot_sim.display import Block, Displayed, Grid, bid_name, bid_names
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.tallies import Moments
from tarot_sim.errors import OptionError
from tarot_sim.language import N_, _
from tarot_sim.notation import read_bids
from tarot_sim.options import deals_of, one_of
from tarot_sim.records import Json
from tarot_sim.reports.style import (
    BID_COLOURS,
    BID_DASHES,
    SMALL,
    WIDTH,
    axes_or_current,
    caption,
    drawing,
    heat_map,
    in_our_numbers,
    tidy,
)
from tarot_sim.rules import RulesLike
from tarot_sim.text import quote

MEASURES = {
    "chavey": N_("Chavey's count (points)"),
    "count": N_("Fitted count (points)"),
    "atouts": N_("Atouts, Excuse included"),
}
SHAPES = {"bouts": 4, "atouts": ATOUTS}
COUNT_REACH, ATOUTS_REACH = 5, 2
INITIALS = ("–", "P", "G", "GS", "GC")
A4 = (8.27, 11.69)


@dataclass(frozen=True, repr=False)
class Thresholds(Displayed):
    """Every open bid, played on the same random hands, from one seat after stated bids."""

    settings: Settings
    earlier: tuple[int, ...] | None  # None pools every seat, after passes
    bids: tuple[int, ...]
    deals: int
    by: dict[str, Moments]  # by `chavey`, `count`, or `atouts`: bouts, then atouts
    grid: Moments | None = None  # by bouts, atouts and Rois

    def curves(self, measure: str, bouts: int | None = None) -> Curves:
        if measure != "atouts":
            return Curves(self.bids, self.by[measure], COUNT_REACH)
        shapes = self.by[measure]
        return Curves(self.bids, shapes.pooled(0) if bouts is None else shapes[bouts], ATOUTS_REACH)

    def panels(self) -> Iterator[tuple[str, int | None]]:
        return (
            (measure, bouts)
            for measure in self.by
            for bouts in (range(4) if measure == "atouts" else [None])
        )

    @property
    def seat(self) -> int | None:
        return None if self.earlier is None else len(self.earlier) + 1

    def title(self, bouts: int | None = None) -> str:
        parts = [_("{players} players", players=self.settings.players)]
        parts.append(_("any seat") if self.seat is None else _("seat {seat}", seat=self.seat))
        if bouts is not None:
            parts.append(_("bouts: {bouts}", bouts=bouts))
        after = (
            "\n" + _("after: {bids}", bids=bid_names(self.earlier))
            if self.earlier and any(self.earlier)
            else ""
        )
        return ", ".join(parts) + after

    def to_frame(self) -> pd.DataFrame:
        """A row for each measure, strength and bid: `deals` (effective) and the mean `score`."""
        frames = []
        for (measure, bouts), bid in product(self.panels(), self.bids):
            curves = self.curves(measure, bouts)
            labels = {
                "players": self.settings.players,
                "seat": self.seat,
                "measure": measure,
                "bouts": bouts,
                "bid": BIDS[bid],
            }
            sizes = {
                "strength": np.arange(len(curves.solid)),
                "deals": effective_deals(curves.moments).round().astype(int),
            }
            frames.append(
                pd.DataFrame(labels | sizes | curves.score(bid).to_columns("score"))[curves.solid]
            )
        return pd.concat(frames, ignore_index=True)

    def crossings(self) -> list[Json]:
        return [
            {"measure": measure, "bouts": bouts, "from": BIDS[c.below], "to": BIDS[c.above]}
            | c.at.to_json("at")
            for measure, bouts in self.panels()
            for c in self.curves(measure, bouts).crossings()
        ]

    def advised(self) -> list[Json]:
        """The best bid in each cell of the grid that has enough deals."""
        if self.grid is None:
            return []
        deals, cells = effective_deals(self.grid), []
        for bouts, atouts, rois in np.argwhere(deals >= THIN).tolist():
            best, second, gap = two_best(self.grid[bouts, atouts, rois])
            where = {
                "bouts": bouts,
                "atouts": atouts,
                "rois": rois,
                "deals": round(deals[bouts, atouts, rois]),
            }
            cells.append(
                where
                | {"bid": BIDS[self.bids[best]], "close_call": best != second and not gap.is_clear}
            )
        return cells

    def to_json(self) -> Json:
        bids = [BIDS[bid] for bid in self.earlier or ()]
        drawn = {"crossings": self.crossings()} | ({"grid": self.advised()} if self.grid else {})
        return (
            {"seat": self.seat, "bids": bids, "deals": self.deals} | drawn | self.settings.to_json()
        )

    def crossing_rows(self, measure: str, bouts: int | None = None) -> list[tuple[str, str, str]]:
        return [
            (
                self.title(bouts).split("\n")[0],
                f"{bid_name(c.below)} > {bid_name(c.above)}",
                c.at.as_number(sign=False),
            )
            for c in self.curves(measure, bouts).crossings()
        ]

    def page(self) -> Iterator[Block]:
        for measure in self.by:
            rows = [
                row
                for m, bouts in self.panels()
                if m == measure
                for row in self.crossing_rows(m, bouts)
            ]
            yield Grid((_(MEASURES[measure]), _("Best bid"), _("From")), rows, labels=2)
        yield self.settings.describe(self.deals)


def survey_thresholds(
    deals: int = 200_000,
    *,
    by: str | Iterable[str] = "chavey",
    players: int = 4,
    seat: int | None = None,
    bids: str | Iterable[str] | None = None,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    opponents: str | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Thresholds:
    """Survey so many hands. `by` is any of `chavey`, `count`, `atouts` and `grid`."""
    settings, engine = Settings.checked(players, rules, level, seed, opponents), Engine(**where)
    earlier, numbers = position_to_bid(NOTHING, seat, bids, False, settings).bids, deals_of(deals)
    kinds = [*MEASURES, "grid"]
    measures = [kinds[one_of("by", name, kinds)] for name in ([by] if isinstance(by, str) else by)]
    survey = Survey.after(earlier, settings)
    tallies = {"chavey": survey.tally(chavey=COUNTS), "atouts": survey.tally(**SHAPES)}
    found = {}
    if "count" in measures:
        pieces = engine.outcomes(survey.job, numbers)
        found["count"] = reduce(
            add, (Sample.of(survey, p).by_count(fitted_count(players)) for p in pieces)
        )
    if tallies.keys() & measures:
        found |= dict(
            zip(tallies, engine.tally(survey.job, numbers, [*tallies.values()]), strict=True)
        )
    grid = survey.grid(deals, engine) if "grid" in measures else None
    return Thresholds(
        settings, earlier, survey.bids, deals, {m: found[m] for m in measures if m in found}, grid
    )


def plot_thresholds(
    found: Thresholds, by: str | None = None, bouts: int | None = None, ax: Axes | None = None
) -> Axes:
    """Each bid's expected score with its band, and the crossings with their intervals."""
    measure = by or next(iter(found.by))
    ax, curves = axes_or_current(ax), found.curves(measure, bouts)
    x, top = np.flatnonzero(curves.solid), 100.0
    for bid in curves.bids:
        score = curves.score(bid)[x]
        ax.plot(
            x,
            score.value,
            color=BID_COLOURS[bid],
            linestyle=BID_DASHES[bid],
            linewidth=1.5,
            label=bid_name(bid),
        )
        ax.fill_between(x, score.low, score.high, color=BID_COLOURS[bid], alpha=0.2, linewidth=0)
        top = max(top, score.value.max(initial=0))
    notes = []
    for crossing in curves.crossings():
        ax.axvspan(
            crossing.at.low,
            crossing.at.high,
            color=BID_COLOURS[crossing.above],
            alpha=0.3,
            linewidth=0,
        )
        ax.axvline(crossing.at.value, color=BID_COLOURS[crossing.above], linewidth=0.6)
        notes.append(
            _("{bid} from {at}", bid=bid_name(crossing.above), at=crossing.at.as_number(sign=False))
        )
    box = {"facecolor": "white", "alpha": 0.85, "linewidth": 0, "pad": 1.5}
    text = "\n".join(notes) or (_("no clear crossing") if len(x) else _("too few deals"))
    ax.text(
        0.02,
        0.97,
        text,
        transform=ax.transAxes,
        va="top",
        fontsize=SMALL,
        bbox=box,
        in_layout=False,
    )
    top = max(
        1.08 * top, ax.get_ylim()[1] * (not ax.get_autoscaley_on())
    )  # shared axes keep the widest
    ax.set_ylim(-0.4 * top, top)
    ax.grid(alpha=0.25, linewidth=0.5)
    ax.locator_params(axis="x", integer=True)
    in_our_numbers(ax.yaxis)
    return tidy(ax, _(MEASURES[measure]), _("Expected score (points)"), found.title(bouts))


def plot_grid(found: Thresholds, bouts: int, ax: Axes | None = None) -> Axes:
    """The best bid by atouts and Rois, in greys. A `?` marks a close call."""
    players, labels = found.settings.players, {}
    atouts = grid_atouts(players)
    values = np.full((len(atouts), 5), np.nan)
    for cell in found.advised():
        if cell["bouts"] == bouts:
            bid = BIDS.index(cell["bid"])
            values[cell["atouts"] - atouts.start, cell["rois"]] = shade = (
                bid + 0.01 * cell["close_call"]
            )
            labels[shade] = INITIALS[bid] + "?" * cell["close_call"]
    possible = [[fits_a_hand(players, bouts, n, rois) for rois in range(5)] for n in atouts]
    ax = heat_map(
        axes_or_current(ax),
        values,
        np.array(possible),
        atouts,
        range(5),
        (0, 4.6),
        labels.__getitem__,
        "Greys",
    )
    for text in ax.texts:
        text.set_fontsize(11)
    return tidy(ax, "Rois", _(MEASURES["atouts"]), _("Bouts: {bouts}", bouts=bouts))


def draw_grid(figure: Figure, found: Thresholds) -> None:
    for bouts, ax in enumerate(figure.subplots(2, 2).flat):
        plot_grid(found, bouts, ax)
    key = ", ".join(f"{INITIALS[bid]} {bid_name(bid)}" for bid in found.bids)
    marks = _("? close call, · too few deals, hatched: impossible")
    figure.suptitle(_("What to bid") + f" ({found.title()})\n{key}\n{marks}", fontsize=11)
    caption(
        figure,
        _("Earlier seats passed, unless stated.")
        + " "
        + found.settings.describe(sum(cell["deals"] for cell in found.advised())),
    )


def draw_panels(
    figure: Figure, panels: list[list[tuple[Thresholds, int | None]]], measure: str
) -> None:
    """Rows of panels on shared axes, under one legend."""
    columns, first = max(map(len, panels)), panels[0][0][0]
    figure.set_size_inches(
        max(WIDTH, 3.3 * columns), 1.2 + (3.8 if columns == 1 else 2.9) * len(panels)
    )
    axes = figure.subplots(len(panels), columns, sharex=True, sharey=True, squeeze=False)
    for (row, column), ax in np.ndenumerate(axes):
        if column < len(panels[row]):
            found, bouts = panels[row][column]
            plot_thresholds(found, measure, bouts, ax).tick_params(labelbottom=True)
            ax.set_ylabel(ax.get_ylabel() * (column == 0))
        else:
            ax.set_visible(False)
    figure.legend(
        *axes[0, 0].get_legend_handles_labels(),
        loc="outside upper center",
        ncols=5,
        frameon=False,
        fontsize=9,
    )
    caption(
        figure,
        _("Earlier seats passed, unless stated. Each panel:")
        + " "
        + first.settings.describe(first.deals),
    )


def in_pairs(panels: list[Any]) -> list[list[Any]]:
    return [panels[start : start + 2] for start in range(0, len(panels), 2)]


@dataclass(frozen=True, repr=False)
class Drawn(Displayed):
    panels: list[Thresholds]

    def to_json(self) -> Json:
        return {"panels": [found.to_json() for found in self.panels]}

    def page(self) -> Iterator[Block]:
        return (block for found in self.panels for block in found.page())


def _numbers(name: str, text: str, every: Iterable[int]) -> list[int]:
    if text.lower() in ("all", "tous"):
        return list(every)
    if not re.fullmatch(r"\d([ ,;]+\d){0,4}", text):
        raise OptionError(
            _("{name} should be a whole number, not {value}.", name=name, value=quote(text))
        )
    return sorted({int(digit) for digit in re.findall(r"\d", text)})


def draw_thresholds(
    path: Path, *, by: str, seats: str | None, players: str, bids: str | None, **options: Any
) -> Drawn:
    """The `plot-thresholds` command: a panel for each number of players and each seat."""
    tables, seats = (
        _numbers("players", players, (3, 4, 5)),
        seats or str(len(read_bids(bids or "")) + 1),
    )
    wanted = [
        (table, seat) for table in tables for seat in _numbers("seat", seats, range(1, table + 1))
    ]
    if by == "grid" and wanted[1:]:
        raise OptionError(_("A grid is for one seat and one number of players."))
    for table, seat in wanted:
        position_to_bid(
            NOTHING,
            seat,
            bids,
            False,
            Settings.checked(table, options["rules"], options["level"], 0),
        )
    with drawing(path) as figure:
        found = [
            survey_thresholds(by=by, players=table, seat=seat, bids=bids, **options)
            for table, seat in wanted
        ]
        if by == "grid":
            figure.set_size_inches(*A4)
            figure.set_layout_engine("constrained", rect=(0.04, 0.04, 0.92, 0.92))
            draw_grid(figure, found[0])
        elif by == "atouts":
            rows = [[(one, bouts) for bouts in range(4)] for one in found]
            draw_panels(figure, rows if rows[1:] else in_pairs(rows[0]), by)  # type: ignore[arg-type]
        else:
            by_table = [
                [(one, None) for one in found if one.settings.players == table] for table in tables
            ]
            side_by_side = [[panel for row in by_table for panel in row]]
            layout = (
                in_pairs(by_table[0])
                if len(tables) == 1
                else side_by_side
                if len(found) == len(tables)
                else by_table
            )
            draw_panels(figure, layout, by)  # type: ignore[arg-type]
    return Drawn(found)
