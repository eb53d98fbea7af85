"""A worksheet for a class: hands on the border between two bids, with the answers apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Unpack

import numpy as np

from tarot_sim.analysis.bidding.bid_search import evaluate_hand
from tarot_sim.analysis.bidding.counts import fitted_count
from tarot_sim.analysis.bidding.evaluation import Evaluation
from tarot_sim.base.checks import within
from tarot_sim.base.language import _, number
from tarot_sim.engine.runner import Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.page import Block, Displayed, Lines, Verdict, as_text, bid_name, by_suit
from tarot_sim.game.ceremony import deal_by_hand
from tarot_sim.game.contracts import DEFAULT_LEVEL
from tarot_sim.game.records import Json
from tarot_sim.game.rules import RulesLike
from tarot_sim.jit.structs import to_words

MOST_HANDS, DEALS, TRIES_A_HAND = 200, 5000, 5
NEAR = 0.08  # of a threshold of the fitted count


@dataclass(frozen=True, repr=False)
class Worksheet(Displayed):
    settings: Settings
    hands: tuple[Evaluation, ...]

    def to_json(self) -> Json:
        return {"hands": [evaluation.to_json() for evaluation in self.hands]}

    def page(self) -> Iterator[Block]:
        yield Verdict(
            _(
                "What do you bid at {players} players? Everyone before you has passed.",
                players=self.settings.players,
            )
        )
        for n, evaluation in enumerate(self.hands, 1):
            yield Lines(
                f"{n:2}. "
                + _("Seat {seat}", seat=evaluation.seat)
                + f"\n    {by_suit(evaluation.hand)}"
            )

    def answers(self) -> str:
        blocks: list[Block] = [_("Answers")]
        for n, evaluation in enumerate(self.hands, 1):
            best = evaluation[str(evaluation.contract)]
            made = best.made.as_percent(0) if best.made else number(float("nan"))
            blocks.append(
                f"{n}. {evaluation.verdict()} "
                + _(
                    "A {contract} is made {made} of the time.",
                    contract=bid_name(best.bid),
                    made=made,
                )
            )
        return "\n\n".join(map(as_text, [*blocks, self.settings.describe(DEALS)]))


def worksheet(
    hands: int = 10,
    *,
    players: int = 4,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    seed: int = 0,
    **where: Unpack[Where],
) -> Worksheet:
    """Hands near a threshold of the fitted count, whose answer is nevertheless clear."""
    settings, chance = Settings.checked(players, rules, level, seed), Random(seed)
    wanted, fitted, found = (
        within("worksheet", hands, 1, MOST_HANDS),
        fitted_count(players),
        list[Evaluation](),
    )
    tries = count(1)
    while len(found) < wanted:
        hand, seat = deal_by_hand(chance, players).hands[0], chance.randint(1, players)
        points = fitted.of(np.array(to_words(hand), np.uint64))
        if any(abs(points - start) <= NEAR * start for start in fitted.thresholds):
            answer = evaluate_hand(
                hand, seat=seat, rules=settings.rules, level=level, deals=DEALS, seed=seed, **where
            )
            if not answer.void and (not answer.close_call or next(tries) > TRIES_A_HAND * wanted):
                found.append(answer)
    return Worksheet(settings, tuple(found))
