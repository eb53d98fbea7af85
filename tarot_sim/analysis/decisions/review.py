"""The grades of a game's decisions, and how they read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tarot_sim.analysis.decisions.advice import decision_code
from tarot_sim.analysis.games.finished_game import Game
from tarot_sim.base.language import _, number
from tarot_sim.engine.estimates import Estimate
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Move, choice_of, move_name
from tarot_sim.formats.page import Block, Displayed, Grid, Verdict
from tarot_sim.game.cards import Cards
from tarot_sim.game.contracts import BID, CALL, CHELEM, DISCARD, POIGNEE, Phase
from tarot_sim.game.records import Json

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Grade:
    """`loss` is how much better `best` was than `played`, on deals that did not choose it."""

    seat: int
    phase: Phase
    trick: int | None
    played: Move
    best: Move
    expected: Estimate  # of what was played
    loss: Estimate
    deals: int
    verdict: str = "sound"  # or `error`, or `unlucky`
    in_hindsight: Move | None = None  # what would have worked, as the cards lay

    def to_json(self) -> Json:
        """One of a review's `decisions`."""
        data: Json = {"seat": self.seat, "decision": decision_code(self.phase), "trick": self.trick}
        for name in ("played", "best", "in_hindsight"):
            move = getattr(self, name)
            data[name] = None if move is None else choice_of(self.phase, move)
        data |= self.expected.to_json("expected") | self.loss.to_json("loss")
        return data | {"deals": self.deals, "verdict": self.verdict}

    def row(self) -> tuple[str, ...]:
        """When, who, what was played, and what was better or would have worked."""
        before_the_play = {
            BID: _("bid"),
            CALL: _("call"),
            DISCARD: "écart",
            CHELEM: "chelem",
            POIGNEE: "poignée",
        }
        when = before_the_play.get(self.phase) or _("trick {trick}", trick=self.trick)
        played = self.played
        other = self.best if self.in_hindsight is None else self.in_hindsight
        if isinstance(played, Cards) and isinstance(other, Cards):
            if self.phase == POIGNEE:
                return (
                    when,
                    str(self.seat),
                    *(_("{count} atouts", count=len(cards)) for cards in (played, other)),
                )
            shared = played & other  # only what differs is shown
            played -= shared
            other -= shared
        return when, str(self.seat), move_name(self.phase, played), move_name(self.phase, other)


@dataclass(frozen=True, repr=False)
class Review(Displayed):
    """What `review` finds."""

    game: Game
    settings: Settings
    grades: tuple[Grade, ...]

    def accounts(self) -> Iterator[Json]:
        """For each seat: what good play expected, what its errors cost, and the rest: luck."""
        result = self.game.result
        scores = result["scores"] if result else [0] * self.settings.players
        for seat, score in enumerate(scores, 1):
            own = [grade for grade in self.grades if grade.seat == seat]
            if not own:
                continue
            errors = [grade for grade in own if grade.verdict == "error"]
            lost = float(sum(grade.loss.value for grade in errors))
            expected = float(own[0].expected.value)
            if own[0].verdict == "error":
                expected += float(own[0].loss.value)
            figures = {"expected": expected, "lost": lost, "luck": score - expected + lost}
            rounded = {name: round(value, 1) for name, value in figures.items()}
            yield {"seat": seat, "errors": len(errors), "score": score, **rounded}

    def to_json(self) -> Json:
        decisions = [grade.to_json() for grade in self.grades]
        review = {"decisions": decisions, "seats": list(self.accounts()), **self.settings.to_json()}
        return self.game.to_json() | {"review": review}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each decision, with the keys of `to_json()["review"]["decisions"]`."""
        import pandas as pd

        return pd.DataFrame([grade.to_json() for grade in self.grades])

    def page(self) -> Iterator[Block]:
        yield from self.game.page()
        errors = [grade for grade in self.grades if grade.verdict == "error"]
        unlucky = [grade.row() for grade in self.grades if grade.verdict == "unlucky"]
        yield Verdict(
            _("Decisions: {count}. Errors: {errors}.", count=len(self.grades), errors=len(errors))
        )
        if errors:
            header = (_("Error"), _("Seat"), _("Played"), _("Better"), _("Points lost"))
            rows = [(*grade.row(), grade.loss.as_number(sign=False)) for grade in errors]
            yield Grid(header, rows, labels=4)
        if unlucky:
            yield _("Sound on what the player could see, but unlucky as the cards lay:")
            yield Grid(("", _("Seat"), _("Played"), _("Would have worked")), unlucky, labels=4)
        yield self._accounts_grid()
        yield self.settings.describe(sum(grade.deals for grade in self.grades))

    def _accounts_grid(self) -> Grid:
        rows = []
        for account in self.accounts():
            figures = (account["expected"], -account["lost"], account["luck"], account["score"])
            rows.append((str(account["seat"]), *(number(value, sign=True) for value in figures)))
        header = (_("Seat"), _("Expected"), _("Own errors"), _("Luck and the others"), _("Score"))
        return Grid(header, rows)
