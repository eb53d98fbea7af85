import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context

import pytest
from conftest import HAND
from distributed import Client, LocalCluster

import tarot_sim
from tarot_sim.base.errors import BackendError
from tarot_sim.engine.backends.cluster import connected

QUESTIONS = [
    ["simulate", "--deals", "300", "--players", "5"],
    [
        "evaluate-hand",
        HAND,
        "--bids",
        "prise",
        "--deals",
        "20",
        "--versus",
        HAND.replace("21", "20"),
    ],
    ["match", "expert", "club", "--deals", "30"],
]


@pytest.fixture
def cluster():
    tarot_sim.summarise(1)  # the workers then find the kernel compiled
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, silence_logs=50
    ) as running:
        yield running


@pytest.mark.parametrize("level", ["random", "expert"])
def test_threads_and_executors_give_the_same_rows(level):
    one = tarot_sim.simulate(25_000, level=level, threads=1)
    assert one.equals(tarot_sim.simulate(25_000, level=level, threads=2))
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert one.equals(tarot_sim.simulate(25_000, level=level, executor=pool))


def test_a_cluster_gives_the_local_answers(cli, cluster, tmp_path):
    for question in [*QUESTIONS, ["simulate", "--deals", "5000", "--out", "deals.csv"]]:
        there = cli(*question, "--json", "--scheduler", cluster.scheduler_address).json
        written = [path.read_bytes() for path in tmp_path.iterdir()]
        assert there == cli(*question, "--json").json
        assert written == [path.read_bytes() for path in tmp_path.iterdir()]


def test_a_worker_killed_half_way_changes_nothing(cluster):
    with Client(cluster) as client:
        victims, finished = [next(iter(client.run(os.getpid).values()))], []

        def progress(done, planned):
            finished.append(done)
            if sum(finished) > 1_000_000 and victims:
                os.kill(victims.pop(), 9)

        there = tarot_sim.summarise(
            2_500_000, level="club", executor=client.get_executor(pure=False), progress=progress
        )
    assert not victims
    assert there.to_json() == tarot_sim.summarise(2_500_000, level="club").to_json()


def test_a_worker_with_another_kernel_is_refused(cluster):
    def age():
        from tarot_sim.engine.backends import cluster

        cluster.__version__ = "0.0.1"
        cluster.package_version.cache_clear()

    with Client(cluster) as client:
        client.run(age)
        with pytest.raises(BackendError, match=r"0\.0\.1"):
            tarot_sim.summarise(10, executor=client.get_executor())
    with pytest.raises(BackendError, match=r"0\.0\.1"), connected(cluster.scheduler_address):
        pass


def test_a_silent_scheduler_is_an_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = cli("simulate", "--scheduler", f"tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert done.status == 2
    assert "No Dask scheduler answers" in done.err


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question[0])
def test_the_gpu_launcher_under_the_simulator(cli, question):
    here = cli(*question, "--json").json
    command = [sys.executable, "-m", "tarot_sim", *question, "--json", "--device", "cuda"]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"NUMBA_ENABLE_CUDASIM": "1"}
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == here


def test_a_real_gpu_agrees_or_its_absence_is_explained(cli):
    done = cli(*QUESTIONS[0], "--json", "--device", "cuda")
    if done.status:
        assert done.status == 2
        assert ("No NVIDIA GPU" if find_spec("numba_cuda") else "cuda extra") in done.err
    else:
        assert done.json == cli(*QUESTIONS[0], "--json").json
