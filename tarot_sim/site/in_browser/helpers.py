"""Shares a search's tasks among the phone's cores, through workers that hold the kernel alone.

Pyodide has no threads, so a task does not wait for a helper while another runs. Instead it is
dropped at its first long call of the kernel, which a helper makes. With the reply in hand it is
run again from its start, as far as its next such call. Tasks are pure, as a cluster needs them.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate, count, islice
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from tarot_sim.engine.compiled.chains import walk
from tarot_sim.engine.compiled.rollouts import roll_out_range
from tarot_sim.engine.run.dispatch import TASKS_A_CORE
from tarot_sim.jit.calling import arrays_in, as_words, export_name
from tarot_sim.jit.entries import Entry
from tarot_sim.jit.structs import CACHE_LINE
from tarot_sim.players.seats import PackedRoster
from tarot_sim.service.host import PageGoneError

T = TypeVar("T")
WORTH_SENDING = (roll_out_range, walk)  # any other entry point runs where it is called
HEAD = 1024  # bytes at the start of a parcel, for its ticket and the call's words
TICKET = 8  # bytes


class Link(Protocol):
    """The helpers, as `static/workers/helpers.js` presents them."""

    count: int

    def blank(self, size: int) -> Any:
        """So many bytes of JavaScript's, to fill and send."""

    def write(self, helper: int, address: int, data: Any) -> None:
        """Put data in a helper's memory."""

    def call(self, helper: int, name: str, words: int, address: int, parcel: Any) -> None:
        """Have a helper put a parcel in its memory, call the kernel, and send the parcel back."""

    def receive(self) -> Any:
        """A promise of the next parcel from any helper, or of None if the work must stop."""


class _Sent(BaseException):
    """Unwinds a task whose call has gone to a helper."""


@dataclass
class _Task(Generic[T]):
    run: Callable[[], T]
    replies: list[bytes] = field(default_factory=list)
    results: list[T] = field(default_factory=list)  # empty until it has ended


def _in_whole_lines(size: int) -> int:
    return size + -size % CACHE_LINE


def _parcelled(arguments: Sequence[Any]) -> list[tuple[np.ndarray, int]]:
    """Each array but the roster, as bytes, with its place in the call's parcel."""
    arrays = [array for array in arrays_in(arguments) if array.dtype != PackedRoster.dtype]
    starts = accumulate((_in_whole_lines(array.nbytes) for array in arrays), initial=HEAD)
    return list(zip((array.ravel().view(np.uint8) for array in arrays), starts, strict=False))


class Helpers:
    """The helpers. The memory of each has the kernel, a roster, then a parcel."""

    def __init__(self, link: Link, kernel_size: int) -> None:
        self._link = link
        self._roster_address = _in_whole_lines(kernel_size)
        self._parcel_address = self._roster_address + _in_whole_lines(PackedRoster.dtype.itemsize)
        self._rosters: dict[int, np.ndarray] = {}  # they are large, and never change
        self._tickets = count()
        self._away: dict[int, tuple[int, _Task[Any]]] = {}  # by ticket, with the helper

    def begin(self) -> None:
        """Forget the tasks of a request that was interrupted."""
        self._away.clear()

    def results(self, tasks: Iterable[Callable[[], T]], cores: int) -> Iterator[T]:
        """Run tasks side by side, and give their results in order."""
        remaining = map(_Task[T], tasks)
        started: deque[_Task[T]] = deque()
        while True:
            for task in islice(remaining, TASKS_A_CORE * cores - len(started)):
                started.append(task)
                self._try(task)
            if not started:
                return
            while not started[0].results:
                self._try(self._receive())
            yield from started.popleft().results

    def _try(self, task: _Task[Any]) -> None:
        here = Entry.back_end
        Entry.back_end = partial(self._replay, here, task, iter(task.replies))
        try:
            with suppress(_Sent):
                task.results.append(task.run())
        finally:
            Entry.back_end = here

    def _replay(
        self,
        here: Callable[..., None],
        task: _Task[Any],
        replies: Iterator[bytes],
        entry: Entry[...],
        *arguments: Any,
    ) -> None:
        if entry not in WORTH_SENDING:
            here(entry, *arguments)
        elif reply := next(replies, None):
            for array, start in _parcelled(arguments):
                array[:] = np.frombuffer(reply, np.uint8, len(array), start)
        else:
            self._send(task, entry, arguments)
            raise _Sent

    def _send(self, task: _Task[Any], entry: Entry[...], arguments: Sequence[Any]) -> None:
        busy = [helper for helper, _task in self._away.values()]
        helper = min(range(self._link.count), key=busy.count)
        ticket = next(self._tickets)
        self._away[ticket] = helper, task
        parcelled = _parcelled(arguments)
        places = (self._parcel_address + start for _array, start in parcelled)
        addresses = [
            self._lend(helper, array) if array.dtype == PackedRoster.dtype else next(places)
            for array in arrays_in(arguments)
        ]
        call = np.array(as_words(arguments, addresses), np.int64)
        parcel = bytearray(ticket.to_bytes(TICKET) + call.tobytes())
        for array, start in parcelled:
            parcel += bytes(start - len(parcel))
            parcel += array.data
        words = self._parcel_address + TICKET
        name = export_name(entry.function, arguments)
        self._link.call(helper, name, words, self._parcel_address, self._copied(parcel))

    def _copied(self, data: bytes | bytearray) -> Any:
        copy = self._link.blank(len(data))
        copy.assign(data)
        return copy

    def _lend(self, helper: int, roster: np.ndarray) -> int:
        """The address of this roster in a helper's memory."""
        held = self._rosters.get(helper)
        if held is None or held.ctypes.data != roster.ctypes.data:
            self._rosters[helper] = roster
            self._link.write(helper, self._roster_address, self._copied(roster.tobytes()))
        return self._roster_address

    def _receive(self) -> _Task[Any]:
        from pyodide.ffi import run_sync

        received = run_sync(self._link.receive())
        if received is None:
            raise PageGoneError
        parcel = received.to_bytes()
        _helper, task = self._away.pop(int.from_bytes(parcel[:TICKET]))
        task.replies.append(parcel)
        return task
