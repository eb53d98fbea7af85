"""Rule sets: the two built in, and a table's own."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from tarot_sim.base.errors import RulesError
from tarot_sim.base.files import read_text
from tarot_sim.base.language import _
from tarot_sim.base.text import fold, quote
from tarot_sim.game.contracts import CONTRACTS, POIGNEES

LARGEST = {"multipliers": 20, "poignees": 200}
LARGEST_FILE = 100_000


@dataclass(frozen=True)
class Rules:
    """What tables disagree on. `base` names the set that gives everything else."""

    base: str = "fft"
    multipliers: tuple[int, ...] = (1, 2, 4, 6)
    poignees: tuple[int, ...] = (20, 30, 40)
    prise: bool = True
    free_first_lead: bool = False

    @property
    def excuse_before_last(self) -> bool:
        return self.base == "bfmania"

    @property
    def dealer_stays_after_all_pass(self) -> bool:
        return self.base == "bfmania"

    def to_json(self) -> str | dict[str, Any]:
        """The set's name, or a table's own rules written out."""
        if self == Rules(self.base):
            return self.base
        return {
            "base": self.base,
            "multipliers": dict(zip(CONTRACTS, self.multipliers, strict=True)),
            "poignees": dict(zip(POIGNEES[1:], self.poignees, strict=True)),
            "prise": self.prise,
            "free_first_lead": self.free_first_lead,
        }

    def __str__(self) -> str:
        usual, changes = Rules(), []
        if self.multipliers != usual.multipliers:
            changes.append(" ".join(f"×{times}" for times in self.multipliers))
        if self.poignees != usual.poignees:
            changes.append("poignées " + "/".join(map(str, self.poignees)))
        if not self.prise:
            changes.append(_("no prise"))
        if self.free_first_lead:
            changes.append(_("free first lead"))
        return f"{self.base} ({', '.join(changes)})" if changes else self.base


RULE_SETS = {name: Rules(name) for name in ("fft", "bfmania")}
RulesLike = Rules | str | PathLike[str] | Mapping[str, Any]


def load_rules(source: RulesLike) -> Rules:
    """From a set's name, the path of a TOML file, or the same keys in a mapping."""
    if isinstance(source, Rules):
        return source
    if isinstance(source, Mapping):
        return _from_keys(source)
    path = Path(source)
    if fold(str(source)) in RULE_SETS or not (path.suffix or path.exists()):
        return named_rules(str(source))
    try:
        return _from_keys(tomllib.loads(read_text(path, LARGEST_FILE)))
    except (tomllib.TOMLDecodeError, RulesError) as error:
        raise RulesError(f"{path}: {error}") from None


def named_rules(name: object) -> Rules:
    return RULE_SETS[_known(name, RULE_SETS, _("rule set"))]


def _known(word: object, names: Collection[str], what: str) -> str:
    name = "_".join(fold(str(word)).replace("-", " ").split())
    name = "prise" if name == "petite" else name
    if name in names:
        return name
    if close := get_close_matches(name, names, 1):
        hint = _("Did you mean {name}?", name=close[0])
    else:
        hint = _("Choose from: {names}.", names=", ".join(names))
    raise RulesError(_("Unknown {what}: {word}. {hint}", what=what, word=quote(word), hint=hint))


def _by_name(given: Mapping[str, Any], names: Collection[str], what: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in given.items():
        name = _known(key, names, what)
        if name in found:
            raise RulesError(_("{name} is given twice.", name=name))
        found[name] = value
    return found


def _from_keys(given: Mapping[str, Any]) -> Rules:
    keys = _by_name(given, Rules.__dataclass_fields__, _("rule"))
    base = named_rules(keys.pop("base", "fft"))
    keys["multipliers"] = _numbers(keys, "multipliers", CONTRACTS, base.multipliers, least=1)
    keys["poignees"] = _numbers(keys, "poignees", POIGNEES[1:], base.poignees, least=0)
    for switch in ("prise", "free_first_lead"):
        if not isinstance(keys.get(switch, False), bool):
            message = _(
                "{rule} is true or false, not {value}.", rule=switch, value=quote(keys[switch])
            )
            raise RulesError(message)
    return replace(base, **keys)


def _numbers(
    keys: Mapping[str, Any], rule: str, names: tuple[str, ...], usual: tuple[int, ...], least: int
) -> tuple[int, ...]:
    given = keys.get(rule, {})
    if not isinstance(given, Mapping):
        example = f"[{rule}] {names[-1]} = {usual[-1]}"
        raise RulesError(_("{rule} is a table, such as: {example}", rule=rule, example=example))
    values = dict(zip(names, usual, strict=True)) | _by_name(given, names, _("rule"))
    for name, value in values.items():
        if type(value) is not int or not least <= value <= LARGEST[rule]:
            raise RulesError(
                _(
                    "{rule} is a whole number from {least} to {most}, not {value}.",
                    rule=f"{rule}.{name}",
                    least=least,
                    most=LARGEST[rule],
                    value=quote(value),
                )
            )
    return tuple(values.values())
