"""A critic that sees every hand and guesses the final reward. It is used in training only."""

import math
from typing import Annotated

from tarot_sim.game.cards import (
    BOUTS,
    EXCUSE,
    HONOURS,
    NOTHING,
    PETIT,
    PIPS,
    THE_PETIT,
    TRUMPS,
    Cards,
)
from tarot_sim.game.contracts import CALL
from tarot_sim.jit.cardset import above, bit_count, highest, highest_bit, only
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Int8, Int16, Struct
from tarot_sim.jit.vectors import (
    WIDTH,
    Facts,
    Output,
    count,
    gated,
    kind,
    score,
    weigh,
)
from tarot_sim.kernel.auction import shows_chien
from tarot_sim.kernel.pack import SUIT, count_bouts, courts, halves, length, worth
from tarot_sim.kernel.scoring import TARGET, attack_pile
from tarot_sim.kernel.table import Table, among, next_seat
from tarot_sim.players.expert.facts import OPENINGS
from tarot_sim.players.expert.scale import SCORE_SCALE
from tarot_sim.players.expert.signals import meaning
from training.gradient import Float32, by_output, by_sums, flat, nudge, nudge_output

POINTS_PER_UNIT = 6
TOP_TRUMPS = 6
LEAST_BLUR = 3.0
BLUR_A_TRICK = 0.45


# Lists go by seat, from the taker's. The first axis of 2 is whether that seat attacks.
class WholeFacts(Facts, Struct):
    tricks_left: Annotated[Int16, count(25)]
    discards_left: Annotated[Int16, count(8)]
    leader: Annotated[Int16, kind(2, 5)]
    margin: Annotated[Int16, count(36)]
    outlook: Annotated[Int16, count(36)]
    bouts: Annotated[Int16, kind(4)]
    petit: Annotated[Int16, count(3, 10)]  # defence, attack, gone; its holder's trumps
    petit_seat: Annotated[Int16, kind(6)]
    excuse: Annotated[Int16, kind(6)]
    secrecy: Annotated[Int16, kind(5)]  # seats that may yet turn out to be the partner
    contract: Annotated[Int16, kind(5)]
    attack_worth: Annotated[Int16, count(24)]
    defence_worth: Annotated[Int16, count(36)]
    trump_edge: Annotated[Int16, count(17)]
    trump_height: Annotated[Int16, count(16)]
    trumps: Annotated[list[Int16], 5, count(2, 15)]
    top_trumps: Annotated[list[Int16], TOP_TRUMPS, kind(3, 5)]


class SplitFacts(Facts, Struct, after=WholeFacts):
    lengths: Annotated[list[Int16], 5, count(2, 9)]
    courts: Annotated[list[Int16], 5, kind(2, 2, 2, 2, 2)]
    attack_pips: Annotated[Int16, count(5)]  # those above all the defence's
    # Whether the taker is known to have none; how the suit was opened.
    known: Annotated[Int16, kind(2, OPENINGS)]


class Critic(Struct):
    rows: Annotated[list[Int8], SplitFacts.end_row * WIDTH]
    gates: Annotated[list[Int8], WholeFacts.end_row * WIDTH]
    output: Output


class CriticGradient(Struct):
    rows: Annotated[list[Float32], SplitFacts.end_row * WIDTH]
    gates: Annotated[list[Float32], WholeFacts.end_row * WIDTH]
    output: Annotated[list[Float32], WIDTH]


class Glance(Struct):
    whole: WholeFacts
    suits: Annotated[list[SplitFacts], 4]
    hands: Annotated[list[Cards], 5]
    value: float
    target: float


