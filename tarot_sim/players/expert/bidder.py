"""Bids by expected score.

A scorer predicts how each bid would turn out, in terms that no table's scoring changes. The
multipliers are applied afterwards, so the bidder follows a table's own rules.
"""

import math
from typing import Annotated

from tarot_sim.game.cards import ATOUTS, EXCUSE, PETIT, SUIT_CARDS, TRUMPS, VINGT_ET_UN, Cards
from tarot_sim.game.contracts import GARDE, GARDE_CONTRE, PASS
from tarot_sim.jit.cardset import highest, only
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import Int8, Int16, Lookup, Struct
from tarot_sim.kernel.pack import courts, length, worth
from tarot_sim.kernel.table import House
from tarot_sim.players.expert.scorer import (
    SCORE_SCALE,
    WIDTH,
    Facts,
    Output,
    Sums,
    count,
    kind,
    score,
    weigh,
)

TOP_TRUMPS = 6

# The outputs, by bid. When the bid stands: the odds of making it, and the seat's score at a
# multiplier of 1 when it is made and when it fails. Then the odds of being outbid.
MADE, GAIN, LOSS, OUTBID = -1, 3, 7, 11
BONUSES = 15  # poignées and chelems, whoever takes
# The seat's score at a multiplier of 1, counting only deals where another seat plays a contract.
# By bid; add the higher contract.
ELSEWHERE = Lookup(19, 22, 24, 25, 25)
OUTPUTS = 30
POINTS_PER_UNIT = 40
HOPELESS = 60

# The logistic curve, in integers so that every processor bids alike.
CERTAIN, STEPS, REACH = 4096, 64, 8
LOGISTIC = Lookup(
    *(round(CERTAIN / (1 + math.exp(REACH - n / STEPS))) for n in range(2 * REACH * STEPS + 1))
)


class HandFacts(Facts, Struct):
    auction: Annotated[Int16, kind(5, 4)]  # my seat, the bid to beat
    bidder: Annotated[Int16, kind(2, 5)]  # whether it was a raise; how many seats before me
    bouts: Annotated[Int16, kind(2, 2, 2)]
    atouts: Annotated[Int16, count(2, 16)]  # without the Petit, with it
    top_trumps: Annotated[list[Int16], TOP_TRUMPS, count(22)]
    worth: Annotated[Int16, count(30)]
    longest: Annotated[Int16, count(10)]


class HoldingFacts(Facts, Struct, after=HandFacts):
    """The four suits share these rows."""

    holding: Annotated[Int16, count(16, 10)]  # honours, length


class Weights(Struct):
    rows: Annotated[list[Int8], HoldingFacts.end_row * WIDTH]
    output: Annotated[list[Output], OUTPUTS]


class Sheet(Struct):
    hand: HandFacts
    suits: Annotated[list[HoldingFacts], 4]


@compiled
def observe(hand: Cards, seat: int, bids: list[int], sheet: Sheet) -> None:
    facts, to_beat = sheet.hand, PASS
    facts.bidder = facts.longest = 0
    for earlier in range(seat):
        if bids[earlier] != PASS:
            facts.bidder, to_beat = 5 * (to_beat != PASS) + seat - earlier, bids[earlier]
    facts.auction = 4 * seat + to_beat
    facts.bouts = 4 * (VINGT_ET_UN in hand) + 2 * (EXCUSE in hand) + (PETIT in hand)
    facts.atouts = 16 * (PETIT in hand) + min(len(hand & ATOUTS), 15)
    facts.worth, trumps = worth(hand & SUIT_CARDS), hand & TRUMPS
    for place in range(TOP_TRUMPS):
        facts.top_trumps[place] = max(highest(trumps) - EXCUSE, 0)
        trumps -= only(highest(trumps))
    for suit in range(4):
        sheet.suits[suit].holding = 10 * courts(hand, suit) + min(length(hand, suit), 9)
        facts.longest = max(facts.longest, length(hand, suit))


@inlined
def weigh_hand(weights: Weights, sheet: Sheet) -> Sums:
    sums = weigh(weights.rows, sheet.hand)
    for suit in range(4):
        sums = sums + weigh(weights.rows, sheet.suits[suit])
    return sums


@compiled
def chance(logit: int) -> int:
    """Out of CERTAIN."""
    step = (logit * STEPS + SCORE_SCALE // 2) // SCORE_SCALE + REACH * STEPS
    return LOGISTIC[min(max(step, 0), 2 * REACH * STEPS)]


@compiled
def rate_bids(
    hand: Cards,
    seat: int,
    bids: list[int],
    house: House,
    weights: Weights,
    sheet: Sheet,
    appeal: list[float],
) -> None:
    """A bid's appeal is the score that the seat expects from the deal."""
    observe(hand, seat, bids, sheet)
    sums, output, to_beat = weigh_hand(weights, sheet), weights.output, sheet.hand.auction % 4
    for bid in range(5):
        if PASS < bid <= to_beat:
            continue
        if bid > GARDE and appeal[bid - 1] < appeal[PASS] - HOPELESS and bid - 1 > to_beat:
            appeal[bid] = 2 * appeal[bid - 1] - appeal[PASS]  # no need to look closely
            continue
        # The bonuses were learnt with the usual poignée of 20.
        expected = score(sums, output[BONUSES + bid]) * house.poignee_values[1] // 20
        last = seat == house.players - 1
        for contract in range(max(bid + 1, to_beat), to_beat + 1 if last else 5):
            expected += house.multipliers[contract] * score(sums, output[ELSEWHERE[bid] + contract])
        if bid != PASS:
            made = chance(score(sums, output[MADE + bid]))
            gain, loss = score(sums, output[GAIN + bid]), score(sums, output[LOSS + bid])
            stands = CERTAIN
            if bid < GARDE_CONTRE and not last:
                stands -= chance(score(sums, output[OUTBID + bid]))
            taking = made * gain - (CERTAIN - made) * loss
            expected += house.multipliers[bid] * taking * stands // CERTAIN**2
        appeal[bid] = POINTS_PER_UNIT * expected / SCORE_SCALE
