"""Shares out the hidden cards of a position at random, among the places that may hold them."""

from typing import Annotated

from tarot_sim.engine.compiled.conditions import Paths, deal_by_conditions
from tarot_sim.engine.compiled.control_variates import Variates
from tarot_sim.engine.compiled.packed import EACH_IN_TURN, PackedJob
from tarot_sim.game.cards import NOTHING, PACK_SIZE, Cards
from tarot_sim.jit.cardset import lowest, only
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import Int8, Struct, copy
from tarot_sim.kernel.chance import Chance, roll
from tarot_sim.kernel.dealing import Stock, deal_from, fill
from tarot_sim.kernel.hidden import FACE_DOWN, PLACES, ByPlace, Hidden, find_hidden
from tarot_sim.kernel.referee import PackedRecord, follow
from tarot_sim.kernel.table import Deal, Table, among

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
    unturned: Stock  # the cards that no candidate for this deal has had in its chien
    next_chien: Cards  # if any, that of the next candidate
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
    dealer.next_chien = NOTHING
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
def turn_of(job: PackedJob, subject: int) -> int:
    """The seat from which the conditions count theirs."""
    return subject if job.subject == EACH_IN_TURN else 0


@inlined
def choose_next_chien(dealer: Dealer) -> None:
    """Give the next candidate a chien of cards that none has had yet, while enough are left."""
    size = dealer.hidden.room[FACE_DOWN]
    if dealer.unturned.size >= size:
        dealer.next_chien = deal_from(dealer.unturned, dealer.chance, size)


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
        turn = turn_of(job, subject)
        left -= deal_by_conditions(job.conditions, paths, turn, dealer.stock, dealer.chance, shared)
        fill(dealer.stock, left)
    elif dealer.next_chien:
        shared.allowed[FACE_DOWN] = dealer.next_chien
        shared.room[FACE_DOWN] = 0
        left -= dealer.next_chien
        fill(dealer.stock, left)
        dealer.next_chien = NOTHING  # a candidate that is dealt again must owe nothing to this one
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
