"""A GPU and its host's cores share a job, on a clock that the test winds."""

import heapq

import pytest

from tarot_sim.analysis.games.playing import simulation_job
from tarot_sim.engine.run.sharing import Sharing
from tarot_sim.engine.settings import Settings

CORES = 16
DEALS_A_SECOND_A_CORE = 40_000
PIECE = 2000
LAUNCH = 1_000_000


class Host:
    """Cores of one speed, and a GPU whose every launch takes at least `latency` seconds."""

    def __init__(self, gpu_speed, latency):
        self.gpu_speed = gpu_speed
        self.latency = latency
        self.times = []
        self.sharing = Sharing(CORES, clock=lambda: self.times.pop(0))

    def seconds_for(self, job, deals):
        if job.on_a_gpu:
            return max(len(deals) / self.gpu_speed, self.latency)
        return len(deals) / DEALS_A_SECOND_A_CORE

    def run(self, count):
        """Play so many deals, each once. Returns the time taken, over that of the cores alone."""
        job = simulation_job(Settings.checked(4, "fft", "expert", 0))
        tasks = self.sharing.tasks(job, range(count), PIECE, LAUNCH)
        under_way = []
        now = dealt = gpu_is_free = 0
        while True:
            while sum(not task[3].on_a_gpu for task in under_way) < CORES:
                part, deals = next(tasks, (None, None))
                if not deals:
                    break
                assert deals.start == dealt
                dealt = deals.stop
                end = max(now, gpu_is_free * part.on_a_gpu) + self.seconds_for(part, deals)
                gpu_is_free = end if part.on_a_gpu else gpu_is_free
                heapq.heappush(under_way, (end, dealt, now, part, deals))
            if not under_way:
                assert dealt == count
                return now / (count / (CORES * DEALS_A_SECOND_A_CORE))
            now, _dealt, start, part, deals = heapq.heappop(under_way)
            self.times = [start, now]
            self.sharing.timed(lambda _job, _deals: None, part, deals)


@pytest.mark.parametrize(("gpu_speed", "latency"), [(375_000, 0.2), (2e6, 0.1), (18e6, 0.01)])
def test_a_long_run_has_the_speed_of_the_cores_and_the_gpu_together(gpu_speed, latency):
    of_the_cores = CORES * DEALS_A_SECOND_A_CORE
    best = of_the_cores / (of_the_cores + gpu_speed)
    assert Host(gpu_speed, latency).run(round(20 * (of_the_cores + gpu_speed))) < 1.15 * best


@pytest.mark.parametrize(("gpu_speed", "latency"), [(375_000, 0.2), (20_000, 0.5), (2e6, 3.0)])
@pytest.mark.parametrize("count", [32_000, 320_000, 3_200_000])
def test_once_its_pace_is_known_a_gpu_never_holds_the_cores_up(gpu_speed, latency, count):
    host = Host(gpu_speed, latency)
    host.run(320_000)
    assert host.run(count) < 1.01
