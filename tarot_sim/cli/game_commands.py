"""The commands about whole games: playing them on, replaying and reviewing them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import tarot_sim
from tarot_sim.base.errors import OptionError, TarotError
from tarot_sim.base.files import check_suffix, writing
from tarot_sim.base.language import N_, _
from tarot_sim.cli import options as shared
from tarot_sim.cli.options import FILE, OUTPUT, Command, option, refuse_with, running
from tarot_sim.cli.terminal import (
    BAD_INPUT,
    answer_each,
    complain,
    error_line,
    in_one_language,
    put,
    say,
    show,
)

if TYPE_CHECKING:
    from tarot_sim import Game


@click.command(cls=Command, help=N_("Play each record of a file on to its end."))
@click.argument("file", type=FILE)
@option("--out", N_("A .jsonl file for the records."), type=OUTPUT)
@option("--repeat", N_("Play each so many times, varying among close choices."), default=1)
@shared.together(
    shared.level, shared.defence_level, shared.rules, shared.seed, shared.threads, shared.output
)
def play(file: Path, out: Path | None, as_json: bool, **options: Any) -> int:
    """Run `play` on each record of the file."""
    with in_one_language(as_json or out is not None):
        if out:
            return _play_into(out, file, options)
        status = 0
        for number, found in enumerate(_played(file, options)):
            if number and not as_json:
                put("")
            if isinstance(found, TarotError):
                status = BAD_INPUT
                if as_json:
                    put(error_line(found))
            else:
                show(found, as_json)
        return status


def _played(file: Path, options: dict[str, Any]) -> Iterator["Game | TarotError"]:
    from tarot_sim.analysis.games.playing import play_each
    from tarot_sim.formats.records.game_files import entries

    lines = []

    def texts() -> Iterator[str]:
        for line, text in entries(file):
            lines.append(line)
            yield text

    for place, found in play_each(texts(), **options):
        if isinstance(found, TarotError):
            found = found.at_line(lines[place])
            complain(found)
        yield found


def _play_into(out: Path, file: Path, options: dict[str, Any]) -> int:
    check_suffix(out, ".jsonl")
    games = errors = 0
    with writing(out) as draft, draft.open("w", encoding="utf-8") as written:
        with running(options) as keywords:
            for found in _played(file, keywords):
                if isinstance(found, TarotError):
                    errors += 1
                    print(error_line(found), file=written)
                else:
                    games += 1
                    print(json.dumps(found.to_json()), file=written)
        if not games:
            raise OptionError(_("No game could be played, so {path} was not written.", path=out))
    return BAD_INPUT if errors else 0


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
    "--seat", N_("With --review, grade this seat alone; with --deal, as for simulate."), type=int
)
@option(
    "--deal",
    N_("In place of FILE: this row of simulate, with the same settings."),
    type=int,
    metavar="N",
)
@shared.opponents
@shared.together(shared.given, shared.imposed_contract, shared.table, shared.threads, shared.output)
def replay(
    file: Path | None,
    review: bool,
    opponents: str | None,
    seat: int | None,
    deal: int | None,
    threads: int | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Run `replay` or `replay_deal`, then with --review, `review`."""
    from tarot_sim.formats.records.game_files import entries
    from tarot_sim.formats.records.transcript import with_a_fault
    from tarot_sim.players.levels import check_named
    from tarot_sim.position.faults import IllegalCardError
    from tarot_sim.position.questions import as_told

    rules = tarot_sim.load_rules(options["rules"])
    check_named(options["level"])
    is_simulated = options["given"] or options["contract"]
    if seat is not None and not review and not is_simulated:
        raise OptionError(_("--seat goes with --review."))
    if opponents is not None and not review:
        raise OptionError(_("--opponents goes with --review."))

    reviews: list[tarot_sim.Review] = []

    def answer(record: Any) -> None:
        try:
            game = as_told(record, rules) if review else tarot_sim.replay(record, rules=rules)
        except IllegalCardError as error:
            if not as_json:
                put(with_a_fault(tarot_sim.Position(error.accepted).tricks(), error.card or ""))
            raise
        for contradiction in game.contradictions:
            say(contradiction)
        if not review:
            show(game, as_json)
            return
        grading = {"level": options["level"], "seed": options["seed"], "threads": threads}
        with running(grading) as keywords:
            graded = tarot_sim.review(game, seat=seat, opponents=opponents, **keywords)
        show(graded, as_json)
        if not as_json:
            reviews.append(graded)

    if file:
        refuse_with("FILE", "deal", "defence_level", "given", "contract")
        status = answer_each(entries(file), answer, as_json)
        for player in tarot_sim.player_records(reviews) if len(reviews) > 1 else ():
            put("")
            show(player, as_json)
        return status
    if deal is None:
        raise OptionError(_("Give a FILE of games, or --deal."))
    answer(tarot_sim.replay_deal(deal, seat=seat if is_simulated else None, **options))
    return 0
