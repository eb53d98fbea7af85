"""Finds exercises that are worth setting: a real choice, with a clear answer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Unpack

from tarot_sim.analysis.advice.best_choice import distinct_moves, search_best
from tarot_sim.analysis.advice.result import Advice
from tarot_sim.analysis.bid.count_advice import points_of
from tarot_sim.analysis.bid.search import evaluate_hand
from tarot_sim.analysis.ideas.idea import NAMES
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.analysis.studies.maxims import MAXIMS
from tarot_sim.analysis.studies.situations import situations
from tarot_sim.analysis.worksheet.card_play import endings, on_an_idea
from tarot_sim.analysis.worksheet.ending import EndingExercise
from tarot_sim.analysis.worksheet.exercise import DIFFICULTIES, TOPICS, Exercise
from tarot_sim.analysis.worksheet.result import Worksheet
from tarot_sim.base.checks import one_of, within
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _
from tarot_sim.base.text import fold
from tarot_sim.engine import effort
from tarot_sim.engine.lineups import Lineup
from tarot_sim.engine.own_choices import own_choice
from tarot_sim.engine.run.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Move
from tarot_sim.formats.condition_text import GivenLike
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.conditions import first_seat_in
from tarot_sim.game.contracts import BID, CALL, CARD, DISCARD
from tarot_sim.kernel.pack import SUIT_OF
from tarot_sim.players.levels import DEFAULT_LEVEL, PlayerLike, player_of, shipped_counts
from tarot_sim.position.position import Position

MOST_HANDS = 200
LEAST_CHANCE_OF_THE_CONTRACT = 0.25  # more would set only contracts that are easy to make
MOST_RIGHT = 0.5  # of the answers that are graded; with more, a guess would often be right
MOST_RIGHT_AT_FIRST = 0.7  # since a short search is sure of fewer errors
# These seldom decide between choices that are far enough apart for an exercise.
NOT_SET = ("poignee", "chelem", "take_petit", "give_ruff", "singleton", "discard")
TOPIC_OF_IDEA = {code: "card" for code in NAMES if code not in NOT_SET}
TOPIC_OF_IDEA |= {"call": "call", "void": "ecart", "bank": "ecart", "keep_long_suit": "ecart"}
IN_FRENCH = {"enchere": "bid", "appel": "call", "entame": "lead", "carte": "card", "fin": "ending"}
IN_FRENCH |= {"facile": "easy", "moyen": "medium", "difficile": "hard"}


def worksheet(
    hands: int = 10,
    *,
    topic: str | None = None,
    idea: str | None = None,
    difficulty: str | None = None,
    given: GivenLike = None,
    players: int | None = None,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    opponents: PlayerLike | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Worksheet:
    """Exercises from simulated donnes, each with a wrong answer that costs.

    topic: `bid`, the default; `call`, `ecart`, `lead`, `card`, or `ending` with open cards.
    idea: the code of the idea that every answer must turn on, such as `force`. It sets the topic.
    difficulty: `easy` if the `beginner` and `club` levels both get it right, `medium` if only
        `club` does, and `hard` if `club` gets it wrong. By default, any. For an écart, the
        beginner is one who banks all the points that can go. An ending has 3, 4 or 5, or 6 tricks.
    given: conditions on the deals. The pupil is the seat that they name first, but for a lead
        always seat 1.
    opponents: the level of the seats around the pupil.

    >>> sheet = worksheet(2, topic="call")
    >>> [exercise.position.decision for exercise in sheet.exercises]
    ['call', 'call']
    """
    idea = None if idea is None else one_of("idea", idea, TOPIC_OF_IDEA)
    topic = _topic(topic, idea)
    phase = TOPICS[topic]
    if difficulty is not None:
        difficulty = _named("difficulty", difficulty, DIFFICULTIES)
    usual = 5 if phase == CALL else 4
    table = usual if players is None else players
    settings = Settings.for_advice(table, rules, level, seed, opponents).with_given(given)
    if phase == CALL and table != 5:
        raise OptionError(_("A card is called only at 5 players."))
    wanted = within("worksheet", hands, 1, MOST_HANDS)
    exercises: Iterator[Exercise | EndingExercise]
    if topic == "ending":
        exercises = endings(settings, difficulty, effort.DEALS_FOR_AN_EXERCISE * wanted)
    else:
        exercises = _exercises(settings, topic, idea, difficulty, wanted, where)
    found: tuple[Exercise | EndingExercise, ...] = tuple(islice(exercises, wanted))
    if len(found) < wanted:
        raise OptionError(
            _(
                "Only {found} of {wanted} such exercises were found. With these conditions and this"
                " difficulty, the decision hardly comes up.",
                found=len(found),
                wanted=wanted,
            )
        )
    return Worksheet(settings, found)


def _named(name: str, text: str, names: tuple[str, ...]) -> str:
    return one_of(name, IN_FRENCH.get(fold(text), fold(text)), names)


def _topic(topic: str | None, idea: str | None) -> str:
    implied = TOPIC_OF_IDEA[idea] if idea else "bid"
    named = implied if topic is None else _named("topic", topic, tuple(TOPICS))
    if idea and implied != named and (implied, named) != ("card", "lead"):
        raise OptionError(
            _("The idea {idea} is not one of the topic {topic}.", idea=idea, topic=named)
        )
    return named


def _exercises(
    settings: Settings,
    topic: str,
    idea: str | None,
    difficulty: str | None,
    wanted: int,
    where: Where,
) -> Iterator[Exercise]:
    phase = TOPICS[topic]
    seat = first_seat_in(settings.given) if settings.given and topic != "lead" else None
    deals = effort.DEALS_FOR_AN_EXERCISE * wanted
    if topic == "card":
        met = on_an_idea(settings, idea, seat, deals // 10)
        screening = effort.CARD_SCREENING_PLAYOUTS
    else:
        met = situations(settings, phase, seat, deals)
        screening = effort.SCREENING_PLAYOUTS
    needs_a_lesson = bool(idea) or topic == "card"
    # The pupil is told nothing of the other hands, so the answer must not use it.
    blind = replace(settings, given=())
    promising = (seen for seen in met if _looks_promising(seen, settings, difficulty))
    for seen in islice(promising, effort.SEARCHES_FOR_AN_EXERCISE * (wanted + 2)):
        simpler = [_as_a_beginner(seen), _choice_of("club", seen)]
        exercise: Exercise | None
        if phase == BID:
            exercise = _solved_bid(seen, blind, where)
        else:
            exercise = _searched(seen, blind, simpler, screening, None, where)
            if needs_a_lesson:
                exercise = _with_one_lesson(exercise, idea)
            if not (
                exercise and _is_worth_setting(exercise, simpler, difficulty, MOST_RIGHT_AT_FIRST)
            ):
                continue
            # An exercise is picked for its large losses, so they are measured again on other deals.
            again = replace(blind, seed=blind.seed ^ 1)
            foil = _foil_of(exercise) if needs_a_lesson else _tempting_error(exercise, simpler)
            exercise = _searched(seen, again, simpler, effort.FINAL_SEARCH * screening, foil, where)
            if needs_a_lesson:
                exercise = _with_one_lesson(exercise, idea)
            elif not exercise.is_wrong(foil):  # against which the answer is explained
                continue
        if exercise and _is_worth_setting(exercise, simpler, difficulty, MOST_RIGHT):
            yield exercise


def _with_one_lesson(exercise: Exercise, idea: str | None) -> Exercise | None:
    """The exercise explained by that idea, or by its weightiest, if a wrong choice lacks it."""
    answer = exercise.answer
    assert isinstance(answer, Advice)
    for lesson in answer.lessons:
        if idea in (None, lesson.idea.code) and exercise.is_wrong(lesson.foil):
            return replace(exercise, answer=replace(answer, lessons=(lesson,)))
    return None


def _foil_of(exercise: Exercise) -> Move:
    assert isinstance(exercise.answer, Advice)
    return exercise.answer.lessons[0].foil


def answered(seen: Position, settings: Settings, where: Where) -> Exercise:
    """The exercise on any decision, under the position's own rules."""
    settings = replace(settings, rules=seen.record.rules)
    if seen.phase == BID:
        return _solved_bid(seen, settings, where)
    playouts = effort.FINAL_SEARCH * effort.SCREENING_PLAYOUTS
    return _searched(seen, settings, [], playouts, None, where)


