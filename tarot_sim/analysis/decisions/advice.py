"""Options ranked by simulation, and how they read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tarot_sim.base.errors import IllegalError
from tarot_sim.base.language import _
from tarot_sim.engine.estimates import Estimate, effective_deals, json_of, mean, rate, row_of
from tarot_sim.engine.jobs import Job
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Moments, Tally
from tarot_sim.formats.page import Block, Displayed, Grid, Verdict, bid_name, card_name, card_names
from tarot_sim.game.cards import CODE, Cards
from tarot_sim.game.contracts import BIDS
from tarot_sim.game.records import Json
from tarot_sim.kernel.table import BID, CALL, ECART

if TYPE_CHECKING:
    import pandas as pd

Choice = int | Cards
DECISIONS = ("bid", "call", "ecart", "card", "card")  # by phase


def choice_to_json(phase: int, choice: Choice) -> str | list[str]:
    if isinstance(choice, Cards):
        return choice.codes()
    return BIDS[choice] if phase == BID else CODE[choice]


def choice_name(phase: int, choice: Choice) -> str:
    if isinstance(choice, Cards):
        return card_names(choice)
    return bid_name(choice) if phase == BID else card_name(choice)


@dataclass(frozen=True)
class Ranked:
    """`made` is the chance that the contract is made, whoever plays it. `gap` is to the choice."""

    choice: Choice
    score: Estimate
    made: Estimate
    gap: Estimate
    deals: int  # effective
    equals: tuple[int, ...] = ()  # cards that come to the same

    def estimates(self) -> dict[str, Estimate]:
        return {"score": self.score, "made": self.made, "gap": self.gap}


@dataclass(frozen=True, repr=False)
class Advice(Displayed):
    """The options of one decision, the advised one first."""

    phase: int
    seat: int
    settings: Settings
    deals: int
    effective_deals: float
    options: tuple[Ranked, ...]
    mine: Choice | None = None  # the player's own, which is among the options
    note: str = ""

    @property
    def choice(self) -> str | list[str]:
        return choice_to_json(self.phase, self.options[0].choice)

    @property
    def close_call(self) -> bool:
        return any(not option.gap.high < 0 for option in self.options[1:])

    def _option_json(self, option: Ranked) -> Json:
        data: Json = {"choice": choice_to_json(self.phase, option.choice)}
        data["deals"] = option.deals
        data |= json_of(option.estimates())
        return data | ({"equals": [CODE[card] for card in option.equals]} if option.equals else {})

    def to_json(self) -> Json:
        options = [self._option_json(option) for option in self.options]
        mine = [
            {**o, "rank": n + 1}
            for n, o in enumerate(options)
            if self.options[n].choice == self.mine
        ]
        return {
            "choice": self.choice,
            "decision": DECISIONS[self.phase],
            "seat": self.seat,
            "close_call": self.close_call,
            "options": options,
            **({"mine": mine[0]} if mine else {}),
            "deals": self.deals,
            "effective_deals": round(self.effective_deals),
            **self.settings.to_json(),
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each option: score, made and gap, each with `_low` and `_high`."""
        import pandas as pd

        rows = [
            {"choice": choice_name(self.phase, option.choice)} | row_of(option.estimates())
            for option in self.options
        ]
        return pd.DataFrame(rows).set_index("choice")

    def page(self) -> Iterator[Block]:
        values = {"seat": self.seat, "choice": choice_name(self.phase, self.options[0].choice)}
        if self.phase == BID:
            yield Verdict(_("Seat {seat} should say: {choice}", **values))
        elif self.phase == CALL:
            yield Verdict(_("Seat {seat} should call: {choice}", **values))
        elif self.phase == ECART:
            yield Verdict(_("Seat {seat} should discard: {choice}", **values))
        else:
            yield Verdict(_("Seat {seat} should play: {choice}", **values))
        rows = [
            (
                " ".join(
                    choice_name(self.phase, choice) for choice in (option.choice, *option.equals)
                )
                + " *" * (option.choice == self.mine),
                option.score.as_number(),
                option.made.as_percent(),
                option.gap.as_number() if n else "",
            )
            for n, option in enumerate(self.options)
        ]
        yield Grid(("", _("Score"), _("Contract made"), _("Gap")), rows)
        notes = [self.note, _("* is your own.") * (self.mine is not None)]
        notes.append(_("A gap smaller than its ± is too close to call.") * self.close_call)
        yield " ".join(
            filter(None, [*notes, self.settings.describe(self.deals, self.effective_deals)])
        )


def play_out(job: Job, choices: Sequence[Choice], deals: range, engine: Engine) -> list[Moments]:
    """All the choices' scores and margins, then each one's `made`, by whether anyone took."""
    places = range(len(choices))
    tallies = [Tally([(name, n) for name in ("score", "margin_halves") for n in places])]
    tallies += [Tally([("made", n)], {("taker", n): 2}) for n in places]
    moments = engine.tally(job.trying(choices), deals, tallies)
    if not moments[0].weight:
        raise IllegalError(_("No deal was found that fits this position."))
    return moments


def ranked(
    choices: Sequence[Choice], moments: list[Moments], best: int | None = None
) -> tuple[tuple[Ranked, ...], float]:
    """The options from best to worst, or with `best` put first, and the effective deals."""
    scores = moments[0]
    order = sorted(range(len(choices)), key=lambda n: (n != best, -scores.first[1 + n]))
    options = tuple(
        Ranked(
            choices[n],
            mean(scores, ("score", n)),
            rate(moments[1 + n][1], ("made", n)),
            mean(scores, {("score", n): 1, ("score", order[0]): -1} if n != order[0] else {}),
            round(float(effective_deals(scores))),
        )
        for n in order
    )
    return options, float(effective_deals(scores))
