"""Runs a job's deals on threads, an executor or a GPU, and hands the results back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import chain, islice
from math import ceil
from types import ModuleType
from typing import TypedDict, TypeVar, cast

import numpy as np

from tarot_sim.base.checks import DEVICES, MOST_DEALS, one_of, within
from tarot_sim.base.errors import BackendError
from tarot_sim.base.language import _
from tarot_sim.engine.backends import processor as chunks
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.tallies import Moments, Tally, unpack
from tarot_sim.jit.structs import Records
from tarot_sim.players.weights import kernel_version

T = TypeVar("T")
MOST_THREADS = 1024
# Playouts in one call of the kernel: some tens of milliseconds, so that Ctrl-C is heard.
EXPERT_CHUNK, CHUNK = 2000, 12_000
CHUNKS_A_TASK = 16  # on an executor, where a task costs milliseconds
CHUNKS_A_LAUNCH = 400
TASKS_IN_FLIGHT = 256


class Where(TypedDict, total=False):
    """Where deals are played: keywords that every simulating function takes. Results never differ.

    threads: how many; by default one for each core.
    executor: any `concurrent.futures.Executor`, such as a Dask client's `get_executor()`.
    device: `cpu` or `cuda`.
    progress: called with the playouts just finished, and the number newly planned.
    """

    threads: int | None
    executor: Executor | None
    device: str
    progress: Callable[[int, int], object]


@dataclass(frozen=True)
class Engine:
    threads: int | None = None
    executor: Executor | None = None
    device: str = "cpu"
    progress: Callable[[int, int], object] = lambda done, planned: None

    def __post_init__(self) -> None:
        if self.threads is not None:
            within("threads", self.threads, 1, MOST_THREADS)
        if DEVICES[one_of("device", self.device, DEVICES)] == "cuda" and self.executor is None:
            self._kernel().check_available()

    def map(
        self, work: Callable[[Job, range], T], tasks: Iterable[tuple[Job, range]]
    ) -> Iterator[T]:
        """Call `work` on each job and range. Few results wait at a time, so memory stays flat."""
        with ExitStack() as stack:
            executor, window = self.executor, TASKS_IN_FLIGHT
            if executor is None:
                threads = self.threads or _cores()
                executor, window = ThreadPoolExecutor(threads), 2 * threads
                stack.callback(executor.shutdown, wait=False)
            waiting: deque[tuple[Future[T], int]] = deque()
            stack.callback(lambda: [future.cancel() for future, _size in waiting])
            for job, deals in tasks:
                future = executor.submit(_checked, kernel_version(), work, job, deals)
                waiting.append((future, len(deals) * len(job.options)))
                if len(waiting) > window:
                    yield self._collect(*waiting.popleft())
            while waiting:
                yield self._collect(*waiting.popleft())

    def _collect(self, future: Future[T], playouts: int) -> T:
        result = future.result()
        self.progress(playouts, 0)
        return result

    def _piece_size(self, job: Job) -> int:
        playouts = EXPERT_CHUNK if job.has_expert else CHUNK
        playouts *= (
            CHUNKS_A_LAUNCH if self.device == "cuda" else CHUNKS_A_TASK if self.executor else 1
        )
        return max(playouts // (len(job.options) + job.candidates // 4), 1)

    def split(
        self, job: Job, deals: range, largest: int = MOST_DEALS
    ) -> Iterator[tuple[Job, range]]:
        size = min(self._piece_size(job), largest)
        self.progress(0, len(deals) * len(job.options))
        return ((job, deals[start : start + size]) for start in range(0, len(deals), size))

    def outcomes(self, job: Job, deals: range) -> Iterator[Records]:
        """In pieces, by deal and option."""
        return self.map(self.player, self.split(job, deals))

    def tally(self, job: Job, deals: range, tallies: Sequence[Tally]) -> list[Moments]:
        return next(self.tally_each([(job, deals)], tallies))

    def tally_each(
        self, jobs: Sequence[tuple[Job, range]], tallies: Sequence[Tally]
    ) -> Iterator[list[Moments]]:
        """Several jobs at once, so that small ones still keep every core busy."""
        pieces = [self.split(job, deals) for job, deals in jobs]
        results = self.map(partial(self._kernel().sums, tallies=tallies), chain(*pieces))
        for job, deals in jobs:
            total = np.zeros(sum(tally.size for tally in tallies))
            for sums in islice(results, ceil(len(deals) / self._piece_size(job))):
                total += sums
            yield unpack(tallies, total)

    @property
    def player(self) -> Callable[[Job, range], Records]:
        """Plays a range of deals on the device, for work that goes on from its outcomes."""
        return cast(Callable[[Job, range], Records], self._kernel().outcomes)

    def _kernel(self) -> ModuleType:
        return import_module("tarot_sim.engine.backends.cuda") if self.device == "cuda" else chunks


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def wrong_kernel(theirs: object, ours: str) -> str:
    return _(
        "A worker runs kernel {theirs}, not {ours}. Install the same tarot-sim everywhere.",
        theirs=theirs,
        ours=ours,
    )


def _checked(version: str, work: Callable[[Job, range], T], job: Job, deals: range) -> T:
    if version != kernel_version():
        raise BackendError(wrong_kernel(kernel_version(), version))
    return work(job, deals)
