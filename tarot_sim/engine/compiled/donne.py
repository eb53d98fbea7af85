"""Plays a donne, a decision at a time: shows a seat its view, and applies its choice."""

from tarot_sim.jit.cardset import lowest
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, speak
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


@compiled
def step(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    """Take the next decision."""
    if table.seen.phase != CARD:
        _prepare(table, lineup, skill, mind)
    elif not offer_poignee(table, lineup, skill, mind):
        _play(table, lineup, skill, mind)


@compiled
def play_tricks(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    """From the start of any trick but the first, to the end: `step` in a loop, but faster.

    With a copy of the code for each place in a trick, the processor knows which one ends it.
    """
    view = table.seen
    while view.tricks_left:
        _play(table, lineup, skill, mind)
        while view.waiting & view.waiting - 1:  # two seats or more
            _play(table, lineup, skill, mind)
        _play(table, lineup, skill, mind)
        _play(table, lineup, skill, mind)


@inlined
def _play(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    view = table.seen
    look(table)
    view.legal = legal_cards(table)
    level, last = _level(table, lineup), view.tricks_left == 1
    play_card(
        table,
        lowest(view.legal)
        if last
        else choose_card(level, view, lineup.spread[view.seat], skill, mind),
    )


@compiled
def _prepare(table: Table, lineup: Lineup, skill: Expertise, mind: Mind) -> None:
    view, level = table.seen, _level(table, lineup)
    look(table)
    if view.phase == BID:
        speak(table, choose_bid(view, lineup, skill, mind))
    elif view.phase == CHELEM:
        chelem = table.chelem if table.chelem_settled else announces_chelem(level, view, mind)
        open_play(table, chelem)
    else:
        view.legal = callable_cards(view.hand) if view.phase == CALL else discardable(view.hand)
        card = choose_card(level, view, lineup.spread[view.seat], skill, mind)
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
    look(table)
    cards = table.poignees[view.seat]
    open_choice = not table.poignees_settled and not cards
    open_choice &= poignee_kind(view.house, len(showable(view.hand, view.ecart))) > 0
    if open_choice and shows_poignee(
        _level(table, lineup), view, lineup.spread[view.seat], skill, mind
    ):
        cards = largest_poignee(view)
    show_poignee(table, cards)
    return open_choice
