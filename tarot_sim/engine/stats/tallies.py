"""Sums over deals that merge, from which any mean or paired difference gets its interval."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tarot_sim.engine.compiled.packed import Outcome
from tarot_sim.engine.compiled.sums import Layout, Rows, Sums, add_up
from tarot_sim.game.cards import SUIT_CODES
from tarot_sim.game.contracts import MOST_PLAYERS
from tarot_sim.jit.structs import Records, item, new

Name = TypeVar("Name")
# A field of the outcome of the tally's own option, or (field, option).
Column = str | tuple[str, int]
Floats = NDArray[Any]
Total = TypeVar("Total", "Moments", Floats)
# Where each field lies in an outcome that is read as a row of 32-bit integers.
OFFSETS = {name: offset // 4 for name, offset in Outcome.offsets.items()}
OFFSETS |= {f"score_{seat + 1}": OFFSETS["scores"] + seat for seat in range(MOST_PLAYERS)}
OFFSETS |= {f"length_{code}": OFFSETS["lengths"] + suit for suit, code in enumerate(SUIT_CODES)}


@dataclass(frozen=True)
class Tally:
    """Sum the columns in `of` for each combination of the keys in `by`, given with their sizes.

    A key past its size goes in the last cell. The keys are fields of `option`'s outcome.
    """

    of: Sequence[Column] = ()
    by: Mapping[str, int] = field(default_factory=dict)
    option: int = 0

    @property
    def size(self) -> int:
        """How many sums it takes."""
        terms = len(self.of) + 1
        return prod(self.by.values()) * terms * (terms + 3) // 2

    def place_of(self, column: Column) -> int:
        """Where a column lies in a deal's row."""
        name, option = (column, self.option) if isinstance(column, str) else column
        return option * Outcome.dtype.itemsize // 4 + OFFSETS[name]


def of_each_option(name: str, options: int) -> list[Column]:
    """One field of each of so many options."""
    return [(name, option) for option in range(options)]


@dataclass(frozen=True)
class Moments:
    """With w the weight and v = (1, columns...): the sums of w v and of w² v vᵀ.

    There is an axis of cells for each key, before the axes of v.
    """

    columns: Sequence[Column]
    first: Floats
    second: Floats
    keys: tuple[str, ...] = ()

    @classmethod
    def of_rows(cls, columns: Sequence[Column], values: Floats, weights: Floats) -> "Moments":
        """The moments of some values, given by deal and column."""
        terms = np.column_stack([np.ones(len(values)), values]) * weights[:, None]
        return cls(columns, terms.sum(axis=0), terms.T @ terms)

    @classmethod
    def of_groups(cls, columns: Sequence[Column], sums: Floats, weights: Floats) -> "Moments":
        """The moments of groups of deals, each counted as one.

        sums: their weighted sums, by group, cell and column. weights: their total weights.
        """
        in_each_cell = np.broadcast_to(weights, sums.T.shape[1:]).T
        terms = np.moveaxis(np.concatenate([in_each_cell[..., None], sums], axis=-1), 0, -1)
        return cls(columns, terms.sum(axis=-1), terms @ terms.swapaxes(-1, -2))

    def __add__(self, other: "Moments") -> "Moments":
        return replace(self, first=self.first + other.first, second=self.second + other.second)

    def where(self, **values: int | Iterable[int]) -> "Moments":
        """Only the cells with this value of each key, or with any of these. Those keys go."""
        first = self.first
        second = self.second
        keys = list(self.keys)
        for key, value in values.items():
            axis = keys.index(key)
            cells = list(value) if isinstance(value, Iterable) else [value]
            first = first.take(cells, axis).sum(axis)
            second = second.take(cells, axis).sum(axis)
            keys.remove(key)
        return Moments(self.columns, first, second, tuple(keys))

    def by(self, *keys: str) -> "Moments":
        """Merge the cells along every other key. Those kept stay in the tally's order."""
        assert set(keys) <= set(self.keys)
        merged = tuple(axis for axis, key in enumerate(self.keys) if key not in keys)
        kept = tuple(key for key in self.keys if key in keys)
        return Moments(self.columns, self.first.sum(merged), self.second.sum(merged), kept)

    def total(self) -> "Moments":
        """All the cells as one."""
        return self.by()

    def weighted(self, factor: float) -> "Moments":
        """The moments as if each deal's weight had been multiplied by a factor."""
        return replace(self, first=self.first * factor, second=self.second * factor**2)

    @property
    def weight(self) -> Floats:
        """The number of deals, if they were not weighted."""
        return self.first[..., 0]

    def sum_of(self, column: Column) -> Floats:
        """A column's weighted sum."""
        return self.first[..., 1 + self.columns.index(column)]


def merged(first: Mapping[Name, Total], second: Mapping[Name, Total]) -> dict[Name, Total]:
    """Add up the same tallies of two runs."""
    return {name: moments + second[name] for name, moments in first.items()}


def lay_out(tallies: Sequence[Tally]) -> Records:
    """The tallies as the kernel takes them, their sums one after another."""
    layouts = new(Layout, len(tallies))
    start = 0
    for place, tally in enumerate(tallies):
        layout: Layout = item(layouts, place)
        layout.start = start
        layout.weight = tally.place_of("weight")
        layout.key_count = len(tally.by)
        layout.keys = [tally.place_of(key) for key in tally.by]
        layout.sizes = list(tally.by.values())
        layout.value_count = len(tally.of)
        layout.values = [tally.place_of(column) for column in tally.of]
        start += tally.size
    return layouts


def as_rows(outcomes: Records) -> Rows:
    """Outcomes by deal and option, as one row of integers a deal."""
    return outcomes.view(np.int32).reshape(len(outcomes), -1)


def as_flags(cards: Floats) -> Floats:
    """Turn sets of cards, as the kernel holds them, into a 0 or 1 for each card on a last axis."""
    return np.unpackbits(np.ascontiguousarray(cards).view(np.uint8), axis=-1, bitorder="little")


def sum_outcomes(tallies: Sequence[Tally], outcomes: Records) -> Sums:
    """The tallies' sums, one after another."""
    sums = np.zeros(sum(tally.size for tally in tallies), np.int64)
    add_up(lay_out(tallies), as_rows(outcomes), sums)
    return sums


def unpack(named: Mapping[Name, Tally], sums: Floats) -> dict[Name, Moments]:
    """Each tally's moments, from the sums of them all."""
    moments = {}
    start = 0
    for name, tally in named.items():
        terms = len(tally.of) + 1
        shape = tuple(tally.by.values())
        cells = sums[start : start + tally.size].astype(float).reshape(*shape, -1)
        rows, columns = np.tril_indices(terms)
        second = np.zeros((*shape, terms, terms))
        second[..., rows, columns] = second[..., columns, rows] = cells[..., terms:]
        moments[name] = Moments(tally.of, cells[..., :terms], second, tuple(tally.by))
        start += tally.size
    return moments


def tally_outcomes(named: Mapping[Name, Tally], pieces: Iterable[Records]) -> dict[Name, Moments]:
    """The moments of outcomes that are at hand, a piece at a time."""
    tallies = list(named.values())
    total = np.zeros(sum(tally.size for tally in tallies))
    for outcomes in pieces:
        total += sum_outcomes(tallies, outcomes)
    return unpack(named, total)
