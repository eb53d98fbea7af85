"""Draws the hidden cards of a position, in proportion to how well they fit the bids.

This is importance resampling. For each deal, several candidates are shared out at random among the
places allowed. One is kept, in proportion to its likelihood, and weighs their mean likelihood.
With a bar, a candidate is first rejected or kept at random, which evens out those likelihoods
(rejection control). With a high enough bar, they are all equal.
"""

from typing import Annotated

from tarot_sim.engine.compiled.bid_likelihood import chance_of_its_bid
from tarot_sim.engine.compiled.conditions import Paths, deal_by_conditions, shortfall
from tarot_sim.engine.compiled.control_variates import Variates, add_candidate, measure
from tarot_sim.engine.compiled.packed import EACH_IN_TURN, PackedJob
from tarot_sim.game.cards import NOTHING, PACK_SIZE, Cards
from tarot_sim.jit.cardset import lowest, only
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.structs import Int8, Struct, clear, copy
from tarot_sim.kernel.chance import Chance, roll, uniform
from tarot_sim.kernel.dealing import Stock, deal_from, fill, is_petit_sec
from tarot_sim.kernel.hidden import FACE_DOWN, PLACES, ByPlace, Hidden, find_hidden
from tarot_sim.kernel.referee import PackedRecord, follow
from tarot_sim.kernel.table import Deal, Table, among
from tarot_sim.players.seats import PackedLineup, PackedRoster, Scratch

MOST_TRIES = 100_000  # for one candidate. Raised, a position that nothing fits is refused later


class Dealer(Struct):
    """What is worked out once for a position, then the scratch space of a draw."""

    position: Table
    hidden: Hidden
    free: Stock  # the cards that any place may hold
    free_cards: Cards
    restricted: Annotated[list[Int8], PACK_SIZE]  # the others, those with the fewest places first
    restricted_count: int
    last_place: int

    chance: Chance
    stock: Stock
    shared: Hidden  # room left, and in `allowed` the cards given so far
    candidate: Deal
    subjects_hand: Cards  # if any, what each candidate's is turned into
    kept: PackedRecord
    variates: Variates
    redeals: int
    misses: int


@compiled
def _count_places_for(hidden: Hidden, card: int) -> int:
    places = 0
    for place in range(PLACES):
        places += card in hidden.allowed[place] and hidden.room[place] > 0
    return places


@compiled
def prepare(job: PackedJob, dealer: Dealer) -> None:
    """Find where each hidden card may be, once for all the draws."""
    hidden = dealer.hidden
    copy(dealer.kept, job.record)
    follow(job.record, job.record.deal, job.record.ecart, dealer.position)
    find_hidden(dealer.position, hidden)
    open_places = dealer.last_place = dealer.restricted_count = 0
    for place in range(PLACES):
        open_places += hidden.room[place] > 0
        if hidden.room[place] > hidden.room[dealer.last_place]:
            dealer.last_place = place
    dealer.free_cards = hidden.cards
    for choices in range(1, open_places):
        for card in hidden.cards:
            if _count_places_for(hidden, card) == choices:
                dealer.restricted[dealer.restricted_count] = card
                dealer.restricted_count += 1
                dealer.free_cards -= only(card)
    fill(dealer.free, dealer.free_cards)


@compiled
def _place_restricted_cards(dealer: Dealer) -> float:
    """Place the restricted cards, and return their importance weight, or 0 at a dead end."""
    hidden = dealer.hidden
    shared = dealer.shared
    weight = 1.0
    left = dealer.hidden.cards
    for card_number in range(dealer.restricted_count):
        card = dealer.restricted[card_number]
        places = 0
        room = 0
        for place in range(PLACES):
            if card in hidden.allowed[place] and shared.room[place]:
                if len(hidden.allowed[place] & left) <= shared.room[place]:  # it needs them all
                    places = 1 << place
                    room = shared.room[place]
                    break
                places = places | 1 << place
                room = room + shared.room[place]
        if not room:
            return 0.0
        weight *= room / len(left)
        slot = roll(dealer.chance, room)
        place = 0
        while slot >= shared.room[place] * among(places, place):
            slot -= shared.room[place] * among(places, place)
            place += 1
        shared.allowed[place] |= only(card)
        shared.room[place] -= 1
        left -= only(card)
    return weight


@compiled
def _turn(job: PackedJob, subject: int) -> int:
    return subject if job.subject == EACH_IN_TURN else 0


