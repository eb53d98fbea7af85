"""Which ideas explain a choice: those that a worse choice lacks, where the playouts bear it out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tarot_sim.analysis.ideas.cards import of_a_card
from tarot_sim.analysis.ideas.idea import Evidence, Idea
from tarot_sim.analysis.ideas.outlook import Outlook
from tarot_sim.analysis.ideas.preparations import of_a_call, of_a_chelem, of_a_poignee, of_an_ecart
from tarot_sim.analysis.playouts.events import EVENTS, Happening
from tarot_sim.analysis.playouts.reasons import card_points_gained, stands_out
from tarot_sim.analysis.playouts.result import Playouts
from tarot_sim.engine import effort
from tarot_sim.engine.stats.estimates import gap
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import EXCUSE, NO_CARD, PETIT, Cards
from tarot_sim.game.contracts import CALL, CARD, DISCARD
from tarot_sim.position.position import Position

EVENTS_OF = {
    Evidence.CARD: (Happening.LOST,),
    Evidence.TRICK: (Happening.TRICK,),
    Evidence.PETIT_AU_BOUT: (Happening.PETIT_AU_BOUT, Happening.PETIT_AU_BOUT_CONCEDED),
}


@dataclass(frozen=True)
class Lesson:
    """An idea that pays: the `foil` lacks it, and is surely worse."""

    idea: Idea
    foil: Move


def ideas_of(seen: Position, moves: Sequence[Move], played: Playouts | None) -> list[list[Idea]]:
    """The ideas of each move other than a bid. A card's rest on the draws, if there are some."""
    if seen.phase != CARD:
        return [list(_before_the_play(seen, move)) for move in moves]
    outlook = Outlook.at_a_glance(seen)
    if played:
        held, ruffs = (played.layouts(name).value for name in ("held", "ruffs"))
        outlook = Outlook(seen, held, ruffs)
    return [of_a_card(outlook, card) for card in moves if isinstance(card, int)]


def _before_the_play(seen: Position, move: Move) -> Iterator[Idea]:
    if isinstance(move, Cards):
        return (of_an_ecart if seen.phase == DISCARD else of_a_poignee)(seen.view, move)
    return of_a_call(seen.view, move) if seen.phase == CALL else of_a_chelem(bool(move))


def _is_borne_out(idea: Idea, seen: Position, played: Playouts, better: int, worse: int) -> bool:
    points = card_points_gained(seen, played, better, worse)
    if idea.evidence in (Evidence.SCORE, Evidence.POINTS):
        return idea.evidence == Evidence.SCORE or bool(points.low > 0)
    to_explain = {
        Evidence.CARD: points.value,
        Evidence.TRICK: 0,
        Evidence.PETIT_AU_BOUT: played.gain(better, worse).value / seen.point_value,
    }
    differences = gap(played.moments["events"], ("event", better), ("event", worse))
    explained = [
        event.worth * differences.value[n]
        for n, event in enumerate(EVENTS)
        if event.happening in EVENTS_OF[idea.evidence]
        and event.card in (NO_CARD, idea.card)
        and stands_out(differences[n], event.worth, effort.LEAST_REASON)
    ]
    return bool(explained) and sum(explained) >= effort.SHARE_EXPLAINED * to_explain[idea.evidence]


def _is_tempting(seen: Position, move: Move) -> bool:
    """Nobody thinks of leading a bout that cannot win, or of calling a Roi of their own."""
    if seen.phase == CALL:
        return move not in list(seen.view.hand)
    return seen.phase != CARD or bool(seen.trick) or move not in (PETIT, EXCUSE)


def lessons_in(
    seen: Position,
    played: Playouts,
    ideas: Sequence[Sequence[Idea]],
    best: int,
    against: int | None = None,
) -> tuple[Lesson, ...]:
    """The ideas that explain an option, each once, and the weightiest first.

    Each is set against the best option that lacks it and is surely worse, or `against` alone.
    """
    others = [n for n in played.best_first() if n != best and against in (None, n)]
    tempting = [n for n in others if _is_tempting(seen, played.moves[n])]
    lessons = _lessons_against(tempting, seen, played, ideas, best)
    if lessons or tempting == others:
        return lessons
    return _lessons_against(others, seen, played, ideas, best)


def _lessons_against(
    others: list[int], seen: Position, played: Playouts, ideas: Sequence[Sequence[Idea]], best: int
) -> tuple[Lesson, ...]:
    gains = {n: played.gain(best, n) for n in others}
    as_good = 1 + sum(gain.low <= 0 for gain in gains.values())
    found = []
    for idea in ideas[best]:
        lacking = [n for n in others if idea.speaks_against(played.moves[n], ideas[n])]
        foil = next((n for n in lacking if gains[n].low > 0), None)
        if foil is None or not _is_borne_out(idea, seen, played, best, foil):
            continue
        # It is no reason if a card that it warns against is as good, or most good ones lack it.
        good_without_it = len(lacking[: lacking.index(foil)])
        if good_without_it > (0 if idea.rather_than else as_good - good_without_it):
            continue
        # An idea weighs most if nothing is as good without it; then, if a tempting choice lacks it.
        is_decisive = foil == lacking[0] and not idea.rather_than
        weight = (is_decisive, -others.index(foil), idea.plainness)
        found.append((weight, Lesson(idea, played.moves[foil])))
    by_code: dict[str, Lesson] = {}
    for _weight, lesson in sorted(found, key=lambda pair: pair[0], reverse=True):
        by_code.setdefault(lesson.idea.code, lesson)
    return tuple(by_code.values())
