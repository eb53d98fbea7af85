"""Tells what each line of a game in plain text is: a heading and its value, a trick, or words."""

import re
from dataclasses import dataclass

from tarot_sim.base.text import fold, words_of
from tarot_sim.formats.headings import KEYS, key_for

WITH_A_COLON = re.compile(r"([^\W\d][^:=]{0,40}?) ?[:=] ?(.*)")
TRICK_WORD = r"(?:pli|trick|lev[ée]e)"
NAMED_TRICK = re.compile(
    rf"(?:{TRICK_WORD} ?(?:n[°o] ?)?(\d\d?)|(\d\d?) ?[a-zè]{{1,4}} {TRICK_WORD})\b[ .):=-]*(.*)",
    re.IGNORECASE,
)
NUMBERED_TRICK = re.compile(r"(\d\d?) ?(?:[):]|/ (?!.*/)|\. |\.(?=[^\d]|\d+[^\d. ]))(.*)")
WITHOUT_A_COLON = re.compile(r"([^\W\d]+)(?: (.*))?")
SUIT_CARD = re.compile(r"[♠♥♦♣♤♡♢♧]|\b(?:10|[1-9vcdr])(?:pi|co|ca|tr)\b")
HOLDING = re.compile(
    r"(?:[♠♥♦♣♤♡♢♧]|(?:a|t|atouts?|trumps?|piques?|coeurs?|carreaux?|trefles?)\b)[^♠♥♦♣♤♡♢♧]*"
)
SEAT_WORDS = {"nord", "sud", "est", "ouest", "north", "south", "east", "west", "n", "e", "o", "w"}
SEAT_WORDS |= {"s", "j", "siege", "seat", "place", "joueur", "player"}


@dataclass(frozen=True)
class GameLine:
    """`key` is the part of the game, if it is known. `number` is a seat's or a trick's."""

    text: str
    key: str | None = None
    name: str = ""  # the heading as written
    number: int | None = None
    value: str = ""


def classify(raw: str) -> GameLine:
    """A line that is blank, a comment or a rule of dashes has no `text`."""
    uncommented = raw.partition("#")[0]
    text = " ".join(uncommented.strip().strip("|").split())
    if not text.strip("-=*_|+: "):
        return GameLine("")
    if found := NAMED_TRICK.fullmatch(text):
        return GameLine(text, "cards", number=int(found[1] or found[2]), value=found[3])
    if found := NUMBERED_TRICK.fullmatch(text):
        return GameLine(text, number=int(found[1]), value=found[2])
    if found := WITH_A_COLON.fullmatch(text):
        numbers = [int(word) for word in words_of(found[1]) if word.isdecimal()]
        return GameLine(text, key_for(found[1]), found[1], next(iter(numbers), None), found[2])
    found = WITHOUT_A_COLON.fullmatch(text)
    if found and KEYS.get(fold(found[1])) in ("chien", "ecart") and shows_cards(text):
        return GameLine(text, key_for(found[1]), found[1], value=found[2] or "")
    return GameLine(text, value=text)


def shows_cards(text: str) -> bool:
    """Whether a line seems to list cards, as a title or a date does not."""
    numbers = re.findall(r"(?<![\d/:.])\d\d?(?![\d/:.h])", text)
    return len(SUIT_CARD.findall(fold(text))) >= 2 or len(numbers) >= 6


def is_a_holding(line: GameLine) -> bool:
    """Whether it is one suit of a hand, as a magazine prints it: `♠ R 8 5`, `Atouts : 21 18`."""
    return line.key is None and bool(HOLDING.fullmatch(fold(line.text)))


def names_seats(line: GameLine) -> bool:
    """Whether it heads a column for each seat, as `Pli Nord Est Sud Ouest` or `S1 S2 S3 S4` do."""
    words = [word for word in words_of(line.text) if KEYS.get(word) != "cards"]
    seats = [word for word in words if word in SEAT_WORDS]
    return len(seats) >= 3 and all(word in SEAT_WORDS or word.isdecimal() for word in words)
