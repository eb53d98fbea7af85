"""Fits to a sample of hands: a point count, its thresholds, and what each feature is worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tarot_sim.analysis.studies.regression import Regression
from tarot_sim.analysis.studies.survey import Sample
from tarot_sim.engine.stats.estimates import Estimate, Z
from tarot_sim.engine.stats.tallies import Floats
from tarot_sim.game.contracts import (
    BIDS,
    CONTRACTS,
    GARDE,
    GARDE_CONTRE,
    GARDE_SANS,
    PASS,
    PRISE,
    Bid,
)
from tarot_sim.game.counts import NEVER, Count, flat_terms
from tarot_sim.players.counting import Integers, points_of_hands

FITTED_TERMS = (
    *("vingt_et_un", "excuse", "petit", "guarded_petit", "two_bouts", "atouts", "majors"),
    *("rois", "dames", "cavaliers", "length", "shortness"),
)
SURE_PASSES = 0.4  # the weakest share of hands, left out of the fit; more would drop real bids
SCALES = (2.0, 3.0, 4.0, 5.0)  # points for an atout, to start the search from
LARGEST_POINTS = 15
# More sweeps of either search would take longer, and could find a slightly better count.
THRESHOLD_SWEEPS = 3
NUDGING_SWEEPS = 2
WORTH_LEARNING = 0.15  # points a hand. A fit to the same hands gains some by luck alone
STRONGEST = 0.3  # the share of hands that might take; with more, weak hands would sway the worths


class Placement(NamedTuple):
    """Where each contract starts, and the total score of bidding so."""

    thresholds: tuple[int, ...]
    score: float


def _times_of(term: str, hands: NDArray[np.uint64]) -> Integers:
    """How many times one term of a count applies to each hand."""
    return points_of_hands(Count(flat_terms({term: 1})), hands)


def best_thresholds(scores: Floats, count: Integers) -> Placement:
    """The thresholds that score most, by coordinate ascent. `scores` is by hand and bid."""
    starts = dict.fromkeys(BIDS, NEVER) | {PASS: 0}
    hands = np.arange(len(scores))

    def highest_reached(bids: Iterable[Bid]) -> Integers:
        return np.asarray(np.max([bid * (count >= starts[bid]) for bid in bids], axis=0))

    for _sweep in range(THRESHOLD_SWEEPS):
        for bid in (GARDE, GARDE_SANS, GARDE_CONTRE, PRISE):
            otherwise = highest_reached(other for other in BIDS if other != bid)
            gains = (scores[:, bid] - scores[hands, otherwise]) * (otherwise < bid)
            from_the_top = np.bincount(count, gains)[::-1].cumsum()
            best = int(from_the_top.argmax())
            starts[bid] = len(from_the_top) - 1 - best if from_the_top[best] > 0 else NEVER
    total = float(scores[hands, highest_reached(BIDS)].sum())
    return Placement(tuple(starts[bid] for bid in BIDS if bid != PASS), total)


def _best_for(count: Integers, scores_by_bid: Floats) -> Placement:
    """The best thresholds for a count, found quickly by first summing the hands that tie."""
    sums = np.stack([np.bincount(count, scores) for scores in scores_by_bid], axis=1)
    return best_thresholds(sums, np.arange(len(sums)))


def starts_of(thresholds: tuple[int, ...]) -> dict[Bid, int]:
    """The threshold of each contract that is ever said, since no higher one starts as soon."""
    starts = zip(CONTRACTS, thresholds, strict=True)
    return {bid: start for bid, start in starts if start < min(thresholds[bid:], default=NEVER)}


def fit_count(sample: Sample) -> Count:
    """The count in whole numbers that bids best: a regression, rounded, then nudged."""
    all_times = np.stack([_times_of(term, sample.hands) for term in FITTED_TERMS])
    all_scores = sample.scores.T * sample.weights
    in_doubt = sample.strongest(1 - SURE_PASSES)
    times = all_times[:, in_doubt]
    scores = np.ascontiguousarray(all_scores[:, in_doubt])

    gain_of_a_garde = sample.scores[in_doubt, GARDE] - sample.scores[in_doubt, PASS]
    regression = Regression.of(times.T, gain_of_a_garde, sample.weights[in_doubt])
    slopes = regression.coefficients[:-1]
    an_atout = max(slopes[FITTED_TERMS.index("atouts")], slopes.max() / 10, 1e-9)
    rounded = (np.rint(slopes / an_atout * scale).clip(0, LARGEST_POINTS) for scale in SCALES)
    nudged = [_nudged(points.astype(np.int64), times, scores) for points in rounded]
    points = max(nudged, key=lambda points: _best_for(points @ times, scores).score)
    terms = flat_terms(dict(zip(FITTED_TERMS, points.tolist(), strict=True)))
    return Count(terms, _best_for(points @ all_times, all_scores).thresholds)


def published_unless_beaten(fitted: Count, published: Count, sample: Sample) -> Count:
    """The published count if it bids about as well, so that players need not learn another."""

    def mean_score(count: Count) -> float:
        points = points_of_hands(count, sample.hands)
        starts = zip(CONTRACTS, count.thresholds, strict=True)
        bids = np.max([bid * (points >= start) for bid, start in starts], axis=0)
        return float(np.average(sample.scores[np.arange(len(bids)), bids], weights=sample.weights))

    return published if mean_score(fitted) - mean_score(published) < WORTH_LEARNING else fitted


def _nudged(points: Integers, times: Integers, scores: Floats) -> Integers:
    """Hill climbing: each term goes up or down by a point, wherever that scores more."""
    count = points @ times
    best = _best_for(count, scores).score
    for _sweep in range(NUDGING_SWEEPS):
        for term in range(len(points)):
            for step in (1, -1):
                if not 0 <= points[term] + step <= LARGEST_POINTS:
                    continue
                score = _best_for(count + step * times[term], scores).score
                if score > best:
                    best = score
                    count = count + step * times[term]
                    points[term] += step
    return points


@dataclass(frozen=True)
class Worths:
    """What each feature of a hand adds to a garde, in place of a small suit card."""

    points: dict[str, Estimate]  # card points against the target
    scores: dict[str, Estimate]
    hands: int


def worths_in(sample: Sample) -> Worths:
    """The worth of each feature, other things being equal, by a regression on the strong hands."""
    is_strong = sample.strongest(STRONGEST)
    used = is_strong & np.isfinite(sample.garde_margin)
    hands = sample.hands[used]

    times = partial(_times_of, hands=hands)
    features = {
        "vingt_et_un": times("vingt_et_un"),
        "excuse": times("excuse"),
        "petit": times("petit"),
        "major": times("majors") - times("vingt_et_un"),
        "trump": times("atouts") - times("majors") - times("petit") - times("excuse"),
        "rois": times("rois"),
        "dames": times("dames"),
        "cavaliers": times("cavaliers"),
        "valet": times("valets"),
        "void": times("voids"),
        "singleton": times("singletons"),
        "length": times("length"),
    }

    def fitted_to(values: Floats) -> dict[str, Estimate]:
        fit = Regression.of(np.column_stack(list(features.values())), values, sample.weights[used])
        estimates = Estimate.around(fit.coefficients, Z * fit.standard_errors())
        return {name: estimates[place] for place, name in enumerate(features)}

    points = fitted_to(sample.garde_margin[used])
    return Worths(points, fitted_to(sample.scores[used, GARDE]), len(hands))
