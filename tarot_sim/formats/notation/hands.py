"""Reads typed cards under every convention, and accepts them only if one valid reading remains."""

from collections.abc import Collection, Iterable

from tarot_sim.base.errors import HandError
from tarot_sim.base.language import N_, _
from tarot_sim.base.text import quote
from tarot_sim.formats.notation.layouts import Placed, layouts
from tarot_sim.formats.notation.tokens import (
    ATOUT,
    NUMBER,
    SMALL,
    SUIT,
    Token,
    cut,
    readings,
    wordings,
)
from tarot_sim.game.cards import (
    CARD,
    CODE,
    RANK_CODES,
    SUIT_SYMBOLS,
    TRUMP,
    Cards,
    suit_card,
    trump,
)
from tarot_sim.game.contracts import HAND_SIZE

HandLike = Cards | str | Iterable[str]
LONGEST_TEXT = 2000
SHORTEST_HAND = min(HAND_SIZE.values())
NO_LAYOUT, NO_SUCH_CARD, REPEATED, MISCOUNTED = range(4)


class _Refusal(HandError):
    """Why one reading fails. Of all refusals, the one that got furthest is reported."""

    def __init__(self, message: str, *progress: int) -> None:
        super().__init__(message)
        self.progress = progress


def read_hand(hand: HandLike) -> Cards:
    """A hand of 24, 18 or 15 cards. Raises HandError."""
    return read_set(hand, sorted(HAND_SIZE.values()))


def read_set(cards: HandLike, sizes: Collection[int]) -> Cards:
    text = str(cards) if isinstance(cards, Cards | str) else " ".join(map(str, cards))
    return Cards.of(_read(text, sizes))


def read_cards(text: str) -> list[int]:
    """Any number of cards, in the order typed."""
    return _read(text, ())


def read_card(text: str) -> int:
    return _read(text, (1,))[0]


def _read(text: str, sizes: Collection[int]) -> list[int]:
    if len(text) > LONGEST_TEXT:
        message = N_("The text of the cards is over the limit of {limit} characters.")
        raise HandError(_(message, limit=LONGEST_TEXT))
    words = text.replace(",", " ").split()
    if all(word in CARD for word in words):
        return _checked([CARD[word] for word in words], sizes)

    found: dict[Cards, list[int]] = {}
    message = N_("Cannot tell which suit each card of {text} is in. Write R♠ 8♠, or ♠ R 8.")
    refusal = _Refusal(_(message, text=quote(text)), NO_LAYOUT)
    for tokens in (tokens for wording in wordings(text) for tokens in readings(cut(wording))):
        refusal = max([refusal, *_named_twice(tokens)], key=lambda r: r.progress)
        for placed in layouts(tokens, short=max(sizes, default=0) < SHORTEST_HAND):
            try:
                cards = _checked(_cards(placed), sizes)
                found.setdefault(Cards.of(cards), cards)
            except _Refusal as another:
                refusal = max(refusal, another, key=lambda r: r.progress)
    if not found:
        raise HandError(str(refusal))
    first, *others = found
    if others:
        message = N_(
            "These cards can be read in two ways:\n  {first}\n  {second}\nType the one you mean."
        )
        raise HandError(_(message, first=first, second=others[0]))
    return found[first]


def _named_twice(tokens: list[Token]) -> list[_Refusal]:
    """Why a hand written by suits may fit no layout."""
    marks = [token for token in tokens if token.kind == SUIT and token.value != TRUMP]
    again = [mark for n, mark in enumerate(marks) if mark.value in (m.value for m in marks[:n])]
    twice = len(again) == 1 and len(tokens) > 3 * len(marks)
    return [
        _Refusal(_("{name} is given twice.", name=quote(mark.text)), NO_LAYOUT, 1)
        for mark in again
        if twice
    ]


def _cards(placed: Placed) -> list[int]:
    cards = []
    for suit, token in placed:
        if token.kind == ATOUT or (token.kind == NUMBER and suit == TRUMP):
            cards.append(trump(token.value))
        elif suit != TRUMP and not (token.kind == NUMBER and token.value > 10):
            cards += [suit_card(suit, token.value)] * (token.kind != SMALL)
        elif token.kind != SMALL:
            if suit == TRUMP:
                message = _("{text} has no suit.", text=quote(token.text))
            else:
                symbol, ranks = SUIT_SYMBOLS[suit], ", ".join(RANK_CODES[11:])
                message = N_("Not a card: {text}. The {suit} ranks are 1 to 10, {ranks}.")
                message = _(message, text=quote(token.text), suit=symbol, ranks=ranks)
            raise _Refusal(message, NO_SUCH_CARD, len(cards))
    for suit, token in placed:
        if token.kind == SMALL:
            small = (
                map(trump, range(2, 21))
                if suit == TRUMP
                else (suit_card(suit, n) for n in range(1, 11))
            )
            if (card := next((c for c in small if c not in cards), None)) is None:
                raise _Refusal(
                    _("No small card is left for {text}.", text=quote(token.text)), NO_SUCH_CARD
                )
            cards.append(card)
    return cards


def _checked(cards: list[int], sizes: Collection[int]) -> list[int]:
    distinct = Cards.of(cards)
    if len(distinct) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise _Refusal(
            _("{card} is there twice.", card=CODE[twice]), REPEATED, len(distinct) - len(cards)
        )
    if sizes and len(cards) not in sizes:
        raise _Refusal(
            _(
                "Read {count} cards, not {sizes}: {cards}",
                count=len(cards),
                sizes="/".join(map(str, sizes)),
                cards=distinct,
            ),
            MISCOUNTED,
        )
    return cards
