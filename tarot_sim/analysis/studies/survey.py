"""Random hands for one seat, with every open bid played on each: the basis of all thresholds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarot_sim.analysis.bidding.counts import Count, Integers, terms_of
from tarot_sim.engine.compiled.orders import ANY
from tarot_sim.engine.estimates import Estimate, Z, effective_deals, mean
from tarot_sim.engine.jobs import Job, Option, empty_table
from tarot_sim.engine.position import open_bids
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.sampling import MEAN_WEIGHT, fresh, weighed
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Column, Floats, Moments, Tally
from tarot_sim.game import odds
from tarot_sim.game.contracts import (
    BIDS,
    GARDE,
    GARDE_CONTRE,
    GARDE_SANS,
    HAND_SIZE,
    PASS,
    POIGNEE_SIZES,
    PRISE,
)
from tarot_sim.jit.structs import Records

COUNTS, ATOUTS = 200, 23  # how many values each can take
NEVER = 999
CLOSED = -1e6  # the score of a bid that cannot be said, which is then never the best
THIN = 30  # fewer deals than this give no estimate
MOST_CANDIDATES = 32
SCALES = (2.0, 3.0, 4.0, 5.0)  # points for an atout, to start the search from
LARGEST_POINTS = 15


@dataclass(frozen=True)
class Survey:
    """The job for one seat, after stated bids."""

    job: Job
    bids: tuple[int, ...]

    @classmethod
    def after(cls, earlier: Sequence[int], settings: Settings) -> "Survey":
        position, seat = empty_table(settings.players, settings.rules, earlier), len(earlier)
        bids = open_bids(position)
        options = [Option(settings.lineup(seat), bid) for bid in bids]
        return cls(
            weighed(Job(position, options, settings.seed, seat, describing=True), MOST_CANDIDATES),
            tuple(bids),
        )

    def tally(self, **by: int) -> Tally:
        keys: dict[Column, int] = dict(by.items())
        return Tally([("score", n) for n in range(len(self.bids))], keys)

    def grid(self, hands: int, engine: Engine) -> Moments:
        """By bouts, atouts and Rois, each cell dealt directly: many are too rare to wait for."""
        players = self.job.position.players
        cells = [
            cell
            for cell in product(range(4), grid_atouts(players), range(5))
            if fits_a_hand(players, *cell)
        ]
        size, first = max(hands // len(cells), 1), 5000 + 1000 * self.job.subject
        jobs = [
            (replace(self.job, stack=(*cell, ANY)), fresh(size, first + n))
            for n, cell in enumerate(cells)
        ]
        return reduce(
            add,
            (
                found
                for (found,) in engine.tally_each(
                    jobs, [self.tally(bouts=4, atouts=ATOUTS, rois=5)]
                )
            ),
        )


def grid_atouts(players: int) -> range:
    return range(max(POIGNEE_SIZES[players][0] - 8, 1), POIGNEE_SIZES[players][0] + 4)


def fits_a_hand(players: int, bouts: int, atouts: int, rois: int) -> bool:
    return bool(odds.shape(players, bouts, atouts)) and atouts + rois <= HAND_SIZE[players]


@dataclass(frozen=True)
class Sample:
    """Surveyed hands, kept to fit to. `scores` is by hand and bid; weights average 1."""

    hands: NDArray[np.uint64]
    weights: Floats
    scores: Floats
    chavey: Integers
    chavey_sans: Integers
    garde_margin: Floats  # in card points; NaN when the garde was outbid

    @classmethod
    def of(cls, survey: Survey, outcomes: Records) -> "Sample":
        first, garde = (
            outcomes[:, 0],
            outcomes[:, survey.bids.index(GARDE) if GARDE in survey.bids else 0],
        )
        scores = np.full((len(outcomes), len(BIDS)), CLOSED)
        scores[:, survey.bids] = outcomes["score"]
        margin = np.where(garde["takes"], garde["margin_halves"] / 2, np.nan)
        weights = first["weight"] / MEAN_WEIGHT
        return cls(
            first["hand"].copy(),
            weights,
            scores,
            first["chavey"].copy(),
            first["chavey_sans"].copy(),
            margin,
        )

    @classmethod
    def joined(cls, parts: Iterable["Sample"]) -> "Sample":
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def by_count(self, count: Count) -> Moments:
        """The tally of the open bids' scores by a count that the kernel does not know."""
        cells = count.of(self.hands).clip(0, COUNTS - 1)
        terms = [
            self.weights,
            *(self.weights * column for column in self.scores.T if column[0] != CLOSED),
        ]
        first = np.stack([np.bincount(cells, term, COUNTS) for term in terms], -1)
        second = np.stack([np.bincount(cells, a * b, COUNTS) for a in terms for b in terms], -1)
        columns = [("score", n) for n in range(len(terms) - 1)]
        return Moments(columns, first, second.reshape(COUNTS, len(terms), -1))


