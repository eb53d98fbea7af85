"""Where the cards that a position does not show may be."""

from typing import Annotated

from tarot_sim.game.cards import EXCUSE, NOTHING, PACK, ROIS, SUIT_CARDS, TRUMPS, Cards
from tarot_sim.game.contracts import MOST_PLAYERS
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct, clear
from tarot_sim.kernel.auction import required_to_call
from tarot_sim.kernel.table import Table, among, ruled_out

# The places for a card are the seats, then whatever lies face down: the chien or the écart.
PLACES = MOST_PLAYERS + 1
FACE_DOWN = MOST_PLAYERS
ByPlace = Annotated[list[Cards], PLACES]


class Hidden(Struct):
    """The unseen cards, and for each place how many it holds and which it may hold."""

    cards: Cards
    room: Annotated[list[int], PLACES]
    allowed: ByPlace


@compiled
def find_hidden(table: Table, hidden: Hidden) -> None:
    """From all that is certain: voids, failures to overtrump, poignées, the chien, the call."""
    view = table.seen
    deal = table.deal
    players = table.seen.house.players
    clear(hidden)
    cards = PACK - view.gone - table.ecart - (deal.chien - view.chien)
    for seat in range(players):
        if deal.hands[seat]:
            cards -= table.hands[seat]
    hidden.cards = cards
    if not deal.chien:
        hidden.room[FACE_DOWN] = view.house.chien_size
        hidden.allowed[FACE_DOWN] = cards
    elif view.chien and not deal.hands[view.taker]:
        hidden.room[FACE_DOWN] = view.house.chien_size - len(table.ecart)
        hidden.allowed[FACE_DOWN] = cards & SUIT_CARDS - ROIS

    for seat in range(players):
        if not deal.hands[seat]:
            hidden.room[seat] = view.house.hand_size - len(view.played_by[seat])
            hidden.allowed[seat] = cards - ruled_out(view, seat)
            if EXCUSE in table.plan.poignees[seat]:
                hidden.allowed[seat] -= TRUMPS - table.plan.poignees[seat]
            if seat == view.taker and table.ecart:  # trumps go to the écart only as a last resort
                hidden.allowed[seat] -= SUIT_CARDS - ROIS
    for seat in range(players):
        _reserve(hidden, table.plan.poignees[seat], 1 << seat)
    if view.taker >= 0:
        taken = view.chien | required_to_call(view.called)
        _reserve(hidden, taken, 1 << view.taker | bool(view.chien) << FACE_DOWN)


@compiled
def _reserve(hidden: Hidden, cards: Cards, places: int) -> None:
    for place in range(PLACES):
        if not among(places, place):
            hidden.allowed[place] -= cards


@compiled
def is_possible(hidden: Hidden) -> bool:
    """Hall's condition: every group of places has enough cards to choose from, with none over."""
    for group in range(1, 1 << PLACES):
        room = 0
        cards = NOTHING
        for place in range(PLACES):
            if among(group, place) and hidden.room[place]:
                room = room + hidden.room[place]
                cards = cards | hidden.allowed[place]
        if len(cards) < room:
            return False
    return room == len(hidden.cards)
