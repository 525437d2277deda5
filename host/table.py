"""The table between and around its games: its options, who is at it, starting and closing."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from host.game.dealer import Dealer
from host.game.match import Match
from host.game.past import PastGames
from host.game.record import Record
from host.refusal import Refusal
from host.roster import Member, Roster
from host.storage import Options, SavedTable, Storage
from protocol.fair import entries
from protocol.fair.keys import Key
from protocol.fair.record import Writer
from protocol.fair.shuffle import SEED_BYTES
from protocol.game.rules import MIN_SEATS
from protocol.wire.messages import Goodbye
from protocol.wire.partings import goodbye

Entropy = Callable[[int], bytes]


class Table:
    record_class = Record
    """What writes the entries. The tests put a dishonest one here."""

    def __init__(
        self,
        key: Key,
        options: Options,
        storage: Storage,
        entropy: Entropy,
        date: Callable[[], float],
    ) -> None:
        self.key = key
        self.options = options
        self.entropy = entropy
        role: Literal["person", "watcher"] = "person" if options.seated else "watcher"
        self.roster = Roster(Member(options.player_key, options.name, role))
        self.match: Match | None = None
        self.past = PastGames(storage)
        self.goodbye: Goodbye | None = None
        """Set once the table is closing."""
        self._storage = storage
        self._date = date
        self._keeps_secrets = False

    def add_bot(self) -> None:
        self.roster.add_bot(self.entropy(SEED_BYTES))

    def begin(self, now: float) -> None:
        players = self.roster.players()
        if len(players) < MIN_SEATS:
            raise Refusal("A game needs two players. Wait for a friend, or add a bot.")
        start = entries.Start(
            format=1,
            nonce=self.entropy(SEED_BYTES),
            host_key=self.key.public,
            time=int(self._date()) % 2**32,
            rules=self.options.rules,
            seats=tuple(entries.Seat(m.name, m.key, m.role == "bot") for m in players),
            host_seat=players.index(self.roster.host) if self.roster.host in players else None,
        )
        self.options = replace(self.options, players=None)
        record = self.record_class.begin(self.key, start, self._storage)
        self._save(None)
        self.match = Match(Dealer(record), self.roster, self.options, self._saved_seed)
        for member in players:
            member.presence.expect(now)

    def reopen(self, secrets: SavedTable, file: Writer, now: float) -> None:
        record = Record.reopen(self.key, file, secrets.seed)
        self.match = Match(
            Dealer(record, secrets.seed), self.roster, self.options, self._saved_seed
        )
        self.roster.bots = {Key(bot.secret).public: bot for bot in secrets.bots}
        if self.roster.host.seat is None:
            self.roster.host.role = "watcher"
        for seat, how in record.ledger.game.departed.items():
            member = self.roster.seated[seat]
            member.role = "watcher"
            if how == "removed":
                member.presence.remove()
        self.past.reopen(self.key)
        self.match.pacer.resume(now)
        self._keeps_secrets = True

    def remove(self, member: Member) -> None:
        if member is self.roster.host:
            raise Refusal("You can't remove yourself. Quit to keep hosting without playing.")
        member.role = "watcher"
        if self.match and member.seat is not None:
            if self.match.dealer.in_play(member.seat):
                self.match.dealer.remove(member.seat)
            member.may_read = len(self.match.record.pages)
            self.roster.bots.pop(member.key, None)
        else:
            self.roster.drop(member)
        member.presence.remove()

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
            self.match.dealer.end()
            self.goodbye = goodbye("ended")
        if self.goodbye.reason != "paused":
            self.forget_secrets()

    def forget_secrets(self) -> None:
        if self._keeps_secrets:
            self._keeps_secrets = False
            self._storage.forget()

    def _saved_seed(self) -> bytes:
        """A new seed, durable before its commitment can be sent."""
        seed = self.entropy(SEED_BYTES)
        self._save(seed)
        return seed

    def _save(self, seed: bytes | None) -> None:
        self._keeps_secrets = True
        bots = tuple(self.roster.bots.values())
        self._storage.save(SavedTable(1, self.key.secret, self.options, bots, seed))
