"""The functions that Python calls into, and their machine code on disk.

numba's own cache goes stale when a callee in another file changes, and trusts damaged files. So
each entry point is named after a hash of all its sources, and its files are sealed by a checksum.
"""

import hashlib
import logging
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Generic, ParamSpec
from zlib import crc32

import numba
import numpy as np

from tarot_sim.jit import lowering
from tarot_sim.jit.compiler import HAS_SHORTCUTS, OPTIONS, Function

P = ParamSpec("P")
PACKAGE = Path(__file__).parent.parent
IMPORT = re.compile(rb"^from tarot_sim\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)
# Its messages are the device that a compile is for: `cpu` or `cuda`.
log = logging.getLogger("tarot_sim.compiling")


@cache
def _read_module(path: Path) -> tuple[bytes, list[Path]]:
    """A module's source, and the package's modules that it imports."""
    source = path.read_bytes()
    imported = []
    for module, names in IMPORT.findall(source):
        place = PACKAGE.joinpath(*module.decode().split("."))
        if place.is_dir():
            inside = (place / f"{name.decode()}.py" for name in re.findall(rb"\w+", names))
            imported += [file for file in inside if file.exists()]
        else:
            imported.append(place.with_suffix(".py"))
    return source, imported


def fingerprint(function: Function) -> str:
    """A hash of a function's module and of all that it imports, wherever those lie."""
    found = [Path(function.__code__.co_filename)]
    digest = hashlib.sha256(f"{numba.__version__} {lowering.CHECKING_INDICES}".encode())
    seen = set(found)
    for path in found:
        source, imported = _read_module(path)
        digest.update(source)
        found += [module for module in dict.fromkeys(imported) if module not in seen]
        seen.update(imported)
    return digest.hexdigest()[:12]


class CachedCode:
    """A numba dispatcher, for the processor or a GPU, whose code is kept on disk."""

    def __init__(self, function: Function, jit: Callable[[Function], Any], device: str) -> None:
        function.__qualname__ += f"_{fingerprint(function)}"
        self.function = function
        self.device = device
        self.dispatcher = jit(function)
        self._lock = Lock()
        self._ready = not hasattr(self.dispatcher, "compile")  # numba is told to interpret it
        if not self._ready:
            with suppress(RuntimeError):  # with no folder to write to, every run compiles
                self.dispatcher.enable_caching()
                if HAS_SHORTCUTS and device == "cpu":
                    from tarot_sim.jit.shortcut import load_without_the_compiler

                    load_without_the_compiler(self.dispatcher)

    def load(self, *arguments: Any) -> None:
        """Read the code for such arguments from the disk, or else compile it and save it."""
        if self._ready:
            return
        kinds = tuple(map(self.dispatcher.typeof_pyval, arguments))
        pool = ThreadPoolExecutor(1)  # so that this thread still hears Ctrl-C
        try:
            pool.submit(self._load, kinds).result()
        finally:
            pool.shutdown(wait=False)

    def _load(self, kinds: tuple[Any, ...]) -> None:
        with self._lock:
            if not self._ready:
                with self._sealed():
                    self.dispatcher.compile(kinds)
                self._ready = True

    @contextmanager
    def _sealed(self) -> Iterator[None]:
        if self.dispatcher.stats.cache_path is None:
            log.info(self.device)
            yield
            return
        folder = Path(self.dispatcher.stats.cache_path)
        name = self.function.__qualname__
        seal = folder / f"{name}.crc"

        def checksum() -> bytes:
            files = sorted(folder.glob(f"*.{name}-*.nb[ic]"))
            return b"%08x" % crc32(b"".join(map(Path.read_bytes, files)))

        try:
            sound = seal.read_bytes() == checksum()
        except OSError:
            sound = False
        with suppress(OSError):  # a full disk only costs another compile next time
            if not sound:
                log.info(self.device)
                for file in folder.glob(f"*.{name}-*"):
                    file.unlink(missing_ok=True)
            yield
            if self.dispatcher.stats.cache_misses:
                seal.write_bytes(checksum())


class Entry(Generic[P]):
    """Decorates a function that Python calls. Its arguments are record arrays and integers."""

    def __init__(self, function: Callable[P, None]) -> None:
        jit = numba.njit(nogil=True, no_cfunc_wrapper=True, **OPTIONS)
        self.function = function
        self.__doc__ = function.__doc__
        self._code = CachedCode(function, jit, "cpu")

    def __call__(self, *arguments: P.args, **named: P.kwargs) -> None:
        self._code.load(*arguments)
        if numba.config.DISABLE_JIT:
            with np.errstate(over="ignore"):  # which random numbers do
                self._code.dispatcher(*arguments)
        else:
            self._code.dispatcher(*arguments)
