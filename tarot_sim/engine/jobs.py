"""Describes work for the kernel: a record, the options to try from it, and who plays."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from tarot_sim.engine import effort
from tarot_sim.engine.compiled.packed import (
    FREE,
    THE_TAKER,
    TO_THE_END,
    Drawn,
    PackedJob,
    PackedOption,
)
from tarot_sim.engine.draws.conditions import count_deals
from tarot_sim.engine.lineups import Lineup, Roster
from tarot_sim.formats.choices import Move
from tarot_sim.game.cards import NO_CARD, NOTHING, Cards
from tarot_sim.game.conditions import Given
from tarot_sim.game.contracts import GARDE, PRISE
from tarot_sim.game.records import Record
from tarot_sim.jit.structs import Records, item, new
from tarot_sim.position.packing import pack_record

NO_DRAWS = new(Drawn, 0)


@dataclass(frozen=True)
class Option:
    """The subject's first choice, or FREE to leave it to the player, and who plays on."""

    lineup: Lineup
    choice: Move = FREE
    call: int = NO_CARD
    leads: Cards = NOTHING
    holds_back: Cards = NOTHING
    slopes: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Job:
    """A checked record, and the options to play from it. `PackedJob` explains the fields."""

    record: Record
    options: Sequence[Option]
    seed: int = 0
    subject: int = THE_TAKER
    imposing: bool = False
    decisions: int = TO_THE_END
    blind: bool = False
    taker_only: bool = False
    describing: bool = False
    explaining: bool = False
    with_controls: bool = False
    candidates: int = 1
    bar: float = 0.0
    acceptance: float = 1.0  # the share of the candidates that the bar lets through
    weight_unit: float = 0.0
    chain_length: int = 0
    second_hand: Cards = NOTHING
    given: Given = ()
    point_value: int = 0  # what a card point is worth to the subject, where its score is estimated
    on_a_gpu: bool = False  # set for each task, as the job is cut up
    # The last deal of each of some earlier chains, from which this job's go on.
    chain_ends: Records = field(default_factory=NO_DRAWS.copy, compare=False)

    @property
    def lineup(self) -> Lineup:
        """The first option's lineup, by which the hidden cards are weighed."""
        return self.options[0].lineup

    @property
    def surprise(self) -> float:
        """By how much the subject's score might differ in a case that the draws missed."""
        return effort.SURPRISE * self.point_value

    @property
    def tries(self) -> float:
        """How many candidates are dealt for a deal, with those that are rejected."""
        return self.candidates / self.acceptance

    def trying(self, choices: Sequence[Move]) -> "Job":
        """The same job with an option for each of these."""
        return replace(self, options=[Option(self.lineup, choice) for choice in choices])

    @cached_property
    def roster(self) -> Roster:
        """Everyone who plays in any option."""
        return Roster.of(dict.fromkeys(option.lineup for option in self.options))

    @cached_property
    def packed(self) -> tuple[Records, Records, Records, Records]:
        """The job, its options and the paths of its conditions, as the kernel takes them."""
        counted = count_deals(self.given, self.record)
        job = PackedJob()
        job.record = pack_record(self.record)
        job.has_function = self.roster.has_function
        job.conditions = counted.packed
        for name in PackedJob.fields.keys() - {"record", "has_function", "conditions"}:
            setattr(job, name, getattr(self, name))
        return job.records, self._pack_options(), *counted.paths

    def __getstate__(self) -> dict[str, object]:
        """Leave the packed job out, since packing it again costs less than sending its paths."""
        return {name: value for name, value in vars(self).items() if name != "packed"}

    def _pack_options(self) -> Records:
        lineups = dict.fromkeys(option.lineup for option in self.options)
        packed_lineups = {lineup: self.roster.pack(lineup) for lineup in lineups}
        options = new(PackedOption, len(self.options))
        for place, option in enumerate(self.options):
            packed: PackedOption = item(options, place)
            if isinstance(option.choice, Cards):
                packed.cards = option.choice
            else:
                packed.choice = option.choice
            packed.call = option.call
            packed.slopes = list(option.slopes)
            packed.leads = option.leads
            packed.holds_back = option.holds_back
            if place > 0 and option.choice is GARDE:
                packed.raises_the_last = self.options[place - 1] == replace(option, choice=PRISE)
            packed.lineup = packed_lineups[option.lineup]
        return options
