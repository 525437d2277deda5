"""A `World` in which things go wrong: slow and cut networks, killed programs, power cuts.

It checks as it goes what must hold at every moment, and `check` judges the finished game.
"""

from client.session.seat import Seat
from client.session.session import Player
from protocol.fair import entries
from protocol.fair.entries import Onlooker
from protocol.game.moves import KNOCK, TAKE
from protocol.game.stand_in import stand_in
from protocol.support.packing import Deframer, unpack
from protocol.wire import limits
from protocol.wire import messages as m
from tests.simulation import Client, MemoryRecord, MemoryStore, World

CLIENT_FAULTS = ("reset", "cut", "kill", "power cut")
HOST_FAULTS = ("kill", "power cut")
LONGEST_LAG = 0.5


def hasty(view, legal_moves):
    """Knocks on its second turn, so that hands are short and shuffles many."""
    if view.turns and KNOCK in legal_moves:
        return KNOCK
    if TAKE in legal_moves and view.discards[-1].points >= 10:
        return TAKE
    return stand_in(view.cards, legal_moves, view.rules)


class Died(Exception):
    """The host stopped in the middle of a write."""


def lose_unsynced(record, random):
    """A power cut keeps any part of what was not synced, and may leave zeros for the rest."""
    size = len(record.data)
    del record.data[random.randint(record.durable, size) :]
    if random.random() < 0.3:
        record.data += bytes(size - len(record.data))
    record.durable = len(record.data)


class MortalJournal(MemoryRecord):
    def __init__(self, first, store):
        super().__init__(Onlooker(), first)
        self.store = store

    def append(self, item):
        self.store.risk()
        super().append(item)

    def sync(self):
        self.store.risk()
        super().sync()
        self.store.risk()


class MortalStore(MemoryStore):
    """Dies at its `fuse`th chance: before, within or after a write."""

    fuse = None

    def risk(self):
        if self.fuse == 0:
            self.fuse = None
            raise Died
        if self.fuse:
            self.fuse -= 1

    def save(self, secrets):
        self.risk()
        super().save(secrets)

    def begin(self, first):
        self.file = MortalJournal(first, self)
        return self.file


class CarefulSeat(Seat):
    def may_reveal(self, shuffle, commitments):
        record = self.storage.records[-1]
        assert record.durable == len(record.data), "revealed before saving"
        return super().may_reveal(shuffle, commitments)


class FarClient(Client):
    """Its bytes take their time, and arrive in pieces."""

    seat_class = CarefulSeat

    def __init__(self, world, player, key, code=None, address="guest"):
        super().__init__(world, player, key, code, address)
        self.back_at = 0
        self.was_late = False
        self.pages, self.acknowledged = [], []

    def connect(self):
        self.up, self.down, self.requests = bytearray(), bytearray(), []
        self.flowing = True
        return super().connect()

    def suffer(self, fault, seconds):
        if self.channel and self.flowing and fault in ("reset", "kill"):
            self.cut()
        self.flowing = False
        if fault in ("kill", "power cut"):
            self.channel = None
            if fault == "power cut" and self.disk.records:
                lose_unsynced(self.disk.records[-1], self.world.random)
            self.restart()
        self.back_at = max(self.back_at, self.world.now + seconds)
        self.was_late |= seconds >= limits.AWAY_WAIT

    def exchange(self):
        world = self.world
        if self.channel and self.session.channel.silent(world.now):
            self.session.disconnected()
            self.channel = None
        if not self.channel and self.session.channel is None and world.now >= self.back_at:
            self.connect()
        if not (self.channel and self.flowing):
            return False
        self.up += self._watch_requests(self.session.outgoing(world.now))
        if sent := self._piece(self.up):
            world.hub.receive(self.channel, sent, world.now)
        if data := self._piece(self.down):
            self.hear(data)
        # Fetched last, so that a fault can strike while it is on its way.
        self.down += self._watch_news(world.hub.outgoing(self.channel, world.now))
        if self.channel.done and not self.down:
            self.cut()
        return bool(sent or data or self.down)

    def _piece(self, stream):
        random = self.world.random
        size = random.randint(1, len(stream)) if stream and random.random() < 0.3 else len(stream)
        piece = bytes(stream[:size])
        del stream[:size]
        return piece

    def _watch_requests(self, data):
        for packed in Deframer().feed(data):
            message = unpack(packed, m.Hello | m.JoiningClient | m.FromClient)
            if isinstance(message, m.Request):
                self.requests.append(message)
        return data

    def _watch_news(self, data):
        journal, match = self.world.store.file, self.world.hub.table.match
        for packed in Deframer().feed(data):
            match unpack(packed, m.Hello | m.JoiningHost | m.FromHost):
                case m.Recorded(index, page):
                    assert page.signature in journal.data[: journal.durable], "sent before saved"
                    self.pages.append((index, page))
                case m.Answer(refusal):
                    request = self.requests.pop(0)
                    if isinstance(request, m.Play) and refusal is None:
                        self.acknowledged.append(request.signature)
        if data and match and match.ledger.phase in ("commit", "reveal", "play"):
            assert self.world.running_seed() not in data, "the deck was given away"
        return data