@compiled
def appraise(table: Table, critic: Critic, step: float, glance: Glance) -> None:
    """Fill in the facts and the value, between two tricks."""
    view = table.seen
    whole = glance.whole
    seat = table.seen.taker
    attack = NOTHING
    defence = NOTHING
    longest = 0
    whole.petit = 20
    whole.petit_seat = 5
    whole.excuse = 5
    whole.secrecy = bit_count(view.doubtful)
    for place in range(5):
        present = place < view.house.players
        hand = table.hands[seat] if present else NOTHING
        attacks = present and among(table.attack, seat)
        if place == 0 and view.phase == CALL and shows_chien(view.contract):
            hand |= table.deal.chien
        glance.hands[place] = hand
        trumps = len(hand & TRUMPS)
        attack, defence = (attack | hand, defence) if attacks else (attack, defence | hand)
        longest = max(longest, trumps * (not attacks))
        whole.trumps[place] = 15 * attacks + min(trumps, 14)
        if present and seat == view.leader:
            whole.leader = 5 * attacks + place
        if PETIT in hand:
            whole.petit = 10 * attacks + min(trumps, 9)
            whole.petit_seat = place
        if EXCUSE in hand:
            whole.excuse = place
        for suit in range(4):
            glance.suits[suit].lengths[place] = 9 * attacks + min(length(hand, suit), 8)
            glance.suits[suit].courts[place] = 16 * attacks + courts(hand, suit)
        seat = next_seat(view, seat)

    pile, exchanged = attack_pile(table)
    pile |= attack & BOUTS - THE_PETIT
    margin = (halves(pile) + exchanged) / 2 - TARGET[count_bouts(pile)]
    outlook = margin + worth(attack & HONOURS) + 2 * len(attack & TRUMPS) + view.tricks_left / 2
    whole.margin = max(int(margin + 56) // 2, 0)
    whole.outlook = max(int(outlook + 36) // 2, 0)
    whole.tricks_left = view.tricks_left
    whole.bouts = count_bouts(pile)
    whole.discards_left = 7 if view.phase == CALL else view.discards_left
    whole.contract = view.contract
    whole.attack_worth = worth(attack & HONOURS)
    whole.defence_worth = worth(defence & HONOURS)
    whole.trump_edge = max(len(glance.hands[0] & TRUMPS) - longest + 8, 0)
    height = 0
    trumps_left = (attack | defence) & TRUMPS
    for card in attack & TRUMPS:
        height += len(defence & TRUMPS - above(card))
    whole.trump_height = 15 * height // max(len(attack & TRUMPS) * len(defence & TRUMPS), 1)
    for rank in range(TOP_TRUMPS):
        card = highest(trumps_left)
        holders = 0
        trumps_left -= only(card)
        for place in range(5):
            holders |= (card in glance.hands[place]) << place
        whole.top_trumps[rank] = 5 * (card in attack) + highest_bit(holders) if holders else 10

    sums = weigh(critic.rows, whole)
    output = gated(critic.output, weigh(critic.gates, whole))
    total = 0
    for suit in range(4):
        pips = SUIT[suit] & PIPS
        glance.suits[suit].attack_pips = len(attack & pips & above(highest(defence & pips)))
        opening = meaning(view.openings & SUIT[suit])
        glance.suits[suit].known = OPENINGS * among(view.void[suit], view.taker) + opening
        total += score(sums + weigh(critic.rows, glance.suits[suit]), output)
    points = outlook + POINTS_PER_UNIT * total / SCORE_SCALE
    # Making the contract is a step in the reward, which blurs with the tricks still to play.
    blur = LEAST_BLUR + BLUR_A_TRICK * view.tricks_left
    glance.value = points + step * points / math.sqrt(points * points + blur * blur)


@compiled
def correct(critic: Critic, gradient: CriticGradient, glance: Glance) -> None:
    """Add the gradient that moves the value toward its target."""
    whole_sums = weigh(critic.rows, glance.whole)
    output = gated(critic.output, weigh(critic.gates, glance.whole))
    error = glance.target - glance.value
    whole_slopes = flat()
    output_slopes = flat()
    for suit in range(4):
        facts = glance.suits[suit]
        sums = whole_sums + weigh(critic.rows, facts)
        slopes = by_sums(sums, output, error)
        nudge(gradient.rows, facts, slopes)
        whole_slopes = whole_slopes + slopes
        output_slopes = output_slopes + by_output(sums, error)
    nudge(gradient.rows, glance.whole, whole_slopes)
    nudge(gradient.gates, glance.whole, output_slopes)
    nudge_output(gradient.output, output_slopes)
