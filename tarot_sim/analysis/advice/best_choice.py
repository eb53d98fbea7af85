"""The best choice in a position, for advice and reviews."""

from collections.abc import Sequence
from dataclasses import replace

from tarot_sim.analysis.advice.announcements import poignees_to_try
from tarot_sim.analysis.advice.card_race import race_cards
from tarot_sim.analysis.advice.cards import Equals, card_to_advise, equal_cards
from tarot_sim.analysis.advice.ecarts import best_ecarts
from tarot_sim.analysis.advice.result import Advice, Shortlist
from tarot_sim.analysis.beliefs.result import Beliefs
from tarot_sim.analysis.bid.race import BidRace
from tarot_sim.analysis.playouts.lessons import ideas_of, lessons_in
from tarot_sim.analysis.playouts.reasons import reasons_for
from tarot_sim.analysis.playouts.result import Playouts, Ranked
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.base.checks import deals_of
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.stats.estimates import Estimate
from tarot_sim.formats.choices import Move
from tarot_sim.formats.notation import read_bid
from tarot_sim.game.contracts import BID, CARD, DISCARD, POIGNEE
from tarot_sim.position.position import Position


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
        return best_bid(search, deals, playouts, mine)
    if seen.phase == DISCARD:
        usual = max(playouts // effort.ECART_FINALISTS, 2) if playouts else effort.ECART_DEALS
        count = len(deals_of(usual if deals is None else deals, effort.MOST_ECART_DEALS))
        finalists, legal, raced = best_ecarts(search, count)
        moves = list(dict.fromkeys([*finalists, *also, *([] if mine is None else [mine])]))
        advice = advice_from(search, search.play(moves, fresh(count)), {}, mine)
        return replace(advice, shortlist=Shortlist(legal, raced))
    equals = headed_by(mine, distinct_moves(seen))
    if deals is None and seen.phase == CARD:
        *_earlier, played = race_cards(search, equals, playouts or effort.CARD_PLAYOUTS, mine)
        return advice_from(search, played, equals, mine)
    if deals is None:
        deals = search.deals_for(len(equals), playouts or effort.OTHER_PLAYOUTS)
    played = search.play(list(equals), deals_of(deals, effort.MOST_ADVICE_DEALS))
    return advice_from(search, played, equals, mine)


def best_bid(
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


def headed_by(mine: Move | None, equals: Equals) -> Equals:
    """The same moves, with one's own among them, standing for those that come to the same."""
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


def advice_from(search: Search, played: Playouts, equals: Equals, mine: Move | None) -> Advice:
    """The advice that some playouts give, with its reasons."""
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
