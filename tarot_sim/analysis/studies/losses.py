"""What a bidding method loses against the advice of `evaluate_hand`."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count, islice
from random import Random

import numpy as np

from tarot_sim.analysis.bidding.bid_search import bidding_job, position_to_bid
from tarot_sim.analysis.bidding.counts import Count, bids_by_thresholds
from tarot_sim.engine.estimates import Estimate, mean_of
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.position import open_bids
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.sampling import fresh
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Tally
from tarot_sim.game.cards import Cards
from tarot_sim.game.ceremony import deal_by_hand
from tarot_sim.game.contracts import PASS
from tarot_sim.game.records import Record
from tarot_sim.jit.structs import to_words
from tarot_sim.kernel.dealing import is_petit_sec
from tarot_sim.players.club.chavey import chavey_count, chavey_shortness

Method = Callable[[Record], int]
# Below this share of the lowest threshold of a good count, a hand is taken to be a pass.
HOPELESS = 0.8
MOST_HANDS_SEEN = 200


def hand_to_bid(position: Record) -> Cards:
    return position.hands[len(position.bids)]


def by_chavey(thresholds: tuple[int, ...]) -> Method:
    def bid(position: Record) -> int:
        points = chavey_count(hand := hand_to_bid(position))
        return int(bids_by_thresholds(thresholds, points, points + chavey_shortness(hand)))

    return bid


def by_count(fitted: Count) -> Method:
    return lambda position: int(fitted.bids(np.array(to_words(hand_to_bid(position)), np.uint64)))


def _contenders(
    settings: Settings, methods: Mapping[str, Method], screen: Count, wanted: int
) -> Iterator[Record]:
    """Fresh hands, for each seat in turn after passes, that anyone might bid."""
    chance = Random(f"losses {settings.seed}")
    for number in islice(count(), MOST_HANDS_SEEN * wanted):
        hand = deal_by_hand(chance, settings.players).hands[0]
        if not is_petit_sec(hand):
            position = position_to_bid(hand, number % settings.players + 1, None, False, settings)
            hopeful = screen.of(np.array(to_words(hand), np.uint64)) >= HOPELESS * min(
                screen.thresholds
            )
            if hopeful or any(method(position) != PASS for method in methods.values()):
                yield position


def _scores(job: Job, engine: Engine, bids: list[int], deals: range) -> dict[int, float]:
    (sums,) = engine.tally(
        job.trying(bids), deals, [Tally([("score", n) for n in range(len(bids))])]
    )
    return dict(zip(bids, sums.first[1:] / max(float(sums.weight), 1), strict=True))


def losses(
    settings: Settings,
    methods: Mapping[str, Method],
    screen: Count,
    hands: int,
    deals: int,
    engine: Engine,
) -> dict[str, tuple[Estimate, int]]:
    """For each method, its mean loss, over the hands that it or the advice would bid, and how many.

    The advice is chosen on some deals and scored on others. Each hand has deals of its own.
    """
    lost: dict[str, list[float]] = {name: [] for name in methods}
    for number, position in enumerate(islice(_contenders(settings, methods, screen, hands), hands)):
        job, bids = bidding_job(position, settings), open_bids(position)
        found = _scores(job, engine, bids, fresh(deals, 2 * number + 10))
        advice = max(found, key=found.__getitem__)
        said = {
            name: bid if (bid := method(position)) in bids else PASS
            for name, method in methods.items()
        }
        disputed = sorted({advice, *said.values()})
        again = (
            _scores(job, engine, disputed, fresh(deals, 2 * number + 11)) if disputed[1:] else found
        )
        for name, bid in said.items():
            if bid != PASS or advice != PASS:
                lost[name].append(again[advice] - again[bid])
    return {name: (mean_of(np.array(values)), len(values)) for name, values in lost.items()}
