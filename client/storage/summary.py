"""What is worth remembering of a game, once its whole record has been read."""

from typing import Literal

import msgspec

from protocol.fair.audit import Audit
from protocol.fair.entries import Entrant
from protocol.fair.findings import Verdict

GameEnding = Literal["finished", "ended early", "unfinished"]


class Summary(msgspec.Struct, frozen=True, array_like=True):
    game: bytes
    number: int | None
    time: int
    seats: list[Entrant]
    length: int
    ending: GameEnding
    winner: int | None
    debts: dict[int, str]
    verdict: Verdict
    seal: str
    dropped: bool
    """Its owner was still in when it was cut short, ended, or taken from them."""
    deck_was_open: bool

    @classmethod
    def of(cls, audit: Audit, verdict: Verdict) -> "Summary":
        ledger, owner, game = audit.ledger, audit.owner, audit.ledger.game
        ending: GameEnding = "ended early" if ledger.abandoned else "unfinished"
        removed = owner in ledger.signers and game.departed.get(owner) == "removed"
        still_in = owner is not None and game.plays_on(owner)
        return cls(
            ledger.id,
            ledger.start.number,
            ledger.start.time,
            [
                Entrant(name, it.key, it.bot)
                for name, it in zip(ledger.names, ledger.start.seats, strict=True)
            ],
            ledger.length,
            "finished" if ledger.finished else ending,
            game.winner,
            {seat: f"{owed:f}" for seat, owed in game.debts().items()},
            verdict,
            ledger.seal,
            removed or (still_in and not ledger.finished),
            ledger.deck_is_open,
        )


class Luck(msgspec.Struct, frozen=True, array_like=True):
    """Points beyond what the odds gave, over some deals or draws."""

    count: int = 0
    gain: float = 0.0
    variance: float = 0.0

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.count + other.count, self.gain + other.gain, self.variance + other.variance
        )

    @property
    def z(self) -> float:
        """In standard deviations."""
        return float(self.gain / self.variance**0.5) if self.variance else 0.0


class GameStats(msgspec.Struct, array_like=True):
    """How one game went for the record's owner."""

    finished: bool = False
    won: bool = False
    hands: int = 0
    knocks: int = 0
    knocks_held: int = 0
    deals: Luck = Luck()
    draws: Luck = Luck()
