"""Follows a record or a position act by act, and stops at the first that breaks a rule."""

from typing import Annotated

from tarot_sim.game.cards import NO_CARD, NOTHING, PACK, PACK_SIZE, TRUMPS, Cards
from tarot_sim.game.contracts import (
    BID,
    BIDS,
    CALL,
    CARD,
    CHELEM,
    DISCARD,
    OVER,
    PASS,
    POIGNEE,
    Coded,
)
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Int8, Records, Struct, copy, item
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, may_bid, speak
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.kernel.hidden import Hidden, find_hidden, is_possible
from tarot_sim.kernel.scoring import Result, score_table
from tarot_sim.kernel.table import (
    NOBODY,
    BidsBySeat,
    Deal,
    House,
    Plan,
    Table,
    look,
    ruled_out,
    sit_down,
)
from tarot_sim.kernel.tricks import forbidden_lead, is_poignee, legal_cards, show_poignee
from tarot_sim.kernel.turns import act, cards_to_choose_from, move_on


class Fault(Coded):
    """What is wrong with a record. The table then stands at the seat at fault."""

    FINE = 0
    PETIT_SEC = 1
    BAD_BID = 2
    BAD_CALL = 3
    BAD_ECART = 4
    BAD_CHELEM = 5
    BAD_POIGNEE = 6
    BAD_CARD = 7
    IMPOSSIBLE = 8  # no deal of the hidden cards fits


FINE, PETIT_SEC, BAD_BID, BAD_CALL, BAD_ECART, BAD_CHELEM, BAD_POIGNEE, BAD_CARD, IMPOSSIBLE = Fault


class PackedRecord(Struct):
    """A record or a position."""

    house: House
    deal: Deal
    barred: int
    imposed: bool
    bids: BidsBySeat
    spoken: int
    called: int
    ecart: Cards
    still_discarding: bool  # matters only if the taker's hand is hidden
    plan: Plan
    cards: Annotated[list[Int8], PACK_SIZE]
    played: int


class Ruling(Struct):
    """A record, the table where it ends or goes wrong, and the score if the game is over."""

    record: PackedRecord
    fault: Fault
    table: Table
    result: Result
    hidden: Hidden
    open_bids: int  # as bits


@compiled
def follow_auction(record: PackedRecord, deal: Deal, table: Table) -> Fault:
    """Sit down to this deal, and say the record's bids."""
    sit_down(table, record.house, deal)
    view = table.seen
    view.barred = record.barred
    view.imposed = record.imposed
    for seat in range(record.spoken):
        if not may_bid(view, seat, record.bids[seat]):
            view.seat = seat
            return BAD_BID
        if view.phase == BID or record.bids[seat] != PASS:
            speak(table, record.bids[seat])
    return FINE


@compiled
def follow(record: PackedRecord, deal: Deal, ecart: Cards, table: Table) -> Fault:
    """Set the table by the record, with this deal and écart, as far as the next decision."""
    fault = follow_preparation(record, deal, ecart, table)
    view = table.seen
    if fault or view.phase != CHELEM:
        return fault
    begin_play(record, table)
    for place in range(record.played):
        show_poignees(table)
        view.legal = _playable(table)
        if view.phase != CARD or record.cards[place] not in view.legal:
            return BAD_CARD
        act(table, record.cards[place], NOTHING)
    return FINE


@compiled
def follow_preparation(record: PackedRecord, deal: Deal, ecart: Cards, table: Table) -> Fault:
    """The auction, the call and the écart, as far as the record has them."""
    fault = follow_auction(record, deal, table)
    view = table.seen
    copy(table.plan, record.plan)
    if fault or view.phase in (BID, OVER):
        return fault
    if record.called != NO_CARD:
        if record.called not in callable_cards(deal.hands[view.taker] or PACK):
            return BAD_CALL
        call(table, record.called)
    if view.phase == CALL:
        return FINE
    if not _follow_ecart(ecart, table):
        return BAD_ECART
    if view.phase == DISCARD:
        if deal.hands[view.taker] or record.still_discarding:
            return FINE
        view.phase = CHELEM  # of a hidden écart, only the trumps are shown
        view.discards_left = 0
    return _check_plan(table)


@compiled
def _follow_ecart(ecart: Cards, table: Table) -> bool:
    view = table.seen
    hidden = not table.deal.hands[view.taker]
    for card in ecart:  # suit cards come before trumps, as they must
        view.legal = discardable(TRUMPS if hidden else table.hands[view.taker])
        if view.phase != DISCARD or card not in view.legal:
            return False
        discard(table, card)
    return True


@compiled
def _check_plan(table: Table) -> Fault:
    view = table.seen
    plan = table.plan
    if plan.chelem_seat not in (NOBODY, view.taker) and not view.house.anyone_announces_chelem:
        view.seat = plan.chelem_seat
        return BAD_CHELEM
    for seat in range(view.house.players):
        shown = plan.poignees[seat]
        held = table.hands[seat] if table.deal.hands[seat] else shown
        discarded = table.ecart if seat == view.taker else NOTHING
        if shown and not is_poignee(view.house, shown, held, discarded):
            view.seat = seat
            return BAD_POIGNEE
    return FINE


@compiled
def begin_play(record: PackedRecord, table: Table) -> None:
    """After the écart, make the announcements that the record has settled."""
    if record.played:
        table.plan.chelem_undecided = 0
    move_on(table)


@compiled
def show_poignees(table: Table) -> None:
    """A seat that went on to play showed the poignée that the record says."""
    view = table.seen
    while view.phase == POIGNEE:
        show_poignee(table, table.plan.poignees[view.seat])


@compiled
def _playable(table: Table) -> Cards:
    """The legal cards, or for a hidden hand, those that it may hold."""
    view = table.seen
    if table.deal.hands[view.seat]:
        return legal_cards(table)
    cards = PACK - view.gone - table.ecart - (table.deal.chien - view.chien)
    for seat in range(view.house.players):
        if seat != view.seat:
            cards -= table.hands[seat] | table.plan.poignees[seat]
    return cards - ruled_out(view, view.seat) - forbidden_lead(view)


@compiled
def _find_choices(ruling: Ruling) -> None:
    table = ruling.table
    view = table.seen
    look(table)
    if view.phase == BID:
        for bid in BIDS:
            ruling.open_bids |= may_bid(view, view.seat, bid) << bid
    elif view.phase == CARD:
        view.legal = _playable(table)
    elif table.deal.hands[view.seat]:
        view.legal = cards_to_choose_from(table)
    else:
        view.legal = callable_cards(PACK) if view.phase == CALL else NOTHING


@Entry
def judge(rulings: Records) -> None:
    """Fill in a ruling that has its record."""
    ruling: Ruling = item(rulings, 0)
    record = ruling.record
    table = ruling.table
    ruling.fault = follow(record, record.deal, record.ecart, table)
    for seat in range(record.house.players):
        if is_petit_sec(record.deal.hands[seat]):
            ruling.fault = PETIT_SEC
            table.seen.seat = seat
    if ruling.fault:
        return
    find_hidden(table, ruling.hidden)
    if not is_possible(ruling.hidden):
        ruling.fault = IMPOSSIBLE
    elif table.seen.phase == OVER:
        score_table(table, ruling.result)
    else:
        _find_choices(ruling)
