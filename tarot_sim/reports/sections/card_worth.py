"""What is a card worth?"""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from tarot_sim.analysis.bidding.counts import held, terms_of
from tarot_sim.analysis.studies.study import Study
from tarot_sim.analysis.studies.survey import THIN, Sample
from tarot_sim.base.language import N_, _, number
from tarot_sim.engine.compiled.orders import PETIT_LOST, PETIT_SAVED
from tarot_sim.engine.estimates import Estimate, Z, effective_deals, mean, rate, share
from tarot_sim.engine.tallies import Floats, Moments
from tarot_sim.formats.page import Grid, Verdict
from tarot_sim.game.cards import BOUTS, MAJORS, TRUMPS, VALET, of_rank
from tarot_sim.game.contracts import GARDE, PRISE
from tarot_sim.kernel.pack import SUIT
from tarot_sim.reports.document import Data, Heading, Part, Picture
from tarot_sim.reports.style import BLUE, ORANGE, bars, caption, new_figure, tidy

QUESTION = N_("What is a card worth?")
FEATURES = {
    "vingt_et_un": N_("The 21"),
    "excuse": N_("The Excuse"),
    "petit": N_("The Petit"),
    "major": N_("A trump from 16 to 20"),
    "trump": N_("A trump from 2 to 15"),
    "rois": N_("A Roi"),
    "dames": N_("A Dame"),
    "cavaliers": N_("A Cavalier"),
    "valet": N_("A Valet"),
    "void": N_("A void"),
    "singleton": N_("A singleton"),
    "length": N_("Each card past the fourth in a suit"),
}
STRONGEST = 0.3  # the share of hands that might take


def worths(sample: Sample) -> tuple[dict[str, Estimate], dict[str, Estimate], int]:
    """By regression: what each feature adds to a garde's margin and score; on how many hands."""
    used = np.isfinite(sample.garde_margin) & (
        sample.chavey >= np.quantile(sample.chavey, 1 - STRONGEST)
    )
    hands, weights = sample.hands[used], sample.weights[used]
    lengths = np.stack([held(hands, SUIT[suit]) for suit in range(4)])
    times = terms_of(hands) | {
        "major": held(hands, MAJORS - BOUTS),
        "trump": held(hands, TRUMPS - MAJORS - BOUTS),
        "valet": held(hands, of_rank(VALET)),
        "void": (lengths == 0).sum(0),
        "singleton": (lengths == 1).sum(0),
    }
    design = np.stack([*(times[name] for name in FEATURES), np.ones(len(hands))], 1)
    inverse = np.linalg.pinv(design.T @ (design * weights[:, None]))

    def fit(values: Floats) -> dict[str, Estimate]:
        slopes = inverse @ design.T @ (weights * values)
        pulls = design * (weights * (values - design @ slopes))[:, None] @ inverse
        margins = Z * np.sqrt((pulls**2).sum(0))
        return {
            name: Estimate(s, s - m, s + m)
            for name, s, m in zip(FEATURES, slopes, margins, strict=False)
        }

    return fit(sample.garde_margin[used]), fit(sample.scores[used, GARDE]), len(hands)


def parts(study: Study) -> Iterator[Part]:
    if study.bidding:
        yield from _cards(study, study.bidding.sample)
    yield from _petit(study, study.table["petit"])
    yield from _chien(study.table["chien"][PRISE : GARDE + 1].pooled(0))


