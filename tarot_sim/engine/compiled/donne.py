"""Plays a donne, a decision at a time: shows a seat its view, and applies its choice."""

from tarot_sim.engine.compiled.packed import PackedOption
from tarot_sim.game.cards import NO_SUIT, NOTHING
from tarot_sim.game.contracts import BID, CALL, CARD, CHELEM, POIGNEE
from tarot_sim.jit.cardset import either, lowest, only
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.kernel.table import NOBODY, Table, among, everyone, has_several, look
from tarot_sim.kernel.tricks import (
    largest_poignee,
    legal_cards,
    play_card,
    play_card_unread,
    poignee_held,
)
from tarot_sim.kernel.turns import act, cards_to_choose_from
from tarot_sim.players.club.club_card import club_card
from tarot_sim.players.seats import (
    BY_FUNCTION,
    CLUB,
    FUNCTION,
    Bot,
    PackedLineup,
    PackedRoster,
    Scratch,
    announces_chelem,
    choose_bid,
    choose_card,
    shows_poignee,
)

PLANS_END = 2  # tricks from the end, where the Excuse must go


@compiled
def bot_at(table: Table, lineup: PackedLineup, seat: int) -> Bot:
    """The bot that plays a seat's cards, which may differ between attack and defence."""
    return lineup.bots[seat][among(table.attack, seat)]


@compiled
def waits_for_python(table: Table, lineup: PackedLineup) -> bool:
    """Whether the decision is a Python function's."""
    view = table.seen
    if view.phase == BID:
        return lineup.bidders[view.seat].method == BY_FUNCTION
    return bot_at(table, lineup, view.seat).level == FUNCTION


@inlined
def step(table: Table, lineup: PackedLineup, roster: PackedRoster, scratch: Scratch) -> None:
    """Take the next decision."""
    view = table.seen
    bot = bot_at(table, lineup, view.seat)
    choice = 0
    cards = NOTHING
    look(table)
    if view.phase == BID:
        choice = choose_bid(lineup.bidders[view.seat], view, roster, scratch)
    elif view.phase == CHELEM:
        choice = int(announces_chelem(bot, view, roster, scratch))
    elif view.phase == POIGNEE:
        if shows_poignee(bot, view, roster, scratch):
            cards = largest_poignee(view)
    elif view.phase == CALL and table.plan.calls[view.seat]:
        choice = table.plan.calls[view.seat]
    else:
        view.legal = cards_to_choose_from(table)
        choice = choose_card(bot, view, roster, scratch)
        cards = only(choice)
    act(table, choice, cards)


@compiled
def play_to_plan(
    table: Table, option: PackedOption, roster: PackedRoster, scratch: Scratch
) -> None:
    """Play a card that keeps to the option's plan where the rules allow."""
    view = table.seen
    look(table)
    view.legal = legal_cards(table)
    if view.tricks_left > PLANS_END:
        view.legal = either(view.legal - option.holds_back, view.legal)
        if view.led == NO_SUIT:
            view.legal = either(view.legal & option.leads, view.legal)
    card = choose_card(bot_at(table, option.lineup, view.seat), view, roster, scratch)
    act(table, card, NOTHING)


@compiled
def only_cards_are_left(table: Table) -> bool:
    """Whether a trick is about to start, and no poignée can follow."""
    view = table.seen
    if view.phase != CARD or view.trick:
        return False
    for seat in range(view.house.players):
        if not among(table.asked, seat) and poignee_held(table, seat, table.hands[seat]):
            return False
    return True


@compiled
def _is_a_club_table(table: Table, lineup: PackedLineup) -> bool:
    is_plain = table.seen.announcer == NOBODY
    for seat in range(table.seen.house.players):
        bot = bot_at(table, lineup, seat)
        is_plain &= (bot.level == CLUB) & (bot.temperature == 0)
    return is_plain


@compiled
def play_tricks(table: Table, lineup: PackedLineup, roster: PackedRoster, scratch: Scratch) -> None:
    """Once `only_cards_are_left`, play to the end as `step` would, but faster."""
    table.asked = everyone(table.seen)
    table.plan.poignee_undecided = 0
    # `club` chooses so fast that asking who plays, and reading the cards closely, would slow it.
    if _is_a_club_table(table, lineup):
        _play_each_trick(table, lineup, roster, scratch, True)
    else:
        _play_each_trick(table, lineup, roster, scratch, False)


@inlined
def _play_each_trick(
    table: Table, lineup: PackedLineup, roster: PackedRoster, scratch: Scratch, all_club: bool
) -> None:
    """With a copy of the code for each place in a trick, the processor knows which one ends it."""
    view = table.seen
    while view.tricks_left:
        view.led = NO_SUIT  # true already, but the compiler then drops the code that follows suit
        _play(table, lineup, roster, scratch, all_club)
        while has_several(view.waiting):
            _play(table, lineup, roster, scratch, all_club)
        _play(table, lineup, roster, scratch, all_club)
        view.waiting = 0  # likewise, for the code about seats still to play
        _play(table, lineup, roster, scratch, all_club)


@inlined
def _play(
    table: Table, lineup: PackedLineup, roster: PackedRoster, scratch: Scratch, all_club: bool
) -> None:
    view = table.seen
    look(table)
    view.legal = legal_cards(table)
    if view.tricks_left == 1:
        card = lowest(view.legal)
    elif all_club:
        card = club_card(view)
    else:
        card = choose_card(bot_at(table, lineup, view.seat), view, roster, scratch)
    if all_club:
        play_card_unread(table, card)
    else:
        play_card(table, card)
