"""Sets from a trial run how a job's deals are drawn, so that they fit the bids."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil, sqrt

import numpy as np

from tarot_sim.base.errors import IllegalError, OptionError
from tarot_sim.base.language import _
from tarot_sim.engine import effort
from tarot_sim.engine.draws.conditions import count_deals
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.run import processor
from tarot_sim.engine.stats.estimates import Estimate, wilson
from tarot_sim.engine.stats.tallies import Floats
from tarot_sim.game.conditions import as_texts

# Deal numbers that no estimate uses.
TRIAL = range(2**60, 2**60 + effort.TRIAL_DEALS)
FRESH = 2**59
BATCH = 2**40


def fresh(deals: int, batch: int = 1) -> range:
    """Deals apart from those that an option was chosen on, which measure it without bias."""
    start = FRESH + batch * BATCH
    return range(start, start + deals)


def no_deal_fits() -> IllegalError:
    """The error for a position that no draw could explain."""
    return IllegalError(_("No deal was found that fits this position."))


def chance_of_its_conditions(job: Job) -> Estimate:
    """The share of the possible deals that meet the conditions. Raises OptionError for none."""
    counted = count_deals(job.given, job.record)
    if not job.given or job.record.cards or job.record.ecart:
        return Estimate.exact(counted.chance)
    trial = Job(job.record, [Option(job.lineup)], decisions=0, given=job.given)
    first = processor.outcomes(trial, TRIAL[:2])
    texts = "; ".join(as_texts(job.given))
    if not first["weight"].all() and first["redeals"].sum() > first["misses"].sum():
        raise OptionError(
            _("These conditions give only a petit sec: {conditions}.", conditions=texts)
        )
    found = processor.outcomes(trial, TRIAL) if first["weight"].all() else first
    if found["misses"].mean() > effort.MOST_MISSES:
        raise OptionError(
            _(
                "These conditions are too rare together to be dealt, if any deal meets them:"
                " {conditions}. Set points or counts on fewer seats.",
                conditions=texts,
            )
        )
    fits = found.size + int(found["redeals"].sum())
    tries = fits + int(found["misses"].sum())
    is_exact = counted.packed.met == counted.packed.size
    return (Estimate.exact(1.0) if is_exact else wilson(fits / tries, tries)) * counted.chance


def checked(job: Job) -> Job:
    """The job, once its conditions are known to be met by some deals."""
    chance_of_its_conditions(job)
    return job


def check_can_search(job: Job) -> None:
    """Raises OptionError if a Python function is among the players."""
    if job.roster.has_function:
        raise OptionError(
            _("A function can play in match, play and simulate, but is too slow for a search.")
        )


def _likelihoods(job: Job, most_candidates: int) -> Floats:
    """Those of some blind candidates. Raises IllegalError if none fits."""
    check_can_search(job)
    trial = replace(job, options=[Option(job.lineup)], decisions=0, weight_unit=1.0)

    def of(candidates: int) -> Floats:
        numbers = range(TRIAL.start, TRIAL.start + len(TRIAL) * candidates)
        return processor.outcomes(trial, numbers)["likelihood"].ravel()

    found = of(effort.FIRST_TRIAL_CANDIDATES)
    if not found.any() or found.var() > effort.VARIANCE_FOR_A_SECOND_TRIAL * found.mean() ** 2:
        found = of(most_candidates // 2)  # few draws fit, so the first trial may have missed them
    if not found.any():
        raise no_deal_fits()
    return found


def _weighed(job: Job, most_candidates: int, evened: Callable[[Job, Floats], Job]) -> Job:
    """The job, with a weight for each deal. Where the likelihoods differ, `evened` narrows them."""
    blind = replace(job, candidates=1, bar=0.0, acceptance=1.0)
    likelihoods = _likelihoods(blind, most_candidates)
    if likelihoods.min() == likelihoods.max():  # a whole weight, which needs no rounding
        return replace(blind, weight_unit=float(likelihoods.max()) / effort.MEAN_WEIGHT)
    return evened(blind, likelihoods)


def by_resampling(job: Job, most_candidates: int = effort.MOST_CANDIDATES) -> Job:
    """The job, with each deal kept from so many candidates, and weighed by their likelihood."""
    return _weighed(job, most_candidates, partial(_with_candidates, most=most_candidates))


def _with_candidates(job: Job, likelihoods: Floats, most: int) -> Job:
    variance = (likelihoods / likelihoods.mean()).var()
    # This many makes least the cost of a deal, times the variance that its weight adds.
    thriftiest = sqrt(variance * effort.PLAYOUTS_A_DEAL / effort.CANDIDATE_COST)
    weight_unit = float(likelihoods.mean()) / effort.MEAN_WEIGHT
    return replace(job, candidates=min(ceil(thriftiest), most), weight_unit=weight_unit)


def by_rejection(job: Job) -> Job:
    """The job, with unlikely candidates dealt again. For a known hand, that is cheaper.

    The weights no longer tell how likely the bids were, so they cannot compare two hands.
    """
    if not job.record.hands[job.subject]:
        return by_resampling(job)
    return _weighed(job, effort.MOST_CANDIDATES, _with_a_bar)


def _with_a_bar(job: Job, likelihoods: Floats) -> Job:
    mean = float(likelihoods.mean())

    def acceptance(bar: float) -> float:
        return float(np.minimum(likelihoods / bar, 1).mean())

    def cost_of_an_effective_deal(bar: float) -> float:
        squared_weight = float((likelihoods * np.maximum(likelihoods, bar)).mean()) / mean**2
        return squared_weight * (acceptance(bar) * effort.PLAYOUTS_A_DEAL + effort.CANDIDATE_COST)

    bars = np.geomspace(mean, likelihoods.max(), effort.BARS_TRIED).tolist()
    affordable = [bar for bar in bars if acceptance(bar) * effort.MOST_CANDIDATES >= 1]
    bar = min(affordable or [mean], key=cost_of_an_effective_deal)
    weight_unit = mean / acceptance(bar) / effort.MEAN_WEIGHT
    return replace(job, bar=bar, acceptance=acceptance(bar), weight_unit=weight_unit)


def with_control_variates(job: Job) -> Job:
    """A weighed job, whose scores a race can steady. Only the expert's play is worth the draws."""
    is_about_others = any(condition.place != job.subject for condition in job.given)
    if not job.roster.has_expert or (is_about_others and not job.record.hands[job.subject]):
        return job  # in the second case, candidates could not all have the same hand
    # The dearer a candidate, the fewer pay. With only one, every control would be 0.
    dearness = effort.DEARER_AFTER_BIDS / job.acceptance if job.record.bids else 1
    fewest = max(round(effort.CONTROL_CANDIDATES / sqrt(dearness)), 2)
    return replace(job, with_controls=True, candidates=max(job.candidates, fewest))
