"""Which cards are worth trying, and which to advise among those that the playouts leave level."""

from collections.abc import Sequence
from math import inf

from tarot_sim.analysis.ideas.idea import Idea
from tarot_sim.analysis.ideas.signals import false_signals
from tarot_sim.analysis.playouts.lessons import lessons_in
from tarot_sim.analysis.playouts.result import Playouts
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.engine import effort
from tarot_sim.engine.stats.estimates import Estimate, mean
from tarot_sim.engine.stats.tallies import Column
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import NO_SUIT, PETIT
from tarot_sim.jit.cardset import above, below
from tarot_sim.kernel.pack import SUIT, SUIT_OF, WORTH
from tarot_sim.kernel.scoring import SIGN, side_of
from tarot_sim.kernel.tricks import takes_trick
from tarot_sim.players.expert.signals import TELLING
from tarot_sim.position.position import Position

Equals = dict[Move, tuple[int, ...]]  # the moves to try, each with the cards that come to the same


def equal_cards(seen: Position) -> Equals:
    """The legal cards that are worth simulating, each with the others that come to the same.

    That is when no live card lies between them, they are worth the same or are sure to win, and
    neither is a false signal unless both are.
    """
    view = seen.view
    live = view.out | view.trick | seen.record.stand_ins
    misleading = false_signals(seen)

    def alike(low: int, high: int) -> bool:
        if SUIT_OF[low] != SUIT_OF[high] or low == PETIT or live & above(low) & below(high):
            return False
        led = SUIT_OF[high]
        follows = view.led in (led, NO_SUIT)
        wins = follows and not any(takes_trick(card, led, high) for card in live)
        return WORTH[low] == WORTH[high] or wins

    groups: list[list[int]] = []
    for cards in (view.legal - misleading, misleading):
        for place, card in enumerate(cards):
            if place and alike(groups[-1][-1], card):
                groups[-1].append(card)
            else:
                groups.append([card])
    richest_first = (sorted(group, key=lambda card: -WORTH[card]) for group in groups)
    return {first: tuple(others) for first, *others in richest_first}


def _merit(search: Search, played: Playouts, option: int, over: int) -> Estimate:
    """What a card gains on another, mostly in card points, which vary less than the score."""
    view = search.seen.view
    for_my_side = SIGN[side_of(search.seen.table, view.seat)]
    factors = {
        "margin_halves": for_my_side * (1 - effort.SCORE_WEIGHT) / 2,
        "score": effort.SCORE_WEIGHT / search.seen.point_value,
    }
    terms: dict[Column, float] = {}
    for name, factor in factors.items():
        terms[name, option] = factor
        terms[name, over] = terms.get((name, over), 0) - factor
    return mean(played.paired, terms)


def card_to_advise(
    search: Search,
    played: Playouts,
    equals: Equals,
    ideas: Sequence[Sequence[Idea]],
    mine: Move | None,
) -> int:
    """The place of the card to advise, among those that are as good as the best by score.

    A false signal is advised only if no true one is among them. Then comes the card with the
    plainest idea, and then the level's own.
    """
    seen = search.seen
    misleading = list(false_signals(seen))
    unfair = _false_twins(seen, mine)
    finalists = (n for n in played.best_first() if n in played.finalists)
    allowed = [n for n in finalists if played.moves[n] not in unfair]
    top = allowed[0]
    as_good = [n for n in allowed if not played.gain(n, top).high < 0]
    honest = [n for n in as_good if played.moves[n] not in misleading]
    if not honest:
        return top
    honest.sort(key=lambda n: -_merit(search, played, n, top).value)
    behind = {n: _merit(search, played, n, honest[0]) for n in honest}
    contenders = [
        n for n in honest if not behind[n].value + effort.TIE_MARGINS * behind[n].margin < 0
    ]
    own = search.own_choice()

    def preference(n: int) -> tuple[float, bool]:
        lessons = lessons_in(seen, played, ideas, n) if len(contenders) > 1 else ()
        plans = [lesson.idea.plainness for lesson in lessons if not lesson.idea.rather_than]
        return max(plans, default=-inf), own in (played.moves[n], *equals[played.moves[n]])

    return max(contenders, key=preference)


def _false_twins(seen: Position, mine: Move | None) -> list[int]:
    """The false signals in the suit of a player's own true one, which is not blamed for them."""
    misleading = false_signals(seen)
    if not isinstance(mine, int) or mine in misleading or mine not in TELLING:
        return []
    return list(misleading & SUIT[SUIT_OF[mine]] & TELLING)
