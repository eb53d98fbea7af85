"""What a player who tracks cards and voids can tell from a view."""

from tarot_sim.game.cards import TRUMP, TRUMPS
from tarot_sim.jit.cardset import pick
from tarot_sim.jit.compiler import compiled
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import View, among, everyone


@compiled
def trump_holders(view: View) -> int:
    """The other seats that may still hold a trump."""
    others = everyone(view) & ~(1 << view.seat)
    return pick(bool(view.out & TRUMPS), others & ~view.void[TRUMP], 0)


@compiled
def void_seats(view: View, suit: int) -> int:
    """The seats that are known to hold no card of this suit."""
    return pick(bool(view.out & SUIT[suit]), view.void[suit], everyone(view))


@compiled
def ruffers(view: View, suit: int) -> int:
    """The other seats that are known to trump this suit."""
    return void_seats(view, suit) & trump_holders(view)


@compiled
def rivals_to_play(view: View) -> int:
    """The seats still to play in this trick that are not known to be on my side."""
    return view.waiting & ~view.friends


@compiled
def attacking(view: View) -> bool:
    """Whether I am the taker or the partner."""
    return not among(view.foes, view.taker)


@compiled
def sweeping(view: View) -> bool:
    """Whether my side has won every trick so far, for all I know."""
    return not view.winners & ~(view.friends | 1 << view.seat)
