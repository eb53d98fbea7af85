"""Plays a position over again on a guess at its hidden cards, to see how well the guess fits.

What a seat did depends on its own cards and on what everyone saw. So each hidden seat has a
likelihood of its own, which stays as it is when other seats exchange cards.
"""

from typing import Annotated

from tarot_sim.engine.compiled.bid_reading import chance_of_its_bid
from tarot_sim.engine.compiled.donne import bot_at
from tarot_sim.game.cards import NO_CARD, SUIT_CARDS, Cards
from tarot_sim.game.contracts import DISCARD, MOST_PLAYERS
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Struct
from tarot_sim.kernel.auction import call, callable_cards, discard, discardable
from tarot_sim.kernel.chance import uniform
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.kernel.hidden import ByPlace, Hidden
from tarot_sim.kernel.referee import (
    Script,
    await_card,
    begin_play,
    follow_auction,
    follow_preparation,
)
from tarot_sim.kernel.table import Table, among, look, ruled_out
from tarot_sim.kernel.tricks import play_card, poignee_held, poignee_kind
from tarot_sim.kernel.turns import move_on
from tarot_sim.players.chelem import chelem_losers
from tarot_sim.players.leeway import Leeway, Opinion, find_chances, form_opinion
from tarot_sim.players.seats import RANDOM, Bot, Mind, Repertoire, Seating, announces_chelem

BySeat = Annotated[list[float], MOST_PLAYERS]


class Reading(Struct):
    """How the hidden seats' choices are read. `engine/effort.py` has the values."""

    close: Leeway  # of a seat that plays much as its level does
    loose: Leeway  # and of one that does not
    close_share: float  # of the seats, before any card is seen
    hides_a_poignee: float
    chelem_with_a_loser: float  # for each one


class Guess(Struct):
    """One way that all the cards may lie."""

    script: Script  # with every hand, the écart, and a card for each that was forgotten
    position: Table  # as the seat to act sees it
    hidden: Hidden
    held: ByPlace  # the unseen cards now. A hidden écart is left in with the taker's
    likelihoods: BySeat
    shortfall: int  # from the user's conditions


class Reader(Struct):
    """A rehearsal's settings and scratch space."""

    reading: Reading
    seating: Seating
    mind: Mind
    opinion: Opinion
    table: Table
    if_close: BySeat
    if_loose: BySeat


@compiled
def rehearse(guess: Guess, seats: int, reader: Reader, repertoire: Repertoire) -> bool:
    """Work out these seats' likelihoods, and a new écart if one of them made it unseen.

    Returns whether the guess is possible at all.
    """
    script = guess.script
    seen = guess.position.seen
    for seat in range(seen.house.players):
        if among(seats, seat):
            hand = script.deal.hands[seat]
            if is_petit_sec(hand):
                return False
            reader.if_close[seat] = reader.reading.close_share
            reader.if_loose[seat] = 1 - reader.reading.close_share
            bidder = reader.seating.bidders[seat]
            guess.likelihoods[seat] = chance_of_its_bid(
                bidder, seen, seat, hand, repertoire, reader.mind
            )
    if among(seats, seen.taker):
        guess.likelihoods[seen.taker] *= _rehearse_preparation(guess, reader, repertoire)
        if not guess.likelihoods[seen.taker]:
            return False
    if follow_preparation(script, script.deal, script.ecart, reader.table):
        return False
    for seat in range(seen.house.players):
        if among(seats, seat):
            guess.likelihoods[seat] *= _chance_of_announcements(guess, seat, reader, repertoire)
    return _rehearse_cards(guess, seats, reader, repertoire)


@compiled
def _consider(bot: Bot, leeway: Leeway, reader: Reader, repertoire: Repertoire) -> None:
    look(reader.table)
    form_opinion(bot, reader.table.seen, repertoire, reader.mind, reader.opinion)
    find_chances(reader.opinion, leeway)


