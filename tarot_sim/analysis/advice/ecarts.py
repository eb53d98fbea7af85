"""Narrows the écarts down to a few: a shortlist, successive halving, then a race."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice, product
from math import comb

import numpy as np

from tarot_sim.analysis.ideas.preparations import of_an_ecart
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run.runner import play_range
from tarot_sim.engine.stats.race import Race
from tarot_sim.engine.stats.tallies import Floats
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import HONOURS, PIPS, SUIT_CARDS, TRUMPS, Cards
from tarot_sim.kernel.auction import discardable
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import View

ROUNDS = (2, 5)  # the batch of fresh deals of each round of the race


def shortlist(cards: Cards, size: int) -> tuple[list[Cards], int]:
    """Every écart that takes a suit's pips from the bottom, and how many are legal in all."""
    free = discardable(cards) & SUIT_CARDS
    if len(free) >= size:
        return list(_from_the_bottom(free, size)), comb(len(free), size)
    trumps = list(discardable(cards - free) & TRUMPS)
    forced = size - len(free)
    choices = combinations(trumps[: forced + effort.SPARE_TRUMPS], forced)
    return [free | Cards.of(chosen) for chosen in choices], comb(len(trumps), forced)


def _from_the_bottom(free: Cards, size: int) -> Iterator[Cards]:
    pips = [list(free & PIPS & SUIT[suit]) for suit in range(4)]
    for counts in product(*(range(len(suit) + 1) for suit in pips)):
        if sum(counts) > size:
            continue
        low = Cards.of(card for suit, n in zip(pips, counts, strict=True) for card in suit[:n])
        for honours in combinations(free & HONOURS, size - len(low)):
            yield low | Cards.of(honours)


def _weed_out(search: Search, ecarts: list[Cards], playouts: int) -> list[Cards]:
    """Successive halving: keep the best quarter of the écarts, give them more deals, and so on.

    It gives them all, from the best. A few deals tell little about the jump in score at the target,
    so this goes by card points.
    """
    weeded: list[Cards] = []
    totals = np.zeros(len(ecarts))
    played = 0
    while len(ecarts) > effort.ECARTS_IN_THE_RACE:
        deals = range(played, played + max(playouts // len(ecarts), effort.FEWEST_ROUND_DEALS))
        totals += next(search.engine.totals(_card_points, [(search.job.trying(ecarts), deals)]))
        survivors = max(int(effort.SURVIVORS * len(ecarts)), effort.ECARTS_IN_THE_RACE)
        kept, dropped = np.split(np.argsort(-totals, kind="stable"), [survivors])
        weeded = [*(ecarts[place] for place in dropped), *weeded]
        ecarts = [ecarts[place] for place in kept]
        totals = totals[kept]
        played = deals.stop
    return [*ecarts, *weeded]


def _card_points(job: Job, deals: range) -> Floats:
    outcomes = play_range(job, deals)
    return np.asarray((outcomes["margin_halves"] * outcomes["weight"].astype(float)).sum(axis=0))


def best_ecarts(search: Search, deals: int) -> tuple[list[Move], int, int]:
    """The écarts for a final of so many deals; how many are legal; and how many were raced."""
    view = search.seen.view
    candidates, legal = shortlist(view.hand, view.discards_left)
    ranking = _weed_out(search, candidates, effort.ROUND_PLAYOUTS * deals)
    hopefuls = ranking[: effort.ECARTS_IN_THE_RACE]
    # The level's own écart is usually good, so it goes straight to the race.
    ecarts = list(dict.fromkeys([*hopefuls, search.own_choice()]))
    race = Race(replace(search.job.trying(ecarts), explaining=False), search.engine)
    first_round, second_round = (fresh(max(deals // 5, 2), batch) for batch in ROUNDS)
    race.play(first_round, race.options)
    leaders = race.standings()[: effort.ECART_FINALISTS - 1]
    race.play(second_round, sorted({*leaders, *race.contenders()[: 2 * len(leaders)]}))
    finalists = [ecarts[option] for option in race.standings()[: len(leaders)]]
    assert isinstance(finalists[0], Cards)
    foils = _foils(view, finalists[0], ranking[len(hopefuls) :])
    return [*finalists, *foils], legal, len(candidates)


def _foils(view: View, leader: Cards, others: list[Cards]) -> list[Cards]:
    """For the leader's first ideas, the best écart that lacks each: it shows whether that pays."""
    foils: list[Cards] = []
    for idea in list(of_an_ecart(view, leader))[: effort.ECART_FOILS]:
        foils += islice((ecart for ecart in others if idea not in of_an_ecart(view, ecart)), 1)
    return foils
