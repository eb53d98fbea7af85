"""Cuts a file of games into its entries: lines of JSON, a JSON document, or games in plain text."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from tarot_sim.base.errors import FileError
from tarot_sim.base.files import read_text, reading
from tarot_sim.base.language import _
from tarot_sim.formats.game_text import field_of, without_comment

LONGEST_LINE, LARGEST_FILE, LONGEST_GAME = 1_000_000, 50_000_000, 1000
Entry = tuple[int, str]  # the number of its first line, and its text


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


def entries(path: Path) -> Iterator[Entry]:
    """Each game, as soon as it is complete. `-` is standard input."""
    found = False
    for entry in _cut(enumerate((line.strip() for line in _lines(path)), 1)):
        found = True
        yield entry
    if not found and str(path) != "-":
        raise FileError(_("{path} has nothing to read.", path=path))


class _Draft:
    """The lines of a game in plain text, and the headings seen in them."""

    def __init__(self) -> None:
        self.start, self.lines, self.seen = 0, list[str](), set[str]()

    def ends_before(self, heading: str | None) -> bool:
        opens_a_game = heading is not None and heading.startswith(("id", "rules", "hands"))
        repeated = heading != "cards" and heading in self.seen
        return repeated or (opens_a_game and "cards" in self.seen) or len(self.lines) > LONGEST_GAME

    def add(self, number: int, text: str, heading: str | None) -> None:
        self.start = self.start or number
        self.lines.append(text)
        if heading or (self.seen and without_comment(text)):
            self.seen.add(heading or "cards")

    def finish(self) -> Iterator[Entry]:
        if any(map(without_comment, self.lines)):
            yield self.start, "\n".join(self.lines)
        self.start, self.lines, self.seen = 0, [], set()


def _cut(lines: Iterator[Entry]) -> Iterator[Entry]:
    draft, in_json = _Draft(), False
    for number, text in lines:
        key, _name, seat, _value = field_of(without_comment(text))
        heading = key if key in (None, "cards") else f"{key}{seat}"
        if not in_json and not draft.seen and (text == "{" or text.startswith("[")):
            yield from _document(number, text, (rest for _number, rest in lines))
            return
        if text.startswith("{") or (in_json and without_comment(text) and not (key or draft.seen)):
            yield from draft.finish() if draft.seen else ()  # or else it was a title
            draft, in_json = _Draft(), True
            yield number, text
            continue
        if draft.ends_before(heading):
            yield from draft.finish()
        if text or draft.lines:
            draft.add(number, text, heading)
    yield from draft.finish()


def _document(start: int, first: str, rest: Iterable[str]) -> Iterator[Entry]:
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
