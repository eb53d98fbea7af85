"""The columns of a simulation, a row a deal, and their way to and from the kernel's outcomes."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa

from tarot_sim.engine.compiled.orders import Outcome
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.tallies import PLACES
from tarot_sim.game.cards import CODE
from tarot_sim.game.contracts import BIDS, POIGNEES
from tarot_sim.game.records import Json
from tarot_sim.jit.structs import Records, new

METADATA_KEY, FORMAT = b"tarot_sim", 1
LARGEST_PIECE = 30_000  # a cluster has hundreds of them under way
SIDES = ("none", "attack", "defence")
CALLS = {card: code for card, code in CODE.items() if code[0] in "RDCV"}

# Each column: the outcome's field, and its type, or the names of its values.
COLUMNS: dict[str, tuple[str, Any]] = {
    "redeals": ("redeals", np.int8),
    "contract": ("contract", dict(enumerate(BIDS))),
    "taker": ("taker", np.int8),
    "partner": ("partner", np.int8),
    "called": ("called", CALLS),
    "bouts": ("bouts", np.int8),
    "atouts": ("atouts", np.int8),
    "rois": ("rois", np.int8),
    "chavey": ("chavey", np.int16),
    "poignee": ("poignee", dict(enumerate(POIGNEES))),
    "chien_bouts": ("chien_bouts", np.int8),
    "chien_atouts": ("chien_atouts", np.int8),
    "chien_points": ("chien_halves", np.float32),
    "attack_poignee": ("attack_poignee", dict(enumerate(POIGNEES))),
    "defence_poignee": ("defence_poignee", dict(enumerate(POIGNEES))),
    "petit": ("petit", dict(enumerate(("none", "saved", "lost")))),
    "petit_au_bout": ("petit_au_bout", dict(enumerate(SIDES))),
    "chelem_announced": ("announced", np.bool_),
    "chelem": ("sweep", dict(enumerate(SIDES))),
    "points": ("halves", np.float32),
    "bouts_won": ("bouts_won", np.int8),
    "margin": ("margin_halves", np.float32),
    "made": ("made", np.bool_),
    "unit": ("unit", np.int16),
    "score": ("score", np.int32),
}
NEVER_EMPTY, EMPTY_WHEN_ZERO = ("redeals", "contract"), ("partner", "called")


def to_table(outcomes: Records, first: int, players: int) -> pa.Table:
    by_field = np.ascontiguousarray(outcomes.view(np.int32).reshape(len(outcomes), -1).T)

    def field(name: str) -> Any:
        return by_field[PLACES[name]]

    columns, passed = (
        {"deal": pa.array(np.arange(first, first + len(outcomes)))},
        field("taker") == 0,
    )
    for name, (source, kind) in COLUMNS.items():
        values = field(source)
        empty = None if name in NEVER_EMPTY else values == 0 if name in EMPTY_WHEN_ZERO else passed
        if isinstance(kind, dict):
            places = np.zeros(max(kind) + 1, np.int8)
            places[list(kind)] = range(len(kind))
            indices = _array(places[values], empty)
            columns[name] = pa.DictionaryArray.from_arrays(
                indices, pa.array(kind.values()), safe=False
            )
        else:
            columns[name] = _array(
                values.astype(kind) / 2 if kind is np.float32 else values.astype(kind), empty
            )
    return pa.table(
        columns | {f"score_{s}": field(f"score_{s}").copy() for s in range(1, players + 1)}
    )


def _array(values: Any, empty: Any) -> pa.Array:
    """As `pa.array(values, mask=empty)`, several times faster."""
    whole = pa.array(values)
    valid = None if empty is None else pa.py_buffer(np.packbits(~empty, bitorder="little"))
    return pa.Array.from_buffers(whole.type, len(whole), [valid, whole.buffers()[1]])


def to_outcomes(batch: pa.RecordBatch, players: int) -> Records:
    """The taker's outcomes again, by deal and option, less the cards themselves."""
    outcomes = new(Outcome, len(batch))
    for name, (field, kind) in COLUMNS.items():
        column = batch[name]
        if isinstance(kind, dict):
            codes = {label: code for code, label in kind.items()}
            known = np.array([*(codes[label] for label in column.dictionary.to_pylist()), 0])
            outcomes[field] = known[column.indices.fill_null(-1).to_numpy()]
        else:
            outcomes[field] = column.cast(pa.float64()).fill_null(0).to_numpy() * (
                1 + (kind is np.float32)
            )
    for seat in range(players):
        outcomes["scores"][:, seat] = batch[f"score_{seat + 1}"].to_numpy()
    outcomes["weight"], outcomes["seat"], outcomes["takes"] = (
        1,
        outcomes["taker"],
        outcomes["taker"] > 0,
    )
    return outcomes.reshape(-1, 1)


def rows_of(
    play: Callable[[Job, range], Records], job: Job, deals: range
) -> tuple[pa.Table, Records]:
    outcomes = play(job, deals)
    return to_table(outcomes, deals.start, job.position.players), outcomes


def metadata(settings: Json) -> dict[bytes, bytes]:
    return {METADATA_KEY: json.dumps({"format": FORMAT, **settings}).encode()}


def schema(players: int) -> pa.Schema:
    return to_table(new(Outcome), 0, players).schema
