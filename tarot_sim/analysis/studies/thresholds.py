"""What each bid is worth against the strength of the hand, and where the best bid changes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import add
from typing import Unpack

import numpy as np
import pandas as pd

from tarot_sim.analysis.bidding.bid_search import position_to_bid, two_best
from tarot_sim.analysis.bidding.counts import fitted_count
from tarot_sim.analysis.studies.survey import (
    ATOUTS,
    COUNTS,
    THIN,
    Curves,
    Sample,
    Survey,
)
from tarot_sim.base.checks import deals_of, one_of
from tarot_sim.base.language import N_, _
from tarot_sim.engine.estimates import effective_deals
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Moments
from tarot_sim.formats.page import Block, Displayed, Grid, bid_name, bid_names
from tarot_sim.game.cards import NOTHING
from tarot_sim.game.contracts import BIDS, DEFAULT_LEVEL
from tarot_sim.game.records import Json
from tarot_sim.game.rules import RulesLike

MEASURES = {
    "chavey": N_("Chavey's count (points)"),
    "count": N_("Fitted count (points)"),
    "atouts": N_("Atouts, Excuse included"),
}
SHAPES = {"bouts": 4, "atouts": ATOUTS}
COUNT_REACH, ATOUTS_REACH = 5, 2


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
