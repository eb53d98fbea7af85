"""The expert's weight files that ship with the package."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from tarot_sim.base.version import __version__
from tarot_sim.jit.compiler import fingerprint
from tarot_sim.jit.structs import Records, new
from tarot_sim.players.seats import Expertise

FOLDER = Path(__file__).parent / "expert" / "weights"


def weight_file(part: str, players: int) -> Path:
    return FOLDER / f"{part}-{players}.npz"


def load_weights(players: int, parts: Iterable[str]) -> Records:
    skill = new(Expertise)
    for part in parts:
        with np.load(weight_file(part, players)) as saved:
            for name in saved:
                skill[part][name] = saved[name]
    return skill


@cache
def expertise_at(players: int) -> Records:
    return load_weights(players, Expertise.fields)


@cache
def kernel_version() -> str:
    """Equal on two machines only if they play every deal alike."""
    weights = b"".join(path.read_bytes() for path in sorted(FOLDER.glob("*.npz")))
    return f"{__version__}+{fingerprint()}.{crc32(weights):08x}"
