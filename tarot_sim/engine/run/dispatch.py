"""Keeps an executor's cores busy with tasks, and hands their results back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from statistics import median
from typing import Generic, TypeVar

from tarot_sim.base.errors import BackendError
from tarot_sim.base.language import _
from tarot_sim.engine.run.cluster import Monitor

T = TypeVar("T")
TASKS_A_CORE = 2  # under way, so that a core need not wait for its next
BACKLOG = 4  # times as many may have been started, while the oldest is awaited
SECONDS_BETWEEN_LOOKS = 1
OVERDUE = 2  # times the usual wait for a task. Raised, a slow worker holds the rest up longer


class Submission(Generic[T]):
    """A task that has been submitted: once, or twice if it was overdue."""

    def __init__(self, task: Callable[[], T]) -> None:
        self.task = task
        self.since = time.monotonic()
        self.futures: list[Future[T]] = []
        self.finished: Future[T] | None = None
        self.is_over = False

    def forget(self) -> None:
        """Drop the futures, which refer back here, and would keep the result in memory."""
        self.futures.clear()
        self.finished = None

    def cancel(self) -> None:
        """Cancel any try that has not started."""
        for future in self.futures:
            with suppress(Exception):  # a lost scheduler cannot be told
                future.cancel()


class Dispatch(Generic[T]):
    """Runs tasks. With `repeating`, idle cores try an overdue one again, so that none stalls."""

    def __init__(
        self, executor: Executor, monitor: Monitor, repeating: bool = False, backlog: int = BACKLOG
    ) -> None:
        self.executor = executor
        self.monitor = monitor
        self.repeating = repeating
        self.backlog = backlog
        self._started: deque[Submission[T]] = deque()
        self._under_way = 0
        self._arrivals: SimpleQueue[tuple[Submission[T], Future[T]]] = SimpleQueue()
        self._waits: deque[float] = deque(maxlen=monitor.cores)
        self._last_look = time.monotonic()

    def results(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Yield the tasks' results in order. Few wait at a time, so memory stays flat."""
        remaining = iter(tasks)
        try:
            while True:
                while self._has_room() and (task := next(remaining, None)):
                    self._started.append(Submission(task))
                    self._submit(self._started[-1])
                    self._under_way += 1
                if not self._started:
                    return
                if finished := self._started[0].finished:
                    self._started.popleft().forget()
                    yield self._result_of(finished)
                else:
                    self._wait()
        finally:
            for submission in self._started:
                submission.cancel()

    def _has_room(self) -> bool:
        window = TASKS_A_CORE * self.monitor.cores
        return self._under_way < window and len(self._started) < self.backlog * window

    def _submit(self, submission: Submission[T]) -> None:
        try:
            future = self.executor.submit(submission.task)
        except Exception as error:
            self.monitor.check()
            if isinstance(error, BrokenExecutor):
                raise _lost_workers() from error
            raise
        submission.futures.append(future)
        future.add_done_callback(lambda done: self._arrivals.put((submission, done)))

    def _wait(self) -> None:
        """Wait for any task to end, or for a while."""
        with suppress(Empty):
            submission, future = self._arrivals.get(timeout=SECONDS_BETWEEN_LOOKS)
            if not submission.is_over:
                submission.is_over = True
                submission.finished = future
                submission.cancel()
                self._under_way -= 1
                self._waits.append(time.monotonic() - submission.since)
        if time.monotonic() - self._last_look >= SECONDS_BETWEEN_LOOKS:
            self.monitor.check()
            self._repeat_what_is_overdue()
            self._last_look = time.monotonic()

    def _repeat_what_is_overdue(self) -> None:
        if not self.repeating or not self._waits or self._under_way >= self.monitor.cores:
            return
        due_since = time.monotonic() - OVERDUE * median(self._waits)
        for submission in self._started:
            is_on_its_first_try = not submission.is_over and len(submission.futures) == 1
            if is_on_its_first_try and submission.since < due_since:
                self._submit(submission)

    def _result_of(self, future: Future[T]) -> T:
        try:
            result = future.result()
        except Exception as error:
            is_from_dask = type(error).__module__.startswith("distributed.")
            if is_from_dask or isinstance(error, BrokenExecutor | CancelledError):
                self.monitor.check()
                raise _lost_workers() from error
            raise
        self.monitor.saw_a_worker()
        return result


def _lost_workers() -> BackendError:
    return BackendError(_("The workers were lost before the deals were played."))
