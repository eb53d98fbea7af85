"""What to lead."""

from tarot_sim.cards import (
    BOUTS,
    NO_SUIT,
    NOTHING,
    PETIT,
    PIPS,
    SUIT_CARDS,
    THE_PETIT,
    TRUMPS,
    Cards,
)
from tarot_sim.kernel.cardset import highest, lowest
from tarot_sim.kernel.compiler import compiled
from tarot_sim.kernel.pack import SUIT, length, masters, poorest, richest
from tarot_sim.kernel.table import View
from tarot_sim.players.reading import attacking, trump_holders, void_seats


@compiled
def lead(view: View, cards: Cards) -> int:
    if not cards & SUIT_CARDS:
        return _lead_trump(view, cards)
    armed = trump_holders(view)
    winners, forcing = NOTHING, NOTHING
    for suit in range(4):
        mine = cards & SUIT[suit]
        winners |= masters(mine, view.out & SUIT[suit])
        forcing |= mine if void_seats(view, suit) & armed & view.foes else NOTHING
    if winners and not armed & ~view.friends:
        return richest(winners)
    if attacking(view):
        return _lead_in_attack(view, cards, winners - forcing)
    return _lead_in_defence(view, cards, forcing)


@compiled
def _lead_trump(view: View, cards: Cards) -> int:
    trumps = cards & TRUMPS - THE_PETIT or cards
    return lowest(masters(trumps, view.out & TRUMPS) or trumps)


@compiled
def _longest(cards: Cards) -> Cards:
    best, most = NO_SUIT, 0
    for suit in range(4):
        best, most = (suit, length(cards, suit)) if length(cards, suit) > most else (best, most)
    return cards & SUIT[best]


@compiled
def _lead_in_attack(view: View, cards: Cards, safe_winners: Cards) -> int:
    trumps, trumps_out = cards & TRUMPS - THE_PETIT, view.out & TRUMPS
    if trumps and trumps_out and len(trumps) >= len(trumps_out):
        return _lead_trump(view, cards)
    long_suit = _longest(cards & PIPS or cards)
    if safe_winners & SUIT[lowest(long_suit) >> 4]:
        return highest(safe_winners & SUIT[lowest(long_suit) >> 4])
    return lowest(long_suit)


@compiled
def _lead_in_defence(view: View, cards: Cards, forcing: Cards) -> int:
    if forcing & PIPS:
        return lowest(_longest(forcing & PIPS))
    takers = NOTHING
    for card in view.led_by[view.taker] & SUIT_CARDS:
        takers |= SUIT[card >> 4]
    if cards & PIPS - takers:
        return lowest(_longest(cards & PIPS - takers))
    if cards & TRUMPS - BOUTS and PETIT not in view.hand:
        return lowest(cards & TRUMPS - BOUTS)
    return poorest(cards)
