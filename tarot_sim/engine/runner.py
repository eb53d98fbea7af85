"""Runs a job's deals on threads, an executor or a GPU, and hands the results back in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import ExitStack, suppress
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
from tarot_sim.base.language import _, current, speaking
from tarot_sim.engine.backends import processor
from tarot_sim.engine.backends.cluster import Watch, check_version, package_version
from tarot_sim.engine.compiled.sums import Sums
from tarot_sim.engine.jobs import NO_DRAWS, Job
from tarot_sim.engine.tallies import Moments, Tally, unpack
from tarot_sim.jit.structs import Records

T = TypeVar("T")
Name = TypeVar("Name")
Task = tuple[Job, range]
MOST_THREADS = 1024
# Playouts in one call of the kernel: some tens of milliseconds, so that Ctrl-C is heard.
CHUNK = 12_000
EXPERT_CHUNK = 2000
FUNCTION_CHUNK = 3
CHAIN_COST = 12
CHUNKS_A_TASK = 16  # on an executor, where a task costs milliseconds
PLAYOUTS_A_LAUNCH = 1_000_000  # on a GPU, where their outcomes take 176 MB
THREADS_FOR_A_GPU = 4  # one launches while the others work on what came back
TASKS_IN_FLIGHT = 256
SECONDS_BETWEEN_LOOKS = 1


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


def _unheard(done: int, planned: int) -> None:
    """Nobody asked for the progress."""


@dataclass(frozen=True)
class Engine:
    """The fields are those of `Where`. A Python player's deals are played on the calling thread."""

    threads: int | None = None
    executor: Executor | None = None
    device: str = "cpu"
    progress: Callable[[int, int], object] = _unheard

    def __post_init__(self) -> None:
        if self.threads is not None:
            within("threads", self.threads, 1, MOST_THREADS)
        if self._on_a_gpu and self.executor is None:
            _backend(on_a_gpu=True).check_available()

    @property
    def _on_a_gpu(self) -> bool:
        return one_of("device", self.device, DEVICES) == "cuda"

    def map(self, work: Callable[[Job, range], T], tasks: Iterable[Task]) -> Iterator[T]:
        """Call `work` on each job and range. Few results wait at a time, so memory stays flat."""
        waiting: deque[tuple[Future[T], int]] = deque()
        with ExitStack() as stack:
            executor, window = self._executor(stack)
            stack.callback(_cancel, waiting)
            watch = Watch(executor)
            version = package_version() if self.executor else None
            for job, deals in tasks:
                if job.cast.has_function:
                    future = _done(work(job, deals))
                else:
                    future = _submit(
                        executor, watch, partial(_run, version, current.get(), work, job, deals)
                    )
                waiting.append((future, len(deals) * len(job.options)))
                while len(waiting) > window or (waiting and job.cast.has_function):
                    yield self._collect(*waiting.popleft(), watch)
            while waiting:
                yield self._collect(*waiting.popleft(), watch)

    def _executor(self, stack: ExitStack) -> tuple[Executor, int]:
        """Where to submit, and how many tasks may be under way."""
        if self.executor:
            return self.executor, TASKS_IN_FLIGHT
        threads = self.threads or _cores()
        if self._on_a_gpu:
            threads = min(threads, THREADS_FOR_A_GPU)
        pool = ThreadPoolExecutor(threads)
        stack.callback(pool.shutdown, wait=False)
        return pool, 2 * threads

    def _collect(self, future: Future[T], playouts: int, watch: Watch) -> T:
        while not future.done() and wait([future], SECONDS_BETWEEN_LOOKS).not_done:
            watch.check()
        try:
            result = future.result()
        except Exception as error:
            if isinstance(error, BrokenExecutor | CancelledError) or _is_from_dask(error):
                watch.check()
                raise BackendError(
                    _("The workers were lost before the deals were played.")
                ) from error
            raise
        watch.saw_a_worker()
        self.progress(playouts, 0)
        return result

    def _piece_size(self, job: Job) -> int:
        playouts = EXPERT_CHUNK if job.cast.has_expert else CHUNK
        if job.cast.has_function:
            playouts = FUNCTION_CHUNK
        elif self._on_a_gpu:
            playouts = PLAYOUTS_A_LAUNCH
        elif self.executor:
            playouts *= CHUNKS_A_TASK
        if job.chain_length:  # whole chains, whose steps cost several playouts a deal
            chains = playouts // (len(job.options) + CHAIN_COST) // job.chain_length
            return max(chains, 1) * job.chain_length
        return max(playouts // (len(job.options) + job.candidates // 4), 1)

    def split(self, job: Job, deals: range, largest: int = MOST_DEALS) -> Iterator[Task]:
        """The tasks of a job, of at most so many deals each."""
        size = min(self._piece_size(job), largest)
        self.progress(0, len(deals) * len(job.options))
        return ((job, deals[start : start + size]) for start in range(0, len(deals), size))

    def outcomes(self, job: Job, deals: range) -> Iterator[Records]:
        """In pieces, by deal and option."""
        return self.map(self.play_range, self.split(job, deals))

    def tally(self, job: Job, deals: range, tally: Tally) -> Moments:
        """Play the deals, and sum their outcomes."""
        return self.tallies(job, deals, {"only": tally})["only"]

    def tallies(self, job: Job, deals: range, named: Mapping[Name, Tally]) -> dict[Name, Moments]:
        """Several tallies of the same deals, under the names that they were given."""
        return next(self.tally_each([(job, deals)], named))

    def tally_each(
        self, jobs: Sequence[Task], named: Mapping[Name, Tally]
    ) -> Iterator[dict[Name, Moments]]:
        """Several jobs at once, so that small ones still keep every core busy."""
        pieces = [self.split(job, deals) for job, deals in jobs]
        work = partial(_sums, self._on_a_gpu, list(named.values()))
        results = self.map(work, chain(*pieces))
        for job, deals in jobs:
            total = np.zeros(sum(tally.size for tally in named.values()))
            for sums in islice(results, ceil(len(deals) / self._piece_size(job))):
                total += sums
            yield unpack(named, total)

    @property
    def play_range(self) -> Callable[..., Records]:
        """Plays a range of deals on the device, for work that goes on from its outcomes."""
        return partial(_outcomes, self._on_a_gpu)


def _backend(on_a_gpu: bool) -> ModuleType:
    return import_module("tarot_sim.engine.backends.cuda") if on_a_gpu else processor


def _outcomes(on_a_gpu: bool, job: Job, deals: range, draws: Records = NO_DRAWS) -> Records:
    backend = _backend(on_a_gpu and not job.cast.has_function)
    return cast(Records, backend.outcomes(job, deals, draws))


def _sums(on_a_gpu: bool, tallies: Sequence[Tally], job: Job, deals: range) -> Sums:
    return cast(Sums, _backend(on_a_gpu and not job.cast.has_function).sums(job, deals, tallies))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _run(
    version: str | None, language: str, work: Callable[[Job, range], T], job: Job, deals: range
) -> T:
    """A task, as a thread or a worker runs it."""
    with speaking(language):
        if version:
            check_version(version, package_version())
        return work(job, deals)


def _submit(executor: Executor, watch: Watch, task: Callable[[], T]) -> Future[T]:
    try:
        return executor.submit(task)
    except Exception as error:
        watch.check()
        if isinstance(error, BrokenExecutor):
            raise BackendError(_("The workers were lost before the deals were played.")) from error
        raise


def _done(result: T) -> Future[T]:
    future: Future[T] = Future()
    future.set_result(result)
    return future


def _is_from_dask(error: Exception) -> bool:
    return type(error).__module__.startswith("distributed.")


def _cancel(waiting: Iterable[tuple[Future[T], int]]) -> None:
    for future, _playouts in waiting:
        with suppress(Exception):  # a lost scheduler cannot be told
            future.cancel()
