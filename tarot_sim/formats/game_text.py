"""Games as people write them, a trick a line. docs/formats.md describes the form."""

import re
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from tarot_sim.base.checks import unknown
from tarot_sim.base.errors import RecordError, TarotError
from tarot_sim.base.language import _
from tarot_sim.base.text import fold, quote, words_of
from tarot_sim.formats.game_lines import GameLine, classify, is_a_holding, names_seats, shows_cards
from tarot_sim.formats.headings import KEYS, NOTE, nearest_key
from tarot_sim.formats.notation import (
    read_bid,
    read_bids,
    read_card,
    read_hand,
    read_play,
    read_set,
)
from tarot_sim.formats.record_json import load_object, read_record
from tarot_sim.game.cards import Cards
from tarot_sim.game.contracts import HAND_SIZE, PASS, PLAYERS_BY_HAND_SIZE
from tarot_sim.game.records import Record
from tarot_sim.game.rules import RULE_SETS, Rules

FLAGS = dict.fromkeys(("yes", "oui", "announced", "annonce", "true", "vrai"), True)
FLAGS |= dict.fromkeys(("no", "non", "false", "faux", "non annonce", "aucun", "none", "-"), False)
BARE_NUMBER = re.compile(r"(\d\d?)[ ,]+(.*)")
SUITS_AND_TRUMPS = 5
WINNERS_STAR = re.compile(r"(?<=[\w♠♥♦♣])\*|\*(?=[\w♠♥♦♣])")  # alone, a star is the Excuse
NO_CARDS = ("", "?", "-")
# In a title, these would change the game if they were read.
TELLING = re.compile(
    r"chelem annonce|annonce (?:\w+ )?chelem|announce[sd] (?:a )?(?:chelem|slam)"
    r"|(?:chelem|slam) announced|bfmania|contrat impose"
)


@dataclass(frozen=True)
class WrittenGame:
    """A record that is not yet checked. Its cards are as written, each `x` a number below 0."""

    record: Record
    lines: tuple[int, ...] = ()  # of each card
    by_seat: bool = False  # a heading gave the tricks a column for each seat
    columns: tuple[int, ...] = ()  # those seats, if it numbered them


@dataclass(frozen=True)
class _TrickLine:
    line: int
    number: int | None
    text: str

    def read(self) -> "_Trick":
        try:
            return _Trick(self.line, self.number, read_play(self.text))
        except TarotError as error:
            raise error.at_line(self.line) from None

    def first_word_apart(self) -> "_TrickLine":
        """As in `12  Rco 3co 5co 12`, where only the second 12 is an atout."""
        bare = BARE_NUMBER.fullmatch(self.text)
        if self.number is None and bare:
            return _TrickLine(self.line, int(bare[1]), bare[2])
        return self


@dataclass(frozen=True)
class _Trick:
    line: int
    number: int | None
    cards: list[int]


@dataclass
class _Notes:
    """What the lines have said so far."""

    keys: dict[str, Any] = field(default_factory=dict)
    hands: dict[int, Cards] = field(default_factory=dict)
    tricks: list[_TrickLine] = field(default_factory=list)
    seat_heading: GameLine | None = None


def read_game(text: str, rules: Rules) -> WrittenGame:
    """`rules` apply if it names none. Lines before the first heading are a title."""
    lines = [(n, line) for n, line in enumerate(map(classify, text.splitlines()), 1) if line.text]
    lines = _with_values_joined(lines)
    start = next((place for place, (_n, line) in enumerate(lines) if line.key), None)
    if start is None:
        raise RecordError(
            _("This is neither JSON nor a game in plain text: {text}", text=quote(text.strip()))
        )
    notes = _Notes()
    headings = {line.key for _n, line in lines}
    for place, (number, line) in enumerate(lines):
        try:
            if place < start or not (line.key or notes.keys or notes.hands or notes.tricks):
                _check_title(line, headings)
            else:
                _read_line(number, line, notes)
        except TarotError as error:
            raise error.at_line(number) from None
    return _game_of(notes, rules)


