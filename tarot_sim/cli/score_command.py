"""The command that scores a donne, or a score sheet."""

from pathlib import Path
from typing import Any

import click

from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import N_, _
from tarot_sim.cli import options as shared
from tarot_sim.cli.options import FILE, Command, option, refuse_with
from tarot_sim.cli.terminal import show

CHELEMS = ("announced", "unannounced", "failed", "defence", "defence-announced", "defence-failed")
ONE_DONNE = ("contract", "bouts", "points", "petit_au_bout", "poignees", "chelem", "alone")


@click.command(cls=Command, help=N_("Score a donne line by line, or total or rank a score sheet."))
@option("--contract", N_("prise, garde, garde_sans or garde_contre."))
@option("--bouts", N_("In the attack's pile at the end."), type=int)
@option("--points", N_("The attack's card points."), type=shared.points, metavar="NUMBER")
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
@option(
    "--chelem",
    N_("announced, unannounced, failed, defence, defence-announced or defence-failed."),
    type=click.Choice(CHELEMS, case_sensitive=False),
    multiple=True,
    metavar="KIND",
)
@option("--alone", N_("At 5, the taker had no partner."), is_flag=True)
@option("--file", N_("A CSV, xlsx or ods score sheet, with a row for each donne."), type=FILE)
@shared.together(
    shared.sheet, shared.ignore, shared.names, shared.players_if_said, shared.rules, shared.output
)
def score(
    file: Path | None,
    sheet: str | None,
    ignore: tuple[str, ...],
    names: str | None,
    players: int | None,
    rules: str,
    as_json: bool,
    **donne: Any,
) -> None:
    """Run `score`, or with --file, `score_file`, without the whole API, which is slow to load."""
    if file:
        from tarot_sim.analysis.scoring.totals import score_file

        refuse_with("--file", *ONE_DONNE)
        totals = score_file(
            file, names=names, players=players, rules=rules, sheet=sheet, ignore=ignore
        )
        show(totals, as_json)
        return
    if None in (donne["contract"], donne["bouts"], donne["points"]):
        raise OptionError(_("Give --contract, --bouts and --points, or a score sheet with --file."))
    from tarot_sim.analysis.scoring import one_donne

    refuse_with("--contract", "names", "sheet", "ignore")
    if players is None:
        players = 5 if donne["alone"] else 4
    show(one_donne.score(**donne, players=players, rules=rules), as_json)