@compiled
def share_out(job: PackedJob, paths: Paths, dealer: Dealer, subject: int) -> float:
    """Deal a candidate, and return the weight that makes all allowed deals equally likely.

    The conditions' paths take every hidden card to be free, as before the play. Chains use none.
    """
    shared = dealer.shared
    for place in range(PLACES):
        shared.room[place] = dealer.hidden.room[place]
        shared.allowed[place] = NOTHING
    weight = _place_restricted_cards(dealer)
    left = dealer.free_cards
    if not weight:
        return 0.0
    if job.conditions.places and not (job.chain_length or dealer.subjects_hand):
        turn = _turn(job, subject)
        left -= deal_by_conditions(job.conditions, paths, turn, dealer.stock, dealer.chance, shared)
        fill(dealer.stock, left)
    else:
        copy(dealer.stock, dealer.free)
    for place in range(PLACES):
        if place != dealer.last_place:
            cards = deal_from(dealer.stock, dealer.chance, shared.room[place])
            shared.allowed[place] |= cards
            left -= cards
    shared.allowed[dealer.last_place] |= left

    gather(job.record.deal, dealer.position, shared.allowed, dealer.candidate)
    if dealer.subjects_hand:
        _exchange(dealer.candidate, subject, dealer.subjects_hand)
    return weight


@compiled
def gather(known: Deal, position: Table, held: ByPlace, deal: Deal) -> None:
    """Work out the deal in which each place now holds these unseen cards."""
    view = position.seen
    deal.chien = known.chien or held[FACE_DOWN]
    for seat in range(view.house.players):
        hand = held[seat] | view.played_by[seat]
        if seat == view.taker and view.chien:
            hand = (hand | held[FACE_DOWN] | position.ecart) - view.chien
        deal.hands[seat] = known.hands[seat] or hand


@compiled
def _exchange(deal: Deal, seat: int, second_hand: Cards) -> None:
    """Turn a seat's hand into the second hand, a card for a card, leaving all else in place."""
    for taken in second_hand - deal.hands[seat]:
        given = only(lowest(deal.hands[seat] - second_hand))
        if taken in deal.chien:
            deal.chien = deal.chien - only(taken) | given
        for other in range(FACE_DOWN):
            if taken in deal.hands[other]:
                deal.hands[other] = deal.hands[other] - only(taken) | given
        deal.hands[seat] = deal.hands[seat] - given | only(taken)


@compiled
def _deal_candidate(job: PackedJob, paths: Paths, dealer: Dealer, subject: int) -> float:
    deal = dealer.candidate
    for _ in range(MOST_TRIES):
        weight = share_out(job, paths, dealer, subject)
        if not weight or shortfall(job.conditions, job.conditions.met, deal, _turn(job, subject)):
            dealer.misses += 1
            continue
        has_petit_sec = False
        for seat in range(job.record.house.players):
            has_petit_sec |= is_petit_sec(deal.hands[seat])
        if not has_petit_sec:
            return weight
        dealer.redeals += 1
    return 0.0


@compiled
def _likely_candidate(
    job: PackedJob,
    paths: Paths,
    dealer: Dealer,
    subject: int,
    lineup: PackedLineup,
    roster: PackedRoster,
    scratch: Scratch,
) -> float:
    """Deal candidates until one passes the bar, and return its weight."""
    view = dealer.position.seen
    for _ in range(MOST_TRIES):
        weight = _deal_candidate(job, paths, dealer, subject)
        least = job.bar * uniform(dealer.chance) if job.bar else 0.0
        for seat in range(view.spoken):
            if weight > least and job.weight_unit and not job.record.deal.hands[seat]:
                hand = dealer.candidate.hands[seat]
                bidder = lineup.bidders[seat]
                weight *= chance_of_its_bid(bidder, view, seat, hand, roster, scratch)
        if weight >= least:
            return max(weight, job.bar)
    return 0.0


@compiled
def draw(
    job: PackedJob,
    paths: Paths,
    dealer: Dealer,
    subject: int,
    lineup: PackedLineup,
    roster: PackedRoster,
    scratch: Scratch,
) -> float:
    """Leave a deal in `dealer.kept`, and return its likelihood: 0 if none was found."""
    total = 0.0
    dealer.redeals = dealer.misses = 0
    if job.blind:
        return 1.0
    players = job.record.house.players
    dealer.subjects_hand = job.second_hand
    if job.with_controls:
        clear(dealer.variates)
    for _ in range(job.candidates):
        weight = _likely_candidate(job, paths, dealer, subject, lineup, roster, scratch)
        if job.with_controls and not job.record.deal.hands[subject]:
            dealer.subjects_hand = dealer.candidate.hands[subject]
        total += weight
        if job.with_controls:
            add_candidate(dealer.variates, dealer.candidate, players, subject, weight)
        if uniform(dealer.chance) * total < weight:
            copy(dealer.kept.deal, dealer.candidate)
    if job.with_controls and total:
        measure(dealer.variates, dealer.kept.deal, players, subject)
    return total / job.candidates
