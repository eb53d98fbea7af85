"""What to play to a trick that another seat has led."""

from tarot_sim.game.cards import EXCUSE, PETIT, SUIT_CARDS, THE_PETIT, TRUMP, TRUMPS, Cards
from tarot_sim.jit.cardset import above, highest, highest_bit, lowest, lowest_bit, pick
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.kernel.pack import BETTER, SUIT, WORTH, lane, masters, poorest, richest, worth
from tarot_sim.kernel.table import View, among
from tarot_sim.players.reading import attacking, rivals_to_play, ruffers, trump_holders

ENOUGH_TO_HOPE = 3  # cards out that beat the foe's, when only friends are still to play
WORTH_AN_EXCUSE = 2
FEW_TRUMPS = 5
SCARCE = 3  # with so few of a suit out, someone may be void
SPARE_TRUMPS, TRUMPS_OVER_SUIT_CARDS = 2, 4  # either lets the Petit wait for the last trick


@inlined
def follow(view: View, cards: Cards) -> int:
    """One of these cards, or the Excuse if that saves a better one."""
    following = lane(view.hand, view.led % 4) * (view.led != TRUMP)
    if following:
        return _follow_suit(view, following)
    if view.hand & TRUMPS:
        return _play_trump(view, cards)
    return pick(_likely_ours(view), richest(cards), _give_least(view, poorest(cards)))


@inlined
def _stands(view: View, card: int, seats: int) -> bool:
    """Whether a card that holds the trick should survive these seats."""
    master = not view.out & BETTER[card]
    ruffed = seats & _trumpers(view) != 0
    return (card > EXCUSE) & (master | (not ruffed)) | (master | (not seats)) & (not ruffed)


@inlined
def _trumpers(view: View) -> int:
    """The seats that are expected to play a trump to this trick."""
    return pick(view.led == TRUMP, trump_holders(view), ruffers(view, view.led))


@inlined
def _likely_ours(view: View) -> bool:
    rivals = rivals_to_play(view)
    held = among(view.friends, view.holder) & _stands(view, view.best, rivals)
    if rivals or not view.waiting:
        return held
    beatable = len(view.out & BETTER[view.best]) >= ENOUGH_TO_HOPE
    trumps = view.waiting & _trumpers(view) != 0
    hope = beatable & trumps | (view.best < EXCUSE) & (beatable | trumps)
    return held | hope


@inlined
def _give_least(view: View, card: int) -> int:
    if EXCUSE not in view.legal:
        return card
    return pick(WORTH[card] >= WORTH_AN_EXCUSE, EXCUSE, card)


@inlined
def _follow_suit(view: View, mine: int) -> int:
    """`mine` is my cards of the suit, as bits by rank."""
    zero = 16 * view.led  # the number of a card is this plus its rank
    top = highest_bit(mine)
    is_master = mine > lane(view.out, view.led)
    rivals = rivals_to_play(view)
    stands = (is_master | (not rivals)) & (not rivals & ruffers(view, view.led))
    takes = (zero + top > view.best) & stands
    # Load a partner's trick, but keep a master that can still win its own.
    others = mine - (1 << top)
    keeps = is_master & (others != 0) & (not ruffers(view, view.led) & view.foes)
    gift = pick(keeps, highest_bit(others), top)
    ours = _likely_ours(view)
    needed = takes & (not (ours & among(view.friends, view.holder)))
    least = _give_least(view, zero + lowest_bit(mine))
    return pick(needed | ours, zero + pick(needed, top, gift), least)


@inlined
def _play_trump(view: View, cards: Cards) -> int:
    if PETIT in cards:
        if _saves_petit(view, cards):
            return PETIT
        if cards == THE_PETIT:
            return EXCUSE if EXCUSE in view.legal else PETIT
        cards -= THE_PETIT
    rivals = rivals_to_play(view)
    if PETIT in view.trick:
        return highest(cards) if rivals else lowest(cards)
    if EXCUSE in view.legal and _spares_a_trump(view, cards):
        return EXCUSE
    # With a foe to trump after me, take the trick for sure, or make it cost a high trump.
    contested = (view.led != TRUMP) & (rivals & ruffers(view, view.led) != 0)
    if contested:
        sure = masters(cards, view.out & TRUMPS) & above(view.best)
        if sure:
            return lowest(sure)
        return lowest(cards) if attacking(view) else highest(cards)
    return lowest(cards)


@compiled
def _saves_petit(view: View, trumps: Cards) -> bool:
    """Whether the Petit is safe here, and too short to be kept for the last trick."""
    rivals = rivals_to_play(view)
    count = len(trumps)
    ours = view.best < EXCUSE or among(view.friends, view.holder)
    if not ours or not _stands(view, max(view.best, PETIT), rivals):
        return False
    if count >= min(
        len(view.out & TRUMPS) + SPARE_TRUMPS, len(view.hand & SUIT_CARDS) + TRUMPS_OVER_SUIT_CARDS
    ):
        return False
    exposed = view.best < EXCUSE and rivals & trump_holders(view) != 0
    return not (exposed and len(view.out & SUIT[view.led]) <= SCARCE and count > 2)


@compiled
def _spares_a_trump(view: View, trumps: Cards) -> bool:
    """Whether to play the Excuse: on trumps when short of them, or in attack on a poor trick."""
    if view.led == TRUMP:
        return len(trumps) <= FEW_TRUMPS
    at_stake = view.trick | view.out & SUIT[view.led] if view.waiting else view.trick
    return attacking(view) and worth(at_stake) < WORTH_AN_EXCUSE
