"""How machine code is compiled, kept on disk, and tied to its sources by a fingerprint."""

import os
import shutil
import signal
import subprocess

import pytest
from conftest import COMMAND, heed_signals, python

from tarot_sim.engine.compiled.rollouts import roll_out_range
from tarot_sim.jit import fingerprints
from tarot_sim.jit.fingerprints import PACKAGE

SMALL_ENTRY = """
import logging, numpy, tarot_sim.engine.stats.tallies as tallies
from tarot_sim.engine.compiled.packed import Outcome
from tarot_sim.jit.structs import new
logging.basicConfig(level="INFO")
outcomes = new(Outcome, 3).reshape(3, 1)
outcomes["weight"] = 2
print(tallies.sum_outcomes([tallies.Tally()], outcomes).tolist())
"""


def test_the_cache_is_kept_heals_and_follows_any_source(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "tarot_sim", ignore=shutil.ignore_patterns("__pycache__"))

    def compiles():
        done = python(SMALL_ENTRY, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))
        assert done.stdout == "[6, 12]\n", done.stderr
        return "tarot_sim.compiling" in done.stderr

    assert (compiles(), compiles()) == (True, False)
    (saved,) = (tmp_path / "cache").iterdir()
    data = saved.read_bytes()
    third = len(data) // 3
    for damaged in (data[:third] + bytes(third) + data[2 * third :], data[:third], b""):
        saved.write_bytes(damaged)
        assert (compiles(), compiles()) == (True, False)
    with (tmp_path / "tarot_sim" / "game" / "cards.py").open("a") as far_away:
        far_away.write("# changed\n")
    assert compiles()


def test_saved_code_runs_without_numba():
    assert python(SMALL_ENTRY).stdout == "[6, 12]\n"
    assert python(f"import sys; sys.modules['numba'] = None\n{SMALL_ENTRY}").stdout == "[6, 12]\n"


def test_a_build_that_checks_indices_catches_one():
    code = SMALL_ENTRY.replace(
        "print(",
        "layouts = tallies.lay_out([tallies.Tally()])\n"
        "layouts['key_count'] = 7; layouts['sizes'] = 1\n"
        "tallies.add_up(layouts, tallies.as_rows(outcomes), numpy.zeros(2, 'i8'))\nprint(",
    )
    assert "IndexError: an index is outside" in python(code, NUMBA_BOUNDSCHECK="1").stderr


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_is_heard_during_a_compile(tmp_path):
    command = [*COMMAND, "simulate", "--deals", "1"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=environment, preexec_fn=heed_signals
    ) as process:
        assert "Compiling" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(timeout=8), process.stderr.read().strip()) == (130, "Stopped.")


@pytest.fixture
def changes_with(tmp_path, monkeypatch):
    """Whether editing a file changes the fingerprint of a module that has this source."""
    monkeypatch.setattr(fingerprints, "PACKAGE", tmp_path)
    others = {
        "rules/__init__.py": "",
        "rules/far.py": "LIMIT = 1",
        "rules/apart.py": "",
        "front/__init__.py": "from ..rules.far import LIMIT",
        "own/__init__.py": "",
        "own/near.py": "from tarot_sim.rules.far import LIMIT",
    }

    def check(source, edited):
        for name, text in (others | {"own/entry.py": source}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        function = eval(compile("lambda: None", tmp_path / "own" / "entry.py", "eval"))
        before = fingerprints.fingerprint(function)
        (tmp_path / edited).write_text("LIMIT = 2")
        fingerprints._read_module.cache_clear()
        return fingerprints.fingerprint(function) != before

    return check


@pytest.mark.parametrize(
    "source",
    [
        "from tarot_sim.rules.far import LIMIT",
        "from tarot_sim.rules import (\n    apart,  # (unused)\n    far as other,\n)",
        "from tarot_sim.rules import apart, \\\r\n    far",
        "from tarot_sim.rules import *",
        "from tarot_sim import rules",
        "from tarot_sim.front import LIMIT",
        "from ..rules.far import LIMIT",
        "from .near import LIMIT",
        "from . import near",
        "from .. import front",
        "import tarot_sim.rules.far",
        "import os, tarot_sim.rules.far as far",
        "def limit():\n    from tarot_sim.rules.far import LIMIT",
        "if True: from .near import LIMIT",
        "from os import path; from .near import LIMIT",
        "far = importlib.import_module('tarot_sim.rules.far')",
    ],
)
def test_the_fingerprint_follows_any_form_of_import(changes_with, source):
    assert changes_with(source, "rules/far.py")


def test_the_fingerprint_leaves_out_what_is_not_imported(changes_with):
    source = 'from tarot_sim.rules import far\n""">>> import tarot_sim"""'
    assert not changes_with(source, "rules/apart.py")


def test_the_kernels_fingerprint_has_its_lowering_and_no_layer_above(monkeypatch):
    read = []
    read_module = fingerprints._read_module
    monkeypatch.setattr(fingerprints, "_read_module", lambda p: read.append(p) or read_module(p))
    fingerprints.fingerprint(roll_out_range.function)
    unread = set((PACKAGE / "jit").rglob("[a-z]*.py")) - set(read)
    assert {path.name for path in unread} == {"wasm.py", "gpu_code.py"}  # other back ends
    assert PACKAGE / "api.py" not in read
