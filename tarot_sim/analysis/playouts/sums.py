"""What the playouts of a decision add up to, chain by chain, since only chains are independent."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from tarot_sim.analysis.playouts.events import happened
from tarot_sim.engine.draws.by_play import draws_of
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.run import processor
from tarot_sim.engine.run.runner import play_range
from tarot_sim.engine.stats.tallies import Floats, Moments, as_flags, of_each_option
from tarot_sim.game.cards import TRUMP, Cards
from tarot_sim.jit.structs import Records
from tarot_sim.kernel.pack import SUIT

PAIRED = ("score", "margin_halves", "made")


@dataclass(frozen=True)
class ChainSums:
    """Weighted sums, by chain on their first axis. Before the play, each deal counts as one."""

    weights: Floats
    by_option: dict[str, Floats]  # PAIRED and `events`, with the options on the last axis
    layouts: dict[str, Floats]  # `held`, `ruffs` and `moves`, if the deals came from chains
    by_deal: Moments  # of the first option's score
    ends: Records  # each chain's last draw

    @classmethod
    def of(cls, job: Job, deals: range) -> "ChainSums":
        """Draw the deals, play the job's options on them, and add up."""
        draws = draws_of(job, deals)
        outcomes = _played(job, deals, draws)
        weights = outcomes["weight"][:, 0].astype(float)
        length = job.chain_length or 1
        starts = np.arange(0, len(deals), length)
        by_chain = partial(_in_groups, weights=weights, size=length)
        by_option = {name: by_chain(outcomes[name]) for name in PAIRED}
        by_option["events"] = by_chain(happened(outcomes))
        by_deal = Moments.of_rows(["score"], outcomes["score"][:, 0], weights)
        layouts = {}
        if len(draws):
            held = draws["held"]
            moves = _has_moved(draws, job.chain_length)
            by_draw = {"held": as_flags(held), "ruffs": _ruffs(held), "moves": moves}
            layouts = {name: by_chain(values) for name, values in by_draw.items()}
        ends = draws[np.append(starts[1:], len(deals)) - 1] if len(draws) else draws
        return cls(by_chain(np.ones(len(deals))), by_option, layouts, by_deal, ends)

    def beside(self, other: "ChainSums") -> "ChainSums":
        """These chains, and some others of the same job."""

        def joined(first: dict[str, Floats], second: dict[str, Floats]) -> dict[str, Floats]:
            return {name: np.concatenate([first[name], second[name]]) for name in first}

        return ChainSums(
            np.concatenate([self.weights, other.weights]),
            joined(self.by_option, other.by_option),
            joined(self.layouts, other.layouts),
            self.by_deal + other.by_deal,
            np.concatenate([self.ends, other.ends]),
        )

    def moments(self) -> dict[str, Moments]:
        """The moments that `Playouts` holds."""
        options = self.by_option["score"].shape[-1]
        columns = [column for name in PAIRED for column in of_each_option(name, options)]
        paired = np.hstack([self.by_option[name] for name in PAIRED])
        events = self.by_option["events"]
        moments = {
            "paired": Moments.of_groups(columns, paired, self.weights),
            "events": Moments.of_groups(of_each_option("event", options), events, self.weights),
            "by_deal": self.by_deal,
        }
        for name, sums in self.layouts.items():
            moments[name] = Moments.of_groups([name], sums[..., None], self.weights)
        return moments


def _in_groups(values: Floats, weights: Floats, size: int) -> Floats:
    """The weighted sums of each so many rows, of which the last group may have fewer."""
    spare = -len(values) % size
    rows = np.pad(values.reshape(len(values), -1), [(0, spare), (0, 0)])
    by_group = np.pad(weights, (0, spare)).reshape(-1, size)
    sums = np.einsum("gr,grc->gc", by_group, rows.reshape(-1, size, rows.shape[1]))
    return np.asarray(sums.reshape(-1, *values.shape[1:]))


def _has_moved(draws: Records, chain_length: int) -> Floats:
    """Whether each draw differs from the last of its chain."""
    as_bytes = draws.view(np.uint8).reshape(len(draws), -1)
    has_moved = (as_bytes != np.roll(as_bytes, 1, axis=0)).any(axis=1)
    has_moved[::chain_length] = True
    return np.asarray(has_moved)


def _played(job: Job, deals: range, draws: Records) -> Records:
    """The outcomes. A chain that has not moved since its last draw is not played again."""
    if not len(draws):
        return play_range(job, deals)
    if not all(option.lineup.plays_alike_twice for option in job.options):
        return processor.outcomes(job, deals, draws)
    has_moved = _has_moved(draws, job.chain_length)
    distinct = draws.compress(has_moved)
    outcomes = processor.outcomes(job, deals[: len(distinct)], distinct)
    return np.asarray(outcomes.take(has_moved.cumsum() - 1, axis=0))


def _has_some(held: Floats, cards: Cards) -> Floats:
    words = np.frombuffer(cards.bits.to_bytes(16, "little"), np.uint64)
    return np.asarray((held & words).any(axis=-1))


def _ruffs(held: Floats) -> Floats:
    """Whether a place has a trump and none of a suit, by deal, place and suit."""
    voids = [~_has_some(held, SUIT[suit]) for suit in range(TRUMP)]
    return np.asarray(np.stack(voids, axis=-1) & _has_some(held, SUIT[TRUMP])[..., None])
