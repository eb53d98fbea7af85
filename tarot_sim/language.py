"""English or French, for everything that people read. The catalogue is in `locale/`."""

import gettext
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")
DOMAIN, FOLDER = "tarot_sim", Path(__file__).parent / "locale"
current = ContextVar("language", default="en")


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)


def _(message: str, **values: object) -> str:
    """The message in the current language, with its `{fields}` filled in."""
    return _catalogue(current.get()).gettext(message).format(**values)
