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
from tarot_sim.game.contracts import CALL, CHELEM, DISCARD
from tarot_sim.jit.cardset import above, highest, is_single, lowest, only, pick
from tarot_sim.jit.compiler import compiled, inlined, once_on_a_gpu
from tarot_sim.jit.structs import Int8, Lookup, Struct
from tarot_sim.jit.vectors import WIDTH, Output, Vector, gated, score, store, weigh
from tarot_sim.kernel.chance import Chance, uniform
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import View
from tarot_sim.kernel.tricks import takes_trick
from tarot_sim.players.expert.conduct import observe_conduct, observe_opening
from tarot_sim.players.expert.discards import DiscardMemory, change_since, discarded_since
from tarot_sim.players.expert.facts import (
    ROWS,
    CardFacts,
    ConductFacts,
    GateFacts,
    OpeningFacts,
    SuitFacts,
    TableFacts,
)
from tarot_sim.players.expert.observe import Notes, observe_card, observe_suit, observe_table
from tarot_sim.players.expert.scale import SCORE_SCALE
from tarot_sim.players.expert.signals import kept_for_an_echo, true_leads
from tarot_sim.players.reading import attacking, sweeping

# Each role has its own weights. In play, the role after one that leads is the one that follows.
ROLES = 10
(
    TAKER_LEADS,
    TAKER_FOLLOWS,
    DEFENDER_LEADS,
    DEFENDER_FOLLOWS,
    PARTNER_LEADS,
    PARTNER_FOLLOWS,
    CALLS,
    DISCARDS,
    SHOWS,
    ANNOUNCES,
) = range(ROLES)
MOST_CANDIDATES = 24
LOWEST_SCORE = -(2**32)
WITH_THE_EXCUSE = Lookup(*SUIT.values[:TRUMP], ATOUTS)  # by suit: it is scored among the trumps


class CardWeights(Struct):
    """One role's."""

    rows: Annotated[list[Int8], ROWS * WIDTH]
    gates: Annotated[list[Int8], GateFacts.end_row * WIDTH]  # added to the output row
    output: Output


class CardSheet(Struct):
    """One decision as the expert saw it. Training learns from these."""

    role: int
    count: int
    chosen: int
    top: int  # the best score
    notes: Notes
    discards: DiscardMemory
    table: TableFacts
    conduct: ConductFacts
    gates: GateFacts
    suits: Annotated[list[SuitFacts], 5]
    openings: Annotated[list[OpeningFacts], 5]
    candidates: Annotated[list[CardFacts], MOST_CANDIDATES]
    cards: Annotated[list[int], MOST_CANDIDATES]
    scores: Annotated[list[int], MOST_CANDIDATES]


@inlined
def expert_card(
    view: View,
    roles: list[CardWeights],
    sheet: CardSheet,
    chance: Chance,
    temperature: float,
    signals: bool,
) -> int:
    """The card to call, to discard or to play."""
    sheet.role = role_of(view)
    cards = worth_a_look(view, honest_cards(view, sheet.role, signals))
    return best_card(view, cards, roles[sheet.role], sheet, chance, temperature)


@inlined
def honest_cards(view: View, role: int, signals: bool) -> Cards:
    """The legal cards, less those that would be a false signal."""
    if role == DEFENDER_LEADS:
        return true_leads(view, signals)
    if role == DEFENDER_FOLLOWS and signals:
        return view.legal - kept_for_an_echo(view)
    return view.legal


@compiled
def expert_announces(
    view: View, roles: list[CardWeights], sheet: CardSheet, chance: Chance, temperature: float
) -> bool:
    """Whether to announce a chelem, or to show a poignée, whichever the seat is asked.

    The scorer chooses cards: the best atout stands for yes, and the lowest for no.
    """
    atouts = view.hand & ATOUTS
    ends = only(lowest(atouts)) | only(highest(atouts))
    sheet.role = ANNOUNCES if view.phase == CHELEM else SHOWS
    return best_card(view, ends, roles[sheet.role], sheet, chance, temperature) == highest(atouts)


@inlined
def role_of(view: View) -> int:
    """For a call, a discard or a card."""
    if view.phase == CALL:
        return CALLS
    if view.phase == DISCARD:
        return DISCARDS
    side = pick(attacking(view), PARTNER_LEADS, DEFENDER_LEADS)
    leading = pick(view.seat == view.taker, TAKER_LEADS, side)
    return leading + (view.led != NO_SUIT)


@inlined
def worth_a_look(view: View, among: Cards) -> Cards:
    """These cards, less those that differ too little from another to be scored.

    That leaves honours, bouts, the lowest pip of a suit and the lowest trump, and where they would
    take the trick so far, the highest pip and a trump of each sequence.
    """
    if view.tricks_left == 2 and EXCUSE in view.legal and not sweeping(view):
        return THE_EXCUSE  # it would change sides in the last trick
    cards = among & (HONOURS | BOUTS)
    dividers = view.out | view.trick
    for suit in range(4):
        pips = among & PIPS & SUIT[suit]
        if pips:
            low = lowest(pips)
            high = highest(pips)
            is_better = (lowest(dividers & above(low)) < high) & _may_win(view, high)
            cards |= only(low) | pick(is_better, only(high), NOTHING)
    trumps = among & TRUMPS - BOUTS
    while trumps:
        cards |= only(lowest(trumps))
        trumps &= above(max(lowest(dividers & above(lowest(trumps))), view.best))
    return cards