@compiled
def _rehearse_preparation(guess: Guess, reader: Reader, repertoire: Repertoire) -> float:
    table = reader.table
    view = table.seen
    called = guess.script.called
    follow_auction(guess.script, guess.script.deal, table)
    bot = bot_at(table, reader.seating, view.taker)
    chance = 1.0
    # An écart is drawn, so the kind of player that makes it must be drawn first.
    is_close = uniform(reader.mind.chance) < reader.reading.close_share
    leeway = reader.reading.close if is_close else reader.reading.loose
    reader.if_close[view.taker] = 1.0 if is_close else 0.0
    reader.if_loose[view.taker] = 0.0 if is_close else 1.0
    if called != NO_CARD:
        view.legal = callable_cards(table.hands[view.taker])
        if called not in view.legal:
            return 0.0
        _consider(bot, leeway, reader, repertoire)
        chance = reader.opinion.chances[called]
        call(table, called)
    if view.phase == DISCARD:
        chance *= _make_an_ecart(guess.position, bot, leeway, reader, repertoire)
        guess.script.ecart = table.ecart
    return chance


@compiled
def _make_an_ecart(
    position: Table, bot: Bot, leeway: Leeway, reader: Reader, repertoire: Repertoire
) -> float:
    """Discard as the taker might, among the cards that the play has not since shown it to keep.

    Returns the chance that it would have stayed among those by itself.
    """
    seen = position.seen
    table = reader.table
    view = table.seen
    kept = seen.played_by[seen.taker] | position.plan.poignees[seen.taker] - position.ecart
    dropped = position.ecart | ruled_out(seen, seen.taker) - kept
    chance = 1.0
    while view.phase == DISCARD:
        hand = table.hands[view.taker]
        view.legal = discardable(hand)
        due = hand & dropped
        allowed = view.legal - kept
        if len(due) >= view.discards_left:
            allowed &= due
        if not allowed or len(due) > view.discards_left:
            return 0.0
        _consider(bot, leeway, reader, repertoire)
        card, share = _draw_among(allowed, reader)
        chance *= share
        discard(table, card)
    return chance if table.ecart - SUIT_CARDS == position.ecart else 0.0


@compiled
def _draw_among(cards: Cards, reader: Reader) -> tuple[int, float]:
    """One of them by its chance, and the chance of them all."""
    total = 0.0
    drawn = NO_CARD
    for card in cards:
        chance = reader.opinion.chances[card]
        total += chance
        if uniform(reader.mind.chance) * total < chance:
            drawn = card
    return drawn, total


@compiled
def _chance_of_announcements(
    guess: Guess, seat: int, reader: Reader, repertoire: Repertoire
) -> float:
    table = reader.table
    view = table.seen
    seen = guess.position.seen
    bot = bot_at(table, reader.seating, seat)
    chance = 1.0
    shown = poignee_kind(view.house, len(seen.poignees[seat]))
    if among(guess.position.asked, seat) and poignee_held(table, seat, table.hands[seat]) > shown:
        chance *= reader.reading.hides_a_poignee
    if seat == seen.announcer and bot.level != RANDOM:
        view.seat = seat
        look(table)
        if not announces_chelem(bot, view, repertoire, reader.mind):
            for _ in range(chelem_losers(view.hand, view.out)):
                chance *= reader.reading.chelem_with_a_loser
        view.seat = view.taker
    return chance


@compiled
def _rehearse_cards(guess: Guess, seats: int, reader: Reader, repertoire: Repertoire) -> bool:
    table = reader.table
    view = table.seen
    reading = reader.reading
    begin_play(guess.script, table)
    for place in range(guess.script.played):
        card = guess.script.cards[place]
        await_card(table)
        if card not in view.legal:
            return False
        seat = view.seat
        if among(seats, seat) and len(view.legal) > 1:
            _consider(bot_at(table, reader.seating, seat), reading.close, reader, repertoire)
            reader.if_close[seat] *= reader.opinion.chances[card]
            find_chances(reader.opinion, reading.loose)
            reader.if_loose[seat] *= reader.opinion.chances[card]
        play_card(table, card)
        move_on(table)
    for seat in range(view.house.players):
        if among(seats, seat):
            guess.likelihoods[seat] *= reader.if_close[seat] + reader.if_loose[seat]
    return True
