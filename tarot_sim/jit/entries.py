"""The functions that Python calls into, and the back ends that can run them."""

import os
from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any, ClassVar, Generic, ParamSpec

import numpy as np

from tarot_sim.jit.calling import export_name
from tarot_sim.jit.fingerprints import fingerprint

P = ParamSpec("P")
IS_INTERPRETED = os.environ.get("NUMBA_DISABLE_JIT", "0") != "0"
_one_at_a_time = Lock()


def in_python(entry: "Entry[...]", *arguments: Any) -> None:
    """Run an entry point as plain Python, slowly."""
    with np.errstate(over="ignore"):  # which random numbers do
        entry.function(*arguments)


def as_machine_code(entry: "Entry[...]", *arguments: Any) -> None:
    """Run an entry point as machine code, which the first call reads from the disk or compiles."""
    with _one_at_a_time:
        code = _code_of(entry, export_name(entry.function, arguments))
    code(*arguments)


@cache
def _code_of(entry: "Entry[...]", name: str) -> Callable[..., None]:
    from tarot_sim.jit.lowering.machine_code import MachineCode

    return MachineCode(entry.function, name, entry.fingerprint)


class Entry(Generic[P]):
    """Decorates a function that Python calls. Its arguments are record arrays and integers.

    Set `Entry.back_end` to run them all in another way. It takes the entry, then the arguments.
    """

    back_end: ClassVar[Callable[..., None]] = in_python if IS_INTERPRETED else as_machine_code

    def __init__(self, function: Callable[P, None]) -> None:
        self.function = function
        self.fingerprint = fingerprint(function)  # now, since the files may change before a call
        self.__doc__ = function.__doc__

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> None:
        Entry.back_end(self, *arguments)
