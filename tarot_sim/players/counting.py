"""Bids by a point count, which is laid out as tables so that any count runs at full speed."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from tarot_sim.game.cards import ATOUTS, EXCUSE, MAJORS, PETIT, VINGT_ET_UN, Cards
from tarot_sim.game.contracts import CONTRACTS, GARDE_SANS, PASS, Bid
from tarot_sim.game.counts import Count, Term
from tarot_sim.jit.cardset import trump_lane
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Int16, Records, Struct, item
from tarot_sim.kernel.auction import may_bid
from tarot_sim.kernel.pack import courts, length
from tarot_sim.kernel.table import View

Integers = NDArray[np.int64]
# The bits of an index into `by_bouts`, and into `by_courts`.
HAS_EXCUSE, HAS_PETIT, HAS_21 = 1, 2, 4
HAS_VALET, HAS_CAVALIER, HAS_DAME, HAS_ROI = 1, 2, 4, 8
LOWEST_MAJOR = 16


class CountTables(Struct):
    """A `Count`: the points for each value of each of a hand's features."""

    by_bouts: Annotated[list[Int16], 8]
    by_atouts: Annotated[list[Int16], 23]
    petit_by_atouts: Annotated[list[Int16], 23]
    by_majors: Annotated[list[Int16], 64]  # which of the trumps from 16 up are held
    by_courts: Annotated[list[Int16], 16]  # for each suit, as the next two
    by_length: Annotated[list[Int16], 15]
    sans_by_length: Annotated[list[Int16], 15]
    thresholds: Annotated[list[Int16], 5]  # by bid


class Held(Struct):
    """One hand, in an array of them."""

    hand: Cards


def _has(wanted: int) -> Callable[[int], int]:
    return lambda held: held & wanted == wanted


# For each term: its table, and how many times it applies at each index of that table.
TIMES: dict[str, tuple[str, Callable[[int], int]]] = {
    "vingt_et_un": ("by_bouts", _has(HAS_21)),
    "excuse": ("by_bouts", _has(HAS_EXCUSE)),
    "two_bouts": ("by_bouts", lambda bouts: bouts.bit_count() >= 2),
    "petit": ("petit_by_atouts", lambda atouts: 1),
    "guarded_petit": ("petit_by_atouts", lambda atouts: atouts >= 6),
    "atouts": ("by_atouts", lambda atouts: atouts),
    "majors": ("by_majors", int.bit_count),
    "majors_in_sequence": ("by_majors", lambda held: (held & (held << 1 | held >> 1)).bit_count()),
    "rois": ("by_courts", _has(HAS_ROI)),
    "dames": ("by_courts", _has(HAS_DAME)),
    "marriages": ("by_courts", _has(HAS_ROI | HAS_DAME)),
    "cavaliers": ("by_courts", _has(HAS_CAVALIER)),
    "valets": ("by_courts", _has(HAS_VALET)),
    "suits": ("by_length", lambda cards: 1),
    "length": ("by_length", lambda cards: max(cards - 4, 0)),
    "shortness": ("by_length", lambda cards: max(2 - cards, 0)),
    "voids": ("by_length", lambda cards: cards == 0),
    "singletons": ("by_length", lambda cards: cards == 1),
}


def _add_term(term: Term, table: list[int]) -> None:
    times = TIMES[term.name][1]
    for index in range(len(table)):
        table[index] += times(index) * term.points_with(index)


@lru_cache
def tables_for(count: Count) -> CountTables:
    """The result is shared, so copy it and do not change it."""
    tables = CountTables()
    for term in count.terms:
        _add_term(term, getattr(tables, TIMES[term.name][0]))
    for term in count.terms_sans:
        _add_term(term, tables.sans_by_length)
    for bid in CONTRACTS:  # a bid that a higher one starts before is never said
        tables.thresholds[bid] = min(count.thresholds[bid - 1 :])
    return tables


@compiled
def count_points(count: CountTables, hand: Cards) -> int:
    """What a hand is worth for a prise or a garde."""
    atouts = len(hand & ATOUTS)
    bouts = HAS_EXCUSE * (EXCUSE in hand) + HAS_PETIT * (PETIT in hand)
    bouts += HAS_21 * (VINGT_ET_UN in hand)
    points = count.by_bouts[bouts] + count.by_atouts[atouts]
    points += count.petit_by_atouts[atouts] * (PETIT in hand)
    points += count.by_majors[trump_lane(hand & MAJORS) >> LOWEST_MAJOR]
    for suit in range(4):
        points += count.by_courts[courts(hand, suit)] + count.by_length[length(hand, suit)]
    return points


@compiled
def points_for_sans(count: CountTables, hand: Cards) -> int:
    """What is added for a garde sans or contre."""
    points = 0
    for suit in range(4):
        points += count.sans_by_length[length(hand, suit)]
    return points


@compiled
def _surplus(count: CountTables, points: int, for_sans: int, bid: Bid) -> int:
    return points + for_sans * (bid >= GARDE_SANS) - count.thresholds[bid]


@compiled
def bid_reached(count: CountTables, points: int, for_sans: int) -> Bid:
    """The highest bid whose threshold is reached."""
    reached = PASS
    for bid in CONTRACTS:
        if _surplus(count, points, for_sans, bid) >= 0:
            reached = bid
    return reached


@compiled
def bid_by_count(count: CountTables, view: View) -> Bid:
    """For the seat to speak: the bid reached, or a pass if it is not allowed."""
    reached = bid_reached(count, count_points(count, view.hand), points_for_sans(count, view.hand))
    return reached if may_bid(view, view.seat, reached) else PASS


@compiled
def rate_by_count(
    count: CountTables, view: View, seat: int, hand: Cards, appeal: list[float]
) -> None:
    """The bid reached appeals most, or a pass if it is not allowed.

    Each step away from it costs the distance from the count to that step's threshold.
    """
    points = count_points(count, hand)
    for_sans = points_for_sans(count, hand)
    reached = bid_reached(count, points, for_sans)
    total = 0.0
    appeal[PASS] = total
    for bid in CONTRACTS:
        if may_bid(view, seat, bid):
            step = _surplus(count, points, for_sans, bid) + 0.5
            total += max(step, 0.5) if bid <= reached else step
        appeal[bid] = total


@Entry
def _count_each(counts: Records, hands: Records, points: Integers) -> None:
    for place in range(len(hands)):
        points[place] = count_points(item(counts, 0), item(hands, place).hand)


def points_of_hands(count: Count, hands: NDArray[np.uint64]) -> Integers:
    """The count of many hands, given as the kernel's outcomes hold them."""
    points = np.zeros(len(hands), np.int64)
    held = np.ascontiguousarray(hands).view(Held.dtype).ravel()
    _count_each(tables_for(count).records, held, points)
    return points
