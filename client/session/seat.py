"""A seat's life: one key at one table, for as long as that table lasts.

Invariants, each of which holds across reconnections and restarts:

1. A game is accepted once, and that is saved before anything is signed for it.
2. Only the game accepted last is ever signed for, and only while the state is `playing`.
3. Once a game that we played in is left without its finish there is a `doubt`, and only our
   person can clear it. Until then no game reaches `playing`. Nor does one whose rules came late.
4. A seed is revealed for one list of commitments. That list is saved first, and a record of the
   game counts only if it holds the last such list, so nothing can be rewound past a reveal.

    state    | a game with us  | a game without us | our person agrees | the game ends
    ---------+-----------------+-------------------+-------------------+--------------------
    free     | playing, asked  | free              |                   |
    asked    | playing, asked  | free              | playing           | free
    playing  | asked           | free              |                   | free, as on removal

Nothing that a host says makes a seat forget. Its storage clears it away after some weeks.
"""

import hmac
import os
from pathlib import Path

from msgspec.structs import replace

from client.storage.saved import Doubt, SavedSeat, SeatStorage
from protocol.fair.entries import Header, Page
from protocol.fair.keys import Key
from protocol.fair.ledger import Ledger
from protocol.fair.record import Writer
from protocol.fair.shuffle import enc
from protocol.game.rules import Rules
from protocol.wire.messages import Role

_ID = 32


class Seat:
    def __init__(self, saved: SavedSeat, storage: SeatStorage) -> None:
        self.saved, self.storage = saved, storage
        self.key = Key(saved.secret)
        self.damaged: Path | None = None
        """A record of this seat's that could not be read whole."""

    @property
    def game(self) -> bytes | None:
        """The one accepted last."""
        return self.saved.accepted[-_ID:] or None

    @property
    def asked(self) -> bool:
        return self.saved.state == "asked"

    def has_accepted(self, game: bytes) -> bool:
        accepted = self.saved.accepted
        return any(accepted.startswith(game, at) for at in range(0, len(accepted), _ID))

    def plays_in(self, game: bytes) -> bool:
        return self.saved.state == "playing" and game == self.game

    # Transitions.

    def join(self) -> None:
        """Saved on each connection, which also marks the table as seen."""
        self._save()

    def rename(self, name: str) -> None:
        self._save(called=name)

    def take_role(self, role: Role) -> None:
        if role != self.saved.role:
            self._save(role=role)

    def read_rules(self, rules: Rules) -> None:
        if rules != self.saved.rules:
            self._save(rules=rules)

    def accept(
        self, game: bytes, rules: Rules, left: Doubt, *, seated: bool, reads_rules: bool
    ) -> None:
        """Take a new game. `left` is what to think of the last one, if we were still playing it."""
        saved = self.saved
        assert not self.has_accepted(game)
        doubt = left if saved.state == "playing" else saved.doubt
        late = saved.rules if reads_rules and saved.rules not in (None, rules) else None
        self._save(
            accepted=saved.accepted + game,
            state="free" if not seated else "asked" if doubt or late else "playing",
            doubt=doubt,
            rules=saved.rules or rules,
            rules_were=late,
            record=None,
            record_at=None,
            shuffle=None,
            seed=None,
            revealed_for=None,
        )

    def agree(self, rules: Rules) -> None:
        assert self.asked
        self._save(state="playing", doubt=None, rules=rules, rules_were=None)

    def end(self, ledger: Ledger, number: int | None, *, broken: bool) -> None:
        """A record of ours has come to its end, or has turned out false."""
        if broken:
            self._save(state="free", doubt="broken", seed=None)
        elif ledger.id == self.game and self.saved.state != "free":
            doubt = self.saved.doubt if self.asked else doubt_about(ledger, number)
            self._save(state="free", doubt=doubt, seed=None)

    def depart(self, ledger: Ledger, number: int | None) -> None:
        """For a seat that is removed the game is over, though its record gets no end."""
        if self.plays_in(ledger.id) and doubt_about(ledger, number) == "removed":
            self._save(state="free", doubt="removed", seed=None)

    def adopt(self, ledger: Ledger, *, seated: bool) -> None:
        """Format 1 knew its one game only through the record."""
        if not self.saved.accepted:
            state = "playing" if seated else "free"
            self._save(accepted=ledger.id, state=state, rules=ledger.rules)

    # The record and the seeds of the game accepted last.

    def new_record(self, header: Header, first: Page) -> Writer | None:
        if record := self.storage.new_record(self.saved, header, first):
            self._save(record_at=os.fsencode(record.path))
        return record

    def seed_for(self, shuffle: bytes) -> bytes:
        """The one seed for the attempt that the entry with this hash opened."""
        if self.saved.seed and self.saved.shuffle == shuffle:
            return self.saved.seed
        return hmac.digest(self.key.secret, enc("thirtyone/1/bot-seed", shuffle), "sha256")

    def may_reveal(self, shuffle: bytes, commitments: bytes) -> bool:
        """Bind an attempt's seed to the list with this hash. False if it is bound to another."""
        saved = self.saved
        if saved.shuffle != shuffle:
            self._save(shuffle=shuffle, seed=None, revealed_for=commitments)
        elif saved.revealed_for is None:
            self._save(revealed_for=commitments)
        return self.saved.revealed_for == commitments

    def _save(self, **changes: object) -> None:
        saved = replace(self.saved, format=2, **changes)
        self.storage.save(saved)
        self.saved = saved


def doubt_about(ledger: Ledger, number: int | None) -> Doubt | None:
    """How a game was left, as far as its record shows. None if it was played to its finish."""
    if number is not None and ledger.game.departed.get(number) == "removed":
        return "removed"
    if ledger.finished:
        return None
    return "dropped-deck" if ledger.deck_is_open else "dropped"
