"""Adds outcomes up, in integers, so that any split of the work gives the same sums."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tarot_sim.kernel.compiler import compiled, entry
from tarot_sim.kernel.structs import Int32, Records, Struct, item

MOST_KEYS, MOST_VALUES = 6, 32
Rows, Sums = NDArray[np.int32], NDArray[np.int64]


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


def tally_with(add: Callable[[Sums, int, int], Any]) -> Callable[[Layout, Rows, int, Sums], None]:
    """The tally of one row, given how to add to a sum: a GPU must do that atomically."""

    @compiled
    def tally(layout: Layout, rows: Rows, row: int, sums: Sums) -> None:
        cell, terms = 0, layout.value_count + 1
        for key in range(layout.key_count):
            cell = cell * layout.sizes[key] + min(rows[row, layout.keys[key]], layout.sizes[key] - 1)
        first = layout.start + cell * terms * (terms + 3) // 2
        weight, second = int(np.int64(rows[row, layout.weight])), first + terms
        for i in range(terms):
            term = weight * rows[row, layout.values[i - 1]] if i else weight
            add(sums, first + i, term)
            add(sums, second, term * weight)
            for j in range(i):
                add(sums, second + 1 + j, term * weight * rows[row, layout.values[j]])
            second += i + 1

    return tally


@compiled
def _add(sums: Sums, place: int, term: int) -> None:
    sums[place] += term


_tally = tally_with(_add)


@entry
def add_up(layouts: Records, rows: Rows, sums: Sums) -> None:
    for layout in range(len(layouts)):
        for row in range(len(rows)):
            _tally(item(layouts, layout), rows, row, sums)
