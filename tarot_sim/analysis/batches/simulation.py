"""Deals and plays whole donnes, into a summary, a DataFrame or a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from tarot_sim.analysis.games.playing import simulation_job
from tarot_sim.base.checks import deals_of
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _, number
from tarot_sim.engine.estimates import Estimate, mean, rate, share
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Moments, Tally
from tarot_sim.formats.page import Block, Displayed, Grid, bid_name
from tarot_sim.game.contracts import BIDS, DEFAULT_LEVEL
from tarot_sim.game.records import Json
from tarot_sim.game.rules import RulesLike

if TYPE_CHECKING:
    import pandas as pd

SUMMARY = [Tally(["made", "score"], {"contract": len(BIDS)})]
DEFAULT_DEALS = 100_000
BYTES_A_ROW = 200  # at the peak, while Arrow's columns become pandas'


@dataclass(frozen=True, repr=False)
class Summary(Displayed):
    """`made` and `score` are the takers', over the deals that were played."""

    settings: Settings
    by_contract: Moments

    @property
    def deals(self) -> int:
        return int(self.by_contract.weight.sum())

    @property
    def played(self) -> int:
        return int(self.by_contract.weight[1:].sum())

    @property
    def made(self) -> Estimate:
        return rate(self.by_contract[1:].pooled(), "made")

    @property
    def score(self) -> Estimate:
        return mean(self.by_contract[1:].pooled(), "score")

    def _rows(self) -> Iterator[tuple[str, int, Estimate, Estimate, Estimate]]:
        for bid, name in enumerate(BIDS[1:], 1):
            cell = self.by_contract[bid]
            yield (
                name,
                int(cell.weight),
                share(cell, self.by_contract.pooled()),
                rate(cell, "made"),
                mean(cell, "score"),
            )

    def to_json(self) -> Json:
        contracts = [
            {"contract": name, "deals": deals}
            | part.to_json("share")
            | made.to_json("made")
            | score.to_json("score")
            for name, deals, part, made, score in self._rows()
        ]
        totals = {"deals": self.deals, "played": self.played} | self.made.to_json("made")
        return (
            totals
            | self.score.to_json("score")
            | {"contracts": contracts}
            | self.settings.to_json()
        )

    def grid(self) -> Grid:
        everything = self.by_contract.pooled()
        played = (
            _("all contracts"),
            self.played,
            share(self.by_contract[1:].pooled(), everything),
            self.made,
            self.score,
        )
        rows = [
            (bid_name(name), number(deals), part.as_percent(), made.as_percent(), score.as_number())
            for name, deals, part, made, score in (*self._rows(), played)
        ]
        passed = share(self.by_contract[0], everything)
        rows.append(
            (_("passed out"), number(self.deals - self.played), passed.as_percent(), "", "")
        )
        return Grid((_("Contract"), _("Deals"), _("Share"), _("Made"), _("Taker's score")), rows)

    def page(self) -> Iterator[Block]:
        yield _("{players} players.", players=self.settings.players)
        yield self.grid()
        yield self.settings.describe(self.deals)


def summarise(
    deals: int = DEFAULT_DEALS,
    *,
    out: str | PathLike[str] | None = None,
    players: int = 4,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    defence_level: str | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Summary:
    """Play any number of deals in constant memory, streaming them to `out` if it is given.

    out: a `.parquet` or `.csv` file, a row a deal, or a `.jsonl` file of whole records.
    """
    settings = Settings.checked(players, rules, level, seed, defence_level=defence_level)
    numbers, engine = deals_of(deals), Engine(**where)
    if out is None:
        return Summary(settings, *engine.tally(simulation_job(settings), numbers, SUMMARY))
    from tarot_sim.analysis.batches.saving import save

    return Summary(settings, *save(Path(out), settings, numbers, engine, SUMMARY))


def simulate(
    deals: int = DEFAULT_DEALS,
    *,
    players: int = 4,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    defence_level: str | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> "pd.DataFrame":
    """A row a deal, with the settings in `attrs`. docs/formats.md describes the columns."""
    import pandas as pd
    import psutil
    import pyarrow as pa

    from tarot_sim.analysis.batches import rows

    settings = Settings.checked(players, rules, level, seed, defence_level=defence_level)
    numbers, engine = deals_of(deals), Engine(**where)
    if deals * BYTES_A_ROW > psutil.virtual_memory().available:
        raise OptionError(
            _(
                "{deals} rows need about {size} GB, more than the free memory."
                ' Stream them to a file: tarot_sim.summarise({count}, out="deals.parquet").',
                deals=number(deals),
                size=number(deals * BYTES_A_ROW / 1e9, 1),
                count=deals,
            )
        )
    tasks = engine.split(simulation_job(settings, describing=True), numbers, rows.LARGEST_PIECE)
    pieces = engine.map(partial(rows.rows_of, engine.player), tasks)
    nullable = {
        pa.int8(): pd.Int8Dtype(),
        pa.int16(): pd.Int16Dtype(),
        pa.int32(): pd.Int32Dtype(),
        pa.bool_(): pd.BooleanDtype(),
    }
    frame: pd.DataFrame = pa.concat_tables(table for table, _outcomes in pieces).to_pandas(
        types_mapper=nullable.get
    )
    frame.attrs.update(settings.to_json())
    return frame
