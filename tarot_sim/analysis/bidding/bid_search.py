"""What to bid: every bid open to the seat is played out on the same draws."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil
from typing import Unpack

import numpy as np

from tarot_sim.analysis.bidding.counts import chavey_bids, fitted_count
from tarot_sim.analysis.bidding.evaluation import BidValue, Comparison, CountAdvice, Evaluation
from tarot_sim.analysis.games.playing import games_of
from tarot_sim.analysis.games.transcript import Game
from tarot_sim.base.checks import deals_of, within
from tarot_sim.base.errors import IllegalError, OptionError
from tarot_sim.base.language import _
from tarot_sim.engine.compiled.orders import PETIT_LOST, PETIT_SAVED
from tarot_sim.engine.estimates import Estimate, difference, effective_deals, mean, rate, share
from tarot_sim.engine.jobs import Job, Option, empty_table
from tarot_sim.engine.position import judge, open_bids
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.sampling import weighed
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Moments, Tally
from tarot_sim.formats.notation import HandLike, read_bids, read_hand, read_set
from tarot_sim.game.cards import CODE, NOTHING, Cards
from tarot_sim.game.contracts import BIDS, DEFAULT_LEVEL, GARDE_CONTRE, HAND_SIZE, PASS
from tarot_sim.game.records import Record
from tarot_sim.game.rules import RulesLike
from tarot_sim.jit.structs import to_words
from tarot_sim.kernel.auction import callable_cards
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.players.club.chavey import chavey_count, chavey_shortness

DEFAULT_DEALS, FIRST_LOOK, PRECISION_CAP, MOST_DEALS = 10_000, 2000, 1_000_000, 10**9
MOST_SHOWN = 100
PLAYERS_BY_SIZE = {size: players for players, size in HAND_SIZE.items()}


def evaluate_hand(
    hand: HandLike,
    *,
    seat: int | None = None,
    bids: str | Iterable[str] | None = None,
    imposed: bool = False,
    players: int | None = None,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    opponents: str | None = None,
    deals: int | None = None,
    precision: float | None = None,
    versus: HandLike | None = None,
    show: int = 0,
    seed: int = 0,
    **where: Unpack[Where],
) -> Evaluation:
    """The expected score of a pass and of each bid open to a seat, and the best of them.

    seat: from 1; by default the seat after `bids`, which are passes by default.
    imposed: nobody else bids, and the hidden cards are uniform, as in duplicate.
    precision: play until the gap between the two best bids is known to ± so many points.
        `deals` is then the most that are played.
    versus: a second hand, to compare on matched deals.
    show: how many sample games to keep.
    """
    cards = (
        read_set(hand, [HAND_SIZE[within("players", players, 3, 5)]])
        if players is not None
        else read_hand(hand)
    )
    settings = Settings.checked(PLAYERS_BY_SIZE[len(cards)], rules, level, seed, opponents)
    position = position_to_bid(cards, seat, bids, imposed, settings)
    twin = NOTHING if versus is None else read_set(versus, [len(cards)])
    planned, engine = planned_deals(deals, precision), Engine(**where)
    within("show", show, 0, MOST_SHOWN)

    earlier, me = tuple(BIDS[bid] for bid in position.bids), len(position.bids)
    blank = Evaluation(cards, me + 1, earlier, imposed, settings, precision=precision)
    if is_petit_sec(cards):
        return blank
    if twin == cards or is_petit_sec(twin):
        raise OptionError(_("The second hand must differ from the first, and not be a petit sec."))
    job = bidding_job(position, settings, imposed)
    evaluation = _evaluate(blank, job, planned, engine)
    if twin:
        twin_job = weighed(replace(job, twin=twin))
        twin_job = replace(twin_job, candidates=job.candidates)  # or the draws would not match
        evaluation = _compare(evaluation, job, twin_job, engine)
    if settings.players == 5 and evaluation.contract:
        evaluation = _with_calls(evaluation, job, engine)
    return replace(evaluation, games=_samples(job, evaluation, show))


def planned_deals(deals: int | None, precision: float | None) -> range:
    if precision is not None and not precision > 0:
        raise OptionError(_("The precision must be above 0, not {value}.", value=precision))
    default = DEFAULT_DEALS if precision is None else PRECISION_CAP
    return deals_of(default if deals is None else deals, MOST_DEALS)


def position_to_bid(
    hand: Cards,
    seat: int | None,
    bids: str | Iterable[str] | None,
    imposed: bool,
    settings: Settings,
) -> Record:
    """The position of a seat that is about to bid."""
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
    position = empty_table(settings.players, settings.rules, said or (PASS,) * me)
    judge(position)
    hands = tuple(hand if other == me else NOTHING for other in range(settings.players))
    return replace(position, hands=hands, imposed=imposed)


def bidding_job(position: Record, settings: Settings, imposed: bool = False) -> Job:
    me = len(position.bids)
    options = [Option(settings.lineup(me), bid) for bid in open_bids(position)]
    return weighed(Job(position, options, settings.seed, me, imposing=imposed, describing=True))


def _tallies(options: int) -> list[Tally]:
    tallies = [Tally([("score", n) for n in range(options)])]
    for n in range(options):
        keys = {"takes": 2, "petit": 3, "petit_au_bout": 3, "poignee": 2, "chien_bouts": 2}
        tallies.append(Tally([("made", n), ("halves", n)], {(k, n): v for k, v in keys.items()}))
        tallies.append(Tally(by={("takes", n): 2, ("bouts_won", n): 4, ("halves", n): 183}))
    return tallies


def two_best(scores: Moments) -> tuple[int, int, Estimate]:
    best, second, *_others = np.argsort(-scores.first[1:], kind="stable").tolist() * 2
    gap = mean(scores, {("score", best): 1, ("score", second): -1})
    return best, second, gap


def _evaluate(blank: Evaluation, job: Job, planned: range, engine: Engine) -> Evaluation:
    tallies = _tallies(len(job.options))
    played = len(planned[:FIRST_LOOK] if blank.precision else planned)
    moments = engine.tally(job, planned[:played], tallies)
    # Stop on the interval's width alone: stopping once a bid looks better would invent winners.
    while blank.precision and played < len(planned):
        shortfall = (two_best(moments[0])[2].margin / blank.precision) ** 2
        if shortfall <= 1:
            break
        more = planned[played : ceil(min(1.05 * shortfall, 10) * played)]
        moments = [a + b for a, b in zip(moments, engine.tally(job, more, tallies), strict=True)]
        played += len(more)

    scores, names = moments[0], [BIDS[bid] for bid in open_bids(job.position)]
    if not scores.weight:
        raise IllegalError(_("No deal was found that fits this position."))
    values = [
        _value(n, name, scores, *moments[1 + 2 * n : 3 + 2 * n]) for n, name in enumerate(names)
    ]
    best, second, gap = two_best(scores)
    contract = 1 + int(np.argmax(scores.first[2:])) if names[1:] else None
    chavey, count = _counts(blank.hand, blank.settings.players, names)
    return replace(
        blank,
        deals=played,
        effective_deals=float(effective_deals(scores)),
        options=tuple(values),
        recommendation=names[best],
        runner_up=names[second] if contract else None,
        gap=gap if contract else None,
        chavey=chavey,
        count=count,
        contract=names[contract] if contract else None,
        chances=_chances(moments[1 + 2 * contract][1]) if contract else {},
    )


def _value(n: int, bid: str, scores: Moments, details: Moments, points: Moments) -> BidValue:
    score = mean(scores, ("score", n))
    if bid == BIDS[PASS]:
        return BidValue(bid, score)
    stands = details[1].pooled()
    return BidValue(
        bid,
        score,
        outbid=share(details[0].pooled(), details.pooled()),
        made=rate(stands, ("made", n)),
        points=mean(stands, {("halves", n): 0.5}),
        distribution=points[1].weight / max(float(stands.weight), 1),
    )


def _chances(taken: Moments) -> dict[str, Estimate]:
    """From cells by the Petit's fate, the petit au bout, the poignée and the chien's bouts."""
    everything = taken.pooled()
    return {
        "petit_lost": share(taken[PETIT_LOST].pooled(), taken[PETIT_SAVED:].pooled()),
        "petit_au_bout": share(taken[:, 1].pooled(), everything),
        "poignee": share(taken[:, :, 1].pooled(), everything),
        "bout_in_chien": share(taken[:, :, :, 1].pooled(), everything),
    }


def _counts(hand: Cards, players: int, open_names: list[str]) -> tuple[CountAdvice, CountAdvice]:
    def advice(points: int, bid: int) -> CountAdvice:
        return CountAdvice(points, BIDS[bid] if BIDS[bid] in open_names else BIDS[PASS])

    chavey, fitted, words = (
        chavey_count(hand),
        fitted_count(players),
        np.array(to_words(hand), np.uint64),
    )
    return (
        advice(chavey, int(chavey_bids(players, chavey, chavey + chavey_shortness(hand)))),
        advice(int(fitted.of(words)), int(fitted.bids(words))),
    )


def _compare(first: Evaluation, job: Job, twin_job: Job, engine: Engine) -> Evaluation:
    deals = range(first.deals)
    other = _evaluate(replace(first, hand=twin_job.twin, precision=None), twin_job, deals, engine)
    # Each hand weighs a deal differently, so the pairing needs products across the two runs.
    names, size = [option.bid for option in first.options], len(job.options) + 1
    sums, products = np.zeros(2 * size), np.zeros((2 * size, 2 * size))
    for pieces in zip(engine.outcomes(job, deals), engine.outcomes(twin_job, deals), strict=True):
        rows = np.hstack([np.c_[np.ones(len(p)), p["score"]] * p["weight"][:, :1] for p in pieces])
        sums, products = sums + rows.sum(0), products + np.einsum("ni,nj->ij", rows, rows)

    def gain(ours: str | None, theirs: str | None) -> Estimate:
        places = [1 + names.index(str(bid)) for bid in (ours, theirs)]
        return difference(sums, products, (size + places[1], size), (places[0], 0))

    gains = {name: gain(name, name) for name in names}
    return replace(
        first, versus=Comparison(other, gains, gain(first.recommendation, other.recommendation))
    )


def _with_calls(evaluation: Evaluation, job: Job, engine: Engine) -> Evaluation:
    cards, bid = list(callable_cards(evaluation.hand)), BIDS.index(str(evaluation.contract))
    job = replace(job, options=[Option(job.options[0].lineup, bid, card) for card in cards])
    deals = range((evaluation.deals + 1) // 2)
    (scores,) = engine.tally(job, deals, [Tally([("score", n) for n in range(len(cards))])])
    calls = [(CODE[card], mean(scores, ("score", n))) for n, card in enumerate(cards)]
    return replace(
        evaluation, calls=dict(sorted(calls, key=lambda c: -c[1].value)), call_deals=len(deals)
    )


def _samples(job: Job, evaluation: Evaluation, count: int) -> tuple[Game, ...]:
    """The first deals, played with the best bid that takes."""
    if not count:
        return ()
    games = games_of(job.trying([BIDS.index(evaluation.contract or "pass")]), range(count))
    return tuple(Game.of(replace(game.record, extra={"id": n})) for n, game in enumerate(games, 1))
