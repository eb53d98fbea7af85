"""Random hands for one seat, with every open bid played on each: the basis of all thresholds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import reduce
from itertools import count as count_from
from itertools import pairwise, product
from math import prod
from operator import add
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tarot_sim.analysis.bid.best_bid import columns_for
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import by_resampling, fresh
from tarot_sim.engine.draws.conditions import count_deals
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.estimates import effective_deals
from tarot_sim.engine.stats.race import steadied
from tarot_sim.engine.stats.tallies import Floats, Moments, Tally, of_each_option
from tarot_sim.game import odds
from tarot_sim.game.conditions import NO_LIMIT, Condition, Given
from tarot_sim.game.contracts import BIDS, GARDE, HAND_SIZE, POIGNEE_SIZES, Bid
from tarot_sim.game.counts import Count
from tarot_sim.game.records import empty_table
from tarot_sim.jit.structs import Records
from tarot_sim.players.counting import Integers, points_of_hands
from tarot_sim.players.levels import shipped_counts
from tarot_sim.position.position import open_bids

# How many values each key of a tally can take.
COUNT_VALUES = 200
ATOUT_VALUES = 23
BY_SHAPE = {"bouts": 4, "atouts": ATOUT_VALUES}
CLOSED = -1e6  # the score of a bid that cannot be said, which is then never the best
# Half of the hands are dealt in bands of each count: below its first threshold, then in even steps.
BAND_SHARES = (0.14, 0.09, 0.08, 0.065, 0.05, 0.035, 0.025, 0.015)
# By count: its file, and where the steps start and end, over its first and last thresholds.
STRATIFIED = {"chavey": ("chavey", 1.0, 1.12), "count": ("fitted", 0.8, 1.28)}
BAND_BATCHES = 100
# The grid's batches of fresh deals: one for each cell, from here, for each seat.
GRID_BATCHES = 5000
GRID_BATCHES_A_SEAT = 1000
SHAPE_BATCHES = GRID_BATCHES + 500  # the same, for each rare number of bouts and atouts
HANDS_FOR_A_RARE_ONE = 250  # surveyed hands for each one of a rare shape; more deals it fewer


class Band(NamedTuple):
    """Hands of about one strength on a count, which are dealt apart, since strong ones are rare."""

    method: Count
    condition: Condition
    deals: range
    density: float  # how many times likelier such a hand is here than in as many blind deals

    def holds(self, hands: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """Which of these hands it might have dealt."""
        points = points_of_hands(self.method, hands)
        return (self.condition.low <= points) & (points <= self.condition.high)


@dataclass(frozen=True)
class Survey:
    """The job that plays each open bid on random hands, for one seat after stated bids."""

    job: Job
    bids: tuple[Bid, ...]

    @classmethod
    def after(cls, earlier: Sequence[Bid], settings: Settings) -> "Survey":
        """The survey of the seat that speaks after these bids."""
        record = empty_table(settings.players, settings.rules, earlier)
        seat = len(earlier)
        bids = open_bids(record)
        options = [Option(settings.lineup(seat), bid) for bid in bids]
        job = Job(record, options, settings.seed, seat, describing=True)
        return cls(by_resampling(job, effort.MOST_CANDIDATES_IN_A_SURVEY), tuple(bids))

    def tally(self, **by: int) -> Tally:
        """The tally of every bid's score, by these keys."""
        return Tally(of_each_option("score", len(self.bids)), by)

    def bands(self, hands: int) -> Iterator[Band]:
        """The bands of both counts, which share out so many hands."""
        batches = count_from(BAND_BATCHES + 2 * len(BAND_SHARES) * self.job.subject)
        for quantity, (name, start, end) in STRATIFIED.items():
            count = shipped_counts(name)[self.job.record.players]
            first, *_others, last = count.thresholds
            steps = np.linspace(start * first, end * last, len(BAND_SHARES) - 1)
            edges = [0, *map(round, steps.tolist()), NO_LIMIT + 1]
            for (low, past), share in zip(pairwise(edges), BAND_SHARES, strict=True):
                condition = Condition(self.job.subject, quantity, low, past - 1)
                deals = fresh(max(round(share * hands), 1), next(batches))
                chance = count_deals((condition,), self.job.record).chance
                yield Band(count, condition, deals, len(deals) / (chance * hands))

    def samples(self, hands: int, engine: Engine) -> Iterator[tuple["Sample", dict[str, Moments]]]:
        """Play so many hands in all, and yield each piece with its tallies by each measure.

        A hand weighs 1 over its density in all the bands (multiple importance sampling), so that
        neither count's curves rest on a few heavy hands from a band of the other.
        """
        bands = list(self.bands(hands))
        for band in bands:
            job = steadied(replace(self.job, given=(band.condition,)), len(band.deals), engine)
            for piece in engine.outcomes(job, band.deals):
                dealt = piece[:, 0]
                density = sum(other.density * other.holds(dealt["hand"]) for other in bands)
                sample = Sample.of(self, piece, 1 / np.asarray(density))
                shapes = dealt["bouts"] * ATOUT_VALUES + dealt["atouts"]
                by_chavey = sample.by(sample.chavey, {"chavey": COUNT_VALUES})
                yield sample, {"chavey": by_chavey, "atouts": sample.by(shapes, BY_SHAPE)}

    def filled_in(self, by_shape: Moments, hands: int, engine: Engine) -> Moments:
        """The `atouts` tally of so many hands, with each shape that they hardly met dealt anew."""
        players = self.job.record.players
        size = hands // HANDS_FOR_A_RARE_ONE
        met = effective_deals(by_shape)
        shapes = product(range(4), grid_atouts(players))
        rare = [shape for shape in shapes if met[shape] < size and odds.shape(players, *shape)]
        givens = [Condition.exactly(self.job.subject, bouts=b, atouts=a) for b, a in rare]
        tallied = self._tally_each(givens, size, SHAPE_BATCHES, self.tally(), engine)
        first = by_shape.first.copy()
        second = by_shape.second.copy()
        for shape, found in zip(rare, tallied, strict=True):
            expected = float(odds.shape(players, *shape)) * hands
            weighted = found.weighted(expected / size / effort.MEAN_WEIGHT)
            first[shape] = weighted.first
            second[shape] = weighted.second
        return replace(by_shape, first=first, second=second)

    def grid(self, hands: int, engine: Engine) -> Moments:
        """The tally by bouts, atouts and Rois, each cell dealt directly, since many are rare."""
        players = self.job.record.players
        shapes = product(range(4), grid_atouts(players), range(5))
        cells = [
            Condition.exactly(self.job.subject, bouts=bouts, atouts=atouts, rois=rois)
            for bouts, atouts, rois in shapes
            if fits_a_hand(players, bouts, atouts, rois)
        ]
        size = max(hands // len(cells), 1)
        tally = Tally(columns_for(self.bids), BY_SHAPE | {"rois": 5})
        return reduce(add, self._tally_each(cells, size, GRID_BATCHES, tally, engine))

    def _of_hands_that_may_bid(self) -> Job:
        least = shipped_counts("chavey")[self.job.record.players].thresholds[0]
        return replace(self.job, given=(Condition(self.job.subject, "chavey", least, NO_LIMIT),))

    def _tally_each(
        self, givens: list[Given], size: int, batches: int, tally: Tally, engine: Engine
    ) -> Iterator[Moments]:
        """The tally of so many hands under each set of conditions, on a batch of its own."""
        numbered = enumerate(givens, batches + GRID_BATCHES_A_SEAT * self.job.subject)
        steady = steadied(self._of_hands_that_may_bid(), size * len(givens), engine)
        jobs = [(replace(steady, given=given), fresh(size, batch)) for batch, given in numbered]
        return (found[0] for found in engine.tally_each(jobs, {0: tally}))


def grid_atouts(players: int) -> range:
    """The numbers of atouts with which the bid is in any doubt."""
    simple_poignee = POIGNEE_SIZES[players][0]
    return range(max(simple_poignee - 8, 1), simple_poignee + 4)


def fits_a_hand(players: int, bouts: int, atouts: int, rois: int) -> bool:
    """Whether such a hand can be dealt."""
    return bool(odds.shape(players, bouts, atouts)) and atouts + rois <= HAND_SIZE[players]


@dataclass(frozen=True)
class Sample:
    """Surveyed hands, kept to fit to. `scores` is by hand and bid; weights average 1."""

    hands: NDArray[np.uint64]
    weights: Floats
    scores: Floats
    chavey: Integers
    garde_margin: Floats  # in card points; NaN when the garde was outbid

    @classmethod
    def of(cls, survey: Survey, outcomes: Records, weights: Floats) -> "Sample":
        """The sample in some outcomes of a survey's job."""
        described = outcomes[:, 0]
        garde = outcomes[:, survey.bids.index(GARDE) if GARDE in survey.bids else 0]
        scores = np.full((len(outcomes), len(BIDS)), CLOSED)
        scores[:, survey.bids] = outcomes["score"]
        return cls(
            hands=described["hand"].copy(),
            weights=weights * described["weight"] / effort.MEAN_WEIGHT,
            scores=scores,
            chavey=described["chavey"].copy(),
            garde_margin=np.where(garde["takes"], garde["margin_halves"] / 2, np.nan),
        )

    @classmethod
    def joined(cls, parts: Iterable["Sample"]) -> "Sample":
        """Several samples as one."""
        samples = list(parts)
        names = [field.name for field in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in samples]) for name in names))

    def strongest(self, share: float) -> NDArray[np.bool_]:
        """Which hands are among this share of all that are dealt, by Chavey's count."""
        least = np.quantile(self.chavey, 1 - share, weights=self.weights, method="inverted_cdf")
        return np.asarray(self.chavey >= least)

    def thinned(self, first: int, step: int) -> "Sample":
        """The sample of one hand in so many, from the one in that place."""
        return Sample(*(getattr(self, field.name)[first::step].copy() for field in fields(self)))

    def by_count(self, count: Count) -> Moments:
        """The tally of the open bids' scores, by any count."""
        cells = points_of_hands(count, self.hands).clip(0, COUNT_VALUES - 1)
        return self.by(cells, {"count": COUNT_VALUES})

    def by(self, cells: Integers, keys: dict[str, int]) -> Moments:
        """The tally of the open bids' scores, given each hand's cell among keys of these sizes."""
        open_scores = [column for column in self.scores.T if column[0] != CLOSED]
        terms = [self.weights, *(self.weights * column for column in open_scores)]
        shape = tuple(keys.values())

        def by_cell(values: Floats) -> Floats:
            return np.bincount(cells, values, prod(shape)).reshape(shape)

        first = np.stack([by_cell(term) for term in terms], axis=-1)
        products = np.stack([by_cell(a * b) for a in terms for b in terms], axis=-1)
        second = products.reshape(*shape, len(terms), len(terms))
        return Moments(of_each_option("score", len(open_scores)), first, second, tuple(keys))
