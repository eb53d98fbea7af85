"""Control variates: what a draw's hidden cards give the subject, beyond what is usual.

"Usual" is the mean over the candidates that the draw was kept from, in all of which the subject has
the same hand. So each control averages exactly 0, whatever that hand, the bids and the conditions,
and any multiple of it can be taken off a score.
"""

from typing import Annotated

from tarot_sim.game.cards import (
    ATOUTS,
    HONOURS,
    MAJORS,
    NOTHING,
    PETIT,
    ROI,
    SUIT_LENGTH,
    TRUMPS,
    Cards,
    trump,
)
from tarot_sim.game.contracts import MOST_PLAYERS
from tarot_sim.jit.cardset import pick
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import Int16, Int32, Struct
from tarot_sim.kernel.pack import SUIT, count_bouts, lane, length, masters, worth
from tarot_sim.kernel.table import Deal

OF_THE_DEAL = 11
OF_A_PARTNER = 6  # at 5, measured for the holder of each Roi
MEASURES = OF_THE_DEAL + 4 * OF_A_PARTNER
CONTROL_COUNT = OF_THE_DEAL + OF_A_PARTNER
STEPS = 64  # to a card or a point, since tallies hold whole numbers
SLOPE_SCALE = 1 << 16  # the whole number that stands for a slope of 1
MIDDLE_TRUMPS = Cards.of(map(trump, range(12, 22)))
TOP_TRUMPS = Cards.of(map(trump, range(19, 22)))
Controls = Annotated[list[Int16], CONTROL_COUNT]
Slopes = Annotated[list[Int32], CONTROL_COUNT]


class Variates(Struct):
    """The measures of the last deal looked at, and their weighted sums over the candidates."""

    last: Annotated[list[int], MEASURES]
    sums: Annotated[list[float], MEASURES]
    weight: float


@compiled
def measure(variates: Variates, deal: Deal, players: int, subject: int) -> None:
    """Look at a deal."""
    measures = variates.last
    mine = deal.hands[subject] | deal.chien
    longest = 0
    for suit in range(4):
        longest = pick(length(mine, suit) > length(mine, longest), suit, longest)
    _measure_chien(deal.chien, measures)
    measures[4] = length(mine, longest)
    _measure_suits(deal, players, subject, measures)
    _measure_other_seats(deal, players, subject, longest, measures)
    if players == MOST_PLAYERS:
        for suit in range(4):
            _measure_partner(_holder_of_the_roi(deal, subject, suit), suit, measures)


@inlined
def _measure_chien(chien: Cards, measures: list[int]) -> None:
    measures[0] = count_bouts(chien)
    measures[1] = len(chien & TRUMPS)
    measures[2] = len(chien & MIDDLE_TRUMPS) + len(chien & MAJORS) + len(chien & TOP_TRUMPS)
    measures[3] = worth(chien)


@inlined
def _measure_suits(deal: Deal, players: int, subject: int, measures: list[int]) -> None:
    mine = deal.hands[subject] | deal.chien
    safe_rounds = 0  # of each suit, before someone ruffs it
    safe_masters = 0
    for suit in range(4):
        rounds = SUIT_LENGTH
        for seat in range(players):
            rounds = min(rounds, pick(seat == subject, SUIT_LENGTH, length(deal.hands[seat], suit)))
        safe_rounds += rounds
        safe_masters += min(rounds, len(masters(mine & SUIT[suit], SUIT[suit] - mine)))
    measures[5] = safe_rounds
    measures[6] = safe_masters


@inlined
def _measure_other_seats(
    deal: Deal, players: int, subject: int, long_suit: int, measures: list[int]
) -> None:
    strongest = 0
    most_trumps = 0
    uneven_trumps = 0
    trumps_not_forced = 0  # a seat that follows the subject's long suit keeps its trumps
    for seat in range(players):
        hand = pick(seat == subject, NOTHING, deal.hands[seat])
        trumps = len(hand & TRUMPS)
        strongest = max(strongest, worth(hand) + 2 * len(hand & ATOUTS))
        most_trumps = max(most_trumps, trumps)
        uneven_trumps += trumps * trumps
        trumps_not_forced += trumps * length(hand, long_suit)
    measures[7] = strongest
    measures[8] = most_trumps
    measures[9] = uneven_trumps
    measures[10] = trumps_not_forced


@compiled
def _holder_of_the_roi(deal: Deal, subject: int, suit: int) -> Cards:
    """The hand that has it, or nothing if that is the subject's, or the chien."""
    holder = NOTHING
    for seat in range(MOST_PLAYERS):
        has_it = (lane(deal.hands[seat], suit) >> ROI != 0) & (seat != subject)
        holder |= pick(has_it, deal.hands[seat], NOTHING)
    return holder


@compiled
def _measure_partner(hand: Cards, suit: int, measures: list[int]) -> None:
    first = OF_THE_DEAL + OF_A_PARTNER * suit
    trumps = len(hand & TRUMPS)
    measures[first] = int(bool(hand))
    measures[first + 1] = trumps * trumps
    measures[first + 2] = len(hand & MAJORS)
    measures[first + 3] = count_bouts(hand)
    measures[first + 4] = worth(hand & HONOURS)
    measures[first + 5] = int(PETIT in hand)


@compiled
def add_candidate(variates: Variates, deal: Deal, players: int, seat: int, weight: float) -> None:
    """Count one more of the deals that might have been kept."""
    measure(variates, deal, players, seat)
    variates.weight += weight
    for which in range(MEASURES if players == MOST_PLAYERS else OF_THE_DEAL):
        variates.sums[which] += weight * variates.last[which]


@compiled
def centre(variates: Variates, called_suit: int, controls: list[int]) -> None:
    """Take the mean of all the candidates off the measures of the deal last looked at."""
    for control in range(CONTROL_COUNT):
        which = control + OF_A_PARTNER * called_suit * (control >= OF_THE_DEAL)
        usual = int(STEPS * variates.sums[which] / variates.weight + 0.5)
        controls[control] = STEPS * variates.last[which] - usual


@compiled
def luck_in(controls: list[int], slopes: list[int]) -> int:
    """The part of a score that the controls explain, to the nearest point."""
    total = SLOPE_SCALE // 2
    for control in range(CONTROL_COUNT):
        total += slopes[control] * controls[control]
    return total // SLOPE_SCALE
