"""Running a seat at the table for each browser that has the page open.

A browser can't be trusted to keep a key or to stay awake for a shuffle, so this laptop does that
for it. Each such seat is an ordinary client, with its own key, connection and data folder. The
browser proves that the seat is its own with a token that it made up, and the folder is named after
the hash of that token, so the disk holds nothing that could be used as one.

A guest whose phone has gone to sleep is disconnected, so that the table stops waiting for them. The
seat is kept on disk, and is connected again when the phone is next heard.
"""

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
from client.ui.web.guest import Guest, GuestState, JoinRequest
from protocol.fair.checked import CheckedPages
from protocol.fair.shuffle import sha256
from protocol.support import files
from protocol.support.errors import Problem
from protocol.support.text import check_name
from protocol.wire.limits import RateLimit
from protocol.wire.pairing import parse_code
from thirtyone_net.reopening import earlier_games, last_record
from thirtyone_net.sitting import cancel_all, controls_for, sit

Dial = Callable[[str], Awaitable[Stream]]
"""Connects to the table for the browser at the given IP address."""

MAX_GUESTS = 30
_NEW_SEATS_PER_MINUTE = 60
_NAME_OF_A_SCREEN = "Screen"
_QUIT_MARKER = "quit"
"""A file in the folder of a guest who has quit. They are not seated again until they ask."""


