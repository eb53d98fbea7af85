"""The options of one decision, ranked, and how they read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tarot_sim.analysis.advice.lines import TypicalLines
from tarot_sim.analysis.beliefs.result import Beliefs
from tarot_sim.analysis.bid.reasons import BidReasons
from tarot_sim.analysis.bid.result import hardly_stands
from tarot_sim.analysis.endings.proofs import Proof
from tarot_sim.analysis.ideas.signals import false_signals, signal_of
from tarot_sim.analysis.playouts.grade import Acquittal, Grade, name_in, no_simple_reason
from tarot_sim.analysis.playouts.lessons import Lesson
from tarot_sim.analysis.playouts.reasons import Reason
from tarot_sim.analysis.playouts.result import Ranked
from tarot_sim.base.language import N_, _, joined, number
from tarot_sim.engine import effort
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.estimates import json_of, row_of
from tarot_sim.formats.choices import Choice, Move, choice_of, decision_code, move_name
from tarot_sim.formats.display.names import card_name, card_names, said_aloud
from tarot_sim.formats.display.page import Block, Fold, Grid, Layered, Lines, Note, Verdict
from tarot_sim.game.cards import CODE, Cards
from tarot_sim.game.contracts import BID, CALL, CARD, CHELEM, DISCARD, PASS, POIGNEE, Phase
from tarot_sim.game.records import Json
from tarot_sim.position.position import Position

if TYPE_CHECKING:
    import pandas as pd

VERDICTS = {
    Phase.BID: N_("Say: {choice}."),
    Phase.CALL: N_("Call {choice}."),
    Phase.DISCARD: N_("Discard {choice}."),
    Phase.CHELEM: N_("Announce: {choice}."),
    Phase.POIGNEE: N_("Show: {choice}."),
    Phase.CARD: N_("Play: {choice}."),
}


def verdict_on(position: Position, move: Move) -> Verdict:
    """What the seat to act should do."""
    return Verdict(_(VERDICTS[position.phase], choice=name_in(position, move)))


@dataclass(frozen=True)
class Shortlist:
    """How many écarts are legal, and how many of them were tried."""

    legal: int
    raced: int


@dataclass(frozen=True, repr=False)
class Advice(Layered):
    """The options of one decision, the advised one first. `position` is what the seat sees."""

    position: Position
    settings: Settings
    deals: int
    effective_deals: float
    options: tuple[Ranked, ...]
    mine: Move | None = None  # the player's own, which is among the options
    shortlist: Shortlist | None = None
    supposed_call: int | None = None  # the user did not say which card was called
    hardly_stand: tuple[Move, ...] = ()  # bids that are never the advice, and come last
    reasons: tuple[Reason, ...] = ()  # for the advice, against the alternative
    lessons: tuple[Lesson, ...] = ()  # the ideas that explain it, the weightiest first
    bid_reasons: BidReasons | None = None
    beliefs: Beliefs | None = None
    grade: Grade | None = None  # of `mine`
    announcements: tuple["Advice", ...] = ()  # that are still open to the seat
    proof: Proof | None = None  # in an ending that is within the solver's reach
    acquittal: Acquittal | None = None  # of the alternative
    lines: TypicalLines | None = None

    @property
    def seat(self) -> int:
        """The advised seat, from 1."""
        return self.position.view.seat + 1

    @property
    def choice(self) -> Choice:
        """The advised choice, as `Position.play` takes it."""
        return choice_of(self.position.phase, self.options[0].choice)

    @property
    def as_good(self) -> list[Move]:
        """The other options that the playouts cannot tell from the advice."""
        rivals = (option for option in self.options[1:] if option.choice not in self.hardly_stand)
        return [option.choice for option in rivals if not option.gap.high < 0]

    @property
    def grades(self) -> tuple[Grade, ...]:
        """What each option loses on the advice, the advised one first."""
        best = self.options[0].choice
        return tuple(
            Grade(self.position, move, best, option.score, option.gap * -1, self.deals)
            for option in self.options
            for move in (option.choice, *option.equals)
        )

    @property
    def close_call(self) -> bool:
        """Whether another option may be as good."""
        return bool(self.as_good)

    @property
    def worse(self) -> list[Move]:
        """The options that are surely worse than the advice, from the best."""
        return [option.choice for option in self.options[1:] if option.gap.high < 0]

    @property
    def alternative(self) -> Move | None:
        """What the advice is explained against: one's own choice, if that is worse."""
        if self.mine in self.worse:
            return self.mine
        return self.lessons[0].foil if self.lessons else next(iter(self.worse), None)

    def _misleads(self, move: Move) -> bool:
        return move in list(false_signals(self.position))

    def _option_json(self, option: Ranked) -> Json:
        data: Json = {
            "choice": choice_of(self.position.phase, option.choice),
            "deals": option.deals,
        }
        data |= json_of(option.estimates())
        data["ideas"] = list(dict.fromkeys(idea.code for idea in option.ideas))
        if self._misleads(option.choice):
            data["false_signal"] = True
        if option.equals:
            data["equals"] = [CODE[card] for card in option.equals]
        return data

    def to_json(self) -> Json:
        phase = self.position.phase
        data: Json = {
            "choice": self.choice,
            "decision": decision_code(phase),
            "seat": self.seat,
            "close_call": self.close_call,
            "as_good": [choice_of(phase, move) for move in self.as_good],
            "options": [self._option_json(option) for option in self.options],
            "alternative": None if self.alternative is None else choice_of(phase, self.alternative),
            "ideas": [lesson.idea.code for lesson in self.lessons],
            "reasons": [reason.to_json() for reason in self.reasons],
        }
        for rank, option in enumerate(self.options, 1):
            if option.choice == self.mine and self.grade:
                data["mine"] = self._option_json(option) | self.grade.loss.to_json("loss")
                data["mine"] |= {"rank": rank, "severity": self.grade.severity}
        for part in (self.bid_reasons, self.beliefs):
            data |= part.to_json() if part else {}
        for name in ("proof", "acquittal", "lines"):
            if found := getattr(self, name):
                data[name] = found.to_json()
        if self.announcements:
            data["announcements"] = [advice.to_json() for advice in self.announcements]
        data["deals"] = self.deals
        data["effective_deals"] = round(self.effective_deals)
        return data | self.settings.to_json() | {"position": self.position.to_json()}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each option: score, made and gap, each with `_low` and `_high`."""
        import pandas as pd

        rows = [
            {"choice": move_name(self.position.phase, option.choice, short=True)}
            | row_of(option.estimates())
            for option in self.options
        ]
        return pd.DataFrame(rows).set_index("choice")

    def page(self) -> Iterator[Block]:
        yield from super().page()
        title = _("The position as it was read, with you in seat {seat}", seat=self.seat)
        yield Fold(title, [Lines("\n".join(self.position.transcript()))])

    def details(self) -> Iterator[Block]:
        if self.beliefs:
            yield from self.beliefs.summary()
        grids = [advice._grid() for advice in (*self.announcements, self)]
        yield Fold(_("Every choice"), [*grids, *self._measured(), *self._notes()])
        if self.lines:
            yield self.lines.fold()
        if self.bid_reasons:
            yield from self.bid_reasons.page()
        if self.beliefs:
            yield from self.beliefs.places()
        yield Note(self.settings.describe(self.deals, self.effective_deals))

    def summary(self) -> Iterator[Block]:
        for announcement in self.announcements:
            yield from announcement.summary()
        verdict = verdict_on(self.position, self.options[0].choice)
        if self.as_good:
            others = _("; ").join(name_in(self.position, move) for move in self.as_good)
            verdict = Verdict(joined([verdict.text, _("As good: {others}.", others=others)]))
        yield verdict
        if self.grade:
            yield str(self.grade)
        if why := self.why():
            yield why
        yield from self._with_open_cards()
        yield from self._what_it_signals(self.options[0].choice)

    def why(self) -> str:
        """The idea behind the advice and the fact that it rests on, with at most one figure."""
        seen = self.position
        best = self.options[0]
        if self.bid_reasons:
            return self.bid_reasons.why(takes=best.choice != PASS)
        ideas = [lesson.idea for lesson in self.lessons]
        if seen.phase in (CHELEM, POIGNEE):  # what is at stake is true, however close the call
            ideas = list(best.ideas)
        told = [idea.told_to(seen) for idea in ideas[: 2 if seen.phase == DISCARD else 1]]
        if len(self.options) == 1 or (self.alternative is None and told):
            return joined(told)
        if self.alternative is None:
            return _("The choice makes little difference.")
        if self.grade and self.alternative == self.mine:  # the grade has given the figure
            return joined(told) or no_simple_reason(seen)
        loss = next(-o.gap.value for o in self.options if o.choice == self.alternative)
        if not told and loss < effort.SEVERITIES[0] * seen.point_value:
            return _("The difference is small.")
        told = told or [no_simple_reason(seen)]
        return joined([*told, self._what_it_loses(self.alternative, round(loss))])

    def _what_it_loses(self, move: Move, points: int) -> str:
        loss = _("about {points} points", points=points) if points > 1 else _("about a point")
        was_just_named = self.lessons and self.lessons[0].idea.card == move
        if was_just_named or not move:  # which is no poignée, or no chelem
            return _("Otherwise you would lose {loss}.", loss=loss)
        other = name_in(self.position, move)
        if isinstance(move, int) and self.position.phase in (CALL, CARD):
            other = said_aloud(move)
        return _("With {other}, you would lose {loss}.", other=other, loss=loss)

    def _measured(self) -> Iterator[str]:
        if self.reasons and self.alternative is not None:
            against = _("Compared with {other}:", other=name_in(self.position, self.alternative))
            yield joined([against, *map(str, self.reasons)])

    def _with_open_cards(self) -> Iterator[str]:
        if self.proof and (proved := joined(self.proof.sentences())):
            yield proved
        is_in_the_grade = self.grade and self.grade.acquittal
        if self.acquittal and self.alternative is not None and not is_in_the_grade:
            names = (name_in(self.position, m) for m in (self.alternative, self.options[0].choice))
            yield self.acquittal.in_words(*names)

    def _what_it_signals(self, card: Move) -> Iterator[str]:
        if self.position.phase != CARD or isinstance(card, Cards):
            return
        if signal := signal_of(self.position, card):
            yield str(signal)
        elif self._misleads(card):
            yield _("It is a false signal, which may mislead a partner who reads it.")

    def _grid(self) -> Grid:
        rows = []
        for option in self.options:
            name = name_in(self.position, option.choice)
            if option.equals:
                name = _(
                    "{card} (or {others})", card=name, others=card_names(Cards.of(option.equals))
                )
            gap = "" if option is self.options[0] else option.gap.as_number()
            figures = (option.score.as_number(), option.made.as_percent(), gap)
            rows.append((name, *figures, ", ".join(self._remarks(option.choice))))
        return Grid(("", _("Score"), _("Contract made"), _("Gap"), ""), rows)

    def _remarks(self, move: Move) -> Iterator[str]:
        if move in self.as_good:
            yield _("as good")
        if self._misleads(move):
            yield _("false signal")
        if move == self.mine:
            yield _("yours")

    def _notes(self) -> Iterator[str]:
        if self.supposed_call:
            yield _("Supposing that you called {card}.", card=card_name(self.supposed_call))
        for bid in self.hardly_stand:
            yield hardly_stands(str(choice_of(BID, bid)))
        most = max(option.deals for option in self.options)
        behind = [option for option in self.options if option.deals < most]
        if behind and self.position.phase == CARD:
            cards = (f"{name_in(self.position, o.choice)} ({number(o.deals)})" for o in behind)
            yield _(
                "Cards that were tried on fewer independent deals: {cards}.",
                cards=", ".join(cards),
            )
        if self.shortlist:
            yield _(
                "{legal} écarts are legal; {raced} were raced.",
                legal=number(self.shortlist.legal),
                raced=number(self.shortlist.raced),
            )
