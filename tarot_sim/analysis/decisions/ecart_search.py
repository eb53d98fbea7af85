"""Narrows the écarts down to a few: a shortlist, then a race."""

from collections.abc import Iterator
from itertools import combinations, product
from math import comb

import numpy as np

from tarot_sim.analysis.decisions.searches import Search
from tarot_sim.engine import effort
from tarot_sim.engine.sampling import fresh
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import HONOURS, PIPS, SUIT_CARDS, TRUMPS, Cards
from tarot_sim.kernel.auction import discardable
from tarot_sim.kernel.pack import SUIT

SEMI_FINAL = 2  # its batch of fresh deals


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


def _race(search: Search, ecarts: list[Cards], playouts: int) -> list[Cards]:
    """Keep the best quarter, give it more deals, and so on."""
    totals = {name: np.zeros(len(ecarts)) for name in ("score", "margin_halves")}
    played = 0
    while len(ecarts) > effort.ECART_FINALISTS:
        deals = range(played, played + max(playouts // len(ecarts), effort.FEWEST_ROUND_DEALS))
        for piece in search.engine.outcomes(search.job.trying(ecarts), deals):
            for name in totals:
                totals[name] += (piece[name] * piece["weight"].astype(float)).sum(axis=0)
        merit = "margin_halves" if len(ecarts) > effort.ROUNDS_BY_MARGIN_ABOVE else "score"
        survivors = max(int(effort.SURVIVORS * len(ecarts)), effort.ECART_FINALISTS)
        kept = np.argsort(-totals[merit], kind="stable")[:survivors]
        ecarts = [ecarts[place] for place in kept]
        totals = {name: total[kept] for name, total in totals.items()}
        played = deals.stop
    return ecarts


def best_ecarts(search: Search, deals: int) -> tuple[list[Move], int, int]:
    """The finalists, for a final of so many deals; how many are legal; and how many were raced."""
    view = search.seen.view
    candidates, legal = shortlist(view.hand, view.discards_left)
    raced = _race(search, candidates, effort.ROUND_PLAYOUTS * deals)
    # The level's own écart is usually good, so it goes straight to the semi-final.
    contenders = list(dict.fromkeys([*raced, search.own_choice()]))
    semi_final = search.play(contenders, fresh(max(deals // 2, 1), SEMI_FINAL)).ranked()
    finalists = [option.choice for option in semi_final[: effort.ECART_FINALISTS - 1]]
    return finalists, legal, len(candidates)
