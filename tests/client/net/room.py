"""A real server and real connections over loopback, inside the test's own event loop."""

import asyncio
import contextlib
import random
import socket

from client.bots import normal
from client.net.connection import Connection
from client.net.dialling import Dialler, dial
from client.session.seat import Seat
from client.session.session import Player, Session
from client.storage.saved import SeatStorage
from host.hub.hub import Hub
from host.net.listening import listen
from host.net.server import Server
from host.saved import Options
from host.table import Table
from protocol.fair.keys import Key
from protocol.wire.addresses import Address
from tests.processes import PATIENCE
from tests.simulation import DATE, MemoryStore, saved_seat


class Room:
    def __init__(self):
        self.random = random.Random(0)
        self.tasks = []
        self._changed = asyncio.Event()
        self._listeners = contextlib.ExitStack()

    def new_key(self):
        return Key(self.random.randbytes(32))

    def spawn(self, work):
        self.tasks.append(task := asyncio.create_task(work))
        task.add_done_callback(lambda _: self._changed.set())
        return task

    async def open_table(self, bind="127.0.0.1", port=0, moved_from=None, **options):
        """A table whose host has no seat. `serving` ends when it has closed."""
        options = Options(name="Ann", player_key=bytes(32), seated=False, pace=0, **options)
        self.store = MemoryStore()
        lobby = Table(self.new_key(), options, self.store, self.random.randbytes, lambda: DATE)
        self.listener = self._listeners.enter_context(listen(bind, port))
        self.address = Address(*self.listener.getsockname()[:2])
        self.hub = Hub(lobby)
        self.server = Server(self.hub)
        self.spawn(self._follow(self.server.changes))
        self.serving = self.spawn(self.server.run(self.listener, moved_from))
        await self.until(lambda: self.hub.addresses)

    async def serve(self, handler, **options):
        """The address of a server that is no table."""
        listener = self._listeners.enter_context(socket.create_server(("127.0.0.1", 0)))
        server = await asyncio.start_server(handler, sock=listener, **options)
        self._listeners.callback(server.close)
        return Address(*listener.getsockname())

    async def join(self, name, role="bot", address=None):
        """A seated connection. Its `running` ends when it has left; `first` is its first stream."""
        stream, host_key = await dial(address := address or self.address)
        player = Player(name, role, bot=normal.choose if role == "bot" else None)
        session = Session(player, Seat(saved_seat(host_key, self.new_key()), SeatStorage()))
        guest = Connection(session, Dialler(address, host_key))
        guest.first, guest.running = stream, self.spawn(self._follow(guest.events(stream)))
        await self.until(lambda: guest.seated.is_set() or guest.running.done())
        if not guest.seated.is_set():
            guest.running.result()
        return guest

    async def _follow(self, changes):
        async for _ in changes:
            self._changed.set()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self._changed.clear()
                await self._changed.wait()

    async def until_over(self, *guests):
        await self.until(lambda: all(g.session.record and g.session.record.over for g in guests))

    async def aclose(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        self._listeners.close()
