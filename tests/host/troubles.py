"""In a `TroubledWorld` things go wrong: networks are slow or cut, and programs die.

It asserts as it goes what must hold at every moment, and its `check` judges the finished game.

These are the faults:

    "reset"       The connection is dropped, and both ends know at once.
    "cut"         Bytes stop arriving, and neither end is told.
    "kill"        The program dies, and the system closes its connection.
    "power cut"   The program dies, the other end is not told, and unsynced writes may be lost.
"""

from client.session.seat import Seat
from client.session.session import Player
from protocol.fair import entries
from protocol.fair.entries import Onlooker
from protocol.game.hand import HAND_SIZE
from protocol.game.moves import KNOCK, TAKE
from protocol.game.stand_in import stand_in
from protocol.support.packing import Deframer, unpack
from protocol.wire import limits
from protocol.wire import messages as m
from tests.host.tables import host_pages, written
from tests.simulation import Client, MemoryRecord, MemoryStore, World

CLIENT_FAULTS = ("reset", "cut", "kill", "power cut")
HOST_FAULTS = ("kill", "power cut")
MAX_LAG_SECONDS = 0.5
MAX_STEPS = 200_000


def hasty_bot(view, legal_moves):
    """Knock on the second turn, so that hands are short and shuffles are many."""
    if view.turns and KNOCK in legal_moves:
        return KNOCK
    if TAKE in legal_moves and view.discards[-1].points >= 10:
        return TAKE
    return stand_in(view.cards, legal_moves, view.rules)


class HostDied(Exception):
    """The host stopped in the middle of a write."""


def lose_unsynced(record_file, random):
    """Act as a power cut: keep any part of what was not synced, and perhaps zeros for the rest."""
    size = len(record_file.data)
    kept = random.randint(record_file.durable, size)
    del record_file.data[kept:]
    if random.random() < 0.3:
        record_file.data += bytes(size - kept)
    record_file.durable = len(record_file.data)


class CrashingRecord(MemoryRecord):
    """The host's record file, which gives its store a chance to crash around each write."""

    def __init__(self, first, store):
        super().__init__(Onlooker(), first)
        self.store = store

    def append(self, item):
        self.store.chance_to_crash()
        super().append(item)

    def sync(self):
        self.store.chance_to_crash()
        super().sync()
        self.store.chance_to_crash()


class CrashingStore(MemoryStore):
    """The host's disk, which can be set to kill the host before, within or after a write."""

    chances_to_survive = None
    """The host survives this many chances to crash and dies at the next. None means never."""

    @property
    def crash_is_pending(self):
        return self.chances_to_survive is not None

    def chance_to_crash(self):
        if not self.crash_is_pending:
            return
        if self.chances_to_survive == 0:
            self.chances_to_survive = None
            raise HostDied
        self.chances_to_survive -= 1

    def save(self, secrets):
        self.chance_to_crash()
        super().save(secrets)

    def begin(self, first):
        self.file = CrashingRecord(first, self)
        return self.file


class CheckedSeat(Seat):
    """A seat which asserts that its record is safely on disk before it reveals a seed."""

    def may_reveal(self, shuffle, commitments):
        record_file = self.storage.records[-1]
        assert record_file.durable == len(record_file.data), "revealed before saving"
        return super().may_reveal(shuffle, commitments)


