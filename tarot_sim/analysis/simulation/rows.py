"""The columns of a simulation, a row a deal, and their way to and from the kernel's outcomes."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from pyarrow import compute

from tarot_sim.engine.compiled.packed import Outcome
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run.runner import play_range
from tarot_sim.engine.stats.tallies import OFFSETS, as_flags, as_rows
from tarot_sim.game.cards import CARD_BY_CODE, CODE, HONOURS, PACK, SUIT_CODES
from tarot_sim.game.contracts import POIGNEES, Bid, Side
from tarot_sim.game.records import Json
from tarot_sim.jit.structs import Records, new

if TYPE_CHECKING:
    import pandas as pd

METADATA_KEY = b"tarot_sim"
FORMAT = 1  # raised when a column changes its meaning, not when one is added
LARGEST_PIECE = 30_000  # rows; more would fill the memory, as a cluster has hundreds under way
SIDES = {side: side.code for side in Side}
POIGNEE_NAMES = dict(enumerate(POIGNEES))
FATES = dict(enumerate(("none", "saved", "lost")))
# The pandas types that can be empty, by the name of the Arrow type.
NULLABLE = {"int8": "Int8", "int16": "Int16", "int32": "Int32", "bool": "boolean"}


@dataclass(frozen=True)
class Origin:
    """A column's field in the outcome, and its type or the names of its values."""

    field: str
    kind: Any
    in_halves: bool = False


COLUMNS = {
    "redeals": Origin("redeals", np.int8),
    "contract": Origin("contract", {bid: bid.code for bid in Bid}),
    "taker": Origin("taker", np.int8),
    "partner": Origin("partner", np.int8),
    "called": Origin("called", {card: CODE[card] for card in HONOURS}),
    "bouts": Origin("bouts", np.int8),
    "atouts": Origin("atouts", np.int8),
    "rois": Origin("rois", np.int8),
    "chavey": Origin("chavey", np.int16),
    **{code: Origin(f"length_{code}", np.int8) for code in SUIT_CODES},
    "poignee": Origin("poignee", POIGNEE_NAMES),
    "chien_bouts": Origin("chien_bouts", np.int8),
    "chien_atouts": Origin("chien_atouts", np.int8),
    "chien_points": Origin("chien_halves", np.float32, in_halves=True),
    "attack_poignee": Origin("attack_poignee", POIGNEE_NAMES),
    "defence_poignee": Origin("defence_poignee", POIGNEE_NAMES),
    "petit": Origin("petit", FATES),
    "lead": Origin("lead", CODE),
    "petit_holder": Origin("petit_holder", np.int8),
    "petit_atouts": Origin("petit_atouts", np.int8),
    "petit_fate": Origin("petit_fate", FATES),
    "petit_au_bout": Origin("petit_au_bout", SIDES),
    "chelem_announced": Origin("announced", np.bool_),
    "chelem": Origin("sweep", SIDES),
    "points": Origin("halves", np.float32, in_halves=True),
    "bouts_won": Origin("bouts_won", np.int8),
    "margin": Origin("margin_halves", np.float32, in_halves=True),
    "made": Origin("made", np.bool_),
    "unit": Origin("unit", np.int16),
    "score": Origin("score", np.int32),
}
NEVER_EMPTY = ("redeals", "contract")
# The others are empty when all passed.
EMPTY_WHEN_ZERO = ("partner", "called", "petit_holder", "petit_atouts")
IN_ORDER = [CARD_BY_CODE[code] for code in PACK.codes()]


def to_table(outcomes: Records, first: int, players: int) -> pa.Table:
    """A row for each of one option's outcomes, the first of which is that of deal `first`."""
    by_field = np.ascontiguousarray(as_rows(outcomes).T)
    all_passed = by_field[OFFSETS["taker"]] == 0
    columns = {"deal": pa.array(np.arange(first, first + len(outcomes)))}
    for name, origin in COLUMNS.items():
        values = by_field[OFFSETS[origin.field]]
        empty = values == 0 if name in EMPTY_WHEN_ZERO else all_passed
        columns[name] = _column(origin, values, None if name in NEVER_EMPTY else empty)
    for seat in range(1, players + 1):
        columns[f"score_{seat}"] = by_field[OFFSETS[f"score_{seat}"]].copy()
    for name in ("hand", "ecart"):
        columns[name] = _as_text(outcomes[name].reshape(-1, 2) * ~all_passed[:, None])
    return pa.table(columns)


