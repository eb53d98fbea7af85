"""Asks a level for its own choice in a position."""

from functools import lru_cache
from zlib import crc32

from tarot_sim.engine.compiled.orders import Job as CompiledJob
from tarot_sim.engine.compiled.orders import Outcome
from tarot_sim.engine.compiled.rollouts import Bench, roll_out_range
from tarot_sim.engine.jobs import Job, Lineup, Option, empty_table
from tarot_sim.engine.position import Position
from tarot_sim.engine.runner import Engine
from tarot_sim.game.cards import Cards
from tarot_sim.game.rules import Rules
from tarot_sim.jit.structs import Records, from_words, new
from tarot_sim.kernel.table import BID, CALL, ECART, Table
from tarot_sim.players.weights import expertise_at


@lru_cache
def _blank(lineup: Lineup, seed: int) -> tuple[Records, Records]:
    job = Job(empty_table(len(lineup.bidders), Rules()), [Option(lineup)], seed, decisions=1)
    next(Engine().outcomes(job, range(1)))  # a first compile runs on a thread, so Ctrl-C is heard
    return job.packed


def own_choice(position: Position, lineup: Lineup, seed: int = 0) -> int | Cards:
    """Thousands of these are asked a second, so it patches a ready job and calls the kernel."""
    blank, options = _blank(lineup, seed)
    job, tables, record = new(CompiledJob), new(Table), position.record
    job.view("u1")[:] = blank.view("u1")
    job["script"].view("u1")[:] = position.script.view("u1")
    job["script"]["poignees_settled"] = True
    job["decisions"] = position.view["discards_left"] if position.phase == ECART else 1
    job["blind"] = True
    number = crc32(position.script.tobytes())  # so that `random` varies with the position
    roll_out_range(
        job, options, expertise_at(record.players), new(Bench), number, new(Outcome), tables
    )
    view = tables[0]["seen"]
    if position.phase == ECART:
        return from_words(tables[0]["ecart"])
    if position.phase == BID:
        return int(view["bids"][position.seat])
    return int(view["called"] if position.phase == CALL else view["cards"][len(record.cards)])
