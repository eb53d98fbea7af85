"""Sums over deals that merge, from which any mean or paired difference gets its interval."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarot_sim.engine.compiled.orders import Outcome
from tarot_sim.engine.compiled.sums import Layout, Rows, Sums, add_up
from tarot_sim.game.contracts import MOST_PLAYERS
from tarot_sim.jit.structs import Records, new

# A field of the first option's outcome, or (field, option).
Column = str | tuple[str, int]
Floats = NDArray[Any]
# Where each field lies in an outcome that is read as a row of 32-bit integers.
PLACES = {name: offset // 4 for name, offset in Outcome.offsets.items()}
PLACES |= {f"score_{seat + 1}": PLACES["scores"] + seat for seat in range(MOST_PLAYERS)}


@dataclass(frozen=True)
class Tally:
    """Sum the columns in `of` for each combination of the keys in `by`, given with their sizes.

    A key past its size goes in the last cell.
    """

    of: Sequence[Column] = ()
    by: Mapping[Column, int] = field(default_factory=dict)

    @property
    def size(self) -> int:
        terms = len(self.of) + 1
        return prod(self.by.values()) * terms * (terms + 3) // 2


@dataclass(frozen=True)
class Moments:
    """By cell, with w the weight and v = (1, columns...): the sums of w v and of w² v vᵀ."""

    columns: Sequence[Column]
    first: Floats
    second: Floats

    def __getitem__(self, cells: Any) -> "Moments":
        return Moments(self.columns, self.first[cells], self.second[cells])

    def __add__(self, other: "Moments") -> "Moments":
        return Moments(self.columns, self.first + other.first, self.second + other.second)

    def pooled(self, *axes: int) -> "Moments":
        """Merge the cells along these axes, or along all of them."""
        axes = axes or tuple(range(self.first.ndim - 1))
        return Moments(self.columns, self.first.sum(axes), self.second.sum(axes))

    def of_options(self, options: Sequence[int]) -> "Moments":
        """Only these options' columns, as if they had been the only ones tried."""
        kept = [n for n, column in enumerate(self.columns) if column[1] in options]
        terms = [0, *(1 + n for n in kept)]
        columns = [(self.columns[n][0], options.index(self.columns[n][1])) for n in kept]
        return Moments(columns, self.first[..., terms], self.second[..., terms, :][..., terms])

    def weighted(self, factor: float) -> "Moments":
        return Moments(self.columns, self.first * factor, self.second * factor**2)

    @property
    def weight(self) -> Floats:
        """The number of deals, if they were not weighted."""
        return self.first[..., 0]


def _place(column: Column) -> int:
    name, option = (column, 0) if isinstance(column, str) else column
    return option * Outcome.dtype.itemsize // 4 + PLACES[name]


def lay_out(tallies: Sequence[Tally]) -> Records:
    layouts, start = new(Layout, len(tallies)), 0
    for layout, tally in zip(layouts, tallies, strict=True):
        layout["start"], layout["weight"] = start, _place("weight")
        layout["key_count"], layout["value_count"] = len(tally.by), len(tally.of)
        layout["keys"][: len(tally.by)] = [_place(column) for column in tally.by]
        layout["sizes"][: len(tally.by)] = list(tally.by.values())
        layout["values"][: len(tally.of)] = [_place(column) for column in tally.of]
        start += tally.size
    return layouts


def as_rows(outcomes: Records) -> Rows:
    """Outcomes by deal and option, as one row of integers a deal."""
    return outcomes.view(np.int32).reshape(len(outcomes), -1)


def sum_outcomes(tallies: Sequence[Tally], outcomes: Records) -> Sums:
    sums = np.zeros(sum(tally.size for tally in tallies), np.int64)
    add_up(lay_out(tallies), as_rows(outcomes), sums)
    return sums


def unpack(tallies: Sequence[Tally], sums: Floats) -> list[Moments]:
    parts, moments = np.split(sums, np.cumsum([tally.size for tally in tallies])[:-1]), []
    for tally, part in zip(tallies, parts, strict=True):
        terms, cells = len(tally.of) + 1, part.reshape(*tally.by.values(), -1)
        second, (rows, columns) = (
            np.zeros((*tally.by.values(), terms, terms)),
            np.tril_indices(terms),
        )
        second[..., rows, columns] = second[..., columns, rows] = cells[..., terms:]
        moments.append(Moments(tally.of, cells[..., :terms], second))
    return moments
