"""Plays a position over again on a sample of its hidden cards, to find the sample's likelihood.

What a seat did depends on its own cards and on what everyone saw. So each hidden seat has a
likelihood of its own, which stays as it is when other seats exchange cards.
"""

from typing import Annotated

from tarot_sim.engine.compiled.acceptance import (
    BIDS_FROM,
    CARDS_FROM,
    PREPARATIONS_FROM,
    Factors,
    Trial,
    is_kept,
    survives,
)
from tarot_sim.engine.compiled.donne import bot_at
from tarot_sim.engine.compiled.styles import (
    ByStyle,
    Styles,
    consider,
    draw_card,
    normalise,
    read_bid,
    read_card,
)
from tarot_sim.game.cards import NO_CARD, NOTHING, SUIT_CARDS
from tarot_sim.game.contracts import DISCARD, MOST_PLAYERS
from tarot_sim.jit.cardset import is_single
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct, copy
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.kernel.hidden import ByPlace, Hidden
from tarot_sim.kernel.referee import (
    PackedRecord,
    begin_play,
    follow_auction,
    follow_preparation,
    show_poignees,
)
from tarot_sim.kernel.table import Deal, Table, among, look, next_seat, ruled_out
from tarot_sim.kernel.tricks import legal_cards, play_card, poignee_held, poignee_kind
from tarot_sim.kernel.turns import move_on
from tarot_sim.players.chelem import chelem_losers
from tarot_sim.players.seats import RANDOM, PackedLineup, PackedRoster, Scratch, announces_chelem


class Sample(Struct):
    """One way that all the cards may lie."""

    record: PackedRecord  # with every hand, the écart, and a card for each that was forgotten
    position: Table  # as the seat to act sees it
    hidden: Hidden
    held: ByPlace  # the unseen cards now. A hidden écart is left in with the taker's
    factors: Factors  # of its likelihood
    shortfall: int  # from the user's conditions


class Reader(Struct):
    """How the play is read, with values from `engine/effort.py`, then the scratch space."""

    lineup: PackedLineup
    styles: Styles
    hides_a_poignee: float
    chelem_with_a_loser: float  # for each one

    trial: Trial
    scratch: Scratch
    deal: Deal
    table: Table
    odds: Annotated[list[ByStyle], MOST_PLAYERS]  # by seat: of each style, given its choices so far


@compiled
def is_accepted(sample: Sample, seats: int, reader: Reader, roster: PackedRoster) -> bool:
    """Read these seats again, and return whether the sample passes the reader's trial.

    What is quickest to read comes first: the bids. A taker who needs a new écart comes last.
    """
    seen = sample.position.seen
    for seat in range(seen.house.players):
        if among(seats, seat) and not _read_its_bid(sample, seat, reader, roster):
            return False
    seat = seen.taker
    for _ in range(seen.house.players):
        seat = next_seat(seen, seat)
        if among(seats, seat) and not _read_its_play(sample, seat, reader, roster):
            return False
    return is_kept(reader.trial)


@compiled
def _read_its_bid(sample: Sample, seat: int, reader: Reader, roster: PackedRoster) -> bool:
    hand = sample.record.deal.hands[seat]
    if is_petit_sec(hand):
        return False
    bidder = reader.lineup.bidders[seat]
    odds = reader.odds[seat]
    read_bid(reader.styles, bidder, sample.position.seen, seat, hand, roster, reader.scratch, odds)
    return survives(reader.trial, sample.factors, BIDS_FROM + seat, normalise(odds))


