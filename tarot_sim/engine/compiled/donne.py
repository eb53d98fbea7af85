"""Plays a donne, a decision at a time: shows a seat its view, and applies its choice."""

from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, speak
from tarot_sim.kernel.cardset import lowest, only
from tarot_sim.kernel.compiler import compiled, inlined
from tarot_sim.kernel.table import BID, CALL, CARD, CHELEM, Table, among, look
from tarot_sim.kernel.tricks import (
    largest_poignee,
    legal_cards,
    open_play,
    play_card,
    poignee_kind,
    show_poignee,
    showable,
)
from tarot_sim.players.seats import (
    Expertise,
    Lineup,
    Mind,
    announces_chelem,
    choose_bid,
    choose_card,
    shows_poignee,
)


@inlined
def step(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    """Take the next decision."""
    view = table.seen
    look(table)
    side = lineup.attackers if among(table.attack, view.seat) else lineup.defenders
    level = side[view.seat]
    if view.phase != CARD:
        _prepare(table, level, lineup, skill, mind)
        return
    if not among(table.asked, view.seat) and _offer_poignee(table, level, lineup, skill, mind):
        return
    view.legal = legal_cards(table)
    card = lowest(view.legal)
    if view.legal != only(card):
        card = choose_card(level, view, lineup.spread, skill, mind)
    play_card(table, card)


@compiled
def _prepare(table: Table, level: int, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    view = table.seen
    if view.phase == BID:
        speak(table, choose_bid(view, lineup, skill, mind))
    elif view.phase == CHELEM:
        chelem = table.chelem if table.chelem_settled else announces_chelem(level, view, mind)
        open_play(table, chelem)
    else:
        view.legal = callable_cards(view.hand) if view.phase == CALL else discardable(view.hand)
        card = choose_card(level, view, lineup.spread, skill, mind)
        if view.phase == CALL:
            call(table, card)
        else:
            discard(table, card)


@compiled
def _offer_poignee(table: Table, level: int, lineup: Lineup, skill: Expertise, mind: Mind) -> bool:
    """Just before a seat's first card. Returns whether there was anything to decide."""
    view = table.seen
    table.asked |= 1 << view.seat
    if table.poignees_settled or table.poignees[view.seat]:
        show_poignee(view, table.poignees[view.seat])
        return False
    if not poignee_kind(view.house, len(showable(view.hand, view.ecart))):
        return False
    if shows_poignee(level, view, lineup.spread, skill, mind):
        show_poignee(view, largest_poignee(view))
    return True
