"""The best choice in a position, and the grade of another against it, for advice and reviews."""

from collections.abc import Sequence
from dataclasses import replace

from tarot_sim.analysis.advice.announcements import poignees_to_try
from tarot_sim.analysis.advice.card_race import race_cards
from tarot_sim.analysis.advice.cards import Equals, card_to_advise, equal_cards
from tarot_sim.analysis.advice.ecarts import best_ecarts
from tarot_sim.analysis.advice.result import Advice, Shortlist
from tarot_sim.analysis.beliefs.result import Beliefs
from tarot_sim.analysis.bid.race import BidRace
from tarot_sim.analysis.endings.proofs import acquittal_of
from tarot_sim.analysis.playouts.grade import Grade
from tarot_sim.analysis.playouts.lessons import ideas_of, lessons_in
from tarot_sim.analysis.playouts.reasons import reasons_for
from tarot_sim.analysis.playouts.result import Playouts, Ranked
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.base.checks import deals_of
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.jobs import Option
from tarot_sim.engine.stats.estimates import Estimate
from tarot_sim.formats.choices import Move
from tarot_sim.formats.notation import read_bid
from tarot_sim.game.cards import THE_EXCUSE, THE_PETIT, TRUMP, Cards
from tarot_sim.game.contracts import BID, CARD, DISCARD, POIGNEE
from tarot_sim.kernel.pack import SUIT
from tarot_sim.position.position import Position

# Batches of fresh deals.
SECOND_OPINION = 3
PLANNING = 4


def distinct_moves(seen: Position) -> Equals:
    """The moves that a search tries, each with the cards that it stands for. Not for an écart."""
    if seen.phase == CARD:
        return equal_cards(seen)
    return dict.fromkeys(poignees_to_try(seen) if seen.phase == POIGNEE else seen.moves(), ())


