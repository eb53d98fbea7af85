"""How the project uses numba: three decorators, and a way to add a primitive operation."""

import hashlib
import logging
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import lower_builtin, overload

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
log = logging.getLogger("tarot_sim.compiling")

# Without numba's runtime there is no reference counting, and code that allocates does not compile.
OPTIONS = {"error_model": "numpy", "_nrt": False}
SHORT = 260  # bytes of bytecode: a line or three
_COMPILED: list[Function] = []


class _Unemitted(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into an entry point, and optimised there.

    numba would otherwise optimise and emit it again at each level of the calls above it, which
    more than doubles the first compile.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def __init__(self, codegen: Any, arguments: Any) -> None:
        super().__init__(codegen, "linked")
        self.sizes = [getattr(argument, "bytes_readable", 0) for argument in arguments]

    def add_ir_module(self, module: Any) -> None:
        # Told that a struct can always be read, LLVM turns many branches into selections.
        function, *_others = module.functions
        if len(function.args) == len(self.sizes) + 2:  # after the result and the exception
            for argument, size in zip(function.args[2:], self.sizes, strict=True):
                argument.attributes.dereferenceable = size
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _ForLinking(Compiler):  # type: ignore[misc]
    def __init__(
        self, typing: Any, target: Any, _library: None, arguments: Any, *rest: Any
    ) -> None:
        super().__init__(typing, target, _Unemitted(target.codegen(), arguments), arguments, *rest)


def compiled(function: F, forceinline: bool = False) -> F:
    """Let compiled code call this function. It stays plain Python for other callers."""
    forceinline |= len(function.__code__.co_code) < SHORT
    _link(function, function, "cpu", pipeline_class=_ForLinking, forceinline=forceinline, **OPTIONS)
    _COMPILED.append(function)
    return function


def _link(function: Function, body: Function, target: str, **options: Any) -> None:
    overload(function, jit_options=options, strict=False, target=target)(
        lambda *types, **named: body
    )


def for_gpu(*entry_points: Any, replacing: Mapping[Function, Function]) -> list[Function]:
    """Entry points, and all that they call, as functions that a CUDA kernel can call."""
    plain = [entry_point.py_func for entry_point in entry_points]
    for function in (*_COMPILED, *plain):
        _link(function, replacing.get(function, function), "cuda")
    return plain


def inlined(function: F) -> F:
    """As `compiled`, for the few steps of the hot loop that LLVM would judge too long to inline."""
    return compiled(function, forceinline=True)


@cache
def fingerprint() -> str:
    """A hash of the source of every module that machine code is made from, wherever it lies."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


def entry(function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    # numba would return stale code after a change to a callee in another file.
    function.__qualname__ += f"_{fingerprint()}"
    dispatcher = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)(function)
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        log.debug("no writable cache folder: every run compiles")
    event.register("numba:compile", _Notice(dispatcher))
    return cast(F, dispatcher)


class _Notice(event.Listener):  # type: ignore[misc]
    def __init__(self, dispatcher: object) -> None:
        self.dispatcher = dispatcher

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is self.dispatcher:
            log.info("compiling")

    def on_end(self, ended: Any) -> None:
        pass


def primitive(function: Any, result: Any, *kinds: Any) -> Callable[[F], F]:
    """Define `function`, for arguments of these kinds, by the LLVM code that the decorated emits.

    `result` is a numba type, or a lambda from the arguments' types to one. The emitter takes the
    builder, the arguments' types and their values. An `int` arrives as 64 bits.
    """
    classes = [(types.Integer, types.Boolean) if kind is int else kind for kind in kinds]

    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _keywords: Any) -> Any:
            if len(given) != len(kinds) or not all(map(isinstance, given, classes)):
                return None
            taken = [types.int64 if k is int else g for k, g in zip(kinds, given, strict=True)]
            return signature(result if isinstance(result, types.Type) else result(*taken), *taken)

    def register(emit: F) -> F:
        def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
            value = emit(builder, call.args, *values)
            return context.get_dummy_value() if value is None else value

        infer_global(function)(Template)
        lower_builtin(function, *(types.Integer if kind is int else kind for kind in kinds))(lower)
        return emit

    return register