def _as_text(sets: Any) -> pa.Array:
    """Each set of cards as its codes, with spaces between. Empty if it has none."""
    held = as_flags(sets)[:, IN_ORDER].view(bool)
    sizes = held.sum(axis=1, dtype=np.int32)
    places = np.broadcast_to(np.arange(len(IN_ORDER), dtype=np.int8), held.shape)[held]
    codes = pa.array(PACK.codes()).take(places)
    starts = np.concatenate([np.zeros(1, np.int32), sizes.cumsum(dtype=np.int32)])
    lists = pa.ListArray.from_arrays(starts, codes, mask=pa.array(sizes == 0))
    return compute.binary_join(lists, " ")


def _column(origin: Origin, values: Any, empty: Any) -> pa.Array:
    if not isinstance(origin.kind, dict):
        typed = values.astype(origin.kind)
        return _array(typed / 2 if origin.in_halves else typed, empty)
    names = origin.kind
    places = np.zeros(max(names) + 1, np.int8)
    places[list(names)] = range(len(names))
    indices = _array(places[values], empty)
    return pa.DictionaryArray.from_arrays(indices, pa.array(names.values()), safe=False)


def _array(values: Any, empty: Any) -> pa.Array:
    """The same array as `pa.array(values, mask=empty)`, made several times faster."""
    whole = pa.array(values)
    valid = None if empty is None else pa.py_buffer(np.packbits(~empty, bitorder="little"))
    return pa.Array.from_buffers(whole.type, len(whole), [valid, whole.buffers()[1]])


def to_frame(table: pa.Table) -> "pd.DataFrame":
    """The rows as a DataFrame, with nullable types, so that integers and booleans stay so."""
    from pandas.api.types import pandas_dtype

    types = {pa.type_for_alias(arrow): pandas_dtype(name) for arrow, name in NULLABLE.items()}
    frame: pd.DataFrame = table.to_pandas(types_mapper=types.get)
    return frame


def to_outcomes(batch: pa.RecordBatch, players: int) -> Records:
    """The taker's outcomes again, by deal and option, less the cards themselves."""
    outcomes = new(Outcome, len(batch))
    fields = as_rows(outcomes).T
    for name, origin in COLUMNS.items():
        if name not in batch.schema.names:  # a column that came after the file was saved
            continue
        column = batch[name]
        if isinstance(origin.kind, dict):
            codes = {label: code for code, label in origin.kind.items()}
            known = [codes[label] for label in column.dictionary.to_pylist()]
            places = column.indices.fill_null(len(known)).to_numpy()
            fields[OFFSETS[origin.field]] = np.array([*known, 0])[places]
        else:
            values = column.cast(pa.float64()).fill_null(0).to_numpy()
            fields[OFFSETS[origin.field]] = 2 * values if origin.in_halves else values
    for seat in range(players):
        outcomes["scores"][:, seat] = batch[f"score_{seat + 1}"].to_numpy()
    outcomes["weight"] = 1
    outcomes["seat"] = outcomes["taker"]
    outcomes["takes"] = outcomes["taker"] > 0
    return outcomes.reshape(-1, 1)


def rows_of(job: Job, deals: range) -> tuple[pa.Table, Records]:
    """Play the deals, and return their rows and their outcomes."""
    outcomes = play_range(job, deals)
    return to_table(outcomes, deals.start, job.record.players), outcomes


def schema_for(settings: Json) -> pa.Schema:
    """The Parquet schema, with the settings, which pandas reads back as `simulate` returns it."""
    sample = to_table(new(Outcome), 0, settings["players"])
    frame = to_frame(sample)
    frame.attrs.update(settings)
    for_pandas = pa.Schema.from_pandas(frame, preserve_index=False).metadata
    ours = {
        METADATA_KEY: json.dumps({"format": FORMAT, **settings}),
        "PANDAS_ATTRS": json.dumps(settings),
    }
    return sample.schema.with_metadata(for_pandas | ours)
