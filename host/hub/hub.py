"""The host with no I/O: bytes and the time go in, bytes and a deadline come out.

Whoever drives it calls `connect`, `receive` and `disconnect` as things happen, `tick` by `wake_at`,
and after each of these drains `outgoing` for every link that has room, closing those that are done.
"""

import math

from host.game.pacer import Hold
from host.game.record import Book
from host.hub.channel import Link
from host.hub.handshake import Door, Entrance
from host.hub.status import Board
from host.refusal import Refusal, TurnedAway
from host.requests import grant, take_duty
from host.roster import Member
from host.table import REMOVED, Lobby
from protocol.errors import Malformed
from protocol.fair.shuffle import SEED_BYTES
from protocol.packing import unpack
from protocol.wire import limits
from protocol.wire import messages as m
from protocol.wire.discovery import Offer
from protocol.wire.partings import goodbye


class Table:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.links: dict[Link, None] = {}
        self.addresses: tuple[str, ...] = ()
        """Where the others can reach this table, best first."""
        self.wake_at = 0.0
        self._roster = lobby.roster
        self._door = Door(lobby.key.public, lobby.options.code)
        self._board = Board(self._status(None))

    def connect(self, address: str, now: float, *, local: bool = False) -> Link | None:
        """A new connection, or None if too many are joining."""
        if not (local or self._door.has_room(address)):
            return None
        nonce = self.lobby.entropy(SEED_BYTES)
        entrance = Entrance(self._door, address, nonce, self._knows)
        link = Link(entrance, now, local=local)
        self.links[link] = None
        return link

    def receive(self, link: Link, data: bytes, now: float) -> None:
        if link.goodbye or link.done:
            return  # Not even as a sign of life, or one that never reads could stay for ever.
        link.heard = now
        changed = False
        try:
            for packed in link.deframer.feed(data):
                changed |= self._handle(link, packed, now)
                if link.goodbye:
                    break
        except (Malformed, TurnedAway) as error:
            unreadable = m.Goodbye("refused", "The host could not understand your program.")
            link.goodbye = error.goodbye if isinstance(error, TurnedAway) else unreadable
            changed |= self._part(link, now)
        if changed:
            self._advance(now)

    def disconnect(self, link: Link, now: float) -> None:
        if self._drop(link, now):
            self._advance(now)

    def tick(self, now: float) -> None:
        for link in [link for link in self.links if link.expired(now)]:
            self._drop(link, now)
        self._advance(now)

    def wake(self, now: float) -> None:
        """The computer has slept, so every client has long since given up its connection."""
        for link in [link for link in self.links if not link.local]:
            self._drop(link, now)
        if self.lobby.match:
            self.lobby.match.pacer.resume(now)
        self._advance(now)

    def outgoing(self, link: Link, now: float) -> bytes:
        if link.key and not link.goodbye:
            link.goodbye = self.lobby.goodbye
        data = link.outgoing(self._board, self._book, now)
        if link.done and data and link.key and link.goodbye is self.lobby.goodbye:
            # It was sent the whole record, and won't be heard saying that it has saved it.
            self._roster.members[link.key].has_saved = True
        return data

    def offer(self) -> Offer:
        options = self.lobby.options
        preset, changes = options.rules.nearest_preset()
        return Offer(
            version=limits.VERSION,
            key=self.lobby.key.public,
            host="" if options.code else options.name,
            players=len(self._roster.players()),
            rules=f"{preset} with house rules" if changes else preset,
            private=options.code is not None,
            playing=self.lobby.match is not None,
        )

    @property
    def _book(self) -> Book | None:
        return self.lobby.match.book if self.lobby.match else None

    def _knows(self, key: bytes) -> bool:
        return key in self._roster.members

    def _handle(self, link: Link, packed: bytes, now: float) -> bool:
        """Whether the message may have changed the table."""
        if link.entrance:
            reply = link.entrance.receive(packed, now)
            if not isinstance(reply, m.Join):
                link.greet(reply)
                return False
            self._seat(link, reply, now)
            return True
        assert link.key
        member, message = self._roster.members[link.key], unpack(packed, m.FromClient)
        if isinstance(message, m.Ping):
            changed = False
        elif isinstance(message, m.Duty):
            changed = take_duty(self.lobby, member, message)
        else:
            changed = self._answer(link, member, message, now)
        if not changed or isinstance(message, m.Ready | m.Skip):
            link.idle_messages.spend(now)
            if link.idle_messages.used_up(now):
                raise TurnedAway("Your program sent too many messages.", "busy")
        return changed

    def _answer(self, link: Link, member: Member, request: m.Request, now: float) -> bool:
        try:
            grant(self.lobby, member, request, now)
        except Refusal as refusal:
            link.notify(m.Answer(str(refusal)))
            return False
        link.notify(m.Answer(None))
        return True

    def _seat(self, link: Link, join: m.Join, now: float) -> None:
        member = self._roster.members.get(join.key)
        if member is None:
            if self.lobby.goodbye:
                raise TurnedAway("The table is closing.", "busy")
            member = self._roster.admit(join.key, join.name, join.role)
        assert link.entrance
        link.key, link.extensions = join.key, link.entrance.extensions
        self._leave_door(link, now)
        for book in (self._book, self.lobby.past.find(join.game)):
            if book and book.ledger.id == join.game:
                link.start_at(book, join.length)
        if member.removed_at:
            link.goodbye, link.stop_at = REMOVED, member.removed_at
        else:
            if member.link:
                member.link.goodbye = goodbye("replaced")
            if m.CONSENT in link.extensions:
                self._roster.come_back(member, join.role)
            member.link, member.back_since, member.patient = link, now, join.patient
        link.welcome(member.name)

    def _leave_door(self, link: Link, now: float) -> None:
        if link.entrance:
            link.entrance.close(now)
            link.entrance = None

    def _part(self, link: Link, now: float) -> bool:
        """Mark the link's member as away. False if it had none."""
        member = self._roster.members.get(link.key or b"")
        if member is None or member.link is not link:
            return False
        member.link, member.waited_until = None, now + limits.AWAY_WAIT
        if not self._roster.keeps_place(member):
            self._roster.drop(member)
        return True

    def _drop(self, link: Link, now: float) -> bool:
        link.done = True
        self.links.pop(link, None)
        self._leave_door(link, now)
        return self._part(link, now)

    def _advance(self, now: float) -> None:
        lobby, hold = self.lobby, Hold(math.inf)
        wanted = lobby.options.players
        if not lobby.goodbye:
            if wanted and len(self._roster.players()) >= wanted:
                lobby.begin(now)
            if lobby.match:
                hold = lobby.match.advance(now)
        if lobby.match and lobby.match.delivered(now):
            lobby.forget_secrets()
        self.wake_at = min(hold.until, now + limits.TICK)
        until = hold.shown_until if hold.shown_until < math.inf else None
        self._board.post(self._status(hold.shown), until)

    def _pace(self) -> float:
        return self.lobby.match.pacer.pace if self.lobby.match else self.lobby.options.pace

    def _status(self, wait: m.Wait | None) -> m.Status:
        options, book = self.lobby.options, self._book
        return m.Status(
            game=book.ledger.id if book else None,
            rules=options.rules,
            people=self._roster.people(),
            addresses=self.addresses,
            starts_at=options.players,
            pace=self._pace(),
            assists=options.assists,
            wait=wait,
        )