@compiled
def _read_its_play(sample: Sample, seat: int, reader: Reader, roster: PackedRoster) -> bool:
    record = sample.record
    seen = sample.position.seen
    copy(reader.deal, record.deal)
    if seat != seen.taker:
        reader.deal.hands[seen.taker] = NOTHING  # since its écart may not be drawn yet
    elif not _read_preparation(sample, reader, roster):
        return False
    ecart = record.ecart if seat == seen.taker else record.ecart & seen.gone
    if follow_preparation(record, reader.deal, ecart, reader.table):
        return False
    chance = normalise(reader.odds[seat]) * _chance_of_announcements(sample, seat, reader, roster)
    if not survives(reader.trial, sample.factors, PREPARATIONS_FROM + seat, chance):
        return False
    return _read_cards(sample, seat, reader, roster)


@compiled
def _consider(reader: Reader, roster: PackedRoster) -> None:
    table = reader.table
    look(table)
    bot = bot_at(table, reader.lineup, table.seen.seat)
    consider(reader.styles, bot, table.seen, roster, reader.scratch)


@compiled
def _read_preparation(sample: Sample, reader: Reader, roster: PackedRoster) -> bool:
    """Read the taker's call, and draw its écart. Returns whether both are possible."""
    table = reader.table
    view = table.seen
    called = sample.record.called
    follow_auction(sample.record, sample.record.deal, table)
    if called != NO_CARD:
        view.legal = callable_cards(table.hands[view.taker])
        if called not in view.legal:
            return False
        _consider(reader, roster)
        read_card(reader.styles, called, reader.odds[view.taker])
        call(table, called)
    if view.phase != DISCARD:
        return True
    is_possible = _make_an_ecart(sample.position, reader, roster)
    sample.record.ecart = table.ecart
    return is_possible


@compiled
def _make_an_ecart(position: Table, reader: Reader, roster: PackedRoster) -> bool:
    """Discard as the taker might, among the cards that the play has not since shown it to keep."""
    seen = position.seen
    table = reader.table
    view = table.seen
    kept = seen.played_by[seen.taker] | position.plan.poignees[seen.taker] - position.ecart
    dropped = position.ecart | ruled_out(seen, seen.taker) - kept
    while view.phase == DISCARD:
        hand = table.hands[view.taker]
        view.legal = discardable(hand)
        due = hand & dropped
        allowed = view.legal - kept
        if len(due) >= view.discards_left:
            allowed &= due
        if not allowed or len(due) > view.discards_left:
            return False
        _consider(reader, roster)
        discard(table, draw_card(reader.styles, allowed, reader.scratch, reader.odds[view.taker]))
    return table.ecart - SUIT_CARDS == position.ecart


@compiled
def _chance_of_announcements(
    sample: Sample, seat: int, reader: Reader, roster: PackedRoster
) -> float:
    table = reader.table
    view = table.seen
    seen = sample.position.seen
    bot = bot_at(table, reader.lineup, seat)
    chance = 1.0
    shown = poignee_kind(view.house, len(seen.poignees[seat]))
    if among(sample.position.asked, seat) and poignee_held(table, seat, table.hands[seat]) > shown:
        chance *= reader.hides_a_poignee
    if seat == seen.announcer and bot.level != RANDOM:
        view.seat = seat
        look(table)
        if not announces_chelem(bot, view, roster, reader.scratch):
            for _ in range(chelem_losers(view.hand, view.out)):
                chance *= reader.chelem_with_a_loser
        view.seat = view.taker
    return chance


@compiled
def _read_cards(sample: Sample, seat: int, reader: Reader, roster: PackedRoster) -> bool:
    table = reader.table
    view = table.seen
    begin_play(sample.record, table)
    for place in range(sample.record.played):
        card = sample.record.cards[place]
        show_poignees(table)
        if view.seat == seat:
            view.legal = legal_cards(table)
            if card not in view.legal:
                return False
            chance = 1.0
            if not is_single(view.legal):
                _consider(reader, roster)
                read_card(reader.styles, card, reader.odds[seat])
                chance = normalise(reader.odds[seat])
            if not survives(reader.trial, sample.factors, CARDS_FROM + place, chance):
                return False
        play_card(table, card)
        if view.played < view.house.players:
            move_on(table)
    return True
