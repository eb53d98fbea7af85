"""Each bid's expected score along a measure of strength, and where the best bid changes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tarot_sim.analysis.studies.count_fitting import best_thresholds, starts_of
from tarot_sim.analysis.studies.regression import Regression
from tarot_sim.engine import effort
from tarot_sim.engine.stats.estimates import Estimate, Z, effective_deals, gap, mean
from tarot_sim.engine.stats.tallies import Column, Moments
from tarot_sim.game.contracts import BIDS, PASS, Bid

NOT_OPEN = -1e12  # the total score of a bid that is not open


@dataclass(frozen=True)
class Crossing:
    """Where one bid gives way to a higher one."""

    below: Bid
    above: Bid
    at: Estimate


@dataclass(frozen=True)
class Curves:
    """The scores of `bids` along a measure, from `moments` with a cell for each of its values."""

    bids: tuple[Bid, ...]
    moments: Moments
    reach: int  # how far on each side of a crossing the curves are taken to be straight

    @property
    def solid(self) -> NDArray[np.bool_]:
        """Which values of the measure have enough deals, also beside those that have most."""
        deals = effective_deals(self.moments)
        return np.asarray(deals >= max(effort.THIN, effort.CURVE_END * deals.max()))

    def _column(self, bid: Bid) -> Column:
        return "score", self.bids.index(bid)

    def score(self, bid: Bid) -> Estimate:
        """A bid's expected score at each value of the measure."""
        return mean(self.moments, self._column(bid))

    def crossings(self) -> list[Crossing]:
        """Where the best bid changes. One that the deals cannot place is left out."""
        values = np.arange(len(self.solid))
        sums = np.full((len(values), len(BIDS)), NOT_OPEN)
        for bid in self.bids:
            sums[:, bid] = self.moments.sum_of(self._column(bid)) * self.solid
        starts = starts_of(best_thresholds(sums, values).thresholds)
        steps = pairwise([PASS, *starts])
        found = (self._crossing(below, above, starts[above]) for below, above in steps)
        return [crossing for crossing in found if crossing]

    def _crossing(self, below: Bid, above: Bid, start: int) -> Crossing | None:
        """Where a line through the nearby gaps between the two bids meets 0."""
        gaps = gap(self.moments, self._column(above), self._column(below))
        origin = start - 0.5
        offsets = np.arange(len(self.solid)) - origin
        used = self.solid & (abs(offsets) <= self.reach) & (gaps.margin > 0)
        if used.sum() < 2:
            return None
        weights = (Z / gaps.margin[used]) ** 2
        line = Regression.of(offsets[used], gaps.value[used], weights)
        slope, level = line.coefficients
        # A line that fits badly is trusted less.
        misfit = weights @ line.residuals**2 / max(used.sum() - 2, 1)
        covariance = line.covariance * Z**2 * max(misfit, 1)
        # Fieller's interval, wherever the line cannot be told from 0: a x² + 2 b x + c ≤ 0.
        a = slope**2 - covariance[0, 0]
        b = level * slope - covariance[0, 1]
        c = level**2 - covariance[1, 1]
        if slope <= 0 or a <= 0 or not offsets[used][0] <= -level / slope <= offsets[used][-1]:
            return None
        root = np.sqrt(b * b - a * c)
        at = Estimate(origin - level / slope, origin - (b + root) / a, origin - (b - root) / a)
        return Crossing(below, above, at)
