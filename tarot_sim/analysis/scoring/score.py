"""The score of a donne from its count, line by line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from tarot_sim.base.checks import one_of, players_of, within
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _, number
from tarot_sim.base.text import quote
from tarot_sim.formats.notation import read_bid
from tarot_sim.formats.page import Block, Displayed, Grid, Verdict, bid_name
from tarot_sim.game.cards import ATOUTS
from tarot_sim.game.contracts import PASS, POIGNEE_SIZES, POIGNEES, PRISE, TARGETS
from tarot_sim.game.records import Json
from tarot_sim.game.rules import Rules, RulesLike, load_rules
from tarot_sim.kernel.scoring import (
    ATTACK,
    BASE,
    DEFENCE,
    NEITHER,
    margin_of,
    score_lines,
    taker_share,
)

CHELEMS = ("announced", "unannounced", "failed", "defence")
# Whether it was announced, and who won every trick.
CHELEM_FACTS = {
    (): (False, NEITHER),
    ("announced",): (True, ATTACK),
    ("unannounced",): (False, ATTACK),
    ("failed",): (True, NEITHER),
    ("defence",): (False, DEFENCE),
    ("defence", "failed"): (True, DEFENCE),
}
BOUT_POINTS, ALL_POINTS = 4.5, 91
OUTSIDE_TRICKS = 31  # the most that a side can have without a trick: the chien and the Excuse


@dataclass(frozen=True, repr=False)
class Score(Displayed):
    rules: Rules
    players: int
    has_partner: bool
    contract: int
    bouts: int
    halves: int
    poignees: int  # their value
    petit_au_bout: int
    announced: bool
    sweep: int

    @classmethod
    def of_result(cls, result: Any, rules: Rules, players: int) -> "Score":
        names = ("contract", "bouts", "halves", "poignees", "petit_au_bout", "announced", "sweep")
        return cls(
            rules, players, bool(result["partner"] >= 0), *(result[name].item() for name in names)
        )

    @property
    def margin(self) -> int:
        return margin_of(self.halves, self.bouts)

    @property
    def made(self) -> bool:
        return self.margin >= 0

    @property
    def parts(self) -> tuple[int, int, int, int]:
        times = self.rules.multipliers[self.contract - 1]
        return score_lines(
            times, self.margin, self.poignees, self.petit_au_bout, self.announced, self.sweep
        )

    @property
    def unit(self) -> int:
        return sum(self.parts)

    @property
    def taker(self) -> int:
        return self.unit * taker_share(self.players, self.has_partner)

    def to_json(self) -> Json:
        partner = self.unit if self.has_partner else None
        return {
            "made": self.made,
            "unit": self.unit,
            "taker": self.taker,
            "partner": partner,
            "defender": -self.unit,
        }

    def verdict(self) -> str:
        values = {
            "contract": bid_name(self.contract).capitalize(),
            "points": number(self.halves / 2, self.halves % 2),
            "target": TARGETS[self.bouts],
            "margin": abs(self.margin),
        }
        if self.made:
            return _("{contract} made by {margin}: {points} points for {target}.", **values)
        return _("{contract} down by {margin}: {points} points for {target}.", **values)

    def lines(self) -> Grid:
        times = self.rules.multipliers[self.contract - 1]
        names = (f"({BASE} + {abs(self.margin)}) × {times}", "Poignée", "Petit au bout", "Chelem")
        rows = [*zip(names, self.parts, strict=True), (_("Unit"), self.unit)]
        return Grid((), [(name, number(points, sign=True)) for name, points in rows if points])

    def page(self) -> Iterator[Block]:
        yield Verdict(self.verdict())
        yield self.lines()
        shares = [(_("Taker"), self.taker), *[(_("Partner"), self.unit)] * self.has_partner]
        shares.append((_("Each defender"), -self.unit))
        yield Grid((), [(name, number(points, sign=True)) for name, points in shares])


def score(
    contract: str,
    bouts: int,
    points: float,
    *,
    petit_au_bout: str | None = None,
    poignees: Iterable[str] = (),
    chelem: str | Iterable[str] = (),
    players: int = 4,
    alone: bool = False,
    rules: RulesLike = "fft",
) -> Score:
    """Score a donne from the attack's bouts and card points.

    petit_au_bout: `attack` or `defence`.
    poignees: `simple`, `double` or `triple`, for each one shown.
    chelem: `announced`, `unannounced`, `failed` or `defence`; the last two can go together.
    alone: at 5, the taker had no partner.
    """
    house, bid = load_rules(rules), read_bid(contract)
    if bid == PASS or (bid == PRISE and not house.prise):
        raise OptionError(_("{bid} is not a contract under these rules.", bid=quote(contract)))
    bouts = within("bouts", bouts, 0, 3)
    if not (0 <= points <= ALL_POINTS and (2 * points) % 1 == 0):
        raise OptionError(
            _("Points go from 0 to 91, by halves, not {value}.", value=quote(f"{points:g}"))
        )
    # The Excuse may be kept, or lost, for half a point.
    if not BOUT_POINTS * bouts - 0.5 <= points <= ALL_POINTS - BOUT_POINTS * (3 - bouts) + 0.5:
        raise OptionError(
            _("No pile has {bouts} bouts and {points} points.", bouts=bouts, points=f"{points:g}")
        )
    said = [chelem] if isinstance(chelem, str) else chelem
    chelems = tuple(sorted({CHELEMS[one_of("chelem", name, CHELEMS)] for name in said}))
    if chelems not in CHELEM_FACTS:
        raise OptionError(_("These chelems cannot go together: {names}.", names=", ".join(chelems)))
    sweep = CHELEM_FACTS[chelems][1]
    if (sweep == ATTACK and points < ALL_POINTS - OUTSIDE_TRICKS) or (
        sweep == DEFENCE and points > OUTSIDE_TRICKS
    ):
        raise OptionError(
            _("That chelem cannot leave the attack {points} points.", points=f"{points:g}")
        )
    shown = [poignees] if isinstance(poignees, str) else poignees
    kinds = [one_of("poignee", name, POIGNEES[1:]) for name in shown]
    if sum(POIGNEE_SIZES[players_of(players)][kind] for kind in kinds) > len(ATOUTS):
        raise OptionError(_("There are not enough atouts for these poignées."))
    bonus = sum(house.poignees[kind] for kind in kinds)
    side = NEITHER
    if petit_au_bout is not None:
        side = (ATTACK, DEFENCE)[one_of("petit_au_bout", petit_au_bout, ("attack", "defence"))]
    has_partner = players_of(players) == 5 and not alone
    return Score(
        house,
        players,
        has_partner,
        bid,
        bouts,
        int(2 * points),
        bonus,
        side,
        *CHELEM_FACTS[chelems],
    )