class Lender:
    """All the seats that this laptop runs for browsers, at one table."""

    def __init__(self, folder: Path, host_key: bytes, dial: Dial, address: str) -> None:
        """`folder` holds the guests' own folders, and `address` is the address of the page."""
        self.address = address
        self._folder = folder
        self._host_key = host_key
        self._dial = dial
        self._guests: dict[str, Guest] = {}
        """Everyone who has reached the table, by guest id. Some may have left it since."""
        self._arriving: dict[str, asyncio.Future[Guest]] = {}
        """Those who are still being connected, by guest id."""
        self._running_seats: set[asyncio.Task[None]] = set()
        self._new_seats = RateLimit(_NEW_SEATS_PER_MINUTE, 60.0)
        self._checked_pages = CheckedPages()

    @property
    def names(self) -> list[str]:
        """The people who are at the table through this laptop."""
        return [
            guest.controls.sitting.session.name
            for guest in self._guests.values()
            if guest.seated and guest.role != "screen"
        ]

    def take_up_seats(self) -> None:
        """Connect every saved seat that is in a game, as the laptop starts.

        This does not wait for the phones, which may be asleep while a shuffle needs their seats.
        """
        for home in self._folder.glob("*/"):
            if any(saved.unfinished for _, saved in saved_seats(home)):
                self._start_saved_seat(guest_id=home.name, source="")

    async def find(self, token: str, source: str) -> Guest | None:
        """The guest with this token, who is woken if need be. `source` is the browser's address.

        Returns None if the token has no seat here, so that the page asks for a name.
        """
        guest_id = _guest_id(token)
        guest = self._guests.get(guest_id)
        if guest and guest.state is not GuestState.ASLEEP:
            return guest
        arrival = self._arriving.get(guest_id) or self._start_saved_seat(guest_id, source)
        # A browser that hangs up cancels its request. The shield keeps that from the seat.
        return await asyncio.shield(arrival) if arrival else None

    async def seat(self, token: str, source: str, joining: JoinRequest) -> Guest:
        """Seat a browser that has asked to join. Raises `Problem` if the table refuses it.

        The same token always gets the same seat, so a request that is sent twice does no harm.
        """
        guest_id = _guest_id(token)
        guest = self._guests.get(guest_id)
        if guest and guest.seated:
            return guest
        now = asyncio.get_running_loop().time()
        if self._new_seats.used_up(now):
            raise Problem("Too many are joining. Try again in a minute.")
        self._new_seats.spend(now)
        arrival = self._arriving.get(guest_id) or self._start_seat(guest_id, source, joining)
        return await asyncio.shield(arrival)

    async def close(self) -> None:
        await cancel_all(*self._running_seats)

    # Starting a seat. Each runs as a task, and gives its `Guest` once the table has let it in.

    def _start_saved_seat(self, guest_id: str, source: str) -> "asyncio.Future[Guest] | None":
        home = self._folder / guest_id
        seats = saved_seats(home)
        if not seats or (home / _QUIT_MARKER).exists():
            return None
        _, saved = seats[0]
        name = saved.called or saved.name
        joining = JoinRequest(name, "watcher" if saved.role == "watcher" else "person")
        return self._start_seat(guest_id, source, joining)

    def _start_seat(
        self, guest_id: str, source: str, joining: JoinRequest
    ) -> "asyncio.Future[Guest]":
        if len(self._running_seats) >= MAX_GUESTS:
            raise Problem(
                f"This laptop already lends {MAX_GUESTS} seats. Ask a friend with another."
            )
        joining = replace(
            joining,
            name=_NAME_OF_A_SCREEN if joining.role == "screen" else check_name(joining.name),
            code=parse_code(joining.code) if joining.code else None,
        )
        arrival = asyncio.Future[Guest]()
        self._arriving[guest_id] = arrival

        def forget_arrival(_: object) -> None:
            del self._arriving[guest_id]
            # If no browser is waiting for a failed arrival, asyncio would log its error as lost.
            arrival.exception()

        arrival.add_done_callback(forget_arrival)
        task = asyncio.create_task(self._run_seat(guest_id, source, joining, arrival))
        self._running_seats.add(task)
        task.add_done_callback(self._running_seats.discard)
        return arrival

    # The life of a seat.

    async def _run_seat(
        self, guest_id: str, source: str, joining: JoinRequest, arrival: "asyncio.Future[Guest]"
    ) -> None:
        """Open a seat and stay at the table. If it never gets there, `arrival` is told why."""
        why_not_seated = Problem("This laptop is leaving the table.")
        try:
            with contextlib.ExitStack() as open_files:
                home = self._folder / guest_id
                session, setup = await self._open_session(home, joining, open_files)
                connection = Connection(session, lambda: self._dial(source))
                guest = Guest(controls_for(connection, setup), joining.role)
                await self._stay_at_table(guest_id, guest, connection, arrival)
            why_not_seated = Problem("The table has closed.")
        except Problem as problem:
            why_not_seated = problem
        finally:
            if not arrival.done():
                arrival.set_exception(why_not_seated)

    async def _open_session(
        self, home: Path, joining: JoinRequest, open_files: contextlib.ExitStack
    ) -> tuple[Session, Setup]:
        """A session on the seat that is saved in `home`, or on a new one."""
        player = Player(joining.name, "person" if joining.role == "person" else "watcher")
        if joining.role == "screen":  # A television has nothing to keep.
            seat = Seat(new_seat(self._host_key, "", player.name, player.role), SeatStorage())
        else:
            saved, storage = seat_at_table(
                home, self._host_key, "", player.name, player.role, any_name=True
            )
            open_files.callback(storage.close)
            seat = Seat(replace(saved, name=player.name, called=None), storage)
            files.remove(home / _QUIT_MARKER)
        # Both of these read records on another thread, and share their checks among all guests.
        record = await last_record(seat, self._checked_pages)
        session = Session(player, seat, joining.code, record=record)
        past = await earlier_games(session, home, self._checked_pages)
        # The browser remembers by itself that it has had its tips, so there is nothing to save.
        tips_off = (lambda: None) if joining.tips else None
        return session, Setup(lent=True, past=past, tips_off=tips_off)

    async def _stay_at_table(
        self, guest_id: str, guest: Guest, connection: Connection, arrival: "asyncio.Future[Guest]"
    ) -> None:
        """Connect, and stay until the guest quits, their phone goes silent, or the table closes."""
        home, sitting = self._folder / guest_id, guest.controls.sitting
        state_afterwards = GuestState.LEFT

        async def serve_browser() -> None:
            """`sit` calls this once the table has let the seat in, and hangs up when it returns."""
            nonlocal state_afterwards
            self._add_guest(guest_id, guest)
            arrival.set_result(guest)
            saving_role = asyncio.create_task(_keep_role_saved(guest.controls))
            try:
                await guest.run_until_silent()
                state_afterwards = GuestState.ASLEEP
            finally:
                saving_role.cancel()

        try:
            await sit(connection, guest.controls, serve_browser, home=home)
        except Problem:
            if not sitting.session.goodbye:  # The table was lost, and may be there next time.
                state_afterwards = GuestState.ASLEEP
            raise
        finally:
            if sitting.quitting:
                state_afterwards = GuestState.LEFT
                with contextlib.suppress(OSError):
                    (home / _QUIT_MARKER).touch()
            guest.unseat(state_afterwards)

    def _add_guest(self, guest_id: str, guest: Guest) -> None:
        """Add a guest. Those who have left are kept for their last view, but only so many."""
        self._guests[guest_id] = guest
        unseated = [other_id for other_id, other in self._guests.items() if not other.seated]
        for other_id in unseated[:-MAX_GUESTS]:
            del self._guests[other_id]


async def _keep_role_saved(controls: Controls) -> None:
    """Save each change between playing and watching, so that a guest who wakes is as they were."""
    session = controls.sitting.session
    async for _ in controls.changes:
        if session.me and not session.seat.saved.unfinished:
            with contextlib.suppress(files.DiskProblem):
                session.seat.take_role(session.me.role)


def _guest_id(token: str) -> str:
    return sha256(token.encode())[:16].hex()
