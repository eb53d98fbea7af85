"""Finds hands for a class: on the border between two bids, and yet with a clear answer."""

from random import Random
from typing import Unpack

from tarot_sim.analysis.bidding.bid_search import evaluate_hand
from tarot_sim.analysis.bidding.count_advice import points_of
from tarot_sim.analysis.bidding.evaluation import Evaluation
from tarot_sim.analysis.bidding.worksheet import Worksheet
from tarot_sim.base.checks import within
from tarot_sim.engine import effort
from tarot_sim.engine.runner import Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.ceremony import deal_by_hand
from tarot_sim.players.levels import DEFAULT_LEVEL, PlayerLike, shipped_counts

MOST_HANDS = 200


def worksheet(
    hands: int = 10,
    *,
    players: int = 4,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    seed: int = 0,
    **where: Unpack[Where],
) -> Worksheet:
    """Hands near a threshold of the fitted count, whose answer is nevertheless clear."""
    settings = Settings.for_advice(players, rules, level, seed)
    wanted = within("worksheet", hands, 1, MOST_HANDS)
    fitted = shipped_counts("fitted")[players]
    chance = Random(seed)
    found: list[Evaluation] = []
    close_calls = 0
    while len(found) < wanted:
        hand = deal_by_hand(chance, players).hands[0]
        seat = chance.randint(1, players)
        points = points_of(fitted, hand)
        if not any(abs(points - start) <= effort.NEAR * start for start in fitted.thresholds):
            continue
        answer = evaluate_hand(
            hand,
            seat=seat,
            rules=settings.rules,
            level=settings.level,
            deals=effort.WORKSHEET_DEALS,
            seed=seed,
            **where,
        )
        close_calls += answer.close_call
        is_too_close = answer.close_call and close_calls <= effort.CLOSE_CALLS_A_HAND * wanted
        if not answer.void and not is_too_close:
            found.append(answer)
    return Worksheet(settings, tuple(found))