class DistantClient(Client):
    """A client whose bytes take their time and arrive in pieces, and which reconnects by itself."""

    seat_class = CheckedSeat

    def __init__(self, world, player, key, code=None, address="guest"):
        super().__init__(world, player, key, code, address)
        self.back_at = 0
        self.was_late = False
        """Whether it was ever away for longer than the table waits."""
        self.pages_sent = []
        """This has every page that the host sent it, each with its index."""
        self.accepted_signatures = []
        """This has the signature of every move of its own that the host said it had accepted."""

    def connect(self):
        self._to_host = bytearray()
        self._from_host = bytearray()
        self._unanswered = []
        self._network_works = True
        return super().connect()

    def suffer(self, fault, seconds):
        """Be struck by a fault, and stay away for `seconds`."""
        host_is_told = self._network_works and fault in ("reset", "kill")
        if self.channel and host_is_told:
            self.cut()
        self._network_works = False
        if fault in ("kill", "power cut"):
            self.channel = None
            if fault == "power cut" and self.disk.records:
                lose_unsynced(self.disk.records[-1], self.world.random)
            self.restart()
        self.back_at = max(self.back_at, self.world.now + seconds)
        if seconds >= limits.AWAY_WAIT:
            self.was_late = True

    def exchange(self):
        world = self.world
        self._reconnect_if_due()
        if not (self.channel and self._network_works):
            return False

        outgoing = self.session.outgoing(world.now)
        self._note_requests(outgoing)
        self._to_host += outgoing
        sent = self._take_piece(self._to_host)
        if sent:
            world.hub.receive(self.channel, sent, world.now)

        received = self._take_piece(self._from_host)
        if received:
            self.hear(received)
        # The host's bytes are fetched last, so that a fault can strike while they are on their way.
        incoming = world.hub.outgoing(self.channel, world.now)
        self._check_hosts_bytes(incoming)
        self._from_host += incoming

        if self.channel.done and not self._from_host:
            self.cut()
        return bool(sent or received or self._from_host)

    def _reconnect_if_due(self):
        now = self.world.now
        if self.channel and self.session.channel.silent(now):
            self.session.disconnected()
            self.channel = None
        if not self.channel and self.session.channel is None and now >= self.back_at:
            self.connect()

    def _take_piece(self, in_transit):
        """Remove and return the bytes that arrive next: usually all of them, but not always."""
        random = self.world.random
        size = len(in_transit)
        if in_transit and random.random() < 0.3:
            size = random.randint(1, size)
        piece = bytes(in_transit[:size])
        del in_transit[:size]
        return piece

    def _note_requests(self, data):
        for packed in Deframer().feed(data):
            message = unpack(packed, m.Hello | m.JoiningClient | m.FromClient)
            if isinstance(message, m.Request):
                self._unanswered.append(message)

    def _check_hosts_bytes(self, data):
        """Assert that the host sends nothing unsaved or secret, and note what `check` will need."""
        world = self.world
        record_file = world.store.file
        for packed in Deframer().feed(data):
            match unpack(packed, m.Hello | m.JoiningHost | m.FromHost):
                case m.Recorded(index, page):
                    synced = record_file.data[: record_file.durable]
                    assert page.signature in synced, "sent before saved"
                    self.pages_sent.append((index, page))
                case m.Answer(refusal):
                    request = self._unanswered.pop(0)
                    if isinstance(request, m.Play) and refusal is None:
                        self.accepted_signatures.append(request.signature)
        if data and world.hub.table.match and world.ledger.attempt_is_running:
            seed = world.running_seed()  # With a shared deal the host has none.
            assert seed is None or seed not in data, "the deck was given away"


