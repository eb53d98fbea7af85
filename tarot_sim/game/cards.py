"""The pack: a card is a small integer, and a set of cards is a bit mask.

A suit takes a lane of 16 bits, so a suit card is ``16 * suit + rank``. Trump ``n`` is ``64 + n``
and the Excuse is 64. Of two cards that can win a trick, the greater number wins.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

PIQUE, COEUR, TREFLE, CARREAU, TRUMP, NO_SUIT = range(6)
VALET, CAVALIER, DAME, ROI = 11, 12, 13, 14
NO_CARD = 0
EXCUSE = 64
PETIT = 65
VINGT_ET_UN = 85
PACK_SIZE = 78
SUIT_LENGTH = 14

SUIT_CODES = ("pi", "co", "tr", "ca")
SUIT_SYMBOLS = "♠♥♣♦"
RANK_CODES = ("", *map(str, range(1, 11)), "V", "C", "D", "R")


def suit_card(suit: int, rank: int) -> int:
    """`rank` is from 1 to ROI."""
    return 16 * suit + rank


def trump(number: int) -> int:
    """`number` is from 1 to 21."""
    return EXCUSE + number


CODE = {suit_card(s, r): RANK_CODES[r] + SUIT_CODES[s] for s in range(4) for r in range(1, 15)}
CODE |= {EXCUSE: "Ex"} | {trump(n): str(n) for n in range(1, 22)}
CARD_BY_CODE = {code: card for card, code in CODE.items()}


@dataclass(frozen=True, slots=True)
class Cards:
    """A set of cards. It has the same operators in Python and in compiled code."""

    bits: int = 0

    @classmethod
    def of(cls, cards: Iterable[int]) -> Cards:
        """The set of these cards."""
        return cls(sum({1 << card for card in cards}))

    def __and__(self, other: Cards) -> Cards:
        return Cards(self.bits & other.bits)

    def __or__(self, other: Cards) -> Cards:
        return Cards(self.bits | other.bits)

    def __sub__(self, other: Cards) -> Cards:
        return Cards(self.bits & ~other.bits)

    def __contains__(self, card: int) -> bool:
        return bool(self.bits >> card & 1)

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __iter__(self) -> Iterator[int]:
        bits = self.bits
        while bits:
            yield (bits & -bits).bit_length() - 1
            bits &= bits - 1

    def codes(self) -> list[str]:
        """As a player sorts them: pique, cœur, trèfle, carreau, atouts, each from the top."""
        return [CODE[card] for card in sorted(self, key=lambda c: (min(c >> 4, TRUMP), -c))]

    def __str__(self) -> str:
        return " ".join(self.codes())

    def __repr__(self) -> str:
        return f"<Cards {self}>"

    def _repr_html_(self) -> str:
        return " ".join(
            f'<span style="color:#c0262d">{face}</span>' if face[-1] in "♥♦" else face
            for face in map(with_symbol, self.codes())
        )


def with_symbol(code: str) -> str:
    """`Rpi` as people read it: `R♠`."""
    if code[-2:] in SUIT_CODES:
        return code[:-2] + SUIT_SYMBOLS[SUIT_CODES.index(code[-2:])]
    return code


def of_rank(*ranks: int) -> Cards:
    """The cards of these ranks, in every suit."""
    return Cards.of(suit_card(suit, rank) for suit in range(4) for rank in ranks)


NOTHING = Cards()
PACK = Cards.of(CODE)
PIPS = of_rank(*range(1, 11))
HONOURS = of_rank(VALET, CAVALIER, DAME, ROI)
DAMES = of_rank(DAME)
ROIS = of_rank(ROI)
SUIT_CARDS = PIPS | HONOURS
THE_EXCUSE = Cards.of([EXCUSE])
THE_PETIT = Cards.of([PETIT])
BOUTS = Cards.of([EXCUSE, PETIT, VINGT_ET_UN])
TRUMPS = Cards.of(map(trump, range(1, 22)))
MAJORS = Cards.of(map(trump, range(16, 22)))
ATOUTS = TRUMPS | THE_EXCUSE
SMALL_CARDS = PIPS | TRUMPS - BOUTS  # what an `x` may be
