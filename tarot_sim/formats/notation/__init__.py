"""Cards, hands and bids as people type them."""

from tarot_sim.formats.notation.bids import read_bid, read_bids
from tarot_sim.formats.notation.hands import (
    ANY_CARD,
    HandLike,
    read_card,
    read_hand,
    read_play,
    read_set,
    unnamed_cards,
)

__all__ = [
    "ANY_CARD",
    "HandLike",
    "read_bid",
    "read_bids",
    "read_card",
    "read_hand",
    "read_play",
    "read_set",
    "unnamed_cards",
]
