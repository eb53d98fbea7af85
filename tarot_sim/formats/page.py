"""A small page model, so that each result is worded once for the terminal, Jupyter and reports."""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from tarot_sim.base.language import NO_VALUE, _
from tarot_sim.game.cards import CODE, SUIT_CODES, SUIT_SYMBOLS, Cards, with_symbol
from tarot_sim.game.contracts import BIDS

COLUMNS = 80


@dataclass(frozen=True)
class Grid:
    """A table of text. The first `labels` columns are set to the left, the others to the right."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1


@dataclass(frozen=True)
class Lines:
    """Text whose line breaks matter."""

    text: str


@dataclass(frozen=True)
class Verdict:
    """The answer itself."""

    text: str


Block = str | Grid | Lines | Verdict


class Displayed(ABC):
    """A result that prints as text, and shows as HTML in a notebook."""

    @abstractmethod
    def page(self) -> Iterable[Block]: ...

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    def __repr__(self) -> str:
        return "\n\n".join(map(as_text, self.page()))

    def _repr_html_(self) -> str:
        return "\n".join(map(as_html, self.page()))


def as_text(block: Block) -> str:
    if isinstance(block, Lines):
        return block.text
    if not isinstance(block, Grid):
        return textwrap.fill(
            block if isinstance(block, str) else block.text, COLUMNS, break_on_hyphens=False
        )
    rows = [block.header, *block.rows] if block.header else block.rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * len(widths) <= COLUMNS + 2 else " "
    aligns = [f"{'<' if n < block.labels else '>'}{width}" for n, width in enumerate(widths)]
    return "\n".join(gap.join(map(format, row, aligns)).rstrip() for row in rows)


def as_html(block: Block) -> str:
    if isinstance(block, str):
        return f"<p>{escape(block)}</p>"
    if isinstance(block, Verdict):
        return f"<p><strong>{escape(block.text)}</strong></p>"
    if isinstance(block, Lines):
        return f"<pre>{escape(block.text)}</pre>"

    def row(tag: str, cells: Sequence[str]) -> str:
        sides = ["left" if n < block.labels else "right" for n in range(len(cells))]
        wrappable = (escape(cell).replace("\u00a0±", " ±") for cell in cells)  # for a phone
        pairs = zip(sides, wrappable, strict=True)
        return (
            "<tr>"
            + "".join(f'<{tag} style="text-align:{s}">{c}</{tag}>' for s, c in pairs)
            + "</tr>"
        )

    body = "".join(row("td", cells) for cells in block.rows)
    return f"<table><thead>{row('th', block.header)}</thead><tbody>{body}</tbody></table>"


def card_name(card: int) -> str:
    return with_symbol(CODE[card])


def card_names(cards: Cards) -> str:
    return " ".join(map(with_symbol, cards.codes()))


def by_suit(cards: Cards) -> str:
    """`♠ R 8  ♥ -  ♣ C 10  ♦ 7 3  A 21 18 Ex`, which reads back as the same cards."""
    codes, groups = cards.codes(), []
    gap = "  " if len(codes) < 24 else " "  # to stay within the line
    for symbol, suit in zip(SUIT_SYMBOLS, SUIT_CODES, strict=True):
        groups.append([symbol, *(code[:-2] for code in codes if code.endswith(suit))])
    groups.append(["A", *(code for code in codes if not code.endswith(SUIT_CODES))])
    return gap.join(" ".join(group if group[1:] else [*group, "-"]) for group in groups)


def bid_name(bid: int | str) -> str:
    name = bid if isinstance(bid, str) else BIDS[bid]
    return _("pass") if name == "pass" else name.replace("_", " ")


def bid_names(bids: Iterable[int | str]) -> str:
    return ", ".join(map(bid_name, bids)) or NO_VALUE
