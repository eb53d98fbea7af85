"""Packs conditions as bounds for the kernel, and refuses those that no deal meets."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _
from tarot_sim.engine.compiled.conditions import Bound, Branch, Handout, PackedConditions, Paths
from tarot_sim.engine.draws.counting import Graph, Seat, TooTangledError
from tarot_sim.game.cards import (
    ATOUTS,
    BOUTS,
    HONOURS,
    MAJORS,
    NOTHING,
    PACK,
    SUIT_CARDS,
    SUIT_CODES,
    Cards,
)
from tarot_sim.game.conditions import (
    CHIEN,
    HAS,
    LACKS,
    NO_LIMIT,
    POIGNEE_HELD,
    Condition,
    Given,
    as_texts,
)
from tarot_sim.game.contracts import HAND_SIZE, POIGNEE_SIZES, chien_size
from tarot_sim.game.counts import Count, Term, flat_terms
from tarot_sim.game.measures import MEASURES
from tarot_sim.game.records import Record
from tarot_sim.jit.structs import new
from tarot_sim.kernel.pack import SUIT
from tarot_sim.players.counting import tables_for
from tarot_sim.players.levels import shipped_counts
from tarot_sim.position.faults import rule_on

NO_PATHS = (new(Branch, 0), new(Handout, 0))
COUNTED = {name: measure.cards for name, measure in MEASURES.items() if not measure.rule}
COUNTED |= {code: SUIT[suit] for suit, code in enumerate(SUIT_CODES)}
COUNTS = {"chavey": "chavey", "count": "fitted"}
Known = tuple[tuple[int, Cards], ...]  # each place, and the cards known to have been dealt there


@dataclass(frozen=True)
class CountedConditions:
    """Conditions as the kernel takes them, and the chance of those that the paths meet."""

    packed: PackedConditions
    paths: Paths
    chance: float  # given the cards that are known


def _between(low: float, high: float, cards: Cards = NOTHING) -> Bound:
    """Bound how many of these cards are held."""
    bound = Bound()
    bound.low = math.ceil(low)
    bound.high = math.floor(high)
    bound.cards = cards
    return bound


def _by_count(low: float, high: float, count: Count, told_apart: Cards = NOTHING) -> Bound:
    """Bound a count, which names no card outside `told_apart`."""
    bound = _between(low, high, told_apart)
    bound.count = tables_for(count)
    for term in count.terms:
        is_by_suit = MEASURES[term.name].table in ("by_courts", "by_length")
        bound.counted_whole |= SUIT_CARDS if is_by_suit else ATOUTS
    return bound


def _suits_from(cards: float) -> Count:
    """Count the suits that have so many cards or more."""
    return Count((Term("suits", ((math.ceil(cards), 1),)),))


def _bounds(condition: Condition, players: int) -> list[Bound]:
    name = condition.quantity
    low = condition.low
    high = condition.high
    if name in (HAS, LACKS):
        held = len(condition.cards) if name == HAS else 0
        return [_between(held, held, condition.cards)]
    if name in COUNTED:
        return [_between(low, high, COUNTED[name])]
    if name in MEASURES:
        return [_by_count(low, high, Count(flat_terms({name: 1})), MEASURES[name].cards)]
    if name in COUNTS:
        count = shipped_counts(COUNTS[name])[players]
        return [_by_count(low or -NO_LIMIT, high, count, HONOURS | BOUTS | MAJORS)]
    if name == POIGNEE_HELD:
        atouts_for = (0, *POIGNEE_SIZES[players], NO_LIMIT)
        too_many = atouts_for[min(int(high) + 1, len(atouts_for) - 1)]
        return [_between(atouts_for[int(low)], too_many - 1, ATOUTS)]
    if name == "points":
        bound = _between(2 * low, 2 * high)
        bound.in_halves = True
        return [bound]
    long_enough = _suits_from(low)
    too_long = _suits_from(math.floor(high) + 1)
    if name == "longest":  # some suit is long enough, and none is too long
        return [_by_count(1, 4, long_enough), _by_count(0, 0, too_long)]
    # The shortest: all four are long enough, and not all are too long.
    return [_by_count(4, 4, long_enough), _by_count(0, 3, too_long)]


def _known_in(record: Record) -> Known:
    view = rule_on(record).table.seen
    played = [cards - record.chien - record.stand_ins for cards in view.played_by]
    hands = [hand or played[seat] for seat, hand in enumerate(record.hands)]
    return (*enumerate(hands), (CHIEN, record.chien))


def _pack_conditions(met: Given, others: Given, players: int) -> PackedConditions:
    packed = PackedConditions()
    packed.players = players
    for condition in (*met, *others):
        for bound in _bounds(condition, players):
            bound.place = condition.place
            packed.bounds[packed.size] = bound
            packed.size += 1
            packed.met += condition in met
    return packed


def _graph(met: Given, others: Given, known: Known) -> tuple[PackedConditions, Graph]:
    players = len(known) - 1
    seats = []
    free = PACK
    for place, cards in known:
        free -= cards
        size = chien_size(players) if place == CHIEN else HAND_SIZE[players]
        if any(condition.place == place for condition in met):
            seats.append(Seat(place, cards, size - len(cards)))
    conditions = _pack_conditions(met, others, players)
    return conditions, Graph(conditions, seats, free)


def _chance(given: Given, known: Known) -> float:
    """Return the chance of some conditions, or 1 if it cannot be worked out."""
    with suppress(TooTangledError):
        return _graph(given, (), known)[1].chance if given else 1.0
    return 1.0


def _clash(given: Given, known: Known) -> OptionError:
    """Word the refusal of impossible conditions, leaving out those that play no part."""
    needed = given
    for condition in given:
        without = tuple(other for other in needed if other != condition)
        if not _chance(without, known):
            needed = without
    texts = "; ".join(as_texts(needed))
    nothing_known = tuple((place, NOTHING) for place, _cards in known)
    if _chance(needed, nothing_known):
        return OptionError(
            _("The cards that are known rule this out: {conditions}.", conditions=texts)
        )
    if len(needed) == 1:
        return OptionError(_("No deal meets this condition: {conditions}.", conditions=texts))
    return OptionError(
        _("No deal meets these conditions together: {conditions}.", conditions=texts)
    )


@lru_cache(maxsize=20)  # a survey counts all its bands, and then deals each
def _count_deals(given: Given, known: Known) -> CountedConditions:
    met = given
    try:
        conditions, graph = _graph(met, (), known)
    except TooTangledError:  # then the paths meet the rarest, and as many others as they can
        met = ()
        for condition in sorted(given, key=lambda alone: _chance((alone,), known)):
            with suppress(TooTangledError):
                others = tuple(c for c in given if c not in (*met, condition))
                conditions, graph = _graph((*met, condition), others, known)
                met += (condition,)
    if not graph.chance:
        raise _clash(met, known)
    return CountedConditions(conditions, graph.paths(), graph.chance)


def count_deals(given: Given, record: Record) -> CountedConditions:
    """Count the deals that fit, in a shared result. Raises OptionError if there are none."""
    if not given:
        return CountedConditions(PackedConditions(), NO_PATHS, 1.0)
    return _count_deals(given, _known_in(record))
