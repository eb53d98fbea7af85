"""Draws deals that fit the play so far, by passing cards between hidden hands (Metropolis).

Few blind deals fit a whole play, so a chain starts from one and keeps the changes that explain it
better, and some that do not. Its deals are alike, but chains are independent of each other.
"""

from typing import Annotated

from tarot_sim.engine.compiled.carrying import go_on_from
from tarot_sim.engine.compiled.conditions import Paths, shortfall
from tarot_sim.engine.compiled.dealer import MOST_TRIES, Dealer, gather, prepare, share_out
from tarot_sim.engine.compiled.packed import Drawn, PackedJob
from tarot_sim.engine.compiled.play_likelihood import Reader, Sample, is_accepted
from tarot_sim.game.cards import ATOUTS, HONOURS, NOTHING, PACK, PACK_SIZE, Cards
from tarot_sim.jit.cardset import only
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Records, Struct, clear, copy, item
from tarot_sim.kernel.chance import DEALING, Chance, any_card, roll, start_stream
from tarot_sim.kernel.hidden import FACE_DOWN, PLACES, find_hidden
from tarot_sim.kernel.referee import follow
from tarot_sim.players.seats import PackedRoster

LONGER_RING_ODDS = 10  # a ring takes in one more place once in so many. Raised, it is rarer
MOST_PASSES = 2  # round a ring in one step. Raised, steps are bolder, and fewer are kept
WEIGHTY = ATOUTS | HONOURS  # the cards on which most depends
WEIGHTY_ODDS = 2  # one step in so many moves only those. Raised, their places are known less well
TRIES_TO_GO_ON = 20  # from an earlier deal, which the cards played since may have ruled out
MOST_STEPS_TO_FIT = 5000  # to the user's conditions. Raised, a chain gives up later


class Forgotten(Struct):
    """A card that a hidden seat played, and that the user did not name."""

    place: int  # in the play
    may_be: Cards


class Chain(Struct):
    """What is asked of the chains, then the scratch space of one."""

    warm_up: int  # steps before the first deal: the burn-in
    settling: int  # in its place, for a chain that goes on from an earlier one
    stride: int  # steps between deals
    forgotten_count: int
    forgotten: Annotated[list[Forgotten], PACK_SIZE]
    reader: Reader

    dealer: Dealer
    hidden_seats: int
    goes_on: bool  # from an earlier deal
    ring_size: int
    ring: Annotated[list[int], PLACES]  # the places that hold unseen cards
    sample: Sample
    proposal: Sample


@compiled
def _pool_the_ecart(sample: Sample) -> None:
    """Make one lot of the taker's cards and its écart, which `is_accepted` draws anew."""
    view = sample.position.seen
    if view.chien:
        sample.hidden.allowed[view.taker] |= sample.hidden.allowed[FACE_DOWN]
        sample.held[view.taker] |= sample.held[FACE_DOWN]
        sample.held[FACE_DOWN] = NOTHING


@compiled
def _start(
    job: PackedJob, paths: Paths, chain: Chain, earlier: Drawn, roster: PackedRoster
) -> bool:
    """Start from a possible deal, like the earlier one if it can. Returns whether it found any."""
    dealer = chain.dealer
    sample = chain.sample
    trial = chain.reader.trial
    for tries in range(MOST_TRIES):
        if not share_out(job, paths, dealer, job.subject):
            continue
        copy(sample.record, job.record)
        copy(sample.position, dealer.position)
        copy(sample.hidden, dealer.hidden)
        for place in range(PLACES):
            sample.held[place] = dealer.shared.allowed[place]
        chain.goes_on = bool(earlier.record.deal.chien) and tries < TRIES_TO_GO_ON
        if chain.goes_on:
            go_on_from(earlier, job, sample)
        _pool_the_ecart(sample)
        gather(job.record.deal, sample.position, sample.held, sample.record.deal)
        sample.shortfall = shortfall(job.conditions, 0, sample.record.deal, 0)
        trial.gain = 1.0
        trial.firmness = 0.0
        if is_accepted(sample, chain.hidden_seats, chain.reader, roster):
            return True
    return False


@compiled
def _pass_round(sample: Sample, ring: list[int], size: int, cards: Cards, chance: Chance) -> float:
    """Make each place of the ring give one of these cards to the next.

    Returns the Hastings ratio: how much likelier passing them back is than this was.
    """
    allowed = sample.hidden.allowed
    odds = 1.0
    received = NOTHING
    for step in range(size):
        choice = sample.held[ring[step]] & allowed[ring[(step + 1) % size]] & cards
        if not choice:
            return 0.0
        odds *= len(choice)
        given = only(any_card(chance, choice))
        sample.held[ring[step]] = sample.held[ring[step]] - given | received
        received = given
    sample.held[ring[0]] |= received
    for step in range(size):
        odds /= len(sample.held[ring[(step + 1) % size]] & allowed[ring[step]] & cards)
    return odds


@compiled
def _exchange_cards(chain: Chain) -> tuple[int, float]:
    """Pass cards among two places or more, and return the seats and the Hastings ratio."""
    chance = chain.dealer.chance
    ring = chain.ring
    size = 2
    while size < chain.ring_size and roll(chance, LONGER_RING_ODDS) == 0:
        size += 1
    seats = 0
    for step in range(size):
        other = step + roll(chance, chain.ring_size - step)
        place = ring[other]
        ring[other] = ring[step]
        ring[step] = place
        seats |= 1 << place
    odds = 1.0
    cards = WEIGHTY if roll(chance, WEIGHTY_ODDS) == 0 else PACK
    for _ in range(1 + roll(chance, MOST_PASSES)):
        if odds:
            odds *= _pass_round(chain.proposal, ring, size, cards, chance)
    return seats & chain.hidden_seats, odds


