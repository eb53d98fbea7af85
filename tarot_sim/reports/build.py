"""Builds a report, and puts it in its folder without touching anything else there."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Unpack

import pandas as pd

from tarot_sim.analysis.studies.saved_study import read_saved
from tarot_sim.analysis.studies.study import Study, conduct
from tarot_sim.base.checks import MOST_DEALS, within
from tarot_sim.base.errors import FileError
from tarot_sim.base.files import cannot_write, writing_several
from tarot_sim.base.language import N_, _
from tarot_sim.engine.run.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.contracts import CALL, CARD, DISCARD
from tarot_sim.game.records import Json
from tarot_sim.players.levels import DEFAULT_LEVEL, PlayerLike
from tarot_sim.reports.document import Data, Part, Picture, Section, as_markdown, as_page
from tarot_sim.reports.sections import (
    at_the_table,
    card_worth,
    counting_methods,
    how_often_made,
    level_effects,
    what_to_bid,
    what_to_do,
)
from tarot_sim.reports.sections.rules_of_thumb import parts_on

DEFAULT_DEALS = 9_000_000
CALLING = N_("Which Roi should I call?")
SECTIONS: dict[str, Callable[[Study], Iterable[Part]]] = {
    what_to_do.QUESTION: what_to_do.parts,
    what_to_bid.QUESTION: what_to_bid.parts,
    counting_methods.QUESTION: counting_methods.parts,
    CALLING: partial(parts_on, CALL),
    N_("How should I discard?"): partial(parts_on, DISCARD),
    N_("What should I lead?"): partial(parts_on, CARD),
    how_often_made.QUESTION: how_often_made.parts,
    card_worth.QUESTION: card_worth.parts,
    at_the_table.QUESTION: at_the_table.parts,
    level_effects.QUESTION: level_effects.parts,
}
MANIFEST = "tarot-sim-report.json"
PAGE = "index.html"
MARKDOWN = "README.md"
# Every name that a report can use, or that an earlier one did, so that a clash is found at once.
FIGURES = (
    *("made-imposed", "made-free", "score-imposed", "score-free"),
    *("poignee-imposed", "poignee-free"),
    *(f"thresholds-{measure}" for measure in ("chavey", "atouts", "count")),
    *("grid", "losses", "worth", "petit", "poignee", "contracts", "levels"),
)
TABLES = (
    *("success", "thresholds", "grid", "losses", "count", "call", "ecart", "lead"),
    *("worth", "petit", "table", "levels"),
)
NAMES = {*(f"{name}.png" for name in FIGURES), *(f"{name}.csv" for name in TABLES)}


@dataclass(frozen=True)
class Report:
    """A report that was written: its CSV files as `tables`, and the questions `left_out`."""

    folder: Path
    about: Json
    files: list[str]
    tables: dict[str, pd.DataFrame]
    left_out: list[str]

    def to_json(self) -> Json:
        """What the manifest holds."""
        return {**self.about, "files": self.files, "left_out": self.left_out}


def report(
    out: str | PathLike[str],
    deals: int = DEFAULT_DEALS,
    *,
    players: int = 4,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    defence_level: PlayerLike | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Report:
    """Play about so many deals in all, and write `index.html` with its figures and tables."""
    settings = Settings.checked(players, rules, level, seed, defence_level=defence_level)
    engine = Engine(**where)
    within("deals", deals, 1, MOST_DEALS)
    return publish(Path(out), lambda: conduct(settings, deals, engine))


def report_from(
    source: str | PathLike[str], out: str | PathLike[str], **where: Unpack[Where]
) -> Report:
    """The parts of a report that a Parquet file from `simulate` allows."""
    return publish(Path(out), lambda: read_saved(Path(source), Engine(**where)))


def publish(folder: Path, make_study: Callable[[], Study], page: str = PAGE) -> Report:
    """Make the study and write its report. `page` is PAGE, or MARKDOWN for a repository."""
    with _claiming(folder, page) as earlier, writing_several() as draft_for:
        manifest = draft_for(folder / MANIFEST)
        study = make_study()
        sections = [
            Section(_(question), list(parts(study)))
            for question, parts in SECTIONS.items()
            if question != CALLING or study.settings.players == 5
        ]
        answered = [section for section in sections if section.parts]
        parts = [part for section in answered for part in section.parts]
        tables = {part.name: part.frame for part in parts if isinstance(part, Data)}
        files = {part.name: part.png for part in parts if isinstance(part, Picture)}
        files |= {
            f"{name}.csv": frame.round(4).to_csv(index=False).encode()
            for name, frame in tables.items()
        }
        assert files.keys() <= NAMES

        stored = study.source or {}
        about = study.settings.to_json() | {"deals": study.deals}
        about |= {key: stored[key] for key in ("version", "players_version") if key in stored}
        left_out = [section.question for section in sections if not section.parts]
        title = _(
            "French Tarot at {players} players: a strategy report", players=study.settings.players
        )
        render = as_page if page == PAGE else as_markdown
        files[page] = render(title, _opening(study, about, left_out), answered).encode()

        written = Report(folder, about, sorted(files), tables, left_out)
        manifest.write_text(json.dumps(written.to_json(), indent=1) + "\n", "utf-8")
        for name, data in files.items():  # all become visible together, when the drafts close
            draft_for(folder / name).write_bytes(data)
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
    return written


def _opening(study: Study, about: Json, left_out: list[str]) -> list[str]:
    lines = [
        study.settings.describe(study.deals),
        _(
            "Simulated by tarot-sim {version}, with version {players_version} of its players. Other"
            " players would give other figures.",
            version=about["version"],
            players_version=about["players_version"],
        ),
    ]
    if study.source:
        lines.append(
            _(
                "A saved simulation holds only the bids that were chosen, so imposed contracts"
                " and the worth of each card are left out."
            )
        )
    if left_out:
        message = N_("Left out, for want of the deals that they need: {questions}")
        lines.append(_(message, questions=" ".join(left_out)))
    return lines


@contextmanager
def _claiming(folder: Path, page: str) -> Iterator[set[str]]:
    """Yield the files of an earlier report there. A new folder goes again if the work fails."""
    existed = folder.is_dir()
    ours = NAMES | {page}
    try:
        folder.mkdir(exist_ok=True)
        manifest = folder / MANIFEST
        listed = json.loads(manifest.read_bytes())["files"] if manifest.exists() else ()
        earlier = ours & set(listed)
    except OSError as error:
        raise cannot_write(folder, error) from None
    except (ValueError, KeyError, TypeError):
        earlier = set()
        ours = ours | {MANIFEST}
    if clashes := sorted(name for name in ours - earlier if (folder / name).exists()):
        raise FileError(
            _(
                "{path} is not from an earlier report, and would be overwritten. Choose another"
                " folder.",
                path=folder / clashes[0],
            )
        )
    try:
        yield earlier
    except BaseException:
        if not existed and not any(folder.iterdir()):
            folder.rmdir()
        raise
