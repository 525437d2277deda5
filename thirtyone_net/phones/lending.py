"""Lending seats to browsers. Each is an ordinary client, with its own key and data folder."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from pathlib import Path

from msgspec.structs import replace

from client.net.connection import Connection, Stream
from client.session.seat import Seat
from client.session.session import Player, Session
from client.storage.saved import SeatStorage
from client.storage.seats import new_seat, saved_seats, seat_at_table
from client.ui.controls import Controls
from client.ui.sitting import Setup
from client.ui.web.guest import Guest, JoinRequest
from protocol.fair.shuffle import sha256
from protocol.support import files
from protocol.support.errors import Problem
from protocol.support.text import check_name
from protocol.wire.limits import RateLimit
from protocol.wire.pairing import parse_code
from thirtyone_net.sitting import cancel_all, controls_for, sit

Dial = Callable[[str], Awaitable[Stream]]
"""Connects to the table on behalf of a browser at that address."""

GUESTS = 30
NEW_SEATS = (60, 60.0)
_SCREEN = "Screen"
_QUIT = "quit"
"""A file in the folder of a guest who is not to be seated again until they ask."""


class Lender:
    def __init__(self, folder: Path, host_key: bytes, dial: Dial, address: str) -> None:
        self.address = address
        self._folder, self._host_key, self._dial = folder, host_key, dial
        self._guests: dict[str, Guest] = {}
        """By the hash of the token, which is also the name of the guest's folder."""
        self._arriving: dict[str, asyncio.Future[Guest]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._new_seats = RateLimit(*NEW_SEATS)

    @property
    def names(self) -> list[str]:
        seated = (it for it in self._guests.values() if it.seated and it.role != "screen")
        return [guest.controls.sitting.session.name for guest in seated]

    def take_up_seats(self) -> None:
        """Without waiting for their phones, which may be asleep while a shuffle needs them."""
        for home in self._folder.glob("*/"):
            if any(saved.unfinished for _, saved in saved_seats(home)):
                self._return(home.name, "")

    async def find(self, token: str, source: str) -> Guest | None:
        name = _name_for(token)
        if (guest := self._guests.get(name)) and not guest.is_gone:
            return guest
        arriving = self._arriving.get(name) or self._return(name, source)
        return await asyncio.shield(arriving) if arriving else None

    async def seat(self, token: str, source: str, joining: JoinRequest) -> Guest:
        """The same token gets the same seat, so that a lost reply seats nobody twice."""
        if (guest := self._guests.get(name := _name_for(token))) and guest.seated:
            return guest
        now = asyncio.get_running_loop().time()
        if self._new_seats.used_up(now):
            raise Problem("Too many are joining. Try again in a minute.")
        self._new_seats.spend(now)
        return await asyncio.shield(self._arriving.get(name) or self._start(name, source, joining))

    async def close(self) -> None:
        await cancel_all(*self._tasks)

    def _return(self, name: str, source: str) -> "asyncio.Future[Guest] | None":
        has_quit = (self._folder / name / _QUIT).exists()
        for _, saved in () if has_quit else saved_seats(self._folder / name):
            return self._start(
                name,
                source,
                JoinRequest(
                    saved.called or saved.name, "watcher" if saved.role == "watcher" else "person"
                ),
            )
        return None

    def _start(self, name: str, source: str, joining: JoinRequest) -> "asyncio.Future[Guest]":
        if len(self._tasks) >= GUESTS:
            raise Problem(f"This laptop already lends {GUESTS} seats. Ask a friend with another.")
        code = parse_code(joining.code) if joining.code else None
        called = _SCREEN if joining.role == "screen" else check_name(joining.name)
        player = Player(called, "person" if joining.role == "person" else "watcher")
        self._arriving[name] = arrival = asyncio.get_running_loop().create_future()
        arrival.add_done_callback(lambda _: self._arriving.pop(name).exception())
        task = asyncio.create_task(self._sit(name, source, player, joining, code))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return arrival

    async def _sit(
        self, name: str, source: str, player: Player, joining: JoinRequest, code: str | None
    ) -> None:
        arrival, guest = self._arriving[name], None
        with contextlib.ExitStack() as stack:
            try:
                if joining.role == "screen":
                    seat = Seat(
                        new_seat(self._host_key, "", player.name, player.role), SeatStorage()
                    )
                else:
                    saved, disk = seat_at_table(
                        self._folder / name,
                        self._host_key,
                        "",
                        player.name,
                        player.role,
                        any_name=True,
                    )
                    stack.callback(disk.close)
                    seat = Seat(replace(saved, name=player.name, called=None), disk)
                    files.remove(self._folder / name / _QUIT)
                connection = Connection(Session(player, seat, code), lambda: self._dial(source))
                tips_off = (lambda: None) if joining.tips else None
                guest = seated = Guest(
                    controls_for(
                        connection, Setup(lent=True, tips_off=tips_off), self._folder / name
                    ),
                    joining.role,
                )

                async def attend() -> None:
                    self._keep(name, seated)
                    arrival.set_result(seated)
                    keeping = asyncio.create_task(_keep_role(seated.controls))
                    try:
                        await seated.attend()
                    finally:
                        keeping.cancel()

                await sit(connection, guest.controls, attend, asyncio.Future())
                raise Problem("The table has closed.")
            except Problem as problem:
                if not arrival.done():
                    arrival.set_exception(problem)
                elif guest and not guest.controls.sitting.session.goodbye:
                    guest.is_gone |= guest.controls.sitting.quitting is None
            finally:
                if not arrival.done():
                    arrival.set_exception(Problem("This laptop is leaving the table."))
                if guest:
                    guest.unseat()
                if guest and guest.controls.sitting.quitting:
                    with contextlib.suppress(OSError):
                        (self._folder / name / _QUIT).touch()

    def _keep(self, name: str, guest: Guest) -> None:
        """Those who have left are kept for their last view and their record, but not for ever."""
        self._guests[name] = guest
        for other in [it for it, kept in self._guests.items() if not kept.seated][:-GUESTS]:
            del self._guests[other]


async def _keep_role(controls: Controls) -> None:
    """So that a guest who sat out, or joined in, comes back as that."""
    session = controls.sitting.session
    async for _ in controls.changes:
        if session.me and not session.seat.saved.unfinished:
            with contextlib.suppress(files.DiskProblem):
                session.seat.take_role(session.me.role)


def _name_for(token: str) -> str:
    return sha256(token.encode())[:16].hex()
