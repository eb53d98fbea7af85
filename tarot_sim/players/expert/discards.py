"""Spares the expert from observing, at each discard, the suits that the last one left alone.

Only one of their facts changes as the écart goes on, so their sums are kept, and mended for it.
"""

from typing import Annotated

from tarot_sim.game.cards import NOTHING, Cards
from tarot_sim.game.contracts import DISCARD
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import Struct
from tarot_sim.jit.vectors import Output, Vector, row_change
from tarot_sim.kernel.table import View
from tarot_sim.players.expert.facts import SuitFacts
from tarot_sim.players.expert.observe import left_after_ecart

MOST_OF_A_SUIT = 5  # that are scored: two pips, and the honours under the Roi
FIRST_ROW, LAST_ROW = SuitFacts.rows_of("left_after_ecart")


class DiscardMemory(Struct):
    """By suit and candidate, the sums of the suit's rows and the card's, at an earlier discard."""

    sums: Annotated[list[Annotated[list[Output], MOST_OF_A_SUIT]], 4]
    hand: Cards  # when the last decision was scored, if it was a discard


@compiled
def discarded_since(view: View, memory: DiscardMemory) -> Cards:
    """What has gone into this écart since the last decision was scored, if that was part of it."""
    earlier = memory.hand
    memory.hand = view.hand if view.phase == DISCARD else NOTHING
    return NOTHING if memory.hand - earlier or not memory.hand else earlier - view.hand


@inlined
def change_since(view: View, rows: list[int], facts: SuitFacts) -> Vector:
    """How a suit's sums have changed since these facts were observed."""
    then = min(FIRST_ROW + facts.left_after_ecart, LAST_ROW)
    now = min(FIRST_ROW + left_after_ecart(view, facts.my_length), LAST_ROW)
    return row_change(rows, then, now)
