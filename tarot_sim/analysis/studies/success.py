"""How often contracts are made, by bouts, atouts and poignée."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Unpack

import numpy as np
import pandas as pd

from tarot_sim.analysis.studies.survey import ATOUTS, THIN
from tarot_sim.base.checks import deals_of
from tarot_sim.engine.compiled.orders import ANY, EACH_IN_TURN
from tarot_sim.engine.estimates import effective_deals, mean, rate
from tarot_sim.engine.jobs import Job, Option, empty_table
from tarot_sim.engine.position import open_bids
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.sampling import fresh
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Column, Floats, Moments, Tally
from tarot_sim.game import odds
from tarot_sim.game.contracts import BIDS, DEFAULT_LEVEL, GARDE, POIGNEE_SIZES, POIGNEES, chien_size
from tarot_sim.game.rules import RulesLike

SHAPE = (len(BIDS), 4, ATOUTS, len(POIGNEES))  # contract, bouts, atouts, poignée
PLAIN = Tally(
    ["made", "score"], dict(zip(("contract", "bouts", "atouts", "poignee"), SHAPE, strict=True))
)
EVENNESS = 0.15  # a hand's share of the deals is its chance to this power
TOWARD_POIGNEES = 0.3
Cells = tuple[Moments, Floats]  # with how many deals each cell really had


def _strata(players: int, deals: int) -> Iterator[tuple[tuple[int, int, int, int], float, int]]:
    """Each kind of hand and chien, the chance of that chien given the hand, and its deals."""
    hands = {
        cell: float(p) ** EVENNESS
        for cell in product(range(4), range(ATOUTS))
        if (p := odds.shape(players, *cell))
    }
    for (bouts, atouts), weight in hands.items():
        chiens = np.array(
            [float(odds.chien_atouts(players, atouts, n)) for n in range(chien_size(players) + 1)]
        )
        wanted = (chiens > 0) & (atouts + np.arange(len(chiens)) >= POIGNEE_SIZES[players][0])
        shares = chiens + TOWARD_POIGNEES * wanted / max(wanted.sum(), 1)
        for found in np.flatnonzero(chiens).tolist():
            part = deals * weight / sum(hands.values()) * shares[found] / shares.sum()
            yield (bouts, atouts, ANY, found), chiens[found], max(round(part), 1)


def deal_cells(settings: Settings, deals: int, imposed: bool, engine: Engine) -> Cells:
    """Deal each kind of hand directly, with its chien, and weight the chiens back to their odds."""
    position, lineup = empty_table(settings.players, settings.rules), settings.lineup()
    options = (
        [Option(lineup, bid) for bid in open_bids(position)[1:]] if imposed else [Option(lineup)]
    )
    job = Job(
        position,
        options,
        settings.seed,
        EACH_IN_TURN,
        imposing=imposed,
        taker_only=True,
        describing=True,
    )
    tallies = [Tally(["redeals"])]
    for n in range(len(options)):
        keys: dict[Column, int] = {
            ("takes", n): 2,
            ("contract", n): len(BIDS),
            ("poignee", n): len(POIGNEES),
        }
        tallies.append(Tally([("made", n), ("score", n)], keys))
    strata = list(_strata(settings.players, deals))
    jobs = [
        (replace(job, stack=stack), fresh(size, 1000 + 2 * n + imposed))
        for n, (stack, _p, size) in enumerate(strata)
    ]
    first, second, counts = np.zeros((*SHAPE, 3)), np.zeros((*SHAPE, 3, 3)), np.zeros(SHAPE)
    for ((bouts, atouts, *_rest), chance, _size), (dealt, *played) in zip(
        strata, engine.tally_each(jobs, tallies), strict=True
    ):
        tries = max(dealt.first.sum(), 1)  # a chien that makes a petit sec likelier is seen less
        for moments in played:
            taken = moments[1].weighted(chance / tries)
            first[:, bouts, atouts] += taken.first
            second[:, bouts, atouts] += taken.second
            counts[:, bouts, atouts] += moments[1].weight
    return Moments(PLAIN.of, first, second), counts


def can_be(players: int, contract: int, bouts: int, atouts: int, poignee: str) -> bool:
    if not odds.shape(players, bouts, atouts):
        return False
    most = min(atouts + chien_size(players) * (contract <= GARDE), odds.ATOUTS)
    sizes = {
        sum(held >= size for size in POIGNEE_SIZES[players]) for held in range(atouts, most + 1)
    }
    return poignee == "any" or POIGNEES.index(poignee) in sizes


def tabulate(settings: Settings, auctions: Mapping[str, Cells]) -> pd.DataFrame:
    """A thin cell has its count and no estimate. An impossible one has no row."""
    frames, contracts = [], open_bids(empty_table(settings.players, settings.rules))[1:]
    for poignee, (auction, (moments, counts)) in product(("any", *POIGNEES), auctions.items()):
        if poignee == "any":
            cells, deals = moments.pooled(3), counts.sum(3)
        else:
            cells, deals = (
                moments[:, :, :, POIGNEES.index(poignee)],
                counts[..., POIGNEES.index(poignee)],
            )
        keys = [
            key
            for key in product(contracts, range(4), range(ATOUTS))
            if can_be(settings.players, *key, poignee)
        ]
        index = tuple(np.array(keys).T)
        figures = rate(cells[index], "made").to_columns("made") | mean(
            cells[index], "score"
        ).to_columns("score")
        solid = effective_deals(cells[index]) >= THIN
        labels = {
            "players": settings.players,
            "level": settings.level,
            "auction": auction,
            "contract": np.array(BIDS)[index[0]],
        }
        cell = {
            "bouts": index[1],
            "atouts": index[2],
            "poignee": poignee,
            "deals": deals[index].astype(int),
        }
        frames.append(
            pd.DataFrame(
                labels | cell | {name: np.where(solid, v, np.nan) for name, v in figures.items()}
            )
        )
    table = pd.concat(frames, ignore_index=True)
    table.attrs.update(settings.to_json())
    return table


def success_table(
    deals: int = 1_000_000,
    *,
    players: int = 4,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    defence_level: str | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> pd.DataFrame:
    """The rows of a report's `success.csv`, from about so many played deals."""
    settings, engine = (
        Settings.checked(players, rules, level, seed, defence_level=defence_level),
        Engine(**where),
    )
    return tabulate(settings, both_auctions(settings, len(deals_of(deals)), engine))


def both_auctions(settings: Settings, playouts: int, engine: Engine) -> dict[str, Cells]:
    # Weak hands mostly pass, and an imposed hand plays four contracts.
    free, imposed = playouts * 6 // 10, playouts // 6
    return {
        "free": deal_cells(settings, free, False, engine),
        "imposed": deal_cells(settings, imposed, True, engine),
    }
