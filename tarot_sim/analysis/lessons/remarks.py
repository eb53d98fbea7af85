"""What a teacher would point out in a call, an écart or a lead: facts that the pupil can see."""

from collections.abc import Iterator

from tarot_sim.base.language import _, number
from tarot_sim.engine.position import Position
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import DAMES, PIPS, ROIS, SUIT_CARDS, SUIT_SYMBOLS, Cards
from tarot_sim.game.contracts import CARD
from tarot_sim.kernel.pack import SUIT, SUIT_OF, halves


def remarks_on(seen: Position, move: Move) -> Iterator[str]:
    """Sentences about a choice other than a bid."""
    hand = seen.view.hand
    if isinstance(move, Cards):
        yield from _on_an_ecart(hand, move)
    elif move in SUIT_CARDS:
        yield from _on_a_suit(hand, SUIT_OF[move], move, seen.phase == CARD)


def _on_an_ecart(hand: Cards, ecart: Cards) -> Iterator[str]:
    points = halves(ecart) / 2
    yield _("It banks {points} points.", points=number(points, 1 if points % 1 else 0))
    emptied = [suit for suit in range(4) if ecart & SUIT[suit] and not hand - ecart & SUIT[suit]]
    if emptied:
        yield _("It makes a void in {suits}.", suits=" ".join(SUIT_SYMBOLS[n] for n in emptied))
    longest = max(len(hand & SUIT[suit]) for suit in range(4))
    if any(len(hand - ecart & SUIT[suit]) == longest for suit in range(4)):
        yield _("It keeps your longest suit whole.")


def _on_a_suit(hand: Cards, suit: int, card: int, is_a_lead: bool) -> Iterator[str]:
    held = hand & SUIT[suit]
    if not held:
        yield _("You are void in that suit.")
    elif len(held) == 1:
        yield _("You have a singleton in that suit.")
    elif all(len(held) >= len(hand & SUIT[other]) for other in range(4)):
        yield _("No suit of yours is longer.")
    if not is_a_lead and held & DAMES and card in ROIS:
        yield _("You hold its Dame.")
    elif is_a_lead and card in PIPS and held & ROIS:
        yield _("It is a lead under your Roi.")
    elif is_a_lead and len(held) > 1 and not held - PIPS:
        yield _("You have no honour to lose in it.")
