"""Conditions on the cards as dealt, which pick out a kind of hand or of deal."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from tarot_sim.game.cards import NOTHING, SUIT_CODES, Cards
from tarot_sim.game.contracts import MOST_PLAYERS

CHIEN = MOST_PLAYERS  # as a place, after the seats
NO_LIMIT = 999
HAS = "has"
LACKS = "no"
QUANTITIES = (
    *("bouts", "atouts", "rois", "dames", *SUIT_CODES),
    *("longest", "shortest", "voids", "points", "chavey", "count"),
)


@dataclass(frozen=True)
class Condition:
    """A quantity from `low` to `high`, or `cards` that are held or not. Seats count from 0."""

    place: int
    quantity: str
    low: float = 0
    high: float = NO_LIMIT
    cards: Cards = NOTHING

    @classmethod
    def exactly(cls, place: int, **values: int) -> tuple["Condition", ...]:
        """One for each quantity."""
        return tuple(cls(place, name, value, value) for name, value in values.items())

    def __str__(self) -> str:
        if self.cards:
            return f"{self.quantity} {self.cards}"
        if self.high == NO_LIMIT:
            return f"{self.quantity}>={self.low:g}"
        if self.low == self.high:
            return f"{self.quantity}={self.low:g}"
        if self.low <= 0:
            return f"{self.quantity}<={self.high:g}"
        return f"{self.quantity}={self.low:g}-{self.high:g}"


Given = tuple[Condition, ...]


def as_texts(given: Iterable[Condition]) -> list[str]:
    """As `--given` takes them, one for each place."""
    by_place = groupby(sorted(given, key=lambda c: c.place), lambda c: c.place)
    return [
        f"{'chien' if place == CHIEN else place + 1}: {', '.join(map(str, conditions))}"
        for place, conditions in by_place
    ]


def first_seat_in(given: Given) -> int:
    """The seat that conditions are mainly about: the first that they name, or else 0."""
    return next((condition.place for condition in given if condition.place != CHIEN), 0)
