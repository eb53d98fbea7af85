"""The service with no server: as a browser's worker runs it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import HAND
from serving import words

import tarot_sim
from tarot_sim.service.host import Host
from tarot_sim.service.pages import evaluate
from tarot_sim.service.routes import ROUTES, answer

SERVERS_OWN = "fastapi starlette cryptography pandas matplotlib psutil pyarrow openpyxl"


def python_without(packages, code):
    blocked = f"import sys; sys.modules.update(dict.fromkeys({packages.split()}))\n"
    run = [sys.executable, "-c", blocked + code]
    done = subprocess.run(run, capture_output=True, text=True, cwd=Path(__file__).parent)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_service_imports_and_plays_without_numba_or_a_server():
    printed = python_without(
        f"numba llvmlite {SERVERS_OWN}",
        """
import importlib, pkgutil, tarot_sim.service as service
for module in pkgutil.walk_packages(service.__path__, "tarot_sim.service."):
    importlib.import_module(module.name)
from tarot_sim.jit import entries
entries.Entry.back_end = entries.in_python
print(next(service.routes.answer("table/new", "{}", service.host.Host())))
""",
    )
    assert len(json.loads(printed)["result"]["board"]["seats"]) == 4


def test_every_route_runs_with_no_thread_and_none_of_the_servers_libraries():
    printed = python_without(SERVERS_OWN, "import threadless; threadless.main()")
    assert set(printed.split()) == set(ROUTES)


def test_a_figure_is_sent_as_a_figure():
    first = json.loads(next(answer("evaluate", json.dumps({"hand": HAND}), Host())))["result"]
    gap = tarot_sim.evaluate_hand(HAND, deals=evaluate.FIRST_DEALS).gap
    (figure,) = [part for part in first["head"][0]["text"] if isinstance(part, dict)]
    assert (figure["value"], figure["low"], figure["high"]) == (gap.value, gap.low, gap.high)
    assert figure["interval"] == f"±{gap.margin:.1f}"


def test_answers_that_take_turns_keep_their_own_language():
    asked = (
        {"hand": HAND, "preferences": {"lang": lang, "level": "club"}} for lang in ("fr", "en")
    )
    french, english = (answer("evaluate", json.dumps(body), Host()) for body in asked)
    verdicts = [
        words(json.loads(next(each))["result"]["head"][0]) for each in (french, english) * 2
    ]
    assert [verdict.startswith(("Conseil", "Trop")) for verdict in verdicts] == [True, False] * 2
    assert [verdict.startswith(("Advice", "Too")) for verdict in verdicts] == [False, True] * 2
    assert str(tarot_sim.score("garde", bouts=2, points=47)).startswith("Garde made")


def test_work_tells_its_progress_and_stops_when_its_page_has_gone():
    told = []
    host = Host(tell=told.append, is_gone=lambda: len(told) >= 3)
    assert list(answer("thresholds", '{"seat": 3}', host)) == []
    assert [json.loads(line)["progress"] > 0 for line in told] == [False, False, True]


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("hand", '{"text": 3}', "attendu"),
        ("hand", "{", "attendu"),
        ("hand", '{"text": "Zco"}', "Not a card"),
        pytest.param("hand", json.dumps({"text": "x" * 100_000}), "100", id="long"),
    ],
)
def test_a_problem_is_the_last_line(route, body, cause):
    (line,) = map(json.loads, answer(route, body, Host(language="fr")))
    assert line["done"]
    assert cause in line["problem"]["error"]
    assert line["problem"]["is_our_fault"] is None


def test_a_fault_of_ours_is_told_as_such():
    (line,) = map(json.loads, answer("table/new", "{}", Host(seal=lambda _partie: 1 / 0)))
    assert "on our side" in line["problem"]["error"]
    assert line["problem"]["is_our_fault"]


@pytest.mark.parametrize(
    "damage",
    [
        "gAAAAABsealed",
        "[]",
        "[" * 20_000,
        {"level": "weights/mine.toml"},
        {"seed": "1"},
        {"notes": ["x"]},
        {"seat": 9},
        {"seat": 2},
        {"game": "Seat 1: " + HAND},
        {"game": {"hands": [HAND.split(), None, None, None]}},
        {"earlier": [[4, "garde", [0, 0, 0, 0]]]},
        {"earlier": [[0, "<b>", [0, 0, 0, 0]]]},
        {"earlier": [[0, "garde", [0, 0, 0]]]},
        {"earlier": [[0, "garde", [0, 0, 0, "0"]]]},
    ],
    ids=lambda damage: str(damage)[:30],
)
def test_a_plain_partie_that_is_damaged_is_refused(damage):
    sitting = next(s for s in (tarot_sim.Sitting.start(seed=n) for n in range(50)) if s.seat == 1)
    table = damage if isinstance(damage, str) else json.dumps(sitting.to_json() | damage)
    (line,) = map(json.loads, answer("table/look", json.dumps({"table": table}), Host()))
    assert "This partie is damaged" in line["problem"]["error"]
