"""Plays a donne, a decision at a time: shows a seat its view, and applies its choice."""

from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, speak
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


@compiled
def _level(table: Table, lineup: Lineup) -> int:
    side = lineup.attackers if among(table.attack, table.seen.seat) else lineup.defenders
    return side[table.seen.seat]


@inlined
def step(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    """Take the next decision."""
    view = table.seen
    look(table)
    if view.phase != CARD:
        _prepare(table, lineup, skill, mind)
    elif among(table.asked, view.seat) or not offer_poignee(table, lineup, skill, mind):
        view.legal = legal_cards(table)
        play_card(table, choose_card(_level(table, lineup), view, lineup.spread, skill, mind))


@compiled
def _prepare(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    view, level = table.seen, _level(table, lineup)
    if view.phase == BID:
        speak(table, choose_bid(view, lineup, skill, mind))
    elif view.phase == CHELEM:
        chelem = table.chelem if table.chelem_settled else announces_chelem(level, view, mind)
        open_play(table, chelem)
    else:
        view.legal = callable_cards(view.hand) if view.phase == CALL else discardable(view.hand)
        card = choose_card(level, view, lineup.spread, skill, mind)
        if view.phase == CALL:
            call(table, table.calls[view.seat] or card)
        else:
            discard(table, card)


@compiled
def offer_poignee(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> bool:
    """Returns whether the seat had anything to decide."""
    view = table.seen
    if among(table.asked, view.seat):
        return False
    cards = table.poignees[view.seat]
    open_choice = not table.poignees_settled and not cards
    open_choice &= poignee_kind(view.house, len(showable(view.hand, view.ecart))) > 0
    if open_choice and shows_poignee(_level(table, lineup), view, lineup.spread, skill, mind):
        cards = largest_poignee(view)
    show_poignee(table, cards)
    return open_choice
