"""Rows of small integers, added up many at a time, with the same result on any processor."""

from dataclasses import dataclass
from math import prod
from typing import Annotated, ClassVar, get_args

import numpy as np
from numpy.typing import NDArray

from tarot_sim.jit.structs import Int16, Struct

WIDTH = 64
Vector = NDArray[np.int16]  # in compiled code, held in vector registers
Output = Annotated[list[Int16], WIDTH]


@dataclass(frozen=True)
class Values:
    """The values that a fact can take. Several axes pack into one number, the last one fastest."""

    shape: tuple[int, ...]
    ordered: bool  # the last axis is a quantity, so training shares weights between neighbours

    @property
    def size(self) -> int:
        """How many values there are."""
        return prod(self.shape)


def count(*shape: int) -> Values:
    """A quantity. Anything past the last value counts as the last."""
    return Values(shape, ordered=True)


def kind(*shape: int) -> Values:
    """One of several cases, in no order. Like an index, it must be in range."""
    return Values(shape, ordered=False)


class Facts:
    """A struct of facts, each declared as `Annotated[Int16, count(n)]` or as a list of such.

    Each value of each fact has a row of weights. This struct's rows follow those of `after`.
    """

    values: ClassVar[list[Values]]
    first_row: ClassVar[int]
    end_row: ClassVar[int]

    def __init_subclass__(cls, after: type["Facts"] | None = None) -> None:
        super().__init_subclass__()
        cls.values = []
        for hint in cls.__annotations__.values():
            inner, detail, values = get_args(hint)
            times = 1 if inner is int else detail
            cls.values += [values] * times
        cls.first_row = after.end_row if after else 0
        cls.end_row = cls.first_row + sum(values.size for values in cls.values)

    @classmethod
    def rows_of(cls, name: str) -> tuple[int, int]:
        """The rows of a fact's first and last values. No list may come before it."""
        place = list(cls.__annotations__).index(name)
        first = cls.first_row + sum(values.size for values in cls.values[:place])
        return first, first + cls.values[place].size - 1


def weigh(rows: list[int], facts: Struct) -> Vector:
    """Add up the row of each fact's value."""
    assert isinstance(facts, Facts)
    sizes = np.array([values.size for values in facts.values])
    values = np.minimum(np.frombuffer(facts.memory, np.uint16), sizes - 1)
    chosen = facts.first_row + sizes.cumsum() - sizes + values
    return np.asarray(np.asarray(rows).reshape(-1, WIDTH)[chosen].sum(axis=0, dtype=np.int16))


def row_change(rows: list[int], old: int, new: int) -> Vector:
    """What some sums gain when one row takes the place of another."""
    table = np.asarray(rows).reshape(-1, WIDTH)
    return np.asarray(table[new].astype(np.int16) - table[old])


def store(place: list[int], sums: Vector) -> None:
    """Keep some sums in an `Output` field."""
    np.asarray(place)[:] = sums


def gated(output: list[int], gates: Vector) -> Vector:
    """An output row, or sums that were stored, changed by some other sums."""
    return np.asarray(output, np.int16) + gates


def score(sums: Vector, output: list[int] | Vector) -> int:
    """The positive part of the sums, times an output row."""
    return int(np.maximum(sums, 0).astype(np.int64) @ np.asarray(output))
