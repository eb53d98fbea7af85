"""Where each bid starts to pay, at the user's table."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from fastapi import APIRouter, Request, Response

from tarot_sim.analysis.studies.threshold_search import survey_thresholds
from tarot_sim.analysis.studies.thresholds import Thresholds
from tarot_sim.base.language import _
from tarot_sim.engine.runner import Where
from tarot_sim.formats.page import Block, Fold, Grid, Verdict, bid_name
from tarot_sim.game.counts import TERMS
from tarot_sim.players.levels import shipped_counts
from tarot_sim.web.asks import ThresholdsAsk
from tarot_sim.web.replies import Curve, Limits, pieces
from tarot_sim.web.routes.lanes import MINUTES, streaming

router = APIRouter()
FIRST_HANDS = 8000
HANDS = 60_000
MOST_KEPT = 24
_kept: dict[object, Thresholds] = {}


@router.post("/thresholds", **streaming(Limits))
async def thresholds(ask: ThresholdsAsk, request: Request) -> Response:
    """The count with a first estimate of its thresholds, then a better one with the grid."""
    return MINUTES.stream(request, ask, partial(_limits, ask))


def _limits(ask: ThresholdsAsk, where: Where) -> Iterator[Limits]:
    rules = ask.preferences.table_rules()
    level = ask.preferences.level
    survey = partial(
        survey_thresholds, players=ask.players, seat=ask.seat, rules=rules, opponents=level, **where
    )
    key = (ask.players, ask.seat, rules, level)
    found = _kept.get(key)
    if found is None:
        yield _laid_out(survey(FIRST_HANDS, by=["count", "chavey"]))
        found = _kept[key] = survey(HANDS, by=["count", "chavey", "grid"])
        for oldest in list(_kept)[:-MOST_KEPT]:
            _kept.pop(oldest, None)
    yield _laid_out(found)


def _details(found: Thresholds) -> Iterator[Block]:
    if found.grid:
        yield Verdict(_("Without counting: by bouts, atouts and Rois"))
        yield found.grid_key()
        for bouts in range(4):
            yield Fold(_("Bouts: {bouts}", bouts=bouts), [found.grid_of(bouts)])
    yield _("On Chavey's count, after passes: {starts}.", starts=found.starts("chavey"))
    yield found.settings.describe_briefly(found.deals)


def _laid_out(found: Thresholds) -> Limits:
    terms = shipped_counts("fitted")[found.settings.players].terms
    rows = [
        (_(TERMS[term.name]), str(term.points_with(0))) for term in terms if term.points_with(0)
    ]
    verdict = Verdict(_("Add up the count below, and bid: {starts}.", starts=found.starts("count")))
    along = found.curves("count")
    counts = np.flatnonzero(along.solid)
    curves = []
    for bid in found.bids:
        score = along.score(bid)[counts]
        points = zip(counts.tolist(), score.value, score.low, score.high, strict=True)
        curves.append(Curve(name=bid_name(bid), points=list(points)))
    head = pieces([verdict, Grid((_("Add up"), _("Points")), rows)])
    return Limits(head=head, curves=curves, details=pieces(_details(found)))
