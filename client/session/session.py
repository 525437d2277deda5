"""A participant with no I/O: bytes and the time go in, bytes and a deadline come out.

It outlives its connections. It commits, reveals and audits by itself, and moves for a bot or when
the time is up. Everything else waits for a person's intent.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from client.session.channel import ClientChannel, Incoming
from client.session.games import GameEvent, Games
from client.session.handshake import ClientHandshake
from client.session.record import ClientRecord
from client.session.seat import Seat
from client.session.turn import Turn
from client.storage.saved import Contribution
from protocol.fair import claims, entries
from protocol.fair.findings import Tampering
from protocol.fair.ledger import Ledger
from protocol.game.hand import Hand
from protocol.game.moves import IllegalMove, Move
from protocol.game.stand_in import stand_in
from protocol.game.view import View, view_of
from protocol.support.errors import Malformed, Problem
from protocol.wire import limits
from protocol.wire import messages as m

Event = GameEvent | m.Welcome | m.Status | m.Details | m.Answer | m.Said | m.Goodbye

_READING_TIME = 2.0


@dataclass(frozen=True)
class Player:
    name: str
    role: m.Role = "person"
    patient: bool = False
    bot: Callable[[View, Sequence[Move]], Move | None] | None = None
    """It gives None while it is still thinking, and is asked again at the next tick."""
    hosts: bool = False
    """Whether the table is this program's own. Nothing that a host sends can make it so."""


