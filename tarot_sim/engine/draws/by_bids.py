"""Sets how many draws are weighed for each deal, from a trial run."""

from dataclasses import replace
from math import ceil, sqrt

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


def _likelihoods(job: Job, candidates: int) -> Floats:
    options = [Option(job.lineup)]
    trial = replace(job, options=options, decisions=0, candidates=candidates, weight_unit=1.0)
    return processor.outcomes(trial, TRIAL)["likelihood"]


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


def weighed(job: Job, most_candidates: int = effort.MOST_CANDIDATES) -> Job:
    """The job, with its hidden cards drawn to fit the bids."""
    check_can_search(job)
    tried = effort.FIRST_TRIAL_CANDIDATES
    likelihoods = _likelihoods(job, tried)
    if likelihoods.min() == likelihoods.max() > 0:  # a whole weight, which needs no rounding
        return replace(job, weight_unit=float(likelihoods.max()) / effort.MEAN_WEIGHT)
    tolerated = effort.VARIANCE_FOR_A_SECOND_TRIAL * likelihoods.mean() ** 2
    if not likelihoods.any() or tried * likelihoods.var() > tolerated:
        tried = most_candidates // 2  # few draws fit, so the first trial may have missed them
        likelihoods = _likelihoods(job, tried)
    if not likelihoods.any():
        raise no_deal_fits()
    variance = tried * (likelihoods / likelihoods.mean()).var()
    # This many makes least the cost of a deal, times the variance that its weight adds.
    thriftiest = sqrt(variance * effort.PLAYOUTS_A_DEAL / effort.CANDIDATE_COST)
    candidates = min(ceil(thriftiest), most_candidates)
    weight_unit = float(likelihoods.mean()) / effort.MEAN_WEIGHT
    return replace(job, candidates=candidates, weight_unit=weight_unit)


def with_control_variates(job: Job) -> Job:
    """A weighed job, whose scores a race can steady. Only the expert's play is worth the draws."""
    is_about_others = any(condition.place != job.subject for condition in job.given)
    if not job.roster.has_expert or (is_about_others and not job.record.hands[job.subject]):
        return job  # in the second case, candidates could not all have the same hand
    fewest = effort.CONTROL_CANDIDATES_AFTER_BIDS if job.record.bids else effort.CONTROL_CANDIDATES
    return replace(job, with_controls=True, candidates=max(job.candidates, fewest))
