"""Grades each decision of a game that can be graded, knowing only what its player could see."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from tarot_sim.analysis.advice.announcements import before_its_chelem, before_its_poignee
from tarot_sim.analysis.advice.best_choice import distinct_moves
from tarot_sim.analysis.advice.grading import advice_to_grade
from tarot_sim.analysis.advice.result import Advice
from tarot_sim.analysis.endings.turning_point import turning_point
from tarot_sim.analysis.games.finished_game import Game
from tarot_sim.analysis.playouts.grade import Grade
from tarot_sim.analysis.playouts.search import Search, in_the_open
from tarot_sim.analysis.review.repeats import charged_once
from tarot_sim.analysis.review.result import Review
from tarot_sim.base.checks import within
from tarot_sim.base.errors import RecordError
from tarot_sim.base.language import _
from tarot_sim.engine import effort
from tarot_sim.engine.jobs import NO_DRAWS
from tarot_sim.engine.run.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Move
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.cards import NOTHING
from tarot_sim.game.contracts import CARD, CHELEM, DISCARD, OVER
from tarot_sim.game.records import Record, Undecided
from tarot_sim.players.levels import DEFAULT_LEVEL, PlayerLike
from tarot_sim.position.position import Position, RecordLike
from tarot_sim.position.questions import as_told, what_is_not_recalled

Decision = tuple[Position, Move]


def review(
    record: RecordLike,
    *,
    seat: int | None = None,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    opponents: PlayerLike | None = None,
    playouts: int = effort.REVIEW_PLAYOUTS,
    seed: int = 0,
    **where: Unpack[Where],
) -> Review:
    """Grade the bids, the call, the écart, the cards, a chelem, and each poignée, shown or not.

    The game may be unfinished, with hands left out, and `x` or `?` for a card.

    seat: grade only its decisions.
    opponents: the level of the seats around the one that is graded.
    playouts: the size of the search of a choice that seems costly. The others end sooner.
    """
    game = as_told(record, rules)
    settings = Settings.for_advice(game.record.players, game.record.rules, level, seed, opponents)
    within("playouts", playouts, effort.FEWEST_PLAYOUTS, effort.MOST_PLAYOUTS)
    *_steps, whole = reviewing(game, settings, Engine(**where), seat, playouts=playouts)
    return whole


def reviewing(
    game: Position,
    settings: Settings,
    engine: Engine,
    seat: int | None,
    first: int | None = None,
    playouts: int = effort.REVIEW_PLAYOUTS,
) -> Iterator[Review]:
    """The review as it stands after each grade, and then whole. Seat `first` is graded first."""
    whole = game.record
    seats = [other for other, hand in enumerate(whole.hands) if hand]
    if seat is not None:
        seats = [within("seat", seat, 1, whole.players) - 1]
    if not any(whole.hands[other] for other in seats):
        raise RecordError(_("A review needs the hand of the seat that it grades."), seat=seat)

    gradable = []
    passed_over = 0
    decisions = list(decisions_of(game))
    for position, played in decisions:
        me = position.view.seat
        if me not in seats or (position.phase == CARD and len(position.view.legal) == 1):
            continue
        seen = position.seen_by(me + 1)
        was_named = position.phase != CARD or len(seen.record.cards) not in whole.forgotten
        if not was_named or what_is_not_recalled(seen):
            passed_over += 1
        elif position.phase == DISCARD or len(distinct_moves(seen)) > 1:
            gradable.append((seen, position, played))

    # A search plans its playouts as it goes, so progress is told by decisions.
    engine.progress(0, len(gradable) * playouts)
    quietly = replace(engine, progress=lambda _done, _planned: engine.progress(0, 0))
    is_whole = game.result is not None or (game.phase == OVER and game.taker is None)
    so_far = Review(Game(whole) if is_whole else game, settings, (), passed_over)
    grades: dict[int, Grade] = {}
    chain_ends = dict.fromkeys(seats, NO_DRAWS)  # each seat's, from its last card
    for place in sorted(range(len(gradable)), key=lambda n: gradable[n][0].seat != first):
        seen, position, played = gradable[place]
        search = Search.of(seen, settings, quietly)
        if seen.phase == CARD:
            search = search.going_on_from(chain_ends[seen.view.seat])
        advice = advice_to_grade(search, played, playouts)
        if seen.phase == CARD and advice.beliefs:
            chain_ends[seen.view.seat] = advice.beliefs.chain_ends
        grades[place] = _with_hindsight(search, position, advice)
        engine.progress(playouts, 0)
        so_far = replace(so_far, grades=charged_once([grades[n] for n in sorted(grades)]))
        yield so_far
    turned = turning_point(game, [before for before, _played in decisions if before.phase == CARD])
    yield replace(so_far, turning_point=turned)


def decisions_of(game: Position) -> Iterator[Decision]:
    """The position before each decision, with every hand that is known, and what was chosen."""
    whole = game.record
    dealt = Record(
        whole.hands, whole.rules, whole.chien, imposed=whole.imposed, barred=whole.barred
    )
    for seat, bid in enumerate(whole.bids[: game.view.spoken]):
        if not whole.imposed:
            yield Position(replace(dealt, bids=whole.bids[:seat])), bid
    taken = replace(dealt, bids=whole.bids)
    if whole.called:
        yield Position(taken), whole.called
    if whole.ecart and game.phase > DISCARD and whole.hands[whole.taker or 0]:
        yield Position(replace(taken, called=whole.called)), whole.ecart
    if game.phase <= CHELEM or whole.taker is None:
        return
    if whole.announcer is not None:
        yield before_its_chelem(whole, whole.announcer), True
    seats = game.seats_in_play()
    for place, card in enumerate(whole.cards):
        seat = seats[place]
        if place < whole.players and (asked := before_its_poignee(game, seat)):
            yield asked, (whole.poignees or {}).get(seat, NOTHING)
        yield Position(replace(whole.cut(place), undecided=Undecided())), card


def _with_hindsight(search: Search, position: Position, advice: Advice) -> Grade:
    grade = advice.grade
    assert grade
    played = grade.played
    others = [option.choice for option in advice.options if option.choice != played]
    if grade.severity or not all(position.record.hands) or position.phase == DISCARD:
        return grade
    return replace(grade, in_hindsight=_better_in_hindsight(search, position, played, others))


def _better_in_hindsight(
    search: Search, position: Position, played: Move, others: list[Move]
) -> Move | None:
    """With every hand in the open, the move that would have done best, if by far."""
    job = search.job
    moves = [played, *others]
    known = in_the_open(
        position, job.lineup, job.seed, moves, effort.HINDSIGHT_DEALS, search.engine
    )
    least_gain = effort.BAD_LUCK * position.point_value
    luckier = (option for option in known.ranked(first=0) if option.gap.low > least_gain)
    return next((option.choice for option in luckier), None)
