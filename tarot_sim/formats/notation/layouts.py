"""Gives each rank its suit: cards are written one by one, or in groups before or after the suit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tarot_sim.formats.notation.tokens import (
    ATOUT,
    BREAK,
    EDGE,
    JOINED,
    NUMBER,
    SPACE,
    SUIT,
    VOID,
    Token,
)
from tarot_sim.game.cards import TRUMP

Placed = list[tuple[int, Token]]  # (suit, rank), in the order typed


def layouts(tokens: list[Token], short: bool) -> Iterator[Placed]:
    """Each layout that fits. A `short` list, such as a chien or a trick, may mix trumps in."""
    tokens = _bind_trumps(tokens)
    one_by_one = [*_one_by_one(tokens, short)]
    one_by_one += [placed[::-1] for placed in _one_by_one(_mirror(tokens), short)]
    if one_by_one:
        yield from one_by_one
        return
    grouped = [*_grouped(tokens), *(placed[::-1] for placed in _grouped(_mirror(tokens)))]
    if (moved := _suit_after_first_card(tokens)) != tokens:
        grouped += _grouped(moved)
    yield from grouped or _grouped(_loosened(tokens))


def _loosened(tokens: list[Token]) -> list[Token]:
    """For when nothing else fits: an empty suit is a void, and `d'atout` may close the trumps."""
    loose = []
    for before, token in pairwise([Token(VOID, 0), *tokens]):
        if before.kind == token.kind == SUIT:
            loose.append(Token(VOID, 0))
        if not (_is_trump_mark(token) and token.gap == JOINED):
            loose.append(token)
    return loose


def _mirror(tokens: list[Token]) -> list[Token]:
    """Read from the right, so that a suit written after its cards comes before them."""
    following = [*tokens[1:], Token(VOID, 0, gap=EDGE)]
    pairs = zip(tokens, following, strict=False)
    return [replace(token, gap=after.gap, dashed=after.dashed) for token, after in pairs][::-1]


def _is_trump_mark(token: Token) -> bool:
    return token.kind == SUIT and token.value == TRUMP


def _bind_trumps(tokens: list[Token]) -> list[Token]:
    """`21A 18A` and `T21 T18` are trumps, whichever side the other suits are written on."""
    marks = [n for n, token in enumerate(tokens) if _is_trump_mark(token)]
    for step in (1, -1):
        numbers = [n + step for n in marks if 0 <= n + step < len(tokens)]
        pairs = [(tokens[max(n, n - step)], tokens[n]) for n in numbers]
        tight = all(later.gap == JOINED and t.kind in (NUMBER, ATOUT) for later, t in pairs)
        if len(numbers) == len(marks) > 1 and tight:
            return [
                replace(t, kind=ATOUT, gap=max(t.gap, tokens[n - 1].gap * (step > 0)))
                if n in numbers
                else t
                for n, t in enumerate(tokens)
                if n not in marks
            ]
    return tokens


def _one_by_one(tokens: list[Token], short: bool) -> Iterator[Placed]:
    """Each suit card has its suit just before it, and bare numbers are trumps."""
    placed: Placed = []
    joined, tokens = True, [token for token in tokens if token.kind != VOID]
    for before, token in pairwise([Token(VOID, 0), *tokens, Token(SUIT, TRUMP)]):
        marked = before.kind == SUIT and before.value != TRUMP
        if marked and (token.kind in (SUIT, ATOUT) or token.gap > before.gap):
            return
        if token.kind != SUIT:
            placed.append((before.value if marked else TRUMP, token))
            joined &= not marked or token.gap == JOINED
    suits = [suit for suit, _token in placed if suit != TRUMP]
    repeated = len(set(suits)) < len(suits)
    bare = [suit == TRUMP for suit, token in placed if token.kind != ATOUT]
    trumps_apart = sum(a != b for a, b in pairwise(bare)) <= 1
    only_trumps_bare = all(t.kind in (NUMBER, ATOUT) for suit, t in placed if suit == TRUMP)
    if (repeated and (joined or trumps_apart or short)) or (
        joined and only_trumps_bare and (short or trumps_apart) and not _has_groups(tokens)
    ):
        yield placed


def _has_groups(tokens: list[Token]) -> bool:
    """Whether a suit is followed by several ranks with nothing between, as in `♠R85`."""
    return any(SUIT not in (a.kind, b.kind) and b.gap == JOINED for a, b in pairwise(tokens))


def _suit_after_first_card(tokens: list[Token]) -> list[Token]:
    """`R♠ 8 5` as `♠R 8 5`."""
    moved = list(tokens)
    for n, (first, suit) in enumerate(pairwise(tokens)):
        if suit.kind == SUIT and suit.value != TRUMP:
            parted = any(
                after.gap > first.gap for after in tokens[n + 2 : n + 3] if after.kind != SUIT
            )
            parted &= not any(token.kind == SUIT for token in tokens[n + 3 : n + 4])
            if suit.gap != JOINED or first.gap == JOINED or first.kind == SUIT or parted:
                return tokens
            moved[n : n + 2] = replace(suit, gap=first.gap), replace(first, gap=JOINED)
    return moved


def _grouped(tokens: list[Token]) -> Iterator[Placed]:
    """Each suit is named once, before its cards. Trumps may go unnamed, first or last."""
    groups: list[tuple[Token, list[Token]]] = [(Token(VOID, TRUMP), [])]
    for token in tokens:
        if token.kind == SUIT:
            groups.append((token, []))
        else:
            groups[-1][1].append(token)
    (_none, first), *named = groups
    suits = [mark.value for mark, _ranks in named]
    following = [*(mark.gap for mark, _ranks in named[1:]), EDGE]
    for (mark, ranks), gap in zip(named, following, strict=False):
        if (ranks[0].gap > mark.gap and ranks[0].kind != VOID) if ranks else JOINED < gap < BREAK:
            return
    # A lone letter could be a rank, so letters head groups only if all are set off alike.
    letters = [
        (mark, ranks)
        for mark, ranks in named
        if ranks and len(mark.text) == 1 and mark.text.isalpha()
    ]
    starts = {
        mark.gap > SPACE for mark, _ranks in letters if mark.gap != EDGE and mark.value != TRUMP
    }
    colons = {
        ranks[0].gap == JOINED
        for mark, ranks in letters
        if mark.value != TRUMP and ranks[0].kind != VOID
    }
    spills = [any(token.gap >= BREAK for token in ranks[1:]) for _mark, ranks in named]
    if len(set(suits)) < len(suits) or len(starts) > 1 or len(colons) > 1:
        return
    if starts == {True} and any(spills[:-1] if TRUMP not in suits else spills):
        return
    unnamed = any(token.kind not in (ATOUT, VOID) for token in first)
    if unnamed and (TRUMP in suits or any(t.kind == ATOUT and t.value > 1 for t in tokens)):
        return
    placed = [(m.value, t) for m, ranks in groups for t in ranks if t.kind != VOID]
    trumps_last = bool(named) and not unnamed and TRUMP not in suits
    if not (
        trumps_last
        and spills[-1]
        and sum(spills) == 1
        and _only_numbers_after_a_break(named[-1][1])
    ):
        yield placed
    if trumps_last:
        last = named[-1][1]
        for at in range(len(last)):
            if _trumps_start(last, at):
                trumps = [(TRUMP, token) for token in last[at:] if token.kind != VOID]
                yield placed[: len(placed) - len(trumps)] + trumps


def _only_numbers_after_a_break(ranks: list[Token]) -> bool:
    breaks = [n for n, token in enumerate(ranks) if n and token.gap >= BREAK]
    return len(breaks) == 1 and len(ranks) > 2 and all(t.kind == NUMBER for t in ranks[breaks[0] :])


def _trumps_start(ranks: list[Token], at: int) -> bool:
    """Whether unnamed trumps can start here, in the last suit's group."""
    if at == 0 and not ranks[0].dashed:
        return False
    breaks = [n for n, token in enumerate(ranks) if n and token.gap >= BREAK]
    if len(breaks) == 1 and len(ranks) > 2:
        return at == breaks[0]
    if at and ranks[at - 1].text in ("A", "T"):  # that letter heads them
        return False
    trumps = ranks[at:]
    sure = any(
        token.kind == ATOUT or (token.kind == NUMBER and token.value > 10) for token in trumps
    )
    return sure and _in_order(ranks[:at]) and _in_order([t for t in trumps if t.kind != ATOUT])


def _in_order(ranks: list[Token]) -> bool:
    values = [token.value for token in ranks if token.value]
    return values in (sorted(values), sorted(values, reverse=True))
