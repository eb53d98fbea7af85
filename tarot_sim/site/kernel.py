"""Builds the kernel as WebAssembly. Run as a program, it compiles the calls that it is handed."""

import pickle
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from tarot_sim.base.language import _
from tarot_sim.jit import lowering
from tarot_sim.jit.calling import export_name
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.fingerprints import PACKAGE
from tarot_sim.jit.lowering import wasm
from tarot_sim.service.warm_up import warm_up
from tarot_sim.site.packs import Files, cached, files_in
from tarot_sim.site.tools import run

Call = tuple[str, str, list[Any]]  # an entry point's module and name, and arguments for it
KERNEL = "kernel.wasm"
LINKER = [sys.executable, "-m", "ziglang", "wasm-ld", "-shared", "--experimental-pic"]


def calls_made() -> dict[str, tuple[Entry[...], list[Any]]]:
    """By its exported name, each kind of call that the warm-up makes, with its arrays emptied."""
    calls = {}
    usual = Entry.back_end

    def noting(entry: Entry[...], *arguments: Any) -> None:
        emptied = [a[:0].copy() if isinstance(a, np.ndarray) else 0 for a in arguments]
        calls[export_name(entry.function, arguments)] = entry, emptied
        usual(entry, *arguments)

    Entry.back_end = noting
    try:
        warm_up()
    finally:
        Entry.back_end = usual
    return dict(sorted(calls.items()))


def kernel() -> Files:
    """One shared module, which exports every entry point that the service calls."""
    made = calls_made()
    calls = {
        name: (entry.function.__module__, entry.function.__name__, arguments)
        for name, (entry, arguments) in made.items()
    }
    sources = [
        *((name, entry.fingerprint) for name, (entry, _arguments) in made.items()),
        *map(version, ("numba", "llvmlite", "ziglang")),
        files_in(Path(lowering.__file__).parent),
        Path(__file__).read_bytes(),
    ]
    return cached("kernel", sources, lambda: _linked(calls))


def _linked(calls: dict[str, Call]) -> Files:
    failure = _("The kernel could not be compiled to WebAssembly.")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "calls").write_bytes(pickle.dumps(calls))
        run([sys.executable, "-m", __name__, folder], PACKAGE.parent, failure, wasm.ENVIRONMENT)
        (folder / "imports").write_text("\n".join(wasm.IMPORTS))
        checked = ["--unresolved-symbols=report-all", "--allow-undefined-file=imports"]
        run([*LINKER, *checked, "-o", KERNEL, *sorted(folder.glob("*.o"))], folder, failure)
        return {KERNEL: (folder / KERNEL).read_bytes()}


def _compile_in(folder: Path) -> None:
    calls: dict[str, Call] = pickle.loads((folder / "calls").read_bytes())
    (folder / "runtime.o").write_bytes(wasm.runtime())
    for name, (module, function, arguments) in calls.items():
        entry = getattr(import_module(module), function)
        (folder / f"{name}.o").write_bytes(wasm.object_code(entry.function, arguments, name))


if __name__ == "__main__":
    _compile_in(Path(sys.argv[1]))
