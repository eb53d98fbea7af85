"""The one definition of the best choice, which advice gives and a review grades against."""

from collections.abc import Sequence
from dataclasses import replace

from tarot_sim.analysis.bidding.best_bid import best_first, hardly_standing
from tarot_sim.analysis.bidding.bid_reasons import BidReasons
from tarot_sim.analysis.decisions.advice import Advice, Shortlist
from tarot_sim.analysis.decisions.announcing import poignees_to_try
from tarot_sim.analysis.decisions.beliefs import Beliefs
from tarot_sim.analysis.decisions.card_search import card_to_advise, equal_cards
from tarot_sim.analysis.decisions.ecart_search import best_ecarts
from tarot_sim.analysis.decisions.ranking import Playouts
from tarot_sim.analysis.decisions.reasons import reasons_for
from tarot_sim.analysis.decisions.searches import Search
from tarot_sim.base.checks import deals_of
from tarot_sim.engine import effort
from tarot_sim.engine.position import Position
from tarot_sim.engine.sampling import fresh
from tarot_sim.formats.choices import Move
from tarot_sim.game.contracts import BID, CARD, DISCARD, PASS, POIGNEE, Bid

MOST_ADVICE_DEALS = 10**8
MOST_ECART_DEALS = 10**7


def distinct_moves(seen: Position) -> dict[Move, tuple[int, ...]]:
    """What a search tries, each with the cards that it also stands for. Not for an écart."""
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
    """The work is so many deals for each option, or else so many playouts in all, or the usual.

    mine: a choice of one's own, to rank with the best.
    also: other écarts to rank with them.
    """
    seen = search.seen
    if seen.phase == DISCARD:
        usual = max(playouts // effort.ECART_FINALISTS, 2) if playouts else effort.ECART_DEALS
        count = len(deals_of(usual if deals is None else deals, MOST_ECART_DEALS))
        finalists, legal, raced = best_ecarts(search, count)
        moves = list(dict.fromkeys([*finalists, *also, *([] if mine is None else [mine])]))
        advice = _advice_from(search, search.play(moves, fresh(count)), {}, mine)
        return replace(advice, shortlist=Shortlist(legal, raced))
    equals = distinct_moves(seen)
    if mine is not None:
        equals = _headed_by(mine, equals)
    if deals is None:
        usual = effort.CARD_PLAYOUTS if seen.phase == CARD else effort.OTHER_PLAYOUTS
        deals = search.deals_for(len(equals), playouts or usual)
    played = search.play(list(equals), deals_of(deals, MOST_ADVICE_DEALS))
    return _advice_from(search, played, equals, mine)


def _headed_by(mine: Move, equals: dict[Move, tuple[int, ...]]) -> dict[Move, tuple[int, ...]]:
    groups: dict[Move, tuple[int, ...]] = {}
    for move, alike in equals.items():
        if mine in alike:
            assert isinstance(move, int)
            groups[mine] = tuple(card for card in (move, *alike) if card != mine)
        else:
            groups[move] = alike
    return groups if mine in groups else groups | {mine: ()}


def _advice_from(
    search: Search, played: Playouts, equals: dict[Move, tuple[int, ...]], mine: Move | None
) -> Advice:
    seen = search.seen
    bids = [move for move in played.moves if isinstance(move, Bid)]
    set_aside = tuple(hardly_standing(bids, played.paired))
    best = played.best_first()[0]
    if seen.phase == BID:
        best = bids.index(best_first(bids, played.paired)[0])
    elif seen.phase == CARD:
        best = card_to_advise(search, played, equals)
    ranked = sorted(played.ranked(best), key=lambda option: option.choice in set_aside)
    advice = Advice(
        seen,
        search.settings,
        played.deals,
        played.effective_deals,
        tuple(replace(option, equals=equals.get(option.choice, ())) for option in ranked),
        mine,
        hardly_stand=set_aside,
        beliefs=Beliefs.of(search, played) if search.reads_the_play else None,
    )
    if seen.phase == BID:
        contracts = [bid for bid in best_first(bids, played.paired) if bid != PASS]
        chiens = {bid: played.moments[f"chien {bids.index(bid)}"] for bid in contracts[:1]}
        why = BidReasons.of(seen.view.hand, seen.record.players, bids, chiens)
        return replace(advice, bid_reasons=why)
    if advice.alternative is None:
        return advice
    other = played.moves.index(advice.alternative)
    return replace(advice, reasons=reasons_for(seen, played, best, other))
