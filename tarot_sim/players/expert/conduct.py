"""Reads what the other seats have shown by their bids, their leads and their gifts."""

from tarot_sim.game.cards import DAME, NO_SUIT, TRUMP, TRUMPS
from tarot_sim.game.contracts import CHELEM, PASS
from tarot_sim.jit.cardset import bit_count, highest_bit, pick
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import View, among, everyone, next_seat
from tarot_sim.players.chelem import chelem_flaws
from tarot_sim.players.expert import facts as f
from tarot_sim.players.expert.observe import Notes
from tarot_sim.players.expert.signals import meaning

GENEROUS = 3  # points


@compiled
def _gifts(view: View, seat: int) -> int:
    gifts = view.gifts[seat] * among(view.doubtful, seat) if view.doubtful else 0
    return (gifts > -GENEROUS) + (gifts >= 0) + (gifts > 0) + (gifts >= GENEROUS)


@compiled
def _after_me(view: View, seat: int) -> int:
    return seat - view.seat + view.house.players * (seat < view.seat)


@inlined
def observe_conduct(view: View, notes: Notes, facts: f.ConductFacts) -> None:
    """After `observe_table`."""
    seat = view.seat
    trump_opening = meaning(view.openings & TRUMPS)
    facts.seats[2] = facts.seats[3] = 0  # which only larger tables fill
    for place in range(view.house.players - 1):
        seat = next_seat(view, seat)
        opening = pick(seat == view.openers[TRUMP], trump_opening, f.UNOPENED)
        conduct = 2 * opening + (view.bids[seat] != PASS)
        facts.seats[place] = f.GIFTS * conduct + _gifts(view, seat)
    holder = f.GIFTS * notes.standings[view.holder] + _gifts(view, view.holder)
    facts.holder = pick(view.led == NO_SUIT, 0, holder)
    unplaced = everyone(view) & ~(view.friends | view.foes | 1 << view.seat)
    facts.secrecy = 5 * among(view.doubtful, view.seat) + bit_count(unplaced)
    facts.chelem_flaws = 1 + chelem_flaws(view.hand, view.out) if view.phase == CHELEM else 0


@inlined
def observe_opening(view: View, notes: Notes, suit: int, facts: f.OpeningFacts) -> None:
    """After `observe_suit`."""
    opening = view.openings & SUIT[suit]
    opener = pick(bool(opening), view.openers[suit], view.seat)
    echoers = view.echoes[suit] & ~(1 << view.seat | 1 << view.taker)
    echoer = pick(echoers != 0, highest_bit(echoers), view.seat)
    said = meaning(opening)
    standing = f.STANDINGS * (suit == TRUMP) + notes.standings[opener]
    facts.by_standing = f.OPENINGS * standing + said
    still_out = (suit != TRUMP) & (notes.out >> DAME != 0)
    facts.by_place = 2 * (f.OPENINGS * _after_me(view, opener) + said) + still_out
    facts.echo = 5 * (opener == view.taker) + _after_me(view, echoer)
