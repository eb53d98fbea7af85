"""How often the stated chances of the hidden cards come true, for docs/method.md."""

import argparse
from dataclasses import replace
from random import Random

import numpy as np

import tarot_sim
from tarot_sim.analysis.games.playing import games_of
from tarot_sim.engine.effort import SPREAD
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.lineups import Lineup
from tarot_sim.game.records import Undecided, empty_table
from tarot_sim.players.levels import player_of

SEED = 78
TENTHS = 10


def stated_and_true(game: tarot_sim.Game, played: int, opponents: str, deals: int) -> np.ndarray:
    """A row for each unseen card and place, from the view of the seat that is to play."""
    position = tarot_sim.Position(replace(game.record.cut(played), undecided=Undecided()))
    beliefs = tarot_sim.whereabouts(position, opponents=opponents, deals=deals, threads=1)
    hands = position.hands
    rows = []
    for card, chances in beliefs.to_json()["whereabouts"].items():
        held = [card in hand for hand in hands]
        rows += zip(chances, [*held, not any(held)], strict=True)
    return np.array([row for row in rows if 0 < row[0] < 1]).reshape(-1, 2)


def measure(players: int, level: str, spread: float, args: argparse.Namespace) -> None:
    lineup = replace(Lineup.of(players, player_of(level, players)), spread=(spread,) * players)
    job = Job(empty_table(players), [Option(lineup)], SEED)
    games = [game for game in games_of(job, range(3 * args.games)) if game.taker][: args.games]
    chance = Random(SEED)
    rows = [
        stated_and_true(
            game, chance.randrange(1, len(game.record.cards) - players), level, args.deals
        )
        for game in games
    ]
    stated, true = np.concatenate(rows).T
    tenth = (TENTHS * stated).astype(int)
    gaps = np.bincount(tenth, stated - true) / np.bincount(tenth)
    print(f"{players} players, {level}, stated less true:", *(f"{100 * gap:+.1f}" for gap in gaps))
    print("  cards in each tenth:", *np.bincount(tenth), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[3, 4, 5])
    parser.add_argument("--games", type=int, default=400, help="with one position from each")
    parser.add_argument("--deals", type=int, default=3000)
    arguments = parser.parse_args()
    for size in arguments.players:
        measure(size, "people", SPREAD, arguments)
        measure(size, "expert", 0.0, arguments)
