"""A participant with no I/O: bytes and the time go in, bytes and a deadline come out.

It outlives its connections. It commits, reveals and audits by itself, and moves for a bot or when
the time is up. Everything else waits for a person's intent.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from client.greeting import Greeting
from client.keeper import Keeper
from client.line import Incoming, Line
from client.own_record import OwnRecord
from protocol.errors import Malformed, Problem
from protocol.fair import claims, entries
from protocol.fair.findings import Finding, Tampering
from protocol.fair.ledger import Ledger
from protocol.fair.shuffle import sha256
from protocol.game.hand import Hand
from protocol.game.moves import IllegalMove, Move
from protocol.game.rules import Rules
from protocol.game.stand_in import stand_in
from protocol.game.view import View, view_of
from protocol.wire import limits
from protocol.wire import messages as m

Event = (
    entries.Start | entries.Entry | Finding | m.Welcome | m.Status | m.Answer | m.Said | m.Goodbye
)


@dataclass(frozen=True)
class Player:
    name: str
    role: m.Role = "person"
    patient: bool = False
    bot: Callable[[View, Sequence[Move]], Move] | None = None


class Session:
    def __init__(
        self, player: Player, keeper: Keeper, host_key: bytes, code: str | None = None
    ) -> None:
        self.player, self.keeper, self.host_key, self.code = player, keeper, host_key, code
        self.name = player.name
        self.record = OwnRecord.reopen(keeper)
        self.status: m.Status | None = None
        self.wait_ends = math.inf
        """When the status's wait runs out, by this side's clock."""
        self.goodbye: m.Goodbye | None = None
        self.listener: Callable[[Event], None] = lambda _: None
        """Told of each event just after it is applied."""
        self.returning = False
        """Whether this host has let our key in before, so that it may need no code."""
        self.wake_at = math.inf
        self.line: Line | None = None
        self._behind = True
        self._unanswered = 0
        self._lobby_rules: Rules | None = None
        self._missed_lobby = False
        """Whether a connection has dropped since the lobby showed those rules."""
        self._done: object = None
        """The last duty done on this connection."""
        self._turn: tuple[bytes, float] | None = None
        self._leaving = False

    # What is known.

    @property
    def ledger(self) -> Ledger | None:
        return self.record.ledger if self.record else None

    @property
    def seat(self) -> int | None:
        return self.record.audit.owner if self.record else None

    @property
    def me(self) -> m.Person | None:
        people = self.status.people if self.status else ()
        return next((person for person in people if person.name == self.name), None)

    @property
    def online(self) -> bool:
        return self.line is not None and self.line.joined and self.goodbye is None

    @property
    def settled(self) -> bool:
        """Online, with every entry that the host has and an answer to every request."""
        return self.online and self.status is not None and not (self._behind or self._unanswered)

    @property
    def in_play(self) -> bool:
        """Whether we have a seat that is still in a game that is still going."""
        record, seat = self.record, self.seat
        return bool(
            record and seat is not None and not record.over and record.ledger.game.plays_on(seat)
        )

    def legal_moves(self) -> list[Move]:
        hand = self._hand_to_play()
        return hand.legal_moves(self.seat) if hand and self.seat is not None else []

    def objection(self, move: Move) -> str | None:
        """Why `move` can't be made now, or None if it can."""
        if (hand := self._hand_to_play()) and self.seat is not None:
            return hand.objection(self.seat, move)
        if not self.online:
            return "You are not connected to the table."
        return "It is not your turn." if self.in_play else "You are not in this hand."

    def view(self) -> View:
        ledger, seat = self.ledger, self.seat
        assert ledger and ledger.hand and seat is not None
        return view_of(ledger.game, ledger.hand, seat)

    # Intents.

    def play(self, move: Move) -> None:
        if reason := self.objection(move):
            raise IllegalMove(reason)
        ledger, seat = self.ledger, self.seat
        assert ledger and seat is not None
        signature = self.keeper.key.sign(claims.move(ledger.id, seat, ledger.answers, move))
        self.request(m.Play(ledger.answers, move.kind, move.card, signature))

    def leave(self) -> None:
        """Give up the seat and only watch. It is sent again until the record shows it."""
        ledger, seat, signature = self.ledger, self.seat, None
        if self.in_play and ledger and seat is not None:
            signature = self.keeper.key.sign(claims.leave(ledger.id, seat))
            self._leaving = True
        self.request(m.Leave(signature))

    def request(self, request: m.Request) -> None:
        if self.line and self.online:
            self._unanswered += 1
            self.line.send(request)

    # Driven by a connection.

    def connected(self, now: float, *, local: bool = False) -> None:
        greeting = Greeting(self.host_key, self.code, returning=self.returning)
        self.line = Line(greeting, self._join, now, local=local)
        self._behind, self._missed_lobby, self._unanswered, self._done = True, True, 0, None
        self.wait_ends = math.inf

    def disconnected(self) -> None:
        self.line = None

    def receive(self, data: bytes, now: float) -> None:
        """Raises `Malformed` if the host makes no sense, and `Problem` if we can't go on."""
        assert self.line
        try:
            for message in self.line.receive(data, now):
                self._handle(message, now)
        except Tampering as error:
            raise Malformed from error
        self.tick(now)

    def tick(self, now: float) -> None:
        self.wake_at = now + limits.TICK
        if self.settled and self.record and not self.record.audit.broken and self.seat is not None:
            self._do_duty(self.record, self.seat, now)

    def outgoing(self, now: float) -> bytes:
        return self.line.outgoing(now) if self.line else b""

    def _join(self, challenge: bytes) -> m.Join:
        # No sooner: a saved seat needs no code, so its host must have proved that it knows it.
        if not (self.record and self.record.over):
            self.keeper.keep()
        key, ledger, player = self.keeper.key, self.ledger, self.player
        signature = key.sign(claims.join(self.host_key, challenge))
        game, length = (ledger.id, ledger.length) if ledger else (None, 0)
        return m.Join(key.public, signature, self.name, player.role, player.patient, game, length)

    def _handle(self, message: Incoming, now: float) -> None:
        match message:
            case m.Ping():
                return
            case m.Recorded(index, page, more):
                self._behind = more
                self._add(index, page)
                return
            case m.Welcome(name, behind):
                self.name, self._behind, self.goodbye, self.returning = name, behind, None, True
            case m.Status(game=game, wait=wait):
                self.status = message
                self.wait_ends = (
                    now + wait.seconds if wait and wait.seconds is not None else math.inf
                )
                if game is None:
                    self._lobby_rules, self._missed_lobby = message.rules, False
                    self.keeper.keep()
            case m.Answer():
                self._unanswered = max(0, self._unanswered - 1)
            case m.Goodbye():
                self.goodbye = message
                if message.ends_seat:
                    self._judge_where_it_stops()
                    self.keeper.forget()
        self.listener(message)

    def _add(self, index: int, page: entries.Page) -> None:
        record, known = self.record, 0
        if record and record.audit.broken:
            return
        if record and (index or sha256(page.body) == record.ledger.id):
            known = len(record.audit.findings)
            if entry := record.add(index, page):
                self.listener(entry)
        elif index or self.status is None:
            raise Malformed
        else:
            record = self._begin(page, self.status)
        for finding in record.audit.findings[known:]:
            self.listener(finding)

    def _begin(self, first: entries.Page, status: m.Status) -> OwnRecord:
        me, promised = self.me, self._lobby_rules
        saw_it_start = promised is not None and not self._missed_lobby
        seated = bool(me and me.role != "watcher" and (me.seat is not None or saw_it_start))
        if seated and promised not in (None, status.rules) and not saw_it_start:
            raise Problem(
                "While you were disconnected, the game began under other rules than the lobby "
                "showed you. To play under them, run the same command again."
            )
        rules = promised if promised and saw_it_start else status.rules
        record = OwnRecord.begin(self.keeper, first, self.host_key, rules, seated=seated)
        if self.record:
            self._judge_where_it_stops()
            self.record.close()
        self.record, self._lobby_rules, self._leaving = record, None, False
        self.listener(record.ledger.start)
        return record

    def _judge_where_it_stops(self) -> None:
        """No more of this record will come, so say now what `verify` would."""
        if self.record:
            audit, known = self.record.audit, len(self.record.audit.findings)
            audit.close(cut=False)
            for finding in audit.findings[known:]:
                self.listener(finding)

    def _hand_to_play(self) -> Hand | None:
        ledger, wait = self.ledger, self.status.wait if self.status else None
        held_up = self._leaving or (wait and wait.reason in ("paused", "resuming"))
        if held_up or not (self.in_play and self.settled):
            return None
        if not (ledger and ledger.hand and ledger.phase == "play"):
            return None
        return ledger.hand if self.seat in ledger.hand.cards else None

    def _do_duty(self, record: OwnRecord, seat: int, now: float) -> None:
        assert self.line
        ledger = record.ledger
        if self._leaving and self.in_play and self._first_time("leave"):
            self.leave()
        elif ledger.phase in ("commit", "reveal", "ended"):
            if self._first_time(record.step) and (message := record.owed_to_host(seat)):
                self.line.send(message)
        elif ledger.hand and ledger.hand.to_move == seat and (legal_moves := self.legal_moves()):
            self._move_when_due(ledger, seat, legal_moves, now)

    def _move_when_due(
        self, ledger: Ledger, seat: int, legal_moves: list[Move], now: float
    ) -> None:
        assert self.status and ledger.hand
        if self._turn is None or self._turn[0] != ledger.answers:
            self._turn = ledger.answers, now
        wait, bot, due = self.status.wait, self.player.bot, math.inf
        if wait and wait.reason == "turn" and seat in wait.seats:
            due = self.wait_ends
        if bot:
            thinking = self.status.pace * (0.4 if ledger.hand.picked_up else 0.6)
            due = min(due, self._turn[1] + thinking)
        if now < due:
            self.wake_at = min(self.wake_at, due)
        elif self._first_time(("move", ledger.answers)):
            view = self.view()
            self.play(
                bot(view, legal_moves) if bot else stand_in(view.cards, legal_moves, view.rules)
            )

    def _first_time(self, duty: object) -> bool:
        first, self._done = duty != self._done, duty
        return first