def search_best(
    search: Search,
    deals: int | None = None,
    playouts: int | None = None,
    mine: Move | None = None,
    also: Sequence[Move] = (),
) -> Advice:
    """Rank the options, on so many deals for each, or so many playouts in all, or the usual.

    mine: a choice of one's own, to rank with the best.
    also: other écarts to rank with them.
    """
    seen = search.seen
    if seen.phase == BID:
        return _best_bid(search, deals, playouts, mine)
    if seen.phase == DISCARD:
        usual = max(playouts // effort.ECART_FINALISTS, 2) if playouts else effort.ECART_DEALS
        count = len(deals_of(usual if deals is None else deals, effort.MOST_ECART_DEALS))
        finalists, legal, raced = best_ecarts(search, count)
        moves = list(dict.fromkeys([*finalists, *also, *([] if mine is None else [mine])]))
        advice = _advice_from(search, search.play(moves, fresh(count)), {}, mine)
        return replace(advice, shortlist=Shortlist(legal, raced))
    equals = _headed_by(mine, distinct_moves(seen))
    if deals is None and seen.phase == CARD:
        *_earlier, played = race_cards(search, equals, playouts or effort.CARD_PLAYOUTS, mine)
        return _advice_from(search, played, equals, mine)
    if deals is None:
        deals = search.deals_for(len(equals), playouts or effort.OTHER_PLAYOUTS)
    played = search.play(list(equals), deals_of(deals, effort.MOST_ADVICE_DEALS))
    return _advice_from(search, played, equals, mine)


def _best_bid(
    search: Search,
    deals: int | None,
    playouts: int | None,
    mine: Move | None,
    precision: float | None = None,
) -> Advice:
    """The answer of `evaluate_hand`, laid out as advice."""
    race = BidRace(search)
    usual = search.deals_for(len(race.bids), playouts) if playouts else effort.BID_DEALS
    planned = deals_of(usual if deals is None else deals, effort.MOST_ADVICE_DEALS)
    found = race.evaluate(planned, deals is None, mine, precision)
    set_aside = tuple(map(read_bid, found.hardly_stand))
    best, *others = found.grades
    others.sort(key=lambda grade: (grade.played in set_aside, -grade.expected.value))
    made: dict[Move, Estimate] = {
        read_bid(option.bid): option.made for option in found.options if option.made
    }
    ranked = (
        Ranked(g.played, g.expected, made.get(g.played, Estimate.unknown()), g.loss * -1, g.deals)
        for g in (best, *others)
    )
    figures = (found.deals, found.effective_deals, tuple(ranked))
    advice = Advice(search.seen, search.settings, *figures, mine)
    return replace(advice, hardly_stand=set_aside, bid_reasons=found.reasons)


def _headed_by(mine: Move | None, equals: Equals) -> Equals:
    if mine is None:
        return equals
    groups: Equals = {}
    for move, alike in equals.items():
        if mine in alike:
            assert isinstance(move, int)
            groups[mine] = tuple(card for card in (move, *alike) if card != mine)
        else:
            groups[move] = alike
    return groups if mine in groups else groups | {mine: ()}


def _advice_from(search: Search, played: Playouts, equals: Equals, mine: Move | None) -> Advice:
    seen = search.seen
    ideas = ideas_of(seen, played.moves, played)
    best = played.best_first()[0]
    if seen.phase == CARD:
        best = card_to_advise(search, played, equals, ideas, mine)
    own_ideas = dict(zip(played.moves, ideas, strict=True))
    options = tuple(
        replace(option, equals=equals.get(option.choice, ()), ideas=tuple(own_ideas[option.choice]))
        for option in played.ranked(best)
    )
    advice = Advice(
        seen,
        search.settings,
        played.deals,
        played.effective_deals,
        options,
        mine,
        beliefs=Beliefs.of(search, played) if search.reads_the_play else None,
    )
    against = played.moves.index(mine) if mine is not None and mine in advice.worse else None
    advice = replace(advice, lessons=lessons_in(seen, played, ideas, best, against))
    if advice.alternative is None:
        return advice
    other = played.moves.index(advice.alternative)
    return replace(advice, reasons=reasons_for(seen, played, best, other))


def graded_advice(
    search: Search, mine: Move | None, deals: int | None, playouts: int | None = None
) -> Advice:
    """The best choice, with the grade of one's own if there is one."""
    return _graded(search, search_best(search, deals, playouts, mine))


def advice_to_grade(search: Search, mine: Move, playouts: int) -> Advice:
    """Advice that is only wanted for its grade. A card's race ends once the card seems sound."""
    if search.seen.phase == BID:
        precision = effort.BID_GRADE_PRECISION * search.seen.point_value
        return _graded(search, _best_bid(search, None, playouts, mine, precision))
    if search.seen.phase != CARD:
        return graded_advice(search, mine, None, playouts)
    equals = _headed_by(mine, distinct_moves(search.seen))
    doubtful = effort.SEVERITIES[0] * search.seen.point_value
    for played in race_cards(search, equals, playouts, mine):
        loss = played.gain(played.best_first()[0], over=played.moves.index(mine))
        if loss.value + effort.SUSPICION * loss.margin < doubtful:
            break
    deals = search.deals_for(2, effort.SECOND_OPINION_SHARE * playouts)
    return _graded(search, _advice_from(search, played, equals, mine), deals)


def after(search: Search, advice: Advice) -> Search:
    """The search, with its chains as the advice left them."""
    return search.going_on_from(advice.beliefs.chain_ends) if advice.beliefs else search


def _graded(search: Search, advice: Advice, deals: int | None = None) -> Advice:
    """An error is measured again on so many deals, or on as many as the advice had."""
    grade = next((grade for grade in advice.grades if grade.played == advice.mine), None)
    if grade and grade.severity and search.seen.phase != BID:
        idea = advice.lessons[0].idea if advice.lessons else None
        grade = replace(grade, idea=idea, deals=deals or grade.deals)
        grade = _second_opinion(after(search, advice), grade)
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
