"""What to play to a trick that another seat has led."""

from tarot_sim.cards import EXCUSE, PETIT, SUIT_CARDS, THE_PETIT, TRUMP, TRUMPS, Cards
from tarot_sim.kernel.cardset import above, highest, lowest
from tarot_sim.kernel.compiler import compiled
from tarot_sim.kernel.pack import BETTER, SUIT, WORTH, masters, poorest, richest
from tarot_sim.kernel.table import View, among
from tarot_sim.players.reading import rivals_to_play, ruffers, trump_holders


@compiled
def follow(view: View, cards: Cards) -> int:
    if cards & TRUMPS:
        return _play_trump(view, cards)
    if cards & SUIT[view.led]:
        return _follow_suit(view, cards)
    return richest(cards) if _likely_ours(view) else _give_least(view, cards)


@compiled
def _stands(view: View, card: int, seats: int) -> bool:
    """Whether a card that holds the trick should survive these seats."""
    if not seats:
        return True
    master = not view.out & BETTER[card]
    if view.led == TRUMP:
        return master or not seats & trump_holders(view)
    ruffed = seats & ruffers(view, view.led) != 0
    return master or not ruffed if card > EXCUSE else master and not ruffed


@compiled
def _likely_ours(view: View) -> bool:
    if among(view.friends, view.holder):
        return _stands(view, view.best, rivals_to_play(view))
    return not rivals_to_play(view) and not _stands(view, view.best, view.waiting)


@compiled
def _give_least(view: View, cards: Cards) -> int:
    card = poorest(cards)
    return EXCUSE if WORTH[card] >= 2 and EXCUSE in view.legal else card


@compiled
def _follow_suit(view: View, cards: Cards) -> int:
    if _likely_ours(view):
        return highest(cards)
    top = highest(cards)
    if top > view.best and _stands(view, top, rivals_to_play(view)):
        return top
    return _give_least(view, cards)


@compiled
def _play_trump(view: View, cards: Cards) -> int:
    rivals = rivals_to_play(view)
    if PETIT in cards:
        ours = view.best < EXCUSE or among(view.friends, view.holder)
        keeps = len(cards) > len(view.out & TRUMPS) or len(cards) >= len(view.hand & SUIT_CARDS) + 4
        if ours and _stands(view, max(view.best, PETIT), rivals) and not keeps:
            return PETIT
        if cards == THE_PETIT:
            return EXCUSE if EXCUSE in view.legal else PETIT
    cards -= THE_PETIT
    if PETIT in view.trick and rivals:
        return highest(cards)
    sure = masters(cards, view.out & TRUMPS) & above(view.best)
    if sure and view.led == TRUMP and PETIT in view.out and view.waiting and not rivals:
        return lowest(sure)
    return lowest(cards)
