"""Whole games through real bytes, with no sockets, files or sleeps.

A `World` joins the real host to real client sessions under a clock of its own. Everything random
comes from its seed.
"""

import io
import random

from client.bots import normal
from client.keeper import Keeper
from client.session import Player, Session
from host.lobby import Lobby
from host.saved import Options, Secrets, Store
from host.table import Table
from protocol.fair.entries import Onlooker
from protocol.fair.keys import Key
from protocol.fair.record import MAGIC, Reader
from protocol.fair.report import verify_stream
from protocol.packing import frame, pack, unpack
from protocol.wire import messages

NAMES = ("Ann", "Ben", "Chloé", "Dev", "Eve", "Finn")
DATE = 1_773_520_860


class MemoryRecord:
    """A record file that knows how much of itself would survive a power cut."""

    def __init__(self, header, first):
        self.data = bytearray(MAGIC + frame(header) + frame(first))
        self.durable = len(self.data)

    def append(self, item):
        self.data += frame(item)

    def rewrite_header(self, header):
        self.data[len(MAGIC) : len(MAGIC) + len(frame(header))] = frame(header)

    def sync(self):
        self.durable = len(self.data)

    def read(self):
        return Reader(io.BytesIO(self.data))

    def truncate(self, offset):
        del self.data[offset:]
        self.durable = min(self.durable, offset)

    def close(self):
        pass


class MemoryKeeper(Keeper):
    def __init__(self, key):
        super().__init__(key)
        self.records = []
        self.unfinished = None

    def begin_record(self, header, first):
        self.unfinished = MemoryRecord(header, first)
        self.records.append(self.unfinished)
        return self.unfinished

    def reopen_record(self):
        return self.unfinished

    def forget(self):
        self.unfinished = None


class MemoryStore(Store):
    secrets = journal = None

    def save(self, secrets):
        self.secrets = pack(secrets)

    def begin(self, first):
        self.journal = MemoryRecord(Onlooker(), first)
        return self.journal

    def forget(self):
        self.secrets = None


class Client:
    """One participant's program, and its connection if it has one."""

    def __init__(self, world, player, key, code=None, address="guest"):
        self.world, self.player, self.code, self.address = world, player, code, address
        self.keeper = MemoryKeeper(key)
        self.link = None
        self.events = []
        self.received = bytearray()
        self.restart()

    def restart(self):
        """Start the program afresh, from what its keeper has."""
        self.cut()
        self.session = Session(self.player, self.keeper, self.world.key.public, self.code)
        self.session.returning = self.keeper.unfinished is not None
        self.session.listener = self.events.append

    def connect(self):
        self.link = self.world.table.connect(self.address, self.world.now)
        self.session.connected(self.world.now)
        return self

    def cut(self):
        """Drop the connection, so that both ends know at once."""
        if self.link:
            self.world.table.disconnect(self.link, self.world.now)
            self.session.disconnected()
            self.link = None

    def exchange(self):
        """Carry whatever either end has to say. False if neither had anything."""
        table, now = self.world.table, self.world.now
        if self.link is None:
            return False
        if sent := self.session.outgoing(now):
            table.receive(self.link, sent, now)
        if data := table.outgoing(self.link, now):
            self.received += data
            self.session.receive(data, now)
        if self.link.done:
            self.cut()
        return bool(sent or data)

    def ask(self, request):
        """Send a request, and return its refusal if there is one."""
        self.session.request(request)
        self.world.settle()
        return [event for event in self.events if isinstance(event, messages.Answer)][-1].refusal

    @property
    def record(self):
        return bytes(self.keeper.records[-1].data)

    def report(self):
        return verify_stream(io.BytesIO(self.record), keep=lambda _: True)


class World:
    """A table whose own player is `clients[0]`. With `bot=None` the players wait to be told."""

    client_class = Client
    store_class = MemoryStore

    def __init__(self, seed=0, seats=3, bot=normal.choose, **options):
        self.random = random.Random(seed)
        self.now = 1000.0
        self.key, self.store = self.new_key(), self.store_class()
        player_key = self.new_key()
        options = Options(
            **{"name": NAMES[0], "player_key": player_key.public, "pace": 0} | options
        )
        self.table = Table(self.lobby(options))
        self.clients = []
        for number in range(seats):
            name = NAMES[number] if number < len(NAMES) else f"Seat {number}"
            self.join(Player(name, bot=bot), None if number else player_key, options.code)

    def lobby(self, options):
        return Lobby(self.key, options, self.store, self.random.randbytes, lambda: DATE)

    def new_key(self):
        return Key(self.random.randbytes(32))

    def join(self, player, key=None, code=None, address="guest"):
        client = self.client_class(self, player, key or self.new_key(), code, address)
        self.clients.append(client)
        client.connect()
        self.settle()
        return client

    @property
    def host(self):
        return self.clients[0]

    @property
    def ledger(self):
        """The host's own, which knows every card."""
        return self.table.lobby.match.ledger

    @property
    def ended(self):
        return self.table.lobby.match is not None and self.ledger.phase == "ended"

    @property
    def to_move(self):
        return next(c for c in self.clients if c.session.seat == self.ledger.hand.to_move)

    def running_seed(self):
        return unpack(self.store.secrets, Secrets).seed

    def begin(self, until=lambda: False):
        self.host.session.request(messages.Begin())
        self.settle(until)
        return self

    def settle(self, until=lambda: False):
        """Carry bytes until nobody has more to say, or `until` holds. No time passes."""
        busy = True
        while busy:
            busy = False
            for client in self.clients:
                if until():
                    return
                busy |= client.exchange()

    def wait(self, seconds, until=lambda: False):
        """Let time pass, waking each side when it asked to be woken."""
        end = self.now + seconds
        self.settle(until)
        while self.now < end and not until():
            sessions = [client.session for client in self.clients if client.link]
            wake_at = min(end, self.table.wake_at, *(session.wake_at for session in sessions))
            self.now = max(self.now, wake_at)
            self.table.tick(self.now)
            for session in sessions:
                session.tick(self.now)
            self.settle(until)

    def finish(self):
        self.wait(100_000, until=lambda: self.ended)
        assert self.ended
        self.settle()
        return self

    def play(self):
        return self.begin().finish()

    def resume_host(self):
        """Kill the host, and reopen its table from what it saved."""
        for client in self.clients:
            client.session.disconnected()
            client.link = None
        secrets = unpack(self.store.secrets, Secrets)
        lobby = self.lobby(secrets.options)
        lobby.reopen(secrets, self.store.journal, self.now)
        self.table = Table(lobby)
        self.table.tick(self.now)
