"""The call and the écart."""

from tarot_sim.game.cards import DAMES, NO_CARD, ROIS, SUIT_CARDS, TRUMPS, VALET
from tarot_sim.jit.cardset import highest_bit, lowest, lowest_bit, pick
from tarot_sim.jit.compiler import compiled
from tarot_sim.kernel.pack import SUIT, SUIT_OF, WORTH, lane, length
from tarot_sim.kernel.table import View

# What speaks for and against a discard.
VOID, EACH_CARD_TO_VOID, BANKS, LONG_SUIT, GUARDED_HONOUR = 50, -6, 10, -25, -20
TRUMPS_FOR_A_SECOND_VOID = 8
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
    longest, has_void = 0, False
    for suit in range(4):
        longest, has_void = (
            max(longest, length(view.hand, suit)),
            has_void | (not lane(view.hand, suit)),
        )
    wants_void = (not has_void) | (len(view.hand & TRUMPS) >= TRUMPS_FOR_A_SECOND_VOID)
    best, choice = -1000, NO_CARD
    for suit in range(4):
        free, size = lane(view.legal, suit), length(view.hand, suit)
        has_roi, top = lane(view.hand & ROIS, suit) != 0, 16 * suit + highest_bit(free | 1)
        empties = wants_void & (not has_roi) & (size <= view.discards_left)
        appeal = (VOID + EACH_CARD_TO_VOID * size) * empties + LONG_SUIT * (size == longest)
        banks = (WORTH[top] > 0) & (not has_roi)
        card = pick(banks, top, 16 * suit + lowest_bit(free))
        appeal += pick(banks, BANKS * WORTH[top], GUARDED_HONOUR * (free & (1 << VALET) - 1 == 0))
        better = (free != 0) & (appeal > best)
        best, choice = pick(better, appeal, best), pick(better, card, choice)
    return choice
