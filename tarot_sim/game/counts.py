"""A point count that a player adds up at the table, and the thresholds that turn it into a bid."""

from collections.abc import Mapping
from dataclasses import dataclass

from tarot_sim.base.language import N_

NEVER = 999  # the threshold of a bid that is never said

# What a count may give points for.
TERMS = {
    "vingt_et_un": N_("The 21"),
    "excuse": N_("The Excuse"),
    "petit": N_("The Petit"),
    "guarded_petit": N_("More for the Petit with 6 atouts or more"),
    "two_bouts": N_("More for two bouts or three"),
    "atouts": N_("Each atout, bouts included"),
    "majors": N_("More for each trump from 16 up"),
    "majors_in_sequence": N_("More for each of those that is next to another"),
    "rois": N_("Each Roi"),
    "dames": N_("Each Dame"),
    "marriages": N_("More for a Roi with its Dame"),
    "cavaliers": N_("Each Cavalier"),
    "valets": N_("Each Valet"),
    "suits": N_("Each suit, by its length"),
    "length": N_("Each card past the fourth in a suit"),
    "shortness": N_("Each singleton, and twice for a void"),
    "voids": N_("Each void"),
    "singletons": N_("Each singleton"),
}
# The terms whose points may go by steps: with the number of atouts, or for `suits` the length.
STEPPED = ("petit", "atouts", "suits")


@dataclass(frozen=True)
class Term:
    """One line of a count. `steps` are (from so many cards, so many points), in rising order."""

    name: str
    steps: tuple[tuple[int, int], ...]

    def points_with(self, cards: int) -> int:
        """What the term is worth with so many atouts, or in a suit of so many cards."""
        reached = [points for start, points in self.steps if cards >= start]
        return reached[-1] if reached else 0


def flat_terms(points: Mapping[str, int]) -> tuple[Term, ...]:
    """Terms whose points do not go by steps."""
    return tuple(Term(name, ((0, value),)) for name, value in points.items())


@dataclass(frozen=True)
class Count:
    """A bidding method. It says the highest bid whose threshold is reached, if that is allowed."""

    terms: tuple[Term, ...]
    thresholds: tuple[int, ...] = (NEVER,) * 4  # for prise, garde, garde sans and garde contre
    terms_sans: tuple[Term, ...] = ()  # added for a garde sans or contre
