"""A Monte Carlo hand analyser for French Tarot. See docs/python.md.

Names are imported on first use, so that `tarot-sim --help` does not wait for numba.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from tarot_sim.base.version import __version__ as __version__

if TYPE_CHECKING:
    from tarot_sim.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.isidentifier() and name[0] != "_" and find_spec(f"{__name__}.{name}"):
            return import_module(f"{__name__}.{name}")
        if name[0] == "_" and name != "__all__":
            raise AttributeError(name)
        found = globals()[name] = getattr(import_module("tarot_sim.api"), name)
        return found

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
