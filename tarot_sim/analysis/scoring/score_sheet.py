"""An evening's score sheet, totalled by player."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from tarot_sim.analysis.scoring.score import score
from tarot_sim.base.checks import players_of
from tarot_sim.base.errors import OptionError, TarotError, at_line
from tarot_sim.base.language import _, number
from tarot_sim.base.text import fold, quote
from tarot_sim.formats.notation import read_bid
from tarot_sim.formats.page import Block, Displayed, Grid, bid_name
from tarot_sim.formats.spreadsheets import read_number, read_sheet, whole_number
from tarot_sim.game.contracts import BIDS, PASS
from tarot_sim.game.records import Json
from tarot_sim.game.rules import Rules, RulesLike, load_rules

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = {
    "taker": ("taker", "preneur", "preneuse", "attaquant"),
    "partner": ("partner", "partenaire", "appelé", "appelée", "appel"),
    "sat_out": ("sat out", "mort", "morte", "absent", "out", "sitting out", "who sat out"),
    "contract": ("contract", "contrat", "bid", "enchère"),
    "bouts": ("bouts", "oudlers", "nombre de bouts", "nb bouts"),
    "points": (
        "points",
        "pts",
        "points faits",
        "points réalisés",
        "card points",
        "points du preneur",
    ),
    "petit": ("petit au bout", "petit", "pab"),
    "poignees": ("poignée", "handful"),
    "chelem": ("chelem", "slam"),
    "bonuses": ("bonuses", "bonus", "primes"),
}
NONE = {
    "",
    "-",
    "–",
    "—",
    "0",
    "no",
    "non",
    "none",
    "aucun",
    "aucune",
    "false",
    "faux",
    "personne",
    "nobody",
}
ALONE = {"seul", "seule", "alone"}
SIDES = dict.fromkeys(("attack", "attaque", "taker", "preneur"), "attack")
SIDES |= dict.fromkeys(("defence", "defense"), "defence")
CHELEMS = {
    "unannounced": r"non annonce(?: reussi)?|unannounced|not announced",
    "failed": r"(?:annonce |announced )?(?:failed|missed|chute|rate|manque)",
    "announced": r"announced|annonce(?: reussi)?",
    "defence": r"defen[cs]e",
}
MOST_NAMES = 30


@dataclass(frozen=True)
class Line:
    """One donne. Those who sat out have no score."""

    taker: str | None
    contract: str
    scores: dict[str, int]


@dataclass(frozen=True, repr=False)
class ScoreSheet(Displayed):
    names: tuple[str, ...]
    lines: tuple[Line, ...]

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(line.scores.get(name, 0) for line in self.lines) for name in self.names}

    def to_json(self) -> Json:
        return {"totals": self.totals, "donnes": [vars(line) for line in self.lines]}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each donne, and a column of scores for each player."""
        import pandas as pd

        return pd.DataFrame([line.scores for line in self.lines], columns=self.names, dtype="Int64")

    def page(self) -> Iterator[Block]:
        def cells(scores: dict[str, int]) -> list[str]:
            return [
                number(scores[name], sign=True) if name in scores else "" for name in self.names
            ]

        rows = [
            (str(n), line.taker or "", bid_name(line.contract), *cells(line.scores))
            for n, line in enumerate(self.lines, 1)
        ]
        total = ("", _("Total"), "", *cells(self.totals))
        yield Grid(("", _("Taker"), _("Contract"), *self.names), [*rows, total], labels=3)


def split_names(names: str | Iterable[str]) -> list[str]:
    parts = re.split(r"[,;/+&\n]| et | and ", names) if isinstance(names, str) else names
    return [" ".join(part.split()) for part in parts if fold(part) not in NONE | ALONE]


def score_file(
    path: str | PathLike[str],
    *,
    names: str | Iterable[str] | None = None,
    players: int | None = None,
    rules: RulesLike = "fft",
) -> ScoreSheet:
    """Total a CSV or xlsx sheet with a row for each donne. docs/formats.md gives its columns.

    names: everyone at the table. Needed if someone never takes, partners or sits out.
    players: how many play each donne: by default those not sitting out.
    """
    house, sheet = (
        load_rules(rules),
        read_sheet(Path(path), COLUMNS, ["taker", "contract", "bouts", "points"]),
    )
    rows = list(sheet.entries())
    roles = ("taker", "partner", "sat_out")
    seen = [name for _line, row in rows for key in roles for name in split_names(row.get(key, ""))]
    everyone: dict[str, str] = {}
    for name in seen if names is None else split_names(names):
        everyone.setdefault(fold(name), name)
    if len(everyone) > MOST_NAMES:
        raise OptionError(_("A sheet has at most {limit} players.", limit=MOST_NAMES))
    if players is None and names is None:  # a name could be missing or misspelt, so do not infer it
        players = 5 if any(split_names(row.get("partner", "")) for _line, row in rows) else 4
    lines, errors = [], dict[str, str]()
    for line, row in rows:
        try:
            lines.append(_line(row, everyone, players, house))
        except TarotError as error:
            errors.setdefault(str(error), str(at_line(error, line)))
    if errors:  # totals without some rows would be wrong
        raise OptionError("\n".join([*errors.values()][:10]))
    return ScoreSheet(tuple(everyone.values()), tuple(lines))


