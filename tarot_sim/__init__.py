"""A Monte Carlo hand analyser for French Tarot. See docs/python.md.

Names are imported on first use, so that `tarot-sim --help` does not wait for numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tarot_sim.version import __version__

if TYPE_CHECKING:
    from tarot_sim.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        api = import_module("tarot_sim.api") if name == "__all__" or name[0] != "_" else None
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__getattr__("__all__"), "__version__"]
