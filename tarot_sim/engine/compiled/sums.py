"""Adds outcomes up, in integers, so that any split of the work gives the same sums."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Int32, Records, Struct, item

MOST_KEYS = 6
MOST_VALUES = 48
Rows = NDArray[np.int32]
Sums = NDArray[np.int64]


class Layout(Struct):
    """Which columns of a deal's row choose a cell, which are summed, and where the sums lie.

    With w the weight and v = (1, values...), a cell holds the sums of w v, then those of w² v vᵀ
    on and below the diagonal.
    """

    start: int
    weight: int
    key_count: int
    keys: Annotated[list[Int32], MOST_KEYS]
    sizes: Annotated[list[Int32], MOST_KEYS]
    value_count: int
    values: Annotated[list[Int32], MOST_VALUES]


@compiled
def add_to(sums: Sums, place: int, term: Any) -> None:
    """A GPU, whose threads share the sums, replaces this with an atomic addition."""
    sums[place] += term


@compiled
def _cell_of(layout: Layout, rows: Rows, row: int) -> int:
    cell = 0
    for key in range(layout.key_count):
        size = layout.sizes[key]
        cell = cell * size + min(max(rows[row, layout.keys[key]], 0), size - 1)
    return cell


@Entry
def add_up(layouts: Records, rows: Rows, sums: Sums) -> None:
    """Add each row to its cell in each layout."""
    for place in range(len(layouts)):
        layout: Layout = item(layouts, place)
        terms = layout.value_count + 1
        cell_size = terms * (terms + 3) // 2
        for row in range(len(rows)):
            weight = np.int64(rows[row, layout.weight])
            first = layout.start + _cell_of(layout, rows, row) * cell_size
            second = first + terms
            for i in range(terms):
                term = weight * rows[row, layout.values[i - 1]] if i else weight
                add_to(sums, first + i, term)
                add_to(sums, second, term * weight)
                for j in range(i):
                    add_to(sums, second + 1 + j, term * weight * rows[row, layout.values[j]])
                second += i + 1
