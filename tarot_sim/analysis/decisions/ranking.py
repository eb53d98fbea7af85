"""Plays a decision's options on the same draws, and ranks them."""

from collections.abc import Sequence
from dataclasses import dataclass

from tarot_sim.analysis.decisions.advice import Ranked
from tarot_sim.engine.estimates import effective_deals, gap, mean, rate
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.sampling import no_deal_fits
from tarot_sim.engine.tallies import Moments, Tally, of_each_option
from tarot_sim.formats.choices import Move
from tarot_sim.game.contracts import Bid


@dataclass(frozen=True)
class Playouts:
    """Some moves, each played on the same deals."""

    moves: Sequence[Move]
    paired: Moments  # every move's `score` and `margin_halves`, and a bid's `takes`
    made: Sequence[Moments]  # for each move, over the deals that someone took

    @classmethod
    def of(cls, job: Job, moves: Sequence[Move], deals: range, engine: Engine) -> "Playouts":
        """Play them. Raises IllegalError if no deal fits the position."""
        columns = of_each_option("score", len(moves)) + of_each_option("margin_halves", len(moves))
        if isinstance(moves[0], Bid):
            columns += of_each_option("takes", len(moves))
        tallies: dict[str | int, Tally] = {"paired": Tally(columns)}
        tallies |= {option: Tally(["made"], {"taker": 2}, option) for option in range(len(moves))}
        moments = engine.tallies(job.trying(moves), deals, tallies)
        if not moments["paired"].weight:
            raise no_deal_fits()
        made = [moments[option].where(taker=True) for option in range(len(moves))]
        return cls(moves, moments["paired"], made)

    def only(self, moves: Sequence[Move]) -> "Playouts":
        """As if these had been the only ones tried."""
        places = [self.moves.index(move) for move in moves]
        return Playouts(moves, self.paired.of_options(places), [self.made[n] for n in places])

    def __add__(self, other: "Playouts") -> "Playouts":
        made = [ours + theirs for ours, theirs in zip(self.made, other.made, strict=True)]
        return Playouts(self.moves, self.paired + other.paired, made)

    @property
    def effective_deals(self) -> float:
        """How many unweighted deals would tell as much."""
        return float(effective_deals(self.paired))

    def ranked(self, first: Move | None = None) -> tuple[Ranked, ...]:
        """From the best score to the worst, or with one move put first. Gaps are to the first."""
        order = sorted(
            range(len(self.moves)),
            key=lambda n: (self.moves[n] != first, -self.paired.sum_of(("score", n))),
        )
        return tuple(
            Ranked(
                self.moves[n],
                score=mean(self.paired, ("score", n)),
                made=rate(self.made[n], "made"),
                gap=gap(self.paired, ("score", n), ("score", order[0])),
                deals=round(self.effective_deals),
            )
            for n in order
        )
