"""Shares a job between a GPU and its host's cores, by how fast each has been so far.

The GPU is only given what it should finish before the cores finish the rest, so it never holds
them up, once one launch has shown its pace. No answer depends on who plays which deals.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple, TypeVar

from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run import chunks

T = TypeVar("T")
FIRST_SHARE = 0.25  # of a job, for the launch that shows the GPU's pace
FIRST_LAUNCH = 0.1  # at most, of the largest
MOST_LAUNCHES = 2  # under way, so that the GPU need not wait for its next
LONGEST_LAUNCH = 1.5  # seconds. Raised, the cores may run out of room for results, and wait


class Timing(NamedTuple):
    """How long some work took. Work is counted in `chunks.seconds_for`."""

    work: float
    seconds: float


class Sharing:
    """The pace of a GPU and of some cores. It is kept apart with and without an `expert`."""

    def __init__(self, cores: int, clock: Callable[[], float] = time.perf_counter) -> None:
        self._cores = cores
        self._clock = clock
        self._under_way: deque[range] = deque()  # launches. A deque is safe among threads
        self._last_launch: dict[bool, Timing] = {}
        self._last_piece: dict[bool, Timing] = {}

    def tasks(self, job: Job, deals: range, piece: int, launch: int) -> Iterator[tuple[Job, range]]:
        """Cut pieces for the cores, and when the GPU has room, at most `launch` deals for it."""
        for_the_gpu = replace(job, on_a_gpu=True)
        while deals:
            size = self._launch_size(job, deals, launch)
            if size:
                self._under_way.append(deals[:size])
            yield (for_the_gpu, deals[:size]) if size else (job, deals[:piece])
            deals = deals[size or piece :]

    def timed(self, work: Callable[[Job, range], T], job: Job, deals: range) -> T:
        """Do one of those tasks, and note how long it took."""
        start = self._clock()
        try:
            result = work(job, deals)
        finally:
            if job.on_a_gpu:
                self._under_way.remove(deals)
        timings = self._last_launch if job.on_a_gpu else self._last_piece
        seconds = self._clock() - start
        timings[job.roster.has_expert] = Timing(chunks.seconds_for(job, deals), seconds)
        return result

    def _launch_size(self, job: Job, deals: range, largest: int) -> int:
        launch = self._last_launch.get(job.roster.has_expert)
        ahead = len(self._under_way)
        if ahead >= (MOST_LAUNCHES if launch else 1):
            return 0
        if launch is None:
            return max(round(min(FIRST_SHARE * len(deals), FIRST_LAUNCH * largest)), 1)
        piece = self._last_piece.get(job.roster.has_expert, Timing(1, 1))
        of_the_cores = self._cores * piece.work / piece.seconds
        of_the_gpu = launch.work / launch.seconds  # and more, on a larger launch
        left = chunks.seconds_for(job, deals)
        seconds = left / (of_the_cores + of_the_gpu)
        if seconds < (1 + ahead) * launch.seconds:  # a smaller launch may take just as long
            return 0
        work = of_the_gpu * min(seconds / (1 + 2 * ahead), max(LONGEST_LAUNCH, launch.seconds))
        return min(round(len(deals) * work / left), largest)
