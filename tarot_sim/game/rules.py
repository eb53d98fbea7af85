"""Rule sets: the two built in, and a table's own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tarot_sim.base.checks import true_or_false, unknown, within
from tarot_sim.base.errors import RulesError
from tarot_sim.base.language import _
from tarot_sim.base.text import quote
from tarot_sim.game.contracts import BID_CODES, POIGNEES

RULE_SETS = ("fft", "bfmania")
ROUNDINGS = (1, 5, 10)
LARGEST_MULTIPLIER = 20
LARGEST_BONUS = 200
# The rules that hold a number for each of several names.
NAMED_NUMBERS = {"multipliers": BID_CODES[1:], "poignees": POIGNEES[1:]}


@dataclass(frozen=True)
class Rules:
    """What tables disagree on. `base` names the set that gives everything else."""

    base: str = "fft"
    multipliers: tuple[int, ...] = (1, 2, 4, 6)
    poignees: tuple[int, ...] = (20, 30, 40)
    prise: bool = True
    free_first_lead: bool = False
    base_points: int = 25
    round_to: int = 1  # the margin
    misere: int = 10  # from each other player, where a score sheet notes one

    @property
    def excuse_before_last(self) -> bool:
        """Whether the Excuse must go by the last trick but one."""
        return self.base == "bfmania"

    @property
    def dealer_stays_after_all_pass(self) -> bool:
        """Otherwise the deal moves on."""
        return self.base == "bfmania"

    @property
    def announcements_first(self) -> bool:
        """Whether every poignée is shown before the lead, not with its seat's first card."""
        return self.base == "bfmania"

    @property
    def anyone_announces_chelem(self) -> bool:
        """Otherwise only the taker may."""
        return self.base == "bfmania"

    def checked(self) -> "Rules":
        """These rules, if the kernel can play by them. Raises RulesError."""
        if self is FFT:
            return self
        if self.base not in RULE_SETS:
            raise RulesError(unknown(_("rule set"), self.base, RULE_SETS))
        if type(self.round_to) is not int or self.round_to not in ROUNDINGS:
            raise RulesError(_("round_to is 1, 5 or 10, not {value}.", value=quote(self.round_to)))
        return replace(
            self,
            multipliers=_numbers("multipliers", self.multipliers, 1, LARGEST_MULTIPLIER),
            poignees=_numbers("poignees", self.poignees, 0, LARGEST_BONUS),
            prise=true_or_false("prise", self.prise, RulesError),
            free_first_lead=true_or_false("free_first_lead", self.free_first_lead, RulesError),
            base_points=within("base_points", self.base_points, 0, LARGEST_BONUS, RulesError),
            misere=within("misere", self.misere, 0, LARGEST_BONUS, RulesError),
        )

    def to_json(self) -> str | dict[str, Any]:
        """The set's name, or a table's own rules written out."""
        if self == Rules(self.base):
            return self.base
        data: dict[str, Any] = {"base": self.base}
        for rule, names in NAMED_NUMBERS.items():
            data[rule] = dict(zip(names, getattr(self, rule), strict=True))
        data["prise"] = self.prise
        data["free_first_lead"] = self.free_first_lead
        for rare in ("base_points", "round_to", "misere"):
            if getattr(self, rare) != getattr(FFT, rare):
                data[rare] = getattr(self, rare)
        return data

    def __str__(self) -> str:
        changes = []
        if self.base_points != FFT.base_points:
            changes.append(_("base of {points}", points=self.base_points))
        if self.round_to != FFT.round_to:
            changes.append(_("margin rounded to {points}", points=self.round_to))
        if self.multipliers != FFT.multipliers:
            changes.append(" ".join(f"×{times}" for times in self.multipliers))
        if self.poignees != FFT.poignees:
            changes.append("poignées " + "/".join(map(str, self.poignees)))
        if self.misere != FFT.misere:
            changes.append(f"misère {self.misere}")
        if not self.prise:
            changes.append(_("no prise"))
        if self.free_first_lead:
            changes.append(_("free first lead"))
        return f"{self.base} ({', '.join(changes)})" if changes else self.base


FFT = Rules()


def _numbers(rule: str, values: object, least: int, most: int) -> tuple[int, ...]:
    names = NAMED_NUMBERS[rule]
    if not isinstance(values, Sequence) or len(values) != len(names):
        raise RulesError(
            _("{rule} needs a number for each of: {names}.", rule=rule, names=", ".join(names))
        )
    return tuple(
        within(f"{rule}.{name}", value, least, most, RulesError)
        for name, value in zip(names, values, strict=True)
    )
