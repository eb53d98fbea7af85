"""Advice in any position: `advise` and `ecart` search, and `choose` asks a level at once."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Unpack

from tarot_sim.analysis.advice.announcements import still_open
from tarot_sim.analysis.advice.best_choice import search_best
from tarot_sim.analysis.advice.grading import carried_on, graded_advice
from tarot_sim.analysis.advice.lines import typical_lines
from tarot_sim.analysis.advice.result import Advice
from tarot_sim.analysis.bid.search import record_to_bid
from tarot_sim.analysis.endings.proofs import acquittal_of, proof_in
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.base.checks import seed_of, within
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _
from tarot_sim.base.text import quote
from tarot_sim.engine import effort
from tarot_sim.engine.lineups import Lineup
from tarot_sim.engine.master import or_master
from tarot_sim.engine.own_choices import own_choice
from tarot_sim.engine.run.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.choices import Choice, choice_of
from tarot_sim.formats.condition_text import GivenLike
from tarot_sim.formats.notation import HandLike, read_bid, read_card, read_hand, read_set
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.cards import PACK
from tarot_sim.game.contracts import CARD, PASS, PLAYERS_BY_HAND_SIZE, chien_size
from tarot_sim.kernel.auction import shows_chien
from tarot_sim.players.levels import DEFAULT_LEVEL, Player, PlayerLike, player_of
from tarot_sim.position.position import Position, RecordLike, as_record
from tarot_sim.position.questions import answerable, question_in


def advise(
    position: RecordLike,
    *,
    mine: Choice | Iterable[str] | None = None,
    given: GivenLike = None,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    opponents: PlayerLike | None = None,
    deals: int | None = None,
    playouts: int | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Advice:
    """Rank the options of the seat to act, each played out on the same draws of hidden cards.

    It uses only what that seat can see, and reads what the others did.

    mine: a choice of one's own, to grade.
    given: what else is known of the hands as dealt, such as `3: has 21`.
    deals: for each option. Or `playouts`: in all, which takes much the same time in any position.

    >>> from tarot_sim import position_of
    >>> hand = "A 21 18 15 9 7 4 Ex ♠ R 8 5 2 1 ♥ D 6 ♦ 7 3 ♣ C 10"
    >>> advice = advise(position_of(hand, seat=3), mine="pass", deals=500)
    >>> advice.choice, advice.grade.severity
    ('garde', 'blunder')
    """
    asked = position if isinstance(position, Position) else as_record(position, rules)
    seen = question_in(asked, rules)
    if playouts is not None:
        within("playouts", playouts, effort.FEWEST_PLAYOUTS, effort.MOST_PLAYOUTS)
    settings = Settings.for_advice(seen.record.players, seen.record.rules, level, seed, opponents)
    settings = settings.with_given(given, seen.view.seat)
    search = Search.of(seen, settings, Engine(**where))
    advice = graded_advice(search, search.own_move(mine), deals, playouts)
    if seen.phase != CARD:
        return advice
    told = asked.as_told if isinstance(asked, Position) else asked
    searches = (Search.of(other, settings, search.engine) for other in still_open(seen, told))
    announcements = tuple(search_best(other, deals, playouts) for other in searches)
    advice = _with_the_rest_of_the_play(carried_on(search, advice), advice)
    return replace(advice, announcements=announcements)


def _with_the_rest_of_the_play(search: Search, advice: Advice) -> Advice:
    """Add to a card's advice what the solver finds, and how the play might go."""
    best, *others = advice.options
    rejected = [o for o in others if o.choice == advice.mine]
    rejected += [o for o in others if o.choice == advice.alternative] or others
    advice = replace(advice, lines=typical_lines(search, [best, *rejected[:1]]))
    if len(search.seen.view.legal) > 1:
        advice = replace(advice, proof=proof_in(search.seen))
    if advice.alternative is None or (advice.grade and advice.grade.severity):
        return advice
    return replace(advice, acquittal=acquittal_of(search, advice.alternative, best.choice))


def ecart(
    hand: HandLike,
    chien: HandLike,
    *,
    seat: int | None = None,
    bids: str | Iterable[str] | None = None,
    contract: str = "garde",
    called: str | None = None,
    mine: HandLike | None = None,
    given: GivenLike = None,
    imposed: bool = False,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    opponents: PlayerLike | None = None,
    deals: int | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Advice:
    """The best discards from a hand, as it was dealt, and its chien.

    bids: those before the taker's, passes by default. Later seats pass.
    called: at 5, the card that was called; by default, the one that `level` calls.
    mine: an écart of one's own, to rank with the best.
    given: what is known of the other hands, such as `3: atouts>=8`.
    deals: for the final estimates. The search before them grows in proportion.

    >>> hand = "A 21 18 15 9 7 4 Ex ♠ R 8 5 2 1 ♥ D 6 ♦ 7 3 ♣ C 10"
    >>> len(ecart(hand, "16 R♥ 7♠ 6♦ 4♦ 2♣", deals=100).choice)
    6
    """
    cards = read_hand(hand, any_suits=False)
    settings = Settings.for_advice(PLAYERS_BY_HAND_SIZE[len(cards)], rules, level, seed, opponents)
    bid = read_bid(contract)
    if not shows_chien(bid):
        raise OptionError(_("There is no écart at {contract}.", contract=quote(contract)))
    size = chien_size(settings.players)
    turned = read_set(chien, [size], PACK - cards)
    record = record_to_bid(cards, seat, bids, imposed, settings)
    me = len(record.bids)
    settings = settings.with_given(given, me)
    later_passes = (PASS,) * (settings.players - me - 1)
    record = replace(record, bids=(*record.bids, bid, *later_passes))

    call = None if called is None else read_card(called)
    if call is None and settings.players == 5:
        own_call = own_choice(Position(record), settings.lineup(me), seed)
        assert isinstance(own_call, int)
        call = own_call
    seen = Position(replace(record, called=call, chien=turned))
    own = None if mine is None else read_set(mine, [size], cards | turned)
    if own:
        seen.after(own)  # to refuse one that is not legal
    advice = graded_advice(Search.of(seen, settings, Engine(**where)), own, deals)
    return replace(advice, supposed_call=call if called is None else None)


def choose(
    position: RecordLike,
    level: PlayerLike = DEFAULT_LEVEL,
    *,
    rules: RulesLike = "fft",
    seed: int = 0,
) -> Choice:
    """The choice that a level makes when it sits at a table, as `Position.play` takes it.

    For a discard, it is the list of all the cards that are left to discard.

    >>> from tarot_sim import Position, deal
    >>> position = Position.of(deal().records()[0])
    >>> while position.decision:
    ...     position = position.play(choose(position, "club"))
    >>> position.seat is None
    True
    """
    asked = answerable(position, rules)
    players = asked.as_told.players
    lineup = _table_of(player_of(or_master(level), players), players)
    return choice_of(asked.phase, own_choice(asked, lineup, seed_of(seed)))


@lru_cache
def _table_of(player: Player, players: int) -> Lineup:
    return Lineup.of(players, player)
