"""One question for a pupil, with what each answer loses."""

from collections.abc import Iterator
from dataclasses import dataclass

from tarot_sim.analysis.bidding.evaluation import Evaluation
from tarot_sim.analysis.decisions.advice import Advice
from tarot_sim.analysis.scoring.severity import Severity, severity_of, verdict_on_a_loss
from tarot_sim.base.language import N_, _
from tarot_sim.engine.estimates import Estimate
from tarot_sim.engine.position import Position
from tarot_sim.formats.choices import Move, move_name
from tarot_sim.formats.notation import read_bid
from tarot_sim.formats.page import Block, Verdict, bid_name, card_name, card_names
from tarot_sim.formats.seat_names import seat_name
from tarot_sim.game.cards import Cards
from tarot_sim.game.contracts import BID, CALL, CARD, DISCARD, PASS

TOPICS = {"bid": BID, "call": CALL, "ecart": DISCARD, "lead": CARD}
DIFFICULTIES = ("easy", "medium", "hard")
QUESTIONS = {
    BID: N_("What do you bid?"),
    CALL: N_("Which card do you call?"),
    DISCARD: N_("What do you discard?"),
    CARD: N_("What do you lead?"),
}


@dataclass(frozen=True)
class Mark:
    """What one answer loses on the best."""

    move: Move
    loss: Estimate
    severity: Severity | None


def circumstances(seen: Position) -> str:
    """What was said before the seat's decision, in words."""
    record = seen.record
    me = seen.view.seat

    def name(seat: int) -> str:
        return _("You") if seat == me else seat_name(seat, record.players, me)

    said = [
        _("{who}: {bid}.", who=name(seat), bid=bid_name(bid))
        for seat, bid in enumerate(record.bids)
        if bid != PASS
    ]
    if seen.phase == BID and not said:
        said = [_("Everyone before you has passed.") if me else _("You speak first.")]
    if record.called:
        said.append(_("The call is {card}.", card=card_name(record.called)))
    if record.ecart:
        said.append(_("Shown from the écart: {cards}.", cards=card_names(record.ecart)))
    for seat, cards in (record.poignees or {}).items():
        said.append(_("{who}: a poignée of {count}.", who=name(seat), count=len(cards)))
    place = _("{players} players, and you are in seat {seat}.", players=record.players, seat=me + 1)
    return " ".join([place, *said])


@dataclass(frozen=True)
class Exercise:
    """`position` is what the pupil sees."""

    position: Position
    answer: Evaluation | Advice

    @property
    def hand(self) -> Cards:
        """Without the chien."""
        return self.position.record.hands[self.position.view.seat]

    def question(self) -> str:
        """What is asked."""
        return _(QUESTIONS[self.position.phase])

    def marks(self) -> list[Mark]:
        """The best first. Of the écarts, only a few are marked."""
        answer = self.answer
        losses: dict[Move, Estimate] = {}
        if isinstance(answer, Evaluation):
            codes = sorted(answer.losses, key=lambda code: code != answer.recommendation)
            losses = {read_bid(code): answer.losses[code] for code in codes}
        else:
            for option in answer.options:
                losses |= dict.fromkeys((option.choice, *option.equals), option.gap * -1)
        stake = self.position.stake
        return [Mark(move, loss, severity_of(loss, stake)) for move, loss in losses.items()]

    def comment_on(self, mark: Mark) -> str:
        """A tutor's word on one answer."""
        played, best = (move_name(self.position.phase, m.move) for m in (mark, self.marks()[0]))
        return verdict_on_a_loss(played, best, mark.loss, mark.severity)

    def solution(self) -> Iterator[Block]:
        """The answer, and why."""
        if isinstance(self.answer, Advice):
            yield from self.answer.summary()
            return
        yield Verdict(self.answer.verdict())
        yield from self.answer.comments()
        yield from self.answer.counts()
