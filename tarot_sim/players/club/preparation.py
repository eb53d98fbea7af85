"""The call and the écart."""

from tarot_sim.cards import DAMES, HONOURS, NO_SUIT, ROIS, SUIT_CARDS, TRUMPS
from tarot_sim.kernel.cardset import highest, lowest
from tarot_sim.kernel.compiler import compiled
from tarot_sim.kernel.pack import SUIT, SUIT_OF, length, poorest, richest, worth
from tarot_sim.kernel.table import View

TRUMPS_FOR_A_SECOND_VOID = 7
DAME_AS_LENGTH = 3


@compiled
def call(view: View) -> int:
    """Call where I hold the Dame or some length, and never myself."""
    best, best_fit = lowest(view.legal), -1
    for card in view.legal - view.hand:
        suit = view.hand & SUIT[SUIT_OF[card]]
        fit = min(len(suit), 4) + DAME_AS_LENGTH * bool(suit & DAMES)
        if fit > best_fit:
            best, best_fit = card, fit
    return best


@compiled
def discard(view: View) -> int:
    """Empty a short suit that has no Roi, bank unguarded honours, keep the long suit whole."""
    if not view.legal & SUIT_CARDS:
        return lowest(view.legal)
    longest, shortest, voids = 0, NO_SUIT, 0
    guarded = view.hand & ROIS
    for suit in range(4):
        cards = view.hand & SUIT[suit]
        voids += not cards
        if len(cards) > length(view.hand, longest):
            longest = suit
        if cards & ROIS:
            guarded |= cards & HONOURS
        elif cards and (shortest == NO_SUIT or len(cards) < length(view.hand, shortest)):
            shortest = suit
    short = view.legal & SUIT[shortest]
    wants_void = not voids or len(view.hand & TRUMPS) >= TRUMPS_FOR_A_SECOND_VOID
    if short and len(short) <= view.discards_left and wants_void:
        return highest(short)
    spare = view.legal - SUIT[longest]
    if worth(spare - guarded):
        return richest(spare - guarded)
    return poorest(spare - guarded or spare or view.legal)
