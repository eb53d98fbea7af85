"""How a job's deals are cut up: into pieces for the kernel, and into tasks for a cluster.

The times here are rough, and only size the work: no answer depends on how it is cut.
"""

from collections.abc import Iterator
from math import ceil, sqrt

from tarot_sim.engine.jobs import Job

# Playouts in one call of the kernel: some tens of milliseconds, so that Ctrl-C is heard.
PIECE = 12_000
EXPERT_PIECE = 2000
FUNCTION_PIECE = 3
GPU_PIECE = 1_000_000  # whose outcomes take 300 MB
SMALLEST_PIECE = 0.05  # of those: a smaller one is not worth a thread
CHAIN_COST = 3  # playouts, for the steps from one deal to the next
SECONDS_A_PLAYOUT = 1.5e-6
SECONDS_AN_EXPERT_PLAYOUT = 25e-6

SECONDS_TO_SCHEDULE = 0.003  # a task, for Dask
SCHEDULER_LOAD = 0.75  # the most that it is given. Raised, tasks are shorter, and it may lag
SHORTEST_TASK = 0.25  # seconds
LONGEST_TASK = 4  # times the shortest, so that progress shows and Ctrl-C frees the workers
TASKS_LEFT_A_CORE = 3  # raised, tasks shrink sooner, and the cores end closer together


def _playouts_a_deal(job: Job) -> int:
    return len(job.options) + (CHAIN_COST if job.chain_length else int(job.tries) // 8)


def _in_whole_chains(job: Job, deals: float) -> int:
    chain = job.chain_length or 1
    return max(ceil(deals / chain), 1) * chain


def piece_size(job: Job) -> int:
    """The deals for one call of the kernel."""
    playouts = EXPERT_PIECE if job.roster.has_expert else PIECE
    if job.roster.has_function:
        playouts = FUNCTION_PIECE
    elif job.on_a_gpu:
        playouts = GPU_PIECE
    return _in_whole_chains(job, playouts // _playouts_a_deal(job))


def even_size(job: Job, deals: range, largest: int, cores: int) -> int:
    """The size of a piece that gives each core as many, so that a small job uses them all."""
    rounds = ceil(len(deals) / (largest * cores))
    return _in_whole_chains(job, max(len(deals) / (rounds * cores), SMALLEST_PIECE * largest))


def cut(deals: range, size: int) -> Iterator[range]:
    """Cut deals into ranges of that size, but for the last."""
    return (deals[start : start + size] for start in range(0, len(deals), size))


def seconds_for(job: Job, deals: range) -> float:
    """About how long these deals take on one core."""
    each = SECONDS_AN_EXPERT_PLAYOUT if job.roster.has_expert else SECONDS_A_PLAYOUT
    return each * _playouts_a_deal(job) * len(deals)


def cluster_tasks(
    job: Job, deals: range, cores: int, total: float, later: float
) -> Iterator[range]:
    """Cut tasks that do not swamp the scheduler, and ever shorter, so that the cores end together.

    total: the seconds of one core that the whole run takes. later: those of the jobs after this.
    """
    to_keep_up = cores * SECONDS_TO_SCHEDULE / SCHEDULER_LOAD
    # A run too small for every core ends soonest when a task lasts as long as scheduling them all.
    shortest = max(min(to_keep_up, sqrt(total * SECONDS_TO_SCHEDULE)), SHORTEST_TASK)
    while deals:
        left = seconds_for(job, deals)
        share = min((left + later) / (TASKS_LEFT_A_CORE * cores), LONGEST_TASK * shortest)
        size = _in_whole_chains(job, len(deals) * max(share, shortest) / left)
        yield deals[:size]
        deals = deals[size:]
