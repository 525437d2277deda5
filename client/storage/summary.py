"""What is worth remembering of a game, once its whole record has been read.

These structs are saved in the index as arrays, so the order of their fields must not change.
"""

from typing import Literal

import msgspec

from protocol.fair.audit import Audit
from protocol.fair.entries import Entrant
from protocol.fair.findings import Verdict
from protocol.fair.ledger import Ledger

GameEnding = Literal["finished", "ended early", "unfinished"]


class Summary(msgspec.Struct, frozen=True, array_like=True):
    """Who played a game, how it ended, and whether its record shows it to be fair."""

    game: bytes
    """The game's id."""
    number: int | None
    """Which game of its table this was, if the host numbered it."""
    time: int
    seats: list[Entrant]
    length: int
    """How many entries the record has."""
    ending: GameEnding
    winner: int | None
    debts: dict[int, str]
    """The money that each seat owes the winner, written as a decimal number."""
    verdict: Verdict
    seal: str
    dropped: bool
    """Whether the record's owner was removed, or was still in when the game stopped unfinished."""
    deck_was_open: bool
    """Whether the last hand was left unsettled after the host could know its deck."""

    @classmethod
    def of(cls, audit: Audit, verdict: Verdict) -> "Summary":
        """Sum up a record that `audit` has read to its end."""
        ledger = audit.ledger
        seats = [
            Entrant(name, entrant.key, entrant.bot)
            for name, entrant in zip(ledger.names, ledger.start.seats, strict=True)
        ]
        return cls(
            game=ledger.id,
            number=ledger.start.number,
            time=ledger.start.time,
            seats=seats,
            length=ledger.length,
            ending=_ending_of(ledger),
            winner=ledger.game.winner,
            debts={seat: f"{owed:f}" for seat, owed in ledger.game.debts().items()},
            verdict=verdict,
            seal=ledger.seal,
            dropped=_was_dropped(ledger, audit.owner),
            deck_was_open=ledger.deck_is_open,
        )


def _ending_of(ledger: Ledger) -> GameEnding:
    if ledger.finished:
        return "finished"
    return "ended early" if ledger.abandoned else "unfinished"


def _was_dropped(ledger: Ledger, owner: int | None) -> bool:
    if owner is None:
        return False
    if owner in ledger.signers and ledger.game.departed.get(owner) == "removed":
        return True
    return ledger.game.plays_on(owner) and not ledger.finished


class Luck(msgspec.Struct, frozen=True, array_like=True):
    """How some deals or draws compare with what the odds would give on average."""

    count: int = 0
    gain: float = 0.0
    """The points above the average, in all. Bad luck makes this negative."""
    variance: float = 0.0
    """The variance that chance alone gives to `gain`."""

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.count + other.count, self.gain + other.gain, self.variance + other.variance
        )

    @property
    def z(self) -> float:
        """Express the gain in standard deviations, as a z-score."""
        return float(self.gain / self.variance**0.5) if self.variance else 0.0


class GameStats(msgspec.Struct, array_like=True):
    """How one game went for the record's owner."""

    finished: bool = False
    """Whether the game was played to its end, or at least until the owner was out of it."""
    won: bool = False
    hands: int = 0
    knocks: int = 0
    knocks_held: int = 0
    """How many of the owner's knocks paid off."""
    deals: Luck = Luck()
    draws: Luck = Luck()
