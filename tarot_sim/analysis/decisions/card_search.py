"""Finds the best card with a fixed number of playouts.

A first round drops the cards that are plainly worse, and the rest of the playouts go to the
others. Among cards that the score still cannot tell apart, the level's own choice stands, unless
another does better on the card points, which vary less than the score.
"""

from collections.abc import Sequence
from dataclasses import replace

from tarot_sim.analysis.decisions.advice import Choice, Ranked, play_out, ranked
from tarot_sim.engine.choices import own_choice
from tarot_sim.engine.estimates import mean
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.position import Position
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.tallies import Column, Moments
from tarot_sim.kernel.table import among

FIRST_ROUND = 0.4  # of the playouts
FINALISTS = 4
SCORE_WEIGHT = 0.4
CAUTION = 0.25  # of the interval's half-width, which a card must gain to displace the level's own


def _merit(position: Position, sums: Moments, card: int, usual: int) -> float:
    """What a card gains on the level's own, in card points, with the score counted in part."""
    if card == usual:
        return 0.0
    side = 1 if among(int(position.ruling["table"]["attack"]), position.seat) else -1
    times = position.record.rules.multipliers[max(position.record.bids) - 1]
    factors = {
        "margin_halves": side * (1 - SCORE_WEIGHT) / 2,
        "score": SCORE_WEIGHT / times / position.stake,
    }
    terms: dict[Column, float] = {
        (name, n): sign * factor
        for name, factor in factors.items()
        for n, sign in ((card, 1), (usual, -1))
    }
    gain = mean(sums, terms)
    return float(gain.value - CAUTION * min(gain.margin, 1e6))


def _best_first(position: Position, sums: Moments, places: Sequence[int], usual: int) -> list[int]:
    return sorted(places, key=lambda n: (-_merit(position, sums, n, usual), n != usual))


def search_cards(
    position: Position, job: Job, groups: dict[Choice, tuple[int, ...]], deals: int, engine: Engine
) -> tuple[tuple[Ranked, ...], float, int]:
    """Rank the cards, for the cost of playing each on so many deals.

    Also returns the effective number of deals that the best were played on, and the real one.
    """
    own = own_choice(position, job.options[0].lineup, job.seed)
    cards = list(groups)
    usual = next(n for n, card in enumerate(cards) if own == card or own in groups[card])
    racing = len(cards) > FINALISTS
    first = range(max(round(FIRST_ROUND * deals), 1) if racing else deals)
    everyone = moments = play_out(job, cards, first, engine)
    kept, played = list(range(len(cards))), len(first)
    if racing:
        rivals = _best_first(position, everyone[0], [n for n in kept if n != usual], usual)
        kept = sorted([*rivals[: FINALISTS - 1], usual])
        played += max((deals - played) * len(cards) // len(kept), 1)
        second = play_out(job, [cards[n] for n in kept], range(len(first), played), engine)
        earlier = [everyone[0].of_options(kept), *(everyone[1 + n] for n in kept)]
        moments = [b + a for a, b in zip(earlier, second, strict=True)]

    finalists = [cards[n] for n in kept]
    by_score = ranked(finalists, moments)[0]
    tied = [finalists.index(o.choice) for o in by_score if not o.gap.high < 0]
    best = _best_first(position, moments[0], tied, kept.index(usual))[0]
    options, effective = ranked(finalists, moments, best)
    dropped = [o for o in ranked(cards, everyone, kept[best])[0] if o.choice not in finalists]
    return (
        tuple(replace(o, equals=groups[o.choice]) for o in (*options, *dropped)),
        effective,
        played,
    )
