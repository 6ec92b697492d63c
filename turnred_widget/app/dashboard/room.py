"""Who has a seat, and for how long. A seat is one open page and its kernel."""

import asyncio
import secrets
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto

from turnred_widget.app.dashboard.kernels import Kernel, Kernels


class Presence(Enum):
    LOADING = auto()  # The page was asked for, and has yet to connect.
    PLAYING = auto()
    DROPPED = auto()  # The connection broke, and the page may come back.
    LEFT = auto()  # The page is gone. If that was a reload, the next one is about to ask.


ABSENT = (Presence.LEFT, Presence.DROPPED)
SECONDS_HELD = {Presence.LOADING: 60.0, Presence.DROPPED: 120.0, Presence.LEFT: 4.0}
SECONDS_FOR_GOODBYE = 1.0


@dataclass(eq=False)
class Seat:
    browser: str
    kernel: asyncio.Task[Kernel]
    # Each page has a new ticket, so that a late word from the page before it is ignored.
    ticket: str = field(default_factory=secrets.token_urlsafe)
    presence: Presence = Presence.LOADING
    connections: set[object] = field(default_factory=set)
    expiry: asyncio.TimerHandle | None = None


class Room:
    """Seats up to `size` pages, and keeps kernels warm until `expected` of them have come."""

    def __init__(self, kernels: Kernels, *, size: int, expected: int) -> None:
        self.size = size
        self._kernels = kernels
        self._expected = expected
        self._seats: list[Seat] = []
        self._warm: deque[asyncio.Task[Kernel]] = deque()
        self._goodbye = asyncio.Event()

    async def warm_up(self) -> None:
        self._refill()
        await asyncio.gather(*self._warm)

    def close(self) -> None:
        """From now on, nothing starts another kernel."""
        self.size = self._expected = 0
        self._seats.clear()

    async def admit(self, browser: str, *, reloading: bool = False) -> Seat | None:
        """A seat for a page that `browser` has asked for, or None if the room is full.

        A reload gets the same seat again, whose kernel has heard even the very last click.
        """
        if reloading or self._is_full():
            await self._wait_for_goodbye(browser)
        # Nothing below waits, so two arrivals can never both take the last seat.
        for seat in reversed(self._seats_of(browser, Presence.LEFT)):
            if not self._kernels.has_failed(seat.kernel):
                return self._hand_over(seat)
        if self._is_full():
            for seat in self._seats_of(browser, *ABSENT)[:1]:
                self.free(seat)
        return None if self._is_full() else self._new_seat(browser)

    def has_seat_for(self, browser: str) -> bool:
        return not self._is_full() or bool(self._seats_of(browser, *ABSENT))

    def seat_with(self, kernel_id: str) -> Seat | None:
        for seat in self._seats:
            is_running = seat.kernel.done() and not self._kernels.has_failed(seat.kernel)
            if is_running and seat.kernel.result().id == kernel_id:
                return seat
        return None

    def connect(self, seat: Seat, connection: object) -> None:
        seat.connections.add(connection)
        self._mark(seat, Presence.PLAYING)

    def disconnect(self, seat: Seat, connection: object, *, for_good: bool) -> None:
        if seat.connections == {connection}:
            self._mark(seat, Presence.LEFT if for_good else Presence.DROPPED)
        seat.connections.discard(connection)

    def leave(self, ticket: str) -> None:
        for seat in self._seats:
            if seat.ticket == ticket:
                seat.connections.clear()
                self._mark(seat, Presence.LEFT)

    def free(self, seat: Seat) -> None:
        if seat in self._seats:
            self._seats.remove(seat)
            self._kernels.stop(seat.kernel)
            self._refill()

    def _is_full(self) -> bool:
        return len(self._seats) >= self.size

    def _seats_of(self, browser: str, *presences: Presence) -> list[Seat]:
        return [s for s in self._seats if s.browser == browser and s.presence in presences]

    async def _wait_for_goodbye(self, browser: str) -> None:
        """The request for a reloaded page can overtake the old page's word that it has left."""
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_FOR_GOODBYE):
                while self._seats_of(browser, *Presence):
                    if self._seats_of(browser, Presence.LEFT):
                        return
                    self._goodbye.clear()
                    await self._goodbye.wait()

    def _hand_over(self, seat: Seat) -> Seat:
        seat.ticket = secrets.token_urlsafe()
        self._mark(seat, Presence.LOADING)
        return seat

    def _new_seat(self, browser: str) -> Seat:
        while self._warm and self._kernels.has_failed(self._warm[0]):
            self._warm.popleft()
        seat = Seat(browser, self._warm.popleft() if self._warm else self._kernels.start())
        self._seats.append(seat)
        # Time spent in the queue for a kernel does not count against the page.
        seat.kernel.add_done_callback(lambda _: self._mark(seat, seat.presence))
        return seat

    def _mark(self, seat: Seat, presence: Presence) -> None:
        seat.presence = presence
        if seat.expiry:
            seat.expiry.cancel()
        if presence in SECONDS_HELD:
            loop = asyncio.get_running_loop()
            seat.expiry = loop.call_later(SECONDS_HELD[presence], self.free, seat)
        if presence is Presence.LEFT:
            self._seats.sort(key=lambda other: other is seat)  # The latest to leave comes last.
            self._goodbye.set()

    def _refill(self) -> None:
        """Only a departure starts a spare kernel: during the rush, the players need the CPU."""
        while len(self._seats) + len(self._warm) < self._expected:
            self._warm.append(self._kernels.start())
