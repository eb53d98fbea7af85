"""Where the unseen cards probably are, and what of that matters now."""

from collections.abc import Iterator
from dataclasses import dataclass

from tarot_sim.analysis.beliefs.certainties import blind_chances, settled_ruffs
from tarot_sim.analysis.playouts.result import Playouts
from tarot_sim.analysis.playouts.search import Search
from tarot_sim.base.language import NO_VALUE, _, joined
from tarot_sim.engine import effort
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.stats.estimates import Estimate
from tarot_sim.formats.display.names import seat_name, spoken_name
from tarot_sim.formats.display.page import Block, Fold, Grid, Layered, Note
from tarot_sim.game.cards import (
    BOUTS,
    CARD_BY_CODE,
    HONOURS,
    MAJORS,
    NO_SUIT,
    PETIT,
    SUIT_CODES,
    SUIT_SYMBOLS,
    TRUMP,
    Cards,
)
from tarot_sim.game.records import Json
from tarot_sim.jit.structs import Records
from tarot_sim.kernel.hidden import FACE_DOWN
from tarot_sim.kernel.pack import SUIT
from tarot_sim.kernel.table import among
from tarot_sim.position.position import Position

MOST_RUFFS_TOLD = 3
TELLING = BOUTS | MAJORS | HONOURS


@dataclass(frozen=True, repr=False)
class Beliefs(Layered):
    """Where the draws of one search put the unseen cards. Places: seats from 0, then FACE_DOWN."""

    seen: Position
    seat: int  # whose they are
    settings: Settings
    deals: int
    held: Estimate  # by place and card
    ruffs: Estimate  # by place and suit: it has none of the suit, and a trump
    chain_ends: Records  # from which another search can go on

    @classmethod
    def of(cls, search: Search, played: Playouts) -> "Beliefs":
        """The beliefs of a search that reads the play."""
        seen = search.seen
        held, ruffs = (played.layouts(name) for name in ("held", "ruffs"))
        blind = blind_chances(seen, held.value.shape[-1])
        if not search.job.given:  # which a blind deal would not meet
            held = held.blended(blind, effort.BLIND_SHARE)
        if not seen.record.stand_ins:  # or another reading of them might prove otherwise
            held = held.proved_where((blind == 0) | (blind == 1))
            ruffs = ruffs.proved_where(settled_ruffs(seen, blind))
        seat = search.job.subject
        return cls(seen, seat, search.settings, played.deals, held, ruffs, played.chain_ends)

    @property
    def unseen(self) -> Cards:
        """The hidden cards, and those that stand in for a forgotten one."""
        return self.seen.ruling.hidden.cards | self.seen.record.stand_ins

    def to_json(self) -> Json:
        """`whereabouts`, with its intervals, and `ruffs`."""
        seats = list(range(self.seen.record.players))
        places = [*seats, FACE_DOWN]
        by_card = {code: self.held[places, CARD_BY_CODE[code]] for code in self.unseen.codes()}
        by_suit = {code: self.ruffs[seats, suit] for suit, code in enumerate(SUIT_CODES)}
        data: Json = {}
        for name, estimates in (("whereabouts", by_card), ("ruffs", by_suit)):
            data[name] = {code: e.value.round(4).tolist() for code, e in estimates.items()}
            data[f"{name}_ci"] = {
                code: list(
                    map(list, zip(e.low.round(3).tolist(), e.high.round(3).tolist(), strict=True))
                )
                for code, e in estimates.items()
            }
        return data

    def summary(self) -> Iterator[Block]:
        if told := joined(self._sentences()):
            yield told

    def details(self) -> Iterator[Block]:
        yield from self.places()
        yield Note(self.settings.describe(self.deals))

    def places(self) -> Iterator[Block]:
        """A table of the bouts, the top trumps and the honours that are unseen, if any are."""
        places = [place for place, room in enumerate(self.seen.ruling.hidden.room) if room]
        rows = []
        for code in (self.unseen & TELLING).codes():
            chances = (self.held[place, CARD_BY_CODE[code]] for place in places)
            cells = (chance.as_percent(0) if chance.high else NO_VALUE for chance in chances)
            rows.append([spoken_name(CARD_BY_CODE[code]), *cells])
        if rows:
            yield Fold(
                _("Where the hidden cards are"), [Grid(("", *map(self._name, places)), rows)]
            )

    def _sentences(self) -> Iterator[str]:
        """The Petit, the partner and the ruffs, where those are in doubt or at hand."""
        called = self.seen.record.called
        if PETIT in self.unseen:
            yield _("The Petit: {places}.", places=self._likeliest_places(PETIT))
        if called and called in self.unseen and called not in self.seen.record.chien:
            yield _(
                "The called card, and so the partner: {places}.",
                places=self._likeliest_places(called),
            )
        for seat, suit in self._threats()[:MOST_RUFFS_TOLD]:
            names = {"who": self._name(seat), "suit": SUIT_SYMBOLS[suit]}
            chance = self.ruffs[seat, suit].as_percent(0)
            yield _("{who} ruffs {suit}: {chance}.", chance=chance, **names)

    def _name(self, place: int) -> str:
        if place == FACE_DOWN:
            return _("face down")
        return seat_name(place, self.seen.record.players, self.seat)

    def _likeliest_places(self, card: int) -> str:
        chances = self.held[:, card]
        first, second = (-chances.value).argsort(kind="stable")[:2]
        if chances.low[first] == 1:
            return _("{who}, for certain", who=self._name(first))
        told = [first, second] if chances.value[second] >= effort.WORTH_TELLING else [first]
        return joined((joined([self._name(n), chances[n].as_percent(0)]) for n in told), ", ")

    def _threats(self) -> list[tuple[int, int]]:
        """The seats still to play that may ruff this trick, or a suit that could be led."""
        view = self.seen.view
        suits = [suit for suit in range(TRUMP) if view.led == NO_SUIT and view.legal & SUIT[suit]]
        if view.led < TRUMP:
            suits = [view.led]
        to_play = (view.waiting | 1 << view.seat) & ~(1 << self.seat)
        seats = [seat for seat in range(view.house.players) if among(to_play, seat)]
        chances = {(seat, suit): self.ruffs.value[seat, suit] for seat in seats for suit in suits}
        likely = [threat for threat, chance in chances.items() if chance >= effort.WORTH_TELLING]
        return sorted(likely, key=lambda threat: -chances[threat])
