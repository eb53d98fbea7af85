"""Bids as people type them."""

import re
from collections.abc import Iterable

from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import N_, _
from tarot_sim.base.text import fold, quote
from tarot_sim.game.contracts import BIDS, GARDE_CONTRE, GARDE_SANS, PASS, PRISE

NAMES = {name: bid for bid, name in enumerate(BIDS)} | {"passe": PASS, "petite": PRISE}
NAMES |= dict.fromkeys(("gardesans", "sans", "gs"), GARDE_SANS)
NAMES |= dict.fromkeys(("gardecontre", "contre", "gc"), GARDE_CONTRE)


def _words(text: str) -> list[str]:
    joined = re.sub(r"garde[^\w,;]*_?(sans|contre)(?:[\W_]+(?:le[\W_]+)?chien)?", r"\1", fold(text))
    return re.findall(r"\w+", joined)


def read_bid(text: str) -> int:
    if text in NAMES:
        return NAMES[text]
    words = _words(text)
    if len(words) != 1 or words[0] not in NAMES:
        message = N_("Unknown bid: {bid}. Choose from: {names}.")
        raise OptionError(_(message, bid=quote(text), names=", ".join(BIDS)))
    return NAMES[words[0]]


def read_bids(bids: str | Iterable[str]) -> tuple[int, ...]:
    return tuple(map(read_bid, _words(bids) if isinstance(bids, str) else bids))
