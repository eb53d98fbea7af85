"""The operations on `Cards` and on words that compiled code has, besides their operators."""

from typing import TypeVar

from tarot_sim.game.cards import Cards

T = TypeVar("T", int, Cards)


def only(card: int) -> Cards:
    """The set of one card."""
    return Cards(1 << card)


def above(card: int) -> Cards:
    """Every card with a greater number, whatever its suit."""
    return Cards((1 << 128) - (2 << card))


def below(card: int) -> Cards:
    """Every card with a smaller number."""
    return Cards((1 << card) - 1)


def lowest(cards: Cards) -> int:
    """The least card, or a number past every card if there is none."""
    return next(iter(cards), 127)


def highest(cards: Cards) -> int:
    """The greatest card, or NO_CARD if there is none."""
    return (cards.bits | 1).bit_length() - 1


def is_single(cards: Cards) -> bool:
    """Whether a set that is not empty has only one card."""
    return len(cards) == 1


def suit_lanes(cards: Cards) -> int:
    """The four suits as one word, 16 bits each."""
    return cards.bits & (1 << 64) - 1


def trump_lane(cards: Cards) -> int:
    """The Excuse at bit 0, and each trump at its own number."""
    return cards.bits >> 64


def bit_count(word: int) -> int:
    """How many bits are set."""
    return word.bit_count()


def highest_bit(word: int) -> int:
    """The place of the highest bit that is set, or -1 if there is none."""
    return word.bit_length() - 1


def lowest_bit(word: int) -> int:
    """The place of the lowest bit that is set. If there is none, the answer means nothing."""
    return (word & -word).bit_length() - 1


def pick(condition: bool, first: T, second: T) -> T:
    """`first if condition else second`, without a branch: no processor can guess a card game."""
    return first if condition else second


def either(first: Cards, second: Cards) -> Cards:
    """`first or second`, without a branch."""
    return first or second
