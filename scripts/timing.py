"""What the benchmarks share: clocks, and games to time things on."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import tarot_sim


def run(*arguments: object, **environment: str) -> tuple[float, float]:
    """Seconds and peak megabytes of a command."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "tarot_sim", *map(str, arguments)]
    # Started from a bare interpreter, or the peak would count this process's memory.
    meter = (
        "import os,sys,subprocess as s;"
        " p=s.Popen(sys.argv[1:],stdout=s.DEVNULL,stderr=s.DEVNULL); r=os.wait4(p.pid,0);"
        " print(r[1],r[2].ru_maxrss)"
    )
    done = subprocess.run(
        [sys.executable, "-S", "-c", meter, *command],
        capture_output=True,
        check=True,
        env=os.environ | environment,
    )
    status, peak = map(int, done.stdout.split())
    assert status == 0, command
    return time.perf_counter() - started, peak / (1e6 if sys.platform == "darwin" else 1e3)


def timed(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


def save(name: str, records: list[dict[str, object]]) -> str:
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return name


def games(players: int, seed: int, deals: int) -> list[dict]:
    tarot_sim.summarise(3 * deals, out="dealt.jsonl", players=players, level="club", seed=seed)
    return [game for game in map(json.loads, Path("dealt.jsonl").open()) if game["ecart"]][:deals]
