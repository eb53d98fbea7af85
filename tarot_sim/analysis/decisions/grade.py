"""The grade of one decision, and how it reads."""

from dataclasses import dataclass

from tarot_sim.analysis.decisions.reasons import Reason
from tarot_sim.analysis.scoring.severity import Severity, verdict_on_a_loss
from tarot_sim.base.language import _
from tarot_sim.engine.estimates import Estimate
from tarot_sim.engine.position import Position
from tarot_sim.formats.choices import Move, choice_of, decision_code, move_name
from tarot_sim.game.cards import Cards
from tarot_sim.game.contracts import BID, CALL, CHELEM, DISCARD, POIGNEE, Phase
from tarot_sim.game.records import Json


def _when(phase: Phase, trick: int | None) -> str:
    before_the_play = {
        BID: _("bid"),
        CALL: _("call"),
        DISCARD: "écart",
        CHELEM: "chelem",
        POIGNEE: "poignée",
    }
    return before_the_play.get(phase) or _("trick {trick}", trick=trick)


def when_in(position: Position) -> str:
    """The decision, or the trick."""
    return _when(position.phase, len(position.record.cards) // position.record.players + 1)


@dataclass(frozen=True)
class Grade:
    """`loss` is how much better `best` was than `played`, on deals that did not choose it."""

    seat: int
    phase: Phase
    cards_before: int  # in the play
    trick: int | None
    played: Move
    best: Move
    expected: Estimate  # of what was played
    loss: Estimate
    deals: int
    severity: Severity | None = None
    reasons: tuple[Reason, ...] = ()
    in_hindsight: Move | None = None  # what would have worked, as the cards lay

    @property
    def verdict(self) -> str:
        """`error`, of whatever severity; or `sound`; or `unlucky`, if only hindsight faults it."""
        if self.severity:
            return "error"
        return "sound" if self.in_hindsight is None else "unlucky"

    def to_json(self) -> Json:
        """One of a review's `decisions`."""
        data: Json = {"seat": self.seat, "decision": decision_code(self.phase), "trick": self.trick}
        for name in ("played", "best", "in_hindsight"):
            move = getattr(self, name)
            data[name] = None if move is None else choice_of(self.phase, move)
        data |= self.expected.to_json("expected") | self.loss.to_json("loss")
        data |= {"deals": self.deals, "verdict": self.verdict, "severity": self.severity}
        return data | {"reasons": [reason.to_json() for reason in self.reasons]}

    def when(self) -> str:
        """The decision, or the trick."""
        return _when(self.phase, self.trick)

    def names(self, other: Move) -> tuple[str, str]:
        """What was played, and another move."""
        played = self.played
        if isinstance(played, Cards) and isinstance(other, Cards) and played != other:
            if len(played) != len(other):
                ours, theirs = (_("{count} atouts", count=len(shown)) for shown in (played, other))
                return ours, theirs
            shared = played & other  # only what differs is shown
            played -= shared
            other -= shared
        return move_name(self.phase, played), move_name(self.phase, other)

    def why(self) -> str:
        """What the better choice would have changed, or nothing."""
        if not self.reasons:
            return ""
        _played, best = self.names(self.best)
        return " ".join([_("With {choice}:", choice=best), *map(str, self.reasons)])

    def __str__(self) -> str:
        played, best = self.names(self.best)
        return verdict_on_a_loss(played, best, self.loss, self.severity)
