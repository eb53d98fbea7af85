"""The options of one decision, ranked, and how they read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tarot_sim.analysis.bidding.evaluation import hardly_stands
from tarot_sim.base.language import N_, _, number
from tarot_sim.engine.estimates import Estimate, json_of, row_of
from tarot_sim.engine.position import Position
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Choice, Move, choice_of, move_name
from tarot_sim.formats.page import Block, Displayed, Grid, Lines, Verdict, card_name
from tarot_sim.game.cards import CODE
from tarot_sim.game.contracts import BID, DISCARD, Phase
from tarot_sim.game.records import Json

if TYPE_CHECKING:
    import pandas as pd

VERDICTS = {
    Phase.BID: N_("Seat {seat} should say: {choice}"),
    Phase.CALL: N_("Seat {seat} should call: {choice}"),
    Phase.DISCARD: N_("Seat {seat} should discard: {choice}"),
    Phase.CHELEM: N_("Seat {seat} should announce: {choice}"),
    Phase.POIGNEE: N_("Seat {seat} should show: {choice}"),
    Phase.CARD: N_("Seat {seat} should play: {choice}"),
}


def decision_code(phase: Phase) -> str:
    """As answers name it. They are about a whole écart, where a position takes one discard."""
    return "ecart" if phase == DISCARD else phase.code


def verdict_on(position: Position, move: Move) -> Verdict:
    """What the seat to act should do."""
    name = move_name(position.phase, move)
    return Verdict(_(VERDICTS[position.phase], seat=position.seat, choice=name))


@dataclass(frozen=True)
class Ranked:
    """`made` is the chance that the contract is made, whoever plays it. `gap` is to the choice."""

    choice: Move
    score: Estimate
    made: Estimate
    gap: Estimate
    deals: int  # effective
    equals: tuple[int, ...] = ()  # cards that come to the same

    def estimates(self) -> dict[str, Estimate]:
        """By name."""
        return {"score": self.score, "made": self.made, "gap": self.gap}


@dataclass(frozen=True)
class Race:
    """How many écarts are legal, and how many of them were tried."""

    legal: int
    raced: int


@dataclass(frozen=True, repr=False)
class Advice(Displayed):
    """The options of one decision, the advised one first. `position` is what the seat sees."""

    position: Position
    settings: Settings
    deals: int
    effective_deals: float
    options: tuple[Ranked, ...]
    mine: Move | None = None  # the player's own, which is among the options
    race: Race | None = None
    supposed_call: int | None = None  # the user did not say which card was called
    hardly_stand: tuple[Move, ...] = ()  # bids that are never the advice, and come last

    @property
    def seat(self) -> int:
        """From 1."""
        return self.position.view.seat + 1

    @property
    def choice(self) -> Choice:
        """The advised one, as `Position.play` takes it."""
        return choice_of(self.position.phase, self.options[0].choice)

    @property
    def close_call(self) -> bool:
        """Whether another option may be as good."""
        rivals = (option for option in self.options[1:] if option.choice not in self.hardly_stand)
        return any(not option.gap.high < 0 for option in rivals)

    def _option_json(self, option: Ranked) -> Json:
        data: Json = {
            "choice": choice_of(self.position.phase, option.choice),
            "deals": option.deals,
        }
        data |= json_of(option.estimates())
        if option.equals:
            data["equals"] = [CODE[card] for card in option.equals]
        return data

    def to_json(self) -> Json:
        data: Json = {
            "choice": self.choice,
            "decision": decision_code(self.position.phase),
            "seat": self.seat,
            "close_call": self.close_call,
            "options": [self._option_json(option) for option in self.options],
        }
        for rank, option in enumerate(self.options, 1):
            if option.choice == self.mine:
                data["mine"] = self._option_json(option) | {"rank": rank}
        data["deals"] = self.deals
        data["effective_deals"] = round(self.effective_deals)
        return data | self.settings.to_json() | {"position": self.position.to_json()}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each option: score, made and gap, each with `_low` and `_high`."""
        import pandas as pd

        rows = [
            {"choice": move_name(self.position.phase, option.choice)} | row_of(option.estimates())
            for option in self.options
        ]
        return pd.DataFrame(rows).set_index("choice")

    def page(self) -> Iterator[Block]:
        yield verdict_on(self.position, self.options[0].choice)
        yield Grid(("", _("Score"), _("Contract made"), _("Gap")), [*map(self._row, self.options)])
        yield Lines("\n".join([_("The position, as it was read:"), *self.position.transcript()]))
        yield " ".join([*self._notes(), self.settings.describe(self.deals, self.effective_deals)])

    def _row(self, option: Ranked) -> tuple[str, ...]:
        names = [move_name(self.position.phase, move) for move in (option.choice, *option.equals)]
        if option.choice == self.mine:
            names.append("*")
        gap = "" if option is self.options[0] else option.gap.as_number()
        return " ".join(names), option.score.as_number(), option.made.as_percent(), gap

    def _notes(self) -> Iterator[str]:
        if self.supposed_call:
            yield _("Supposing that you called {card}.", card=card_name(self.supposed_call))
        for bid in self.hardly_stand:
            yield hardly_stands(str(choice_of(BID, bid)))
        if self.race:
            yield _(
                "{legal} écarts are legal; {raced} were raced.",
                legal=number(self.race.legal),
                raced=number(self.race.raced),
            )
        if self.options[-1].deals < self.options[0].deals:
            yield _("Cards that fell behind early had fewer deals.")
        if self.mine is not None:
            yield _("* is your own.")
        if self.close_call:
            yield _("A gap smaller than its ± is too close to call.")
