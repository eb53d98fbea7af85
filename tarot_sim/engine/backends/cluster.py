"""Connects to a Dask scheduler, whose executor then runs the ranges of deals."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from tarot_sim.base.errors import BackendError
from tarot_sim.base.language import _
from tarot_sim.base.text import quote
from tarot_sim.engine.runner import wrong_kernel
from tarot_sim.players.weights import kernel_version

PATIENCE = 4  # seconds


async def _greet(address: str) -> None:
    from distributed.comm import connect

    await (await asyncio.wait_for(connect(address), PATIENCE)).close()


@contextmanager
def connected(address: str) -> Iterator[Executor]:
    """Each task checks its worker's kernel again, since workers may join later."""
    try:
        from distributed import Client
    except ImportError:
        raise BackendError(
            _('A cluster needs the cluster extra: pip install ".[cluster]"')
        ) from None
    try:
        # A client would wait for ever on a port that accepts the call and says nothing.
        asyncio.run(_greet(address))
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError, OverflowError):
        raise BackendError(
            _("No Dask scheduler answers at {address}.", address=quote(address))
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise BackendError(
                _("The scheduler at {address} has no workers.", address=quote(address))
            ) from None
        for worker, version in client.run(kernel_version, on_error="return").items():
            if version != kernel_version():
                raise BackendError(f"{worker}: {wrong_kernel(version, kernel_version())}")
        yield client.get_executor(pure=False)
