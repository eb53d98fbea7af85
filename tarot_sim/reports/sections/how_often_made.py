"""How often is a contract made?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from tarot_sim.analysis.studies.study import Study
from tarot_sim.base.language import N_, _, number
from tarot_sim.engine import effort
from tarot_sim.engine.estimates import Estimate
from tarot_sim.formats.page import Grid, Verdict
from tarot_sim.game.contracts import POIGNEES
from tarot_sim.reports.document import Data, Heading, Part, Picture
from tarot_sim.reports.style import caption, new_figure
from tarot_sim.reports.success_plots import plot_success, shown_atouts

QUESTION = N_("How often is a contract made?")
AUCTIONS = {
    "imposed": (
        N_("When the contract is imposed"),
        N_(
            "Every hand of the kind plays the contract, and nobody else bids. These rows guide a"
            " bid."
        ),
    ),
    "free": (
        N_("When the contract is freely bid"),
        N_("Only hands that chose the contract count, so they are the best of their kind."),
    ),
}
WITH_BOUTS = (
    N_("{atouts} with no bout"),
    N_("{atouts} with one bout"),
    N_("{atouts} with two bouts"),
    N_("{atouts} with three bouts"),
)


def parts(study: Study) -> Iterator[Part]:
    """The answer, then its figures and tables."""
    table = study.success
    auctions = [name for name in AUCTIONS if (table["auction"] == name).any()]
    yield Verdict(_answer(table, auctions[0]))
    yield _(
        "Bouts and atouts are as dealt, before the chien. A dot marks a cell with under {thin}"
        " deals,"
        " and hatching or a dash one that cannot happen.",
        thin=effort.THIN,
    )
    for auction in auctions:
        heading, explanation = map(_, AUCTIONS[auction])
        yield from (Heading(heading), explanation)
        contracts = table["contract"].unique()
        for value in ("made", "score"):
            figure = new_figure(0.5 + 1.7 * len(contracts))
            for contract, ax in zip(contracts, figure.subplots(len(contracts)), strict=True):
                plot_success(table, contract, auction, value, ax=ax)
            caption(figure, f"{heading}. {study.settings.describe(_deals(table, auction))}")
            yield Picture.of(f"{value}-{auction}", heading, figure)
        yield _("How often a garde is made, with the number of deals in brackets:")
        yield _garde_grid(table, auction, study.settings.players)
    yield Heading(_("With a poignée"))
    yield _(
        "The poignée is the one held when play starts. A bidder has not seen the chien, and"
        " cannot count on it."
    )
    for auction in auctions:
        figure = new_figure(7.3)
        heading = _(AUCTIONS[auction][0])
        for bouts, ax in enumerate(figure.subplots(4)):
            plot_success(table, "garde", auction, bouts=bouts, ax=ax)
        caption(figure, f"{heading}. {study.settings.describe(_deals(table, auction))}")
        yield Picture.of(f"poignee-{auction}", heading, figure)
    yield Data("success", table)


def _deals(table: pd.DataFrame, auction: str) -> int:
    return int(
        table["deals"][(table["auction"] == auction) & table["poignee"].isin(POIGNEES)].sum()
    )


def _gardes(table: pd.DataFrame, auction: str) -> pd.DataFrame:
    return table[
        (table["auction"] == auction) & (table["contract"] == "garde") & (table["poignee"] == "any")
    ]


def _answer(table: pd.DataFrame, auction: str) -> str:
    gardes = _gardes(table, auction)
    fewest = gardes[gardes["made"] >= 0.5].groupby("bouts")["atouts"].min()
    if fewest.empty:
        return _("There are too few deals to say.")
    kinds = ", ".join(
        _(WITH_BOUTS[int(str(bouts))], atouts=atouts) for bouts, atouts in fewest.items()
    )
    if auction == "imposed":
        return _(
            "An imposed garde is made more often than not from this many atouts: {kinds}.",
            kinds=kinds,
        )
    return _(
        "A freely bid garde is made more often than not from this many atouts: {kinds}.",
        kinds=kinds,
    )


def _garde_grid(table: pd.DataFrame, auction: str, players: int) -> Grid:
    cells = _gardes(table, auction).set_index(["atouts", "bouts"])

    def cell(atouts: int, bouts: int) -> str:
        if (atouts, bouts) not in cells.index:
            return "–"
        row = cells.xs((atouts, bouts))
        *made, deals = np.array(row[["made", "made_low", "made_high", "deals"]], float)
        shown = Estimate(*made).as_percent(0) if np.isfinite(made[0]) else "·"
        return f"{shown} ({number(deals)})"

    header = (
        "Atouts",
        *(_("Bouts: {bouts}", bouts=bouts) for bouts in range(4)),
    )
    return Grid(
        header, [(str(n), *(cell(n, bouts) for bouts in range(4))) for n in shown_atouts(players)]
    )
