"""Standard output for answers, standard error for everything else."""

import codecs
import io
import json
import locale
import logging
import sys
import textwrap
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import click

from tarot_sim.base.errors import TarotError, at_line
from tarot_sim.base.language import _, speaking
from tarot_sim.formats.page import COLUMNS, Displayed, Verdict, as_text
from tarot_sim.game.cards import SUIT_CODES, SUIT_SYMBOLS

PLAIN = dict(zip(SUIT_SYMBOLS, SUIT_CODES, strict=True))
PLAIN |= {"±": "+-", "×": "x", "–": "-", "’": "'", "«": '"', "»": '"', "œ": "oe"}
PATIENCE = 1.5  # seconds before a progress bar shows


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """For a console that lacks a character: `R♠` as `Rpi`, `é` as `e`."""
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(PLAIN.get(c, c) for c in error.object[error.start : error.end])
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode() or "?", error.end


class _CompileNotice(logging.Handler):
    """Said once, and translated in advance, since it is sent from another thread."""

    def __init__(self) -> None:
        super().__init__()
        self.unsaid = [_("Compiling for this machine. It takes about half a minute, once.")]

    def emit(self, record: logging.LogRecord) -> None:
        while self.unsaid:
            say(self.unsaid.pop())


def prepare() -> None:
    codecs.register_error("plainly", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainly")
    log = logging.getLogger("tarot_sim.compiling")
    log.setLevel(logging.INFO)
    log.handlers = [_CompileNotice()]


def system_language() -> str:
    return locale.getlocale()[0] or ""


def say(message: str) -> None:
    lines = (
        textwrap.fill(line, COLUMNS, break_on_hyphens=False, break_long_words=False)
        for line in message.splitlines()
    )
    print(*lines, sep="\n", file=sys.stderr)


def complain(message: str) -> None:
    print(_("Error: {message}", message=message), file=sys.stderr)


def show(result: Displayed, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_json()), flush=True)
        return
    bold = sys.stdout.isatty()
    blocks = (
        click.style(as_text(b), bold=True) if bold and isinstance(b, Verdict) else as_text(b)
        for b in result.page()
    )
    print("\n\n".join(blocks), flush=True)


def answer_each(
    entries: Iterable[tuple[int, str]], answer: Callable[[str], None], as_json: bool
) -> int:
    """A bad entry gets an error in its place, and the others are still answered."""
    status = 0
    for answered, (line, text) in enumerate(entries):
        if answered and not as_json:
            print()
        try:
            with speaking("en") if as_json else nullcontext():
                answer(text)
        except TarotError as error:
            status, placed = 2, at_line(error, line)
            if as_json:
                print(json.dumps({"error": str(placed.cause), "line": placed.line}), flush=True)
            complain(str(placed))
    return status


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Counts playouts, on a terminal, once a run proves long."""
    bars: list[Any] = []
    counts, started = [0, 0], time.monotonic()

    def advance(done: int, planned: int) -> None:
        counts[:] = counts[0] + done, counts[1] + planned
        if not bars and done and time.monotonic() - started > PATIENCE and sys.stderr.isatty():
            from tqdm import tqdm

            layout = "{percentage:3.0f}% |{bar}| {elapsed}<{remaining}"
            bars.append(
                tqdm(initial=counts[0] - done, total=counts[1], bar_format=layout, leave=False)
            )
        for bar in bars:
            bar.total = counts[1]
            bar.update(done)

    try:
        yield advance
    finally:
        for bar in bars:
            bar.close()
