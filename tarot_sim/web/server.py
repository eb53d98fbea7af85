"""Opens the port, says where to find the pages, and serves them until Ctrl-C."""

import io
import mimetypes
import secrets
import socket
import webbrowser
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import psutil
import segno
import uvicorn

from tarot_sim.base.checks import within
from tarot_sim.base.errors import OptionError
from tarot_sim.base.files import reason
from tarot_sim.base.language import _
from tarot_sim.base.text import quote
from tarot_sim.web.app import create_app
from tarot_sim.web.guard import Access

USUAL_PORT = 8078
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
MOST_CONNECTIONS = 500


def _listen(host: str, port: int | None) -> socket.socket:
    """A browser keeps its storage by port, so the usual one is tried first."""
    for wanted in (USUAL_PORT, 0) if port is None else (within("port", port, 0, 65535),):
        try:
            listening = socket.create_server((host, wanted))
        except OSError as error:
            refusal = _("Cannot listen on port {port}: {why}.", port=wanted, why=reason(error))
        else:
            # Or each reply's body would wait 40 ms for its headers to be acknowledged.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listening
    raise OptionError(refusal)


def _network_addresses() -> list[str]:
    """Those of a home's or a club's network first, before a container's or a VPN's."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in up
        and address.family == socket.AF_INET
        and not address.address.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=lambda address: not address.startswith("192.168."))


def _qr_code(address: str) -> str:
    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, compact=True)
    return drawn.getvalue()


def serve(
    port: int | None,
    share: bool,
    public_url: str | None,
    browser: bool,
    folder: Path,
    tell: Callable[[str], None],
) -> None:
    """`folder` keeps the key that seals the parties."""
    if public_url and (
        urlsplit(public_url).scheme not in ("http", "https") or not urlsplit(public_url).hostname
    ):
        raise OptionError(
            _("Not an address such as https://example.org: {text}", text=quote(public_url))
        )
    access = Access(secrets.token_urlsafe(12) if share or public_url else None, public_url)
    listening = _listen(EVERY_INTERFACE if share else LOOPBACK, port)
    opened = listening.getsockname()[1]
    ending = f"/?key={access.key}" if access.key else "/"
    here = f"http://{LOOPBACK}:{opened}{ending}"
    elsewhere = [public_url.rstrip("/") + ending] if public_url else []
    if share:
        elsewhere += [f"http://{address}:{opened}{ending}" for address in _network_addresses()]
    tell(_("tarot-sim is at {address}", address=here))
    if elsewhere:
        tell(_("From another device: {addresses}", addresses=" ".join(elsewhere)))
        tell(_qr_code(elsewhere[0]))
    elif share:
        tell(_("This machine is on no network, so no other device can reach it."))
    tell(_("Press Ctrl-C to stop."))
    if browser:
        Thread(target=webbrowser.open, args=[here], daemon=True).start()
    mimetypes.add_type("text/javascript", ".js")  # Windows may say that it is plain text
    app = create_app(access, folder / "parties.key")
    config = uvicorn.Config(
        app,
        log_level="warning",
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
        server_header=False,
        ws="none",
    )
    server = uvicorn.Server(config)
    app.state.is_closing = lambda: server.should_exit
    server.run([listening])
