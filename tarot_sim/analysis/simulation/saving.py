"""Streams a simulation to a file. Workers make the pieces, and they are written in order."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from tarot_sim.analysis.games.finished_game import Game
from tarot_sim.analysis.games.playing import GAMES_A_CALL, simulation_job
from tarot_sim.analysis.simulation import rows
from tarot_sim.base.files import check_suffix, writing
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run import processor
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.tallies import Moments, Tally, sum_outcomes, unpack
from tarot_sim.game.records import Json
from tarot_sim.jit.structs import Records
from tarot_sim.position.packing import record_of

ROW_GROUP = 250_000  # rows; more would compress a little better, and wait longer in memory
Make = Callable[[Job, range], tuple[Any, Records]]  # a piece of the file, and its outcomes


def save(path: Path, settings: Settings, deals: range, engine: Engine, tally: Tally) -> Moments:
    """Write the deals, and tally them on the way."""
    write = WRITERS[check_suffix(path, *WRITERS)]
    make: Make = rows.rows_of
    largest = rows.LARGEST_PIECE
    if write is _write_records:
        make = partial(_json_lines, settings.played_by())
        largest = GAMES_A_CALL
    total = np.zeros(tally.size)

    def pieces() -> Iterator[Any]:
        tasks = engine.split(simulation_job(settings, describing=True), deals, largest)
        for piece, sums in engine.map(partial(_with_sums, make, tally), tasks):
            total[:] += sums
            yield piece

    with writing(path) as draft:
        write(draft, settings.to_json(), pieces())
    return unpack({"only": tally}, total)["only"]


def _with_sums(make: Make, tally: Tally, job: Job, deals: range) -> tuple[Any, Any]:
    piece, outcomes = make(job, deals)
    return piece, sum_outcomes([tally], outcomes)


def _json_lines(played_by: Json, job: Job, deals: range) -> tuple[str, Records]:
    tables, outcomes = processor.tables(job, deals)
    lines = []
    for deal, table in zip(deals, tables, strict=True):
        record = replace(record_of(table, job.record), extra={"id": deal, "played_by": played_by})
        lines.append(json.dumps(Game(record).to_json()) + "\n")
    return "".join(lines), outcomes


def _write_records(path: Path, settings: Json, pieces: Iterable[Any]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(pieces)


def _write_parquet(path: Path, settings: Json, pieces: Iterable[Any]) -> None:
    schema = rows.schema_for(settings)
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
    constants = {k: json.dumps(v) if isinstance(v, dict | list) else v for k, v in settings.items()}
    with path.open("wb") as file:
        for table in pieces:
            for name, value in constants.items():
                table = table.append_column(name, pa.repeat(value, len(table)))
            csv.write_csv(table, file, csv.WriteOptions(include_header=file.tell() == 0))


WRITERS = {".parquet": _write_parquet, ".csv": _write_csv, ".jsonl": _write_records}
