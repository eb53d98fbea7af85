"""The grade of a player's own choice against the best, with a second opinion on an error."""

from dataclasses import replace

from tarot_sim.analysis.advice.best_choice import (
    advice_from,
    best_bid,
    distinct_moves,
    headed_by,
    search_best,
)
from tarot_sim.analysis.advice.card_race import race_cards
from tarot_sim.analysis.advice.result import Advice
from tarot_sim.analysis.endings.proofs import acquittal_of
from tarot_sim.analysis.playouts.grade import Grade
from tarot_sim.analysis.playouts.reasons import reasons_for
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.jobs import Option
from tarot_sim.engine.stats.estimates import Estimate
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import THE_EXCUSE, THE_PETIT, TRUMP, Cards
from tarot_sim.game.contracts import BID, CARD
from tarot_sim.kernel.pack import SUIT

# Batches of fresh deals.
SECOND_OPINION = 3
PLANNING = 4


def graded_advice(
    search: Search, mine: Move | None, deals: int | None, playouts: int | None = None
) -> Advice:
    """The best choice, with the grade of one's own if there is one."""
    return _graded(search, search_best(search, deals, playouts, mine))


def advice_to_grade(search: Search, mine: Move, playouts: int) -> Advice:
    """Advice that is only wanted for its grade. A card's race ends once the card seems sound."""
    if search.seen.phase == BID:
        precision = effort.BID_GRADE_PRECISION * search.seen.point_value
        return _graded(search, best_bid(search, None, playouts, mine, precision))
    if search.seen.phase != CARD:
        return graded_advice(search, mine, None, playouts)
    equals = headed_by(mine, distinct_moves(search.seen))
    doubtful = effort.SEVERITIES[0] * search.seen.point_value
    for played in race_cards(search, equals, playouts, mine):
        own = played.moves.index(mine)
        rivals = {played.best_first()[0], *played.finalists}
        losses = (played.gain(rival, over=own) for rival in rivals)
        if all(loss.value + effort.SUSPICION * loss.margin < doubtful for loss in losses):
            break
    deals = search.deals_for(2, effort.SECOND_OPINION_SHARE * playouts)
    return _graded(search, advice_from(search, played, equals, mine), deals)


def carried_on(search: Search, advice: Advice) -> Search:
    """The search, with its chains as the advice left them."""
    return search.going_on_from(advice.beliefs.chain_ends) if advice.beliefs else search


def _graded(search: Search, advice: Advice, deals: int | None = None) -> Advice:
    """An error is measured again on so many deals, or on as many as the advice had."""
    grade = next((grade for grade in advice.grades if grade.played == advice.mine), None)
    if grade and grade.severity and search.seen.phase != BID:
        idea = advice.lessons[0].idea if advice.lessons else None
        grade = replace(grade, idea=idea, deals=deals or grade.deals)
        grade = _second_opinion(carried_on(search, advice), grade)
        advice = _agreeing_with(grade, advice)
    return replace(advice, grade=grade)


def _agreeing_with(grade: Grade, advice: Advice) -> Advice:
    """The advice with the grade's own loss in its table, so that one loss has one figure."""
    best, *others = advice.options
    for place, option in enumerate(others):
        if option.choice == grade.played:
            score = Estimate.around(best.score.value - grade.loss.value, option.score.margin)
            others[place] = replace(option, score=score, gap=grade.loss * -1)
    others.sort(key=lambda option: -option.gap.value)
    advice = replace(advice, options=(best, *others))
    return advice if grade.played in advice.worse else replace(advice, lessons=(), reasons=())


def _second_opinion(search: Search, grade: Grade) -> Grade:
    """Measure a loss again on fresh deals, since the search's own favour what it chose.

    Bids are too few, and too far apart, to need it.
    """
    played = _with_its_best_plan(search, grade.played, grade.best, grade.deals)
    options = [played, Option(search.job.lineup, grade.best)]
    again = search.play_options(options, fresh(grade.deals, SECOND_OPINION))
    grade = replace(grade, expected=again.score(0), loss=again.gain(1, over=0))
    if not grade.severity:
        return grade
    if acquittal := acquittal_of(search, grade.played, grade.best):
        return replace(grade, acquittal=acquittal)
    return replace(grade, reasons=reasons_for(search.seen, again, 1, 0))


def _with_its_best_plan(search: Search, played: Move, best: Move, deals: int) -> Option:
    """The move with the plan that suits it best: to keep leading a suit, or to hold a card back.

    The level that plays on would drop that plan, and the card would be blamed for it.
    """
    plain = Option(search.job.lineup, played)
    if search.seen.phase != CARD:
        return plain
    assert isinstance(played, int)
    assert isinstance(best, int)
    left = search.seen.view.hand - Cards.of([played])
    suits = [SUIT[suit] for suit in range(TRUMP + 1) if left & SUIT[suit]]
    spared = dict.fromkeys([Cards.of([best]), left & THE_PETIT, left & THE_EXCUSE])
    options = [plain, *(replace(plain, leads=suit) for suit in suits)]
    options += [replace(plain, holds_back=card) for card in spared if card]
    tried = search.play_options(options, fresh(max(deals // 3, 2), PLANNING))
    return options[tried.best_first()[0]]
