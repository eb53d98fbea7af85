"""The commands about whole games: dealing, playing, replaying and scoring them."""

import json
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tarot_sim.base.errors import OptionError, TarotError, at_line
from tarot_sim.base.files import check_suffix, writing
from tarot_sim.base.language import N_, _
from tarot_sim.cli import options as shared
from tarot_sim.cli.options import FILE, Command, option, refuse_with, running
from tarot_sim.cli.terminal import answer_each, say, show
from tarot_sim.game.rules import load_rules

if TYPE_CHECKING:
    from tarot_sim.game.records import Record

CHELEMS = click.Choice(["announced", "unannounced", "failed", "defence"], case_sensitive=False)
NAMES = option("--names", N_("The players' names, such as Nord,Est,Sud,Ouest."))
ONE_DONNE = ("contract", "bouts", "points", "petit_au_bout", "poignees", "chelem", "alone")


def _points(text: str) -> float:
    return float(text.replace(",", "."))


@click.command(cls=Command, help=N_("Score a donne line by line, or total a score sheet."))
@option("--contract", N_("prise, garde, garde_sans or garde_contre."))
@option("--bouts", N_("In the attack's pile at the end."), type=int)
@option("--points", N_("The attack's card points."), type=_points, metavar="NUMBER")
@option(
    "--petit-au-bout",
    N_("The side that took it."),
    type=click.Choice(["attack", "defence"], case_sensitive=False),
)
@option(
    "--poignee poignees",
    N_("Once for each poignée shown."),
    type=click.Choice(["simple", "double", "triple"], case_sensitive=False),
    multiple=True,
)
@option("--chelem", N_("failed and defence can go together."), type=CHELEMS, multiple=True)
@option("--alone", N_("At 5, the taker had no partner."), is_flag=True)
@option("--file", N_("A CSV or xlsx score sheet, with a row for each donne."), type=FILE)
@shared.together(
    NAMES, option("--players", N_("3, 4 or 5."), type=int), shared.rules, shared.output
)
def score(
    file: Path | None,
    names: str | None,
    players: int | None,
    rules: str,
    as_json: bool,
    **donne: Any,
) -> None:
    from tarot_sim.analysis.scoring import score, score_sheet

    if file:
        refuse_with("--file", *ONE_DONNE)
        show(score_sheet.score_file(file, names=names, players=players, rules=rules), as_json)
    elif None in (donne["contract"], donne["bouts"], donne["points"]):
        raise OptionError(_("Give --contract, --bouts and --points, or a score sheet with --file."))
    else:
        players = (5 if donne["alone"] else 4) if players is None else players
        show(score.score(**donne, players=players, rules=rules), as_json)


def _write_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)


@click.command(cls=Command, help=N_("Deal as at a table, play a partie, or make a worksheet."))
@shared.together(shared.deals(1), NAMES)
@option(
    "--misdeal misdeals",
    N_("The dealer of this donne misdeals, and may not bid."),
    type=int,
    multiple=True,
    metavar="N",
)
@option("--play", N_("Play the donnes, and print the score sheet."), is_flag=True)
@option("--out", N_("A .jsonl file for the records."), type=FILE)
@option("--worksheet", N_("Print so many borderline hands for a class."), type=int, metavar="N")
@option("--answers", N_("A file for the worksheet's answers; by default, a last page."), type=FILE)
@option("--players", N_("3, 4 or 5."), type=int)
@shared.together(shared.level, shared.rules, shared.seed, shared.output)
def deal(
    out: Path | None, worksheet: int | None, answers: Path | None, as_json: bool, **options: Any
) -> None:
    from tarot_sim.analysis.bidding import worksheet as worksheets
    from tarot_sim.analysis.games import partie

    with ExitStack() as stack:
        if worksheet is None:
            if answers:
                raise OptionError(_("--answers goes with --worksheet."))
            draft = (
                stack.enter_context(writing(out)) if out and check_suffix(out, ".jsonl") else None
            )
            dealt = partie.deal(**options)
            if draft:
                _write_lines(draft, dealt.records())
            show(dealt, as_json)
            return
        refuse_with("--worksheet", "deals", "names", "misdeals", "play", "out")
        draft = stack.enter_context(writing(answers)) if answers else None
        chosen = {
            name: options[name]
            for name in ("players", "level", "rules", "seed")
            if options[name] is not None
        }
        with running(chosen) as keywords:
            sheet = worksheets.worksheet(worksheet, **keywords)
        show(sheet, as_json)
        if draft:
            draft.write_text(sheet.answers() + "\n", "utf-8")
        elif not as_json:
            print(f"\f\n{sheet.answers()}")


@click.command(cls=Command, help=N_("Play each record of a file on to its end."))
@click.argument("file", type=FILE)
@option("--out", N_("A .jsonl file for the records."), type=FILE)
@option("--repeat", N_("Play each so many times, varying among close choices."), default=1)
@shared.together(
    shared.level, shared.defence_level, shared.rules, shared.seed, shared.threads, shared.output
)
def play(file: Path, out: Path | None, as_json: bool, **options: Any) -> None:
    from tarot_sim.analysis.games import playing as games
    from tarot_sim.formats.game_files import entries

    rules = load_rules(options["rules"])

    def records() -> Iterator["Record"]:
        for line, text in entries(file):
            try:
                yield games.playable(text, rules)
            except TarotError as error:
                raise at_line(error, line) from None

    if out:
        check_suffix(out, ".jsonl")
        with writing(out) as draft, running(options) as keywords:
            _write_lines(draft, (game.to_json() for game in games.play(records(), **keywords)))
        return
    for number, game in enumerate(games.play(records(), **options)):
        print(end="\n" * bool(number and not as_json))
        show(game, as_json)


@click.command(
    cls=Command,
    help=N_(
        "Check and score each game of a file, trick by trick.\n\nFILE holds JSON records or"
        " games in plain text (- for standard input)."
    ),
)
@click.argument("file", type=FILE, required=False)
@option("--review", N_("Grade each decision by the points that it lost."), is_flag=True)
@option(
    "--deal",
    N_("In place of FILE: this row of simulate, with the same settings."),
    type=int,
    metavar="N",
)
@shared.together(
    shared.table,
    shared.threads,
    shared.output,
)
def replay(
    file: Path | None,
    review: bool,
    deal: int | None,
    threads: int | None,
    as_json: bool,
    **options: Any,
) -> int:
    from tarot_sim.analysis.decisions import review as reviews
    from tarot_sim.analysis.games import playing as games
    from tarot_sim.analysis.games.transcript import up_to_fault
    from tarot_sim.engine.position import IllegalCard
    from tarot_sim.formats.game_files import entries

    rules = load_rules(options["rules"])

    def answer(record: Any) -> None:
        try:
            game = games.replay(record, rules=rules)
        except IllegalCard as error:
            if not as_json:
                print(up_to_fault(error.position), flush=True)
            raise
        if game.contradicts_its_record:
            say(_("The record gives another result than the one that its cards give."))
        if not review:
            show(game, as_json)
            return
        with running({"threads": threads}) as keywords:
            graded = reviews.review(game, level=options["level"], seed=options["seed"], **keywords)
        show(graded, as_json)

    if file:
        refuse_with("FILE", "deal", "defence_level")
        return answer_each(entries(file), answer, as_json)
    if deal is None:
        raise OptionError(_("Give a FILE of games, or --deal."))
    answer(games.replay_deal(deal, **options))
    return 0
