"""A range of deals on an NVIDIA GPU: the same kernel, a few deals to a thread."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from math import ceil
from threading import Lock
from typing import Any

import numpy as np
from numba import cuda

from tarot_sim.engine.chunks import skill_for
from tarot_sim.engine.compiled.job import Outcome
from tarot_sim.engine.compiled.rollouts import Bench, roll_out_range
from tarot_sim.engine.compiled.tallies import Sums, tally_with
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.tallies import Tally, lay_out
from tarot_sim.errors import BackendError
from tarot_sim.kernel.compiler import for_gpu
from tarot_sim.kernel.structs import Records, new
from tarot_sim.kernel.table import Table
from tarot_sim.language import _

SIMULATED = os.environ.get("NUMBA_ENABLE_CUDASIM") == "1"
BLOCK, MOST_THREADS = (4, 8) if SIMULATED else (128, 1 << 17)
BENCH = Bench.dtype
_one_at_a_time = Lock()


def check_available() -> None:
    if not SIMULATED and find_spec("numba_cuda") is None:
        raise BackendError(_('A GPU needs the cuda extra: pip install ".[cuda]"'))
    if not cuda.is_available():
        raise BackendError(_("No NVIDIA GPU was found, or its driver is missing."))


def _play_on_the_cpu(*arguments: Any) -> None:
    """The simulator runs plain Python, which has no structs, and wraps each array twice."""
    roll_out_range(*(a._item._ary if hasattr(a, "_item") else a for a in arguments))


@cache
def launcher() -> Callable[..., None]:
    play = _play_on_the_cpu if SIMULATED else for_gpu(roll_out_range)

    @cuda.jit(device=True)  # type: ignore[untyped-decorator]
    def add(sums: Sums, place: int, term: int) -> None:
        cuda.atomic.add(sums, place, term)

    tally = cuda.jit(device=True)(tally_with(add))

    def launch(
        jobs: Records,
        options: Records,
        skills: Records,
        first: int,
        each: int,
        outcomes: Records,
        tables: Records,
        layouts: Records,
        rows: Any,
        sums: Sums,
    ) -> None:
        start, width = cuda.grid(1) * each, len(options)
        stop = min(start + each, len(rows))
        if start < stop:
            bench = cuda.local.array(1, BENCH)
            play(
                jobs,
                options,
                skills,
                bench,
                first + start,
                outcomes[start * width : stop * width],
                tables,
            )
            tally(layouts, rows[start:stop], sums)

    return launch


@cache
def _kernel() -> Any:
    return cuda.jit(launcher())


def _run(job: Job, deals: range, tallies: Sequence[Tally]) -> tuple[Any, Any]:
    """The outcomes and their sums, both still on the device."""
    rows = cuda.device_array((len(deals), len(job.options) * Outcome.dtype.itemsize // 4), np.int32)
    outcomes = rows.reshape(rows.size).view(Outcome.dtype)
    total = cuda.to_device(np.zeros(sum(tally.size for tally in tallies) or 1, np.int64))
    each = ceil(len(deals) / MOST_THREADS)
    inputs = [cuda.to_device(array) for array in (*job.packed, skill_for(job))]
    empty, layouts = cuda.to_device(new(Table, 0)), cuda.to_device(lay_out(tallies))
    with _one_at_a_time:
        launch = _kernel()[ceil(len(deals) / each / BLOCK), BLOCK]
        launch(*inputs, deals.start, each, outcomes, empty, layouts, rows, total)
    return rows, total


def outcomes(job: Job, deals: range) -> Records:
    return np.asarray(_run(job, deals, [])[0].copy_to_host()).view(Outcome.dtype)


def sums(job: Job, deals: range, tallies: Sequence[Tally]) -> Sums:
    return np.asarray(_run(job, deals, tallies)[1].copy_to_host())
