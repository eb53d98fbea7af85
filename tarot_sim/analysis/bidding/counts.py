"""Point counts that a player can add up at the table: Chavey's, and one fitted to our results."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tarot_sim.base.language import N_
from tarot_sim.game import cards
from tarot_sim.game.cards import ATOUTS, BOUTS, MAJORS, Cards, of_rank
from tarot_sim.game.contracts import GARDE_SANS, PASS
from tarot_sim.jit.structs import to_words
from tarot_sim.kernel.pack import SUIT
from tarot_sim.players.club.chavey import THRESHOLDS

FITTED = Path(__file__).with_name("counts.json")
Integers = NDArray[np.int64]

TERMS = {
    "vingt_et_un": N_("The 21"),
    "excuse": N_("The Excuse"),
    "petit": N_("The Petit"),
    "guarded_petit": N_("More for the Petit with 6 atouts or more"),
    "two_bouts": N_("More for two bouts or three"),
    "atouts": N_("Each atout, bouts included"),
    "majors": N_("More for each trump from 16 up"),
    "rois": N_("Each Roi"),
    "dames": N_("Each Dame"),
    "cavaliers": N_("Each Cavalier"),
    "length": N_("Each card past the fourth in a suit"),
    "shortness": N_("Each singleton, and twice for a void"),
}


def held(hands: NDArray[np.uint64], wanted: Cards) -> Integers:
    """How many of these cards are in each hand, as the kernel stores hands."""
    counts = np.bitwise_count(hands & np.array(to_words(wanted), np.uint64))
    return np.asarray(counts[..., 0] + counts[..., 1], np.int64)


def terms_of(hands: NDArray[np.uint64]) -> dict[str, Integers]:
    """For each hand, how many times each of TERMS applies."""
    lengths = np.stack([held(hands, SUIT[suit]) for suit in range(4)])
    atouts, petit = held(hands, ATOUTS), held(hands, cards.THE_PETIT)
    return {
        "vingt_et_un": held(hands, Cards.of([cards.VINGT_ET_UN])),
        "excuse": held(hands, cards.THE_EXCUSE),
        "petit": petit,
        "guarded_petit": petit * (atouts >= 6),
        "two_bouts": held(hands, BOUTS) // 2,
        "atouts": atouts,
        "majors": held(hands, MAJORS),
        "rois": held(hands, cards.ROIS),
        "dames": held(hands, cards.DAMES),
        "cavaliers": held(hands, of_rank(cards.CAVALIER)),
        "length": np.maximum(lengths - 4, 0).sum(0),
        "shortness": np.maximum(2 - lengths, 0).sum(0),
    }


def bids_by_thresholds(thresholds: tuple[int, ...], count: Any, count_sans: Any) -> Integers:
    """The highest bid whose threshold is reached. `count_sans` is for a garde sans or contre."""
    bids = np.full(np.shape(count), PASS)
    for bid, start in enumerate(thresholds, 1):
        bids = np.where((count_sans if bid >= GARDE_SANS else count) >= start, bid, bids)
    return bids


def chavey_bids(players: int, count: Any, count_sans: Any) -> Integers:
    return bids_by_thresholds(THRESHOLDS[players], count, count_sans)


@dataclass(frozen=True)
class Count:
    """The points for each of TERMS, and where prise, garde, garde sans and garde contre start."""

    points: dict[str, int]
    thresholds: tuple[int, ...]

    def of(self, hands: NDArray[np.uint64]) -> Integers:
        return np.asarray(sum(self.points[name] * times for name, times in terms_of(hands).items()))

    def bids(self, hands: NDArray[np.uint64]) -> Integers:
        count = self.of(hands)
        return bids_by_thresholds(self.thresholds, count, count)


@cache
def fitted_count(players: int) -> Count:
    """The count of the published reports: `expert` players, `fft` rules, after passes."""
    saved = json.loads(FITTED.read_text("utf-8"))[str(players)]
    return Count(saved["points"], tuple(saved["thresholds"]))
