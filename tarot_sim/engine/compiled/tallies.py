"""Adds outcomes up, in integers, so that any split of the work gives the same sums."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tarot_sim.kernel.compiler import compiled, entry
from tarot_sim.kernel.structs import Int32, Records, Struct

MOST_KEYS, MOST_VALUES = 6, 48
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


def tally_with(add: Callable[[Sums, int, Any], Any]) -> Callable[[Records, Rows, Sums], None]:
    """The tally of some rows, given how to add to a sum: a GPU must do that atomically."""

    def tally(layouts: Records, rows: Rows, sums: Sums) -> None:
        for place in range(len(layouts)):
            layout = layouts[place]
            keys, sizes, values = layout["keys"], layout["sizes"], layout["values"]
            terms = layout["value_count"] + 1
            for row in range(len(rows)):
                cell, weight = 0, np.int64(rows[row, layout["weight"]])
                for key in range(layout["key_count"]):
                    cell = cell * sizes[key] + min(max(rows[row, keys[key]], 0), sizes[key] - 1)
                first = layout["start"] + cell * terms * (terms + 3) // 2
                second = first + terms
                for i in range(terms):
                    term = weight * rows[row, values[i - 1]] if i else weight
                    add(sums, first + i, term)
                    add(sums, second, term * weight)
                    for j in range(i):
                        add(sums, second + 1 + j, term * weight * rows[row, values[j]])
                    second += i + 1

    return tally


@compiled
def _add(sums: Sums, place: int, term: int) -> None:
    sums[place] += term


_tally = compiled(tally_with(_add))


@entry
def add_up(layouts: Records, rows: Rows, sums: Sums) -> None:
    _tally(layouts, rows, sums)
