"""The `club` player's card."""

from tarot_sim.game.cards import EXCUSE, NO_SUIT, THE_EXCUSE
from tarot_sim.jit.compiler import inlined
from tarot_sim.kernel.table import View
from tarot_sim.players.club.following import follow
from tarot_sim.players.club.leading import lead


@inlined
def club_card(view: View) -> int:
    """The card to play."""
    if view.tricks_left <= 2 and EXCUSE in view.legal:
        return EXCUSE  # it would change sides in the last trick
    cards = view.legal - THE_EXCUSE
    return lead(view, cards) if view.led == NO_SUIT else follow(view, cards)