class TroubledWorld(World):
    """A game that has just begun, with one watcher. Move it on with `step`."""

    client_class = FarClient
    store_class = MortalStore

    def __init__(self, seed, seats, **options):
        super().__init__(seed, seats, hasty, **options)
        self.join(Player("Wyn", "watcher"), code=options.get("code"))
        self.begin(until=lambda: self.hub.table.match)
        self.host_fault = "kill"
        """What it is, if the host dies in a write."""
        self._lag = 0

    @property
    def point(self):
        """Where in a shuffle or a turn the game stands."""
        ledger = self.ledger
        return "discard" if ledger.phase == "play" and ledger.hand.picked_up else ledger.phase

    @property
    def done(self):
        return self.ended and all(c.session.record and c.session.record.over for c in self.players)

    @property
    def players(self):
        return self.clients[:-1]

    def step(self):
        """Carry some bytes for each client, and let time pass if there were none."""
        try:
            busy = [client.exchange() for client in self.clients]
            if not any(busy):
                self._lag = 0
                sessions = [client.session for client in self.clients if client.channel]
                self._tick(min([self.hub.wake_at, *(s.wake_at for s in sessions)]))
            elif self._lag < LONGEST_LAG and self.random.random() < 0.1:
                self._lag += (lag := self.random.uniform(0, LONGEST_LAG))
                self._tick(self.now + lag)
        except Died:
            self.suffer(self.host_fault, 1)

    def suffer(self, fault, seconds):
        """The host dies, its own player with it, and is resumed after `seconds`."""
        if self.store.secrets is None:
            return
        for client in self.clients:
            client.channel = None
        self.host.suffer(fault, 0)
        if fault == "power cut":
            lose_unsynced(self.store.file, self.random)
        self.now += seconds
        try:
            self.resume_host()
        except Died:
            self.suffer(self.host_fault, 1)

    def finish(self):
        for _ in range(200_000):
            if self.done:
                return self
            self.step()
        raise AssertionError(f"the game is stuck at {self.point}")

    def check(self):
        pages = self.hub.table.match.record.pages
        written = [None] + [unpack(page.body, entries.Entry) for page in pages[1:]]
        signatures = {getattr(entry, "signature", None) for entry in written}
        late = {client.session.seat_number for client in self.players if client.was_late}
        voids = [entry for entry in written if isinstance(entry, entries.Void)]
        assert all(set(void.missing) <= late for void in voids)
        dealt = self._cards_given(written)
        for client in self.clients:
            seat = client.session.seat_number
            assert signatures.issuperset(client.acknowledged)
            for index, page in client.pages:
                assert page.body == pages[index].body
                assert (page.note and page.note.cards) == dealt.get((index, seat))
            if client.disk.records:
                findings = client.report().findings
                assert all(finding.verdict != "broken" for finding in findings)
                if seat is not None and seat not in late:
                    # A shuffle that someone else voided is in doubt for everyone.
                    assert [f for f in findings if not (voids and "again" in f.cause)] == []

    def _cards_given(self, written):
        """By entry and seat, worked out from the revealed decks alone."""
        stories, given = iter(self.host.report().stories), {}
        for index, entry in enumerate(written):
            if isinstance(entry, entries.Deal):
                story = next(stories)
                count, first = len(story.seats), story.seats.index(story.dealer) + 1
                stock = iter(story.deck[3 * count + 1 :])
                for n in range(count):
                    seat = story.seats[(first + n) % count]
                    given[index, seat] = tuple(story.deck[n : 3 * count : count])
            elif isinstance(entry, entries.Moved) and entry.kind == "draw":
                given[index, entry.seat] = (next(stock),)
        return given

    def _tick(self, until):
        self.now = max(self.now, until)
        self.hub.tick(self.now)
        for client in self.clients:
            if client.channel:
                client.tick()
