"""Plays records on to their end, and replays finished ones."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Unpack

from tarot_sim.analysis.games.transcript import Game
from tarot_sim.base.checks import MOST_DEALS, within
from tarot_sim.base.errors import RecordError
from tarot_sim.base.language import _
from tarot_sim.engine.backends import processor as chunks
from tarot_sim.engine.jobs import Job, Option, empty_table
from tarot_sim.engine.position import judge, read_table
from tarot_sim.engine.runner import Engine, Where
from tarot_sim.engine.settings import Settings
from tarot_sim.formats.game_text import read_game
from tarot_sim.game.cards import NOTHING, TRUMPS
from tarot_sim.game.contracts import DEFAULT_LEVEL, HAND_SIZE
from tarot_sim.game.records import Record
from tarot_sim.game.rules import RulesLike, load_rules
from tarot_sim.jit.structs import from_words

RecordLike = Record | Game | str | Mapping[str, Any]
MOST_REPEATS = 10**6
GAMES_A_CALL = 500
# The temperature of the expert's choices when a deal is repeated. See docs/players.md for its cost.
SPREAD = 0.8


def as_record(record: RecordLike, rules: RulesLike = "fft") -> Record:
    """From a JSON object, its text, or a game in plain text. `rules` applies if it names none."""
    if isinstance(record, Record | Game):
        return record if isinstance(record, Record) else record.record
    if isinstance(record, str) and not record.lstrip().startswith(("{", "[")):
        return read_game(record, load_rules(rules))
    return Record.from_json(record, load_rules(rules))


def replay(record: RecordLike, *, rules: RulesLike = "fft") -> Game:
    """Check a finished game and score it. Hands left out are worked out from the tricks."""
    game = as_record(record, rules)
    if (
        not all(game.hands)
        and game.chien
        and len(game.cards) == game.players * HAND_SIZE[game.players]
    ):
        unseen = replace(game, hands=(NOTHING,) * game.players, ecart=game.ecart & TRUMPS)
        played = [from_words(cards) for cards in judge(unseen).view["played_by"][: game.players]]
        if game.taker is not None and game.ecart:
            played[game.taker] = (played[game.taker] | game.ecart) - game.chien
        hands = tuple(given or found for given, found in zip(game.hands, played, strict=True))
        game = replace(game, hands=hands).checked()
    return Game.of(game)


def games_of(job: Job, deals: range) -> list[Game]:
    """The first option's games."""
    tables, _outcomes = chunks.tables(job, deals)
    return [Game.of(read_table(table, job.position)) for table in tables[:, 0]]


def play(
    records: RecordLike | Iterable[RecordLike],
    *,
    repeat: int = 1,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    defence_level: str | None = None,
    seed: int = 0,
    **where: Unpack[Where],
) -> Iterator[Game]:
    """Play each record, with all hands known, on to its end.

    With `repeat` above 1, players vary among close choices.
    """
    within("repeat", repeat, 1, MOST_REPEATS)
    engine, house = (
        Engine(**where),
        Settings.checked(4, rules, level, seed, defence_level=defence_level),
    )

    def tasks() -> Iterator[tuple[Job, range]]:
        for n, given in enumerate(
            [records] if isinstance(records, Record | Game | str | Mapping) else records
        ):
            record = playable(given, house.rules)
            settings = replace(house, players=record.players, rules=record.rules)
            lineup = replace(settings.lineup(), spread=(SPREAD * (repeat > 1),) * record.players)
            job = Job(
                replace(record, extra={**record.extra, "played_by": stamp(settings)}),
                [Option(lineup)],
                seed,
            )
            yield from engine.split(job, range(n * repeat, (n + 1) * repeat), GAMES_A_CALL)

    return (game for games in engine.map(games_of, tasks()) for game in games)


def playable(given: RecordLike, rules: RulesLike) -> Record:
    record = as_record(given, rules)
    if not all(record.hands):
        raise RecordError(_("Every hand is needed here, and some are missing."))
    judge(record)
    return record


def stamp(settings: Settings) -> dict[str, Any]:
    """The settings that a record does not already give."""
    return {
        key: value for key, value in settings.to_json().items() if key not in ("players", "rules")
    }


def simulation_job(settings: Settings, describing: bool = False) -> Job:
    position = empty_table(settings.players, settings.rules)
    return Job(position, [Option(settings.lineup())], settings.seed, describing=describing)


def replay_deal(
    deal: int,
    *,
    players: int = 4,
    rules: RulesLike = "fft",
    level: str = DEFAULT_LEVEL,
    defence_level: str | None = None,
    seed: int = 0,
) -> Game:
    """The game behind one row of `simulate`, from the same settings and the row's `deal` number."""
    job = simulation_job(Settings.checked(players, rules, level, seed, defence_level=defence_level))
    job = replace(
        job, position=replace(job.position, extra={"id": within("deal", deal, 0, MOST_DEALS)})
    )
    return next(Engine().map(games_of, [(job, range(deal, deal + 1))]))[0]
