"""How an entry point's code is called, on a processor or as WebAssembly: with 64-bit words."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np

from tarot_sim.jit.compiler import Function

HIDDEN_ARGUMENTS = 2  # numba passes the result and the exception first
RETURNED_NONE = -2  # numba's status. It may also say 0, and anything else is an exception
NO_OWNERS = (0, 0)  # of an array, which only code that allocates would use
Kinds = tuple[tuple[np.dtype[Any], int] | None, ...]


def export_name(function: Function, arguments: Sequence[Any]) -> str:
    """The function's name, with a hash of its arguments' layouts.

    So a struct that a browser lays out otherwise finds no code, rather than wrong code.
    """
    kinds = tuple((a.dtype, a.ndim) if isinstance(a, np.ndarray) else None for a in arguments)
    return f"{function.__name__}_{_hashed(kinds)}"


@cache
def _hashed(kinds: Kinds) -> str:
    layouts = [kind and (kind[0].descr, kind[0].itemsize, kind[1]) for kind in kinds]
    return hashlib.sha256(repr(layouts).encode()).hexdigest()[:8]


def arrays_in(arguments: Iterable[Any]) -> list[np.ndarray]:
    """The arguments that are not integers."""
    return [argument for argument in arguments if isinstance(argument, np.ndarray)]


def as_words(arguments: Iterable[Any], addresses: Iterable[int]) -> list[int]:
    """The arguments as numba passes them, given the address of each array."""
    places = iter(addresses)
    words: list[int] = []
    for value in arguments:
        if isinstance(value, np.ndarray):
            assert value.flags.c_contiguous
            words += (*NO_OWNERS, value.size, value.itemsize, next(places))
            words += value.shape + value.strides
        else:
            words.append(int(value))
    return words
