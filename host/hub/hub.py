"""The host with no I/O: bytes and the time go in, bytes and a deadline come out.

Whoever drives it calls `connect`, `receive` and `disconnect` as things happen, `tick` by `wake_at`,
and after each drains `outgoing` for every channel that has room, closing those that are done.
"""

import math

from msgspec.structs import replace

from host.game.record import HostRecord
from host.game.recovery import Recovery
from host.hub.channel import HostChannel
from host.hub.handshake import HostHandshake, JoinLimits
from host.hub.status import CurrentStatus
from host.refusal import Refusal, TurnedAway
from host.requests import grant, take_duty
from host.roster import Member, unknown_to
from host.table import Table
from protocol.fair.shuffle import SEED_BYTES
from protocol.support.errors import Malformed
from protocol.support.packing import unpack
from protocol.wire import limits
from protocol.wire import messages as m
from protocol.wire.discovery import Offer
from protocol.wire.partings import goodbye

_HOLDS_MORE = (
    "You hold more of this game than the host's disk does, so you can't go on with it. "
    "Join again for the next."
)


class Hub:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.channels: dict[HostChannel, None] = {}
        self.addresses: tuple[str, ...] = ()
        """Where the others can reach this table, best first."""
        self.wake_at = 0.0
        self._roster = table.roster
        self._here: dict[Member, HostChannel] = {}
        self._limits = JoinLimits(table.key.public, table.options.code)
        self._current = CurrentStatus(self._status(None))

    def connect(self, address: str, now: float, *, local: bool = False) -> HostChannel | None:
        """A new connection, or None if too many are joining."""
        if not (local or self._limits.has_room(address)):
            return None
        nonce = self.table.entropy(SEED_BYTES)
        handshake = HostHandshake(self._limits, address, nonce, self._knows)
        channel = HostChannel(handshake, now, local=local)
        self.channels[channel] = None
        return channel

    def receive(self, channel: HostChannel, data: bytes, now: float) -> None:
        if channel.goodbye or channel.done:
            return  # Not even as a sign of life, or one that never reads could stay for ever.
        channel.heard = now
        changed = False
        try:
            for packed in channel.deframer.feed(data):
                changed |= self._handle(channel, packed, now)
                if channel.goodbye:
                    break
        except (Malformed, TurnedAway) as error:
            unreadable = m.Goodbye("refused", "The host could not understand your program.")
            channel.goodbye = error.goodbye if isinstance(error, TurnedAway) else unreadable
            changed |= self._part(channel, now) or isinstance(error, TurnedAway)
        if changed:
            self._advance(now)

    def disconnect(self, channel: HostChannel, now: float) -> None:
        if self._drop(channel, now):
            self._advance(now)

    def tick(self, now: float) -> None:
        for channel in [channel for channel in self.channels if channel.expired(now)]:
            self._drop(channel, now)
        self._advance(now)

    def wake(self, now: float) -> None:
        """The computer has slept, so every client has long since given up its connection."""
        for channel in [channel for channel in self.channels if not channel.local]:
            self._drop(channel, now)
        if self.table.match:
            self.table.match.pacer.resume(now)
        self._advance(now)

    def outgoing(self, channel: HostChannel, now: float) -> bytes:
        if channel.key and not channel.goodbye:
            channel.goodbye = self.table.goodbye
        if member := self._roster.members.get(channel.key or b""):
            channel.name = member.name
        data = channel.outgoing(self._current, self._record, now)
        if channel.done and data and channel.key and channel.goodbye is self.table.goodbye:
            # It was sent the whole record, and won't be heard saying that it has saved it.
            self._roster.members[channel.key].has_saved = True
        return data

    def offer(self) -> Offer:
        options = self.table.options
        preset, changes = options.rules.nearest_preset()
        return Offer(
            version=limits.VERSION,
            key=self.table.key.public,
            host="" if options.code else options.name,
            players=len(self._roster.players()),
            rules=f"{preset} with house rules" if changes else preset,
            private=options.code is not None,
            playing=self.table.match is not None,
        )

    @property
    def _record(self) -> HostRecord | None:
        return self.table.match.record if self.table.match else None

    def _knows(self, key: bytes) -> bool:
        return key in self._roster.members or key in self.table.admission.known

    def _handle(self, channel: HostChannel, packed: bytes, now: float) -> bool:
        """Whether the message may have changed the table."""
        if channel.handshake:
            return self._shake_hands(channel, channel.handshake, packed, now)
        assert channel.key
        member, message = self._roster.members[channel.key], unpack(packed, m.FromClient)
        if isinstance(message, m.Ping):
            changed = False
        elif isinstance(message, m.Duty):
            changed = take_duty(self.table, member, message)
        else:
            changed = self._answer(channel, member, message, now)
        if not changed or isinstance(message, m.Ready | m.Skip | m.Again | m.SitDown):
            channel.idle_messages.spend(now)
            if channel.idle_messages.used_up(now):
                raise TurnedAway("Your program sent too many messages.", "busy")
        return changed

    def _answer(self, channel: HostChannel, member: Member, request: m.Request, now: float) -> bool:
        try:
            said = grant(self.table, member, request, now)
        except Refusal as refusal:
            channel.notify(m.Answer(str(refusal)))
            return False
        if said:
            for listener in self._here.values():
                listener.notify(said)
        channel.notify(m.Answer(None))
        return True

    def _shake_hands(
        self, channel: HostChannel, shake: HostHandshake, packed: bytes, now: float
    ) -> bool:
        step, recovery = shake.receive(packed, now), self.table.recovery
        if not isinstance(step, m.Join | m.GivenBack):
            channel.reply(step)
            return False
        join = shake.join
        assert join
        if rule := unknown_to(shake.extensions, self.table.options.rules):
            raise TurnedAway(
                f"This table plays {rule}, which your version does not know. "
                "Upgrade thirtyone to join it."
            )
        resumed = recovery and (
            recovery.record is self._record or recovery.record.ledger.id == join.game
        )
        if recovery and resumed and not recovery.has_heard(join.key):
            game, can_show = recovery.record.ledger.id, m.RESTORE in shake.extensions
            if isinstance(step, m.Join) and can_show:
                channel.reply(m.GiveBack(game, recovery.sure_of(join.key)))
                return False
            if isinstance(step, m.GivenBack) and step.page:
                recovery.take_back(join.key, step.index, step.page)
                return False
            join = self._after_hearing(
                recovery, join, 0 if can_show or join.game != game else join.length
            )
        elif isinstance(step, m.GivenBack) and step.page:
            return False
        self._seat(channel, join, now)
        return True

    def _after_hearing(self, recovery: Recovery, join: m.Join, claimed: int) -> m.Join:
        if recovery.hear(join.key, claimed):
            if join.key in recovery.record.seats and join.key not in self._roster.bots:
                self.table.sync_roster()
            return join
        if (match := self.table.match) and match.record is recovery.record:
            # Sending it this version would make an honest host look false.
            raise TurnedAway(_HOLDS_MORE, "busy" if match.pacer.resuming else "refused")
        return replace(join, game=None)

    def _seat(self, channel: HostChannel, join: m.Join, now: float) -> None:
        member = self.table.member_for(join)
        assert channel.handshake
        member.knows = channel.handshake.extensions
        channel.key, channel.extensions = join.key, channel.handshake.extensions
        self._end_handshake(channel, now)
        for record in (self._record, self.table.past.find(join.game)):
            if record and record.ledger.id == join.game:
                channel.start_at(record, join.length)
        if member.presence.removed:
            channel.send_away(member.may_read)
        else:
            if member in self._here:
                self._here[member].goodbye = goodbye("replaced")
            if m.CONSENT in channel.extensions:
                self._roster.come_back(member, join.role)
            self._here[member], member.patient = channel, join.patient
            member.presence.arrive(now)
        channel.welcome(member.name)

    def _end_handshake(self, channel: HostChannel, now: float) -> None:
        if channel.handshake:
            channel.handshake.close(now)
            channel.handshake = None

    def _part(self, channel: HostChannel, now: float) -> bool:
        """Mark the channel's member as away. False if it had none."""
        member = self._roster.members.get(channel.key or b"")
        if member is None or self._here.get(member) is not channel:
            return False
        del self._here[member]
        member.presence.leave(now)
        if not self._roster.keeps_place(member):
            self._roster.drop(member)
        return True

    def _drop(self, channel: HostChannel, now: float) -> bool:
        channel.done = True
        self.channels.pop(channel, None)
        self._end_handshake(channel, now)
        return self._part(channel, now)

    def _advance(self, now: float) -> None:
        table = self.table
        for member in [member for member in self._here if member.presence.removed]:
            self._here.pop(member).send_away(member.may_read)
        hold = table.advance(now)
        if table.match and table.match.delivered(now) and not table.failure:
            table.forget_secrets()
        self.wake_at = min(hold.until, now + limits.TICK)
        until = hold.shown_until if hold.shown_until < math.inf else None
        self._current.post(self._status(hold.shown), until)
        self._current.details = self._details()

    def _details(self) -> m.Details:
        admission, recovery = self.table.admission, self.table.recovery
        doubted = (it.name for it in self._roster.seated if recovery and it.key in recovery.doubted)
        removed = tuple(dict.fromkeys(admission.removed.values()))
        again, options = tuple(it.name for it in self._roster if it.again), self.table.options
        return m.Details(
            closed=admission.closed,
            removed=removed,
            doubted=tuple(doubted),
            again=again,
            games=self.table.games,
            level=options.level,
            turn_time=options.turn_time,
            keys={} if self.table.match else {it.name: it.key for it in self._roster},
        )

    def _pace(self) -> float:
        return self.table.match.pacer.pace if self.table.match else self.table.options.pace

    def _status(self, wait: m.Wait | None) -> m.Status:
        options, record = self.table.options, self._record
        return m.Status(
            game=record.ledger.id if record else None,
            rules=options.rules,
            people=self._roster.people(),
            addresses=self.addresses,
            starts_at=options.players,
            pace=self._pace(),
            assists=options.assists,
            wait=wait,
        )
