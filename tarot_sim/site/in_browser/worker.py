"""Answers a page's requests, one at a time. `static/workers/worker.js` is the other half."""

import gc
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from tarot_sim.engine.run.runner import Engine
from tarot_sim.jit.calling import arrays_in, as_words, export_name
from tarot_sim.jit.entries import Entry
from tarot_sim.service.host import Host, PageGoneError
from tarot_sim.service.routes import answer
from tarot_sim.site.in_browser.helpers import Helpers, Link

READY_MADE = Path(__file__).with_name("ready_made")


class Worker:
    """The service, with the kernel in this worker's own memory."""

    def __init__(
        self, kernel_size: int, load: Callable[[int], Callable[[str, int], bool]], link: Link
    ) -> None:
        """`load` sets the kernel up at an address. It gives what calls an export by its name."""
        self._kernel_memory = np.empty(kernel_size, np.uint8)
        self._call = load(self._kernel_memory.ctypes.data)
        self._link = link
        self._helpers = Helpers(link, kernel_size)
        gc.freeze()
        gc.enable()

    def _run(self, host: Host, entry: Entry[...], *arguments: Any) -> None:
        if host.is_gone():  # not every search tells its progress, and a move may be waiting
            raise PageGoneError
        addresses = (array.ctypes.data for array in arrays_in(arguments))
        words = np.array(as_words(arguments, addresses), np.int64)
        if not self._call(export_name(entry.function, arguments), words.ctypes.data):
            raise RuntimeError(f"{entry.function.__name__} failed")

    def answer(
        self,
        route: str,
        body: str,
        language: str,
        tell: Callable[[str], object],
        is_gone: Callable[[], bool],
    ) -> None:
        """Tell the page each line, until the last, or until it interrupts."""
        threads = max(self._link.count, 1)
        host = Host(tell, is_gone, threads=threads, language=language, ready_made=READY_MADE)
        self._helpers.begin()
        Entry.back_end = partial(self._run, host)
        Engine.side_by_side = self._helpers.results if self._link.count else _in_turn
        for line in answer(route, body, host):
            tell(line)


def _in_turn(tasks: Iterable[Callable[[], Any]], _cores: int) -> Iterator[Any]:
    return (task() for task in tasks)
