"""A range of deals, played on an NVIDIA GPU by the same kernel as on the processor."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from math import ceil
from threading import Lock
from typing import Any

import numpy as np
from numba import config, cuda

from tarot_sim.base.errors import BackendError
from tarot_sim.base.language import _
from tarot_sim.engine.compiled.packed import Outcome
from tarot_sim.engine.compiled.sums import Sums
from tarot_sim.engine.draws.by_bids import by_rejection, by_resampling, with_control_variates
from tarot_sim.engine.jobs import NO_DRAWS, Job, Option
from tarot_sim.engine.lineups import Lineup, Roster, pack_roster
from tarot_sim.engine.run import processor
from tarot_sim.engine.stats.tallies import Tally, lay_out, sum_outcomes
from tarot_sim.game.cards import NOTHING, PACK, Cards
from tarot_sim.game.contracts import GARDE, HAND_SIZE, PASS, PRISE
from tarot_sim.game.records import empty_table
from tarot_sim.jit.lowering.gpu_code import GpuCode
from tarot_sim.jit.structs import Records, new
from tarot_sim.kernel.table import Table
from tarot_sim.players.levels import player_of

THREADS_A_BLOCK = 128
COPIES_OF_THE_SUMS = 32
WORDS_AN_OUTCOME = Outcome.dtype.itemsize // 4
TRIAL_DEALS = range(32)  # at each size of table, for each level
TRIAL_LEVELS = ("people", "expert", "club", "beginner", "random")
_one_at_a_time = Lock()


def _check_available() -> None:
    """Raises BackendError if this machine cannot run the kernel."""
    if find_spec("numba_cuda") is None and not config.ENABLE_CUDASIM:
        raise BackendError(_('A GPU needs the cuda extra: pip install ".[cuda]"'))
    if not hasattr(np, "row_stack") and not config.ENABLE_CUDASIM:  # numba-cuda imports it
        raise BackendError(_('A GPU needs a numpy older than 2.5: pip install ".[cuda]"'))
    if not cuda.is_available():
        raise BackendError(_("No NVIDIA GPU was found, or its driver is missing."))


class Gpu:
    """The kernels, and what stays in the device's memory between launches."""

    def __init__(self) -> None:
        self.kernels = import_module("tarot_sim.engine.run.launches")
        self.no_draws = cuda.to_device(NO_DRAWS)
        self.no_tables = cuda.to_device(new(Table, 0))
        self.words = cuda.device_array(0, np.int32)

    def roll_out(self, job: Job, deals: range) -> Any:
        """A row of integers for each deal, on the device, until the next call overwrites it."""
        row_size = len(job.options) * WORDS_AN_OUTCOME
        if len(deals) * row_size > len(self.words):
            self.words = cuda.device_array(len(deals) * row_size, np.int32)
        words = self.words[: len(deals) * row_size]
        packed = [cuda.to_device(array) for array in job.packed]
        asked = (*packed, _on_the_device(job.roster), deals.start, self.no_draws)
        outcomes = words.view(Outcome.dtype)
        _launch(self.kernels.ROLL_OUT, len(deals), *asked, outcomes, self.no_tables)
        return words.reshape(len(deals), row_size)

    def add_up(self, rows: Any, tallies: Sequence[Tally]) -> Sums:
        """The tallies' sums over rows that are on the device."""
        size = sum(tally.size for tally in tallies)
        copies = cuda.to_device(np.zeros((COPIES_OF_THE_SUMS, size), np.int64))
        _launch(self.kernels.ADD_UP, len(rows), cuda.to_device(lay_out(tallies)), rows, copies)
        return np.asarray(copies.copy_to_host().sum(axis=0))


@lru_cache(maxsize=16)
def _on_the_device(roster: Roster) -> Any:
    return cuda.to_device(pack_roster(roster).records)


def _launch(kernel: GpuCode, threads: int, *arguments: Any) -> None:
    kernel.load(*arguments)
    kernel.dispatcher[ceil(threads / THREADS_A_BLOCK), THREADS_A_BLOCK](*arguments)


def _trial_jobs(players: int) -> Iterator[Job]:
    """Every level on blind deals, then the bids of one hand. A pass makes the draws be weighed."""
    lineups = [Lineup.of(players, player_of(level, players)) for level in TRIAL_LEVELS]
    after_a_pass = empty_table(players, bids=[PASS])
    yield by_resampling(Job(after_a_pass, [Option(lineup) for lineup in lineups], describing=True))
    hands = [NOTHING] * players
    hands[1] = Cards.of(list(PACK)[::-players][: HAND_SIZE[players]])
    bids = [Option(lineups[0], bid) for bid in (PRISE, GARDE)]
    known = Job(replace(after_a_pass, hands=tuple(hands)), bids, subject=1, describing=True)
    yield with_control_variates(by_rejection(known))


def _agrees_with_the_processor(gpu: Gpu, job: Job) -> bool:
    tallies = [Tally(["made", "score"], {"taker": job.record.players + 1})]
    expected = processor.outcomes(job, TRIAL_DEALS)
    rows = gpu.roll_out(job, TRIAL_DEALS)
    found = rows.copy_to_host().view(Outcome.dtype)
    # A GPU rounds a product and a sum together, so a likelihood's last digit may differ.
    exact = [name for name in Outcome.fields if name != "likelihood"]
    same_rows = all(np.array_equal(found[name], expected[name]) for name in exact)
    return same_rows and np.array_equal(gpu.add_up(rows, tallies), sum_outcomes(tallies, expected))


@cache
def _proven_gpu() -> Gpu | None:
    """Return the GPU if it passes a trial: NVIDIA's compiler can make wrong code in silence."""
    _check_available()
    gpu = Gpu()
    jobs = (job for players in HAND_SIZE for job in _trial_jobs(players))
    return gpu if all(_agrees_with_the_processor(gpu, job) for job in jobs) else None


@contextmanager
def _the_gpu() -> Iterator[Gpu]:
    with _one_at_a_time, warnings.catch_warnings():
        # A small job leaves the device part empty. numba may start the message with a colour.
        warnings.filterwarnings("ignore", ".*Grid size")
        gpu = _proven_gpu()
        if gpu is None:
            raise BackendError(
                _(
                    "This GPU played the trial deals differently from the processor, so its"
                    " results would be wrong. Use --device cpu."
                )
            )
        yield gpu


def prove() -> None:
    """Raises BackendError unless there is a GPU, and it plays as the processor does."""
    with _the_gpu():
        pass


def outcomes(job: Job, deals: range) -> Records:
    """The outcomes by deal and option."""
    with _the_gpu() as gpu:
        return np.asarray(gpu.roll_out(job, deals).copy_to_host()).view(Outcome.dtype)


def sums(job: Job, deals: range, tallies: Sequence[Tally]) -> Sums:
    """The tallies' sums, one after another. The outcomes never leave the device."""
    with _the_gpu() as gpu:
        return gpu.add_up(gpu.roll_out(job, deals), tallies)
