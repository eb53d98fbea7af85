"""The FFT's signals: what a defender says by opening a suit or the trumps, and by an echo."""

from tarot_sim.game.cards import (
    ATOUTS,
    BOUTS,
    NO_CARD,
    NOTHING,
    PIPS,
    TRUMP,
    TRUMPS,
    VINGT_ET_UN,
    Cards,
    of_rank,
    trump,
)
from tarot_sim.jit.cardset import either, highest, lowest, only, pick
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Lookup
from tarot_sim.kernel.pack import SUIT, courts
from tarot_sim.kernel.table import View
from tarot_sim.players.expert.facts import DENYING, SHOWING, SILENT, UNOPENED

TELLING = PIPS | TRUMPS - BOUTS
SHOWING_CARDS = of_rank(1, 2, 3, 4, 5) | Cards.of(map(trump, range(1, 22, 2)))
ODD_PIPS = of_rank(1, 3, 5, 7, 9)
ROI_OR_DAME = 0b1100
MANY_ATOUTS = 7
HOLDING_LENGTH = 5
ONLY_THE_VALET = 0b0001
MEANINGS = Lookup(
    UNOPENED,
    *(
        SILENT if card not in TELLING else SHOWING if card in SHOWING_CARDS else DENYING
        for card in range(1, VINGT_ET_UN + 1)
    ),
)


@compiled
def has_what_it_shows(view: View, suit: int) -> bool:
    """In a suit, the Roi or the Dame. In trumps, many atouts as dealt."""
    if suit == TRUMP:
        return len((view.hand | view.played_by[view.seat]) & ATOUTS) >= MANY_ATOUTS
    return courts(view.hand, suit) & ROI_OR_DAME != 0


@compiled
def _tosses_a_coin(view: View) -> bool:
    """It says nothing useful of the hand, yet keeps the player a function of the position."""
    return len(view.hand & ODD_PIPS) % 2 == 1


@compiled
def true_leads(view: View, signals: bool) -> Cards:
    """A defender's legal leads, less those that would mislead where another of the suit would not.

    A 1 to 5 shows the Roi or the Dame, and a 6 to 10 denies them. An odd trump shows many atouts,
    and an even one few. A seat that never signals picks one kind or the other for no reason.
    """
    leads = view.legal
    for suit in range(TRUMP + 1):
        if view.openings & SUIT[suit]:
            continue
        telling = view.legal & SUIT[suit] & TELLING
        shows = has_what_it_shows(view, suit) if signals else _tosses_a_coin(view)
        true = pick(shows, telling & SHOWING_CARDS, telling - SHOWING_CARDS)
        leads -= telling - either(true, telling)
    return leads


@compiled
def holds_the_suit(hand: Cards, suit: int) -> bool:
    """Whether a hand stops the taker's suit: five cards, with an honour above the Valet."""
    return len(hand & SUIT[suit]) >= HOLDING_LENGTH and courts(hand, suit) > ONLY_THE_VALET


@compiled
def kept_for_an_echo(view: View) -> Cards:
    """The lowest pip, where a defender follows high and then low.

    In a suit that the taker opened, that shows five cards that hold it. In another, a doubleton.
    """
    suit = SUIT[view.led]
    held = view.hand & suit
    pips = held & PIPS
    is_the_takers = view.openers[view.led] == view.taker
    has_a_message = holds_the_suit(view.hand, view.led) if is_the_takers else len(held) == 2
    echoes = has_a_message & (len(pips) >= 2) & (view.firsts[view.seat][view.led] == NO_CARD)
    return pick(echoes, only(lowest(pips)), NOTHING)


@compiled
def meaning(opening: Cards) -> int:
    """What the first lead of a suit says: `opening` holds that card, or nothing."""
    return MEANINGS[highest(opening)]
