"""Races the cards in rounds, each of which carries on the chains of the last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil

import numpy as np

from tarot_sim.analysis.playouts.result import Playouts
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.analysis.playouts.sums import ChainSums
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.stats.race import contenders
from tarot_sim.engine.stats.tallies import Floats
from tarot_sim.formats.choices import Move

FIRST_BATCH = 20_000  # of fresh deals, with one for each round


@dataclass(frozen=True)
class _DropOut:
    """A card that has stopped, and how far each of its means was then from the leader's."""

    card: int
    leader: int
    gaps: dict[str, Floats]  # by chain, for one deal


def race_cards(
    search: Search, cards: Sequence[Move], playouts: float, mine: Move | None
) -> Iterator[Playouts]:
    """The playouts after each round. Cards that are far behind stop, but never `mine`."""
    running = list(range(len(cards)))
    deals_each = [0] * len(cards)
    drop_outs: list[_DropOut] = []
    total = None
    for number, share in enumerate(_shares(search, len(cards), playouts)):
        length = ceil(search.deals_for(len(running), share * playouts) / effort.CHAINS)
        job = replace(search.job.trying([cards[n] for n in running]), chain_length=length)
        deals = fresh(length * effort.CHAINS, FIRST_BATCH + number)
        work = partial(ChainSums.of, search.engine.play_range)
        (sums,) = search.engine.totals(work, [(job, deals)], ChainSums.beside)
        total = total.then(sums, running) if total else sums
        for n in running:
            deals_each[n] += len(deals)
        moments = _filled_in(total, drop_outs).moments()
        played = Playouts(cards, tuple(deals_each), moments, job.surprise, sums.ends)
        yield played

        standings = [n for n in played.best_first() if n in running]
        close = contenders(standings, played.gain, effort.CARD_BEHIND_THE_NEXT)
        stopping = [n for n in running if n not in close and cards[n] != mine]
        drop_outs += [_drop_out(total, n, standings[0]) for n in stopping]
        running = [n for n in running if n not in stopping]
        search = search.going_on_from(sums.ends)


def _shares(search: Search, cards: int, playouts: float) -> Sequence[float]:
    first_round = search.deals_for(cards, effort.CARD_ROUNDS[0] * playouts)
    return effort.CARD_ROUNDS if first_round >= effort.SHORTEST_ROUND * effort.CHAINS else [1.0]


def _drop_out(total: ChainSums, card: int, leader: int) -> _DropOut:
    deals = np.maximum(total.weights, 1)
    gaps = {
        name: ((sums[..., card] - sums[..., leader]).T / deals).T
        for name, sums in total.by_option.items()
    }
    return _DropOut(card, leader, gaps)


def _filled_in(total: ChainSums, drop_outs: Sequence[_DropOut]) -> ChainSums:
    """The sums as if each drop-out had kept its gap to its leader, so that gaps stay paired."""
    by_option = {name: sums.copy() for name, sums in total.by_option.items()}
    for stopped in reversed(drop_outs):  # a leader may have dropped out later
        for name, sums in by_option.items():
            in_all = (stopped.gaps[name].T * total.weights).T
            sums[..., stopped.card] = sums[..., stopped.leader] + in_all
    return replace(total, by_option=by_option)
