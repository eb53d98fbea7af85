"""Races the cards in rounds, each of which carries on the chains of the last.

The level's own card is played in every round, as the yardstick. A card that sits some out is taken
to have kept its gap to that one, so that every gap stays paired.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from math import ceil
from operator import add

import numpy as np

from tarot_sim.analysis.advice.cards import Equals
from tarot_sim.analysis.ideas.signals import false_signals
from tarot_sim.analysis.playouts.result import Playouts
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.analysis.playouts.sums import ChainSums
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.stats.race import contenders
from tarot_sim.engine.stats.tallies import merged
from tarot_sim.formats.choices import Move

FIRST_BATCH = 20_000  # of fresh deals, with one for each round
YARDSTICK = 0  # its place
Round = tuple[list[int], ChainSums]  # the places of the cards that ran, and their sums


def race_cards(
    search: Search, equals: Equals, playouts: float, mine: Move | None
) -> Iterator[Playouts]:
    """The playouts so far, after each round. `mine` runs in them all."""
    own = search.own_choice()
    cards = sorted(equals, key=lambda card: own not in (card, *equals[card]))
    kept = {YARDSTICK} if mine is None else {YARDSTICK, cards.index(mine)}
    running = list(range(len(cards)))
    deals_each = [0] * len(cards)
    rounds: list[Round] = []
    played = None
    is_a_race = playouts >= effort.FEWEST_TO_RACE
    for number, (share, hopefuls) in enumerate(effort.CARD_ROUNDS if is_a_race else [(1.0, 0)]):
        if played:
            running = sorted({*kept, *_hopefuls(search, played, hopefuls)})
        deals = search.deals_for(len(running), share * playouts)
        length = max(ceil(deals / effort.CHAINS), effort.SHORTEST_ROUND)
        job = replace(search.job.trying([cards[n] for n in running]), chain_length=length)
        numbers = fresh(length * effort.CHAINS, FIRST_BATCH + number)
        (sums,) = search.engine.totals(ChainSums.of, [(job, numbers)], ChainSums.beside)
        rounds.append((running, sums))
        for n in running:
            deals_each[n] += len(numbers)
        moments = _in_all(rounds).moments()
        played = Playouts(cards, tuple(deals_each), moments, job.surprise, sums.ends, running)
        yield played
        search = search.going_on_from(sums.ends)


def _hopefuls(search: Search, played: Playouts, most: int) -> list[int]:
    """The two best, the best true signal, and the others with most hope of being the best."""
    standings = played.best_first()
    best, *others = contenders(standings, played.gain, behind_the_next=0)
    others[1:] = sorted(others[1:], key=lambda n: -played.gain(n, best).high)
    misleading = list(false_signals(search.seen))
    honest = [n for n in standings if played.moves[n] not in misleading]
    return [best, *others[: most - 1], *honest[:1]]


def _in_all(rounds: Sequence[Round]) -> ChainSums:
    """The sums of all the rounds, as if every card had run in each."""
    first = rounds[0][1]
    weights = np.sum([sums.weights for _running, sums in rounds], axis=0)
    run = np.zeros_like(first.by_option["score"])  # by chain and card: the weight of its deals
    gaps = {name: np.zeros_like(sums) for name, sums in first.by_option.items()}
    of_the_yardstick = {name: np.zeros_like(sums) for name, sums in first.by_option.items()}
    for running, sums in rounds:
        run[:, running] += sums.weights[:, None]
        for name, by_card in sums.by_option.items():
            measure = by_card[..., [YARDSTICK]]
            of_the_yardstick[name] += measure
            gaps[name][..., running] += by_card - measure
    scale = weights[:, None] / np.maximum(run, 1)
    by_option = {
        name: of_the_yardstick[name] + np.einsum("c...o,co->c...o", gaps[name], scale)
        for name in gaps
    }
    layouts = reduce(merged, (sums.layouts for _running, sums in rounds))
    by_deal = reduce(add, (sums.by_deal for _running, sums in rounds))
    return ChainSums(weights, by_option, layouts, by_deal, rounds[-1][1].ends)
