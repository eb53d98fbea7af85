"""Finds the best card with a fixed number of playouts.

A first round drops the cards that are plainly worse, and the rest of the playouts go to the
others. Among cards that the score still cannot tell apart, the level's own choice stands, unless
another does better on the card points, which vary less than the score.
"""

from collections.abc import Iterable
from dataclasses import replace

from tarot_sim.analysis.decisions.advice import Advice
from tarot_sim.analysis.decisions.ranking import Playouts
from tarot_sim.analysis.decisions.searches import Search
from tarot_sim.engine import effort
from tarot_sim.engine.estimates import mean
from tarot_sim.engine.position import Position
from tarot_sim.engine.tallies import Column
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import NO_SUIT, PETIT
from tarot_sim.jit.cardset import above, below
from tarot_sim.kernel.pack import SUIT_OF, WORTH
from tarot_sim.kernel.scoring import SIGN, side_of
from tarot_sim.kernel.tricks import takes_trick

WIDEST_MARGIN = 1e6  # stands for the infinite one of a single deal


def equal_cards(seen: Position) -> dict[Move, tuple[int, ...]]:
    """The legal cards that are worth simulating, each with the others that come to the same.

    That is when no live card lies between them, and they are worth the same or are sure to win.
    """
    view = seen.view
    live = view.out | view.trick

    def alike(low: int, high: int) -> bool:
        if SUIT_OF[low] != SUIT_OF[high] or low == PETIT or live & above(low) & below(high):
            return False
        led = SUIT_OF[high]
        follows = view.led in (led, NO_SUIT)
        wins = follows and not any(takes_trick(card, led, high) for card in live)
        return WORTH[low] == WORTH[high] or wins

    groups: list[list[int]] = []
    for card in view.legal:
        if groups and alike(groups[-1][-1], card):
            groups[-1].append(card)
        else:
            groups.append([card])
    richest_first = (sorted(group, key=lambda card: -WORTH[card]) for group in groups)
    return {first: tuple(others) for first, *others in richest_first}


def _merit(search: Search, played: Playouts, card: Move, usual: Move) -> float:
    """What a card gains on the level's own, in card points, with the score counted in part."""
    if card == usual:
        return 0.0
    view = search.seen.view
    for_my_side = SIGN[side_of(search.seen.table, view.seat)]
    factors = {
        "margin_halves": for_my_side * (1 - effort.SCORE_WEIGHT) / 2,
        "score": effort.SCORE_WEIGHT / view.house.multipliers[view.contract] / search.stake,
    }
    terms: dict[Column, float] = {}
    for name, factor in factors.items():
        terms[name, played.moves.index(card)] = factor
        terms[name, played.moves.index(usual)] = -factor
    gain = mean(played.paired, terms)
    return float(gain.value - effort.CAUTION * min(gain.margin, WIDEST_MARGIN))


def _best_first(search: Search, played: Playouts, cards: Iterable[Move], usual: Move) -> list[Move]:
    return sorted(cards, key=lambda card: (-_merit(search, played, card, usual), card != usual))


def search_cards(search: Search, deals: int) -> Advice:
    """Rank the cards, for the cost of playing each on so many deals."""
    equals = equal_cards(search.seen)
    cards = list(equals)
    own = search.own_choice()
    usual = next(card for card in cards if own == card or own in equals[card])
    is_a_race = len(cards) > effort.CARD_FINALISTS
    played = max(round(effort.FIRST_ROUND * deals), 1) if is_a_race else deals
    final = first_round = search.play(cards, range(played))
    if is_a_race:
        rivals = _best_first(search, first_round, (card for card in cards if card != usual), usual)
        kept = {usual, *rivals[: effort.CARD_FINALISTS - 1]}
        finalists = [card for card in cards if card in kept]
        more = max((deals - played) * len(cards) // len(finalists), 1)
        final = first_round.only(finalists) + search.play(finalists, range(played, played + more))
        played += more

    tied = [option.choice for option in final.ranked() if not option.gap.high < 0]
    best = _best_first(search, final, tied, usual)[0]
    dropped = [option for option in first_round.ranked(best) if option.choice not in final.moves]
    options = tuple(
        replace(option, equals=equals[option.choice]) for option in (*final.ranked(best), *dropped)
    )
    return Advice(search.seen, search.settings, played, final.effective_deals, options)