def _is_worth_setting(
    exercise: Exercise, simpler: list[Move], difficulty: str | None, most_right: float
) -> bool:
    """Whether a guess is likely to go wrong, and the exercise is as hard as was asked."""
    phase = exercise.position.phase
    grades = exercise.answer.grades
    if phase == CALL:  # nobody is tempted to call their own Roi
        own = list(exercise.hand)
        grades = (grades[0], *(grade for grade in grades[1:] if grade.played not in own))
    is_clear = sum(not grade.severity for grade in grades) <= most_right * len(grades)
    is_a_toss_up = phase == BID and exercise.answer.close_call
    is_as_asked = difficulty in (None, _difficulty(*map(exercise.is_wrong, simpler)))
    return is_clear and is_as_asked and not is_a_toss_up and not _is_hopeless(exercise)


def _is_hopeless(exercise: Exercise) -> bool:
    """Whether the pupil's contract fails anyway, as people's often do, and so teaches little."""
    answer = exercise.answer
    if exercise.position.phase not in (CALL, DISCARD) or not isinstance(answer, Advice):
        return False
    return bool(answer.options[0].made.value < LEAST_CHANCE_OF_THE_CONTRACT)


def _tempting_error(exercise: Exercise, simpler: list[Move]) -> Move:
    """A simpler level's error, or else the one that loses least; for a lead, in a wrong suit."""
    grades = exercise.answer.grades
    errors = list(filter(exercise.is_wrong, [*reversed(simpler), *(m.played for m in grades)]))
    right_suits = {_suit_of(grade.played) for grade in grades if not grade.severity}
    return next((move for move in errors if _suit_of(move) not in right_suits), errors[0])


