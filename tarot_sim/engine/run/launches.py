"""The processor's entry points as CUDA kernels, in which each thread takes one deal."""

from functools import partial

from numba import config, cuda

from tarot_sim.engine.compiled.rollouts import Workspace, roll_out_range
from tarot_sim.engine.compiled.sums import Rows, Sums, add_to, add_up
from tarot_sim.jit.fingerprints import fingerprint
from tarot_sim.jit.lowering.fields import type_enums_as_integers
from tarot_sim.jit.lowering.gpu_code import GpuCode
from tarot_sim.jit.lowering.linking import link_for_gpu
from tarot_sim.jit.structs import Records

WORKSPACE = Workspace.dtype
# With so few, more threads run at once: `expert` gains three tenths, and `club` loses a quarter.
REGISTERS = 64
_roll_out_range = roll_out_range.function
_add_up = add_up.function


def _add_atomically(sums: Sums, place: int, term: int) -> None:
    cuda.atomic.add(sums, place, term)


def _roll_out_one(
    jobs: Records,
    options: Records,
    branches: Records,
    handouts: Records,
    rosters: Records,
    first: int,
    draws: Records,
    outcomes: Records,
    tables: Records,
) -> None:
    thread = cuda.grid(1)
    own = outcomes[thread * len(options) : (thread + 1) * len(options)]
    if len(own):
        workspace = cuda.local.array(1, WORKSPACE)
        number = first + thread
        _roll_out_range(
            jobs, options, branches, handouts, rosters, workspace, number, draws, own, tables
        )


def _add_up_one(layouts: Records, rows: Rows, copies: Sums) -> None:
    """Threads take the copies of the sums in turn, or they would all wait for the same few."""
    thread = cuda.grid(1)
    _add_up(layouts, rows[thread : thread + 1], copies[thread % len(copies)])


_jit = cuda.jit
if not config.ENABLE_CUDASIM:
    from numba.cuda.extending import typeof_impl

    type_enums_as_integers(typeof_impl)
    _jit = partial(cuda.jit, max_registers=REGISTERS)
link_for_gpu([_roll_out_range, _add_up], replacing={add_to: _add_atomically})
ROLL_OUT = GpuCode(_roll_out_one, fingerprint(_roll_out_one), _jit)
ADD_UP = GpuCode(_add_up_one, fingerprint(_add_up_one), _jit)
