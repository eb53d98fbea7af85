"""Plays the deals behind a report, or reads them from a saved simulation."""

import json
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from operator import add
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import parquet

from tarot_sim.analysis.batches import rows
from tarot_sim.analysis.batches.match import duplicate_job
from tarot_sim.analysis.bidding.counts import Count
from tarot_sim.analysis.games.playing import simulation_job
from tarot_sim.analysis.studies import success
from tarot_sim.analysis.studies.losses import by_chavey, by_count, losses
from tarot_sim.analysis.studies.survey import (
    ATOUTS,
    COUNTS,
    Sample,
    Survey,
    best_thresholds,
    fit_count,
)
from tarot_sim.analysis.studies.thresholds import SHAPES, Thresholds
from tarot_sim.base.errors import FileError
from tarot_sim.base.files import reason
from tarot_sim.base.language import _
from tarot_sim.engine.estimates import Estimate
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.sampling import fresh
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Moments, Tally, sum_outcomes, unpack
from tarot_sim.game.contracts import BIDS, LEVELS, PASS
from tarot_sim.game.records import Json
from tarot_sim.players.club.chavey import THRESHOLDS

# How the played deals are shared out.
TABLE, SUCCESS, SURVEY, GRID, LOSSES, LEVEL_PAIRS = 0.1, 0.2, 0.38, 0.09, 0.17, 0.02
LARGEST_SAMPLE = 600_000  # hands kept in memory to fit to
FEWEST_FOR_FITTING = 5000
MOST_LOSS_HANDS, PLAYOUTS_A_LOSS_DEAL = 400, 6
LEVEL_PAIRINGS = list(product(range(len(LEVELS)), range(len(LEVELS))))

AT_THE_TABLE = {
    "success": success.PLAIN,
    "contracts": Tally(["made", "score"], {"contract": len(BIDS), "taker": 6}),
    "seats": Tally([f"score_{seat}" for seat in range(1, 6)]),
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
    "petit": Tally(by={"petit": 3, "petit_au_bout": 3, "atouts": ATOUTS}),
    "chien": Tally(
        ["made", "chien_halves", "chien_atouts"], {"contract": len(BIDS), "chien_bouts": 3}
    ),
}


@dataclass(frozen=True)
class Bidding:
    """Everything that comes from playing each bid on the same hands."""

    by_seat: list[Thresholds]
    any_seat: Thresholds
    sample: Sample
    count: Count
    chavey_refitted: tuple[int, ...]
    losses: dict[str, tuple[Estimate, int]]
    loss_deals: int


@dataclass(frozen=True)
class Study:
    settings: Settings
    deals: int
    table: dict[str, Moments]
    success: pd.DataFrame
    bidding: Bidding | None = None
    levels: Moments | None = None  # `made`, then the margins, for each of LEVEL_PAIRINGS
    source: Json | None = None  # the settings stored in a saved simulation


def conduct(settings: Settings, deals: int, engine: Engine) -> Study:
    played = [0]

    def advance(done: int, _planned: int) -> None:
        played[0] += done
        engine.progress(done, 0)

    engine.progress(0, deals)
    counting = replace(engine, progress=advance)
    job = simulation_job(settings, describing=True)
    table = counting.tally(job, range(max(round(TABLE * deals), 1)), [*AT_THE_TABLE.values()])
    cells = success.both_auctions(settings, round(SUCCESS * deals), counting)
    bidding = _study_bidding(settings, deals, counting)

    pairs, places = duplicate_job(settings, LEVEL_PAIRINGS), range(len(LEVEL_PAIRINGS))
    tally = Tally([(name, n) for name in ("made", "margin_halves") for n in places], {"takes": 2})
    (levels,) = counting.tally(
        pairs, range(max(round(LEVEL_PAIRS * deals / len(places)), 1)), [tally]
    )
    tables = dict(zip(AT_THE_TABLE, table, strict=True))
    return Study(settings, played[0], tables, success.tabulate(settings, cells), bidding, levels[1])


