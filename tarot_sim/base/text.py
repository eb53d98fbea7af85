"""Comparing and quoting what people type."""

import unicodedata

LONGEST_QUOTE = 60


def fold(text: str) -> str:
    """Without case, accents or ligatures: `Cœur` and `COEUR` are the same word."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).strip()


def quote(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "...")