@compiled
def _swapped(cards: Cards, pair: Cards) -> Cards:
    return cards - pair | pair - cards if len(cards & pair) == 1 else cards


@compiled
def _recall_otherwise(job: PackedJob, chain: Chain) -> bool:
    """Swap a forgotten card with any that it may be. Returns whether the tricks still stand."""
    chance = chain.dealer.chance
    sample = chain.proposal
    cards = sample.record.cards
    forgotten = chain.forgotten[roll(chance, chain.forgotten_count)]
    unnamed = sample.hidden.cards
    for other in range(chain.forgotten_count):
        unnamed |= only(cards[chain.forgotten[other].place])
    old = cards[forgotten.place]
    new = any_card(chance, unnamed & forgotten.may_be)
    for other in range(chain.forgotten_count):
        if cards[chain.forgotten[other].place] == new:
            if old not in chain.forgotten[other].may_be:
                return False
            cards[chain.forgotten[other].place] = old
    cards[forgotten.place] = new
    if follow(sample.record, job.record.deal, job.record.ecart, sample.position):
        return False

    pair = only(old) | only(new)
    before = chain.sample.position.seen
    after = sample.position.seen
    find_hidden(sample.position, sample.hidden)
    _pool_the_ecart(sample)
    stands = after.seat == before.seat
    for place in range(PLACES):
        sample.held[place] = _swapped(sample.held[place], pair)
        stands &= not sample.held[place] - sample.hidden.allowed[place]
    for seat in range(after.house.players):
        stands &= after.played_by[seat] == _swapped(before.played_by[seat], pair)
    return stands


@compiled
def _step(job: PackedJob, chain: Chain, roster: PackedRoster, firmness: float) -> None:
    """Make one Metropolis step. A firmness under 1 keeps changes more easily, as in annealing."""
    chance = chain.dealer.chance
    sample = chain.sample
    proposal = chain.proposal
    copy(proposal, sample)
    seats = chain.hidden_seats
    odds = 0.0
    if roll(chance, 1 + chain.forgotten_count + len(sample.hidden.cards)) < chain.forgotten_count:
        odds = 1.0 if _recall_otherwise(job, chain) else 0.0
    elif chain.ring_size > 1:
        seats, odds = _exchange_cards(chain)
    if not odds:
        return
    gather(job.record.deal, proposal.position, proposal.held, proposal.record.deal)
    proposal.shortfall = shortfall(job.conditions, 0, proposal.record.deal, 0)
    if proposal.shortfall > sample.shortfall:
        return
    view = proposal.position.seen
    if view.house.excuse_before_last and view.tricks_left <= 2:
        seats = chain.hidden_seats  # who may keep the Excuse depends on who the partner is
    fits_better = proposal.shortfall < sample.shortfall
    chain.reader.trial.gain = 1.0 if fits_better else odds
    chain.reader.trial.firmness = 0.0 if fits_better else firmness
    if is_accepted(proposal, seats, chain.reader, roster):
        copy(sample, proposal)


@compiled
def _note(sample: Sample, drawn: Drawn) -> None:
    copy(drawn.record, sample.record)
    for place in range(PLACES):
        drawn.held[place] = sample.held[place] - sample.record.ecart
    drawn.held[FACE_DOWN] |= sample.record.ecart & sample.hidden.cards


@Entry
def walk(
    jobs: Records,
    branches: Records,
    handouts: Records,
    chains: Records,
    rosters: Records,
    first: int,
    draws: Records,
) -> None:
    """Fill in the draws from deal `first` on, where a chain starts. One that fails is left blank.

    A chain whose first draw is filled in already goes on from that deal.
    """
    job: PackedJob = item(jobs, 0)
    chain: Chain = item(chains, 0)
    roster = item(rosters, 0)
    prepare(job, chain.dealer)
    for seat in range(job.record.house.players):
        if not job.record.deal.hands[seat]:
            chain.hidden_seats |= 1 << seat
    for start in range(0, len(draws), job.chain_length):
        start_stream(chain.dealer.chance, job.seed, first + start, DEALING)
        readers_seed = roll(chain.dealer.chance, 1 << 16)
        start_stream(chain.reader.scratch.chance, readers_seed, first + start, 0)
        start_stream(chain.reader.trial.chance, readers_seed, first + start, 1)
        earlier: Drawn = item(draws, start)
        has_started = _start(job, (branches, handouts), chain, earlier, roster)
        clear(earlier)
        if not has_started:
            continue
        chain.ring_size = 0
        for place in range(PLACES):
            if chain.sample.held[place]:
                chain.ring[chain.ring_size] = place
                chain.ring_size += 1
        for _ in range(MOST_STEPS_TO_FIT):
            if not chain.sample.shortfall:
                break
            _step(job, chain, roster, 0.0)
        if chain.sample.shortfall:
            continue
        for step in range(chain.settling if chain.goes_on else chain.warm_up):
            annealed = min(0.4 + 1.2 * step / chain.warm_up, 1.0)
            _step(job, chain, roster, 1.0 if chain.goes_on else annealed)
        for row in range(start, min(start + job.chain_length, len(draws))):
            for _ in range(chain.stride):
                _step(job, chain, roster, 1.0)
            _note(chain.sample, item(draws, row))
