"""The processor's entry points as CUDA kernels: each thread calls one on its share of the deals."""

from typing import Any

from numba import cuda

from tarot_sim.engine.compiled.rollouts import Bench, roll_out_range
from tarot_sim.engine.compiled.sums import Rows, Sums, add_to, add_up
from tarot_sim.jit.compiler import fingerprint, for_gpu
from tarot_sim.jit.structs import Records

BENCH = Bench.dtype
MOST_REGISTERS = int(__import__("os").environ.get("REGS", 255))


def _add_atomically(sums: Sums, place: int, term: int) -> None:
    cuda.atomic.add(sums, place, term)


_roll_out_range, _add_up = for_gpu(roll_out_range, add_up, replacing={add_to: _add_atomically})


def _kernel(function: Any) -> Any:
    function.__qualname__ += f"_{fingerprint()}"
    return cuda.jit(function, cache=True, max_registers=MOST_REGISTERS)


@_kernel
def roll_out_on_gpu(
    jobs: Records,
    options: Records,
    skills: Records,
    first: int,
    outcomes: Records,
    tables: Records,
) -> None:
    thread = cuda.grid(1)
    own = outcomes[thread * len(options) : (thread + 1) * len(options)]
    if len(own):
        bench = cuda.local.array(1, BENCH)
        _roll_out_range(jobs, options, skills, bench, first + thread, own, tables)


@_kernel
def add_up_on_gpu(layouts: Records, rows: Rows, copies: Sums) -> None:
    """Threads take the copies of the sums in turn, or they would all wait for the same few."""
    thread = cuda.grid(1)
    _add_up(layouts, rows[thread : thread + 1], copies[thread % len(copies)])
