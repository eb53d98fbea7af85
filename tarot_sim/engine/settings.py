"""Who played, under which rules and from which seed: every result carries this."""

from dataclasses import dataclass

from tarot_sim.base.checks import level_of, players_of, seed_of
from tarot_sim.base.language import _, number
from tarot_sim.base.version import PLAYERS_VERSION, __version__
from tarot_sim.engine.jobs import Lineup
from tarot_sim.game.contracts import LEVELS
from tarot_sim.game.records import Json
from tarot_sim.game.rules import Rules, RulesLike, load_rules


@dataclass(frozen=True)
class Settings:
    players: int
    rules: Rules
    level: str
    seed: int
    opponents: str | None = None  # the other seats, where one seat is advised
    defence_level: str | None = None  # the defenders' card play, elsewhere

    @classmethod
    def checked(
        cls,
        players: int,
        rules: RulesLike,
        level: str,
        seed: int,
        opponents: str | None = None,
        defence_level: str | None = None,
    ) -> "Settings":
        level = LEVELS[level_of(level)]
        others = [
            None if name is None else LEVELS[level_of(name)] for name in (opponents, defence_level)
        ]
        apart = [None if name == level else name for name in others]
        return cls(players_of(players), load_rules(rules), level, seed_of(seed), *apart)

    def lineup(self, seat: int | None = None) -> Lineup:
        """For the whole table, or around the advised seat."""
        level = level_of(self.level)
        if seat is None:
            return Lineup.of(self.players, level, level_of(self.defence_level or self.level))
        return Lineup.around(self.players, seat, level, level_of(self.opponents or self.level))

    def to_json(self) -> Json:
        apart = {"opponents": self.opponents, "defence_level": self.defence_level}
        return {
            "players": self.players,
            "rules": self.rules.to_json(),
            "level": self.level,
            **{key: level for key, level in apart.items() if level},
            "seed": self.seed,
            "version": __version__,
            "players_version": PLAYERS_VERSION,
        }

    def describe(self, deals: int, effective: float | None = None) -> str:
        counted = _("{deals} deals", deals=number(deals))
        if effective is not None and effective < deals - 0.5:
            counted = _(
                "{deals} deals (worth {effective} once weighted)",
                deals=number(deals),
                effective=number(effective),
            )
        who = self.level
        if self.opponents:
            who = _("{level}, against {others}", level=self.level, others=self.opponents)
        if self.defence_level:
            who = _(
                "{level}, with {others} in defence", level=self.level, others=self.defence_level
            )
        return _(
            "{deals}. Players: {who}. Rules: {rules}. Seed: {seed}. ± gives the 95% interval.",
            deals=counted,
            who=who,
            rules=self.rules,
            seed=self.seed,
        )
