"""Sets how many draws are weighed for each deal, from a trial run."""

from dataclasses import replace
from math import ceil

import numpy as np

from tarot_sim.base.errors import IllegalError
from tarot_sim.base.language import _
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.tallies import Floats

# Deal numbers that no estimate uses.
TRIAL = range(2**60, 2**60 + 100)
FRESH = 2**59
MOST_CANDIDATES = 256
CANDIDATES_PER_VARIANCE = 8  # leaves about 90% of the deals effective
MEAN_WEIGHT = 32


def fresh(deals: int, batch: int = 1) -> range:
    """Deals apart from those that an option was chosen on, so that its luck is not counted."""
    start = FRESH + batch * 2**40
    return range(start, start + deals)


def _likelihoods(job: Job, candidates: int) -> Floats:
    options = [Option(job.options[0].lineup)]
    trial = replace(job, options=options, decisions=0, candidates=candidates, weight_unit=1.0)
    return np.concatenate([piece["likelihood"] for piece in Engine().outcomes(trial, TRIAL)])


def weighed(job: Job, most_candidates: int = MOST_CANDIDATES) -> Job:
    """The job, with its hidden cards drawn to fit what the position shows."""
    tried = 4
    likelihoods = _likelihoods(job, tried)
    if likelihoods.min() == likelihoods.max() > 0:  # a whole weight, which needs no rounding
        return replace(job, weight_unit=float(likelihoods.max()) / MEAN_WEIGHT)
    if not likelihoods.any() or tried * likelihoods.var() > 4 * likelihoods.mean() ** 2:
        tried = most_candidates // 2  # few draws fit, so the first trial may have missed them
        likelihoods = _likelihoods(job, tried)
    if not likelihoods.any():
        raise IllegalError(_("No deal was found that fits this position."))
    variance = tried * (likelihoods / likelihoods.mean()).var()
    candidates = min(ceil(CANDIDATES_PER_VARIANCE * variance), most_candidates)
    return replace(job, candidates=candidates, weight_unit=float(likelihoods.mean()) / MEAN_WEIGHT)
