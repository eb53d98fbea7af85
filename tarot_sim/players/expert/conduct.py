"""Reads what the other seats have shown by their bids, their leads and their gifts."""

from tarot_sim.game.cards import DAMES, NO_SUIT, ROIS, TRUMP, TRUMPS
from tarot_sim.game.contracts import CHELEM, PASS
from tarot_sim.jit.cardset import bit_count, pick
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import View, among, everyone, next_seat
from tarot_sim.players.chelem import chelem_flaws
from tarot_sim.players.expert import facts as f
from tarot_sim.players.expert.observe import Notes
from tarot_sim.players.expert.signals import has_echoed, meaning

GENEROUS = 3  # points


@compiled
def _gifts(view: View, seat: int) -> int:
    gifts = view.gifts[seat] * among(view.doubtful, seat)
    return (gifts > -GENEROUS) + (gifts >= 0) + (gifts > 0) + (gifts >= GENEROUS)


@compiled
def _after_me(view: View, seat: int) -> int:
    return seat - view.seat + view.house.players * (seat < view.seat)


@inlined
def observe_conduct(view: View, notes: Notes, facts: f.ConductFacts) -> None:
    """After `observe_table`."""
    seat = view.seat
    for place in range(4):
        seat = next_seat(view, seat)
        opening = meaning(view.openings & view.led_by[seat] & TRUMPS)
        conduct = f.GIFTS * (2 * opening + (view.bids[seat] != PASS)) + _gifts(view, seat)
        facts.seats[place] = pick(place < view.house.players - 1, conduct, 0)
    holder = f.GIFTS * notes.standings[view.holder] + _gifts(view, view.holder)
    facts.holder = pick(view.led == NO_SUIT, 0, holder)
    unplaced = everyone(view) & ~(view.friends | view.foes | 1 << view.seat)
    facts.secrecy = 5 * among(view.doubtful, view.seat) + bit_count(unplaced)
    facts.chelem_flaws = 1 + chelem_flaws(view.hand, view.out) if view.phase == CHELEM else 0


@inlined
def observe_opening(view: View, notes: Notes, suit: int, facts: f.OpeningFacts) -> None:
    """After `observe_table`."""
    opening = view.openings & SUIT[suit]
    players = view.house.players
    opener = view.seat
    echoer = view.seat
    for seat in range(players):
        is_other = (seat != view.seat) & (seat != view.taker)
        echoer = pick(is_other & has_echoed(view, seat, suit), seat, echoer)
        opener = pick(bool(opening & view.led_by[seat]), seat, opener)
    said = meaning(opening)
    standing = f.STANDINGS * (suit == TRUMP) + notes.standings[opener]
    facts.by_standing = f.OPENINGS * standing + said
    still_out = bool(view.out & SUIT[suit] & (ROIS | DAMES))
    facts.by_place = 2 * (f.OPENINGS * _after_me(view, opener) + said) + still_out
    facts.echo = 5 * (opener == view.taker) + _after_me(view, echoer)
