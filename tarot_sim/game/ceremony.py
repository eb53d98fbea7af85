"""Dealing as at a table: the draw for the first dealer, the cut, the packets and the chien.

The simulations skip all this, since a shuffled pack gives the same chances however it is dealt.
Players are numbered counter-clockwise, so the next one sits on the right.
"""

from dataclasses import dataclass
from random import Random

from tarot_sim.game.cards import CARREAU, COEUR, EXCUSE, PACK, PACK_SIZE, PIQUE, TREFLE, Cards
from tarot_sim.game.contracts import HAND_SIZE, PACKET_SIZE, chien_size

SUITS_FROM_LOWEST = (TREFLE, CARREAU, COEUR, PIQUE)
SMALLEST_CUT = 4


def draw_rank(card: int) -> tuple[int, int]:
    """The order of the cards that are drawn for the first deal."""
    return (card, 0) if card > EXCUSE else (card % 16, SUITS_FROM_LOWEST.index(card // 16))


def draw_for_dealer(chance: Random, players: int) -> tuple[list[list[int]], int]:
    """The cards that each player drew, and who deals first. The Excuse is drawn again."""
    pack = chance.sample(list(PACK), players + 1)
    drawn = [[card, pack[-1]] if card == EXCUSE else [card] for card in pack[:-1]]
    return drawn, min(range(players), key=lambda player: draw_rank(drawn[player][-1]))


@dataclass(frozen=True)
class Dealt:
    """`hands` start from the dealer's right. `to_chien` counts the pack's cards from 1."""

    pack: tuple[int, ...]
    cut: int
    to_chien: tuple[int, ...]
    hands: tuple[Cards, ...]
    chien: Cards


def deal_by_hand(chance: Random, players: int) -> Dealt:
    """Shuffle, cut, and deal in packets."""
    shuffled = chance.sample(list(PACK), PACK_SIZE)
    cut = chance.randint(SMALLEST_CUT, PACK_SIZE - SMALLEST_CUT)
    pack = shuffled[cut:] + shuffled[:cut]
    size = PACKET_SIZE[players]
    packets = players * HAND_SIZE[players] // size
    # One card at a time, between two packets, so never the first card or the last.
    pauses = chance.sample(range(1, packets), chien_size(players))
    hands = [Cards()] * players
    to_chien = []
    dealt = 0
    for packet in range(packets):
        if packet in pauses:
            dealt += 1
            to_chien.append(dealt)
        hands[packet % players] |= Cards.of(pack[dealt : dealt + size])
        dealt += size
    chien = Cards.of(pack[place - 1] for place in to_chien)
    return Dealt(tuple(pack), cut, tuple(to_chien), tuple(hands), chien)
