"""What is told of a whole kind of hand, beside what each bid is worth over it."""

from collections.abc import Iterator
from dataclasses import dataclass

from tarot_sim.base.language import _, number
from tarot_sim.engine import effort
from tarot_sim.engine.estimates import Estimate
from tarot_sim.formats.page import Block, Grid, bid_name
from tarot_sim.game.records import Json


@dataclass(frozen=True)
class KindOfHand:
    """`chance` is that of the conditions in a blind deal. `best` is by bid, over `hands` hands."""

    chance: Estimate
    best: dict[str, Estimate]
    hands: int

    def to_json(self) -> Json:
        """An evaluation's `kind`. The chance is not rounded, since it may be tiny."""
        return {
            "chance": float(self.chance.value),
            "chance_ci": [float(self.chance.low), float(self.chance.high)],
            "hands": self.hands,
            "best": [{"bid": bid, **share.to_json("share")} for bid, share in self.best.items()],
        }

    def page(self) -> Iterator[Block]:
        """How often it is dealt, and how often each bid is the best."""
        rarest, commonest = (1 / end for end in (self.chance.low, self.chance.high))
        digits = 1 if commonest < 10 else 0
        if self.chance.margin:
            yield _(
                "It is dealt once in {low} to {high} deals.",
                low=number(commonest, digits),
                high=number(rarest, digits),
            )
        else:
            yield _("It is dealt once in {deals} deals.", deals=number(rarest, digits))
        title = _("The best bid, for {hands} such hands", hands=number(self.hands))
        rows = [(bid_name(bid), share.as_percent(0)) for bid, share in self.best.items()]
        yield Grid((title, _("Share")), rows)
        yield _("Each of those hands had {deals} deals.", deals=number(effort.DEALS_OF_EACH_HAND))
