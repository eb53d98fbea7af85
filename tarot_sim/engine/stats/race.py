"""Plays options on the same deals, and goes on only with those that are still in contention."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np

from tarot_sim.engine import effort
from tarot_sim.engine.compiled.control_variates import CONTROL_COUNT, SLOPE_SCALE
from tarot_sim.engine.draws.by_bids import TRIAL, no_deal_fits, with_control_variates
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run.runner import Engine, play_range
from tarot_sim.engine.stats.estimates import Estimate, WeightedMean, effective_deals
from tarot_sim.engine.stats.tallies import Floats, Moments, Tally, sum_outcomes, unpack
from tarot_sim.jit.structs import Records

# Each option has these terms in a deal, all times the deal's weight: 1, the score, the controls.
WEIGHT = 0
SCORE = 1
CONTROLS = slice(2, None)
ONE_THREADS_PRODUCT = 200_000  # multiplications
COLUMNS = ["score", *(f"control {number}" for number in range(CONTROL_COUNT))]


def _terms(outcomes: Records, with_controls: bool) -> Floats:
    """Return the weighted terms, by deal, option and term."""
    terms = np.ones((*outcomes.shape, 2 + CONTROL_COUNT * with_controls))
    terms[..., SCORE] = outcomes["score"]
    if with_controls:
        terms[..., CONTROLS] = outcomes["controls"]
    terms *= outcomes["weight"][..., None]
    return terms


def _products(terms: Floats) -> Floats:
    """The sums of their products, a few rows at a time, or BLAS's threads would fight with ours."""
    used = np.flatnonzero(terms.any(axis=0))  # a partner's controls are 0 at 3 and 4 players
    rows = min(ONE_THREADS_PRODUCT // (len(used) + 1) ** 2 + 1, len(terms))
    padded = np.pad(terms[:, used], [(0, -len(terms) % rows), (0, 0)])
    blocks = padded.reshape(len(padded) // rows, rows, len(used))
    products = np.zeros((terms.shape[1],) * 2)
    products[np.ix_(used, used)] = (blocks.swapaxes(1, 2).copy() @ blocks).sum(axis=0)
    return products


def _play_a_piece(
    second_jobs: Sequence[Job],
    tallies: Sequence[Tally],
    job: Job,
    deals: range,
) -> Floats:
    """Return in one row the sums of the terms, those of their products, and the tallies'."""
    outcomes = [play_range(replace(each, on_a_gpu=job.on_a_gpu), deals) for each in second_jobs]
    outcomes.insert(0, play_range(job, deals))
    terms = np.hstack([_terms(each, job.with_controls) for each in outcomes])
    terms = terms.reshape(len(deals), -1)
    tallied = [sum_outcomes(tallies, each) for each in outcomes]
    return np.concatenate([terms.sum(axis=0), _products(terms).ravel(), *tallied])


def _slopes(moments: Moments) -> Floats:
    """The regression of the score on the controls, or zeros where the deals are too few."""
    if len(moments.columns) == 1 or effective_deals(moments) < effort.DEALS_TO_FIT_THE_CONTROLS:
        return np.zeros(len(moments.columns) - 1)
    means = moments.first[1:] / moments.weight
    centred = np.column_stack([-means, np.eye(len(means))])
    covariances = centred @ moments.second @ centred.T
    slopes = np.linalg.lstsq(covariances[1:, 1:], covariances[1:, 0])[0]
    return np.where(covariances.diagonal()[1:] > 0, slopes, 0)


def steadied(job: Job, deals: int, engine: Engine) -> Job:
    """The job, with the luck taken out of each score that it gives, for a tally of so many deals.

    The slopes come from a trial on other deals, so the scores still average what they did.
    """
    controlled = with_control_variates(job)
    size = max(round(effort.SLOPE_TRIAL_SHARE * deals), effort.SMALLEST_SLOPE_TRIAL)
    trial = range(TRIAL.stop, TRIAL.stop + size)
    if not controlled.with_controls or deals < effort.WORTH_A_TRIAL * size:
        return job
    race = Race(controlled, engine)
    race.play(trial, race.options)
    options = [
        replace(option, slopes=tuple(np.rint(SLOPE_SCALE * race.slopes(n)).astype(int).tolist()))
        for n, option in enumerate(job.options)
    ]
    return replace(controlled, options=options)


def contenders(
    standings: list[int], gain: Callable[[int, int], Estimate], behind_the_next: float = 1.0
) -> list[int]:
    """Of options from the best down, the first two, and any that may yet be one of them.

    behind_the_next: how far behind the second an option must be to stop, in half-widths.
    """

    def is_hopeless(option: int) -> bool:
        to_the_best, to_the_next = (gain(n, option) for n in standings[:2])
        return bool(
            to_the_best.value > effort.DROP_OUT_MARGINS * to_the_best.margin
            and to_the_next.value > behind_the_next * to_the_next.margin
        )

    return standings[:2] + [option for option in standings[2:] if not is_hopeless(option)]


class Race:
    """The sums of some options' scores so far. Options are named by their place in the job.

    A second job is the same with another hand, played on matching deals. Hand 0 is the job's own.
    """

    def __init__(
        self,
        job: Job,
        engine: Engine,
        second_jobs: Sequence[Job] = (),
        tallies: Mapping[str, Tally] | None = None,
    ) -> None:
        """`tallies` are summed for each option, over the deals that it is played on."""
        self.jobs = (job, *second_jobs)
        self.engine = engine
        self.tallies = tallies or {}
        self.options = range(len(job.options))
        self.deals = [0] * len(self.options)
        shape = (len(self.jobs), len(self.options), 2 + CONTROL_COUNT * job.with_controls)
        self._places = np.arange(np.prod(shape)).reshape(shape)
        self._sums = np.zeros(self._places.size)
        self._products = np.zeros((self._places.size, self._places.size))
        self._moments: dict[tuple[int, int, str], Moments] = {}
        self._means: dict[tuple[int, int], WeightedMean] = {}
        self._standings: dict[int, list[int]] = {}

    def play(self, deals: range, running: Sequence[int]) -> None:
        """Play one round. Raises IllegalError if no deal fits the position."""
        job, *second_jobs = (replace(j, options=[j.options[n] for n in running]) for j in self.jobs)
        named = {
            (option, name): replace(tally, option=place)
            for place, option in enumerate(running)
            for name, tally in self.tallies.items()
        }
        work = partial(_play_a_piece, second_jobs, list(named.values()))
        (total,) = self.engine.totals(work, [(job, deals)])
        places = self._places[:, running].ravel()
        sums, products, tallied = np.split(total, [len(places), len(places) * (len(places) + 1)])
        self._sums[places] += sums
        self._products[np.ix_(places, places)] += products.reshape(len(places), -1)
        self._means.clear()
        self._standings.clear()
        for option in running:
            self.deals[option] += len(deals)
        for hand, of_the_hand in enumerate(np.split(tallied, len(self.jobs))):
            for key, moments in unpack(named, of_the_hand).items():
                earlier = self._moments.get((hand, *key))
                self._moments[hand, *key] = earlier + moments if earlier else moments
        if not self._sums[self._places[:, running, WEIGHT]].all():
            raise no_deal_fits()

    def run(self, deals: range, precision: float | None = None, kept: Collection[int] = ()) -> None:
        """Play rounds to the end of these deals, or until the lead is known to ± so many points.

        kept: options that are played to the end, however far behind.
        """
        hands = range(len(self.jobs))
        running = list(self.options)
        played = 0
        wanted = effort.FIRST_ROUND if precision is None else effort.FIRST_ROUND_TO_A_PRECISION
        while batch := deals[played:wanted]:
            self.play(batch, running)
            played += len(batch)
            running = sorted({*kept, *(n for hand in hands for n in self.contenders(hand))})
            growth = float(effort.LARGEST_GROWTH)
            # Stop on the interval's width alone: stopping on a clear lead would invent winners.
            if precision is not None:
                shortfall = (max(self.lead(hand).margin for hand in hands) / precision) ** 2
                if shortfall <= 1:
                    return
                if len(running) > 2:  # short rounds, since one may yet drop out
                    growth = effort.GROWTH_TO_A_PRECISION
                growth = min(effort.SAFETY * shortfall, growth)
            wanted = ceil(growth * played)

    def mean(self, option: int, hand: int = 0) -> WeightedMean:
        """An option's mean score, less the part that the control variates explain."""
        if (hand, option) not in self._means:
            self._means[hand, option] = self._controlled_mean(self._places[hand, option])
        return self._means[hand, option]

    def _controlled_mean(self, places: Floats) -> WeightedMean:
        moments = self._moments_at(places)
        slopes = _slopes(moments)
        own = WeightedMean.of(moments, dict(zip(moments.columns, [1, *-slopes], strict=True)))
        # Slopes that were fitted to these same deals make the rest seem smaller than it is.
        allowance = own.deals / (own.deals - np.count_nonzero(slopes))
        among_all_the_sums = np.zeros(self._places.size)
        among_all_the_sums[places] = own.slopes * allowance
        return WeightedMean(float(own.value), among_all_the_sums, float(own.deals))

    def _moments_at(self, places: Floats) -> Moments:
        columns = COLUMNS[: len(places) - 1]
        return Moments(columns, self._sums[places], self._products[np.ix_(places, places)])

    def slopes(self, option: int) -> Floats:
        """How much an option's score rises with each control."""
        return _slopes(self._moments_at(self._places[0, option]))

    def estimate(self, mean: WeightedMean) -> Estimate:
        """A mean with its interval. A difference is paired on the deals that both sides share."""
        if not mean.slopes.any():  # an option less itself
            return Estimate.exact(mean.value)
        return mean.estimate(self._products).unproved(mean.deals, self.jobs[0].surprise)

    def score(self, option: int, hand: int = 0) -> Estimate:
        """An option's mean score for the subject."""
        return self.estimate(self.mean(option, hand))

    def gain(self, option: int, over: int, hand: int = 0) -> Estimate:
        """One option's score less another's."""
        return self.estimate(self.mean(option, hand) - self.mean(over, hand))

    def tallied(self, name: str, option: int, hand: int = 0) -> Moments:
        """One of the tallies, over the deals that an option was played on."""
        return self._moments[hand, option, name]

    def eligible(self, hand: int) -> list[int]:
        """The options that may win: those that have not dropped out."""
        return [option for option in self.options if self.deals[option] == max(self.deals)]

    def standings(self, hand: int = 0) -> list[int]:
        """The options that may win, the best first."""
        if hand not in self._standings:
            means = {option: self.mean(option, hand).value for option in self.eligible(hand)}
            self._standings[hand] = sorted(means, key=lambda option: -means[option])
        return self._standings[hand]

    def lead(self, hand: int = 0) -> Estimate:
        """The gain of the best option over the next."""
        leaders = self.standings(hand)[:2]
        return self.gain(leaders[0], leaders[-1], hand)

    def contenders(self, hand: int = 0) -> list[int]:
        """The two best, and any other that may yet turn out to be one of them."""
        return contenders(self.standings(hand), partial(self.gain, hand=hand))
