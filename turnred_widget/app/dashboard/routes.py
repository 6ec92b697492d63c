"""Every request that the server answers. There is no route to files, notebooks or other kernels."""

import asyncio
import re
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from turnred_widget.app.dashboard import gate
from turnred_widget.app.dashboard.assets import CONTENT_TYPES, compressed
from turnred_widget.app.dashboard.room import Room, Seat

GOING_AWAY = 1001  # The code with which a browser closes the WebSockets of a closed tab.


def routes(base_url: str) -> list[Any]:
    base = re.escape(base_url)
    kernel = rf"{base}api/kernels/(?P<kernel_id>[\w-]+)"
    return [
        (base, GamePage),
        (re.escape(base_url.rstrip("/")), AddSlash),
        (kernel, KernelModel),
        (rf"{kernel}/channels", KernelChannel),
        (rf"{base}voila/api/shutdown/[\w-]+", Goodbye),
        (rf"{base}assets/\w+/(.+)", Asset),
        (r".*", NoSuchPage),
    ]


class Page(JupyterHandler):
    """Answers in the dashboard's own style, errors included."""

    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    def show(self, template: str, **values: Any) -> None:
        self.set_header("Cache-Control", "no-store")
        theme = self.request.query_arguments.get("theme", [b""])[-1].decode("latin-1").lower()
        page = self.settings["templates"].get_template(template)
        assets = self.settings["assets"].url
        self.finish(page.render(base_url=self.base_url, assets=assets, theme=theme, **values))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.show("error.html", status=status_code)


class GamePage(Page):
    _ticket = ""
    _gave_up = False

    @allow_unauthenticated
    def head(self) -> None:
        """Say whether there is room, without taking a seat."""
        if self.current_user and not self.room.has_seat_for(self.current_user.username):
            self.set_status(503)

    @allow_unauthenticated
    async def get(self) -> None:
        if self.current_user is None:
            self._ask_for_token()
        elif seat := await self.room.admit(self.current_user.username, reloading=self._is_reload()):
            await self._show_game(seat)
        else:
            self.set_status(503)
            self.set_header("Retry-After", 5)
            self.show("full.html", size=self.room.size)

    def on_connection_close(self) -> None:
        self._gave_up = True
        self.room.leave(self._ticket)

    def _is_reload(self) -> bool:
        return self.request.headers.get("Cache-Control") in ("max-age=0", "no-cache")

    def _ask_for_token(self) -> None:
        query = {
            name: values[-1].decode(errors="replace")
            for name, values in self.request.query_arguments.items()
        }
        self.set_status(403)
        self.show("token.html", was_wrong=bool(query.pop("token", "")), query=query)

    async def _show_game(self, seat: Seat) -> None:
        self._ticket = seat.ticket
        if self._gave_up:
            self.room.leave(self._ticket)
        await asyncio.wait([seat.kernel])
        if seat.kernel.cancelled():  # The server is stopping.
            raise web.HTTPError(503)
        if error := seat.kernel.exception():
            self.room.free(seat)
            raise error
        kernel = seat.kernel.result()
        ours = {"kernelId": kernel.id, "ticket": self._ticket}
        config = self.settings["assets"].page_config() | ours
        self.show("game.html", config=config, output=kernel.output)


class Goodbye(Page):
    """A page says that it is leaving. Voilà's script calls too, with no ticket, and is ignored."""

    def check_xsrf_cookie(self) -> None:
        """The ticket is a secret that no other site can know."""

    @allow_unauthenticated
    def post(self) -> None:
        self.room.leave(self.get_query_argument("ticket", ""))
        self.set_status(204)


class AddSlash(Page):
    @allow_unauthenticated
    def get(self) -> None:
        self.redirect(f"{self.base_url}?{self.request.query}".rstrip("?"))


class NoSuchPage(Page):
    async def prepare(self, **_: Any) -> None:
        raise web.HTTPError(404)


class KernelModel(KernelHandler):
    SUPPORTED_METHODS = ("GET",)


class KernelChannel(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    async def pre_get(self) -> None:
        self._seat = self.settings["room"].seat_with(self.kernel_id)
        if self._seat is None:
            raise web.HTTPError(404)
        await super().pre_get()

    async def open(self, kernel_id: str) -> None:
        self.set_nodelay(True)
        self.settings["room"].connect(self._seat, self)
        await super().open(kernel_id)

    def on_message(self, frame: str | bytes) -> None:
        if gate.admits(frame, binary=bool(self.selected_subprotocol)):
            super().on_message(frame)

    def on_close(self) -> None:
        self.settings["room"].disconnect(self._seat, self, for_good=self.close_code == GOING_AWAY)
        super().on_close()

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """The status says it all. Jupyter would look for an error page of its own."""


class Asset(web.RequestHandler):
    def get(self, name: str) -> None:
        path = self.settings["assets"].files.get(name)
        if path is None:
            raise web.HTTPError(404)
        self.set_header("Content-Type", CONTENT_TYPES.get(path.suffix, "application/octet-stream"))
        self.set_header("Cache-Control", "max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(compressed(path))
        else:
            self.write(path.read_bytes())
