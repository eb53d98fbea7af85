"""What differs most between the playouts of two options, and how that reads."""

from collections.abc import Iterator
from dataclasses import dataclass

from tarot_sim.analysis.playouts.events import EVENTS, Happening
from tarot_sim.analysis.playouts.result import Playouts
from tarot_sim.base.language import N_, _
from tarot_sim.engine import effort
from tarot_sim.engine.stats.estimates import Estimate, gap, json_of, mean
from tarot_sim.formats.display.names import spoken_name
from tarot_sim.game.cards import CODE, EXCUSE, NO_CARD, PETIT
from tarot_sim.game.contracts import CALL, CARD
from tarot_sim.game.records import Json
from tarot_sim.kernel.scoring import SIGN, side_of
from tarot_sim.position.position import Position

MADE = "made"
MARGIN = "margin"  # the attack's card points over its target
WORDS = {
    MADE: N_("The contract is made"),
    Happening.LOST: N_("The other side ends up with {card}"),
    Happening.RUFFED: N_("The other side ruffs {card}"),
    Happening.RUFFS: N_("Your side ruffs {card}"),
    Happening.PETIT_AU_BOUT: N_("Your side takes the petit au bout"),
    Happening.PETIT_AU_BOUT_CONCEDED: N_("The other side takes the petit au bout"),
    Happening.CHELEM: N_("Your side takes every trick"),
    Happening.CHELEM_CONCEDED: N_("The other side takes every trick"),
    Happening.TRICK: N_("Your side wins this trick"),
    Happening.ALONE: N_("You play alone"),
}
BOUTS_LOST = {
    PETIT: N_("The other side ends up with the Petit"),
    EXCUSE: N_("The other side ends up with the Excuse"),
}


@dataclass(frozen=True)
class Reason:
    """Something measured with the better choice, and with the other."""

    what: str
    card: int
    better: Estimate
    other: Estimate
    difference: Estimate

    def to_json(self) -> Json:
        """The reason as one of an answer's `reasons`."""
        figures = {"better": self.better, "other": self.other, "difference": self.difference}
        return {"what": str(self.what), "card": CODE.get(self.card), **json_of(figures)}

    def __str__(self) -> str:
        if self.what == MARGIN:
            gain = self.difference * (1 if self.difference.value > 0 else -1)
            return _("Your side gains {points} card points.", points=gain.as_number(sign=False))
        words = BOUTS_LOST.get(self.card) or WORDS[self.what]
        return _(
            "{event} {better} of the time, in place of {other}.",
            event=_(words, card=spoken_name(self.card) if self.card else ""),
            better=self.better.as_percent(0),
            other=self.other.as_percent(0),
        )


def stands_out(difference: Estimate, welcome: float, least: float) -> bool:
    """Whether a difference clears more than its interval, since dozens are measured."""
    gain = difference.value if welcome > 0 else -difference.value
    return bool(gain >= max(least, effort.CLEAR_REASON * difference.margin))


def _of_the_cards(seen: Position, played: Playouts, better: int, other: int) -> Iterator[Reason]:
    """The events that differ, the weightiest first and one for each card."""
    differences = gap(played.moments["events"], ("event", better), ("event", other))
    ours = played.events(better)
    theirs = played.events(other)
    # That a called card is on one's own side says nothing of which to call.
    told = {played.moves[better], played.moves[other]} if seen.phase == CALL else set()
    for n in sorted(range(len(EVENTS)), key=lambda n: -EVENTS[n].worth * differences.value[n]):
        event = EVENTS[n]
        applies = event.happening != Happening.TRICK or seen.phase == CARD
        is_new = event.card == NO_CARD or event.card not in told
        if applies and is_new and stands_out(differences[n], event.worth, effort.LEAST_REASON):
            told.add(event.card)
            yield Reason(event.happening, event.card, ours[n], theirs[n], differences[n])


def _of_the_contract(seen: Position, played: Playouts, better: int, other: int) -> Iterator[Reason]:
    welcome = SIGN[side_of(seen.table, seen.view.seat)]
    more_often = gap(played.paired, ("made", better), ("made", other))
    if stands_out(more_often, welcome, effort.LEAST_REASON / 3):
        yield Reason(MADE, NO_CARD, played.made(better), played.made(other), more_often)
    gained = card_points_gained(seen, played, better, other)
    if stands_out(gained, 1, 0.1):
        ours, theirs = (mean(played.paired, {("margin_halves", n): 0.5}) for n in (better, other))
        yield Reason(MARGIN, NO_CARD, ours, theirs, gained * welcome)


def card_points_gained(seen: Position, played: Playouts, better: int, other: int) -> Estimate:
    """How many more card points the seat's side has over its target, with one option."""
    half = SIGN[side_of(seen.table, seen.view.seat)] / 2
    gained = gap(played.paired, ("margin_halves", better), ("margin_halves", other), factor=half)
    return gained.unproved(played.tries(better, other), effort.SURPRISE)


def reasons_for(seen: Position, played: Playouts, better: int, other: int) -> tuple[Reason, ...]:
    """At most two reasons: what happens to the cards, and what that does to the contract."""
    if better == other:
        return ()
    cards = list(_of_the_cards(seen, played, better, other))
    contract = list(_of_the_contract(seen, played, better, other))
    return (*cards[:1], *contract[:1], *cards[1:], *contract[1:])[:2]
