"""The table between and around its games: its options, who is at it, starting and closing."""

import math
from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from host.admission import Admission
from host.game.dealer import Dealer
from host.game.match import Match
from host.game.pacer import Hold
from host.game.past import PastGames
from host.game.record import HostRecord
from host.game.recovery import Recovery
from host.presence import Presence
from host.refusal import Refusal, TurnedAway
from host.roster import Member, Roster
from host.saved import Options, SavedAdmission, SavedTable, TableStorage
from protocol.fair import entries
from protocol.fair.keys import Key
from protocol.fair.record import Writer
from protocol.fair.shuffle import SEED_BYTES
from protocol.game.rules import MIN_SEATS
from protocol.support.errors import Problem
from protocol.wire.messages import Goodbye, Join
from protocol.wire.partings import goodbye

Entropy = Callable[[int], bytes]

_DAMAGED = "The saved game is damaged, so it can't go on."


class Table:
    record_class = HostRecord
    """What writes the entries. The tests put a dishonest one here."""

    def __init__(
        self,
        key: Key,
        options: Options,
        storage: TableStorage,
        entropy: Entropy,
        date: Callable[[], float],
    ) -> None:
        self.key = key
        self.options = options
        self.entropy = entropy
        role: Literal["person", "watcher"] = "person" if options.seated else "watcher"
        self.roster = Roster(Member(options.player_key, options.name, role))
        self.match: Match | None = None
        self.games = 0
        self.past = PastGames(storage)
        self.admission = Admission(SavedAdmission())
        self.recovery: Recovery | None = None
        """Of the game that was resumed, even once it is past."""
        self.failure: Problem | None = None
        """Why it is closing, if its saved game can't go on."""
        self.goodbye: Goodbye | None = None
        """Set once the table is closing."""
        self._storage = storage
        self._date = date
        self._keeps_secrets = False
        self._seed: bytes | None = None

    def add_bot(self) -> None:
        self.roster.add_bot(self.entropy(SEED_BYTES))

    def begin(self, now: float) -> None:
        players = self.roster.players()
        if len(players) < MIN_SEATS:
            raise Refusal("A game needs two players. Wait for a friend, or add a bot.")
        start = entries.Start(
            format=self.options.rules.format,
            nonce=entries.numbered(self.entropy(SEED_BYTES), self.games + 1),
            host_key=self.key.public,
            time=int(self._date()) % 2**32,
            rules=self.options.rules,
            seats=tuple(entries.Entrant(m.name, m.key, m.role == "bot") for m in players),
            host_seat=players.index(self.roster.host) if self.roster.host in players else None,
        )
        self.options, self.games = replace(self.options, players=None), self.games + 1
        record = self.record_class.begin(self.key, start, self._storage)
        self._keeps_secrets, self._seed = True, None
        self.save()
        self.match = Match(Dealer(record), self.roster, self.options, self._saved_seed)
        for member in players:
            member.presence.expect(now)

    def reopen(self, saved: SavedTable, file: Writer, now: float) -> None:
        record = HostRecord.reopen(self.key, file, saved.seed, self._storage)
        bots, ledger = {Key(bot.secret).public: bot for bot in saved.bots}, record.ledger
        if any(key not in record.seats for key in bots):
            raise Problem(f"{self._storage.name} is damaged: its bots are not those of its record.")
        self.options = replace(self.options, rules=ledger.rules)
        self.games = ledger.start.number or 1
        dealer = Dealer(record, saved.seed)
        self.match = Match(dealer, self.roster, self.options, self._saved_seed)
        self.recovery = Recovery(dealer, dict(saved.unheard))
        self.admission, self.roster.bots = Admission(saved.admission), bots
        if self.roster.host.seat is None:
            self.roster.host.role = "watcher"
        for seat, how in ledger.game.departed.items():
            if how == "removed" and saved.format == 1:
                self.admission.remove(ledger.start.seats[seat].key, ledger.names[seat])
        self.past.reopen(self.key)
        self.match.pacer.resume(now)
        self._keeps_secrets, self._seed = True, saved.seed
        self.sync_roster()

    def sync_roster(self) -> None:
        """Bring the roster, and what is saved, up to a record that was reopened or restored."""
        if self.match and self._is_resumed:
            for member in self.roster.seated:
                departed = member.seat in self.match.ledger.game.departed
                if departed and not member.presence.here:
                    member.role = "watcher"
                if member.key in self.admission.removed:
                    member.role = "watcher"
                    member.presence.remove()
            self.save()

    def member_for(self, join: Join) -> Member:
        """Who is joining. Raises `TurnedAway` if there is no place for them."""
        member = self.roster.members.get(join.key)
        if join.key in self.admission.removed and not member:
            raise TurnedAway(None, "removed")
        if member is None:
            if self.goodbye:
                raise TurnedAway("The table is closing.", "busy")
            if self.admission.closed and join.key not in self.admission.known:
                raise TurnedAway("This table is closed to newcomers. Ask the host to open it.")
            if self.match and self.match.ended:
                self.roster.free_name(join.name)
            member = self.roster.admit(join.key, join.name, join.role)
        self.admission.meet(join.key)
        return member

    def advance(self, now: float) -> Hold:
        """Begin the game if it is due, write every entry that is, and say what comes next."""
        wanted = self.options.players
        if not self.goodbye and wanted and len(self.roster.players()) >= wanted:
            self.begin(now)
        if self.goodbye or not (match := self.match):
            return Hold(math.inf)
        hold = None if match.ended else match.pacer.hold_for_returns(now)
        if self.recovery and (flaw := self._flaw):
            hopeless = all(
                member.key in self.recovery.doubted for member in match.pacer.missing(now)
            )
            if hopeless or not hold:
                self.failure = Problem(
                    f"{self._storage.name} {flaw}, so it can't go on. Nothing false was signed, "
                    "and everyone's record stays unproven. To give it up, delete that file."
                )
                self.goodbye = goodbye("ended" if hopeless else "paused", _DAMAGED)
                return Hold(math.inf)
        return hold or match.advance(now)

    def remove(self, member: Member) -> None:
        if member is self.roster.host:
            raise Refusal("You can't remove yourself. Quit to keep hosting without playing.")
        if self.match and self.match.dealer.in_play(member.seat):
            self.match.check_may_sign()
        if member.key not in self.roster.bots:
            self.admission.remove(member.key, member.name)
        member.role = "watcher"
        if self.match and member.seat is not None:
            if self.match.dealer.in_play(member.seat):
                self.match.dealer.remove(member.seat)
            member.may_read = len(self.match.record.pages)
            self.roster.bots.pop(member.key, None)
        else:
            self.roster.drop(member)
        member.presence.remove()
        self.save()

    def let_back(self, name: str) -> None:
        for member in filter(None, map(self.roster.members.get, self.admission.let_back(name))):
            member.presence, member.may_read = Presence(), None
        self.save()

    def rematch(self) -> None:
        if not (self.match and self.match.ended):
            raise Refusal("A rematch has to wait until the game is over.")
        self.forget_secrets()
        lacking = {m.key for m in self.roster.seated if not (m.has_saved or m.presence.removed)}
        self.past.add(self.match.record, lacking - self.roster.bots.keys())
        self.match = None
        self.roster.unseat()

    def close(self, how: Literal["pause", "end"]) -> None:
        if self.goodbye:
            return
        if not self.match or self.match.ended:
            self.goodbye = goodbye("closed")
        elif how == "pause":
            self.goodbye = goodbye("paused")
        else:
            if not self._flaw:
                self.match.dealer.end()
            self.goodbye = goodbye("ended")
        if self.goodbye.reason != "paused":
            self.forget_secrets()

    def forget_secrets(self) -> None:
        if self._keeps_secrets:
            self._keeps_secrets = False
            self._storage.forget()

    def save(self) -> None:
        """Only while there is a game to resume."""
        if self._keeps_secrets:
            bots, admission = tuple(self.roster.bots.values()), self.admission.saved
            unheard = self.recovery.unheard() if self.recovery and self._is_resumed else ()
            saved = SavedTable(
                2, self.key.secret, self.options, bots, self._seed, admission, unheard
            )
            self._storage.save(saved)

    @property
    def _is_resumed(self) -> bool:
        return bool(self.match and self.recovery and self.recovery.record is self.match.record)

    @property
    def _flaw(self) -> str | None:
        return self.recovery.flaw if self.recovery and self._is_resumed else None

    def _saved_seed(self) -> bytes:
        """A new seed, durable before its commitment can be sent."""
        self._seed = self.entropy(SEED_BYTES)
        self.save()
        return self._seed
