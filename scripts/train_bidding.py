"""Fit the expert's bidder to its own card play, round after round. See docs/training.md.

Run it again with the same arguments to resume from its checkpoint.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from training.bid_lessons import Gradient, gather, study
from training.learner import Learner

from tarot_sim.base.files import writing
from tarot_sim.engine.jobs import Job, Lineup, Option, empty_table
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.tallies import Tally
from tarot_sim.game.contracts import BIDS, CLUB, EXPERT
from tarot_sim.game.rules import Rules
from tarot_sim.jit.structs import Records, new
from tarot_sim.players.expert import bidder as bidding
from tarot_sim.players.weights import load_weights, weight_file

BATCH, STEPS, RATE = 1024, 5000, 0.002
MIX_DEALS = 20_000


def fit(learner: Learner, skill: Records, lessons: Records, seed: int) -> None:
    chance, sheet = np.random.default_rng(seed), new(bidding.Sheet)
    gradient = learner.gradient.ravel().view(Gradient.dtype)
    steps = min(STEPS, 6 * len(lessons) // BATCH)
    order = np.concatenate([chance.permutation(len(lessons)) for _ in range(6)])
    for step in range(steps):
        study(lessons, order[step * BATCH : (step + 1) * BATCH], skill, gradient, sheet)
        learner.ascend(0, RATE * min(step / 100, 1 - step / steps))


def contract_mix(lineup: Lineup, skill: Records, engine: Engine) -> str:
    job = Job(empty_table(len(lineup.bidders), Rules()), [Option(lineup)], skill=skill)
    (moments,) = engine.tally(job, range(MIX_DEALS), [Tally(by={"contract": 5})])
    return ", ".join(
        f"{bid} {n / MIX_DEALS:.1%}" for bid, n in zip(BIDS, moments.weight, strict=True)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument(
        "--hands",
        type=int,
        nargs="+",
        default=[100_000, 100_000, 200_000, 500_000, 900_000],
        help="in each round",
    )
    parser.add_argument("--threads", type=int)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    skill, engine = load_weights(args.players, ["roles"]), Engine(args.threads)
    learner = Learner(skill["bidding"], [bidding.HandFacts, bidding.HoldingFacts], args.seed)
    experts, earlier, done = Lineup.of(args.players, EXPERT), None, 0
    if args.checkpoint.exists():
        saved = np.load(args.checkpoint)
        earlier, done = saved["lessons"], int(saved["done"])
        learner.restore(saved, "bidder")
    for number, hands in list(enumerate(args.hands, 1))[done:]:
        lineup = replace(experts, bidders=(CLUB,) * args.players) if number == 1 else experts
        lessons = gather(lineup, skill, hands, 1000 * args.seed + number, engine)
        # Keeping the last round's lessons damps the swing between a bold table and a timid one.
        fit(
            learner,
            skill,
            lessons if earlier is None else np.concatenate([earlier, lessons]),
            number,
        )
        earlier = lessons
        with writing(args.checkpoint) as draft:
            np.savez(draft, **learner.saved("bidder"), lessons=lessons, done=number)
        print(f"round {number}: {contract_mix(experts, skill, engine)}", flush=True)
    learner.export(weight_file("bidding", args.players))


if __name__ == "__main__":
    main()
