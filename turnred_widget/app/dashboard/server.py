"""Run the dashboard until it is told to stop, and leave no kernel behind.

Voilà runs the notebook and supplies the front end. Its application object is not used: that opens
more routes than a class should have, and fixes the theme of a warm kernel's page.
"""

import asyncio
import logging
import secrets
import signal
import socket
import sys
import tempfile
import threading
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
from jupyter_client.localinterfaces import public_ips
from jupyter_server.auth.authorizer import AllowAllAuthorizer
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado import httpserver, web
from traitlets.config import Config
from voila.voila_identity_provider import VoilaIdentityProvider

from turnred_widget.app.dashboard.assets import Assets
from turnred_widget.app.dashboard.kernels import MOST_SOCKETS, Kernels
from turnred_widget.app.dashboard.room import Room
from turnred_widget.app.dashboard.routes import routes
from turnred_widget.errors import TurnRedError

# The browser itself then refuses any request to another server.
CONTENT_POLICY = (
    "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
)
LONGEST_URL = 2**21  # Chromium's own limit. The code of a large wiring is long.
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the command line asked for. With no token, only this computer is let in."""

    host: str
    base_url: str
    token: str
    students: int
    seats: int
    open_browser: bool


def serve(plan: Plan, sockets: list[socket.socket]) -> None:
    # Jupyter warns of every expired cookie and dropped connection, which would bury the link.
    logging.basicConfig(level=logging.ERROR, format="%(message)s")
    logging.getLogger("tornado.access").disabled = True
    _allow_many_sockets()
    with (
        tempfile.TemporaryDirectory(prefix="turnred-", ignore_cleanup_errors=True) as folder,
        asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner,  # ZeroMQ needs this loop.
    ):
        runner.run(_serve(plan, sockets, Path(folder)))


async def _serve(plan: Plan, sockets: list[socket.socket], folder: Path) -> None:
    stopping = _stop_signal()
    kernels = Kernels(folder, log)
    room = Room(kernels, size=plan.seats, expected=plan.students)
    application = _application(plan, kernels, room)
    server = httpserver.HTTPServer(application, max_header_size=LONGEST_URL, max_body_size=2**16)
    server.add_sockets(sockets)
    opening = asyncio.create_task(_open(plan, room, sockets[0]))
    try:
        await asyncio.wait([opening, stopping], return_when=asyncio.FIRST_COMPLETED)
        if opening.done():
            opening.result()
        await stopping
    finally:
        logging.disable()  # Requests that are cut short from here on are no news.
        opening.cancel()
        server.stop()
        room.close()
        await kernels.close()


def _stop_signal() -> asyncio.Task[Any]:
    """A task that ends at the first signal. A second Ctrl-C does not cut the clean-up short."""
    loop, signalled = asyncio.get_running_loop(), asyncio.Event()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # The loop has closed already.
            loop.call_soon_threadsafe(signalled.set)

    for name in STOP_SIGNALS:
        number = getattr(signal, name, None)
        if number and (name, signal.getsignal(number)) != ("SIGHUP", signal.SIG_IGN):  # nohup
            signal.signal(number, stop)
    return asyncio.create_task(signalled.wait())


async def _open(plan: Plan, room: Room, listener: socket.socket) -> None:
    """Print the link once the class can use it without waiting."""
    if plan.students:
        print(f"Getting ready for {plan.students} students...", flush=True)
    try:
        await room.warm_up()
    except Exception as error:
        cause = str(error).strip().rpartition("\n")[2]
        raise TurnRedError(f"a kernel did not start ({cause}). Try fewer --students.") from None
    first, *others = links(plan, listener.getsockname()[1])
    print(f"{'Hand out this link' if plan.token else 'The dashboard is at'}: {first}")
    for other in others:
        print(f"Or, on this computer's other network: {other}")
    print(f"There is room for {plan.seats} at a time. Press Ctrl-C to stop.", flush=True)
    if plan.open_browser:
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()


def links(plan: Plan, port: int) -> list[str]:
    """Nobody can visit 0.0.0.0, so that gives a link for each of this computer's addresses."""
    hosts = [f"[{plan.host}]" if ":" in plan.host else plan.host]
    if plan.host == "0.0.0.0":
        hosts = public_ips() or [socket.gethostname()]
    elif plan.host == "::":
        hosts = [socket.gethostname()]
    query = f"?{urlencode({'token': plan.token})}" if plan.token else ""
    return [f"http://{host}:{port}{plan.base_url}{query}" for host in hosts]


def _application(plan: Plan, kernels: Kernels, room: Room) -> web.Application:
    identity = VoilaIdentityProvider(token=plan.token, log=log)
    templates = jinja2.PackageLoader("turnred_widget.app.dashboard")
    return web.Application(
        routes(plan.base_url),
        room=room,
        templates=jinja2.Environment(loader=templates, autoescape=True),
        assets=Assets(plan.base_url),
        base_url=plan.base_url,
        login_url=plan.base_url,
        kernel_manager=kernels.manager,
        kernel_websocket_connection_class=ZMQChannelsWebsocketConnection,
        # Jupyter's rate limit drops messages, which would leave a wrong board on the screen.
        config=Config(ZMQChannelsWebsocketConnection={"limit_rate": False}),
        identity_provider=identity,
        authorizer=AllowAllAuthorizer(identity_provider=identity),
        cookie_secret=secrets.token_bytes(32),
        # Without a token, checking the Host header keeps other sites' scripts out.
        allow_remote_access=bool(plan.token),
        headers={"Content-Security-Policy": CONTENT_POLICY, "Referrer-Policy": "same-origin"},
    )


def _allow_many_sockets() -> None:
    """Each visitor takes some twenty file descriptors, and macOS starts a process with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_SOCKETS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
