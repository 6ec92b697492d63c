"""Who gets a seat, with stand-ins for the kernels."""

import asyncio
import functools

import pytest

from turnred_widget.app.dashboard import room as room_module
from turnred_widget.app.dashboard.room import SECONDS_HELD, Presence, Room


class Kernels:
    def __init__(self):
        self.running = []
        self.dead = []

    def start(self):
        self.running.append(asyncio.create_task(asyncio.sleep(0)))
        return self.running[-1]

    def stop(self, kernel):
        self.running.remove(kernel)

    def has_failed(self, kernel):
        return kernel in self.dead


@pytest.fixture
def kernels(monkeypatch):
    monkeypatch.setattr(room_module, "SECONDS_FOR_GOODBYE", 0.05)
    return Kernels()


def in_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


async def seated(room, browser):
    seat = await room.admit(browser)
    await seat.kernel
    room.connect(seat, "socket")
    return seat


@in_loop
async def test_a_rush_never_overfills_the_room(kernels):
    room = Room(kernels, size=3, expected=0)
    seats = await asyncio.gather(*(room.admit(str(number)) for number in range(10)))
    assert len([seat for seat in seats if seat]) == len(kernels.running) == 3


@in_loop
async def test_the_class_gets_the_warm_kernels_and_a_departure_warms_another(kernels):
    room = Room(kernels, size=5, expected=2)
    await room.warm_up()
    warm = list(kernels.running)
    seats = [await room.admit(browser) for browser in "ab"]
    assert [seat.kernel for seat in seats] == warm == kernels.running
    room.free(seats[0])
    assert warm[0] not in kernels.running
    assert len(kernels.running) == 2


@in_loop
async def test_a_warm_kernel_that_died_is_passed_over(kernels):
    room = Room(kernels, size=5, expected=1)
    await room.warm_up()
    kernels.dead += kernels.running
    assert (await room.admit("a")).kernel not in kernels.dead


@in_loop
async def test_a_reload_keeps_its_seat_in_a_full_room(kernels):
    room = Room(kernels, size=1, expected=0)
    seat = await seated(room, "a")
    old_ticket = seat.ticket
    room.leave(old_ticket)
    assert await room.admit("newcomer") is None
    assert await room.admit("a", reloading=True) is seat
    room.leave(old_ticket)
    assert seat.presence is Presence.LOADING


@in_loop
async def test_a_reload_may_overtake_its_goodbye(kernels):
    room = Room(kernels, size=5, expected=0)
    seat = await seated(room, "a")
    asyncio.get_running_loop().call_soon(room.leave, seat.ticket)
    assert await room.admit("a", reloading=True) is seat


@in_loop
async def test_a_second_tab_never_takes_the_first_ones_seat(kernels):
    room = Room(kernels, size=2, expected=0)
    first = await seated(room, "a")
    assert await seated(room, "a") is not first
    assert await room.admit("a") is None


@in_loop
async def test_a_dropped_connection_keeps_its_seat_for_its_own_browser(kernels):
    room = Room(kernels, size=1, expected=0)
    seat = await seated(room, "a")
    room.disconnect(seat, "socket", for_good=False)
    assert await room.admit("newcomer") is None
    assert await room.admit("a") is not None
    assert len(kernels.running) == 1


@pytest.mark.parametrize("presence", list(SECONDS_HELD))
@in_loop
async def test_a_seat_with_nobody_in_it_is_freed(kernels, presence, monkeypatch):
    monkeypatch.setitem(SECONDS_HELD, presence, 0.01)
    room = Room(kernels, size=2, expected=0)
    player = await seated(room, "a")
    if presence is Presence.LOADING:
        await room.admit("b")
    else:
        room.disconnect(await seated(room, "b"), "socket", for_good=presence is Presence.LEFT)
    async with asyncio.timeout(10):
        while kernels.running != [player.kernel]:
            await asyncio.sleep(0.01)
    assert room.has_seat_for("newcomer")
