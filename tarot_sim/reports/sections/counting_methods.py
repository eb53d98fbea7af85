"""Is Chavey's count right?"""

from collections.abc import Iterator

import pandas as pd

from tarot_sim.analysis.bidding.counts import TERMS
from tarot_sim.analysis.studies.study import Study
from tarot_sim.analysis.studies.survey import NEVER
from tarot_sim.analysis.studies.thresholds import MEASURES
from tarot_sim.base.language import N_, _, number
from tarot_sim.formats.page import Grid, Verdict, bid_name
from tarot_sim.game.contracts import CONTRACTS
from tarot_sim.players.club.chavey import THRESHOLDS
from tarot_sim.reports.document import Data, Heading, Part, Picture
from tarot_sim.reports.style import bars, caption, new_figure
from tarot_sim.reports.threshold_plots import draw_panels

QUESTION = N_("Is Chavey's count right?")
METHODS = {
    "chavey": N_("Chavey's count"),
    "refitted": N_("Chavey's, new thresholds"),
    "count": N_("The fitted count"),
}


def _starts(thresholds: tuple[int, ...]) -> list[str]:
    """A bid that a higher one starts before is never said."""
    return [
        str(start) if start < min(thresholds[bid:], default=NEVER) else _("never")
        for bid, start in enumerate(thresholds, 1)
    ]


def parts(study: Study) -> Iterator[Part]:
    if study.bidding is None:
        return
    bidding, players = study.bidding, study.settings.players
    losses = {name: loss.as_number(sign=False) for name, (loss, _hands) in bidding.losses.items()}
    yield Verdict(
        _(
            "On a hand worth a bid, following Chavey's count loses {chavey} points. With new"
            " thresholds it loses {refitted}, and the count fitted below loses {count}.",
            **losses,
        )
    )
    yield _(
        "A loss is the expected score under the advice of evaluate-hand, less that under the"
        " method's"
        " bid, over fresh hands that either would bid. For each hand, the advice is chosen on"
        " {deals}"
        " deals and scored on as many others.",
        deals=number(bidding.loss_deals),
    )
    if players != 4:
        yield _(
            "Chavey gave thresholds for 4 players only. Those here are the ones that the club"
            " level uses."
        )
    figure, names = new_figure(2.4), [_(name) for name in METHODS.values()]
    bars(
        figure.subplots(),
        names,
        [loss for loss, _hands in bidding.losses.values()],
        _("Points lost a deal"),
    )
    caption(
        figure,
        study.settings.describe(
            bidding.loss_deals * max(hands for _loss, hands in bidding.losses.values())
        ),
    )
    yield Picture.of("losses", _("Points lost a deal"), figure)

    thresholds = dict(
        zip(
            METHODS,
            (THRESHOLDS[players], bidding.chavey_refitted, bidding.count.thresholds),
            strict=True,
        )
    )
    rows = [
        (_(METHODS[name]), *_starts(starts), losses[name], number(bidding.losses[name][1]))
        for name, starts in thresholds.items()
    ]
    yield Grid((_("Bid from"), *map(bid_name, CONTRACTS), _("Points lost"), _("Hands")), rows)
    table = [
        {"method": name, **dict(zip(CONTRACTS, thresholds[name], strict=True)), "hands": hands}
        | {k: float(v) for k, v in loss.to_columns("loss").items()}
        for name, (loss, hands) in bidding.losses.items()
    ]
    yield Data("losses", pd.DataFrame(table).replace(NEVER, None))

    yield Heading(_("A better count"))
    yield Grid(
        (_("Add up"), _("Points")),
        [(_(TERMS[term]), str(points)) for term, points in bidding.count.points.items() if points],
    )
    draw_panels(figure := new_figure(1), [[(bidding.any_seat, None)]], "count")
    yield Picture.of("thresholds-count", _(MEASURES["count"]), figure)
    yield Data("count", pd.DataFrame(bidding.count.points.items(), columns=["term", "points"]))
