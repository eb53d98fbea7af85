"""Draws the hidden cards of a position, in proportion to how well they fit the bids.

This is importance resampling. For each deal, several candidates are shared out at random among the
places allowed. One is kept, in proportion to its likelihood, and weighs their mean likelihood.
With a bar, a candidate is first rejected or kept at random, which evens out those likelihoods
(rejection control). With a high enough bar, they are all equal.
"""

from tarot_sim.engine.compiled.bid_likelihood import chance_of_its_bid
from tarot_sim.engine.compiled.conditions import Paths, shortfall
from tarot_sim.engine.compiled.control_variates import add_candidate, measure
from tarot_sim.engine.compiled.dealer import (
    MOST_TRIES,
    Dealer,
    choose_next_chien,
    share_out,
    turn_of,
)
from tarot_sim.engine.compiled.packed import PackedJob
from tarot_sim.jit.compiler import compiled, inlined
from tarot_sim.jit.structs import clear, copy
from tarot_sim.kernel.chance import uniform
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.players.seats import PackedLineup, PackedRoster, Scratch


@inlined
def _deal_candidate(job: PackedJob, paths: Paths, dealer: Dealer, subject: int) -> float:
    deal = dealer.candidate
    for _ in range(MOST_TRIES):
        weight = share_out(job, paths, dealer, subject)
        if not weight or shortfall(job.conditions, job.conditions.met, deal, turn_of(job, subject)):
            dealer.misses += 1
            continue
        has_petit_sec = False
        for seat in range(job.record.house.players):
            has_petit_sec |= is_petit_sec(deal.hands[seat])
        if not has_petit_sec:
            return weight
        dealer.redeals += 1
    return 0.0


@inlined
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
        copy(dealer.unturned, dealer.free)
    keeps_its_first_hand = job.with_controls and not job.record.deal.hands[subject]
    # Chiens that share no card average nearly what all chiens do, which centres the controls well.
    spreads_the_chiens = job.with_controls and not (keeps_its_first_hand or job.conditions.places)
    for _ in range(job.candidates):
        if spreads_the_chiens:
            choose_next_chien(dealer)
        weight = _likely_candidate(job, paths, dealer, subject, lineup, roster, scratch)
        if keeps_its_first_hand:
            dealer.subjects_hand = dealer.candidate.hands[subject]
        total += weight
        if job.with_controls:
            add_candidate(dealer.variates, dealer.candidate, players, subject, weight)
        if uniform(dealer.chance) * total < weight:
            copy(dealer.kept.deal, dealer.candidate)
    if job.with_controls and total:
        measure(dealer.variates, dealer.kept.deal, players, subject)
    return total / job.candidates
