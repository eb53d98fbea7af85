"""Follows a record or a position act by act, and stops at the first that breaks a rule."""

from typing import Annotated

from tarot_sim.game.cards import NO_CARD, NOTHING, PACK, PACK_SIZE, TRUMPS, Cards
from tarot_sim.game.contracts import PASS
from tarot_sim.jit.compiler import compiled, entry
from tarot_sim.jit.structs import Int8, Records, Struct, item
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, may_bid, speak
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.kernel.hidden import Hidden, find_hidden, is_possible
from tarot_sim.kernel.scoring import Result, count
from tarot_sim.kernel.table import (
    BID,
    CALL,
    CARD,
    CHELEM,
    ECART,
    OVER,
    BySeat,
    CardsBySeat,
    Deal,
    House,
    Table,
    among,
    ruled_out,
    sit_down,
)
from tarot_sim.kernel.tricks import (
    forbidden_lead,
    is_poignee,
    legal_cards,
    open_play,
    play_card,
    show_poignee,
)

FINE, PETIT_SEC, BAD_BID, BAD_CALL, BAD_ECART, BAD_POIGNEE, BAD_CARD, IMPOSSIBLE = range(8)


class Script(Struct):
    """A record or a position."""

    house: House
    deal: Deal
    barred: int
    imposed: bool
    bids: BySeat
    spoken: int
    called: int
    ecart: Cards
    chelem_settled: bool
    chelem: bool
    poignees_settled: bool
    poignees: CardsBySeat
    cards: Annotated[list[Int8], PACK_SIZE]
    played: int


class Ruling(Struct):
    """The table where the script ends or goes wrong, and the score if the game is over."""

    fault: int
    table: Table
    result: Result
    hidden: Hidden
    open_bids: int  # as bits


@compiled
def follow_auction(script: Script, deal: Deal, table: Table) -> int:
    sit_down(table, script.house, deal)
    view = table.seen
    view.barred, view.imposed = script.barred, script.imposed
    for seat in range(script.spoken):
        if not may_bid(view, seat, script.bids[seat]):
            view.seat = seat
            return BAD_BID
        if view.phase == BID or script.bids[seat] != PASS:
            speak(table, script.bids[seat])
    return FINE


@compiled
def follow(script: Script, deal: Deal, ecart: Cards, table: Table) -> int:
    """Set the table by the script, with this deal and écart. Returns the first fault, or FINE."""
    fault, view = follow_auction(script, deal, table), table.seen
    table.chelem_settled, table.chelem = script.chelem_settled, script.chelem
    table.poignees_settled = script.poignees_settled
    if fault or view.phase in (BID, OVER):
        return fault
    if script.called != NO_CARD:
        hand = deal.hands[view.taker] or PACK
        if script.called not in callable_cards(hand):
            return BAD_CALL
        call(table, script.called)
    if view.phase == CALL or (view.phase == ECART and deal.hands[view.taker] and not ecart):
        return FINE
    if not _follow_ecart(ecart, table):
        return BAD_ECART
    for seat in range(script.house.players):
        shown = table.poignees[seat] = script.poignees[seat]
        held = table.hands[seat] if deal.hands[seat] else shown
        discarded = table.ecart if seat == view.taker else NOTHING
        if shown and not is_poignee(script.house, shown, held, discarded):
            view.seat = seat
            return BAD_POIGNEE
    if script.chelem_settled or script.played:
        open_play(table, script.chelem)
    return _follow_cards(script, table)


@compiled
def _follow_ecart(ecart: Cards, table: Table) -> bool:
    view = table.seen
    hidden = not table.deal.hands[view.taker]
    for card in ecart:  # suit cards come before trumps, as they must
        view.legal = discardable(TRUMPS if hidden else table.hands[view.taker])
        if view.phase != ECART or card not in view.legal:
            return False
        discard(table, card)
    if hidden:  # only the trumps were shown
        view.phase, view.discards_left = CHELEM, 0
    return view.phase == CHELEM


@compiled
def _follow_cards(script: Script, table: Table) -> int:
    view = table.seen
    for place in range(script.played):
        if not among(table.asked, view.seat):
            show_poignee(table, table.poignees[view.seat])
        view.legal = _playable(table)
        if view.phase != CARD or script.cards[place] not in view.legal:
            return BAD_CARD
        play_card(table, script.cards[place])
    return FINE


@compiled
def _playable(table: Table) -> Cards:
    """The legal cards, or for a hidden hand, those that it may hold."""
    view = table.seen
    if table.deal.hands[view.seat]:
        return legal_cards(table)
    cards = PACK - view.gone - table.ecart - (table.deal.chien - view.chien)
    for seat in range(view.house.players):
        if seat != view.seat:
            cards -= table.hands[seat] | table.poignees[seat]
    return cards - ruled_out(view, view.seat) - forbidden_lead(view)


@entry
def judge(scripts: Records, rulings: Records) -> None:
    script: Script = item(scripts, 0)
    ruling: Ruling = item(rulings, 0)
    table, view = ruling.table, ruling.table.seen
    ruling.fault = follow(script, script.deal, script.ecart, table)
    for seat in range(script.house.players):
        if is_petit_sec(script.deal.hands[seat]):
            ruling.fault, view.seat = PETIT_SEC, seat
    if ruling.fault:
        return
    find_hidden(table, ruling.hidden)
    if not is_possible(ruling.hidden):
        ruling.fault = IMPOSSIBLE
    elif view.phase == OVER:
        count(table, ruling.result)
    elif view.phase == CARD:
        view.legal = _playable(table)
    elif view.phase == BID:
        for bid in range(5):
            ruling.open_bids |= may_bid(view, view.seat, bid) << bid
    else:
        hand = table.hands[view.seat]
        view.legal = callable_cards(hand) if view.phase == CALL else discardable(hand)
