"""What a hand lacks for a chelem, and how to cash one that was announced."""

from tarot_sim.game.cards import BOUTS, SUIT_CARDS, THE_EXCUSE, TRUMPS, Cards
from tarot_sim.jit.cardset import highest
from tarot_sim.jit.compiler import compiled
from tarot_sim.kernel.pack import SUIT, masters
from tarot_sim.kernel.table import View
from tarot_sim.players.reading import sweeping, trump_holders

FEWEST_MASTER_TRUMPS = 3
MOST_FLAWS = 2


@compiled
def _runs(mine: Cards, out: Cards) -> bool:
    """Whether my masters draw every card of their suit, short of a very bad split."""
    top = masters(mine, out)
    return top == mine or 3 * len(top) >= 2 * len(out) + 1


@compiled
def chelem_flaws(hand: Cards, out: Cards) -> int:
    """How many of the trumps and the four suits would lose a trick."""
    draws_trumps = 3 * len(masters(hand & TRUMPS, out & TRUMPS)) > 2 * len(out & TRUMPS)
    flaws = 0 if draws_trumps else 1
    for suit in range(4):
        flaws += not _runs(hand & SUIT[suit], out & SUIT[suit])
    return flaws


@compiled
def chelem_losers(hand: Cards, out: Cards) -> int:
    """How many cards would have to change for the hand to have no flaw."""
    needed = 2 * len(out & TRUMPS) // 3 + 1
    losers = max(needed - len(masters(hand & TRUMPS, out & TRUMPS)), 0)
    for suit in range(4):
        mine = hand & SUIT[suit]
        if not _runs(mine, out & SUIT[suit]):
            losers += len(mine - masters(mine, out & SUIT[suit]))
    return losers


@compiled
def may_hope_for_a_chelem(view: View) -> bool:
    """Whether the question is worth asking."""
    if len(masters(view.hand & TRUMPS, view.out & TRUMPS)) < FEWEST_MASTER_TRUMPS:
        return False
    return chelem_flaws(view.hand, view.out) <= MOST_FLAWS


@compiled
def cashing_chelem(view: View) -> bool:
    """Whether I announced one, and can still make it."""
    return view.seat == view.announcer and sweeping(view)


@compiled
def sees_a_chelem(view: View) -> bool:
    """Whether I am a taker on lead who has won every trick, and should win the rest."""
    on_lead = (view.seat == view.taker) & (not view.trick)
    return on_lead & sweeping(view) and not chelem_flaws(view.hand, view.out)


@compiled
def cash_chelem(view: View) -> int:
    """Draw trumps, run the suits from the top, and end with the Petit and then the Excuse."""
    cards = view.legal - THE_EXCUSE
    if trump_holders(view):
        return highest(cards)
    return highest(cards & SUIT_CARDS or cards - BOUTS or cards)
