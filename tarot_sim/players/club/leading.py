"""What to lead: each suit, and trumps, get points for and against, and the best is led.

The points were tuned by paired matches against `expert`.
"""

from tarot_sim.game.cards import CAVALIER, PETIT, THE_PETIT, TRUMPS, VALET, Cards
from tarot_sim.jit.cardset import bit_count, highest, highest_bit, lowest, lowest_bit, pick
from tarot_sim.jit.compiler import inlined
from tarot_sim.kernel.pack import lane, masters
from tarot_sim.kernel.table import View, seats_after_taker
from tarot_sim.players.reading import attacking, trump_holders, void_seats

# The attack leads its long suit, to make the defence trump and to drive its honours out.
ATTACK_LENGTH = 10
ATTACK_FORCES = 16
DRIVES_OUT_AN_HONOUR = 16
EACH_CARD_OUT = -3
KEEPS_THE_MASTER = -12
CASHES = 36
BARE_HONOURS = -16
# It draws trumps when it has about as many as are out, sooner with masters or a Petit to hunt.
DRAWS, EACH_TRUMP_MORE, EACH_MASTER, HUNTS = 14, 6, 4, 8
TRUMPS_A_MASTER_DRAWS, CASH_WITH_OUT = 4, 3

# The defence leads into the taker's void, unless a partner would have to trump first.
DEFENCE_LENGTH = 8
DEFENCE_FORCES = 48
PARTNER_TRUMPS_FIRST = -16
TAKERS_SUIT = -8
PARTNER_RUFFS = 8
LEADS_TRUMPS = -8
NEVER = -1000


@inlined
def lead(view: View, cards: Cards) -> int:
    """One of these cards, none of which is the Excuse."""
    return _lead_in_attack(view, cards) if attacking(view) else _lead_in_defence(view, cards)


@inlined
def _has_no_pip(mine: int) -> bool:
    return not mine & (1 << VALET) - 1


@inlined
def _lead_in_attack(view: View, cards: Cards) -> int:
    armed = trump_holders(view)
    best = NEVER
    choice = PETIT
    safe = not armed & ~view.friends
    for suit in range(4):
        mine = lane(cards, suit)
        out = lane(view.out, suit)
        ruffed = void_seats(view, suit) & armed & view.foes != 0
        wins = (mine > out) & (not ruffed)
        appeal = ATTACK_LENGTH * bit_count(mine) + EACH_CARD_OUT * bit_count(out)
        appeal += ATTACK_FORCES * ruffed + DRIVES_OUT_AN_HONOUR * (out >> CAVALIER != 0)
        appeal += (CASHES if safe else KEEPS_THE_MASTER) * wins
        appeal += BARE_HONOURS * (_has_no_pip(mine) & (not wins))
        cashes = wins & (safe | (bit_count(out) >= CASH_WITH_OUT))
        card = 16 * suit + pick(cashes, highest_bit(mine), lowest_bit(mine))
        better = (mine != 0) & (appeal > best)
        best = pick(better, appeal, best)
        choice = pick(better, card, choice)

    trumps = cards & TRUMPS - THE_PETIT
    out_trumps = view.out & TRUMPS
    top = len(masters(trumps, out_trumps))
    edge = len(trumps) - len(out_trumps)
    appeal = DRAWS + EACH_TRUMP_MORE * edge + EACH_MASTER * top + HUNTS * (PETIT in view.out)
    if trumps and (best == NEVER or (appeal > best and not safe)):
        return highest(trumps) if len(out_trumps) <= TRUMPS_A_MASTER_DRAWS * top else lowest(trumps)
    return choice


@inlined
def _lead_in_defence(view: View, cards: Cards) -> int:
    armed = trump_holders(view)
    best = NEVER
    choice = PETIT
    safe = not armed & ~view.friends
    before_taker = view.friends & ~seats_after_taker(view)
    for suit in range(4):
        mine = lane(cards, suit)
        out = lane(view.out, suit)
        ruffers = void_seats(view, suit) & armed
        forces = ruffers & view.foes != 0
        cashes = (mine > out) & safe
        forcing = DEFENCE_FORCES + PARTNER_TRUMPS_FIRST * (ruffers & before_taker != 0)
        quiet = PARTNER_RUFFS * (ruffers != 0) + TAKERS_SUIT * (
            lane(view.led_by[view.taker], suit) != 0
        )
        appeal = DEFENCE_LENGTH * bit_count(mine) + pick(forces, forcing, quiet) + CASHES * cashes
        appeal += 2 * BARE_HONOURS * (_has_no_pip(mine) & (forces | (mine < out)))
        card = 16 * suit + pick(cashes, highest_bit(mine), lowest_bit(mine))
        better = (mine != 0) & (appeal > best)
        best = pick(better, appeal, best)
        choice = pick(better, card, choice)

    trumps = cards & TRUMPS - THE_PETIT
    if best < LEADS_TRUMPS and trumps and (best == NEVER or not (safe or PETIT in view.hand)):
        out_trumps = view.out & TRUMPS
        return (
            highest(trumps)
            if len(out_trumps) <= 2 * len(masters(trumps, out_trumps))
            else lowest(trumps)
        )
    return choice
