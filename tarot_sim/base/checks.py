"""Checks on the values that users pass, and their limits."""

from collections.abc import Collection
from difflib import get_close_matches
from numbers import Integral

from tarot_sim.base.errors import OptionError, TarotError
from tarot_sim.base.language import _, number
from tarot_sim.base.text import fold, quote

DEVICES = ("cpu", "cuda")
MOST_DEALS = 10**11
ALIKE = 0.65  # how near a word must be to a name, for that to be suggested
LARGEST_SEED = 2**63 - 1


def within(
    name: str, value: object, least: int, most: int, error: type[TarotError] = OptionError
) -> int:
    """The value, if it is a whole number in this range."""
    if (
        isinstance(value, bool)
        or not isinstance(value, (int, Integral))
        or not least <= int(value) <= most
    ):
        raise error(
            _(
                "{name} is a whole number from {least} to {most}, not {value}.",
                name=name,
                least=number(least),
                most=number(most),
                value=quote(value),
            )
        )
    return int(value)


def true_or_false(name: str, value: object, error: type[TarotError] = OptionError) -> bool:
    """The value, if it is a boolean."""
    if not isinstance(value, bool):
        raise error(_("{rule} is true or false, not {value}.", rule=name, value=quote(value)))
    return value


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """The choice that the value names, in any case."""
    choice = fold(str(value))
    if choice not in choices:
        raise OptionError(
            _(
                "{name} is one of {choices}, not {value}.",
                name=name,
                choices=", ".join(choices),
                value=quote(value),
            )
        )
    return choice


def unknown(what: str, word: object, names: Collection[str]) -> str:
    """The message for a word that is not among the names, with the nearest of them."""
    if close := get_close_matches(fold(str(word))[:100], names, 1, ALIKE):
        hint = _("Did you mean {name}?", name=close[0])
    else:
        hint = _("Choose from: {names}.", names=", ".join(names))
    return _("Unknown {what}: {word}. {hint}", what=what, word=quote(word), hint=hint)


def players_of(players: int) -> int:
    """A number of players, checked."""
    return within("players", players, 3, 5)


def seed_of(seed: int) -> int:
    """A seed, checked."""
    return within("seed", seed, 0, LARGEST_SEED)


def deals_of(deals: int, most: int = MOST_DEALS) -> range:
    """The numbers of so many deals."""
    return range(within("deals", deals, 1, most))
