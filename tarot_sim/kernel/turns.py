"""Any decision, whatever the phase: what is legal, applying a choice, and who is next."""

from tarot_sim.game.cards import NOTHING, Cards
from tarot_sim.game.contracts import BID, BIDS, CALL, CARD, CHELEM, DISCARD, POIGNEE
from tarot_sim.jit.compiler import compiled, inlined, once_on_a_gpu
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable, speak
from tarot_sim.kernel.table import NOBODY, Table, among
from tarot_sim.kernel.tricks import (
    decide_chelem,
    legal_cards,
    play_card,
    poignee_held,
    show_poignee,
)


@inlined
def cards_to_choose_from(table: Table) -> Cards:
    """For a call, a discard or a card to play; otherwise nothing."""
    view = table.seen
    if view.phase == CALL:
        return callable_cards(table.hands[view.seat])
    if view.phase == DISCARD:
        return discardable(table.hands[view.seat])
    return legal_cards(table) if view.phase == CARD else NOTHING


@compiled
def act(table: Table, choice: int, cards: Cards) -> None:
    """The seat to act bids, calls or plays `choice`, or discards or shows `cards`.

    At the chelem, `choice` is whether it announces one.
    """
    once_on_a_gpu()
    phase = table.seen.phase
    if phase == CARD:
        play_card(table, choice)
    elif phase == BID:
        speak(table, BIDS[choice])
    elif phase == CALL:
        call(table, choice)
    elif phase == DISCARD:
        for card in cards:
            discard(table, card)
    elif phase == CHELEM:
        decide_chelem(table, choice != 0)
    else:
        show_poignee(table, cards)
    move_on(table)


@compiled
def move_on(table: Table) -> None:
    """Make the announcements that leave no choice, up to the next real decision."""
    once_on_a_gpu()
    view = table.seen
    plan = table.plan
    while view.phase == CHELEM and not among(plan.chelem_undecided, view.seat):
        announcer = view.taker if plan.chelem_seat == NOBODY else plan.chelem_seat
        decide_chelem(table, plan.chelem and view.seat == announcer)
    if view.phase == CARD and not among(table.asked, view.seat):
        view.phase = POIGNEE
    while view.phase == POIGNEE and not _may_choose_a_poignee(table):
        show_poignee(table, plan.poignees[view.seat])


@compiled
def _may_choose_a_poignee(table: Table) -> bool:
    seat = table.seen.seat
    if not among(table.plan.poignee_undecided, seat):
        return False
    return poignee_held(table, seat, table.hands[seat]) > 0
