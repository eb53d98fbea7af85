"""The `plot-thresholds` command: surveys some seats and tables, and saves one figure."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tarot_sim.analysis.bidding.bid_search import position_to_bid
from tarot_sim.analysis.studies.thresholds import Thresholds, survey_thresholds
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _
from tarot_sim.base.text import quote
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.notation import read_bids
from tarot_sim.formats.page import Block, Displayed
from tarot_sim.game.cards import NOTHING
from tarot_sim.game.records import Json
from tarot_sim.reports.style import (
    drawing,
)
from tarot_sim.reports.threshold_plots import draw_grid, draw_panels, in_pairs

A4 = (8.27, 11.69)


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
    """A panel for each number of players and each seat."""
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
            draw_panels(figure, rows if rows[1:] else in_pairs(rows[0]), by)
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
            draw_panels(figure, layout, by)
    return Drawn(found)
