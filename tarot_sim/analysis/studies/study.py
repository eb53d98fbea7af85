"""Plays the deals behind a report."""

from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import product
from math import ceil
from operator import add

import pandas as pd

from tarot_sim.analysis.games.playing import simulation_job
from tarot_sim.analysis.match.search import duplicate_job
from tarot_sim.analysis.simulation.result import BY_CONTRACT
from tarot_sim.analysis.studies import success
from tarot_sim.analysis.studies.count_fitting import (
    Worths,
    fit_count,
    published_unless_beaten,
    worths_in,
)
from tarot_sim.analysis.studies.losses import Loss, MaximLosses, by_count, losses, maxim_losses
from tarot_sim.analysis.studies.survey import ATOUT_VALUES, Sample, Survey
from tarot_sim.analysis.studies.thresholds import Thresholds
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.tallies import Moments, Tally, merged
from tarot_sim.game.contracts import BIDS, CALL, CARD, CONTRACTS, DISCARD, MOST_PLAYERS, PASS, Phase
from tarot_sim.game.counts import NEVER, Count
from tarot_sim.game.records import Json
from tarot_sim.players.levels import player_of, shipped_counts

# How the played deals are shared out.
SHARES = {
    "table": 0.08,
    "people": 0.02,
    "success": 0.15,
    "survey": 0.2,
    "grid": 0.07,
    "losses": 0.11,
    "maxims": 0.35,
    "levels": 0.02,
}
LARGEST_SAMPLE = 600_000  # hands to fit to; more would fit a little better, in more memory
FEWEST_FOR_FITTING = 5000
FEWEST_FOR_LOSSES = 10  # hands, and deals for each
MOST_LOSS_HANDS = 400
PLAYOUTS_A_LOSS_DEAL = 6
LEVELS_COMPARED = ("random", "beginner", "club", "expert")

AT_THE_TABLE = {
    "success": success.BY_CELL,
    "contracts": Tally(["made", "score"], {"contract": len(BIDS), "taker": MOST_PLAYERS + 1}),
    "seats": Tally([f"score_{seat + 1}" for seat in range(MOST_PLAYERS)]),
    "events": Tally(
        by={
            "takes": 2,
            "attack_poignee": 4,
            "defence_poignee": 4,
            "petit_au_bout": 3,
            "sweep": 3,
            "announced": 2,
        }
    ),
    "call": Tally(["made", "score"], {"takes": 2, "partner": 2}),
    "petit": Tally(by={"petit": 3, "petit_au_bout": 3, "atouts": ATOUT_VALUES}),
    "chien": Tally(
        ["made", "chien_halves", "chien_atouts"], {"contract": len(BIDS), "chien_bouts": 3}
    ),
}


@dataclass(frozen=True)
class BiddingStudy:
    """Everything that comes from playing each bid on the same hands."""

    by_seat: list[Thresholds]
    any_seat: Thresholds
    worths: Worths
    methods: dict[str, Count]  # `chavey`, the same `refitted`, and the `count` that was fitted
    losses: dict[str, Loss]  # of each method
    loss_deals: int


@dataclass(frozen=True)
class Study:
    """All the figures of a report."""

    settings: Settings
    deals: int
    table: dict[str, Moments]  # of AT_THE_TABLE
    success: pd.DataFrame
    bidding: BiddingStudy | None = None
    levels: dict[tuple[str, str], Moments] | None = None  # by the attack's and the defence's
    source: Json | None = None  # the settings stored in a saved simulation
    people: Moments | None = None  # the contracts at a table of `people`
    maxims: dict[Phase, MaximLosses | None] = field(default_factory=dict)


def conduct(settings: Settings, deals: int, engine: Engine) -> Study:
    """Play about so many deals in all, and gather the figures of a report."""
    played = 0

    def advance(done: int, _planned: int) -> None:
        nonlocal played
        played += done
        engine.progress(done, 0)

    engine.progress(0, deals)
    counting = replace(engine, progress=advance)
    at_the_table = range(max(round(SHARES["table"] * deals), 1))
    table = counting.tallies(simulation_job(settings, describing=True), at_the_table, AT_THE_TABLE)
    cells = success.both_auctions(settings, round(SHARES["success"] * deals), counting)
    advised = settings.among_the_usual_opponents()
    bidding = _study_bidding(advised, deals, counting)
    levels = compare_levels(settings, SHARES["levels"] * deals, counting)
    as_people = replace(settings, level=player_of("people", settings.players))
    their_deals = range(max(round(SHARES["people"] * deals), 1))
    people = counting.tally(simulation_job(as_people), their_deals, BY_CONTRACT)
    phases = (CALL, DISCARD, CARD) if settings.players == 5 else (DISCARD, CARD)
    playouts = SHARES["maxims"] * deals / len(phases)
    maxims = {phase: maxim_losses(advised, phase, playouts, counting) for phase in phases}
    made = success.tabulate(settings, cells)
    return Study(settings, played, table, made, bidding, levels, people=people, maxims=maxims)


