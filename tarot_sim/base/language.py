"""English or French, for everything that people read. The catalogue is in `locale/`."""

import gettext
import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
DOMAIN = "tarot_sim"
FOLDER = Path(__file__).parent / "locale"
NO_VALUE = "–"
current = ContextVar("language", default="en")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Within this block, messages, tables and figures are in `en` or `fr`."""
    if language not in LANGUAGES:
        raise ValueError(f"language is one of {LANGUAGES}, not {language!r}")
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)


def _(message: str, /, **values: object) -> str:
    """The message in the current language, with its `{fields}` filled in."""
    return _catalogue(current.get()).gettext(message).format(**values)


def N_(message: str) -> str:
    """Put a message in the catalogue, to be translated later."""
    return message


def NN_(singular: str, plural: str) -> tuple[str, str]:
    """As `N_`, for a message that has a plural."""
    return singular, plural


def number(value: float, digits: int = 0, sign: bool = False) -> str:
    """With the language's separators. With `sign`, a + before what is not below 0."""
    if not math.isfinite(value):
        return NO_VALUE
    if sign:
        text = f"{value:+z,.{digits}f}"
    else:
        text = f"{value:,}" if isinstance(value, int) else f"{value:z,.{digits}f}"
    return text.replace(",", "\u00a0").replace(".", ",") if current.get() == "fr" else text


def percent(rate: float, digits: int = 0) -> str:
    """A fraction of 1, as a percentage."""
    if not math.isfinite(rate):
        return NO_VALUE
    return number(100.0 * rate, digits) + ("\u00a0%" if current.get() == "fr" else "%")
