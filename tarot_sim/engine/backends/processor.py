"""A range of deals, played by one call of the kernel on this processor."""

from collections.abc import Sequence

from tarot_sim.engine.compiled.orders import Outcome
from tarot_sim.engine.compiled.rollouts import Bench, roll_out_range
from tarot_sim.engine.compiled.sums import Sums
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.tallies import Tally, sum_outcomes
from tarot_sim.jit.structs import Records, new
from tarot_sim.kernel.table import Table
from tarot_sim.players.weights import expertise_at


def skill_for(job: Job) -> Records:
    return expertise_at(job.position.players) if job.skill is None else job.skill


def _roll_out(job: Job, deals: range, tables: Records) -> Records:
    outcomes = new(Outcome, len(deals) * len(job.options))
    roll_out_range(*job.packed, skill_for(job), new(Bench), deals.start, outcomes, tables)
    return outcomes.reshape(len(deals), -1)


def outcomes(job: Job, deals: range) -> Records:
    """By deal and option."""
    return _roll_out(job, deals, new(Table, 0))


def tables(job: Job, deals: range) -> tuple[Records, Records]:
    """The finished tables and their outcomes, by deal and option."""
    finished = new(Table, len(deals) * len(job.options))
    return finished.reshape(len(deals), -1), _roll_out(job, deals, finished)


def sums(job: Job, deals: range, tallies: Sequence[Tally]) -> Sums:
    return sum_outcomes(tallies, outcomes(job, deals))
