"""What a bidding method or a rule of thumb loses against the advice."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from tarot_sim.analysis.advice.best_choice import search_best
from tarot_sim.analysis.bid.count_advice import bid_by, points_of
from tarot_sim.analysis.bid.search import bidding_job, record_to_bid
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.analysis.studies.maxims import DEPARTURES, MAXIMS
from tarot_sim.analysis.studies.situations import situations
from tarot_sim.engine.draws.by_bids import fresh
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.estimates import Estimate, mean_of
from tarot_sim.engine.stats.race import Race
from tarot_sim.formats.choices import Move
from tarot_sim.game.ceremony import deal_by_hand
from tarot_sim.game.contracts import CALL, CARD, DISCARD, PASS, Bid, Phase
from tarot_sim.game.counts import Count
from tarot_sim.game.records import Record
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.position.position import Position, open_bids

BiddingRule = Callable[[Record], Bid]  # for the seat that speaks next
# Below this share of a good count's lowest threshold, a hand is a pass. More would miss real bids.
SURE_PASS = 0.8
MOST_HANDS_SEEN = 200  # for each one that is wanted
FIRST_BATCH = 10  # of fresh deals: each hand takes two

# For each position: the playouts of the search, and of all the work. With more, the advice would
# be better, and measured on fewer positions.
SEARCH_PLAYOUTS = {CALL: 1600, DISCARD: 1200, CARD: 4000}
WHOLE_COST = {CALL: 2400, DISCARD: 6500, CARD: 5300}
SCORING_DEALS = 160
SCORING = 8  # their batch of fresh deals
FEWEST_POSITIONS = 10
MOST_POSITIONS = 2000
DEALS_FOR_A_POSITION = 200
SEEN_FOR_A_DEPARTURE = 15  # positions, at most, for each one that is wanted


class Loss(NamedTuple):
    """A method's mean loss, over the hands that it or the advice would bid."""

    points: Estimate
    hands: int


@dataclass(frozen=True)
class MaximLosses:
    """Each rule's loss on the advice, and each departure's on the doctrine of the écart."""

    losses: dict[str, Loss]  # the smallest first
    departures: dict[str, Loss]
    positions: int


def by_count(count: Count) -> BiddingRule:
    """The rule that bids as a count says."""
    return lambda record: bid_by(count, record.hands[len(record.bids)], open_bids(record))


def _contenders(
    settings: Settings, methods: Mapping[str, BiddingRule], screen: Count, wanted: int
) -> Iterator[Record]:
    """Fresh hands, for each seat in turn after passes, that anyone might bid."""
    chance = Random(f"losses {settings.seed}")
    for number in range(MOST_HANDS_SEEN * wanted):
        hand = deal_by_hand(chance, settings.players).hands[0]
        if is_petit_sec(hand):
            continue
        record = record_to_bid(hand, number % settings.players + 1, None, False, settings)
        is_hopeful = points_of(screen, hand) >= SURE_PASS * min(screen.thresholds)
        if is_hopeful or any(method(record) != PASS for method in methods.values()):
            yield record


def _bid_scores(job: Job, engine: Engine, bids: list[Bid], deals: range) -> dict[Bid, float]:
    race = Race(job.trying(bids), engine)
    race.play(deals, race.options)
    return {bid: race.mean(option).value for option, bid in enumerate(bids)}


def losses(
    settings: Settings,
    methods: Mapping[str, BiddingRule],
    screen: Count,
    hands: int,
    deals: int,
    engine: Engine,
) -> dict[str, Loss]:
    """Each method's loss. The advice is chosen on some deals and scored on others."""
    lost: dict[str, list[float]] = {name: [] for name in methods}
    for number, record in enumerate(islice(_contenders(settings, methods, screen, hands), hands)):
        job = bidding_job(record, settings)
        batch = FIRST_BATCH + 2 * number
        scores = _bid_scores(job, engine, open_bids(record), fresh(deals, batch))
        advice = max(scores, key=scores.__getitem__)
        said = {name: method(record) for name, method in methods.items()}
        disputed = sorted({advice, *said.values()})
        if len(disputed) > 1:
            scores = _bid_scores(job, engine, disputed, fresh(deals, batch + 1))
        for name, bid in said.items():
            if bid != PASS or advice != PASS:
                lost[name].append(scores[advice] - scores[bid])
    return {name: Loss(mean_of(np.array(values)), len(values)) for name, values in lost.items()}


def _means(values: dict[str, list[float]]) -> dict[str, Loss]:
    known = {name: found for name, found in values.items() if len(found) >= FEWEST_POSITIONS}
    means = {name: Loss(mean_of(np.array(found)), len(found)) for name, found in known.items()}
    return dict(sorted(means.items(), key=lambda item: item[1].points.value))


def _move_scores(search: Search, moves: list[Move]) -> list[float]:
    distinct = list(dict.fromkeys(moves))
    played = search.play(distinct, fresh(SCORING_DEALS, SCORING))
    return [float(played.score(distinct.index(move)).value) for move in moves]


def _search(seen: Position, number: int, settings: Settings, engine: Engine) -> Search:
    """The search of a position, on deals of its own, so that errors are independent."""
    return Search.of(seen, replace(settings, seed=settings.seed ^ number), engine)


def _departures(settings: Settings, wanted: int, engine: Engine) -> dict[str, Loss]:
    """What each departure loses. A bare Dame is rare, so each goes on until it has enough."""
    maxims = MAXIMS[DISCARD]
    lost: dict[str, list[float]] = {name: [] for name in DEPARTURES}
    if settings.players != 5:
        del lost["from_the_called_suit"]
    met = situations(settings, DISCARD, None, wanted * DEALS_FOR_A_POSITION)
    for number, seen in enumerate(islice(met, wanted * SEEN_FOR_A_DEPARTURE)):
        short = [name for name, found in lost.items() if len(found) < wanted]
        if not short:
            break
        doctrine = maxims["doctrine"](seen)
        others = {name: move for name in short if (move := maxims[name](seen)) and move != doctrine}
        if doctrine and others:
            search = _search(seen, number, settings, engine)
            usual, *scores = _move_scores(search, [doctrine, *others.values()])
            for name, score in zip(others, scores, strict=True):
                lost[name].append(usual - score)
    return _means(lost)


def maxim_losses(
    settings: Settings, phase: Phase, playouts: float, engine: Engine
) -> MaximLosses | None:
    """Each rule's loss. The advice is chosen on some deals, and scored with the rules on others."""
    wanted = min(round(playouts / WHOLE_COST[phase]), MOST_POSITIONS)
    if wanted < FEWEST_POSITIONS:
        return None
    rules = {name: maxim for name, maxim in MAXIMS[phase].items() if name not in DEPARTURES}
    lost: dict[str, list[float]] = {name: [] for name in rules}
    met = list(islice(situations(settings, phase, None, wanted * DEALS_FOR_A_POSITION), wanted))
    for number, seen in enumerate(met):
        search = _search(seen, number, settings, engine)
        chosen = {name: move for name, rule in rules.items() if (move := rule(seen)) is not None}
        advice = search_best(search, playouts=SEARCH_PLAYOUTS[phase], also=list(chosen.values()))
        best, *scores = _move_scores(search, [advice.options[0].choice, *chosen.values()])
        for name, score in zip(chosen, scores, strict=True):
            lost[name].append(best - score)
    losses = _means(lost)
    if not losses:
        return None
    departures = _departures(settings, wanted, engine) if phase == DISCARD else {}
    return MaximLosses(losses, departures, len(met))
