"""Reopening a saved table, with its own player."""

import asyncio
import socket

from msgspec.structs import replace

from client.session.seat import Seat
from client.storage.seats import SeatFiles, new_seat, read_seat
from host.hub.hub import Hub
from host.net.server import Server
from host.storage import TableFiles
from host.table import Table
from protocol.fair.keys import Key
from protocol.support.text import clean
from protocol.wire.limits import TICK
from thirtyone_net.hosting import open_table, own_session
from thirtyone_net.reopening import off_the_loop


class Resumed:
    """A saved table, reopened, with the session of its own player. Making one can be slow."""

    def __init__(self, stored: TableFiles, own: SeatFiles, now: float, *, patient: bool) -> None:
        saved, file = stored.load()
        key, options = Key(saved.key), saved.options
        seat = read_seat(stored.seat_path)
        self.damage = ""
        """A sentence for the host, if its own seat could not be taken up."""
        if seat and (seat.host_key, Key(seat.secret).public) != (key.public, options.player_key):
            seat = None
        if seat is None and stored.seat_path.exists():
            self.damage = f"{clean(str(stored.seat_path))} is damaged, so you only host this game."
        has_own_seat = seat is not None
        if seat is None:
            seat = new_seat(key.public, "", "Host", "watcher")
            options = replace(
                options, name="Host", player_key=Key(seat.secret).public, seated=False
            )
        self.table = open_table(key, options, stored)
        self.table.reopen(saved, file, now)
        self.session = own_session(Seat(seat, own), patient)
        has_the_end = not has_own_seat or self.session.games.is_old
        self.only_the_end_is_left = bool(
            self.table.match and self.table.match.ended and has_the_end
        )


async def resume(stored: TableFiles, own: SeatFiles, *, patient: bool) -> Resumed:
    now = asyncio.get_running_loop().time()
    return await off_the_loop(lambda: Resumed(stored, own, now, patient=patient))


async def hand_out_ending(table: Table, listener: socket.socket) -> None:
    """Serve a game that was over when its host died, until nobody can still need its end."""
    server, clock = Server(Hub(table)), asyncio.get_running_loop().time
    serving = asyncio.create_task(server.run(listener))
    while table.match and not (table.match.delivered(clock()) or serving.done()):
        await asyncio.wait([serving], timeout=TICK / 10)
    server.close("end")
    await serving
