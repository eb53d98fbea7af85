"""A player who knows the rules and looks at the trick, but counts and remembers nothing."""

from tarot_sim.game.cards import ATOUTS, EXCUSE, NO_SUIT, ROIS, THE_EXCUSE, THE_PETIT, TRUMPS, Cards
from tarot_sim.jit.cardset import highest, lowest
from tarot_sim.jit.compiler import compiled
from tarot_sim.kernel.pack import SUIT, count_bouts, poorest, richest
from tarot_sim.kernel.table import CALL, ECART, View, among

# Each atout and Roi is 1, and each bout 2 more. By bid: how far that must pass an average hand.
ABOVE_AVERAGE = (3.0, 5.5, 9.0, 11.0)


@compiled
def rate_bids(hand: Cards, appeal: list[float]) -> None:
    surplus = len(hand & (ATOUTS | ROIS)) + 2 * count_bouts(hand) - len(hand) * 32 / 78
    appeal[0] = total = 0.0
    for bid in range(1, 5):
        total += 4 * (surplus - ABOVE_AVERAGE[bid - 1])
        appeal[bid] = total


@compiled
def choose(view: View) -> int:
    if view.phase == CALL:
        return lowest(view.legal - view.hand)
    if view.phase == ECART:
        return poorest(view.legal)
    if view.tricks_left <= 3 and EXCUSE in view.legal:
        return EXCUSE
    cards = view.legal - THE_EXCUSE
    if view.led == NO_SUIT:
        return highest(cards & ROIS) or poorest(cards - THE_PETIT or cards)
    if cards & TRUMPS:
        return lowest(
            cards if not view.waiting and view.best < EXCUSE else cards - THE_PETIT or cards
        )
    top = highest(cards & SUIT[view.led])
    if top > view.best and (top in ROIS or not view.waiting):
        return top
    return richest(cards) if among(view.friends, view.holder) else poorest(cards)
