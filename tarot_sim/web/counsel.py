"""Advice and whereabouts, laid out for a small screen."""

from collections.abc import Iterator

from tarot_sim import Advice, Beliefs
from tarot_sim.base.language import _
from tarot_sim.formats.page import Block, Fold
from tarot_sim.web.replies import Counsel, pieces

FIRST_PLAYOUTS = 6000
PLAYOUTS = 36_000
GRADING_PLAYOUTS = 14_000


def _beliefs(beliefs: Beliefs) -> Iterator[Block]:
    yield " ".join(beliefs.sentences())
    yield Fold(_("Where the hidden cards are"), [beliefs.grid()])


def _blocks(advice: Advice) -> Iterator[Block]:
    for announcement in advice.announcements:
        yield from announcement.summary()
    yield from advice.summary()
    if advice.bid_reasons:
        yield advice.bid_reasons.main_need()
        yield from advice.bid_reasons.page()
    if advice.beliefs:
        yield from _beliefs(advice.beliefs)
    yield Fold(_("Every choice"), [advice.grid(), *advice.notes()])
    yield advice.settings.describe_briefly(advice.deals)


def counsel_of(advice: Advice) -> Counsel:
    """With the grade, if the advice has one."""
    counsel = Counsel(pieces=pieces(_blocks(advice)), choice=advice.choice)
    if grade := advice.grade:
        counsel.severity = grade.severity
        counsel.loss = round(max(float(grade.loss.value), 0), 1)
    return counsel


def counsel_on_hands(beliefs: Beliefs) -> Counsel:
    """While another seat is to play."""
    method = beliefs.settings.describe_briefly(beliefs.deals)
    return Counsel(pieces=pieces([*_beliefs(beliefs), method]))