def _with_values_joined(lines: list[tuple[int, GameLine]]) -> list[tuple[int, GameLine]]:
    """A hand may go on with a suit a line, and the bids may stand under their heading."""
    joined: list[tuple[int, GameLine]] = []
    for number, line in lines:
        start, last = joined[-1] if joined else (0, GameLine(""))
        awaits_its_value = last.key == "bids" and not last.value and not line.name
        is_short = last.value.count("\n") < SUITS_AND_TRUMPS
        if awaits_its_value or (last.key == "hands" and is_short and is_a_holding(line)):
            joined[-1] = (start, replace(last, value=f"{last.value}\n{line.text}".strip()))
        else:
            joined.append((number, line))
    return joined


def _check_title(line: GameLine, headings: set[str | None]) -> None:
    meant = nearest_key(line.name) if line.name else None
    if meant not in (None, NOTE, "id", *headings):
        raise RecordError(unknown(_("heading"), line.name, KEYS))
    telling = TELLING.search(fold(line.text))
    is_told_again = telling and ("rules" if telling[0] in RULE_SETS else "chelem") in headings
    if shows_cards(line.text) or (telling and not is_told_again):
        raise RecordError(
            _(
                "{text} looks like a part of the game. Give it a heading, or start it with #.",
                text=quote(line.text),
            )
        )


def _read_line(number: int, line: GameLine, notes: _Notes) -> None:
    key = line.key
    if names_seats(line):
        notes.seat_heading = line
    elif key is None and line.name:
        raise RecordError(unknown(_("heading"), line.name, KEYS))
    elif key in (None, "cards"):
        cards = WINNERS_STAR.sub("", re.sub(r"[|;]", ",", line.value))
        notes.tricks.append(_TrickLine(number, line.number, cards))
    elif key == "hands":
        seat = _seat_of(line)
        if seat in notes.hands:
            raise RecordError(_("{name} is given twice.", name=quote(line.name)))
        hidden = line.value in NO_CARDS
        notes.hands[seat] = Cards() if hidden else read_hand(line.value, any_suits=False)
    elif key == "poignees":
        shown = notes.keys.setdefault(key, [])
        if FLAGS.get(fold(line.value.removesuffix("e"))) is not False and line.value:
            shown.append({"seat": _seat_of(line), "cards": line.value})
    elif key in notes.keys:
        raise RecordError(_("{name} is given twice.", name=quote(line.name)))
    elif key != NOTE:
        notes.keys[key] = _value_of(key, line.value)
        if key == "chelem" and line.number is not None and notes.keys[key]:
            notes.keys["chelem_seat"] = line.number


def _seat_of(line: GameLine) -> int:
    if line.number is None:
        raise RecordError(_("{name} needs the number of a seat.", name=quote(line.name)))
    return line.number


def _value_of(key: str, value: str) -> Any:
    """As JSON has it. What cannot be read is left for the reader of JSON to refuse."""
    if key in ("chelem", "imposed"):
        return FLAGS.get(fold(value), value)
    if value in NO_CARDS:
        return None
    if key == "chien":
        return read_set(value, (3, 6)).codes()
    if key == "bids":
        return [bid.code for bid in read_bids(value)]
    if key == "rules" and value.startswith("{"):
        return load_object(value)
    seat = re.fullmatch(r"(?:siege |seat |joueur |player |place |[js])?([0-9])", fold(value))
    return int(seat[1]) if seat and key in ("players", "barred", "taker", "dealer") else value


def _game_of(notes: _Notes, rules: Rules) -> WrittenGame:
    keys = dict(notes.keys)
    players = _players(notes)
    tricks = _read_tricks(notes.tricks, players)
    _check_tricks(tricks, players)
    _settle_contract(keys, players)
    _check_dealer(keys.pop("dealer", None), players)
    if lead := keys.pop("lead", None):
        tricks = _led_by(read_card(lead), tricks)
    keys["hands"] = [notes.hands.get(seat + 1, Cards()).codes() for seat in range(players)]
    record = replace(read_record(keys, rules), cards=tuple(c for t in tricks for c in t.cards))
    lines = tuple(trick.line for trick in tricks for _card in trick.cards)
    if notes.seat_heading is None:
        return WrittenGame(record, lines)
    seats = [int(word) - 1 for word in words_of(notes.seat_heading.text) if word.isdecimal()]
    if not seats and not all(record.hands):
        raise RecordError(
            _(
                "Number the columns by seat, as in S1 S2 S3 S4: {text}",
                text=quote(notes.seat_heading.text),
            )
        )
    if seats and sorted(seats) != list(range(players)):
        raise RecordError(_("The hands and seats do not make a table of 3, 4 or 5 players."))
    return WrittenGame(record, lines, by_seat=True, columns=tuple(seats))


