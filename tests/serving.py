"""A real server on loopback, for the tests of the routes and of the pages."""

import socket
import time
from contextlib import contextmanager
from threading import Thread

import httpx
import uvicorn

from tarot_sim.web.guard import COOKIE


@contextmanager
def serving(app, key=""):
    """Yield its address, once it has compiled."""
    listening = socket.create_server(("127.0.0.1", 0))
    address = f"http://127.0.0.1:{listening.getsockname()[1]}"
    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=1)
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=[[listening]], daemon=True)
    thread.start()
    try:
        with httpx.Client(base_url=address, cookies={COOKIE: key}, trust_env=False) as client:
            while not client.get("/api/status", timeout=60).json()["ready"]:
                time.sleep(0.1)
        yield address
    finally:
        server.should_exit = True
        thread.join()
