"""Chavey's count, the method that clubs teach, and the bids that it gives."""

from tarot_sim.game.cards import ATOUTS, EXCUSE, MAJORS, PETIT, VINGT_ET_UN, Cards
from tarot_sim.game.contracts import GARDE_SANS
from tarot_sim.jit.cardset import bit_count, trump_lane
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Lookup
from tarot_sim.kernel.pack import courts, length

# Where prise, garde, garde sans and garde contre start. Those at 4 are Chavey's own; the others
# are fitted by scripts/fit_club_thresholds.py.
THRESHOLDS = {3: (49, 65, 77, 89), 4: (40, 56, 71, 81), 5: (22, 39, 51, 70)}
_THRESHOLD = Lookup(*(start for players in (3, 4, 5) for start in THRESHOLDS[players]))

PETIT_BY_ATOUTS = Lookup(0, 0, 0, 0, 0, 5, 7, *[9] * 16)
LONG_SUIT = Lookup(0, 0, 0, 0, 0, 5, 7, *[9] * 8)
SHORT_SUIT = Lookup(6, 3, *[0] * 13)
# Valet 1, Cavalier 2, Dame 3, Roi 6, and 1 more for Roi and Dame together.
COURTS = Lookup(*(held % 4 + (0, 3, 6, 10)[held // 4] for held in range(16)))


@compiled
def chavey_count(hand: Cards) -> int:
    atouts, majors = len(hand & ATOUTS), trump_lane(hand & MAJORS)
    count = 10 * (VINGT_ET_UN in hand) + 8 * (EXCUSE in hand)
    count += PETIT_BY_ATOUTS[atouts] * (PETIT in hand) + 2 * atouts * (atouts > 4)
    count += 2 * bit_count(majors) + bit_count(majors & (majors << 1 | majors >> 1))
    for suit in range(4):
        count += COURTS[courts(hand, suit)] + LONG_SUIT[length(hand, suit)]
    return count


@compiled
def chavey_shortness(hand: Cards) -> int:
    """What voids and singletons add, for a garde sans or contre only."""
    count = 0
    for suit in range(4):
        count += SHORT_SUIT[length(hand, suit)]
    return count


@compiled
def rate_bids(hand: Cards, players: int, appeal: list[float]) -> None:
    """Each bid appeals more than the one below by as much as the count passes its threshold."""
    count, shortness = chavey_count(hand), chavey_shortness(hand)
    appeal[0] = total = 0.0
    for bid in range(1, 5):
        total += count + shortness * (bid >= GARDE_SANS) - _THRESHOLD[4 * players + bid - 13] + 0.5
        appeal[bid] = total
