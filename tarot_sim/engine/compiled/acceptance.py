"""Decides whether a chain keeps a change, as the change is read (delayed acceptance).

Most changes are refused, and one surprising card often shows that early. So whenever the gain so
far strays well away from 1, its excess is put to the test at once. The tests' ratios multiply to
the whole gain, and each is inverted by the opposite change, so the chain's deals stay as likely.
"""

from typing import Annotated

from tarot_sim.game.cards import PACK_SIZE
from tarot_sim.game.contracts import MOST_PLAYERS
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.chance import Chance, uniform

# A likelihood has a factor for each seat's bid, each seat's preparations, and each card played.
BIDS_FROM = 0
PREPARATIONS_FROM = MOST_PLAYERS
CARDS_FROM = 2 * MOST_PLAYERS
Factors = Annotated[list[float], CARDS_FROM + PACK_SIZE]


class Trial(Struct):
    """The test of one change."""

    slack: float  # a gain within this factor of 1 waits. Raised, refusals are fewer, and later
    firmness: float  # under 1, changes are kept more easily, as in annealing. At 0, any legal one
    gain: float  # the part not tested yet
    chance: Chance


@compiled
def survives(trial: Trial, factors: list[float], which: int, factor: float) -> bool:
    """Replace one factor of the likelihood, and return whether the change may still be kept."""
    if trial.firmness:
        ratio = factor / factors[which]
        trial.gain *= ratio if trial.firmness == 1 else ratio**trial.firmness
    factors[which] = factor
    gain = trial.gain
    trial.gain = min(max(gain, 1 / trial.slack), trial.slack)
    return gain >= trial.gain or uniform(trial.chance) * trial.gain < gain


@compiled
def is_kept(trial: Trial) -> bool:
    """The last test, once every factor has been replaced."""
    return uniform(trial.chance) < trial.gain
