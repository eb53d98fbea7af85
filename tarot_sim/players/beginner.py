"""A player who knows the rules and looks at the trick, but counts and remembers nothing."""

from tarot_sim.game.cards import EXCUSE, NO_SUIT, ROIS, THE_EXCUSE, THE_PETIT, TRUMPS
from tarot_sim.game.contracts import CALL, DISCARD
from tarot_sim.jit.cardset import highest, lowest
from tarot_sim.jit.compiler import compiled
from tarot_sim.kernel.pack import SUIT, poorest, richest
from tarot_sim.kernel.table import View, among


@compiled
def beginner_card(view: View) -> int:
    """The card to call, to discard or to play."""
    if view.phase == CALL:
        return lowest(view.legal - view.hand)
    if view.phase == DISCARD:
        return poorest(view.legal)
    if view.tricks_left <= 3 and EXCUSE in view.legal:
        return EXCUSE
    cards = view.legal - THE_EXCUSE
    if view.led == NO_SUIT:
        return highest(cards & ROIS) or poorest(cards - THE_PETIT or cards)
    if cards & TRUMPS:
        petit_is_safe = not view.waiting and view.best < EXCUSE
        return lowest(cards if petit_is_safe else cards - THE_PETIT or cards)
    top = highest(cards & SUIT[view.led])
    if top > view.best and (top in ROIS or not view.waiting):
        return top
    return richest(cards) if among(view.friends, view.holder) else poorest(cards)
