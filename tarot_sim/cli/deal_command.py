"""The command that deals: donnes, a partie, a duplicate's boards or a worksheet."""

import json
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

import tarot_sim
from tarot_sim.base.errors import OptionError
from tarot_sim.base.files import check_suffix, writing, writing_several
from tarot_sim.base.language import N_, _
from tarot_sim.cli import options as shared
from tarot_sim.cli.options import FILE, OUTPUT, Command, option, refuse_with, running
from tarot_sim.cli.terminal import put, show
from tarot_sim.formats.display.page import as_text


@click.command(
    cls=Command, help=N_("Deal as at a table, play a partie, or make boards or a worksheet.")
)
@shared.together(shared.deals(1), shared.names)
@option(
    "--misdeal misdeals",
    N_("The dealer of this donne misdeals, and may not bid."),
    type=int,
    multiple=True,
    metavar="N",
)
@shared.given
@option("--play", N_("Play the donnes, and print the score sheet."), is_flag=True)
@option(
    "--out",
    N_(
        "A .jsonl file for the records; for boards, also .pdf; for a worksheet, .txt, .pdf or"
        " .html."
    ),
    type=OUTPUT,
)
@option("--duplicate", N_("Make so many boards for a duplicate."), type=int, metavar="N")
@option("--worksheet", N_("Make so many exercises for a class."), type=int, metavar="N")
@option("--topic", N_("Of the worksheet: bid (the default), call, ecart, lead, card or ending."))
@option("--idea", N_("That every exercise turns on, such as force or chase_petit."), metavar="CODE")
@option("--positions", N_("Make the worksheet from the positions of this file."), type=FILE)
@option("--difficulty", N_("Of the worksheet: easy, medium or hard."))
@option(
    "--answers",
    N_("A .txt file for the worksheet's answers; by default, a last page."),
    type=OUTPUT,
)
@shared.together(shared.players_if_said, shared.level, shared.rules, shared.seed, shared.output)
def deal(
    out: Path | None,
    duplicate: int | None,
    worksheet: int | None,
    answers: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Run `deal`; with --duplicate, `deal_duplicate`; or with --worksheet, `worksheet`."""
    if options["positions"]:
        refuse_with("--positions", "worksheet", "topic", "idea", "difficulty", "given", "players")
    if worksheet is not None or options["positions"]:
        refuse_with("--worksheet", "deals", "names", "misdeals", "play", "duplicate")
        _worksheet(worksheet, out, answers, as_json, options)
        return
    if answers:
        raise OptionError(_("--answers goes with --worksheet."))
    refuse_with("deal", "topic", "idea", "difficulty")
    del options["topic"], options["idea"], options["difficulty"], options["positions"]
    if duplicate is not None:
        refuse_with("--duplicate", "deals", "names", "misdeals", "play")
        _duplicate(duplicate, out, as_json, options)
        return
    if out:
        check_suffix(out, ".jsonl")
    with writing(out) if out else nullcontext() as draft:
        partie = tarot_sim.deal(**options)
        if draft:
            _save_records(partie.records(), draft)
    show(partie, as_json)


def _save_records(records: list[dict[str, Any]], path: Path) -> None:
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")


def _duplicate(size: int, out: Path | None, as_json: bool, options: dict[str, Any]) -> None:
    if options["players"] not in (None, 4):
        raise OptionError(_("A duplicate is played by four."))
    suffix = out and check_suffix(out, ".pdf", ".jsonl")
    chosen = {name: options[name] for name in ("given", "rules", "level", "seed")}
    with writing(out) if out else nullcontext() as draft:
        boards = tarot_sim.deal_duplicate(size, **chosen)
        if draft and suffix == ".pdf":
            from tarot_sim.reports.board_sheets import save_duplicate

            save_duplicate(boards, draft)
        elif draft:
            _save_records(boards.records(), draft)
    if out and not as_json:
        put("\n\n".join(map(as_text, boards.summary())))
    else:
        show(boards, as_json)


def _worksheet(
    hands: int | None,
    out: Path | None,
    answers: Path | None,
    as_json: bool,
    options: dict[str, Any],
) -> None:
    names = ("players", "level", "rules", "seed", "given", "topic", "idea", "difficulty")
    chosen = {name: options[name] for name in names if options[name] is not None}
    with writing_several() as draft_for:
        if answers:
            if answers.suffix:
                check_suffix(answers, ".txt", ".md")
            draft = draft_for(answers)
        if out:
            from tarot_sim.reports.handouts import SUFFIXES, save_worksheet

            check_suffix(out, *SUFFIXES)
            handout = draft_for(out)
        with running(chosen) as keywords:
            if hands is None:
                keywords.pop("given", None)
                sheet = tarot_sim.worksheet_of(options["positions"], **keywords)
            else:
                sheet = tarot_sim.worksheet(hands, **keywords)
        if answers:
            draft.write_text(sheet.answers() + "\n", "utf-8")
        if out:
            save_worksheet(sheet, handout, answers=not answers)
    if as_json or not out:
        show(sheet, as_json)
    if not (answers or as_json or out):
        put(f"\f\n{sheet.answers()}")
