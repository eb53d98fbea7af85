"""Bids by a point count, which is laid out as tables so that any count runs at full speed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from tarot_sim.game.cards import ATOUTS, BOUTS, EXCUSE, HONOURS, MAJORS, PETIT, VINGT_ET_UN, Cards
from tarot_sim.game.contracts import CONTRACTS, GARDE_SANS, PASS, Bid
from tarot_sim.game.counts import Count, Term
from tarot_sim.game.measures import MEASURES
from tarot_sim.jit.cardset import only, trump_lane
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Int16, Records, Struct, item
from tarot_sim.kernel.auction import may_bid
from tarot_sim.kernel.pack import SUIT, courts, length
from tarot_sim.kernel.table import View

Integers = NDArray[np.int64]
HAS_EXCUSE, HAS_PETIT, HAS_21 = 1, 2, 4  # the bits of an index into `by_bouts`
LOWEST_MAJOR = 16


class CountTables(Struct):
    """A `Count`: the points for each part of a hand, by which cards it has or by how many."""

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


def _each_subset(cards: Cards) -> list[Cards]:
    """List the subsets, so that the bits of an index say which cards are in."""
    subsets = [Cards()]
    for card in cards:
        subsets += [subset | only(card) for subset in subsets]
    return subsets


def each_length(cards: Sequence[int]) -> list[Cards]:
    """List the sets of none of these cards, of the first, of the first two, and so on."""
    return [Cards.of(cards[:size]) for size in range(len(cards) + 1)]


# For each table, a part of a hand that selects each of its entries.
PARTS = {
    "by_bouts": _each_subset(BOUTS),
    "by_atouts": each_length([*ATOUTS]),
    "petit_by_atouts": each_length([PETIT, *ATOUTS - only(PETIT)]),
    "by_majors": _each_subset(MAJORS),
    "by_courts": _each_subset(SUIT[0] & HONOURS),
    "by_length": each_length([*SUIT[0]]),
}


def _add_term(term: Term, table: list[int]) -> None:
    measure = MEASURES[term.name]
    points = [measure.of(part) * term.points_with(len(part)) for part in PARTS[measure.table]]
    np.asarray(table)[: len(points)] += points


@lru_cache
def tables_for(count: Count) -> CountTables:
    """Lay a count out as tables. The result is shared, so copy it and do not change it."""
    tables = CountTables()
    for term in count.terms:
        _add_term(term, getattr(tables, MEASURES[term.name].table))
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


def points_of_hands(count: Count | CountTables, hands: NDArray[np.uint64]) -> Integers:
    """The count of many hands, given as the kernel's outcomes hold them."""
    points = np.zeros(len(hands), np.int64)
    held = np.ascontiguousarray(hands).view(Held.dtype).ravel()
    tables = tables_for(count) if isinstance(count, Count) else count
    _count_each(tables.records, held, points)
    return points
