"""A worksheet for a class, with its answers apart."""

from collections.abc import Iterator
from dataclasses import dataclass

from tarot_sim.analysis.bidding.evaluation import Evaluation
from tarot_sim.base.language import NO_VALUE, _
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.page import Block, Displayed, Lines, Verdict, as_text, bid_name, by_suit
from tarot_sim.game.records import Json


@dataclass(frozen=True, repr=False)
class Worksheet(Displayed):
    """What `worksheet` finds."""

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
            seat = _("Seat {seat}", seat=evaluation.seat)
            yield Lines(f"{n:2}. {seat}\n    {by_suit(evaluation.hand)}")

    def answers(self) -> str:
        """The key, as text."""
        blocks: list[Block] = [_("Answers")]
        for n, evaluation in enumerate(self.hands, 1):
            best = evaluation[str(evaluation.contract)]
            made = best.made.as_percent(0) if best.made else NO_VALUE
            how_often = _(
                "A {contract} is made {made} of the time.", contract=bid_name(best.bid), made=made
            )
            blocks.append(f"{n}. {evaluation.verdict()} {how_often}")
        blocks.append(self.settings.describe(self.hands[0].deals))
        return "\n\n".join(map(as_text, blocks))
