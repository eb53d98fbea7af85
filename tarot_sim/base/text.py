"""Comparing and quoting what people type."""

import re
import unicodedata

LONGEST_QUOTE = 60


def fold(text: str) -> str:
    """Without case, accents or ligatures: `Cœur` and `COEUR` are the same word."""
    if text.isascii():
        return text.lower().strip()
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).strip()


def words_of(text: str) -> list[str]:
    """The folded words and numbers of a text, without its punctuation."""
    return re.findall(r"[^\W\d_]+|\d+", fold(text))


def quote(value: object) -> str:
    """A user's text as messages show it: in quotes, and cut short if it is long."""
    text = str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")
