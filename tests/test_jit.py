"""The layer under the kernel: its primitives and its back ends."""

import json

import numpy as np
import pytest
from conftest import python

import tarot_sim
from tarot_sim.analysis.bid.search import bidding_job, record_to_bid
from tarot_sim.engine.compiled.packed import Outcome
from tarot_sim.engine.compiled.rollouts import Workspace, roll_out_range
from tarot_sim.engine.jobs import NO_DRAWS
from tarot_sim.engine.lineups import pack_roster
from tarot_sim.engine.run import processor
from tarot_sim.engine.settings import Settings
from tarot_sim.game.contracts import GARDE
from tarot_sim.jit.structs import new
from tarot_sim.kernel.table import Table

EVERY_PRIMITIVE = """
from typing import Annotated
from tarot_sim.game.cards import Cards
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import Int8, Int16, Lookup, Struct, clear, copy, item, new
from tarot_sim.jit.vectors import WIDTH, Facts, Output, count, gated, score, weigh

SQUARES = Lookup(0, 1, 4, 9)

class Seen(Facts, Struct):
    first: Annotated[Int16, count(3)]
    second: Annotated[Int16, count(3)]

class Sample(Struct):
    rows: Annotated[list[Int8], 6 * WIDTH]
    output: Output
    cards: Cards
    seen: Seen
    kept: Seen
    total: int

@Entry
def work(samples):
    sample = item(samples, 1)
    for card in sample.cards:
        sample.seen.second += SQUARES[card % 4]
    copy(sample.kept, sample.seen)
    clear(sample.seen)
    sums = weigh(sample.rows, sample.kept)
    sample.total = score(sums, sample.output) + score(sums, gated(sample.output, sums))

def total(function):
    samples = new(Sample, 2)
    sample = item(samples, 1)
    sample.rows = [number % 23 - 7 for number in range(6 * WIDTH)]
    sample.output = range(WIDTH)
    sample.cards = Cards.of([4, 65])
    function(samples)
    return sample.total
"""
# numba itself still needs typed pointers, so only our own calls are held to the coming rule.
OUR_POINTERS_ARE_OPAQUE = """
import sys
from llvmlite import ir

def needing(keyword, method):
    def checked(*arguments, **named):
        is_ours = sys._getframe(1).f_globals["__name__"].startswith("tarot_sim")
        assert keyword in named or not is_ours, f"{method.__name__} lacks its type"
        return method(*arguments, **named)
    return checked

ir.IRBuilder.load = needing("typ", ir.IRBuilder.load)
ir.IRBuilder.gep = needing("source_etype", ir.IRBuilder.gep)
"""
NO_THREADS = """
import threading

def refuse(thread):
    raise RuntimeError("can't start new thread")

threading.Thread.start = refuse
"""
WITHOUT_NUMBA = """
import importlib, pkgutil, sys
sys.modules.update(numba=None, llvmlite=None)

for folder in ("kernel", "players", "engine.compiled"):
    package = importlib.import_module(f"tarot_sim.{folder}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)

from tarot_sim.jit.entries import Entry, in_python
Entry.back_end = in_python
"""
ONE_GAME = "import json, tarot_sim; print(json.dumps(tarot_sim.replay_deal(3).to_json()))"


@pytest.mark.parametrize("before", [WITHOUT_NUMBA, ""], ids=["plain Python", "saved code"])
def test_a_back_end_plays_alike_with_no_thread(before):
    expected = tarot_sim.replay_deal(3).to_json()  # which also saves the machine code
    done = python(NO_THREADS + before + ONE_GAME)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == expected


@pytest.mark.parametrize("level", ["random", "beginner", "club", "expert", "people"])
def test_the_kernel_plays_alike_as_plain_python(level):
    game = f"tarot_sim.replay_deal(n, players=3 + n % 3, level={level!r})"
    ask = f"[{game}.to_json() for n in range(6)]"
    done = python(f"import json, tarot_sim; print(json.dumps({ask}))", NUMBA_DISABLE_JIT="1")
    assert (json.loads(done.stdout), done.stderr) == (eval(ask), "")


def test_the_primitives_need_no_typed_pointers(tmp_path):
    (tmp_path / "sample.py").write_text(EVERY_PRIMITIVE)
    done = python(
        f"{OUR_POINTERS_ARE_OPAQUE}\nfrom sample import total, work\n"
        "print(total(work), total(work.function))",
        tmp_path,
        LLVMLITE_ENABLE_IR_LAYER_TYPED_POINTERS="0",
    )
    assert done.returncode == 0, done.stderr
    compiled, plain = done.stdout.split()
    assert compiled == plain != "0"


@pytest.mark.parametrize("players", [3, 4, 5])
def test_a_workspace_full_of_garbage_changes_nothing_as_on_a_gpu(players):
    hand = tarot_sim.replay_deal(1, players=players).record.hands[0]
    settings = Settings.for_advice(players, "fft", "expert", 0)
    job = bidding_job(record_to_bid(hand, 2, None, False, settings), settings).trying([GARDE])
    expected = processor.outcomes(job, range(1))
    workspace = new(Workspace)
    workspace.view(np.uint8)[:] = 0xFF
    outcomes = new(Outcome, 1)
    roster = pack_roster(job.roster).records
    roll_out_range(*job.packed, roster, workspace, 0, NO_DRAWS, outcomes, new(Table, 0))
    assert outcomes == expected[0]
