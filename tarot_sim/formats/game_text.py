"""Games as people write them, a trick a line."""

import re
from difflib import get_close_matches
from typing import Any

from tarot_sim.base.errors import LineError, RecordError, TarotError
from tarot_sim.base.language import _
from tarot_sim.base.text import fold, quote
from tarot_sim.formats.notation import read_bids, read_cards, read_hand, read_set
from tarot_sim.game.cards import CODE
from tarot_sim.game.contracts import BIDS, HAND_SIZE
from tarot_sim.game.records import Record, load_object
from tarot_sim.game.rules import Rules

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


def field_of(line: str) -> tuple[str | None, str, str, str]:
    """The record's key for a line, then its name, number and value as written."""
    found = FIELD.fullmatch(line)
    return (
        (KEYS.get(fold(found[1])), found[1], found[2] or "", found[3])
        if found
        else (None, "", "", line)
    )


def without_comment(text: str) -> str:
    return text.partition("#")[0].strip()


def read_game(text: str, rules: Rules) -> Record:
    """See docs/formats.md. Lines before the first field are a title."""
    keys: dict[str, Any] = {}
    hands: dict[int, list[str] | None] = {}
    tricks: list[tuple[int, int]] = []  # each one's line, and how many cards are played by its end
    for number, line in enumerate(map(without_comment, text.splitlines()), 1):
        try:
            if line.strip("-=*_ ") and (keys or hands or field_of(line)[0]):
                _read_line(line, keys, hands)
                if len(keys.get("cards", ())) > (tricks[-1][1] if tricks else 0):
                    tricks.append((number, len(keys["cards"])))
        except TarotError as error:
            raise LineError(number, error) from None
    if not keys and not hands:
        raise RecordError(
            _("This is neither JSON nor a game in plain text: {text}", text=quote(text.strip()))
        )
    sizes = [
        players
        for players, size in HAND_SIZE.items()
        if size in map(len, filter(None, hands.values()))
    ]
    first_trick = tricks[0][1] if tricks else 0
    players = keys.get("players") or next(iter(sizes), first_trick or len(keys.get("bids", ())))
    if players not in HAND_SIZE or not set(hands) <= set(range(1, players + 1)):
        raise RecordError(_("The hands and seats do not make a table of 3, 4 or 5 players."))
    for number, played in tricks[:-1]:
        if played % players:
            raise LineError(number, _("A trick has {players} cards.", players=players))
    return Record.from_json(
        keys | {"hands": [hands.get(seat + 1) for seat in range(players)]}, rules
    )


def _read_line(line: str, keys: dict[str, Any], hands: dict[int, list[str] | None]) -> None:
    key, name, number, value = field_of(line)
    if name and key is None:
        close = get_close_matches(fold(name), KEYS, 1)
        headings = ", ".join(
            (_("Seat {seat}", seat=1), _("Chien"), _("Bids"), _("Call"), _("Écart"))
        )
        hint = (
            _("Did you mean {name}?", name=close[0])
            if close
            else _("Choose from: {names}.", names=headings)
        )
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