def best_thresholds(
    scores: Floats, count: Integers, count_sans: Integers
) -> tuple[tuple[int, ...], float]:
    """Where each contract should start so as to score most, and that score."""
    starts, rows = [0, NEVER, NEVER, NEVER, NEVER], np.arange(len(scores))
    keys = [count_sans if bid >= GARDE_SANS else count for bid in range(len(BIDS))]

    def chosen(bids: Iterable[int]) -> Any:
        return np.max([bid * (keys[bid] >= starts[bid]) for bid in bids], axis=0)

    for bid in (GARDE, GARDE_SANS, GARDE_CONTRE, PRISE) * 3:
        otherwise = chosen(other for other in range(len(BIDS)) if other != bid)
        gains = (scores[:, bid] - scores[rows, otherwise]) * (otherwise < bid)
        from_here_up = np.bincount(keys[bid], gains)[::-1].cumsum()
        best = int(from_here_up.argmax())
        starts[bid] = len(from_here_up) - 1 - best if from_here_up[best] > 0 else NEVER
    return tuple(starts[1:]), float(scores[rows, chosen(range(len(BIDS)))].sum())


def _by_value(scores: Floats, count: Integers) -> tuple[tuple[int, ...], float]:
    sums = np.stack([np.bincount(count, column) for column in scores], axis=1)
    return best_thresholds(sums, np.arange(len(sums)), np.arange(len(sums)))


def fit_count(sample: Sample) -> Count:
    """Whole numbers that score most as a bidding rule: a regression, rounded, then nudged."""
    terms = terms_of(sample.hands)
    near = sample.chavey >= np.quantile(sample.chavey, 0.4)  # the others are passes by any count
    weighted = sample.scores.T * sample.weights
    times, scores = np.stack(list(terms.values()))[:, near], np.ascontiguousarray(weighted[:, near])
    design = np.c_[times.T, np.ones(times.shape[1])] * sample.weights[near, None]
    slopes = np.linalg.lstsq(design, scores[GARDE] - scores[PASS])[0][:-1]
    unit = max(slopes[list(terms).index("atouts")], slopes.max() / 10, 1e-9)
    fits = []
    for scale in SCALES:
        points = np.rint(slopes / unit * scale).clip(0, LARGEST_POINTS).astype(np.int64)
        fits.append(_nudged(points, times, scores))
    points = max(fits, key=lambda fit: fit[0])[1]
    count = points @ np.stack(list(terms.values()))
    return Count(dict(zip(terms, points.tolist(), strict=True)), _by_value(weighted, count)[0])


def _nudged(points: Integers, times: Integers, scores: Floats) -> tuple[float, Integers]:
    count = points @ times
    best = _by_value(scores, count)[1]
    for term in [*range(len(points))] * 2:
        for step in (1, -1):
            if 0 <= points[term] + step <= LARGEST_POINTS:
                value = _by_value(scores, count + step * times[term])[1]
                if value > best:
                    best, count = value, count + step * times[term]
                    points[term] += step
    return best, points


@dataclass(frozen=True)
class Crossing:
    below: int
    above: int
    at: Estimate


@dataclass(frozen=True)
class Curves:
    """Each bid's expected score along one measure of strength."""

    bids: tuple[int, ...]
    moments: Moments
    reach: int  # how far on each side of a crossing the curves are taken to be straight

    @property
    def solid(self) -> NDArray[np.bool_]:
        return effective_deals(self.moments) >= THIN

    def score(self, bid: int) -> Estimate:
        return mean(self.moments, ("score", self.bids.index(bid)))

    def crossings(self) -> list[Crossing]:
        """Where the best bid changes. One that the deals cannot place is left out."""
        sums, values = np.full((len(self.solid), len(BIDS)), -1e12), np.arange(len(self.solid))
        sums[:, self.bids] = self.moments.first[:, 1:] * self.solid[:, None]
        starts = best_thresholds(sums, values, values)[0]
        found, below = [], PASS
        for bid, start in enumerate(starts, 1):
            if start < min(starts[bid:], default=NEVER):
                found.append(self.crossing(below, bid, start))
                below = bid
        return [crossing for crossing in found if crossing]

    def crossing(self, below: int, above: int, near: int) -> Crossing | None:
        gap = mean(
            self.moments,
            {("score", self.bids.index(above)): 1, ("score", self.bids.index(below)): -1},
        )
        x = np.arange(len(self.solid)) - (near - 0.5)
        used = self.solid & (abs(x) <= self.reach) & (gap.margin > 0)
        if used.sum() < 2:
            return None
        weights = (Z / gap.margin[used]) ** 2
        design = np.c_[np.ones(used.sum()), x[used]]
        spread = np.linalg.inv(design.T @ (design * weights[:, None]))
        level, slope = spread @ design.T @ (weights * gap.value[used])
        # A line that fits badly is trusted less.
        misfit = weights @ (gap.value[used] - level - slope * x[used]) ** 2 / max(used.sum() - 2, 1)
        spread *= Z**2 * max(misfit, 1)
        # Fieller's interval: wherever the line cannot be told from 0.
        a, b, c = slope**2 - spread[1, 1], level * slope - spread[0, 1], level**2 - spread[0, 0]
        if slope <= 0 or a <= 0 or not x[used][0] <= -level / slope <= x[used][-1]:
            return None
        root = np.sqrt(b * b - a * c)
        return Crossing(
            below,
            above,
            Estimate(*(near - 0.5 + v for v in (-level / slope, (-b - root) / a, (-b + root) / a))),
        )
