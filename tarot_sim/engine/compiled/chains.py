"""Draws deals that fit the play so far, by passing cards between hidden hands (Metropolis).

Few blind deals fit a whole play, so a chain starts from one and keeps the changes that explain it
better, and some that do not. Its deals are alike, but chains are independent of each other.
"""

from typing import Annotated

from tarot_sim.engine.compiled.draws import MOST_TRIES, Dealer, gather, prepare, share_out
from tarot_sim.engine.compiled.orders import Drawn, PackedJob
from tarot_sim.engine.compiled.rehearsal import Guess, Reader, rehearse
from tarot_sim.engine.compiled.sifting import Paths, shortfall
from tarot_sim.game.cards import NOTHING, PACK_SIZE, Cards
from tarot_sim.jit.cardset import only
from tarot_sim.jit.compiler import compiled
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Records, Struct, copy, item
from tarot_sim.kernel.chance import DEALING, Chance, any_card, roll, start_stream, uniform
from tarot_sim.kernel.hidden import FACE_DOWN, PLACES, find_hidden
from tarot_sim.kernel.referee import follow
from tarot_sim.players.seats import Repertoire

LONGER_RING_ODDS = 6  # one time in so many, a ring takes in one more place
MOST_PASSES = 3  # round a ring in one step
MOST_STEPS_TO_FIT = 5000  # the user's conditions


class Forgotten(Struct):
    """A card that a hidden seat played, and that the user did not name."""

    place: int  # in the play
    may_be: Cards


class Chain(Struct):
    """What is asked of the chains, then the scratch space of one."""

    warm_up: int  # steps before the first deal
    stride: int  # steps between deals
    forgotten_count: int
    forgotten: Annotated[list[Forgotten], PACK_SIZE]
    reader: Reader

    dealer: Dealer
    hidden_seats: int
    ring_size: int
    ring: Annotated[list[int], PLACES]  # the places that hold unseen cards
    guess: Guess
    proposal: Guess


@compiled
def _pool_the_ecart(guess: Guess) -> None:
    """An écart is not random: the taker's cards are one lot, which each rehearsal discards from."""
    view = guess.position.seen
    if view.chien:
        guess.hidden.allowed[view.taker] |= guess.hidden.allowed[FACE_DOWN]
        guess.held[view.taker] |= guess.held[FACE_DOWN]
        guess.held[FACE_DOWN] = NOTHING


@compiled
def _start(job: PackedJob, paths: Paths, chain: Chain, repertoire: Repertoire) -> bool:
    """From any possible deal. Returns whether one was found."""
    dealer = chain.dealer
    guess = chain.guess
    copy(guess.script, job.script)
    copy(guess.position, dealer.position)
    for _ in range(MOST_TRIES):
        if share_out(job, paths, dealer, job.subject):
            copy(guess.hidden, dealer.hidden)
            copy(guess.script.deal, dealer.candidate)
            for place in range(PLACES):
                guess.held[place] = dealer.shared.allowed[place]
            _pool_the_ecart(guess)
            guess.shortfall = shortfall(job.sieve, 0, dealer.candidate, 0, job.script.house.players)
            if rehearse(guess, chain.hidden_seats, chain.reader, repertoire):
                return True
    return False


@compiled
def _pass_round(guess: Guess, ring: list[int], size: int, chance: Chance) -> float:
    """Each place of the ring gives a card to the next.

    Returns how much likelier it is that they would pass them back than that they did this.
    """
    allowed = guess.hidden.allowed
    odds = 1.0
    received = NOTHING
    for step in range(size):
        choice = guess.held[ring[step]] & allowed[ring[(step + 1) % size]]
        if not choice:
            return 0.0
        odds *= len(choice)
        given = only(any_card(chance, choice))
        guess.held[ring[step]] = guess.held[ring[step]] - given | received
        received = given
    guess.held[ring[0]] |= received
    for step in range(size):
        odds /= len(guess.held[ring[(step + 1) % size]] & allowed[ring[step]])
    return odds


@compiled
def _exchange_cards(chain: Chain) -> tuple[int, float]:
    """Between two places, or now and then more. Returns the seats, and the odds of the way back."""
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
    for _ in range(1 + roll(chance, MOST_PASSES)):
        if odds:
            odds *= _pass_round(chain.proposal, ring, size, chance)
    return seats & chain.hidden_seats, odds


