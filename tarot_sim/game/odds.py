"""Exact chances in a fair deal."""

from fractions import Fraction
from math import comb

from tarot_sim.game.cards import PACK_SIZE
from tarot_sim.game.contracts import HAND_SIZE, chien_size

ATOUTS = 22
BOUTS = 3
SUIT_CARDS = PACK_SIZE - ATOUTS


def holding(drawn: int, wanted: int, of: int, pack: int = PACK_SIZE) -> Fraction:
    """Exactly `wanted` of `of` particular cards, among `drawn`."""
    if not 0 <= wanted <= drawn:
        return Fraction(0)
    return Fraction(comb(of, wanted) * comb(pack - of, drawn - wanted), comb(pack, drawn))


def shape(players: int, bouts: int, atouts: int) -> Fraction:
    """A hand with so many bouts, and so many atouts with them."""
    chance = holding(HAND_SIZE[players], atouts, ATOUTS)
    return chance * holding(atouts, bouts, BOUTS, ATOUTS) if chance else chance


def chien_atouts(players: int, in_hand: int, in_chien: int) -> Fraction:
    """So many atouts in the chien, beside a hand that has so many."""
    return holding(chien_size(players), in_chien, ATOUTS - in_hand, PACK_SIZE - HAND_SIZE[players])


def at_least_atouts(players: int, atouts: int) -> Fraction:
    """In one hand."""
    return sum(
        (holding(HAND_SIZE[players], n, ATOUTS) for n in range(atouts, ATOUTS + 1)), Fraction()
    )


def petit_sec(players: int) -> Fraction:
    """In any hand of the deal."""
    return players * holding(HAND_SIZE[players], 1, ATOUTS) / ATOUTS