def _cards(study: Study, sample: Sample) -> Iterator[Part]:
    margins, scores, hands = worths(sample)
    yield Verdict(
        _(
            "In place of a small suit card, the 21 brings a garde {vingt_et_un} card points, the"
            " Excuse"
            " {excuse}, the Petit {petit}, a Roi {rois} and a small trump {trump}.",
            **{name: margin.as_number(sign=False) for name, margin in margins.items()},
        )
    )
    yield _(
        "Other things are held equal by a regression on the stronger hands. A bout also lowers"
        " the target, and that is counted."
    )
    figure, unit = new_figure(4.4), _("Card points against the target, at garde")
    bars(figure.subplots(), [_(name) for name in FEATURES.values()], [*margins.values()], unit)
    caption(figure, study.settings.describe(hands))
    yield Picture.of("worth", unit, figure)
    yield Grid(
        ("", _("Card points"), _("Score")),
        [
            (_(text), margins[name].as_number(), scores[name].as_number())
            for name, text in FEATURES.items()
        ],
    )
    rows = [
        {"feature": name, "deals": hands}
        | margins[name].to_columns("points")
        | scores[name].to_columns("score")
        for name in FEATURES
    ]
    yield Data("worth", pd.DataFrame(rows))


def _petit(study: Study, cells: Moments) -> Iterator[Part]:
    """From cells by the Petit's fate, the petit au bout and the atouts."""
    holding = cells[PETIT_SAVED:].pooled(0, 1)
    atouts = np.flatnonzero(effective_deals(holding) >= THIN)
    if not len(atouts):
        return
    lost, at_the_end = (
        share(cells[PETIT_LOST].pooled(0), holding)[atouts],
        share(cells[PETIT_SAVED, 1], holding)[atouts],
    )
    yield Heading(_("The taker's Petit"))
    usual = np.flatnonzero(holding.weight[atouts] >= holding.weight.max() / 10)
    few, many = usual[0], usual[-1]
    yield Verdict(
        _(
            "With {few} atouts the taker loses the Petit {often} of the time; with {many},"
            " {seldom}.",
            few=atouts[few],
            often=lost[few].as_percent(),
            many=atouts[many],
            seldom=lost[many].as_percent(),
        )
    )
    ax = (figure := new_figure(3.6)).subplots()
    for name, fate, colour, marker in (
        (_("lost"), lost, ORANGE, "s"),
        (_("taken to the last trick"), at_the_end, BLUE, "o"),
    ):
        ax.plot(atouts, 100 * fate.value, color=colour, marker=marker, label=name)
        ax.fill_between(
            atouts, 100 * fate.low, 100 * fate.high, color=colour, alpha=0.2, linewidth=0
        )
    ax.set_xticks(atouts)
    ax.legend(frameon=False)
    tidy(ax, _("Atouts as dealt, Excuse included"), _("Share of deals (%)"), _("The taker's Petit"))
    caption(figure, study.settings.describe(int(holding.weight.sum())))
    yield Picture.of("petit", _("The taker's Petit"), figure)
    deals = holding.weight[atouts].astype(int)
    rows = [
        (str(n), number(deals[i]), lost[i].as_percent(), at_the_end[i].as_percent())
        for i, n in enumerate(atouts)
    ]
    yield Grid(("Atouts", _("Deals"), _("lost").capitalize(), "Petit au bout"), rows)
    yield Data(
        "petit",
        pd.DataFrame(
            {"atouts": atouts, "deals": deals}
            | lost.to_columns("lost")
            | at_the_end.to_columns("au_bout")
        ),
    )


def _chien(by_bouts: Moments) -> Iterator[Part]:
    everything = by_bouts.pooled()
    if everything.weight < THIN:
        return
    yield Heading(_("What the chien brings"))
    yield Verdict(
        _(
            "At a prise or a garde, the chien brings {points} card points and {atouts} atouts,"
            " with a bout {bout} of the time.",
            points=mean(everything, {"chien_halves": 0.5}).as_number(sign=False),
            atouts=mean(everything, "chien_atouts").as_number(2, sign=False),
            bout=share(by_bouts[1:].pooled(), everything).as_percent(),
        )
    )
    rows = [
        (
            name,
            number(by_bouts.weight[n]),
            rate(by_bouts[n], "made").as_percent() if by_bouts.weight[n] >= THIN else "·",
        )
        for n, name in enumerate(("0", "1", "2+"))
    ]
    yield Grid((_("Bouts in the chien"), _("Deals"), _("Made")), rows)