def compare_levels(
    settings: Settings, playouts: float, engine: Engine
) -> dict[tuple[str, str], Moments]:
    """The results of each level's attack against each level's defence, on the same contracts."""
    pairings = list(product(LEVELS_COMPARED, LEVELS_COMPARED))
    player = {name: player_of(name, settings.players) for name in LEVELS_COMPARED}
    pairs = [(player[attack], player[defence]) for attack, defence in pairings]
    job = duplicate_job(settings, pairs)
    tallies = {
        pairing: Tally(["made", "margin_halves"], {"takes": 2}, option)
        for option, pairing in enumerate(pairings)
    }
    found = engine.tallies(job, range(max(round(playouts / len(pairings)), 1)), tallies)
    return {pairing: moments.where(takes=True) for pairing, moments in found.items()}


def _survey_seat(
    survey: Survey, settings: Settings, hands: int, engine: Engine
) -> tuple[Thresholds, Sample]:
    """One seat's thresholds from all its hands, and a sample of those hands."""
    step = ceil(hands * settings.players / LARGEST_SAMPLE)
    found: dict[str, Moments] = {}
    samples = []
    seen = 0  # so that the sample does not depend on how the deals were cut up
    for sample, tallied in survey.samples(hands, engine):
        found = merged(found, tallied) if found else tallied
        samples.append(sample.thinned(-seen % step, step))
        seen += len(sample.hands)
    found["atouts"] = survey.filled_in(found["atouts"], hands, engine)
    thresholds = Thresholds(settings, survey.job.record.bids, survey.bids, hands, found)
    return thresholds, Sample.joined(samples)


def _study_bidding(settings: Settings, deals: int, engine: Engine) -> BiddingStudy | None:
    players = settings.players
    hands = round(SHARES["survey"] * deals / len(BIDS) / players)
    if hands * players < FEWEST_FOR_FITTING:
        return None
    surveys = [Survey.after([PASS] * seat, settings) for seat in range(players)]
    surveyed = [_survey_seat(survey, settings, hands, engine) for survey in surveys]
    by_seat = [thresholds for thresholds, _sample in surveyed]
    sample = Sample.joined(sample for _thresholds, sample in surveyed)

    fitted = published_unless_beaten(fit_count(sample), shipped_counts("fitted")[players], sample)
    pooled = reduce(merged, (thresholds.by for thresholds in by_seat))
    pooled["count"] = sample.by_count(fitted)
    grid_hands = round(hands * SHARES["grid"] / SHARES["survey"])
    grid = reduce(add, (survey.grid(grid_hands, engine) for survey in surveys))
    any_seat = Thresholds(settings, None, surveys[0].bids, hands * players, pooled, grid)

    chavey = shipped_counts("chavey")[players]
    crossings = any_seat.curves("chavey").crossings()
    starts = {crossing.above: ceil(crossing.at.value) for crossing in crossings}
    refitted = Count(chavey.terms, tuple(starts.get(bid, NEVER) for bid in CONTRACTS))
    methods = {"chavey": chavey, "refitted": refitted, "count": fitted}
    playouts = SHARES["losses"] * deals
    loss_hands = min(max(round(playouts**0.5 / 4), FEWEST_FOR_LOSSES), MOST_LOSS_HANDS)
    loss_deals = max(round(playouts / loss_hands / PLAYOUTS_A_LOSS_DEAL), FEWEST_FOR_LOSSES)
    rules = {name: by_count(count) for name, count in methods.items()}
    lost = losses(settings, rules, fitted, loss_hands, loss_deals, engine)
    return BiddingStudy(by_seat, any_seat, worths_in(sample), methods, lost, loss_deals)