class TroubledWorld(World):
    """A game that has just begun, with one watcher. Move it on with `take_steps` or `finish`."""

    client_class = DistantClient
    store_class = CrashingStore

    def __init__(self, seed, seats, **options):
        super().__init__(seed, seats, hasty_bot, **options)
        self.join(Player("Wyn", "watcher"), code=options.get("code"))
        self.begin(until=lambda: self.hub.table.match)
        self._fault_in_a_write = "kill"
        self._lag = 0
        """This many seconds have passed since the network was last idle."""

    @property
    def stage(self):
        """Where in a shuffle or a turn the game stands."""
        ledger = self.ledger
        if ledger.phase == "play" and ledger.hand.picked_up:
            return "discard"
        return ledger.phase

    @property
    def players(self):
        """These are all the clients but the watcher."""
        return self.clients[:-1]

    @property
    def done(self):
        """Whether the game has ended and every player has its end."""
        records = [client.session.record for client in self.players]
        return self.ended and all(record and record.over for record in records)

    def take_steps(self, count):
        for _ in range(count):
            self._step()

    def finish(self):
        for _ in range(MAX_STEPS):
            if self.done:
                return self
            self._step()
        raise AssertionError(f"the game is stuck at {self.stage}")

    def crash_host(self, fault, seconds):
        """Kill the host along with its own player, and resume it after `seconds`."""
        if self.store.secrets is None:
            return  # The game is over, so there would be nothing to resume.
        for client in self.clients:
            client.channel = None
        self.host.suffer(fault, 0)
        if fault == "power cut":
            lose_unsynced(self.store.file, self.random)
        self.now += seconds
        try:
            self.resume_host()
        except HostDied:
            self.crash_host(self._fault_in_a_write, seconds=1)

    def crash_host_in_a_write(self, fault, chances_survived):
        """Arrange for the host to die during a later write to its disk."""
        self.store.chances_to_survive = chances_survived
        self._fault_in_a_write = fault

    def check(self):
        """Assert that the faults cost nothing to anyone who came back in time."""
        late_seats = {client.session.seat_number for client in self.players if client.was_late}
        voids = written(self, entries.Void)
        for void in voids:
            assert set(void.missing) <= late_seats

        signatures = {getattr(entry, "signature", None) for entry in written(self)}
        cards_given = self._cards_given()
        for client in self.clients:
            assert signatures.issuperset(client.accepted_signatures)
            self._check_pages_sent(client, cards_given)
            if client.disk.records:
                self._check_findings(client, late_seats, any_void=bool(voids))

    def _check_pages_sent(self, client, cards_given):
        """Assert that each page sent is in the final record, and came with the right cards."""
        final_pages = host_pages(self)
        for index, page in client.pages_sent:
            assert page.body == final_pages[index].body
            noted_cards = page.note.cards if page.note else None
            assert noted_cards == cards_given.get((index, client.session.seat_number))

    def _check_findings(self, client, late_seats, any_void):
        findings = client.report().findings
        assert all(finding.verdict != "broken" for finding in findings)
        seat = client.session.seat_number
        if seat is None or seat in late_seats:
            return
        if any_void:
            # A shuffle that someone else voided is in doubt for everyone.
            findings = [finding for finding in findings if "again" not in finding.cause]
        assert not findings, findings

    def _cards_given(self):
        """Work out from the revealed decks alone which cards each entry gave to each seat."""
        stories = iter(self.host.report().stories)
        given = {}
        for index, entry in enumerate(written(self), start=1):
            if isinstance(entry, entries.Deal):
                story = next(stories)
                seat_count = len(story.seats)
                cards_dealt = HAND_SIZE * seat_count
                left_of_dealer = story.seats.index(story.dealer) + 1
                for place in range(seat_count):
                    seat = story.seats[(left_of_dealer + place) % seat_count]
                    given[index, seat] = tuple(story.deck[place:cards_dealt:seat_count])
                stock = iter(story.deck[cards_dealt + 1 :])  # One card begins the discard pile.
            elif isinstance(entry, entries.Moved) and entry.kind == "draw":
                given[index, entry.seat] = (next(stock),)
        return given

    def _step(self):
        """Carry some bytes for each client, and let time pass if there were none."""
        try:
            carried = [client.exchange() for client in self.clients]
            if not any(carried):
                self._lag = 0
                self._advance_clock(self._next_wake_at())
            elif self._lag < MAX_LAG_SECONDS and self.random.random() < 0.1:
                delay = self.random.uniform(0, MAX_LAG_SECONDS)
                self._lag += delay
                self._advance_clock(self.now + delay)
        except HostDied:
            self.crash_host(self._fault_in_a_write, seconds=1)

    def _next_wake_at(self):
        sessions_wake_at = [client.session.wake_at for client in self.clients if client.channel]
        return min([self.hub.wake_at, *sessions_wake_at])

    def _advance_clock(self, until):
        self.now = max(self.now, until)
        self.hub.tick(self.now)
        for client in self.clients:
            if client.channel:
                client.tick()
