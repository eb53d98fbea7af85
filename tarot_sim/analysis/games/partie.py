"""A run of donnes at one table, with the deal passing round."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from random import Random

from tarot_sim.analysis.games.playing import games_of, stamp
from tarot_sim.analysis.games.transcript import Game, heading
from tarot_sim.analysis.scoring.score_sheet import Line, ScoreSheet, split_names
from tarot_sim.base.checks import deals_of, within
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import _
from tarot_sim.base.text import fold
from tarot_sim.engine.jobs import Job, Option
from tarot_sim.engine.runner import Engine
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.page import Block, Displayed, Lines, card_name
from tarot_sim.game.ceremony import Dealt, deal_by_hand, draw_for_dealer
from tarot_sim.game.contracts import BIDS, DEFAULT_LEVEL, PACKET_SIZE, PASS
from tarot_sim.game.records import Json, Record
from tarot_sim.game.rules import RulesLike
from tarot_sim.kernel.dealing import is_petit_sec

MOST_DEALS = 10_000


@dataclass(frozen=True)
class Donne:
    """`names` go by seat, so the last one dealt. A petit sec has no game."""

    names: tuple[str, ...]
    dealt: Dealt
    record: Record
    game: Game | None

    def notes(self) -> Iterator[str]:
        dealer, places = self.names[-1], ", ".join(map(str, self.dealt.to_chien))
        if self.record.barred is not None:
            yield _("Misdeal: {dealer} deals again, and may not bid.", dealer=dealer)
        packet = PACKET_SIZE[len(self.names)]
        yield _(
            "{dealer} deals by {packet}, after a cut of {cut} cards.",
            dealer=dealer,
            packet=packet,
            cut=self.dealt.cut,
        )
        yield _("Cards {places} go to the chien.", places=places)
        yield _("From seat 1: {names}.", names=", ".join(self.names))
        for name, hand in zip(self.names, self.dealt.hands, strict=True):
            if is_petit_sec(hand):
                yield _("{name} has the petit sec: the deal is void.", name=name)


@dataclass(frozen=True, repr=False)
class Partie(Displayed):
    settings: Settings
    names: tuple[str, ...]
    draw: list[list[int]]
    donnes: tuple[Donne, ...]
    played: bool

    def records(self) -> list[Json]:
        """For `play`, or once played, for `replay`. Void deals are left out."""
        return [(d.game if self.played else d.record).to_json() for d in self.donnes if d.game]

    def sheet(self) -> ScoreSheet:
        lines = []
        for donne in self.donnes:
            if donne.game and (result := donne.game.result):
                scores = dict(zip(donne.names, result["scores"], strict=True))
                lines.append(Line(donne.names[result["taker"] - 1], result["contract"], scores))
            elif donne.game:
                lines.append(Line(None, BIDS[PASS], dict.fromkeys(donne.names, 0)))
        return ScoreSheet(self.names, tuple(lines))

    def to_json(self) -> Json:
        sheet = {"sheet": self.sheet().to_json()} if self.played else {}
        return {"names": self.names, "records": self.records(), **sheet, **self.settings.to_json()}

    def page(self) -> Iterator[Block]:
        drawn = zip(self.names, self.draw, strict=True)
        draws = [f"  {name} {' '.join(map(card_name, cards))}" for name, cards in drawn]
        yield Lines("\n".join(f"# {line}" for line in (_("The lowest card deals first:"), *draws)))
        if self.played:
            yield from self.sheet().page()
            yield _(
                "Players: {who}. Rules: {rules}. Seed: {seed}.",
                who=self.settings.level,
                rules=self.settings.rules,
                seed=self.settings.seed,
            )
            return
        for donne in self.donnes:  # as `play` reads it back
            notes = [f"# {note}" for note in donne.notes()]
            yield Lines("\n".join([*notes, *(heading(donne.record) if donne.game else ())]))


def deal(
    deals: int = 1,
    *,
    players: int | None = None,
    names: str | Iterable[str] | None = None,
    misdeals: Collection[int] = (),
    play: bool = False,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    seed: int = 0,
) -> Partie:
    """Deal as at a table. Void deals come on top of `deals`.

    names: counter-clockwise.
    misdeals: the numbers of the donnes whose dealer misdeals, and so may not bid.
    play: keep the games and their score sheet. Either way, `level` decides who passes, which
        under `bfmania` decides who deals next.
    """
    listed = [] if names is None else split_names(names)
    settings = Settings.checked(players or len(listed) or 4, rules, level, seed)
    count, chance, wanted = settings.players, Random(seed), len(deals_of(deals, MOST_DEALS))
    table = listed or list("ABCDE"[:count])
    if len(table) != count or len(set(map(fold, table))) != count:
        raise OptionError(
            _("Give {count} different names, not: {names}.", count=count, names=", ".join(table))
        )
    pending = {within("misdeal", number, 1, wanted) for number in misdeals}
    draw, dealer = draw_for_dealer(chance, count)
    donnes, number = [], 1
    while number <= wanted:
        seated = tuple(table[(dealer + 1 + seat) % count] for seat in range(count))
        dealt, barred = deal_by_hand(chance, count), count - 1 if number in pending else None
        pending.discard(number)
        extra = {"id": number, "names": seated} | ({"played_by": stamp(settings)} if play else {})
        record, game = (
            Record(dealt.hands, settings.rules, dealt.chien, barred=barred, extra=extra),
            None,
        )
        if not any(map(is_petit_sec, dealt.hands)):
            job = Job(record, [Option(settings.lineup())], seed)
            (game,) = next(Engine(threads=1).map(games_of, [(job, range(number, number + 1))]))
            number += 1
        donnes.append(Donne(seated, dealt, record, game))
        if not (game and game.result is None and settings.rules.dealer_stays_after_all_pass):
            dealer = (dealer + 1) % count
    return Partie(settings, tuple(table), draw, tuple(donnes), play)
