"""The best choice in any position: by a search, or as a level would make it at once."""

from functools import lru_cache
from typing import Unpack

from tarot_sim.analysis.bidding.best_bid import hardly_standing
from tarot_sim.analysis.decisions.advice import Advice
from tarot_sim.analysis.decisions.card_search import equal_cards, search_cards
from tarot_sim.analysis.decisions.ecart_search import search_ecarts
from tarot_sim.analysis.decisions.questions import question_in
from tarot_sim.analysis.decisions.searches import Search
from tarot_sim.base.checks import deals_of, seed_of
from tarot_sim.engine import effort
from tarot_sim.engine.lineups import Lineup
from tarot_sim.engine.own_choices import own_choice
from tarot_sim.engine.position import RecordLike
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Choice, Move, choice_of
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.contracts import CARD, DISCARD, Bid
from tarot_sim.players.levels import DEFAULT_LEVEL, Player, PlayerLike, player_of

MOST_ADVICE_DEALS = 10**8
MOST_ECART_DEALS = 10**7


def distinct_moves(search: Search) -> dict[Move, tuple[int, ...]]:
    """What a search tries, each with the cards that it also stands for. Not for an écart."""
    seen = search.seen
    return equal_cards(seen) if seen.phase == CARD else dict.fromkeys(seen.moves(), ())


def search_best(
    search: Search, deals: int | None = None, playouts: int | None = None, mine: Move | None = None
) -> Advice:
    """The one definition of the best choice, which advice gives and a review grades against.

    The work is so many deals for each option, or else so many playouts in all, or else the usual.
    mine: an écart of one's own, to rank with the best.
    """
    phase = search.seen.phase
    if phase == DISCARD:
        usual = (
            effort.ECART_DEALS if playouts is None else max(playouts // effort.ECART_FINALISTS, 2)
        )
        return search_ecarts(
            search, len(deals_of(usual if deals is None else deals, MOST_ECART_DEALS)), mine
        )
    moves = list(distinct_moves(search))
    if deals is None:
        usual = effort.CARD_PLAYOUTS if phase == CARD else effort.OTHER_PLAYOUTS
        deals = search.deals_for(len(moves), playouts or usual)
    numbers = deals_of(deals, MOST_ADVICE_DEALS)
    if phase == CARD:
        return search_cards(search, len(numbers))
    played = search.play(moves, numbers)
    bids = [move for move in moves if isinstance(move, Bid)]
    set_aside = tuple(hardly_standing(bids, played.paired))
    ranked = played.only([move for move in moves if move not in set_aside]).ranked()
    others = (option for option in played.ranked(ranked[0].choice) if option.choice in set_aside)
    options = (*ranked, *others)
    return Advice(
        search.seen,
        search.settings,
        len(numbers),
        played.effective_deals,
        options,
        hardly_stand=set_aside,
    )


def advise(
    position: RecordLike,
    *,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    opponents: PlayerLike | None = None,
    deals: int | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Advice:
    """Rank the options of the seat to act, each played out on the same draws of hidden cards.

    It uses only what that seat can see.

    >>> from tarot_sim import position_of
    >>> hand = "A 21 18 15 9 7 4 Ex ♠ R 8 5 2 1 ♥ D 6 ♦ 7 3 ♣ C 10"
    >>> advise(position_of(hand, seat=3), deals=500).choice
    'garde'
    """
    seen = question_in(position, rules)
    settings = Settings.for_advice(seen.record.players, seen.record.rules, level, seed, opponents)
    return search_best(Search.of(seen, settings, Engine(**where)), deals)


@lru_cache
def _table_of(player: Player, players: int) -> Lineup:
    return Lineup.of(players, player)


def choose(
    position: RecordLike,
    level: PlayerLike = DEFAULT_LEVEL,
    *,
    rules: RulesLike = "fft",
    seed: int = 0,
) -> Choice:
    """That level's own choice, without simulation, as `Position.play` takes it.

    For a discard, it is the list of all the cards that are left to discard.

    >>> from tarot_sim import Position, deal
    >>> position = Position.of(deal().records()[0])
    >>> while position.decision:
    ...     position = position.play(choose(position, "club"))
    >>> position.seat is None
    True
    """
    seen = question_in(position, rules)
    players = seen.record.players
    lineup = _table_of(player_of(level, players), players)
    return choice_of(seen.phase, own_choice(seen, lineup, seed_of(seed)))
