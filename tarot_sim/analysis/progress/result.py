"""A player's record, as GNU Backgammon keeps one, and how it reads."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from tarot_sim.analysis.ideas.idea import NAMES
from tarot_sim.base.language import N_, NO_VALUE, _, number
from tarot_sim.engine.stats.estimates import Estimate, student
from tarot_sim.formats.display.page import Block, Fold, Grid, Heading, Layered, Note, Verdict
from tarot_sim.game.records import Json

TOPIC_NAMES = {
    "bid": N_("Bids"),
    "call": N_("Calls, at 5"),
    "ecart": N_("Écarts"),
    "announcement": N_("Poignées and chelems"),
    "lead": N_("Opening leads"),
    "card": N_("Card play"),
    "ending": N_("Endings, with open cards"),
}
# The card points that reviews charge each level in a donne: `scripts/measure_reviews.py`.
LEVEL_LOSSES = {"expert": 3.6, "club": 8.3, "beginner": 15.6}
LEVEL_NAMES = {"expert": N_("an expert"), "club": N_("a club player"), "beginner": N_("a beginner")}
FEWEST_DONNES = 5  # for a level, and for a period of the trend. Raised, they come later, and surer
MOST_PERIODS = 6
LONGEST_BAR = 20  # characters


class Lapse(NamedTuple):
    """A graded decision. `loss` is in points of the score, and 0 unless it was an error."""

    topic: str
    idea: str | None
    loss: float
    card_points: float  # the same loss, whatever the contract and the seat's share


class Period(NamedTuple):
    """Some donnes that follow each other, counted from 1, and the points lost in each."""

    first: int
    last: int
    lost: Estimate

    def name(self) -> str:
        """Its label in a chart."""
        return _("Donnes {first}–{last}", first=self.first, last=self.last)


def _mean(values: Sequence[float]) -> Estimate:
    """The mean of some losses, with Student's interval, which stops at 0."""
    if not values:
        return Estimate.unknown()
    error = np.std(values, ddof=1) / np.sqrt(len(values)) if len(values) > 1 else np.inf
    mean = float(np.mean(values))
    margin = float(student(len(values)) * error)
    return Estimate(mean, max(mean - margin, 0), mean + margin)


def _level_near(card_points: float) -> str:
    return min(LEVEL_LOSSES, key=lambda level: abs(LEVEL_LOSSES[level] - card_points))


