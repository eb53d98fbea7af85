"""Evaluates a spreadsheet of hands, and writes the answers beside the user's own columns."""

import json
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from tarot_sim.analysis.bidding.bid_search import evaluate_hand, planned_deals
from tarot_sim.analysis.bidding.evaluation import Evaluation
from tarot_sim.base.checks import seed_of
from tarot_sim.base.errors import FileError, HandError, IllegalError, OptionError, at_line
from tarot_sim.base.files import check_suffix, writing
from tarot_sim.base.language import _, current
from tarot_sim.engine.runner import Engine
from tarot_sim.formats.spreadsheets import (
    SUFFIXES,
    Cells,
    Sheet,
    read_sheet,
    whole_number,
    write_sheet,
)
from tarot_sim.game.contracts import BIDS
from tarot_sim.game.records import Json
from tarot_sim.game.rules import load_rules

COLUMNS = {
    "hand": ("hand", "main"),
    "seat": ("seat", "siège", "place", "position"),
    "bids": ("bids", "enchères", "annonces", "earlier bids", "enchères précédentes"),
}
FIGURES = [
    f"{bid}_{name}{end}"
    for bid in BIDS
    for name in (("score",) if bid == "pass" else ("score", "made"))
    for end in ("", "_low", "_high")
]
ANSWERS = [
    "recommendation",
    "close_call",
    "runner_up",
    "read_as",
    *FIGURES,
    "deals",
    "effective_deals",
]
ANSWERS += ["level", "opponents", "rules", "imposed", "seed", "version", "error"]


@dataclass(frozen=True)
class Answer:
    """One row of the file: its evaluation, or why it has none."""

    line: int
    evaluation: Evaluation | None = None
    error: str | None = None

    def to_json(self) -> Json:
        return {"line": self.line} | (
            self.evaluation.to_json() if self.evaluation else {"error": self.error}
        )

    def cells(self) -> Cells:
        data = self.to_json()
        for option in data.get("options", ()):
            for name in ("score", "made"):
                ends = option.get(f"{name}_ci") or (None, None)
                for end, value in zip(
                    ("", "_low", "_high"), (option.get(name), *ends), strict=True
                ):
                    data[f"{option['bid']}_{name}{end}"] = value
        if self.evaluation:
            data["read_as"], data["recommendation"] = (
                str(self.evaluation.hand),
                data["recommendation"] or "void",
            )
        return [
            json.dumps(value) if isinstance(value, dict) else value
            for value in map(data.get, ANSWERS)
        ]


def _answer(line: int, row: dict[str, str], options: dict[str, Any]) -> Answer:
    try:
        if "overflow" in row:
            raise HandError(_("The row has more cells than the header. Put quotes around commas."))
        if row.get("seat") or row.get("bids"):
            seat = whole_number(row["seat"], "seat") if row.get("seat") else None
            options = options | {"seat": seat, "bids": row.get("bids") or None}
        return Answer(line, evaluate_hand(row["hand"], **options))
    except (HandError, IllegalError, OptionError) as error:
        return Answer(line, error=str(at_line(error, line)))


def evaluate_file(
    path: str | PathLike[str], out: str | PathLike[str] | None = None, **options: Any
) -> Generator[Answer, None, None]:
    """Yield an answer for each row of a CSV or xlsx file, in order.

    out: a `.csv` or `.xlsx` file for the rows and their answers. It is written when the loop
        ends, or is interrupted, with the rows answered so far.
    options: as for `evaluate_hand`. A row's own seat and bids come first.
    """
    # An option that is wrong for every row stops the run.
    planned_deals(options.get("deals"), options.get("precision"))
    seed_of(options.get("seed", 0))
    Engine(options.get("threads"))
    options["rules"] = load_rules(options.get("rules", "fft"))
    sheet, answers = read_sheet(Path(path), COLUMNS, ["hand"]), dict[int, Cells]()
    with ExitStack() as stack:
        if out is not None:
            check_suffix(Path(out), *SUFFIXES)
            if Path(out).exists() and Path(out).samefile(path):
                raise FileError(
                    _("{path} is the input. Write the answers to another file.", path=out)
                )
            draft = stack.enter_context(writing(Path(out)))
        try:
            for line, row in sheet.entries():
                answer = _answer(line, row, options)
                answers[line] = answer.cells() if out is not None else []
                yield answer
        finally:
            if out is not None and answers:
                write_sheet(
                    draft, _beside(sheet, answers), sheet.delimiter or ",;"[current.get() == "fr"]
                )
                stack.close()


def _beside(sheet: Sheet, answers: dict[int, Cells]) -> Iterator[Cells]:
    width = max(len(cells) for _line, cells in sheet.rows)
    for place, (line, cells) in enumerate(sheet.rows):
        added = ANSWERS if place == sheet.header else answers.get(line, [])
        yield [*cells, *[None] * (width - len(cells)), *added] if added else cells
