"""How far do the players matter?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from tarot_sim.analysis.studies.study import LEVEL_PAIRINGS, Study
from tarot_sim.analysis.studies.survey import THIN
from tarot_sim.base.language import N_, _, number
from tarot_sim.engine.estimates import mean, rate
from tarot_sim.formats.page import Grid, Verdict
from tarot_sim.game.contracts import BEGINNER, EXPERT, LEVELS
from tarot_sim.reports.document import Data, Part, Picture
from tarot_sim.reports.style import caption, heat_map, new_figure, tidy

QUESTION = N_("How far do the players matter?")


def parts(study: Study) -> Iterator[Part]:
    if study.levels is None or study.levels.weight < THIN:
        return
    deals, levels = int(study.levels.weight), range(len(LEVELS))
    made = {pair: rate(study.levels, ("made", n)) for n, pair in enumerate(LEVEL_PAIRINGS)}
    yield Verdict(
        _(
            "The same contracts are made {low} of the time by a beginner against experts, {even}"
            " among experts, and {high} by an expert against beginners.",
            low=made[BEGINNER, EXPERT].as_percent(0),
            even=made[EXPERT, EXPERT].as_percent(0),
            high=made[EXPERT, BEGINNER].as_percent(0),
        )
    )
    figure, values = (
        new_figure(3.6),
        np.array([[100 * made[a, d].value for d in levels] for a in levels]),
    )
    ax = heat_map(figure.subplots(), values, np.isfinite(values), LEVELS, LEVELS, (0, 100), number)
    tidy(ax, _("The defence's level"), _("The attack's level"), _("Contracts made (%)"))
    caption(
        figure,
        _(
            "The same {deals} contracts in each cell, as the club level bids them. Rules: {rules}.",
            deals=number(deals),
            rules=study.settings.rules,
        ),
    )
    yield Picture.of("levels", _("Contracts made (%)"), figure)
    yield Grid(
        (_("Attack, against"), *LEVELS),
        [(LEVELS[a], *(made[a, d].as_percent() for d in levels)) for a in levels],
    )
    rows = [
        {"attack": LEVELS[a], "defence": LEVELS[d], "deals": deals}
        | {
            k: float(v)
            for k, v in (
                made[a, d].to_columns("made")
                | mean(study.levels, {("margin_halves", n): 0.5}).to_columns("margin")
            ).items()
        }
        for n, (a, d) in enumerate(LEVEL_PAIRINGS)
    ]
    yield Data("levels", pd.DataFrame(rows))
