"""Bids as real tables do: the expert's expected scores, bent by a temperament.

People do not reckon on being outbid, so they weigh each bid as if it will stand.
"""

from tarot_sim.game.contracts import CONTRACTS, GARDE, PRISE, Bid
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Lookup, Struct
from tarot_sim.kernel.scoring import taker_share
from tarot_sim.kernel.table import House

# How a seat may see its hand today, each as likely: sevenths of a normal law, in hundredths.
MOODS = Lookup(-158, -80, -37, 0, 37, 80, 158)
MOOD_COUNT = len(MOODS.values)


class Leanings(Struct):
    """A `Temperament`, as the kernel takes it."""

    liking_for_a_prise: float
    caution: float
    fear: float
    misjudgement: float


@compiled
def _units_at_stake(house: House) -> int:
    return taker_share(house.players, house.players == 5)


@compiled
def lean(leanings: Leanings, house: House, appeal: list[float]) -> None:
    """Make a prise appeal more, and the higher contracts less."""
    units = _units_at_stake(house)
    appeal[PRISE] += units * leanings.liking_for_a_prise
    for bid in CONTRACTS:
        if bid >= GARDE:
            above_a_garde = house.multipliers[bid] - house.multipliers[GARDE]
            appeal[bid] -= units * (leanings.caution + leanings.fear * above_a_garde)


@compiled
def misjudged_by(leanings: Leanings, house: House, mood: int, bid: Bid) -> float:
    """What a bid seems to gain from a hand that looks better, or worse, than it is."""
    error = leanings.misjudgement * MOODS[mood] / 100
    return _units_at_stake(house) * house.multipliers[bid] * error
