"""Compiles a CUDA kernel with numba, and keeps its code on disk.

numba's own cache goes stale when a callee in another file changes, and trusts damaged files. So
each function is named after a hash of all its sources, and its files are sealed by a checksum.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any
from zlib import crc32

import numba

from tarot_sim.jit.compiler import Function
from tarot_sim.jit.lowering.fields import CHECKING_INDICES
from tarot_sim.jit.lowering.machine_code import while_compiling


class GpuCode:
    """A numba dispatcher for a GPU, whose code is kept on disk."""

    def __init__(
        self, function: Function, fingerprint: str, jit: Callable[[Function], Any]
    ) -> None:
        build = f"{fingerprint} {numba.__version__} {CHECKING_INDICES}"
        function.__qualname__ += f"_{hashlib.sha256(build.encode()).hexdigest()[:12]}"
        self.function = function
        self.dispatcher = jit(function)
        self._lock = Lock()
        self._ready = not hasattr(self.dispatcher, "compile")  # numba is told to interpret it
        if not self._ready:
            with suppress(RuntimeError):  # with no folder to write to, every run compiles
                self.dispatcher.enable_caching()

    def load(self, *arguments: Any) -> None:
        """Read the code for such arguments from the disk, or else compile it and save it."""
        if self._ready:
            return
        kinds = tuple(map(self.dispatcher.typeof_pyval, arguments))
        if self._is_saved():
            self._load(kinds, is_saved=True)
            return
        while_compiling("cuda", lambda: self._load(kinds, is_saved=False))

    def _load(self, kinds: tuple[Any, ...], is_saved: bool) -> None:
        with self._lock:
            if self._ready:
                return
            if not is_saved:
                for file in self._files("*"):
                    with suppress(OSError):
                        file.unlink()
            with suppress(OSError):  # a full disk only costs another compile next time
                self.dispatcher.compile(kinds)
                if self.dispatcher.stats.cache_misses and self._seal:
                    self._seal.write_bytes(self._checksum())
            self._ready = True

    @property
    def _seal(self) -> Path | None:
        folder = self.dispatcher.stats.cache_path
        return Path(folder, f"{self.function.__qualname__}.crc") if folder else None

    def _files(self, ending: str) -> list[Path]:
        pattern = f"*.{self.function.__qualname__}-{ending}"
        return sorted(self._seal.parent.glob(pattern)) if self._seal else []

    def _checksum(self) -> bytes:
        return b"%08x" % crc32(b"".join(map(Path.read_bytes, self._files("*.nb[ic]"))))

    def _is_saved(self) -> bool:
        try:
            return self._seal is not None and self._seal.read_bytes() == self._checksum()
        except OSError:
            return False