@compiled
def _swapped(cards: Cards, pair: Cards) -> Cards:
    return cards - pair | pair - cards if len(cards & pair) == 1 else cards


@compiled
def _recall_otherwise(job: PackedJob, chain: Chain) -> bool:
    """Swap a forgotten card with any that it may be. Returns whether the tricks still stand."""
    chance = chain.dealer.chance
    guess = chain.proposal
    cards = guess.script.cards
    forgotten = chain.forgotten[roll(chance, chain.forgotten_count)]
    unnamed = guess.hidden.cards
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
    if follow(guess.script, job.script.deal, job.script.ecart, guess.position):
        return False

    pair = only(old) | only(new)
    before = chain.guess.position.seen
    after = guess.position.seen
    find_hidden(guess.position, guess.hidden)
    _pool_the_ecart(guess)
    stands = after.seat == before.seat
    for place in range(PLACES):
        guess.held[place] = _swapped(guess.held[place], pair)
        stands &= not guess.held[place] - guess.hidden.allowed[place]
    for seat in range(after.house.players):
        stands &= after.played_by[seat] == _swapped(before.played_by[seat], pair)
    return stands


@compiled
def _step(job: PackedJob, chain: Chain, repertoire: Repertoire, firmness: float) -> None:
    """Try one change. With a firmness under 1, it is kept more easily than it deserves."""
    chance = chain.dealer.chance
    guess = chain.guess
    proposal = chain.proposal
    copy(proposal, guess)
    seats = chain.hidden_seats
    odds = 0.0
    if roll(chance, 1 + chain.forgotten_count + len(guess.hidden.cards)) < chain.forgotten_count:
        odds = 1.0 if _recall_otherwise(job, chain) else 0.0
    elif chain.ring_size > 1:
        seats, odds = _exchange_cards(chain)
    if not odds:
        return
    gather(job.script.deal, proposal.position, proposal.held, proposal.script.deal)
    players = job.script.house.players
    proposal.shortfall = shortfall(job.sieve, 0, proposal.script.deal, 0, players)
    if proposal.shortfall > guess.shortfall or not rehearse(
        proposal, seats, chain.reader, repertoire
    ):
        return
    gain = 1.0
    for seat in range(players):
        if guess.likelihoods[seat]:
            gain *= proposal.likelihoods[seat] / guess.likelihoods[seat]
    if proposal.shortfall < guess.shortfall or uniform(chance) < odds * gain**firmness:
        copy(guess, proposal)


@compiled
def _note(guess: Guess, drawn: Drawn) -> None:
    copy(drawn.script, guess.script)
    for place in range(PLACES):
        drawn.held[place] = guess.held[place] - guess.script.ecart
    drawn.held[FACE_DOWN] |= guess.script.ecart & guess.hidden.cards


@Entry
def walk(
    jobs: Records,
    branches: Records,
    handouts: Records,
    chains: Records,
    repertoires: Records,
    first: int,
    draws: Records,
) -> None:
    """Fill in the draws from deal `first` on, where a chain starts. One that fails stays blank."""
    job: PackedJob = item(jobs, 0)
    chain: Chain = item(chains, 0)
    repertoire = item(repertoires, 0)
    prepare(job, chain.dealer)
    for seat in range(job.script.house.players):
        if not job.script.deal.hands[seat]:
            chain.hidden_seats |= 1 << seat
    for start in range(0, len(draws), job.chain_length):
        start_stream(chain.dealer.chance, job.seed, first + start, DEALING)
        start_stream(chain.reader.mind.chance, roll(chain.dealer.chance, 1 << 16), first + start, 0)
        if not _start(job, (branches, handouts), chain, repertoire):
            continue
        chain.ring_size = 0
        for place in range(PLACES):
            if chain.guess.held[place]:
                chain.ring[chain.ring_size] = place
                chain.ring_size += 1
        for _ in range(MOST_STEPS_TO_FIT):
            if not chain.guess.shortfall:
                break
            _step(job, chain, repertoire, 0.0)
        if chain.guess.shortfall:
            continue
        for step in range(chain.warm_up):
            _step(job, chain, repertoire, min(0.4 + 1.2 * step / chain.warm_up, 1.0))
        for row in range(start, min(start + job.chain_length, len(draws))):
            for _ in range(chain.stride):
                _step(job, chain, repertoire, 1.0)
            _note(chain.guess, item(draws, row))
