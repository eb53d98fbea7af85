"""Measure reviews: what they charge each level in a donne, and how many planted blunders they find.

A blunder is planted by playing, in place of a game's own card, the one that a long search on other
deals finds worst, where that surely loses as much as a blunder does.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

import tarot_sim
from tarot_sim import Position
from tarot_sim.analysis.advice.grading import advice_to_grade
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.analysis.progress.result import LEVEL_LOSSES
from tarot_sim.analysis.review.search import decisions_of
from tarot_sim.engine import effort
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.records.game_files import entries

TRIES_A_GAME = 24
PLANTING_DEALS = 1000  # for every card, since a race knows the worst ones least well


def charges(level: str, donnes: int, seed: int) -> None:
    """The level sits in one seat, at a table of `people`."""
    lost = []
    for number in range(donnes):
        sitting = tarot_sim.Sitting.start(seed=seed + number)
        while sitting.game.decision:
            sitting = sitting.play(tarot_sim.choose(sitting.view, level))
        review = tarot_sim.review(sitting.game.seen_by(sitting.seat), seat=sitting.seat)
        lost.append(sum(e.loss.value / e.position.point_value for e in review.errors))
    error = np.std(lost, ddof=1) / np.sqrt(donnes)
    print(f"{level}: {np.mean(lost):.1f} card points a donne (s.e. {error:.1f})", flush=True)


def faults(games: list[Position]) -> None:
    reviews = [tarot_sim.review(game) for game in games]
    decisions = sum(len(review.grades) for review in reviews)
    errors = sum(len(review.errors) for review in reviews)
    print(f"{errors} of {decisions} decisions are faulted: {errors / decisions:.1%}", flush=True)


def planted(games: list[Position], seed: int) -> None:
    found = []
    chance = Random(seed)
    for game in games:
        choices = [at for at, _card in decisions_of(game) if at.decision == "card" and at.legal[1:]]
        for known in chance.sample(choices, min(TRIES_A_GAME, len(choices))):
            seen = known.seen_by(known.seat)
            worst = tarot_sim.advise(seen, deals=PLANTING_DEALS, seed=seed + 1).grades[-1]
            if worst.loss.low >= effort.SEVERITIES[-1] * seen.point_value:
                settings = Settings.for_advice(seen.record.players, seen.record.rules, "expert", 0)
                search = Search.of(seen, settings, Engine())
                grade = advice_to_grade(search, worst.played, effort.REVIEW_PLAYOUTS).grade
                found.append(bool(grade and grade.severity))
    print(f"{sum(found)} of {len(found)} planted blunders are found")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=Path, help="whole games, to fault and to plant blunders in")
    parser.add_argument("--donnes", type=int, default=40, help="for each level, without --games")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.games:
        games = [Position.of(text) for _line, text in entries(options.games)]
        faults(games)
        planted(games, options.seed)
        return
    for level in LEVEL_LOSSES:
        charges(level, options.donnes, options.seed)


if __name__ == "__main__":
    main()
