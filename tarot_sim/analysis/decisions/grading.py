"""Grades each decision of a finished game, knowing only what its player could see."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Unpack

from tarot_sim.analysis.decisions.best_choice import distinct_moves, search_best
from tarot_sim.analysis.decisions.ranking import Playouts
from tarot_sim.analysis.decisions.review import Grade, Review
from tarot_sim.analysis.decisions.searches import Search
from tarot_sim.analysis.games.finished_game import Game, replay
from tarot_sim.base.checks import within
from tarot_sim.engine import effort
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.position import Position, RecordLike
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.sampling import fresh
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Move
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.cards import NOTHING
from tarot_sim.game.contracts import BID, CALL, CARD, CHELEM, DISCARD, OVER, POIGNEE
from tarot_sim.game.records import Record
from tarot_sim.players.levels import DEFAULT_LEVEL, PlayerLike

FEWEST_PLAYOUTS = 100
MOST_PLAYOUTS = 10**7
SECOND_OPINION = 3  # its batch of fresh deals


def review(
    record: RecordLike,
    *,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    playouts: int = effort.REVIEW_PLAYOUTS,
    seed: int = 0,
    **where: Unpack[Where],
) -> Review:
    """Grade every bid, call, écart and card, and each announcement that was made or a poignée
    that was not. `playouts` sets the size of each search."""
    game = replay(record, rules=rules)
    engine = Engine(**where)
    settings = Settings.for_advice(game.record.players, game.record.rules, level, seed)
    within("playouts", playouts, FEWEST_PLAYOUTS, MOST_PLAYOUTS)
    grades = []
    for position, played in decisions_of(game):
        is_imposed = position.phase == BID and game.record.imposed
        is_no_chelem = position.phase == CHELEM and not played
        if not is_imposed and not is_no_chelem and len(position.moves()) > 1:
            search = Search.of(position.seen_by(position.view.seat + 1), settings, engine)
            grades.append(_grade(search, position, played, playouts))
    return Review(game, settings, tuple(grade for grade in grades if grade))


def decisions_of(game: Game) -> Iterator[tuple[Position, Move]]:
    """The position before each decision, with every hand, and what was chosen."""
    whole = game.record
    position = Position(
        Record(whole.hands, whole.rules, whole.chien, imposed=whole.imposed, barred=whole.barred)
    )
    while position.phase != OVER:
        move = _move_in(whole, position)
        yield position, move
        position = position.after(move)


def _move_in(whole: Record, position: Position) -> Move:
    seat = position.view.seat
    if position.phase == BID:
        return whole.bids[seat]
    if position.phase == CALL:
        return whole.called or 0
    if position.phase == DISCARD:
        return whole.ecart
    if position.phase == CHELEM:
        return whole.announcer == seat
    if position.phase == POIGNEE:
        return (whole.poignees or {}).get(seat, NOTHING)
    return whole.cards[len(position.record.cards)]


def _grade(search: Search, position: Position, played: Move, playouts: int) -> Grade | None:
    """None if there was no real choice."""
    equals = {} if position.phase == DISCARD else distinct_moves(search)
    if len(equals) == 1:
        return None
    advised = search_best(search, playouts=playouts).options[0]
    best = played if played in advised.equals else advised.choice
    # The search's own deals favour what it chose, so the loss is measured on others.
    pair = list(dict.fromkeys([played, best]))
    budget = playouts if best != played else playouts // 4
    deals = fresh(search.deals_for(2, budget), SECOND_OPINION)
    own, *better = search.play(pair, deals).ranked(first=played)
    loss = better[0].gap if better else own.gap
    record = position.record
    trick = len(record.cards) // record.players + 1 if position.phase == CARD else None
    grade = Grade(
        position.view.seat + 1, position.phase, trick, played, best, own.score, loss, len(deals)
    )
    if loss.low > effort.SMALLEST_ERROR * search.stake:
        return replace(grade, verdict="error")
    others = [move for move, alike in equals.items() if played != move and played not in alike]
    if luckier := _better_in_hindsight(search, position, played, others):
        return replace(grade, verdict="unlucky", in_hindsight=luckier[0])
    return grade


def _better_in_hindsight(
    search: Search, position: Position, played: Move, others: list[Move]
) -> list[Move]:
    """With every hand in the open, the other moves that would have done far better, best first."""
    if not others:
        return []
    lineup = replace(search.job.lineup, spread=(effort.SPREAD,) * position.record.players)
    job = Job(position.record, [Option(lineup)], search.settings.seed, position.view.seat)
    in_the_open = Playouts.of(job, [played, *others], range(effort.HINDSIGHT_DEALS), search.engine)
    least_gain = effort.BAD_LUCK * search.stake
    return [
        option.choice for option in in_the_open.ranked(first=played) if option.gap.low > least_gain
    ]
