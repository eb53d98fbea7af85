"""Runs a job's deals on threads, an executor or a GPU, and hands the results back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from importlib import import_module
from itertools import groupby, repeat
from operator import add
from types import ModuleType
from typing import Any, ClassVar, TypedDict, TypeVar, cast

import numpy as np

from tarot_sim.base.checks import DEVICES, MOST_DEALS, one_of, within
from tarot_sim.base.language import current, speaking
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run import chunks, processor
from tarot_sim.engine.run.cluster import Monitor, check_version, package_version
from tarot_sim.engine.run.dispatch import BACKLOG, Dispatch
from tarot_sim.engine.run.sharing import MOST_LAUNCHES, Sharing
from tarot_sim.engine.stats.tallies import Floats, Moments, Tally, unpack
from tarot_sim.jit.structs import Records

T = TypeVar("T")
Name = TypeVar("Name")
Task = tuple[Job, range]
Work = Callable[[Job, range], T]
MOST_THREADS = 1024
MOST_CORES = 100_000
PIECES_A_TASK = 16  # on an executor, when the rows themselves come back
BACKLOG_BESIDE_A_GPU = 16  # the cores go on for as long as a launch takes
CORES_OF_AN_EXECUTOR = 128  # that does not tell


class Where(TypedDict, total=False):
    """Where deals are played: keywords that every simulating function takes. Results never differ.

    threads: how many; by default one for each core. With an executor that is not Dask's, how many
        cores it has.
    executor: any `concurrent.futures.Executor`, such as a Dask client's `get_executor()`.
    device: `cpu` or `cuda`.
    progress: called with the playouts just finished, and the number newly planned.
    """

    threads: int | None
    executor: Executor | None
    device: str
    progress: Callable[[int, int], object]


def _unheard(done: int, planned: int) -> None:
    """Ignore the progress, which nobody asked for."""


def on_threads(tasks: Iterable[Callable[[], T]], cores: int, backlog: int = BACKLOG) -> Iterator[T]:
    """Run tasks on so many threads, and give their results in order."""
    pool = ThreadPoolExecutor(cores)
    try:
        yield from Dispatch[T](pool, Monitor(None, cores), backlog=backlog).results(tasks)
    finally:
        pool.shutdown(wait=False)


@dataclass(frozen=True)
class Engine:
    """Plays jobs as `Where` says. A Python player's deals are played on the calling thread.

    A browser, which has no threads, sets `Engine.side_by_side` to its own way of using the cores.
    """

    side_by_side: ClassVar[Callable[..., Iterator[Any]]] = on_threads
    threads: int | None = None
    executor: Executor | None = None
    device: str = "cpu"
    progress: Callable[[int, int], object] = _unheard

    def __post_init__(self) -> None:
        if self.threads is not None:
            within("threads", self.threads, 1, MOST_CORES if self.executor else MOST_THREADS)
        if self._sharing:
            _backend(on_a_gpu=True).prove()

    @property
    def _has_a_gpu(self) -> bool:
        return one_of("device", self.device, DEVICES) == "cuda"

    @cached_property
    def _sharing(self) -> Sharing | None:
        """How the cores share the work with this machine's own GPU, if it is used."""
        return Sharing(self.cores) if self._has_a_gpu and self.executor is None else None

    def _may_use_a_gpu(self, job: Job) -> bool:
        """Python's choices and the chains' steps are the processor's, and take most of the time."""
        return self._has_a_gpu and not job.roster.has_function and not job.chain_length

    @cached_property
    def _monitor(self) -> Monitor:
        if self.executor:
            pool_size = getattr(self.executor, "_max_workers", CORES_OF_AN_EXECUTOR)
            return Monitor(self.executor, self.threads or pool_size)
        return Monitor(None, self.threads or _cores())

    @property
    def cores(self) -> int:
        """How many tasks can run at once."""
        return self._monitor.cores

    def call_each(self, calls: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Make the calls side by side, and give their results in order."""
        version = package_version() if self.executor else None
        tasks = (partial(_run, version, current.get(), call) for call in calls)
        if self.executor:
            yield from Dispatch[T](self.executor, self._monitor, repeating=True).results(tasks)
            return
        if self._sharing:  # some more threads wait on the GPU
            yield from on_threads(tasks, self.cores + MOST_LAUNCHES, BACKLOG_BESIDE_A_GPU)
            return
        if self.cores == 1:
            yield from (task() for task in tasks)
            return
        yield from Engine.side_by_side(tasks, self.cores)

    def map(self, work: Work[T], tasks: Iterable[Task]) -> Iterator[T]:
        """Call `work` on each job and range, and give the results in order."""
        playouts: deque[int] = deque()
        timed = partial(self._sharing.timed, work) if self._sharing else work

        def calls(some: Iterable[Task]) -> Iterator[Callable[[], T]]:
            for job, deals in some:
                playouts.append(len(deals) * len(job.options))
                yield partial(timed, job, deals)

        for has_function, some in groupby(tasks, lambda task: task[0].roster.has_function):
            results = (c() for c in calls(some)) if has_function else self.call_each(calls(some))
            for result in results:
                self.progress(playouts.popleft(), 0)
                yield result

    def split(self, job: Job, deals: range, largest: int = MOST_DEALS) -> Iterator[Task]:
        """Report a job as planned, and cut it into tasks of at most so many deals, or one chain."""
        self.progress(0, len(deals) * len(job.options))
        size = chunks.piece_size(job)
        if job.roster.has_function:
            return zip(repeat(job), chunks.cut(deals, min(size, largest)))
        size = min(size * (PIECES_A_TASK if self.executor else 1), largest)
        size = chunks.even_size(job, deals, size, self.cores)
        if not self._may_use_a_gpu(job):
            return zip(repeat(job), chunks.cut(deals, size))
        for_a_gpu = replace(job, on_a_gpu=True)
        launch = min(chunks.piece_size(for_a_gpu), largest)
        if self._sharing:
            return self._sharing.tasks(job, deals, size, launch)
        return zip(repeat(for_a_gpu), chunks.cut(deals, launch))

    def totals(
        self,
        work: Work[T],
        jobs: Sequence[Task],
        merge: Callable[[T, T], T] = add,
        largest: int = MOST_DEALS,
    ) -> Iterator[T]:
        """For each job, the results of `work` on all its deals, merged.

        The jobs overlap, so that small ones keep every core busy. A worker merges its own results.
        """
        owners: deque[int] = deque()
        total = later = sum(chunks.seconds_for(*task) for task in jobs)
        by_job: list[Iterator[Task]] = []
        for job, deals in jobs:
            later -= chunks.seconds_for(job, deals)
            if self.executor and not self._may_use_a_gpu(job) and not job.roster.has_function:
                self.progress(0, len(deals) * len(job.options))
                ranges = chunks.cluster_tasks(job, deals, self.cores, total, later)
                by_job.append(zip(repeat(job), ranges))
            else:
                by_job.append(self.split(job, deals, largest))

        def in_turn() -> Iterator[Task]:
            for place, tasks in enumerate(by_job):
                for task in tasks:
                    owners.append(place)
                    yield task

        results = self.map(partial(_merged, work, merge), in_turn())
        for _place, of_one_job in groupby(results, lambda _result: owners.popleft()):
            yield reduce(merge, of_one_job)

    def outcomes(self, job: Job, deals: range) -> Iterator[Records]:
        """Play the deals, and give their outcomes in pieces, by deal and option."""
        return self.map(play_range, self.split(job, deals))

    def tally(self, job: Job, deals: range, tally: Tally) -> Moments:
        """Play the deals, and sum their outcomes."""
        return self.tallies(job, deals, {"only": tally})["only"]

    def tallies(self, job: Job, deals: range, named: Mapping[Name, Tally]) -> dict[Name, Moments]:
        """Several tallies of the same deals, under the names that they were given."""
        return next(self.tally_each([(job, deals)], named))

    def tally_each(
        self, jobs: Sequence[Task], named: Mapping[Name, Tally]
    ) -> Iterator[dict[Name, Moments]]:
        """Tally several jobs at once, so that small ones still keep every core busy."""
        totals = self.totals(partial(_sums, list(named.values())), jobs)
        return (unpack(named, total) for total in totals)


def _backend(on_a_gpu: bool) -> ModuleType:
    return import_module("tarot_sim.engine.run.cuda") if on_a_gpu else processor


def play_range(job: Job, deals: range) -> Records:
    """Play a task on its device, for work that goes on from the outcomes."""
    return cast(Records, _backend(job.on_a_gpu).outcomes(job, deals))


def _sums(tallies: Sequence[Tally], job: Job, deals: range) -> Floats:
    sums = _backend(job.on_a_gpu).sums(job, deals, tallies)
    return np.asarray(sums, float)  # a long run would overflow


def _merged(work: Work[T], merge: Callable[[T, T], T], job: Job, deals: range) -> T:
    return reduce(merge, (work(job, piece) for piece in chunks.cut(deals, chunks.piece_size(job))))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(version: str | None, language: str, call: Callable[[], T]) -> T:
    """Run a task on a thread or a worker, in the caller's language."""
    with speaking(language):
        if version:
            check_version(version, package_version())
        return call()
