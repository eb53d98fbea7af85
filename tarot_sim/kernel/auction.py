"""From the first bid to the first lead: the auction, the call, the chien and the écart."""

from tarot_sim.game.cards import (
    ATOUTS,
    BOUTS,
    CAVALIER,
    DAME,
    NO_CARD,
    NOTHING,
    ROI,
    ROIS,
    SUIT_CARDS,
    TRUMP,
    TRUMPS,
    VALET,
    Cards,
    of_rank,
)
from tarot_sim.game.contracts import (
    CALL,
    CHELEM,
    DISCARD,
    GARDE,
    GARDE_CONTRE,
    OVER,
    PASS,
    PRISE,
    Bid,
)
from tarot_sim.jit.cardset import only
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Lookup
from tarot_sim.kernel.pack import SUIT_OF
from tarot_sim.kernel.table import NOBODY, House, Table, View, everyone

COURTS = Lookup(*map(of_rank, (ROI, DAME, CAVALIER, VALET)))


@compiled
def is_contract(house: House, bid: Bid) -> bool:
    """Whether a donne can be played at this bid: some tables have no prise."""
    return bid != PASS and (bid != PRISE or house.prise)


@compiled
def shows_chien(contract: Bid) -> bool:
    """Whether everyone sees the chien, and the taker discards."""
    return contract in (PRISE, GARDE)


@compiled
def may_bid(view: View, seat: int, bid: Bid) -> bool:
    """Whether a seat may say this, after what the seats before it said."""
    if bid == PASS:
        return True
    for earlier in range(min(seat, view.spoken)):
        if view.bids[earlier] >= bid:
            return False
    return seat != view.barred and is_contract(view.house, bid)


@compiled
def speak(table: Table, bid: Bid) -> None:
    """The seat to act bids or passes."""
    view = table.seen
    view.bids[view.seat] = bid
    if bid != PASS:
        view.taker = view.seat
        view.contract = bid
    view.spoken += 1
    view.seat += 1
    if view.spoken == view.house.players or bid == GARDE_CONTRE:
        _close_auction(table)


@compiled
def impose(table: Table, seat: int, bid: Bid) -> None:
    """Set the contract as in duplicate: the others pass, and that reveals nothing."""
    view = table.seen
    view.imposed = True
    while view.spoken < view.house.players and view.contract != GARDE_CONTRE:
        speak(table, bid if view.seat == seat else PASS)


@compiled
def _close_auction(table: Table) -> None:
    view = table.seen
    if view.taker == NOBODY:
        view.phase = OVER
        return
    view.seat = view.taker
    view.known_attack = table.attack = 1 << view.taker
    if view.house.players == 5:
        view.phase = CALL
    else:
        _turn_chien(table)


@compiled
def callable_cards(hand: Cards) -> Cards:
    """The Rois; with all four, the Dames too, and so on down."""
    cards = ROIS
    rank = 0
    while rank < 3 and not cards - hand:
        rank += 1
        cards |= COURTS[rank]
    return cards


@compiled
def required_to_call(card: int) -> Cards:
    """What calling this card proves the taker to hold."""
    cards = NOTHING
    ranks_above = 0 if card == NO_CARD else ROI - card % 16
    for rank in range(ranks_above):
        cards |= COURTS[rank]
    return cards


@compiled
def call(table: Table, card: int) -> None:
    """The taker calls a card, whose holder becomes the partner in secret."""
    view = table.seen
    view.called = card
    view.doubtful = everyone(view) & ~view.known_attack
    for seat in range(view.house.players):
        if card in table.hands[seat]:
            table.attack |= 1 << seat
    _turn_chien(table)


@compiled
def _turn_chien(table: Table) -> None:
    view = table.seen
    if not shows_chien(view.contract):
        view.phase = CHELEM
        return
    view.phase = DISCARD
    view.chien = table.deal.chien
    view.discards_left = view.house.chien_size
    view.known[view.taker] = view.chien & (ATOUTS | ROIS)
    table.hands[view.taker] |= view.chien
    if view.called in view.chien:
        view.doubtful = 0


@compiled
def discardable(hand: Cards) -> Cards:
    """Never a Roi or a bout, and trumps only when nothing else is left."""
    return (hand & SUIT_CARDS) - ROIS or (hand & TRUMPS) - BOUTS


@compiled
def discard(table: Table, card: int) -> None:
    """The taker puts one card in the écart, face up if it is a trump."""
    view = table.seen
    table.hands[view.taker] -= only(card)
    table.ecart |= only(card)
    if SUIT_OF[card] == TRUMP:
        view.gone |= only(card)
    view.discards_left -= 1
    if view.discards_left == 0:
        view.phase = CHELEM