class Session:
    def __init__(
        self,
        player: Player,
        seat: Seat,
        code: str | None = None,
        *,
        local: bool = False,
        record: ClientRecord | None = None,
    ) -> None:
        self.player, self.seat, self.code = player, seat, code
        self.local = local
        """Whether the host is in this process, where a connection can't go silent."""
        self.host_key = seat.saved.host_key
        self.name = seat.saved.called or player.name
        self.games = Games(seat, record, reads_rules=not player.hosts and player.role != "bot")
        self.status: m.Status | None = None
        self.details = m.Details()
        self.goodbye: m.Goodbye | None = None
        self.turned_away = 0
        """How many times in a row the host has said that it is busy."""
        self.returning = local or (seat.storage.has_seat() and (not code or seat.saved.unfinished))
        """Whether to skip the code. Between games a host is made to prove one that we have."""
        self.wake_at = math.inf
        self.channel: ClientChannel | None = None
        self._now = 0.0
        self._role = player.role
        self._behind = True
        self.has_status = False
        """Whether the status came on this connection."""
        self._unanswered = 0
        self._welcomed_at = 0.0
        self._wait_ends = math.inf
        self._rules_since = math.inf
        self._may_agree_at = 0.0
        self._done: object = None
        """The last duty done on this connection."""
        self._turn = Turn()
        self._leaving = False

    # What is known.

    @property
    def record(self) -> ClientRecord | None:
        return self.games.record

    @property
    def ledger(self) -> Ledger | None:
        return self.record.ledger if self.record else None

    @property
    def seat_number(self) -> int | None:
        return self.record.audit.owner if self.record else None

    @property
    def me(self) -> m.Person | None:
        return self.status.person(self.name) if self.status else None

    @property
    def online(self) -> bool:
        return self.channel is not None and self.channel.joined and self.goodbye is None

    @property
    def settled(self) -> bool:
        """Online, with every entry that the host has and an answer to every request."""
        return self.online and self.has_status and not (self._behind or self._unanswered)

    @property
    def status_agrees(self) -> bool:
        """Whether the host's status names the record's game, and that game's rules."""
        ledger, status = self.ledger, self.status
        return bool(ledger and status and (status.game, status.rules) == (ledger.id, ledger.rules))

    @property
    def in_play(self) -> bool:
        """Whether we have a seat that is still in a game that is still going."""
        record, number = self.record, self.seat_number
        return bool(
            record
            and number is not None
            and not record.over
            and record.ledger.game.plays_on(number)
        )

    @property
    def asked(self) -> bool:
        """Whether the game waits for our person to agree to it or decline it."""
        return self.seat.asked and self.in_play

    @property
    def wait_ends(self) -> float:
        """When the status's wait runs out, by this side's clock."""
        if self._time_is_called and self.legal_moves():
            return max(self._wait_ends, self._turn.own_time_ends)
        return self._wait_ends

    def legal_moves(self) -> list[Move]:
        hand = self.ledger.hand if self.ledger else None
        ours = hand is not None and hand.to_move == self.seat_number and self._hand_to_play()
        return ours.legal_moves(ours.to_move) if ours else []

    def objection(self, move: Move) -> str | None:
        """Why `move` can't be made now, or None if it can."""
        if (hand := self._hand_to_play()) and self.seat_number is not None:
            return hand.objection(self.seat_number, move)
        if not self.online:
            return "You are not connected to the table."
        if self.asked:
            return "You have not agreed to this game."
        return "It is not your turn." if self.in_play else "You are not in this hand."

    def view(self) -> View:
        ledger, number = self.ledger, self.seat_number
        assert ledger and ledger.hand and number is not None
        return view_of(ledger.game, ledger.hand, number)

    # Intents.

    def play(self, move: Move, *, by_clock: bool = False) -> None:
        if reason := self.objection(move):
            raise IllegalMove(reason)
        ledger, number = self.ledger, self.seat_number
        assert ledger and number is not None
        signature = self.seat.key.sign(claims.move(ledger.id, number, ledger.position_hash, move))
        self._turn.signed = self._done = m.Play(
            ledger.position_hash, move.kind, move.card, signature
        )
        self.request(self._turn.signed)
        self.games.log.sent("clock" if by_clock else "chose", ledger.story.number, "move")

    def agree(self) -> None:
        """Play in the game that our person was asked about."""
        if not (self.asked and self.ledger):
            raise Problem("There is no game waiting for your answer.")
        if self._now < self._may_agree_at:
            raise Problem("The host has just begun yet another game. Read this again first.")
        self.seat.agree(self.ledger.rules)
        self.games.log.sent("chose", self.ledger.story.number, None)
        self.wake_at = self._now

    def leave(self) -> None:
        """Give up the seat and only watch. It is sent again until the record shows it."""
        ledger, number, signature = self.ledger, self.seat_number, None
        self._role = "watcher"
        if self.asked and ledger:
            # Signing a leave would be taking part, and owing the stake.
            if self.host_knows(m.CONSENT):
                self.request(m.Decline(ledger.id))
            return
        if self.in_play and ledger and number is not None:
            signature = self.seat.key.sign(claims.leave(ledger.id, number))
            self._leaving = True
        self.request(m.Leave(signature))

    def request(self, request: m.Request) -> None:
        if isinstance(request, m.SitDown):
            self._role = "person"
        if self.channel and self.online:
            self._unanswered += 1
            self.channel.send(request)

    # Driven by a connection.

    def connected(self, now: float) -> None:
        handshake = ClientHandshake(self.host_key, self.code, returning=self.returning)
        self.channel = ClientChannel(handshake, self._join, now, local=self.local)
        self._behind, self.has_status, self._unanswered, self._done = True, False, 0, None
        self._wait_ends = self._rules_since = math.inf
        self.games.connected()

    def disconnected(self) -> None:
        channel, goodbye = self.channel, self.goodbye
        busy = bool(channel and channel.parted and goodbye and goodbye.reason == "busy")
        if busy or (channel and channel.joined):
            self.games.log.disconnected(turned_away=busy)
        self.channel = None
        self._turn.follow(self.ledger, self._now, on_offer=False)

    def receive(self, data: bytes, now: float) -> Iterator[Event]:
        """Each event, just after it is applied and before the next is. Pull them all.

        Raises `Malformed` if the host makes no sense, and `Problem` if we can't go on.
        """
        assert self.channel
        self._pass_time(now)
        if self.channel.joined and not self.local:
            self.games.log.heard()
        try:
            for message in self.channel.receive(data, now):
                yield from self._handle(message, now)
        except Tampering as error:
            raise Malformed from error
        yield from self.tick(now)

    def tick(self, now: float) -> Iterator[Event]:
        self._pass_time(now)
        self._turn.follow(self.ledger, now, on_offer=bool(self.legal_moves()))
        self.wake_at = now + limits.TICK
        if not self.settled:
            return
        self.games.caught_up(in_step=self.status_agrees)
        if self.record and not self.record.audit.broken and self.seat_number is not None:
            yield from self._do_duty(self.record, self.seat_number, now)

    def outgoing(self, now: float) -> bytes:
        return self.channel.outgoing(now) if self.channel else b""

    def _pass_time(self, now: float) -> None:
        self._now = now
        if not self.local:
            self.seat.storage.check_in(now, online=self.online)
        if self.online and now - self._welcomed_at >= limits.SILENCE:
            self.turned_away = 0
        if self.online and self.status and now - self._rules_since >= limits.RULES_NOTICE:
            self.seat.read_rules(self.status.rules)

    def host_knows(self, extension: str) -> bool:
        return self.channel is not None and extension in self.channel.extensions

    def _join(self, challenge: bytes) -> m.Join:
        # No sooner: a saved seat needs no code, so its host must have proved that it knows it.
        self.seat.join()
        key, ledger = self.seat.key, self.ledger
        signature = key.sign(claims.join(self.host_key, challenge))
        game, length = (ledger.id, ledger.length) if ledger else (self.seat.game, 0)
        return m.Join(
            key.public, signature, self.name, self._role, self.player.patient, game, length
        )

    def _handle(self, message: Incoming, now: float) -> Iterator[Event]:
        match message:
            case m.Ping():
                return
            case m.Recorded():
                yield from self._add(message, now)
                return
            case m.Welcome(name, behind):
                self.name, self._behind, self.goodbye, self.returning = name, behind, None, True
                self._welcomed_at = now
                self.games.log.connected()
            case m.GiveBack():
                assert self.channel
                for given in self.games.give_back(message):
                    self.channel.send(given)
                return
            case m.Details():
                self.details = message
                if message.you not in (None, self.name) and message.you:
                    self.name = message.you
                    self.seat.rename(self.name)
            case m.Status():
                self._take_status(message, now)
            case m.Answer():
                self._unanswered = max(0, self._unanswered - 1)
            case m.Goodbye(reason):
                self.goodbye = message
                self.turned_away += reason == "busy"
                yield from self.games.stop() if message.ends_seat else ()
        yield message

    def _take_status(self, status: m.Status, now: float) -> None:
        before, self.status, self.has_status, wait = self.status, status, True, status.wait
        self._wait_ends = now + wait.seconds if wait and wait.seconds is not None else math.inf
        if before and before.wait and before.wait.reason == "resuming" and before.wait != wait:
            self._done = None  # What was refused meanwhile is sent again.
        if status.game is not None:
            self._rules_since = math.inf
            return
        if self._rules_since == math.inf or (before and before.rules != status.rules):
            self._rules_since = now
        self.games.saw_lobby(status.rules)
        if self.seat.saved.rules is None:
            self.seat.read_rules(status.rules)

    def _add(self, sent: m.Recorded, now: float) -> Iterator[Event]:
        if self.status is None:
            raise Malformed
        assert self.channel
        self._behind, was_asked = sent.more, self.asked
        for event in self.games.add(sent, self.status, self.name, self.host_key, now):
            if isinstance(event, entries.Start):
                self._leaving = False
                # A key that was meant for the last question must not answer this one.
                self._may_agree_at = now + _READING_TIME if was_asked else 0.0
            elif isinstance(event, entries.Finished) and sent.more and self.ledger:
                self.channel.send(m.Saved(self.ledger.id))  # The next game is about to replace it.
            yield event

    def _may_act(self, record: ClientRecord) -> bool:
        return self.seat.plays_in(record.ledger.id) and self.status_agrees and not record.lacks

    def _hand_in_play(self) -> Hand | None:
        record, wait = self.record, self.status.wait if self.status else None
        held_up = self._leaving or (wait and wait.reason in ("paused", "resuming"))
        if held_up or not (record and self.in_play and self.settled and self._may_act(record)):
            return None
        hand = record.ledger.hand
        return (
            hand
            if hand and record.ledger.phase == "play" and self.seat_number in hand.cards
            else None
        )

    def _hand_to_play(self) -> Hand | None:
        ledger = self.ledger
        return None if ledger and self._turn.signed_for(ledger) else self._hand_in_play()

    @property
    def _time_is_called(self) -> bool:
        wait = self.status.wait if self.status else None
        return bool(wait and wait.reason == "turn" and self.seat_number in wait.seats)

    def _do_duty(self, record: ClientRecord, number: int, now: float) -> Iterator[Event]:
        assert self.channel
        ledger = record.ledger
        if ledger.phase == "ended":
            if self._first_time(record.step):
                self.channel.send(m.Saved(ledger.id))
        elif self.asked:
            if self.host_knows(m.CONSENT) and self._first_time(("asked", ledger.id)):
                alone = self.player.role == "bot"  # With no person to ask.
                self.channel.send(m.Decline(ledger.id) if alone else m.Deciding(ledger.id))
        elif not self._may_act(record):
            return
        elif self._leaving and self.in_play and self._first_time("leave"):
            self.leave()
        elif ledger.phase in ("commit", "reveal"):
            if self._first_time(record.step) and (message := record.owed_to_shuffle(number)):
                self.channel.send(message)
                part: Contribution = "seed" if isinstance(message, m.Reveal) else "commitment"
                self.games.log.sent("sent", ledger.story.number, part)
        elif signed := self._turn.signed_for(ledger):
            if self._hand_in_play() and self._first_time(signed):
                self.request(signed)
        elif legal_moves := self.legal_moves():
            yield from self._move_when_due(ledger, legal_moves, now)

    def _move_when_due(self, ledger: Ledger, legal: list[Move], now: float) -> Iterator[Event]:
        assert self.status and ledger.hand
        called, bot = self._time_is_called, self.player.bot
        pause = self.status.pace * (0.4 if ledger.hand.picked_up else 0.6)
        bot_due = min(self._wait_ends if called else math.inf, self._turn.position_since + pause)
        clock_due = self.wait_ends if called else math.inf
        if bot and now >= bot_due and (move := bot(self.view(), legal)):
            self.play(move)
        elif now >= clock_due:
            self.play(stand_in(self.view().cards, legal, ledger.rules), by_clock=True)
            yield self.games.log.notes[-1]
        else:
            self.wake_at = min(
                self.wake_at, clock_due, bot_due if bot and now < bot_due else math.inf
            )

    def _first_time(self, duty: object) -> bool:
        first, self._done = duty != self._done, duty
        return first
