"""Games as people write them, a trick a line, and files of games in any of our forms."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from tarot_sim.cards import CODE
from tarot_sim.contracts import BIDS, HAND_SIZE
from tarot_sim.errors import FileError, RecordError, TarotError
from tarot_sim.files import read_text, reading
from tarot_sim.language import _
from tarot_sim.notation import read_bids, read_cards, read_hand, read_set
from tarot_sim.records import Record, load_object
from tarot_sim.rules import Rules
from tarot_sim.text import fold, quote

LONGEST_LINE, LARGEST_FILE = 1_000_000, 50_000_000
_NAMES = {
    "id": "game donne partie id",
    "rules": "rules regles",
    "players": "players joueurs",
    "hands": "seat siege place player joueur hand main",
    "chien": "chien dog",
    "barred": "barred interdit",
    "imposed": "imposed impose",
    "bids": "bids encheres annonces",
    "called": "call called appel appele",
    "ecart": "ecart discard",
    "chelem": "chelem slam",
    "poignees": "poignee",
    "cards": "trick pli levee",
}
KEYS = {name: key for key, names in _NAMES.items() for name in names.split()}
FLAGS = dict.fromkeys(("yes", "oui", "announced", "annonce"), True) | {"no": False, "non": False}
FIELD = re.compile(r"([^\W\d]+)\s*(\d{1,9})?\s*[:=]\s*(.*)")
TRICK_NUMBER = re.compile(r"\d+\s*[.):]\s+|\d+[):]")


def _field(line: str) -> tuple[str | None, str, str, str]:
    """The record's key for a line, then its name, number and value as written."""
    found = FIELD.fullmatch(line)
    return (
        (KEYS.get(fold(found[1])), found[1], found[2] or "", found[3])
        if found
        else (None, "", "", line)
    )


def _meaningful(text: str) -> str:
    return text.partition("#")[0].strip()


def read_game(text: str, rules: Rules, first_line: int = 1) -> Record:
    """See docs/formats.md. Lines before the first field are a title."""
    keys: dict[str, Any] = {}
    hands: dict[int, list[str] | None] = {}
    for number, line in enumerate(map(_meaningful, text.splitlines()), first_line):
        try:
            if line.strip("-=*_ ") and (keys or hands or _field(line)[0]):
                _read_line(line, keys, hands)
        except TarotError as error:
            raise RecordError(_("Line {line}: {error}", line=number, error=error)) from None
    if not keys and not hands:
        raise RecordError(
            _("This is neither JSON nor a game in plain text: {text}", text=quote(text.strip()))
        )
    sizes = [
        players
        for players, size in HAND_SIZE.items()
        if size in map(len, filter(None, hands.values()))
    ]
    first_trick = keys.pop("first_trick", 0)
    players = keys.get("players") or next(iter(sizes), first_trick or len(keys.get("bids", ())))
    if players not in HAND_SIZE or not set(hands) <= set(range(1, players + 1)):
        raise RecordError(_("The hands and seats do not make a table of 3, 4 or 5 players."))
    return Record.from_json(
        keys | {"hands": [hands.get(seat + 1) for seat in range(players)]}, rules
    )


def _read_line(line: str, keys: dict[str, Any], hands: dict[int, list[str] | None]) -> None:
    key, name, number, value = _field(line)
    if name and key is None:
        close = get_close_matches(fold(name), KEYS, 1)
        hint = _("Did you mean {name}?", name=close[0]) if close else ""
        raise RecordError(
            _("Unknown {what}: {word}. {hint}", what=_("heading"), word=quote(name), hint=hint)
        )
    if key in ("hands", "poignees") and not number:
        raise RecordError(_("{name} needs the number of a seat.", name=quote(name)))
    if (key in keys and key not in ("cards", "poignees")) or (
        key == "hands" and int(number) in hands
    ):
        raise RecordError(_("{name} is given twice.", name=quote(f"{name} {number}".strip())))
    match key:
        case None | "cards":
            prefix = TRICK_NUMBER.match(value)
            cards = [CODE[card] for card in read_cards(value[prefix.end() if prefix else 0 :])]
            keys.setdefault("first_trick", len(cards))
            keys.setdefault("cards", []).extend(cards)
        case "hands":
            hands[int(number)] = None if value in ("", "?") else read_hand(value).codes()
        case "poignees":
            keys.setdefault(key, []).append({"seat": int(number), "cards": value})
        case "chien":
            keys[key] = read_set(value, (3, 6)).codes() if value else None
        case "bids":
            keys[key] = [BIDS[bid] for bid in read_bids(value)]
        case "chelem" | "imposed":
            keys[key] = FLAGS.get(fold(value), value)
        case "rules" if value.startswith("{"):
            keys[key] = load_object(value)
        case "players" | "barred" if re.fullmatch("[0-9]", value):
            keys[key] = int(value)
        case _:
            keys[key] = value or None


def _lines(path: Path) -> Iterator[str]:
    if str(path) != "-" and path.suffix.lower() != ".jsonl":
        yield from read_text(path, LARGEST_FILE).splitlines()
        return
    with reading(sys.stdin.fileno() if str(path) == "-" else path) as file:
        while line := file.readline(LONGEST_LINE):
            if len(line) == LONGEST_LINE:
                raise FileError(
                    _(
                        "A line of {path} is over the limit of {limit} kB.",
                        path=path,
                        limit=LONGEST_LINE // 1000,
                    )
                )
            yield line


def entries(path: Path) -> Iterator[tuple[int, str]]:
    """The text of each game in a file, with its first line's number, as soon as it is complete.

    `-` is standard input. A line that starts like a JSON object is one game.
    """
    lines, block, start, seen, in_json = (
        enumerate(_lines(path), 1),
        list[str](),
        1,
        set[str](),
        False,
    )
    for number, line in lines:
        text = line.strip()
        key, _name, seat, _value = _field(_meaningful(text))
        is_json = text.startswith("{") or (text.startswith("[") and not seen)
        repeated = key is not None and key != "cards" and key + seat in seen
        if seen and (is_json or repeated or (key in ("id", "rules", "hands") and "cards" in seen)):
            yield start, "\n".join(block)
            block, seen = [], set()
        if is_json and not in_json and (text == "{" or text.startswith("[")):
            yield from _document(number, text, (rest for _number, rest in lines))
            return
        if is_json or (in_json and text and not key and not seen):
            block, in_json = [], True
            yield number, text
        elif block or text:
            start = start if block else number
            block.append(text)
            if key or (seen and _meaningful(text)):
                seen.add("cards" if key in (None, "cards") else f"{key}{seat}")
        if len(block) > 10_000:
            raise RecordError(
                _("This is neither JSON nor a game in plain text: {text}", text=quote(block[0]))
            )
    if any(map(_meaningful, block)):
        yield start, "\n".join(block)


def _document(start: int, first: str, rest: Iterable[str]) -> Iterator[tuple[int, str]]:
    """An indented JSON object, or a list of them."""
    text = "\n".join((first, *rest))
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        yield start, text  # its reader names the fault
        return
    yield from (
        (start, json.dumps(game))
        for game in (document if isinstance(document, list) else [document])
    )
