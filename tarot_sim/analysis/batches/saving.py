"""Streams a simulation to a file. Workers make the pieces, and they are written in order."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from tarot_sim.analysis.batches import rows
from tarot_sim.analysis.games.playing import GAMES_A_CALL, simulation_job, stamp
from tarot_sim.analysis.games.transcript import Game
from tarot_sim.base.files import check_suffix, writing
from tarot_sim.engine.backends import processor as chunks
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.position import read_table
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Moments, Tally, sum_outcomes, unpack
from tarot_sim.game.records import Json
from tarot_sim.jit.structs import Records

ROW_GROUP = 250_000
Make = Callable[[Job, range], tuple[Any, Records]]  # a piece of the file, and its outcomes


def save(
    path: Path, settings: Settings, deals: range, engine: Engine, tallies: Sequence[Tally]
) -> list[Moments]:
    """Write the deals, and tally them on the way."""
    write = WRITERS[check_suffix(path, *WRITERS)]
    make: Make = partial(rows.rows_of, engine.player)
    largest, total = rows.LARGEST_PIECE, np.zeros(sum(tally.size for tally in tallies))
    if write is _write_records:
        make, largest = partial(_json_lines, stamp(settings)), GAMES_A_CALL

    def pieces() -> Iterator[Any]:
        tasks = engine.split(simulation_job(settings, describing=True), deals, largest)
        for piece, sums in engine.map(partial(_with_sums, make, tallies), tasks):
            total[:] += sums
            yield piece

    with writing(path) as draft:
        write(draft, settings.to_json(), pieces())
    return unpack(tallies, total)


def _with_sums(make: Make, tallies: Sequence[Tally], job: Job, deals: range) -> tuple[Any, Any]:
    piece, outcomes = make(job, deals)
    return piece, sum_outcomes(tallies, outcomes)


def _json_lines(settings: Json, job: Job, deals: range) -> tuple[str, Records]:
    tables, outcomes = chunks.tables(job, deals)
    records = (
        replace(read_table(table, job.position), extra={"id": deal, "played_by": settings})
        for deal, table in zip(deals, tables[:, 0], strict=True)
    )
    return "".join(json.dumps(Game.of(record).to_json()) + "\n" for record in records), outcomes


def _write_records(path: Path, settings: Json, pieces: Iterable[Any]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(pieces)


def _write_parquet(path: Path, settings: Json, pieces: Iterable[Any]) -> None:
    schema = rows.schema(settings["players"]).with_metadata(rows.metadata(settings))
    words = [field.name for field in schema if pa.types.is_dictionary(field.type)]
    packed = {
        field.name: "DELTA_BINARY_PACKED" for field in schema if pa.types.is_integer(field.type)
    }
    with parquet.ParquetWriter(
        path, schema, use_dictionary=words, column_encoding=packed, write_statistics=False
    ) as writer:
        group: list[pa.Table] = []
        for piece in pieces:
            if sum(map(len, group)) >= ROW_GROUP:
                writer.write_table(pa.concat_tables(group))
                group = []
            group.append(piece)
        writer.write_table(pa.concat_tables(group))


def _write_csv(path: Path, settings: Json, pieces: Iterable[Any]) -> None:
    # A CSV file has nowhere to keep its settings but in columns.
    constants = {k: json.dumps(v) if isinstance(v, dict) else v for k, v in settings.items()}
    with path.open("wb") as file:
        for table in pieces:
            for name, value in constants.items():
                table = table.append_column(name, pa.repeat(value, len(table)))
            csv.write_csv(table, file, csv.WriteOptions(include_header=file.tell() == 0))


WRITERS = {".parquet": _write_parquet, ".csv": _write_csv, ".jsonl": _write_records}
