"""Grades each decision of a finished game, knowing only what its player could see."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Unpack

from tarot_sim.analysis.decisions.advice import (
    DECISIONS,
    Choice,
    choice_name,
    choice_to_json,
    play_out,
    ranked,
)
from tarot_sim.analysis.decisions.best_choice import choices_in, deals_for, search_job, to_act
from tarot_sim.analysis.decisions.ecart_search import race_ecarts
from tarot_sim.analysis.games.playing import SPREAD, RecordLike, replay
from tarot_sim.analysis.games.transcript import Game
from tarot_sim.base.checks import within
from tarot_sim.base.language import _, number
from tarot_sim.engine.estimates import Estimate
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.sampling import fresh
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.page import Block, Displayed, Grid, Verdict
from tarot_sim.game.cards import NOTHING, Cards
from tarot_sim.game.contracts import DEFAULT_LEVEL, GARDE_CONTRE
from tarot_sim.game.records import Json, Record
from tarot_sim.game.rules import RulesLike
from tarot_sim.kernel.table import BID, CALL, CARD, ECART

if TYPE_CHECKING:
    import pandas as pd

PLAYOUTS, MOST_PLAYOUTS = 12_000, 10**7
HINDSIGHT_DEALS = 60
# In points of the unit. A game has dozens of decisions, so an interval must clear 0 with room to
# spare, or some would be called errors by chance.
SMALLEST_ERROR, BAD_LUCK = 1.0, 25.0


@dataclass(frozen=True)
class Grade:
    """`loss` is how much better `best` was than `played`, on deals that did not choose it."""

    seat: int
    phase: int
    trick: int | None
    played: Choice
    best: Choice
    expected: Estimate  # of what was played
    loss: Estimate
    deals: int
    verdict: str  # `error`, `unlucky` or `sound`
    in_hindsight: Choice | None = None  # what would have worked, as the cards lay

    def to_json(self) -> Json:
        choices = {"played": self.played, "best": self.best, "in_hindsight": self.in_hindsight}
        return (
            {"seat": self.seat, "decision": DECISIONS[self.phase], "trick": self.trick}
            | {k: None if c is None else choice_to_json(self.phase, c) for k, c in choices.items()}
            | self.expected.to_json("expected")
            | self.loss.to_json("loss")
            | {"deals": self.deals, "verdict": self.verdict}
        )

    def row(self) -> tuple[str, ...]:
        when = {BID: _("bid"), CALL: _("call"), ECART: "écart"}.get(self.phase) or _(
            "trick {trick}", trick=self.trick
        )
        other = self.best if self.in_hindsight is None else self.in_hindsight
        names = [choice_name(self.phase, choice) for choice in (self.played, other)]
        if isinstance(self.played, Cards) and isinstance(other, Cards):  # only what differs
            names = [
                choice_name(self.phase, cards)
                for cards in (self.played - other, other - self.played)
            ]
        return (
            when,
            str(self.seat),
            *names,
            *[self.loss.as_number(sign=False)] * (self.verdict == "error"),
        )


@dataclass(frozen=True, repr=False)
class Review(Displayed):
    game: Game
    settings: Settings
    grades: tuple[Grade, ...]

    def accounts(self) -> Iterator[Json]:
        """For each seat: what good play expected, what its errors cost, and the rest: luck."""
        result = self.game.result
        for seat, score in enumerate(
            result["scores"] if result else [0] * self.settings.players, 1
        ):
            own = [grade for grade in self.grades if grade.seat == seat]
            if own:
                errors = [grade for grade in own if grade.verdict == "error"]
                lost = float(sum(grade.loss.value for grade in errors))
                start = float(
                    own[0].expected.value + own[0].loss.value * (own[0].verdict == "error")
                )
                figures = {"expected": start, "lost": lost, "luck": score - start + lost}
                yield {"seat": seat, "errors": len(errors), "score": score} | {
                    k: round(v, 1) for k, v in figures.items()
                }

    def to_json(self) -> Json:
        review = {
            "decisions": [grade.to_json() for grade in self.grades],
            "seats": [*self.accounts()],
        }
        return self.game.to_json() | {"review": review | self.settings.to_json()}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each decision, with the keys of `to_json()["review"]["decisions"]`."""
        import pandas as pd

        return pd.DataFrame([grade.to_json() for grade in self.grades])

    def page(self) -> Iterator[Block]:
        yield from self.game.page()
        errors = [grade.row() for grade in self.grades if grade.verdict == "error"]
        unlucky = [grade.row() for grade in self.grades if grade.verdict == "unlucky"]
        yield Verdict(
            _("Decisions: {count}. Errors: {errors}.", count=len(self.grades), errors=len(errors))
        )
        if errors:
            yield Grid(
                (_("Error"), _("Seat"), _("Played"), _("Better"), _("Points lost")),
                errors,
                labels=4,
            )
        if unlucky:
            yield _("Sound on what the player could see, but unlucky as the cards lay:")
            yield Grid(("", _("Seat"), _("Played"), _("Would have worked")), unlucky, labels=4)
        rows = [
            (
                str(a["seat"]),
                *(number(x, sign=True) for x in (a["expected"], -a["lost"], a["luck"], a["score"])),
            )
            for a in self.accounts()
        ]
        yield Grid(
            (_("Seat"), _("Expected"), _("Own errors"), _("Luck and the others"), _("Score")), rows
        )
        yield self.settings.describe(sum(grade.deals for grade in self.grades))