@dataclass(frozen=True, repr=False)
class PlayerRecord(Layered):
    """The errors of each reviewed donne, from the oldest, and every exercise that was answered."""

    name: str
    donnes: tuple[tuple[Lapse, ...], ...]
    exercises: tuple[Lapse, ...] = ()

    def lost(self, counts: Callable[[Lapse], bool] = lambda _lapse: True) -> Estimate:
        """The points lost a donne, by the errors that count."""
        return _mean([sum(e.loss for e in errors if counts(e)) for errors in self.donnes])

    def levels(self) -> list[str]:
        """The levels whose errors match the player's, from the strongest. None, if it is early."""
        if len(self.donnes) < FEWEST_DONNES:
            return []
        lost = _mean([sum(error.card_points for error in errors) for errors in self.donnes])
        ends = (list(LEVEL_LOSSES).index(_level_near(end)) for end in (lost.low, lost.high))
        return list(LEVEL_LOSSES)[next(ends) : next(ends) + 1]

    def trend(self) -> list[Period]:
        """The points lost a donne, period by period, once there are two."""
        count = min(len(self.donnes) // FEWEST_DONNES, MOST_PERIODS)
        if count < 2:
            return []
        totals = [sum(error.loss for error in errors) for errors in self.donnes]
        edges = [len(totals) * period // count for period in range(count + 1)]
        return [Period(start + 1, end, _mean(totals[start:end])) for start, end in pairwise(edges)]

    def to_practise(self) -> Lapse | None:
        """An error of the kind that has cost most: by idea, or else by kind of decision."""
        errors = [lapse for lapse in chain(*self.donnes, self.exercises) if lapse.loss]
        costs = Counter[str]()
        for error in errors:
            costs[error.idea or error.topic] += round(100 * error.card_points)
        return max(errors, key=lambda error: costs[error.idea or error.topic], default=None)

    def _by(self, field: str, names: Mapping[str, str]) -> dict[str, Estimate]:
        """The points lost a donne under each value of a field that has come up, from the most."""
        met = {getattr(lapse, field) for lapse in chain(*self.donnes, self.exercises)}
        lost = {
            key: self.lost(lambda lapse, key=key: getattr(lapse, field) == key)  # type: ignore[misc]
            for key in names
            if key in met
        }
        return dict(sorted(lost.items(), key=lambda pair: -np.nan_to_num(pair[1].value)))

    def to_json(self) -> Json:
        data: Json = {"name": self.name, "donnes": len(self.donnes), **self.lost().to_json("lost")}
        for field, names in (("topic", TOPIC_NAMES), ("idea", NAMES)):
            by_key = self._by(field, names).items()
            data[f"by_{field}"] = {key: lost.to_json("lost") for key, lost in by_key}
        costliest = self.to_practise()
        practise = costliest and (costliest.idea or costliest.topic)
        return data | {"levels": self.levels(), "to_practise": practise}

    def page(self) -> Iterator[Block]:
        yield Heading(self.name)
        yield from self.summary()
        if periods := self.trend():
            most = max(period.lost.value for period in periods) or 1
            bars = ("█" * round(LONGEST_BAR * period.lost.value / most) for period in periods)
            rows = [
                (period.name(), bar, self.in_words(period.lost))
                for period, bar in zip(periods, bars, strict=True)
            ]
            yield Grid(("", "", _("Points lost a donne")), rows, labels=2)
        yield from self.details()

    def summary(self) -> Iterator[Block]:
        if self.donnes:
            lost = number(self.lost().value)
            yield Verdict(_("Points lost a donne: {points}.", points=lost))
        if levels := [_(LEVEL_NAMES[level]) for level in self.levels()]:
            exactly = _("That is the play of {level}.", level=levels[0])
            between = _("That is between {level} and {other}.", level=levels[-1], other=levels[0])
            yield exactly if len(levels) == 1 else between
        elif self.donnes:
            yield _("It takes {count} reviewed donnes to tell a level.", count=FEWEST_DONNES)
        if costliest := self.to_practise():
            name = NAMES[costliest.idea] if costliest.idea else TOPIC_NAMES[costliest.topic]
            yield _("To practise next: {what}.", what=_(name))

    def details(self) -> Iterator[Block]:
        if topics := self._rows("topic", TOPIC_NAMES):
            total = (_("Total"), self.in_words(self.lost()), self._missed(self.exercises))
            yield self._grid([*topics, total])
        if ideas := self._rows("idea", NAMES):
            yield Fold(_("By idea"), [self._grid(ideas)])
        counts = {"donnes": len(self.donnes), "exercises": len(self.exercises)}
        yield Note(_("Donnes reviewed: {donnes}. Exercises: {exercises}.", **counts))

    def _rows(self, field: str, names: Mapping[str, str]) -> list[tuple[str, str, str]]:
        rows = []
        for key, lost in self._by(field, names).items():
            asked = [lapse for lapse in self.exercises if getattr(lapse, field) == key]
            rows.append((_(names[key]), self.in_words(lost), self._missed(asked)))
        return rows

    def _grid(self, rows: list[tuple[str, str, str]]) -> Grid:
        """The columns that have something to say."""
        header = ("", _("Points lost a donne"), _("Exercises missed"))
        shown = [0, *[1] * bool(self.donnes), *[2] * bool(self.exercises)]
        return Grid([header[n] for n in shown], [[row[n] for n in shown] for row in rows])

    @staticmethod
    def in_words(lost: Estimate) -> str:
        """Some points lost, with their interval if there are donnes enough for one."""
        if not np.isfinite(lost.high):
            return number(lost.value)
        return Estimate.around(lost.value, lost.high - lost.value).as_number(0, sign=False)

    @staticmethod
    def _missed(asked: Sequence[Lapse]) -> str:
        return f"{sum(lapse.loss > 0 for lapse in asked)} / {len(asked)}" if asked else NO_VALUE
