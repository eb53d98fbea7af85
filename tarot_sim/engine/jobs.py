"""Describes work for the kernel: a position, the options to try from it, and who plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tarot_sim.engine.compiled import orders as compiled
from tarot_sim.engine.compiled.orders import FREE, THE_TAKER, TO_THE_END
from tarot_sim.engine.position import write_script
from tarot_sim.game.cards import NO_CARD, NOTHING, Cards
from tarot_sim.game.contracts import EXPERT
from tarot_sim.game.records import Record
from tarot_sim.game.rules import Rules
from tarot_sim.jit.structs import Records, new, to_words


@dataclass(frozen=True)
class Lineup:
    """Each seat's level as a bidder, as a card player in attack, and in defence."""

    bidders: tuple[int, ...]
    attackers: tuple[int, ...]
    defenders: tuple[int, ...]
    boldness: tuple[float, ...] = ()
    spread: tuple[float, ...] = ()

    @classmethod
    def of(cls, players: int, level: int, defence: int | None = None) -> "Lineup":
        everyone = (level,) * players
        return cls(everyone, everyone, everyone if defence is None else (defence,) * players)

    @classmethod
    def around(cls, players: int, seat: int, level: int, opponents: int) -> "Lineup":
        seats = tuple(level if other == seat else opponents for other in range(players))
        return cls(seats, seats, seats)


@dataclass(frozen=True)
class Option:
    """The subject's first choice: a bid, a card, an écart, or FREE to leave it to the player."""

    lineup: Lineup
    choice: int | Cards = FREE
    call: int = NO_CARD


@dataclass(frozen=True)
class Job:
    """The fields are those of the compiled `Job`, where they are explained."""

    position: Record
    options: Sequence[Option]
    seed: int = 0
    subject: int = THE_TAKER
    imposing: bool = False
    decisions: int = TO_THE_END
    blind: bool = False
    taker_only: bool = False
    describing: bool = False
    candidates: int = 1
    weight_unit: float = 0.0
    twin: Cards = NOTHING
    least_count: int = 0
    stack: tuple[int, int, int, int] | None = None  # bouts, atouts, Rois, atouts in the chien
    open_poignees: bool = False  # seats that have yet to play may show one that is not listed
    skill: Records | None = None  # weights other than the shipped ones, for training

    def trying(self, choices: Sequence[int | Cards]) -> "Job":
        return replace(self, options=[Option(self.options[0].lineup, c) for c in choices])

    @property
    def has_expert(self) -> bool:
        lineups = {option.lineup for option in self.options}
        return any(EXPERT in (*x.bidders, *x.attackers, *x.defenders) for x in lineups)

    @cached_property
    def packed(self) -> tuple[Records, Records]:
        job, options = new(compiled.Job), new(compiled.Option, len(self.options))
        write_script(self.position, job["script"])
        for name in compiled.Job.fields.keys() - {"script", "twin", "stack"}:
            job[name] = getattr(self, name)
        job["twin"] = to_words(self.twin)
        job["script"]["poignees_settled"] &= not self.open_poignees
        if self.stack:
            job["stack"] = (True, *self.stack)
        for packed, option in zip(options, self.options, strict=True):
            if isinstance(option.choice, Cards):
                packed["ecart"] = to_words(option.choice)
            else:
                packed["choice"] = option.choice
            packed["call"] = option.call
            for name in vars(option.lineup):
                by_seat = getattr(option.lineup, name)
                packed["lineup"][name][: len(by_seat)] = by_seat
        return job, options


def empty_table(players: int, rules: Rules, bids: Sequence[int] = ()) -> Record:
    """A position in which no card has been seen."""
    return Record((NOTHING,) * players, rules, bids=tuple(bids))
