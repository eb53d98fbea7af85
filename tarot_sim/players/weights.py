"""The expert's weights: a folder of files, each stamped with the facts that it was trained on."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from zipfile import BadZipFile
from zlib import error as BadCompression

import numpy as np

from tarot_sim.base.errors import FileError
from tarot_sim.base.files import cannot_read, writing
from tarot_sim.base.language import _
from tarot_sim.jit.structs import Struct
from tarot_sim.jit.vectors import Facts
from tarot_sim.players.expert.bidder import HandFacts, HoldingFacts
from tarot_sim.players.expert.facts import (
    CardFacts,
    ConductFacts,
    GateFacts,
    OpeningFacts,
    SuitFacts,
    TableFacts,
)
from tarot_sim.players.expert.scale import OUTPUT_SCALE, ROW_SCALE
from tarot_sim.players.seats import Expertise

SHIPPED = Path(__file__).parent / "expert" / "weights"
FACTS_BY_PART: dict[str, list[type[Facts]]] = {
    "roles": [TableFacts, SuitFacts, CardFacts, ConductFacts, OpeningFacts, GateFacts],
    "bidding": [HandFacts, HoldingFacts],
}


@dataclass(frozen=True)
class WeightSet:
    """The bytes of an `Expertise`, which travel with a job to wherever it is played."""

    data: bytes = field(repr=False)

    @classmethod
    def of(cls, expertise: Struct) -> "WeightSet":
        """A copy of weights that training goes on changing."""
        return cls(bytes(expertise.memory))


def architecture(part: str) -> str:
    """A hash of a part's facts, in order, and of the shape and scale of its weights."""
    facts = [(list(group.__annotations__), group.values) for group in FACTS_BY_PART[part]]
    weights = Expertise.dtype[part]
    described = repr((facts, weights.shape, weights.base.descr, ROW_SCALE, OUTPUT_SCALE))
    return hashlib.sha256(described.encode()).hexdigest()[:16]


def weight_file(folder: Path, part: str, players: int) -> Path:
    """Where a folder keeps `roles` or `bidding`."""
    return folder / f"{part}-{players}.npz"


def read_part(expertise: Expertise, part: str, path: Path) -> None:
    """Fill in `roles` or `bidding` from its file. Raises FileError if it is for other facts."""
    try:
        with np.load(path) as saved:
            if str(saved["architecture"]) != architecture(part):
                raise FileError(_("{path} was trained on other facts. Train it again.", path=path))
            for name in Expertise.dtype[part].base.names or ():
                expertise.records[part][name] = saved[name]
    except OSError as error:
        raise cannot_read(path, error) from None
    except FileError:
        raise
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile, BadCompression):
        raise FileError(_("{path} is not a file of weights.", path=path)) from None


def write_part(expertise: Expertise, part: str, path: Path) -> None:
    """Save `roles` or `bidding`, stamped with its architecture."""
    weights = expertise.records[0][part]
    with writing(path) as draft:
        arrays = {name: weights[name] for name in weights.dtype.names}
        np.savez_compressed(draft, **arrays, architecture=architecture(part))


def read_weights(folder: Path, players: int) -> Expertise:
    """A folder's weights. If it has only the cards' or only the bidder's, the others are ours."""
    paths = {part: weight_file(folder, part, players) for part in FACTS_BY_PART}
    if not any(path.exists() for path in paths.values()):
        raise FileError(
            _("{path} has no weights for {players} players.", path=folder, players=players)
        )
    expertise = Expertise()
    for part, path in paths.items():
        read_part(expertise, part, path if path.exists() else weight_file(SHIPPED, part, players))
    return expertise


@cache
def shipped_weights(players: int) -> WeightSet:
    """The weights of the level `expert`."""
    return WeightSet.of(read_weights(SHIPPED, players))
