"""Duplicate matches between two levels: the same deals, with the sides swapped."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Unpack

from tarot_sim.base.checks import deals_of, level_of
from tarot_sim.base.errors import OptionError
from tarot_sim.base.language import N_, _
from tarot_sim.base.text import quote
from tarot_sim.engine.compiled.orders import FREE, THE_STRONGEST, THE_TAKER
from tarot_sim.engine.estimates import Estimate, json_of, mean
from tarot_sim.engine.jobs import Job, Lineup, Option, empty_table
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.engine.tallies import Tally
from tarot_sim.formats.notation import read_bid
from tarot_sim.formats.page import Block, Displayed, Grid, Verdict, bid_name
from tarot_sim.game.contracts import BIDS, CLUB, DEFAULT_LEVEL, LEVELS, PASS, PRISE
from tarot_sim.game.records import Json
from tarot_sim.game.rules import RulesLike

DEFAULT_DEALS = 50_000
GAINS = {
    "points": N_("Card points"),
    "points_as_taker": N_("  as the taker"),
    "points_in_defence": N_("  in defence"),
    "score": N_("Score"),
}


@dataclass(frozen=True, repr=False)
class Match(Displayed):
    """What the first level gains on the second in a deal, by the keys of GAINS."""

    first: str
    second: str
    settings: Settings
    deals: int
    gains: dict[str, Estimate]
    contract: str | None = None

    def to_json(self) -> Json:
        data = {
            "first": self.first,
            "second": self.second,
            "deals": self.deals,
            "contract": self.contract,
        }
        return data | json_of(self.gains) | self.settings.to_json()

    def page(self) -> Iterator[Block]:
        names = {"first": self.first, "second": self.second, "players": self.settings.players}
        if "points" not in self.gains:
            yield Verdict(
                _("One {first} bidder among {second} bidders, at {players} players.", **names)
            )
        else:
            yield Verdict(
                _("{first} against {second} in duplicate, at {players} players.", **names)
            )
        if self.contract:
            yield _(
                "The best hand by Chavey's count plays a {contract}.",
                contract=bid_name(self.contract),
            )
        rows = [(_(GAINS[name]), gain.as_number(2)) for name, gain in self.gains.items()]
        yield Grid((_("Gain a deal"), self.first), rows)
        yield self.settings.describe(self.deals)


def duplicate_job(settings: Settings, pairs: list[tuple[int, int]], contract: int = FREE) -> Job:
    """Each (attack, defence) pair of levels plays the same contracts, which `club` bids."""
    everyone = Lineup.of(settings.players, CLUB)
    lineups = [
        replace(Lineup.of(settings.players, *pair), bidders=everyone.bidders) for pair in pairs
    ]
    return Job(
        empty_table(settings.players, settings.rules),
        [Option(lineup, contract) for lineup in lineups],
        settings.seed,
        subject=THE_TAKER if contract == FREE else THE_STRONGEST,
        imposing=contract != FREE,
    )


def match(
    first: str,
    second: str,
    *,
    deals: int = DEFAULT_DEALS,
    contract: str | None = None,
    players: int = 4,
    rules: RulesLike = "fft",
    seed: int = 0,
    **where: Unpack[Where],
) -> Match:
    """Card play: each level takes once against the other. Deals that are passed out do not count.

    contract: impose it on the best hand of each deal, in place of an auction.
    """
    settings, ours, theirs = (
        Settings.checked(players, rules, first, seed, second),
        level_of(first),
        level_of(second),
    )
    bid = FREE if contract is None else read_bid(contract)
    if bid == PASS or (bid == PRISE and not settings.rules.prise):
        raise OptionError(_("{bid} is not a contract under these rules.", bid=quote(contract)))
    job = duplicate_job(settings, [(ours, theirs), (theirs, ours), (theirs, theirs)], bid)
    taking, defending, neither = margins = [("margin_halves", n) for n in range(3)]
    tally = Tally([*margins, ("unit", 0), ("unit", 1)], {"takes": 2})
    played = Engine(**where).tally(job, deals_of(deals), [tally])[0][1]
    gains = {
        "points": mean(played, {taking: 0.5, defending: -0.5}),
        "points_as_taker": mean(played, {taking: 0.5, neither: -0.5}),
        "points_in_defence": mean(played, {neither: 0.5, defending: -0.5}),
        "score": mean(played, {("unit", 0): 1, ("unit", 1): -1}),
    }
    name = None if contract is None else BIDS[bid]
    return Match(LEVELS[ours], LEVELS[theirs], settings, int(played.weight), gains, name)


def bidding_match(
    first: str,
    second: str,
    *,
    deals: int = DEFAULT_DEALS,
    boldness: float = 0.0,
    level: str = DEFAULT_LEVEL,
    players: int = 4,
    rules: RulesLike = "fft",
    seed: int = 0,
    **where: Unpack[Where],
) -> Match:
    """Bidding: one seat in turn bids as `first`, the others as `second`. All play as `level`.

    boldness: added to what that seat thinks each step up the bids is worth; below 0 it is timid.
    """
    settings, ours, theirs = (
        Settings.checked(players, rules, level, seed),
        level_of(first),
        level_of(second),
    )
    usual = replace(settings.lineup(), bidders=(theirs,) * players)
    numbers, engine, moments = deals_of(deals), Engine(**where), []
    for seat in range(players):
        bidders = Lineup.around(players, seat, ours, theirs).bidders
        changed = replace(usual, bidders=bidders, boldness=(*[0.0] * seat, boldness))
        job = Job(
            empty_table(players, settings.rules), [Option(changed), Option(usual)], seed, seat
        )
        part = numbers[seat * deals // players : (seat + 1) * deals // players]
        moments += engine.tally(job, part, [Tally([("score", 0), ("score", 1)])])
    gain = mean(sum(moments[1:], moments[0]), {("score", 0): 1, ("score", 1): -1})
    return Match(LEVELS[ours], LEVELS[theirs], settings, deals, {"score": gain})
