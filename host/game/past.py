"""A table's finished games, kept so that whoever was away for the end can be sent the rest."""

import contextlib

from host.game.record import HostRecord
from host.saved import TableStorage
from protocol.fair.keys import Key
from protocol.support.errors import Problem
from protocol.wire.limits import PAST_GAMES


class PastGames:
    """The last game, and a few before it that some player still lacks."""

    def __init__(self, storage: TableStorage) -> None:
        self._storage = storage
        self._games: dict[bytes, tuple[HostRecord, set[bytes]]] = {}
        """Oldest first, each with the keys that lack its end."""

    @property
    def last(self) -> HostRecord | None:
        return next((record for record, _ in reversed(self._games.values())), None)

    def find(self, game: bytes | None) -> HostRecord | None:
        return self._games[game][0] if game in self._games else None

    def add(self, record: HostRecord, lacking: set[bytes]) -> None:
        if lacking:
            self._storage.keep_past(record.ledger.id, record.pages)
        self._games[record.ledger.id] = record, lacking
        self._thin_out()

    def reopen(self, key: Key) -> None:
        for file in self._storage.past():
            # A damaged one is no reason not to resume the game that is running.
            with contextlib.closing(file), contextlib.suppress(Problem):
                record = HostRecord.reopen(key, file, None, TableStorage())
                self._games[record.ledger.id] = record, set(record.seats)

    def received(self, game: bytes, key: bytes) -> bool:
        """Note that a player has saved a game. False if that is no news."""
        if game not in self._games or key not in (lacking := self._games[game][1]):
            return False
        lacking.remove(key)
        self._thin_out()
        return True

    def _thin_out(self) -> None:
        for age, (game, (_, lacking)) in enumerate(list(reversed(self._games.items()))):
            if not lacking or age >= PAST_GAMES:
                self._storage.drop_past(game)
                if age:
                    del self._games[game]
