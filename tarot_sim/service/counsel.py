"""Advice as the pages are given it: early and rough, then as the command gives it."""

from collections.abc import Iterator
from dataclasses import replace

import tarot_sim
from tarot_sim import Advice, Position
from tarot_sim.analysis.playouts.grade import Grade, when_in
from tarot_sim.analysis.progress.lapses import topic_of
from tarot_sim.service.host import Host
from tarot_sim.service.replies import Counsel, Noted

FIRST_PLAYOUTS = 3000  # raised, the first estimate comes later, and changes less


def counsel_of(advice: Advice) -> Counsel:
    """The advice, with its grade apart if it has one."""
    counsel = Counsel.of(replace(advice, grade=None), choice=advice.choice)
    counsel.when = when_in(advice.position)
    if grade := advice.grade:
        counsel.grade = str(grade)
        counsel.severity = grade.severity
        counsel.loss = round(max(float(grade.loss.value), 0), 1)
    return counsel


def noted(grade: Grade) -> Noted:
    """A grade for the user's record, with its true loss even if that is too small to blame."""
    loss = max(float(grade.loss.value), 0)
    answer, advice = grade.names(grade.best)
    return Noted(
        topic=topic_of(grade.position),
        idea=grade.idea.code if grade.idea else None,
        severity=grade.severity,
        loss=round(loss, 1),
        card_points=round(loss / grade.position.point_value, 1),
        text="\n".join(grade.position.transcript()),
        answer=answer,
        advice=advice,
    )


def hints(position: Position, opponents: str, host: Host) -> Iterator[Counsel]:
    """A first estimate for the seat to act, then the usual one."""
    for playouts in (FIRST_PLAYOUTS, None):
        advice = tarot_sim.advise(position, opponents=opponents, playouts=playouts, **host.where)
        yield counsel_of(advice)