def _decisions(game: Game) -> Iterator[tuple[Record, Choice]]:
    """The record as it stood before each decision, and what was chosen."""
    whole = game.record
    record = replace(whole, called=None, ecart=NOTHING, chelem=None, poignees=None, cards=())
    for seat, bid in enumerate(() if whole.imposed else whole.bids):
        if GARDE_CONTRE not in whole.bids[:seat]:
            yield replace(record, bids=whole.bids[:seat]), bid
    if whole.called:
        yield record, whole.called
    if whole.ecart:
        yield replace(record, called=whole.called), whole.ecart
    for place, card in enumerate(whole.cards):
        yield replace(whole, chelem=bool(whole.chelem), cards=whole.cards[:place]), card


def _grade(
    record: Record, played: Choice, settings: Settings, playouts: int, engine: Engine
) -> Grade | None:
    seen = to_act(record)
    groups = {} if seen.phase == ECART else choices_in(seen)
    choices = [played if played in equals else choice for choice, equals in groups.items()]
    if len(choices) == 1:
        return None
    job = search_job(seen, settings)
    if seen.phase == ECART:
        best = race_ecarts(seen, job, settings, engine, max(playouts // 5, 2)).options[0].choice
    else:
        deals = range(deals_for(seen, job, len(choices), playouts))
        best = ranked(choices, play_out(job, choices, deals, engine))[0][0].choice
    pair = [*dict.fromkeys([played, best])]
    deals = fresh(deals_for(seen, job, 2, playouts if pair[1:] else playouts // 4), 3)
    own, *better = ranked(pair, play_out(job, pair, deals, engine), best=0)[0]
    loss, stake = (better or [own])[0].gap, seen.stake
    trick = len(record.cards) // record.players + 1 if seen.phase == CARD else None
    grade = Grade(
        seen.seat + 1, seen.phase, trick, played, best, own.score, loss, len(deals), "sound"
    )
    if loss.low > SMALLEST_ERROR * stake:
        return replace(grade, verdict="error")
    if choices:  # with every hand in the open, would another choice have done far better?
        lineup = replace(job.options[0].lineup, spread=(SPREAD,) * record.players)
        open_job = Job(record, [Option(lineup)], settings.seed, seen.seat)
        moments = play_out(open_job, choices, range(HINDSIGHT_DEALS), engine)
        luckiest = ranked(choices, moments, best=choices.index(played))[0][1]
        if luckiest.gap.low > BAD_LUCK * stake:
            return replace(grade, verdict="unlucky", in_hindsight=luckiest.choice)
    return grade


def review(
    record: RecordLike,
    *,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    playouts: int = PLAYOUTS,
    seed: int = 0,
    **where: Unpack[Where],
) -> Review:
    """Grade every bid, call, écart and card. `playouts` sets the size of each search."""
    game, engine = replay(record, rules=rules), Engine(**where)
    settings = Settings.checked(game.record.players, game.record.rules, level, seed)
    within("playouts", playouts, 100, MOST_PLAYOUTS)
    grades = (
        _grade(before, played, settings, playouts, engine) for before, played in _decisions(game)
    )
    return Review(game, settings, tuple(grade for grade in grades if grade))
