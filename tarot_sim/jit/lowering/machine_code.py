"""Runs an entry point as machine code, which is kept on disk.

numba compiles it once. After that LLVM alone loads it, since importing numba would take longer
than most answers do. A file is named after a hash of all its sources, and sealed by a checksum.
"""

import ctypes
import hashlib
import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from zlib import crc32

import llvmlite
import llvmlite.binding as llvm

from tarot_sim.base.errors import FileError
from tarot_sim.base.files import writing
from tarot_sim.jit.calling import HIDDEN_ARGUMENTS, RETURNED_NONE, arrays_in, as_words
from tarot_sim.jit.compiler import Function

T = TypeVar("T")
BESIDE_THE_PACKAGE = Path(__file__).parent / "__pycache__"
SETTINGS = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_OPT")
SEAL_SIZE = 4  # bytes
# Its messages are the device that a compile is for: `cpu` or `cuda`.
log = logging.getLogger("tarot_sim.compiling")


def while_compiling(device: str, compile_it: Callable[[], T]) -> T:
    """Say that a compile has begun, and make it on another thread, so that Ctrl-C is heard."""
    log.info(device)
    pool = ThreadPoolExecutor(1)
    try:
        return pool.submit(compile_it).result()
    finally:
        pool.shutdown(wait=False)


def _folder() -> Path:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen)
    if os.access(BESIDE_THE_PACKAGE.parent, os.W_OK):
        return BESIDE_THE_PACKAGE
    from platformdirs import user_cache_path

    return user_cache_path("tarot-sim")


def _seal_of(code: bytes) -> bytes:
    return crc32(code).to_bytes(SEAL_SIZE)


class MachineCode:
    """A function's code for this processor, for arguments of one kind."""

    def __init__(self, function: Function, name: str, fingerprint: str) -> None:
        processor = (llvm.get_process_triple(), llvm.get_host_cpu_features().flatten())
        settings = [os.environ.get(setting) for setting in SETTINGS]
        build = repr((fingerprint, llvmlite.__version__, processor, settings))
        self._function = function
        self._file = _folder() / f"{name}-{hashlib.sha256(build.encode()).hexdigest()[:16]}.o"
        self._lock = Lock()
        self._call: Any = None

    def __call__(self, *arguments: Any) -> None:
        words = as_words(arguments, (array.ctypes.data for array in arrays_in(arguments)))
        if self._call is None:
            with self._lock:
                self._call = self._call or self._load(self._code(arguments), len(words))
        result, exception = ctypes.c_int64(), ctypes.c_int64()
        status = self._call(ctypes.addressof(result), ctypes.addressof(exception), *words)
        if status not in (0, RETURNED_NONE):  # only a build that checks its indices can fail
            raise IndexError(f"an index is outside a list or an array in {self._function.__name__}")

    def _code(self, arguments: Sequence[Any]) -> bytes:
        """The function's symbol, then its object file on the next line."""
        with suppress(OSError):
            saved = self._file.read_bytes()
            if saved[:SEAL_SIZE] == _seal_of(saved[SEAL_SIZE:]) and saved[SEAL_SIZE:]:
                return saved[SEAL_SIZE:]
        code = while_compiling("cpu", lambda: self._compile(arguments))
        with suppress(OSError, FileError):  # a full disk only costs another compile next time
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with writing(self._file) as draft:
                draft.write_bytes(_seal_of(code) + code)
        return code

    def _compile(self, arguments: Sequence[Any]) -> bytes:
        from tarot_sim.jit.lowering.linking import object_file

        symbol, code = object_file(self._function, arguments)
        return symbol.encode() + b"\n" + code

    def _load(self, code: bytes, words: int) -> Any:
        symbol, _newline, object_file = code.partition(b"\n")
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
        self._engine.finalize_object()
        prototype = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_int64] * (HIDDEN_ARGUMENTS + words))
        return prototype(self._engine.get_function_address(symbol.decode()))
