"""Hands with every open bid played out, and the gradient that fits the bidder to them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Annotated, Any

import numpy as np

from tarot_sim.engine.draws.by_bids import by_resampling
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.lineups import Lineup
from tarot_sim.engine.run.runner import Engine
from tarot_sim.game.cards import Cards
from tarot_sim.game.conditions import Condition
from tarot_sim.game.contracts import BIDS, GARDE, GARDE_CONTRE, PASS, Bid
from tarot_sim.game.records import empty_table
from tarot_sim.game.rules import FFT
from tarot_sim.jit.lowering.linking import for_processor
from tarot_sim.jit.structs import Records, Struct, item, new
from tarot_sim.jit.vectors import WIDTH, score
from tarot_sim.kernel.scoring import PETIT_AU_BOUT, SIGN, taker_share
from tarot_sim.kernel.table import BidsBySeat
from tarot_sim.players.expert import bidder as bidding
from tarot_sim.players.expert.bidder import BONUSES, ELSEWHERE, GAIN, LOSS, MADE, OUTBID, OUTPUTS
from tarot_sim.players.expert.scale import SCORE_SCALE
from tarot_sim.players.levels import shipped_counts
from tarot_sim.position.position import open_bids
from training.gradient import Float32, by_output, by_sums, flat, nudge, nudge_output

# Most hands are a plain pass, so a share of the lessons is dealt above a Chavey count, given as a
# fraction of the one that starts a garde.
FLOORS = {0.0: 0.25, 0.62: 0.45, 0.95: 0.22, 1.15: 0.08}
CANDIDATES = 3
UNASKED = 1e9


class Lesson(Struct):
    hand: Cards
    seat: int
    bids: BidsBySeat
    weight: float
    targets: Annotated[list[float], OUTPUTS]  # UNASKED where this deal says nothing


class Gradient(Struct):
    rows: Annotated[list[Float32], bidding.HoldingFacts.end_row * WIDTH]
    output: Annotated[list[Annotated[list[Float32], WIDTH]], OUTPUTS]


def auctions(players: int) -> Iterator[tuple[Bid, ...]]:
    """Everything that a seat can hear before its turn."""
    for seat in range(players):
        for bids in product(BIDS[:GARDE_CONTRE], repeat=seat):
            said = [bid for bid in bids if bid != PASS]
            if said == sorted(set(said)):
                yield bids


def gather(lineup: Lineup, hands: int, seed: int, engine: Engine) -> Records:
    players = len(lineup.bidders)
    jobs = []
    for bids in auctions(players):
        position = empty_table(players, FFT, bids)
        options = [Option(lineup, bid) for bid in open_bids(position)]
        jobs.append(
            by_resampling(Job(position, options, seed, len(bids), describing=True), CANDIDATES)
        )
    # Common auctions get most of the lessons, and rare ones more than their share.
    shares = np.array([job.weight_unit for job in jobs]) ** 0.6
    lessons = []
    first = 0
    for (job, part), (floor, floor_share) in product(
        zip(jobs, shares / shares.sum(), strict=True), FLOORS.items()
    ):
        deals = range(first, first := first + max(round(hands * part * floor_share), 20))
        strong = replace(
            job,
            given=(
                Condition(
                    job.subject,
                    "chavey",
                    round(floor * shipped_counts("chavey")[players].thresholds[GARDE - 1]),
                ),
            ),
        )
        lessons.append(_lessons(strong, np.concatenate([*engine.outcomes(strong, deals)])))
    return np.concatenate(lessons)


def _lessons(job: Job, outcomes: Records) -> Records:
    outcomes = outcomes[outcomes["weight"][:, 0] > 0]
    lessons = new(Lesson, len(outcomes))
    seat = job.subject
    players = job.record.players
    lessons["hand"] = outcomes["hand"][:, 0]
    lessons["seat"] = seat
    lessons["bids"][:, :seat] = job.record.bids
    lessons["weight"] = (
        np.minimum(outcomes["weight"][:, 0] / outcomes["weight"].sum() * outcomes.size, 4)
        if len(outcomes)
        else 0
    )
    targets = lessons["targets"]
    multipliers = np.array((0, *FFT.multipliers))
    targets[:] = UNASKED
    for option, rows in zip(job.options, outcomes.T, strict=True):
        bid = int(option.choice)
        takes = rows["takes"] > 0
        made = rows["made"] > 0
        share = np.where(
            takes,
            taker_share(players, rows["partner"] > 0),
            np.where(rows["partner"] == seat + 1, 1, -1),
        )
        petit = PETIT_AU_BOUT * np.array(SIGN.values)[rows["petit_au_bout"]]
        unit = (
            np.where(made, 1, -1) * (FFT.base_points + (abs(rows["margin_halves"]) + 1) // 2)
            + petit
        )
        multiplied = share * unit / bidding.POINTS_PER_UNIT
        bonuses = (
            rows["score"] / bidding.POINTS_PER_UNIT - multiplied * multipliers[rows["contract"]]
        )
        targets[:, BONUSES + bid] = bonuses
        for contract in range(bid + 1, 5):
            targets[:, ELSEWHERE[bid] + contract] = multiplied * (rows["contract"] == contract)
        if bid != PASS:
            targets[takes, MADE + bid] = made[takes]
            targets[takes & made, GAIN + bid] = multiplied[takes & made]
            targets[takes & ~made, LOSS + bid] = -multiplied[takes & ~made]
        if PASS < bid < GARDE_CONTRE:
            targets[:, OUTBID + bid] = ~takes
    return lessons


@for_processor
def study(
    lessons: Records, order: Any, skills: Records, gradients: Records, sheets: Records
) -> None:
    """Add the gradient of these lessons' log-likelihood."""
    weights = item(skills, 0).bidding
    gradient = item(gradients, 0)
    sheet = item(sheets, 0)
    for place in range(len(order)):
        lesson: Lesson = item(lessons, order[place])
        bidding.observe(lesson.hand, lesson.seat, lesson.bids, sheet)
        sums = bidding.weigh_hand(weights, sheet)
        slopes = flat()
        for output in range(OUTPUTS):
            if lesson.targets[output] != UNASKED:
                guess = score(sums, weights.output[output]) / SCORE_SCALE
                if MADE < output <= MADE + 4 or OUTBID < output < OUTBID + 4:
                    guess = 1 / (1 + np.exp(-guess))
                # Bonuses swing by hundreds of points, and would drown the rest.
                care = 0.1 if BONUSES <= output < BONUSES + 5 else 1.0
                error = care * lesson.weight * (lesson.targets[output] - guess)
                nudge_output(gradient.output[output], by_output(sums, error))
                slopes = slopes + by_sums(sums, weights.output[output], error)
        nudge(gradient.rows, sheet.hand, slopes)
        for suit in range(4):
            nudge(gradient.rows, sheet.suits[suit], slopes)


@for_processor
def predict(lessons: Records, skills: Records, sheets: Records, chances: Any) -> None:
    """Fill in each contract's predicted chance of being made."""
    weights = item(skills, 0).bidding
    sheet = item(sheets, 0)
    for place in range(len(lessons)):
        lesson: Lesson = item(lessons, place)
        bidding.observe(lesson.hand, lesson.seat, lesson.bids, sheet)
        sums = bidding.weigh_hand(weights, sheet)
        for bid in range(1, 5):
            chances[place, bid - 1] = (
                bidding.chance(score(sums, weights.output[MADE + bid])) / bidding.CERTAIN
            )
