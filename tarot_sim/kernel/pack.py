"""What cards are and what they are worth. Points are counted in halves, so they are integers."""

from tarot_sim.game.cards import (
    BOUTS,
    EXCUSE,
    HONOURS,
    NO_SUIT,
    NOTHING,
    PACK,
    TRUMP,
    TRUMPS,
    VALET,
    Cards,
    suit_card,
)
from tarot_sim.jit.cardset import (
    above,
    bit_count,
    highest,
    highest_bit,
    lowest,
    pick,
    suit_lanes,
    trump_lane,
)
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Lookup

_CARDS = range(max(PACK) + 1)

SUIT = Lookup(*(Cards.of(suit_card(s, r) for r in range(1, 15)) for s in range(4)), TRUMPS, NOTHING)
SUIT_OF = Lookup(*(NO_SUIT if card == EXCUSE else min(card >> 4, TRUMP) for card in _CARDS))
# What a card is worth beyond the half point that every card has, in whole points.
WORTH = Lookup(*(4 if c in BOUTS else c % 16 - 10 if c in HONOURS else 0 for c in _CARDS))
BETTER = Lookup(*(SUIT[SUIT_OF[card]] & above(card) for card in _CARDS))
TRUMP_RANKS = trump_lane(TRUMPS)
EACH_SUIT = 0x0001_0001_0001_0001


@compiled
def worth(cards: Cards) -> int:
    """The whole points in honours and bouts: Valet 1, Cavalier 2, Dame 3, Roi and bout 4."""
    courts = suit_lanes(cards) >> VALET
    by_suit = (
        (courts & EACH_SUIT)
        + 2 * (courts >> 1 & EACH_SUIT)
        + 3 * (courts >> 2 & EACH_SUIT)
        + 4 * (courts >> 3 & EACH_SUIT)
    )
    by_pair = by_suit + (by_suit >> 32)
    return ((by_pair + (by_pair >> 16)) & 0xFF) + 4 * count_bouts(cards)


@compiled
def halves(cards: Cards) -> int:
    """Card points, times two."""
    return len(cards) + 2 * worth(cards)


@compiled
def count_bouts(cards: Cards) -> int:
    """How many bouts there are."""
    atouts = trump_lane(cards)
    return (atouts & 1) + (atouts >> 1 & 1) + (atouts >> 21)


@compiled
def lane(cards: Cards, suit: int) -> int:
    """The cards of one of the four suits, as bits by rank."""
    return suit_lanes(cards) >> 16 * suit & 0xFFFF


@compiled
def holding(cards: Cards, suit: int) -> int:
    """The cards of one of the four suits, or the trumps, as bits by rank."""
    word = pick(suit == TRUMP, trump_lane(cards), suit_lanes(cards))
    return word >> 16 * (suit % 4) & pick(suit == TRUMP, TRUMP_RANKS, 0xFFFF)


@compiled
def length(cards: Cards, suit: int) -> int:
    """How many cards there are of one of the four suits."""
    return bit_count(lane(cards, suit))


@compiled
def courts(cards: Cards, suit: int) -> int:
    """The honours in one of the four suits, as bits: Valet 1, Cavalier 2, Dame 4, Roi 8."""
    return lane(cards, suit) >> VALET


@compiled
def _ranks(cards: Cards) -> int:
    """The ranks of the suit cards, as bits."""
    word = suit_lanes(cards)
    word |= word >> 32
    return (word | word >> 16) & 0xFFFF


@compiled
def masters(mine: Cards, out: Cards) -> Cards:
    """Of my cards in one suit, those above every card of it that is still out."""
    return mine & above(highest(out))


@compiled
def richest(cards: Cards) -> int:
    """The suit card that is worth most, or failing any honour, the lowest card."""
    word = suit_lanes(cards & HONOURS)
    of_the_top_rank = EACH_SUIT << highest_bit(_ranks(cards & HONOURS) | 1)
    return pick(word != 0, highest_bit(word & of_the_top_rank), lowest(cards))


@compiled
def poorest(cards: Cards) -> int:
    """The suit card that is worth least, or failing any, the lowest card."""
    word = suit_lanes(cards)
    if not word:
        return lowest(cards)
    held = _ranks(cards)
    of_the_lowest_rank = EACH_SUIT * (held & -held)
    return highest_bit(word & of_the_lowest_rank)