def _players(notes: _Notes) -> int:
    by_hands = [PLAYERS_BY_HAND_SIZE[len(hand)] for hand in notes.hands.values() if hand]
    by_bids = len(notes.keys.get("bids") or ())
    by_tricks = (len(trick.read().cards) for trick in notes.tricks)
    is_short = by_bids and notes.keys["bids"][-1] == "garde_contre"
    sure = [notes.keys.get("players"), *by_hands, 0 if is_short else by_bids]
    players = next(filter(None, chain(sure, by_tricks, [by_bids])), None)
    if (
        not isinstance(players, int)
        or players not in HAND_SIZE
        or not all(1 <= seat <= players for seat in notes.hands)
    ):
        raise RecordError(_("The hands and seats do not make a table of 3, 4 or 5 players."))
    return players


def _read_tricks(lines: list[_TrickLine], players: int) -> list[_Trick]:
    """Rows are numbered with no sign if the first has a 1 before a whole trick."""
    lines = [line for line in lines if line.text]
    if lines and _starts_with_a_bare_one(lines[0], players):
        lines = [line.first_word_apart() for line in lines]
    tricks = [line.read() for line in lines]
    return [trick for trick in tricks if trick.cards]


def _starts_with_a_bare_one(line: _TrickLine, players: int) -> bool:
    numbered = line.first_word_apart()
    if line.number is not None or numbered.number != 1:
        return False
    try:
        return len(numbered.read().cards) == players
    except TarotError:  # the 1 is a card's, as in `1 ♦`
        return False


def _check_tricks(tricks: list[_Trick], players: int) -> None:
    """Each line starts a trick, and has its number if it has one."""
    played = 0
    for trick in tricks:
        due = played // players + 1
        if trick.number not in (None, due):
            raise RecordError(
                _(
                    "Trick {due} is missing: this one is numbered {number}.",
                    due=due,
                    number=trick.number,
                ),
                line=trick.line,
            )
        played += len(trick.cards)
        if played % players and trick is not tricks[-1] and trick.line != tricks[-1].line:
            raise RecordError(
                _(
                    "Trick {trick} has {count} cards, not {players}.",
                    trick=due,
                    count=len(trick.cards),
                    players=players,
                ),
                line=trick.line,
            )


def _check_dealer(dealer: object, players: int) -> None:
    if isinstance(dealer, int) and dealer != players:
        raise RecordError(
            _("Seat 1 speaks first, so the dealer is seat {seat}. Renumber them.", seat=players)
        )


def _led_by(card: int, tricks: list[_Trick]) -> list[_Trick]:
    """An opening lead is the play so far, or is told again in the first trick."""
    if tricks and card not in tricks[0].cards:
        raise RecordError(_("The lead is not in the first trick."), line=tricks[0].line)
    return tricks or [_Trick(1, None, [card])]


def _settle_contract(keys: dict[str, Any], players: int) -> None:
    """`Taker` and `Contract` stand for the bids, or must agree with them."""
    taker = keys.pop("taker", None)
    contract = keys.pop("contract", None)
    bid = None if contract is None else read_bid(contract).code
    if not keys.get("bids") and bid and taker in range(1, players + 1):
        keys["bids"] = [bid if seat == taker else PASS.code for seat in range(1, players + 1)]
    said = [
        (seat, code) for seat, code in enumerate(keys.get("bids") or (), 1) if code != PASS.code
    ]
    bidder, highest = said[-1] if said else (None, PASS.code)
    if bid not in (None, highest) or (isinstance(taker, int) and taker != bidder):
        raise RecordError(
            _("The taker and the contract must be those of the bids, given from seat 1.")
        )