def _study_bidding(settings: Settings, deals: int, engine: Engine) -> Bidding | None:
    players = settings.players
    hands = round(SURVEY * deals / len(BIDS) / players)
    if hands * players < FEWEST_FOR_FITTING:
        return None
    surveys = [Survey.after([PASS] * seat, settings) for seat in range(players)]
    kept, by_seat, samples = min(hands, LARGEST_SAMPLE // players), [], []
    for seat, survey in enumerate(surveys):
        numbers, tallies = (
            fresh(hands, 100 + seat),
            [survey.tally(chavey=COUNTS), survey.tally(**SHAPES)],
        )
        total = np.zeros(sum(tally.size for tally in tallies))
        for piece in engine.outcomes(survey.job, numbers[:kept]):
            total += sum_outcomes(tallies, piece)
            samples.append(Sample.of(survey, piece))
        moments = zip(
            unpack(tallies, total), engine.tally(survey.job, numbers[kept:], tallies), strict=True
        )
        found = {name: a + b for name, (a, b) in zip(("chavey", "atouts"), moments, strict=True)}
        by_seat.append(Thresholds(settings, (PASS,) * seat, survey.bids, hands, found))

    sample = Sample.joined(samples)
    count = fit_count(sample)
    pooled = {
        name: reduce(add, (found.by[name] for found in by_seat)) for name in ("chavey", "atouts")
    }
    pooled["count"] = sample.by_count(count)
    grid = reduce(add, (survey.grid(round(hands * GRID / SURVEY), engine) for survey in surveys))
    any_seat = Thresholds(settings, None, surveys[0].bids, hands * players, pooled, grid)
    refitted = best_thresholds(
        sample.scores * sample.weights[:, None], sample.chavey, sample.chavey_sans
    )[0]
    methods = {
        "chavey": by_chavey(THRESHOLDS[players]),
        "refitted": by_chavey(refitted),
        "count": by_count(count),
    }
    loss_hands = min(max(round((LOSSES * deals) ** 0.5 / 4), 10), MOST_LOSS_HANDS)
    loss_deals = max(round(LOSSES * deals / loss_hands / PLAYOUTS_A_LOSS_DEAL), 10)
    lost = losses(settings, methods, count, loss_hands, loss_deals, engine)
    return Bidding(by_seat, any_seat, sample, count, refitted, lost, loss_deals)


def read_saved(path: Path, engine: Engine) -> Study:
    """What a file from `simulate` allows: freely bid contracts, and what happens at a table."""
    tallies = [*AT_THE_TABLE.values()]
    total = np.zeros(sum(tally.size for tally in tallies))
    try:
        with path.open("rb") as opened:
            file = parquet.ParquetFile(opened)
            stored = json.loads((file.schema_arrow.metadata or {})[rows.METADATA_KEY])
            if stored["format"] > rows.FORMAT:
                raise FileError(_("{path} was saved by a later tarot-sim.", path=path))
            names = ("players", "rules", "level", "seed")
            settings = Settings.checked(
                **{k: stored[k] for k in names}, defence_level=stored.get("defence_level")
            )
            engine.progress(0, file.metadata.num_rows)
            for batch in file.iter_batches():
                total += sum_outcomes(tallies, rows.to_outcomes(batch, settings.players))
                engine.progress(len(batch), 0)
    except (pa.ArrowException, KeyError, AttributeError, json.JSONDecodeError):
        raise FileError(_("{path} is not a Parquet file that simulate saved.", path=path)) from None
    except OSError as error:
        raise FileError(_("Cannot read {path}: {why}.", path=path, why=reason(error))) from None
    table = dict(zip(AT_THE_TABLE, unpack(tallies, total), strict=True))
    cells = {"free": (table["success"], table["success"].weight)}
    return Study(
        settings, file.metadata.num_rows, table, success.tabulate(settings, cells), source=stored
    )
