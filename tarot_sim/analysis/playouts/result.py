"""The playouts of a decision's options on the same draws: their scores, gaps and ranking."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tarot_sim.analysis.ideas.idea import Idea
from tarot_sim.analysis.playouts.sums import ChainSums
from tarot_sim.engine import effort
from tarot_sim.engine.draws.by_bids import no_deal_fits
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run.runner import Engine
from tarot_sim.engine.stats.estimates import Estimate, effective_deals, gap, grouped_rate, mean
from tarot_sim.engine.stats.tallies import Moments, merged
from tarot_sim.formats.choices import Move
from tarot_sim.jit.structs import Records

LARGEST_PIECE = 20_000  # deals; more would take more memory, since each has all its events
Summed = tuple[dict[str, Moments], Records]  # with the ends of the first chains


@dataclass(frozen=True)
class Ranked:
    """An option's figures. `made` is for the contract, whoever plays it; `gap` is to the advice."""

    choice: Move
    score: Estimate
    made: Estimate
    gap: Estimate
    deals: int  # effective
    equals: tuple[int, ...] = ()  # cards that come to the same
    ideas: tuple[Idea, ...] = ()  # that it carries out, whether or not they pay

    def estimates(self) -> dict[str, Estimate]:
        """The three estimates, by name."""
        return {"score": self.score, "made": self.made, "gap": self.gap}


def _moments(job: Job, deals: range) -> Summed:
    sums = ChainSums.of(job, deals)
    return sums.moments(), sums.ends


def _joined(first: Summed, second: Summed) -> Summed:
    return merged(first[0], second[0]), np.concatenate([first[1], second[1]])[: effort.CHAINS]


@dataclass(frozen=True)
class Playouts:
    """Some options, played on the same deals. They are named by their place."""

    moves: Sequence[Move]
    deals_each: Sequence[int]  # fewer for those that sat out some rounds of a race
    moments: dict[str, Moments]
    surprise: float  # the job's
    chain_ends: Records
    finalists: Sequence[int]  # the options that ran in the last round

    def __post_init__(self) -> None:
        if not self.paired.weight:
            raise no_deal_fits()

    @classmethod
    def of(cls, job: Job, deals: range, engine: Engine) -> "Playouts":
        """Play the job's options. Raises IllegalError if no deal fits the position."""
        ((moments, ends),) = engine.totals(_moments, [(job, deals)], _joined, LARGEST_PIECE)
        moves = [option.choice for option in job.options]
        return cls(moves, [len(deals)] * len(moves), moments, job.surprise, ends, range(len(moves)))

    @property
    def deals(self) -> int:
        """How many were drawn."""
        return max(self.deals_each)

    @property
    def paired(self) -> Moments:
        """The sums of every option's columns of PAIRED."""
        return self.moments["paired"]

    @cached_property
    def effective_deals(self) -> float:
        """How many independent deals of equal weight would tell as much of the score."""
        by_deal = self.moments["by_deal"]
        if_independent = float(mean(by_deal, "score").margin)
        margin = float(mean(self.paired, ("score", 0)).margin)
        worth = (if_independent / margin) ** 2 if 0 < if_independent < margin < np.inf else 1.0
        return float(max(effective_deals(by_deal) * worth, effective_deals(self.paired)))

    def effective_for(self, option: int) -> float:
        """The effective deals that an option was played on."""
        return self.effective_deals * self.deals_each[option] / self.deals

    def score(self, option: int) -> Estimate:
        """An option's mean score for the advised seat."""
        score = mean(self.paired, ("score", option))
        return score.unproved(self.effective_for(option), self.surprise)

    def gain(self, option: int, over: int) -> Estimate:
        """One option's score less another's."""
        gain = gap(self.paired, ("score", option), ("score", over))
        return gain if option == over else gain.unproved(self.tries(option, over), self.surprise)

    def tries(self, option: int, over: int) -> float:
        """How many chances the draws had to meet a case in which two options differ.

        Any change of the cards may do that, so it is found sooner than a chain forgets its score.
        """
        moves = float(self.moments["moves"].sum_of("moves")) if "moves" in self.moments else 0
        in_all = max(self.effective_deals, moves / effort.MOVES_TO_A_NEW_CASE)
        return in_all * min(self.deals_each[option], self.deals_each[over]) / self.deals

    def made(self, option: int) -> Estimate:
        """How often the contract is made, after an option."""
        return grouped_rate(self.paired, ("made", option), self.effective_for(option))

    def events(self, option: int) -> Estimate:
        """The chance of each of EVENTS, after an option."""
        return grouped_rate(self.moments["events"], ("event", option), self.effective_for(option))

    def layouts(self, name: str) -> Estimate:
        """By place, the chance that each card is `held` there, or that it `ruffs` each suit."""
        return grouped_rate(self.moments[name], name, self.effective_deals)

    def best_first(self) -> list[int]:
        """The places of the options, from the best score to the worst."""
        return sorted(range(len(self.moves)), key=lambda n: -self.paired.sum_of(("score", n)))

    def ranked(self, first: int | None = None) -> tuple[Ranked, ...]:
        """The options by score, perhaps with one put first. Gaps are to the first."""
        order = sorted(self.best_first(), key=lambda n: n != first)
        return tuple(
            Ranked(
                self.moves[n],
                self.score(n),
                self.made(n),
                self.gain(n, order[0]),
                round(self.effective_for(n)),
            )
            for n in order
        )
