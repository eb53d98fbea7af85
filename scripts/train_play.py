"""Train the expert's card play, call, écart and poignée by self-play. See docs/training.md.

Run it again with the same arguments to resume from its checkpoint.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from training.critic import Critic, CriticGradient, SplitFacts, WholeFacts
from training.learner import Learner
from training.selfplay import Gradient, Lesson, practise

from tarot_sim.base.files import writing
from tarot_sim.game.contracts import CLUB, EXPERT
from tarot_sim.game.rules import Rules
from tarot_sim.jit.structs import new
from tarot_sim.kernel.house import house_for
from tarot_sim.players.expert.expert_card import ROLES, SHOWS
from tarot_sim.players.expert.facts import CardFacts, SuitFacts, TableFacts
from tarot_sim.players.seats import Expertise
from tarot_sim.players.weights import weight_file

CHECKPOINT_EVERY = 1000
WARM_UP = 200  # steps, while Adam learns the size of the gradients
POIGNEE_EVERY = 8  # one batch holds few of them
CRITIC_RATE = 0.001


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--deals", type=int, required=True)
    parser.add_argument("--start-from", type=Path, help="another run's checkpoint")
    parser.add_argument("--batch", type=int, default=1024)
    parser.add_argument("--rate", type=float, default=0.005)
    parser.add_argument("--entropy", type=float, default=0.5)
    parser.add_argument("--trace", type=float, default=0.9)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    skill, critic, lesson = new(Expertise), new(Critic), new(Lesson)
    policy = Learner(skill["roles"][0], [TableFacts, SuitFacts, CardFacts], args.seed)
    value = Learner(critic, [WholeFacts, SplitFacts], args.seed)
    done = 0
    if source := args.checkpoint if args.checkpoint.exists() else args.start_from:
        saved = np.load(source)
        policy.restore(saved, "policy")
        value.restore(saved, "critic")
        done = int(saved["done"]) if source == args.checkpoint else 0

    lesson["house"], lesson["seed"], lesson["trace"] = (
        house_for(Rules(), args.players),
        args.seed,
        args.trace,
    )
    lineup = lesson["lineup"]
    lineup["bidders"], lineup["attackers"], lineup["defenders"] = CLUB, EXPERT, EXPERT
    lineup["spread"] = 1
    gradient = policy.gradient.ravel().view(Gradient.dtype)
    critic_gradient = value.gradient.ravel().view(CriticGradient.dtype)
    steps, started = args.deals // args.batch, time.time()
    for step in range(done + 1, steps + 1):
        left = 1 - step / steps
        lesson["entropy_bonus"] = args.entropy * (0.15 + 0.85 * left)
        practise(lesson, skill, gradient, critic, critic_gradient, step * args.batch, args.batch)
        warmth = min(step / WARM_UP, 1)
        for role in range(ROLES):
            if role != SHOWS or step % POIGNEE_EVERY == 0:
                policy.ascend(role, args.rate * left * warmth)
        value.ascend(0, CRITIC_RATE * (0.1 + 0.9 * left) * warmth)
        if step % CHECKPOINT_EVERY == 0 or step == steps:
            with writing(args.checkpoint) as draft:
                np.savez(draft, **policy.saved("policy"), **value.saved("critic"), done=step)
            log = lesson[0]
            print(
                f"{step * args.batch:,} deals, {time.time() - started:.0f} s:",
                f"doubt {log['doubt'] / log['decisions']:.3f},",
                f"advantage sd {(log['squared_advantage'] / log['decisions']) ** 0.5:.2f}",
                flush=True,
            )
            lesson["doubt"] = lesson["decisions"] = lesson["squared_advantage"] = 0
    policy.export(weight_file("roles", args.players))


if __name__ == "__main__":
    main()
