"""What to bid: the bids that are open to the seat are played out on the same draws."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil
from typing import Unpack

from tarot_sim.analysis.bid.kinds import survey_kind
from tarot_sim.analysis.bid.race import BidRace, job_of_the_bids
from tarot_sim.analysis.bid.result import Evaluation
from tarot_sim.analysis.games.finished_game import Game
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.base.checks import deals_of, players_of, within
from tarot_sim.base.errors import HandError, IllegalError, OptionError
from tarot_sim.base.language import _
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.run.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.race import Race
from tarot_sim.formats.condition_text import GivenLike
from tarot_sim.formats.notation import HandLike, read_bid, read_bids, read_hand, read_set
from tarot_sim.formats.rule_files import RulesLike
from tarot_sim.game.cards import CODE, NOTHING, Cards
from tarot_sim.game.conditions import HAS, Condition
from tarot_sim.game.contracts import GARDE_CONTRE, HAND_SIZE, PASS, PLAYERS_BY_HAND_SIZE
from tarot_sim.game.records import Record, empty_table
from tarot_sim.kernel.auction import callable_cards
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.players.levels import DEFAULT_LEVEL, PlayerLike
from tarot_sim.position.position import Position

MOST_BID_DEALS = 10**9
MOST_SHOWN = 100
USUAL_PLAYERS = 4


def evaluate_hand(
    hand: HandLike | None = None,
    *,
    given: GivenLike = None,
    seat: int | None = None,
    bids: str | Iterable[str] | None = None,
    mine: str | None = None,
    imposed: bool = False,
    players: int | None = None,
    rules: RulesLike = "fft",
    level: PlayerLike = DEFAULT_LEVEL,
    opponents: PlayerLike | None = None,
    deals: int | None = None,
    precision: float | None = None,
    versus: HandLike | None = None,
    show: int = 0,
    seed: int = 0,
    **where: Unpack[Where],
) -> Evaluation:
    """The expected score of a pass and of each bid open to a seat, and the best of them.

    given: conditions on the deal, such as `bouts=2, atouts=6` or `3: has 21`. With no hand, or
        only some of its cards, the answer is about the whole kind of hand.
    seat: from 1; by default the seat after `bids`, which are passes by default.
    mine: a bid of one's own, to grade.
    imposed: nobody else bids, and the hidden cards are uniform, as in duplicate.
    deals: play every bid on so many. Otherwise those that are far behind stop early.
    precision: play until the gap between the two best bids is known to ± so many points.
        `deals` is then the most that are played.
    versus: a second hand, to compare on matched deals.
    show: how many sample games to keep.

    >>> hand = "A 21 18 15 9 7 4 Ex ♠ R 8 5 2 1 ♥ D 6 ♦ 7 3 ♣ C 10"
    >>> answer = evaluate_hand(hand, bids="pass, prise", deals=1000)
    >>> answer.seat, answer.recommendation
    (3, 'garde')
    """
    cards, players = _cards_known(hand, players, bool(given))
    is_whole = len(cards) == HAND_SIZE[players]
    settings = Settings.for_advice(players, rules, level, seed, opponents)
    record = record_to_bid(cards if is_whole else NOTHING, seat, bids, imposed, settings)
    settings = settings.with_given(given, len(record.bids))
    if cards and not is_whole:
        holding = Condition(len(record.bids), HAS, cards=cards)
        settings = replace(settings, given=(holding, *settings.given))
    if settings.given and versus is not None:
        raise OptionError(_("Two hands cannot be compared under conditions."))
    second_hand = NOTHING if versus is None else read_hand(versus, players=settings.players)
    planned = planned_deals(deals, precision)
    engine = Engine(**where)
    within("show", show, 0, MOST_SHOWN)

    if is_whole and is_petit_sec(cards):
        return Evaluation.before_any_deal(cards, record, settings)
    if (second_hand and second_hand == cards) or is_petit_sec(second_hand):
        raise OptionError(_("The second hand must differ from the first, and not be a petit sec."))
    search = Search.of(Position(record), settings, engine)
    race = BidRace(search, second_hand)
    racing = deals is None or precision is not None
    evaluation = race.evaluate(planned, racing, search.own_move(mine), precision)
    job = race.jobs[0]
    if not is_whole:
        kind = survey_kind(job, evaluation.deals, engine)
        evaluation = replace(evaluation, hand=cards, kind=kind)
    elif settings.players == 5 and evaluation.contract:
        call_deals = effort.CALL_DEALS if deals is None else ceil(evaluation.deals / 2)
        evaluation = _with_calls(evaluation, race, fresh(call_deals))
    return replace(evaluation, games=_samples(job, evaluation, show))


def _cards_known(
    hand: HandLike | None, players: int | None, has_conditions: bool
) -> tuple[Cards, int]:
    """A whole hand, or with conditions some of its cards; and the number of players."""
    table = None if players is None else players_of(players)
    if hand is None and not has_conditions:
        raise OptionError(_("Give a hand, or conditions for a kind of hand."))
    try:
        cards = read_hand(hand or "", players=table)
    except HandError:
        if not has_conditions:
            raise
        table = table or USUAL_PLAYERS
        some = read_set(hand) if hand else NOTHING
        if len(some) >= HAND_SIZE[table]:
            raise
        return some, table
    return cards, PLAYERS_BY_HAND_SIZE[len(cards)]


def planned_deals(deals: int | None, precision: float | None) -> range:
    """The deals to play, or with a precision, the most that may be."""
    if precision is not None and not precision > 0:
        raise OptionError(_("The precision must be above 0, not {value}.", value=precision))
    default = effort.BID_DEALS if precision is None else effort.PRECISION_CAP
    return deals_of(default if deals is None else deals, MOST_BID_DEALS)


def record_to_bid(
    hand: Cards,
    seat: int | None,
    bids: str | Iterable[str] | None,
    imposed: bool,
    settings: Settings,
) -> Record:
    """What a seat that is about to bid has seen. The hand may be a petit sec, or NOTHING."""
    said = () if bids is None else read_bids(bids)
    if GARDE_CONTRE in said:
        raise IllegalError(_("A garde contre ends the auction: there is nothing left to bid."))
    if len(said) >= settings.players:
        raise IllegalError(
            _(
                "Give only the bids before yours: {count} is too many at {players} players.",
                count=len(said),
                players=settings.players,
            )
        )
    me = len(said) if seat is None else within("seat", seat, 1, settings.players) - 1
    if said and len(said) != me:
        raise OptionError(
            _(
                "Seat {seat} needs a bid for each earlier seat: {due}, not {count}.",
                seat=seat,
                due=me,
                count=len(said),
            )
        )
    if imposed and any(said):
        raise OptionError(_("With an imposed contract nobody else bids."))
    auction = Position(empty_table(settings.players, settings.rules, said or (PASS,) * me))
    hands = tuple(hand if other == me else NOTHING for other in range(settings.players))
    return replace(auction.record, hands=hands, imposed=bool(imposed))


def bidding_job(record: Record, settings: Settings) -> Job:
    """The job of a seat that is about to bid, with an option for each open bid."""
    return job_of_the_bids(Search.of(Position(record), settings, Engine()))


def _with_calls(evaluation: Evaluation, bids: BidRace, deals: range) -> Evaluation:
    """Only the deals where the contract stands are played again, since no call changes the rest."""
    job = bids.jobs[0]
    contract = read_bid(str(evaluation.contract))
    cards = list(callable_cards(evaluation.hand))
    options = [Option(job.lineup, contract, card) for card in cards]
    race = Race(replace(job, options=options, taker_only=True), bids.engine)
    race.run(deals)
    when_outbid = bids.score_when_outbid(contract)
    ranked = sorted(race.options, key=lambda n: (-race.deals[n], -race.mean(n).value))
    calls = {CODE[cards[n]]: race.score(n).plus(when_outbid) for n in ranked}
    return replace(evaluation, calls=calls, call_deals=len(deals))


def _samples(job: Job, evaluation: Evaluation, count: int) -> tuple[Game, ...]:
    """The first deals, played with the best bid that takes."""
    if not count:
        return ()
    from tarot_sim.analysis.games.playing import games_of  # which imports the solver

    games = games_of(job.trying([read_bid(evaluation.contract or PASS.code)]), range(count))
    return tuple(Game(replace(game.record, extra={"id": n})) for n, game in enumerate(games, 1))
