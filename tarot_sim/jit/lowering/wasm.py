"""Compiles an entry point to a WebAssembly object file, from the LLVM code that numba emits.

Run it in a process that was started with `ENVIRONMENT`, so that nothing is tuned for the host.
"""

import re
from collections.abc import Sequence
from typing import Any

import llvmlite.binding as llvm
import numba

from tarot_sim.jit.calling import HIDDEN_ARGUMENTS, RETURNED_NONE
from tarot_sim.jit.compiler import Function
from tarot_sim.jit.lowering.linking import for_processor

ENVIRONMENT = {"NUMBA_OPT": "0", "NUMBA_BOUNDSCHECK": "0", "NUMBA_DISABLE_JIT": "0"}
TRIPLE = "wasm32-unknown-emscripten"  # the one for which LLVM makes position-independent code
FEATURES = "+simd128,+bulk-memory,+sign-ext,+nontrapping-fptoint"  # all in Safari 16.4
IMPORTS = ("exp", "log", "pow")  # which the page takes from JavaScript's Math
# What LLVM calls to shift 128 bits, and a C library would hold.
RUNTIME = """
define hidden i128 @__ashlti3(i128 %bits, i32 %by) {
  %places = zext i32 %by to i64
  %within = and i64 %places, 63
  %is_far = icmp uge i64 %places, 64
  %low = trunc i128 %bits to i64
  %upper = lshr i128 %bits, 64
  %high = trunc i128 %upper to i64
  %low_moved = shl i64 %low, %within
  %high_moved = call i64 @llvm.fshl.i64(i64 %high, i64 %low, i64 %within)
  %new_low = select i1 %is_far, i64 0, i64 %low_moved
  %new_high = select i1 %is_far, i64 %low_moved, i64 %high_moved
  %wide_low = zext i64 %new_low to i128
  %wide_high = zext i64 %new_high to i128
  %placed_high = shl i128 %wide_high, 64
  %moved = or i128 %placed_high, %wide_low
  ret i128 %moved
}
"""


def _machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(TRIPLE)
    return target.create_target_machine(features=FEATURES, opt=3, reloc="pic", codemodel="default")


def _caller(name: str, callee: Any) -> str:
    """A function that reads the callee's arguments from an array of words, and is 1 if it ends."""
    kinds = [str(argument.type) for argument in callee.arguments][HIDDEN_ARGUMENTS:]
    lines = ["%result = alloca i64", "%exception = alloca i64"]
    for place, kind in enumerate(kinds):
        lines.append(f"%at{place} = getelementptr i64, ptr %words, i32 {place}")
        lines.append(f"%word{place} = load {kind}, ptr %at{place}")
    given = "".join(f", {kind} %word{place}" for place, kind in enumerate(kinds))
    lines += [
        f'%status = call i32 @"{callee.name}"(ptr %result, ptr %exception{given})',
        "%is_zero = icmp eq i32 %status, 0",
        f"%is_none = icmp eq i32 %status, {RETURNED_NONE}",
        "%has_ended = or i1 %is_zero, %is_none",
        "ret i1 %has_ended",
    ]
    return "\n".join([f"define zeroext i1 @{name}(ptr %words) {{", *lines, "}"])


def object_code(function: Function, arguments: Sequence[Any], name: str) -> bytes:
    """An object file that exports the function under this name, for arguments like these."""
    dispatcher = for_processor(function)
    kinds = tuple(map(numba.typeof, arguments))
    dispatcher.compile(kinds)
    for_no_target = re.sub(r"(?m)^target .*", "", dispatcher.inspect_llvm(kinds))
    own_name = dispatcher.overloads[kinds].fndesc.llvm_func_name
    caller = _caller(name, llvm.parse_assembly(for_no_target).get_function(own_name))
    return _compiled(f"{for_no_target}\n{caller}", name)


def runtime() -> bytes:
    """An object file that the others need beside them."""
    return _compiled(RUNTIME, "__ashlti3")


def _compiled(code: str, name: str) -> bytes:
    """Optimise LLVM code, and keep only what the function of this name needs."""
    machine = _machine()
    target = f'target triple = "{TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    module = llvm.parse_assembly(target + code)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"
    module.verify()
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    return bytes(machine.emit_object(module))
