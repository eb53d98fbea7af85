"""Hands numba the functions that are marked `compiled`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import numba
from numba.extending import overload

from tarot_sim.jit.compiler import COMPILED, Function
from tarot_sim.jit.lowering import fields, sets, simd  # noqa: F401 (each registers its primitives)

# Without numba's runtime there is no reference counting, and code that allocates does not compile.
OPTIONS = {"error_model": "numpy", "_nrt": False}
SHORTCUT_TESTED_ON = {(0, 68)}

_LINKING = dict(OPTIONS)
if numba.version_info.short in SHORTCUT_TESTED_ON:
    from tarot_sim.jit.lowering.shortcut import ForLinking

    _LINKING["pipeline_class"] = ForLinking


def for_processor(function: Function, **options: Any) -> Any:
    """Make a numba dispatcher of a function, which may call any that is marked so far."""
    for callee, always_inlined in COMPILED.copy().items():  # another thread may be importing
        _link(callee, callee, "cpu", forceinline=always_inlined, **_LINKING)
    return numba.njit(function, nogil=True, no_cfunc_wrapper=True, **OPTIONS, **options)


def object_file(function: Function, arguments: Sequence[Any]) -> tuple[str, bytes]:
    """The function's symbol and machine code, for arguments like these. It needs no Python."""
    dispatcher = for_processor(function, no_cpython_wrapper=True)
    kinds = tuple(map(numba.typeof, arguments))
    dispatcher.compile(kinds)
    compiled = dispatcher.overloads[kinds]
    _name, _kind, (code, _bitcode) = compiled.library.serialize_using_object_code()
    return compiled.fndesc.llvm_func_name, code


def link_for_gpu(entry_points: Iterable[Function], replacing: Mapping[Function, Function]) -> None:
    """Let CUDA kernels call these functions and every compiled one, some with another body."""
    for function in (*COMPILED, *entry_points):
        _link(function, replacing.get(function, function), "cuda")


@cache
def _link(function: Function, body: Function, target: str, **options: Any) -> None:
    overload(function, jit_options=options, strict=False, target=target)(
        lambda *types, **named: body
    )
