"""Cards as HTML, which `cards.css` draws."""

from html import escape
from pathlib import Path

from tarot_sim.base.language import N_, _
from tarot_sim.formats.page import spoken_name
from tarot_sim.game.cards import BOUTS, CODE, EXCUSE, RANK_CODES, SUIT_CODES, SUIT_SYMBOLS, VALET

STYLE = Path(__file__).with_name("cards.css")
COURTS = ("Valet", "Cavalier", "Dame", "Roi")
EMBLEMS = "♟♞♛♚"
AS_TEXT = "\ufe0e"  # or a phone draws some of these signs as emoji
OF_A_SUIT = (
    N_("{rank} of spades"),
    N_("{rank} of hearts"),
    N_("{rank} of clubs"),
    N_("{rank} of diamonds"),
)


def full_name(card: int) -> str:
    """As a screen reader should say it."""
    if card >= EXCUSE:
        return spoken_name(card)
    suit, rank = divmod(card, 16)
    return _(OF_A_SUIT[suit], rank=COURTS[rank - VALET] if rank >= VALET else rank)


def face(card: int) -> str:
    """Its rank and suit are in the corner, so that it can be read when others overlap it."""
    if card >= EXCUSE:
        kind = "atout bout" if card in BOUTS else "atout"
        rank = "★" if card == EXCUSE else CODE[card]
        sign = "◉" if card in BOUTS else "◌"
        picture = "♫" if card == EXCUSE else CODE[card]
    else:
        suit, height = divmod(card, 16)
        kind = SUIT_CODES[suit] + (" court" if height >= VALET else "")
        rank = RANK_CODES[height]
        sign = SUIT_SYMBOLS[suit]
        picture = EMBLEMS[height - VALET] if height >= VALET else sign
    inside = f"<b>{rank}</b><i>{sign}{AS_TEXT}</i><u>{picture}{AS_TEXT}</u>"
    name = escape(full_name(card))
    return f'<span class="card {kind}" role="img" aria-label="{name}">{inside}</span>'
