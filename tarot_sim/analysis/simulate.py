"""Deals and plays whole donnes, into a summary, a DataFrame or a file."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from tarot_sim.analysis.estimates import Estimate, mean, rate, share
from tarot_sim.analysis.games import GAMES_A_CALL, simulation_job, stamp
from tarot_sim.analysis.settings import Settings
from tarot_sim.analysis.transcript import Game
from tarot_sim.contracts import BIDS, DEFAULT_LEVEL
from tarot_sim.display import Block, Displayed, Grid, bid_name
from tarot_sim.engine import chunks
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.positions import read_table
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.tallies import Moments, Tally, sum_outcomes, unpack
from tarot_sim.errors import OptionError
from tarot_sim.files import check_suffix, writing
from tarot_sim.language import _, number
from tarot_sim.options import deals_of
from tarot_sim.records import Json
from tarot_sim.rules import RulesLike

if TYPE_CHECKING:
    import pandas as pd

SUMMARY = [Tally(["made", "score"], {"contract": len(BIDS)})]
DEFAULT_DEALS = 100_000
BYTES_A_ROW = 200  # at the peak, while Arrow's columns become pandas'
ROW_GROUP = 250_000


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
    suffix, total = check_suffix(Path(out), *WRITERS), np.zeros(SUMMARY[0].size)

    def pieces(make: Callable[[Job, range], tuple[Any, Any]], largest: int) -> Iterator[Any]:
        job = simulation_job(settings, describing=True)
        for piece, sums in engine.map(
            partial(_with_sums, make), engine.split(job, numbers, largest)
        ):
            total[:] += sums
            yield piece

    with writing(Path(out)) as draft:
        WRITERS[suffix](draft, settings, deals, engine, pieces)
    return Summary(settings, *unpack(SUMMARY, total))


def _with_sums(
    make: Callable[[Job, range], tuple[Any, Any]], job: Job, deals: range
) -> tuple[Any, Any]:
    piece, outcomes = make(job, deals)
    return piece, sum_outcomes(SUMMARY, outcomes)


Pieces = Callable[[Callable[[Job, range], tuple[Any, Any]], int], Iterator[Any]]


def _json_lines(settings: Json, job: Job, deals: range) -> tuple[str, Any]:
    tables, outcomes = chunks.tables(job, deals)
    records = (
        replace(read_table(table, job.position), extra={"id": deal, "played_by": settings})
        for deal, table in zip(deals, tables[:, 0], strict=True)
    )
    return "".join(json.dumps(Game.of(record).to_json()) + "\n" for record in records), outcomes


def _write_records(
    path: Path, settings: Settings, deals: int, engine: Engine, pieces: Pieces
) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(pieces(partial(_json_lines, stamp(settings)), GAMES_A_CALL))


def _write_parquet(
    path: Path, settings: Settings, deals: int, engine: Engine, pieces: Pieces
) -> None:
    import pyarrow as pa
    from pyarrow import parquet

    from tarot_sim.analysis import rows

    schema = rows.schema(settings.players).with_metadata(
        rows.metadata(settings.to_json() | {"deals": deals})
    )
    words = [field.name for field in schema if pa.types.is_dictionary(field.type)]
    with parquet.ParquetWriter(
        path,
        schema,
        use_dictionary=words,
        column_encoding=rows.encodings(schema),
        write_statistics=False,
    ) as writer:
        group, written = [], 0
        for table in pieces(partial(rows.rows_of, engine.player), ROW_GROUP):
            group.append(table)
            written += len(table)
            if written == deals or sum(map(len, group)) >= ROW_GROUP:
                writer.write_table(pa.concat_tables(group))
                group = []


def _write_csv(path: Path, settings: Settings, deals: int, engine: Engine, pieces: Pieces) -> None:
    import pyarrow as pa
    from pyarrow import csv

    from tarot_sim.analysis import rows

    # A CSV file has nowhere else to keep its settings than in columns.
    constants = {
        k: json.dumps(v) if isinstance(v, dict) else v for k, v in settings.to_json().items()
    }
    with path.open("wb") as file:
        for table in pieces(partial(rows.rows_of, engine.player), ROW_GROUP):
            for name, value in constants.items():
                table = table.append_column(name, pa.repeat(value, len(table)))
            csv.write_csv(table, file, csv.WriteOptions(include_header=file.tell() == 0))


WRITERS = {".parquet": _write_parquet, ".csv": _write_csv, ".jsonl": _write_records}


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

    from tarot_sim.analysis import rows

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
    tasks = engine.split(simulation_job(settings, describing=True), numbers, ROW_GROUP)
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
