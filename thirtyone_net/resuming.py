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


class Resumed:
    def __init__(self, stored: TableFiles, own: SeatFiles, *, patient: bool) -> None:
        saved, file = stored.load()
        key, options, seat = Key(saved.key), saved.options, read_seat(stored.seat_path)
        self.damage = ""
        if seat and (seat.host_key, Key(seat.secret).public) != (key.public, options.player_key):
            seat = None
        if seat is None and stored.seat_path.exists():
            self.damage = f"{clean(str(stored.seat_path))} is damaged, so you only host this game."
        stand_by = new_seat(key.public, "", "Host", "watcher")
        if seat is None:
            options = replace(
                options, name="Host", player_key=Key(stand_by.secret).public, seated=False
            )
        self.table = open_table(key, options, stored)
        self.table.reopen(saved, file, asyncio.get_running_loop().time())
        self.session = own_session(Seat(seat or stand_by, own), patient)
        has_the_end = seat is None or self.session.games.is_old
        self.only_the_end_is_left = bool(
            self.table.match and self.table.match.ended and has_the_end
        )


async def hand_out_ending(table: Table, listener: socket.socket) -> None:
    """Serve a game that was over when its host died, until nobody can still need its end."""
    server, clock = Server(Hub(table)), asyncio.get_running_loop().time
    serving = asyncio.create_task(server.run(listener))
    while table.match and not (table.match.delivered(clock()) or serving.done()):
        await asyncio.wait([serving], timeout=TICK / 10)
    server.close("end")
    await serving
