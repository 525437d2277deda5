"""The games of one sitting: which record each entry goes into, and when a new game is accepted."""

from collections.abc import Iterator

from client.session.log import ClientLog
from client.session.record import ClientRecord
from client.session.seat import Seat, doubt_about
from client.storage.saved import Doubt, LogLine
from protocol.fair import entries
from protocol.fair.audit import read_start
from protocol.fair.findings import Finding
from protocol.fair.record import MAX_BYTES
from protocol.fair.shuffle import sha256
from protocol.game.rules import Rules
from protocol.support.errors import Malformed, Problem
from protocol.wire import limits
from protocol.wire import messages as m

GameEvent = entries.Start | entries.Entry | Finding | LogLine


class Games:
    def __init__(self, seat: Seat, record: ClientRecord | None, *, reads_rules: bool) -> None:
        self._seat, self._reads_rules = seat, reads_rules
        self.record = record or ClientRecord.reopen(seat)
        self.log = ClientLog(seat.storage.open_log(self.record.writer if self.record else None))
        self.is_old = bool(self.record and self.record.over)
        """Whether the record was over before this sitting began."""
        self.begun = 0
        self.not_fair = 0
        """How many earlier games of this sitting are not fair."""
        self._lobby_rules: Rules | None = None
        """What the lobby last showed, on this connection and since the last game began."""
        self._stayed = False
        """Whether the game was running on this connection, so that its end was due on it."""
        self._retold: ClientRecord | bool = False
        """An earlier game that the host is telling again. True if its record is gone."""
        self._unvouched: list[m.Recorded] = []
        self._unfinished = limits.RateLimit(*limits.UNFINISHED_GAMES)

    def connected(self) -> None:
        self._lobby_rules, self._stayed, self._unvouched = None, False, []
        self._stop_retelling()

    def saw_lobby(self, rules: Rules) -> None:
        self._lobby_rules = rules

    def caught_up(self, *, in_step: bool) -> None:
        self.log.caught_up()
        self._stayed |= in_step

    def add(
        self, sent: m.Recorded, status: m.Status, name: str, host_key: bytes, now: float
    ) -> Iterator[GameEvent]:
        """Take an entry, and give each event just after it is applied."""
        if self.record and self.record.audit.broken:
            return
        if sent.index == 0:
            yield from self._turn_to(sent.page, status, name, host_key, now)
        elif self._retold:
            yield from self._compare(sent)
        elif self.record is None:
            raise Malformed
        else:
            for vouched in self._vouch(self.record, sent, status):
                yield from self._append(self.record, vouched)

    def give_back(self, asked: m.GiveBack) -> Iterator[m.GivenBack]:
        record = self.record if self.record and self.record.ledger.id == asked.game else None
        earlier = None
        if not record and asked.game != self._seat.game and self._seat.has_accepted(asked.game):
            record = earlier = ClientRecord.reopen(self._seat, asked.game)
        yield from (
            m.GivenBack(*page) for page in (record.pages_from(asked.first) if record else ())
        )
        yield m.GivenBack(0, None)
        if earlier:
            earlier.close()

    def stop(self) -> Iterator[Finding]:
        """No more of this record will come, so say now what `verify` would."""
        if self.record:
            audit, known = self.record.audit, len(self.record.audit.findings)
            audit.close(cut=False)
            yield from audit.findings[known:]

    def _turn_to(
        self, first: entries.Page, status: m.Status, name: str, key: bytes, now: float
    ) -> Iterator[GameEvent]:
        seat, game = self._seat, sha256(first.body)
        self._stop_retelling()
        self._unvouched = []
        if self.record and game == self.record.ledger.id:
            return
        start = read_start(first)
        if start.host_key != key:
            raise Problem("The host began a game that another key signed, so you did not join it.")
        keys = [taken.key for taken in start.seats]
        number = keys.index(seat.key.public) if seat.key.public in keys else None
        if game == seat.game:  # Its record was lost, so it is fetched again.
            yield from self._begin(first, number, start.rules)
            return
        if seat.has_accepted(game):
            self._count_unfinished(now)
            self._retold = ClientRecord.reopen(seat, game) or True
            return
        me = status.person(name)
        promised = me and me.role != "watcher" and (me.seat is not None or self._lobby_rules)
        if promised and number is None:
            raise Problem("The host began a game without your key in it, so you did not join it.")
        if self.record and not self.record.ledger.finished:
            self._count_unfinished(now)
        seated, reads_rules = number is not None, self._reads_rules
        seat.accept(game, start.rules, self._doubt(), seated=seated, reads_rules=reads_rules)
        yield from self._begin(first, number, self._lobby_rules or status.rules)

    def _doubt(self) -> Doubt:
        if self.record and self._stayed:
            return doubt_about(self.record.ledger, self.record.audit.owner) or "missed"
        return "missed"

    def _count_unfinished(self, now: float) -> None:
        if self._unfinished.used_up(now):
            raise Problem("The host keeps beginning games and finishing none, so you left it.")
        self._unfinished.spend(now)

    def _begin(self, first: entries.Page, number: int | None, rules: Rules) -> Iterator[GameEvent]:
        record = ClientRecord.begin(self._seat, first, number, rules)
        yield from self._replace(record)
        self.log.turn_to(self._seat.storage.open_log(record.writer))
        self._lobby_rules, self._stayed = None, True
        self.begun += 1
        yield record.ledger.start
        yield from record.audit.findings

    def _replace(self, record: ClientRecord) -> Iterator[Finding]:
        if self.record:
            yield from self.stop()
            self.not_fair += bool(self.record.audit.findings and not self.is_old)
            self.record.close()
        self.record, self.is_old = record, False

    def _vouch(self, record: ClientRecord, sent: m.Recorded, status: m.Status) -> list[m.Recorded]:
        """What a disk lost is taken back only together with the last list that we revealed for."""
        if (lacks := record.lacks) is None:
            return [sent]
        self._unvouched.append(sent)
        if sha256(sent.page.body) == lacks:
            vouched, self._unvouched = self._unvouched, []
            return vouched
        # A resumed host may yet get it back from another player.
        may_come = sent.more or (status.wait and status.wait.reason == "resuming")
        if not may_come or len(self._unvouched) * len(sent.page.body) > MAX_BYTES:
            raise Problem(
                "Part of your record of this game is lost, and what the host sent in its place "
                "lacks a shuffle that you took part in, so you did not go on."
            )
        return []

    def _append(self, record: ClientRecord, sent: m.Recorded) -> Iterator[GameEvent]:
        audit, known, asked = record.audit, len(record.audit.findings), self._seat.asked
        entry = record.add(sent.index, sent.page)
        self._stayed = True
        if entry:
            yield entry
        yield from audit.findings[known:]
        if entry and audit.owner is not None:
            why = self.log.follow(entry, record.ledger, audit.owner, asked=asked)
            yield from [why] if why else ()

    def _compare(self, sent: m.Recorded) -> Iterator[GameEvent]:
        """An earlier game is never played again. It can only be shown to have two versions."""
        earlier = self._retold
        if isinstance(earlier, ClientRecord) and sent.index < earlier.ledger.length:
            earlier.add(sent.index, sent.page)
            if earlier.audit.broken:
                self._retold = False
                yield from self._replace(earlier)
                yield earlier.audit.findings[-1]

    def _stop_retelling(self) -> None:
        if isinstance(self._retold, ClientRecord):
            self._retold.close()
        self._retold = False
