"""Seats the players, and hands the kernel their counts and weights."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from tarot_sim.game.counts import Count
from tarot_sim.players.counting import tables_for
from tarot_sim.players.levels import Player, shipped_counts
from tarot_sim.players.seats import (
    EXPERT,
    FUNCTION,
    RANDOM,
    Bidder,
    Bot,
    PackedLineup,
    PackedRoster,
)
from tarot_sim.players.weights import WeightSet, shipped_weights


@dataclass(frozen=True)
class Lineup:
    """By seat: who bids, who plays the cards in attack, and who in defence."""

    bidders: tuple[Player, ...]
    attackers: tuple[Player, ...]
    defenders: tuple[Player, ...]
    boldness: tuple[float, ...] = (0.0,) * 5
    temperature: tuple[float, ...] = (0.0,) * 5

    @classmethod
    def of(cls, players: int, player: Player, defence: Player | None = None) -> "Lineup":
        """The same player in every seat, with perhaps another for the defenders' cards."""
        everyone = (player,) * players
        return cls(everyone, everyone, (defence or player,) * players)

    @classmethod
    def around(cls, players: int, seat: int, player: Player, opponents: Player) -> "Lineup":
        """One player in this seat, and another in all the others."""
        seats = tuple(player if other == seat else opponents for other in range(players))
        return cls(seats, seats, seats)

    @property
    def plays_alike_twice(self) -> bool:
        """Whether the same cards, held again, would be played in the same way."""
        levels = {player.level for player in (*self.attackers, *self.defenders)}
        return not any(self.temperature) and RANDOM not in levels


@dataclass(frozen=True)
class Roster:
    """What the players of a job bring with them. A seat refers to each by its place here."""

    players: int
    counts: tuple[Count, ...]
    weights: tuple[WeightSet | None, ...]  # None for the shipped ones
    has_expert: bool
    has_function: bool

    @classmethod
    def of(cls, lineups: Iterable[Lineup]) -> "Roster":
        """The roster of some lineups, which are all of one size."""
        everyone: dict[Player, None] = {}
        for lineup in lineups:
            everyone |= dict.fromkeys((*lineup.bidders, *lineup.attackers, *lineup.defenders))
        return cls(
            players=len(lineup.bidders),
            counts=tuple(dict.fromkeys(player.count for player in everyone if player.count)),
            weights=tuple(dict.fromkeys(player.weights for player in everyone)),
            has_expert=any(player.level == EXPERT for player in everyone),
            has_function=any(player.level == FUNCTION for player in everyone),
        )

    def pack(self, lineup: Lineup) -> PackedLineup:
        """A lineup as the kernel takes it."""
        packed = PackedLineup()
        for seat in range(self.players):
            self._seat_bidder(packed.bidders[seat], lineup.bidders[seat], lineup.boldness[seat])
            in_defence, in_attack = packed.bots[seat]
            self._seat_bot(in_defence, lineup.defenders[seat], lineup.temperature[seat])
            self._seat_bot(in_attack, lineup.attackers[seat], lineup.temperature[seat])
        return packed

    def _seat_bidder(self, bidder: Bidder, player: Player, boldness: float) -> None:
        bidder.method = player.method
        bidder.weights = self.weights.index(player.weights)
        bidder.boldness = boldness
        bidder.softness = player.softness
        if player.temperament:
            for name, value in vars(player.temperament).items():
                setattr(bidder.leanings, name, value)
        if player.count:
            bidder.count = self.counts.index(player.count)

    def _seat_bot(self, bot: Bot, player: Player, temperature: float) -> None:
        bot.level = player.level
        bot.weights = self.weights.index(player.weights)
        bot.temperature = temperature
        bot.goes_for_chelems = player.goes_for_chelems
        bot.signals = player.signals


@lru_cache(maxsize=16)
def pack_roster(roster: Roster) -> PackedRoster:
    """A roster as the kernel takes it. The result is shared, so do not change it."""
    packed = PackedRoster()
    packed.chavey = tables_for(shipped_counts("chavey")[roster.players])
    packed.counts = [tables_for(count) for count in roster.counts]
    for place, weights in enumerate(roster.weights):
        packed.weights[place].memory[:] = (weights or shipped_weights(roster.players)).data
    return packed
