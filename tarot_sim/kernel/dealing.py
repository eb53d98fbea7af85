"""Shuffling and dealing."""

from typing import Annotated

from tarot_sim.game.cards import ATOUTS, NOTHING, PACK_SIZE, THE_PETIT, Cards
from tarot_sim.jit.cardset import only
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Int8, Struct
from tarot_sim.kernel.chance import Chance, roll


class Stock(Struct):
    """Cards waiting to be dealt."""

    size: int
    cards: Annotated[list[Int8], PACK_SIZE]


@compiled
def fill(stock: Stock, cards: Cards) -> None:
    """Make these the cards to be dealt."""
    stock.size = 0
    for card in cards:
        stock.cards[stock.size] = card
        stock.size += 1


@compiled
def deal_from(stock: Stock, chance: Chance, count: int) -> Cards:
    """Take `count` cards at random: as much of a Fisher-Yates shuffle as is needed."""
    dealt = NOTHING
    size = stock.size
    for _ in range(count):
        place = roll(chance, size)
        size -= 1
        dealt |= only(stock.cards[place])
        stock.cards[place] = stock.cards[size]
    stock.size = size
    return dealt


@compiled
def is_petit_sec(hand: Cards) -> bool:
    """The Petit with no other atout voids the deal."""
    return hand & ATOUTS == THE_PETIT
