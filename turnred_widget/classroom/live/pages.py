"""The pages, and who may have them. Each is whole in itself, so no request ever names a file."""

import secrets
from typing import Any, cast
from urllib.parse import parse_qsl, quote, urlencode

from tornado.web import RequestHandler

from turnred_widget.classroom.live.ports import LOOPBACK, names_of
from turnred_widget.classroom.live.room import Room
from turnred_widget.classroom.live.wall import Wall
from turnred_widget.web import render

_NO_HOST = "Only this computer can open this link. To let a class in, give the host 0.0.0.0."
_LOCAL_NAMES = (LOOPBACK, "localhost", "[::1]")
_POLICY = (
    "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws: wss:; form-action 'self'; base-uri 'none'; frame-ancestors 'self'"
)


class Entrance:
    """Where a room is. Students need `token`, unless it is empty. The wall always needs `key`."""

    def __init__(self, room: Room, host: str, port: int, token: str, base_url: str) -> None:
        self.room, self.port, self.token, self.base_url = room, port, token, base_url
        self.key = secrets.token_hex(16)
        self.sockets: set[Any] = set()  # Those that have come in, and are still open.
        query = f"?{urlencode({'token': token})}" if token else ""
        self.links = [f"http://{name}:{port}{base_url}{query}" for name in names_of(host)]
        own = {"0.0.0.0": LOOPBACK, "::": "[::1]"}.get(host) or names_of(host)[0]
        self.wall_link = f"http://{own}:{port}{base_url}wall?key={self.key}"

    def new_wall(self) -> Wall:
        return Wall(self.room, self.links, "" if self.token else _NO_HOST)


class Gate(RequestHandler):
    """Every request passes through `prepare`. By itself, it is the answer to an unknown path."""

    @property
    def entrance(self) -> Entrance:
        return cast(Entrance, self.settings["entrance"])

    @property
    def has_token(self) -> bool:
        return not self.entrance.token or _same(self.argument("token"), self.entrance.token)

    @property
    def has_key(self) -> bool:
        return _same(self.argument("key") or self.recall("key"), self.entrance.key)

    def check(self) -> int | None:
        """The status with which to refuse this request, if any."""
        return 404

    def prepare(self) -> None:
        # With no token, another site could point its own name at this computer, and so get in.
        is_local = self.entrance.token or self.request.host_name in _LOCAL_NAMES
        if status := self.check() if is_local else 403:
            self.send_error(status)

    def argument(self, name: str) -> str:
        return dict(parse_qsl(self.request.query)).get(name, "")

    def remember(self, name: str, value: str) -> None:
        name, path = f"turnred-{name}-{self.entrance.port}", self.entrance.base_url
        self.set_cookie(name, quote(value), path=path, httponly=True, samesite="Lax")

    def recall(self, name: str) -> str:
        cookie = self.get_cookie(f"turnred-{name}-{self.entrance.port}") or ""
        return dict(parse_qsl(f"value={cookie}")).get("value", "")

    def show(self, template: str, status: int = 200, **values: Any) -> None:
        nonce = secrets.token_hex(16)
        self.set_status(status)
        self.set_header("Content-Security-Policy", _POLICY.format(nonce=nonce))
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")
        values |= {"nonce": nonce, "theme": self.argument("theme").lower(), "status": status}
        self.finish(render(f"live/{template}.html", base_url=self.entrance.base_url, **values))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.show("refusal", status_code, query=None)


class StudentPage(Gate):
    def check(self) -> None:
        return None

    def get(self) -> None:
        query = dict(parse_qsl(self.request.query))
        typed = query.pop("token", "")
        pasted = dict(parse_qsl(typed.strip().partition("?")[2].partition("#")[0]))
        if self.request.path != self.entrance.base_url:
            self.redirect(f"{self.entrance.base_url}?{self.request.query}".rstrip("?"))
        elif self.has_token:
            if self.entrance.token:
                self.remember("token", self.entrance.token)
            # A player who reloads gets in all the same: their script knows their seat.
            self.show("page", 503 if self.entrance.room.is_full else 200, script="student")
        elif _same(pasted.get("token", typed.strip()) or self.recall("token"), self.entrance.token):
            query |= pasted | {"token": self.entrance.token}  # The page's links need it in the URL.
            self.redirect(f"{self.entrance.base_url}?{urlencode(query)}")
        else:
            self.show("refusal", 403, query=query, was_wrong=bool(typed))

    head = get


class WallPage(Gate):
    def check(self) -> int | None:
        return None if self.has_key else 404

    def get(self) -> None:
        # The script takes the key out of a projected address bar.
        self.remember("key", self.entrance.key)
        self.show("page", script="teacher")

    head = get


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))
