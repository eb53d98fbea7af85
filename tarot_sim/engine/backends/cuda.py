"""A range of deals, played on an NVIDIA GPU by the same kernel as on the processor."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from math import ceil
from threading import Lock
from typing import Any

import numpy as np
from numba import cuda

from tarot_sim.base.errors import BackendError
from tarot_sim.base.language import _
from tarot_sim.engine.backends import processor as chunks
from tarot_sim.engine.compiled.orders import Outcome
from tarot_sim.engine.compiled.sums import Sums
from tarot_sim.engine.jobs import Job, Lineup, Option, empty_table
from tarot_sim.engine.tallies import Tally, lay_out, sum_outcomes
from tarot_sim.game.contracts import HAND_SIZE, LEVELS
from tarot_sim.game.rules import Rules
from tarot_sim.jit.structs import Records, new
from tarot_sim.kernel.table import Table
from tarot_sim.players.weights import expertise_at

THREADS_A_BLOCK = 128
COPIES_OF_THE_SUMS = 32
WORDS_AN_OUTCOME = Outcome.dtype.itemsize // 4
TRIAL_DEALS = range(32)  # at each table, for each level
_one_at_a_time = Lock()


def check_available() -> None:
    """Raises BackendError if this machine cannot run the kernel."""
    if find_spec("numba_cuda") is None:
        raise BackendError(_('A GPU needs the cuda extra: pip install ".[cuda]"'))
    if not cuda.is_available():
        raise BackendError(_("No NVIDIA GPU was found, or its driver is missing."))


class Gpu:
    """The kernels, and what stays in the device's memory between launches."""

    def __init__(self) -> None:
        self.kernels = import_module("tarot_sim.engine.compiled.launches")
        self.skills = {players: cuda.to_device(expertise_at(players)) for players in HAND_SIZE}
        self.no_tables = cuda.to_device(new(Table, 0))
        self.words = cuda.device_array(0, np.int32)

    def roll_out(self, job: Job, deals: range) -> Any:
        """A row of integers for each deal, on the device, until the next call overwrites it."""
        size = len(deals) * len(job.options) * WORDS_AN_OUTCOME
        if size > len(self.words):
            self.words = cuda.device_array(size, np.int32)
        words = self.words[:size]
        outcomes = words.view(Outcome.dtype)
        packed = [cuda.to_device(array) for array in job.packed]
        skill = (
            self.skills[job.position.players] if job.skill is None else cuda.to_device(job.skill)
        )
        launch = _over(len(deals), self.kernels.roll_out_on_gpu)
        launch(*packed, skill, deals.start, outcomes, self.no_tables)
        return words.reshape(len(deals), size // len(deals))

    def add_up(self, rows: Any, tallies: Sequence[Tally]) -> Sums:
        size = sum(tally.size for tally in tallies)
        copies = cuda.to_device(np.zeros((COPIES_OF_THE_SUMS, size), np.int64))
        launch = _over(len(rows), self.kernels.add_up_on_gpu)
        launch(cuda.to_device(lay_out(tallies)), rows, copies)
        return np.asarray(copies.copy_to_host().sum(axis=0))


def _over(threads: int, kernel: Any) -> Any:
    return kernel[ceil(threads / THREADS_A_BLOCK), THREADS_A_BLOCK]


def _agrees_with_the_processor(gpu: Gpu, players: int) -> bool:
    options = [Option(Lineup.of(players, level)) for level in range(len(LEVELS))]
    job = Job(empty_table(players, Rules()), options, describing=True)
    tallies = [Tally(["made", "score"], {"taker": players + 1})]
    expected = chunks.outcomes(job, TRIAL_DEALS)
    rows = gpu.roll_out(job, TRIAL_DEALS)
    same_rows = rows.copy_to_host().tobytes() == expected.tobytes()
    return same_rows and np.array_equal(gpu.add_up(rows, tallies), sum_outcomes(tallies, expected))


@cache
def _proven_gpu() -> Gpu | None:
    """NVIDIA's compiler has made wrong code of this kernel before, with no error."""
    check_available()
    gpu = Gpu()
    return gpu if all(_agrees_with_the_processor(gpu, players) for players in HAND_SIZE) else None


@contextmanager
def _the_gpu() -> Iterator[Gpu]:
    with _one_at_a_time, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Grid size")  # a small job leaves the device part empty
        gpu = _proven_gpu()
        if gpu is None:
            raise BackendError(
                _(
                    "This GPU played the trial deals differently from the processor, so its"
                    " results would be wrong. Use --device cpu."
                )
            )
        yield gpu


def outcomes(job: Job, deals: range) -> Records:
    """By deal and option."""
    with _the_gpu() as gpu:
        return np.asarray(gpu.roll_out(job, deals).copy_to_host()).view(Outcome.dtype)


def sums(job: Job, deals: range, tallies: Sequence[Tally]) -> Sums:
    with _the_gpu() as gpu:
        return gpu.add_up(gpu.roll_out(job, deals), tallies)
