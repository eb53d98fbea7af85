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
    ROI,
    ROIS,
    TRUMPS,
    Cards,
    trump,
)
from tarot_sim.game.contracts import MOST_PLAYERS
from tarot_sim.jit.cardset import above, pick
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Int16, Int32, Struct
from tarot_sim.kernel.pack import SUIT, count_bouts, lane, length, worth
from tarot_sim.kernel.table import Deal

OF_THE_DEAL = 9
OF_A_PARTNER = 5  # at 5, measured for the holder of each Roi
MEASURES = OF_THE_DEAL + 4 * OF_A_PARTNER
CONTROL_COUNT = OF_THE_DEAL + OF_A_PARTNER
STEPS = 256  # to a card or a point, since tallies hold whole numbers
SLOPE_SCALE = 1 << 16  # the whole number that stands for a slope of 1
MIDDLE_TRUMP = trump(11)
SHORT = 3  # a seat with fewer cards of a suit soon ruffs it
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
    chien = deal.chien
    mine = deal.hands[subject] | chien
    longest_suit = 0
    exposed = 0
    for suit in range(4):
        longest_suit = max(longest_suit, length(mine, suit))
        shortest = SHORT
        for seat in range(players):
            shortest = min(shortest, SHORT if seat == subject else length(deal.hands[seat], suit))
        exposed += (SHORT - shortest) * worth(mine & SUIT[suit])
    most_trumps_against = 0
    strongest_against = 0
    for seat in range(players):
        if seat != subject:
            hand = deal.hands[seat]
            most_trumps_against = max(most_trumps_against, len(hand & TRUMPS))
            strongest_against = max(strongest_against, worth(hand) + 2 * len(hand & ATOUTS))
    measures[0] = count_bouts(chien)
    measures[1] = len(chien & TRUMPS)
    measures[2] = len(chien & above(MIDDLE_TRUMP))
    measures[3] = len(chien & ROIS)
    measures[4] = worth(chien)
    measures[5] = longest_suit
    measures[6] = exposed
    measures[7] = most_trumps_against
    measures[8] = strongest_against
    if players == MOST_PLAYERS:
        for suit in range(4):
            _measure_partner(_holder_of_the_roi(deal, subject, suit), suit, measures)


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
    measures[first] = int(bool(hand))
    measures[first + 1] = len(hand & TRUMPS)
    measures[first + 2] = len(hand & MAJORS)
    measures[first + 3] = count_bouts(hand)
    measures[first + 4] = worth(hand & HONOURS)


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
