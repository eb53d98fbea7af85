"""Checks on the values that users pass, and their limits."""

from collections.abc import Sequence
from numbers import Integral

from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _, number
from tarot_sim.base.text import fold, quote
from tarot_sim.game.contracts import LEVELS

DEVICES = ("cpu", "cuda")
MOST_DEALS = 10**11
LARGEST_SEED = 2**63 - 1


def within(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise OptionError(
            _(
                "{name} is a whole number from {least} to {most}, not {value}.",
                name=name,
                least=number(least),
                most=number(most),
                value=quote(value),
            )
        )
    return int(value)


def one_of(name: str, value: str, choices: Sequence[str]) -> int:
    if fold(str(value)) not in choices:
        raise OptionError(
            _(
                "{name} is one of {choices}, not {value}.",
                name=name,
                choices=", ".join(choices),
                value=quote(value),
            )
        )
    return choices.index(fold(value))


def level_of(level: str) -> int:
    return one_of("level", level, LEVELS)


def players_of(players: int) -> int:
    return within("players", players, 3, 5)


def seed_of(seed: int) -> int:
    return within("seed", seed, 0, LARGEST_SEED)


def deals_of(deals: int, most: int = MOST_DEALS) -> range:
    return range(within("deals", deals, 1, most))
