"""Scores each candidate card, and takes the best."""

import math
from typing import Annotated

from tarot_sim.game.cards import (
    ATOUTS,
    BOUTS,
    EXCUSE,
    HONOURS,
    NO_SUIT,
    NOTHING,
    PIPS,
    THE_EXCUSE,
    TRUMP,
    TRUMPS,
    Cards,
)
from tarot_sim.game.contracts import CALL, DISCARD
from tarot_sim.jit.cardset import above, highest, lowest, only, pick
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Int8, Struct
from tarot_sim.jit.vectors import WIDTH, Output, score, weigh
from tarot_sim.kernel.chance import Chance, uniform
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import View
from tarot_sim.players.expert.facts import ROWS, CardFacts, SuitFacts, TableFacts
from tarot_sim.players.expert.observe import Notes, observe_card, observe_suit, observe_table
from tarot_sim.players.expert.scale import SCORE_SCALE
from tarot_sim.players.reading import attacking, sweeping

# Each role has its own weights. In play, the role after one that leads is the one that follows.
TAKER_LEADS, DEFENDER_LEADS, PARTNER_LEADS, CALLS, DISCARDS, SHOWS = 0, 2, 4, 6, 7, 8
ROLES = 9
MOST_CANDIDATES = 24


class CardWeights(Struct):
    """One role's."""

    rows: Annotated[list[Int8], ROWS * WIDTH]
    output: Output


class CardSheet(Struct):
    """One decision as the expert saw it. Training learns from these."""

    role: int
    count: int
    chosen: int
    notes: Notes
    table: TableFacts
    suits: Annotated[list[SuitFacts], 5]
    candidates: Annotated[list[CardFacts], MOST_CANDIDATES]
    cards: Annotated[list[int], MOST_CANDIDATES]
    scores: Annotated[list[int], MOST_CANDIDATES]


@compiled
def expert_card(
    view: View, roles: list[CardWeights], sheet: CardSheet, chance: Chance, spread: float
) -> int:
    """The card to call, to discard or to play."""
    sheet.role = _role(view)
    return best_card(view, worth_a_look(view), roles[sheet.role], sheet, chance, spread)


@compiled
def expert_shows_poignee(
    view: View, roles: list[CardWeights], sheet: CardSheet, chance: Chance, spread: float
) -> bool:
    """The scorer chooses cards: the best atout stands for showing, the lowest for hiding."""
    atouts = view.hand & ATOUTS
    ends = only(lowest(atouts)) | only(highest(atouts))
    sheet.role = SHOWS
    return best_card(view, ends, roles[SHOWS], sheet, chance, spread) == highest(atouts)


@compiled
def _role(view: View) -> int:
    if view.phase == CALL:
        return CALLS
    if view.phase == DISCARD:
        return DISCARDS
    side = PARTNER_LEADS if attacking(view) else DEFENDER_LEADS
    leading = TAKER_LEADS if view.seat == view.taker else side
    return leading + (view.led != NO_SUIT)


@compiled
def worth_a_look(view: View) -> Cards:
    """The legal cards, less those that differ too little from another to be scored.

    That leaves honours, bouts, the lowest and highest pip of a suit, and a trump of each sequence.
    """
    if view.tricks_left == 2 and EXCUSE in view.legal and not sweeping(view):
        return THE_EXCUSE  # it would change sides in the last trick
    cards = view.legal & (HONOURS | BOUTS)
    dividers = view.out | view.trick
    for suit in range(4):
        pips = view.legal & PIPS & SUIT[suit]
        if pips:
            low = lowest(pips)
            high = highest(pips)
            cards |= only(low) | (only(high) if lowest(dividers & above(low)) < high else NOTHING)
    trumps = view.legal & TRUMPS - BOUTS
    while trumps:
        cards |= only(lowest(trumps))
        trumps &= above(lowest(dividers & above(lowest(trumps))))
    return cards


@compiled
def best_card(
    view: View, cards: Cards, weights: CardWeights, sheet: CardSheet, chance: Chance, spread: float
) -> int:
    """The card that scores highest. With a spread, a draw from the softmax at that temperature."""
    if len(cards) == 1:
        return lowest(cards)
    observe_table(view, sheet.notes, sheet.table)
    count = 0
    while cards:
        suit = min(lowest(cards) >> 4, TRUMP)
        of_suit = cards if suit == TRUMP else cards & SUIT[suit]
        cards -= of_suit
        observe_suit(view, sheet.notes, suit, sheet.suits[suit])
        for card in of_suit:
            observe_card(view, sheet.notes, card, sheet.candidates[count])
            sheet.cards[count] = card
            count += 1
    sheet.count = count

    table_sums = weigh(weights.rows, sheet.table)
    place = 0
    while place < count:
        suit = min(sheet.cards[place] >> 4, TRUMP)
        suit_sums = table_sums + weigh(weights.rows, sheet.suits[suit])
        while place < count and min(sheet.cards[place] >> 4, TRUMP) == suit:
            sums = suit_sums + weigh(weights.rows, sheet.candidates[place])
            sheet.scores[place] = score(sums, weights.output)
            place += 1
    best = 0
    for place in range(1, count):
        best = pick(sheet.scores[place] > sheet.scores[best], place, best)
    sheet.chosen = _draw(sheet, sheet.scores[best], chance, spread) if spread else best
    return sheet.cards[sheet.chosen]


@compiled
def _draw(sheet: CardSheet, top: int, chance: Chance, spread: float) -> int:
    total = 0.0
    chosen = 0
    for place in range(sheet.count):
        odds = math.exp((sheet.scores[place] - top) / (spread * SCORE_SCALE))
        total += odds
        if uniform(chance) * total < odds:
            chosen = place
    return chosen