def _line(row: dict[str, str], everyone: dict[str, str], players: int | None, rules: Rules) -> Line:
    def who(key: str) -> list[str]:
        for name in (listed := split_names(row.get(key, ""))):
            if fold(name) not in everyone:
                raise OptionError(_("{name} is not one of the players.", name=quote(name)))
        return [everyone[fold(name)] for name in listed]

    if "overflow" in row:
        raise OptionError(_("The row has more cells than the header. Put quotes around commas."))
    taker, partner, out = who("taker"), who("partner"), who("sat_out")
    playing = [name for name in everyone.values() if name not in out]
    if len(playing) != (players_of(players) if players else min(max(len(playing), 3), 5)):
        raise OptionError(
            _(
                "{count} are playing ({names}). Check the names, or give --names or --players.",
                count=len(playing),
                names=", ".join(playing),
            )
        )
    if read_bid(row["contract"]) == PASS:
        return Line(None, BIDS[PASS], dict.fromkeys(playing, 0))
    if not taker:
        raise OptionError(_("The taker is missing."))
    partner = [name for name in partner if name not in taker]
    if (
        len(taker) != 1
        or len(partner) > (len(playing) == 5)
        or not {*taker, *partner} <= {*playing}
    ):
        raise OptionError(_("A donne has one taker, and at 5 a partner, neither of whom sat out."))
    if math.isnan(points := read_number(row["points"])):
        raise OptionError(
            _("Points go from 0 to 91, by halves, not {value}.", value=quote(row["points"]))
        )
    petit, poignees, chelems = _bonuses(row)
    result = score(
        row["contract"],
        whole_number(row["bouts"], "bouts"),
        points,
        petit_au_bout=petit,
        poignees=poignees,
        chelem=chelems,
        players=len(playing),
        alone=not partner,
        rules=rules,
    )
    scores = dict.fromkeys(playing, -result.unit) | dict.fromkeys(partner, result.unit)
    return Line(taker[0], BIDS[result.contract], scores | {taker[0]: result.taker})


def _bonuses(row: dict[str, str]) -> tuple[str | None, Sequence[str], Sequence[str]]:
    """From a column for each, or one column that lists them all."""
    texts = {key: fold(row.get(key, "")) for key in ("petit", "poignees", "chelem")}
    texts = {key: "" if text in NONE else text for key, text in texts.items()}
    for part in re.split(r"[,;/+\n]", fold(row.get("bonuses", ""))):
        key = (
            "petit"
            if "petit" in part
            else "chelem"
            if re.search("chelem|slam", part)
            else "poignees"
        )
        texts[key] += "" if part.strip() in NONE else f" {part}"

    def refuse(key: str, choices: str) -> OptionError:
        value = quote(row.get(key) or row.get("bonuses"))
        return OptionError(
            _(
                "{name} is one of {choices}, not {value}.",
                name=COLUMNS[key][0],
                choices=choices,
                value=value,
            )
        )

    sides = {SIDES[word] for word in re.findall(r"\w+", texts["petit"]) if word in SIDES}
    if len(sides) != bool(texts["petit"]):
        raise refuse("petit", _("attack, defence"))
    words = [
        word for word in re.findall(r"\w+", texts["poignees"]) if word not in {*SIDES, "et", "and"}
    ]
    poignees = [word for word in words if word != "poignee"] or ["simple"] * len(words)
    if not set(poignees) <= {"simple", "double", "triple"} or words.count("poignee") > len(
        poignees
    ):
        raise refuse("poignees", "simple, double, triple")
    pattern = "|".join(f"(?P<{name}>{words})" for name, words in CHELEMS.items())
    spaced = " ".join(re.findall(r"\w+", texts["chelem"]))
    if re.sub(f"{pattern}|chelem|slam|et|and| ", "", spaced) or (
        spaced and not re.search(pattern, spaced)
    ):
        raise refuse("chelem", _("announced, unannounced, failed, defence"))
    return (
        next(iter(sides), None),
        poignees,
        [str(found.lastgroup) for found in re.finditer(pattern, spaced)],
    )