def _suit_of(move: Move) -> int | None:
    return SUIT_OF[move] if isinstance(move, int) else None


def _difficulty(beginner_errs: bool, club_errs: bool) -> str:
    if club_errs:
        return "hard"
    return "medium" if beginner_errs else "easy"


def _choice_of(level: str, seen: Position) -> Move:
    players = seen.record.players
    return own_choice(seen, Lineup.of(players, player_of(level, players)))


def _as_a_beginner(seen: Position) -> Move:
    """A beginner's choice. The `beginner` level's écart is nearly always wrong, so is not used."""
    banked = MAXIMS[DISCARD]["points_first"](seen) if seen.phase == DISCARD else None
    return banked or _choice_of("beginner", seen)


def _looks_promising(seen: Position, settings: Settings, difficulty: str | None) -> bool:
    """Whether a search is worth making: most hands are a plain pass, and most bids are easy."""
    if len(seen.moves()) < 2:
        return False
    if seen.phase == BID and not settings.given:
        fitted = shipped_counts("fitted")[settings.players]
        points = points_of(fitted, seen.view.hand)
        if not any(abs(points - start) <= effort.NEAR * start for start in fitted.thresholds):
            return False
    if seen.phase == DISCARD and difficulty in ("easy", "medium"):
        return (_as_a_beginner(seen) == _choice_of("club", seen)) == (difficulty == "easy")
    if difficulty is None or seen.phase not in (BID, CALL):
        return True
    beginner, club, expert = (_choice_of(level, seen) for level in ("beginner", "club", "expert"))
    return difficulty == _difficulty(beginner != expert, club != expert)


def _searched(
    seen: Position,
    settings: Settings,
    simpler: list[Move],
    playouts: int,
    foil: Move | None,
    where: Where,
) -> Exercise:
    """The exercise, with its answer searched, and its reasons given against the foil."""
    search = Search.of(seen, settings, Engine(**where))
    # A pupil may choose any card, so each must be known as well as the best: there is no race.
    deals = search.deals_for(len(distinct_moves(seen)), playouts) if seen.phase == CARD else None
    return Exercise(seen, search_best(search, deals, playouts, foil, simpler))


def _solved_bid(seen: Position, settings: Settings, where: Where) -> Exercise:
    evaluation = evaluate_hand(
        seen.view.hand,
        bids=seen.bids,
        rules=settings.rules,
        level=settings.level,
        opponents=settings.opponents or settings.level,
        deals=effort.BID_DEALS,
        precision=effort.WORKSHEET_PRECISION,
        seed=settings.seed,
        **where,
    )
    return Exercise(seen, evaluation)
