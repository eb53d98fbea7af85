"""A use of numba's private parts that halves the first compile, and changes no result.

numba optimises and emits a function again at each level of the calls above it, while here, code
that is only linked into an entry point is optimised once, there. This module is imported only on
the versions that it was tested on.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from tarot_sim.jit.calling import HIDDEN_ARGUMENTS


class _Unemitted(JITCodeLibrary):  # type: ignore[misc]
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def __init__(self, codegen: Any, arguments: Any) -> None:
        super().__init__(codegen, "linked")
        self.sizes = [getattr(argument, "bytes_readable", 0) for argument in arguments]

    def add_ir_module(self, module: Any) -> None:
        # Told that a struct can always be read, LLVM turns many branches into selections.
        function, *_others = module.functions
        arguments = function.args[HIDDEN_ARGUMENTS:]
        if len(arguments) == len(self.sizes):
            for argument, size in zip(arguments, self.sizes, strict=True):
                argument.attributes.dereferenceable = size
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class ForLinking(Compiler):  # type: ignore[misc]
    """A pipeline that leaves a function's optimisation to the entry point that links it."""

    def __init__(
        self, typing: Any, target: Any, _library: None, arguments: Any, *rest: Any
    ) -> None:
        super().__init__(typing, target, _Unemitted(target.codegen(), arguments), arguments, *rest)