@compiled
def _may_win(view: View, card: int) -> bool:
    return (view.led == NO_SUIT) | takes_trick(card, view.led, view.best)


@inlined
def best_card(
    view: View,
    cards: Cards,
    weights: CardWeights,
    sheet: CardSheet,
    chance: Chance,
    temperature: float,
) -> int:
    """The card that scores highest. Above a temperature of 0, a draw from the softmax."""
    if is_single(cards):
        return lowest(cards)
    _score_cards(view, cards, weights, sheet)
    if temperature:
        sheet.chosen = _draw(sheet, chance, temperature)
        sheet.discards.hand = NOTHING  # training, which varies, needs every fact on the sheet
    return sheet.cards[sheet.chosen]


@compiled
def _score_cards(view: View, cards: Cards, weights: CardWeights, sheet: CardSheet) -> None:
    """Fill in the sheet, with the best card as the chosen one."""
    once_on_a_gpu()
    observe_table(view, sheet.notes, sheet.table)
    observe_conduct(view, sheet.notes, sheet.conduct)
    _choose_gates(sheet.table, sheet.gates)
    table_sums = weigh_table(weights, sheet)
    output = output_row(weights, sheet)
    discarded = discarded_since(view, sheet.discards)
    sheet.count = 0
    sheet.top = LOWEST_SCORE
    while cards:
        suit = min(lowest(cards) >> 4, TRUMP)
        of_suit = cards & WITH_THE_EXCUSE[suit]
        cards -= of_suit
        if discarded and suit != TRUMP and not discarded & SUIT[suit]:
            sums = table_sums + change_since(view, weights.rows, sheet.suits[suit])
            _score_again(suit, of_suit, sums, output, sheet)
        else:
            _score_suit(view, suit, of_suit, table_sums, output, weights, sheet)


@inlined
def _score_suit(
    view: View,
    suit: int,
    cards: Cards,
    table_sums: Vector,
    output: Vector,
    weights: CardWeights,
    sheet: CardSheet,
) -> None:
    """Each card is scored as soon as it is observed: the end of every loop is hard to predict."""
    observe_suit(view, sheet.notes, suit, sheet.suits[suit])
    observe_opening(view, sheet.notes, suit, sheet.openings[suit])
    suit_sums = table_sums + weigh_suit(weights, sheet, suit)
    first = sheet.count
    for card in cards:
        facts = sheet.candidates[sheet.count]
        observe_card(view, sheet.notes, suit, card, facts)
        sums = suit_sums + weigh(weights.rows, facts)
        if view.phase == DISCARD and suit != TRUMP:
            store(sheet.discards.sums[suit][sheet.count - first], sums - table_sums)
        _note_score(sheet, card, score(sums, output))


@inlined
def _score_again(suit: int, cards: Cards, others: Vector, output: Vector, sheet: CardSheet) -> None:
    first = sheet.count
    for card in cards:
        sums = gated(sheet.discards.sums[suit][sheet.count - first], others)
        _note_score(sheet, card, score(sums, output))


@inlined
def _note_score(sheet: CardSheet, card: int, points: int) -> None:
    sheet.cards[sheet.count] = card
    sheet.scores[sheet.count] = points
    sheet.chosen = pick(points > sheet.top, sheet.count, sheet.chosen)
    sheet.top = max(points, sheet.top)
    sheet.count += 1


@inlined
def weigh_table(weights: CardWeights, sheet: CardSheet) -> Vector:
    """The part of the sums that all the cards share."""
    return weigh(weights.rows, sheet.table) + weigh(weights.rows, sheet.conduct)


@inlined
def weigh_suit(weights: CardWeights, sheet: CardSheet, suit: int) -> Vector:
    """The part that the cards of one suit share."""
    return weigh(weights.rows, sheet.suits[suit]) + weigh(weights.rows, sheet.openings[suit])


@inlined
def output_row(weights: CardWeights, sheet: CardSheet) -> Vector:
    """How much each sum counts in this decision."""
    return gated(weights.output, weigh(weights.gates, sheet.gates))


@inlined
def _choose_gates(table: TableFacts, gates: GateFacts) -> None:
    gates.trumps_out = table.trumps_out
    gates.my_trumps = table.my_trumps
    gates.above_my_best_trump = table.above_my_best_trump
    gates.petit = table.petit
    gates.my_losers = table.my_losers
    gates.my_forcing_cards = table.my_forcing_cards
    gates.attack_needs = table.attack_needs
    gates.taker_and_leader = table.taker_and_leader
    gates.trick_kind = table.trick_kind
    gates.trick_worth = table.trick_worth
    gates.threats = table.threats
    gates.still_to_give = table.worth_out_in_led_suit + table.discards_left


@compiled
def _draw(sheet: CardSheet, chance: Chance, temperature: float) -> int:
    total = 0.0
    chosen = 0
    for place in range(sheet.count):
        odds = math.exp((sheet.scores[place] - sheet.top) / (temperature * SCORE_SCALE))
        total += odds
        if uniform(chance) * total < odds:
            chosen = place
    return chosen
