"""What is worth remembering of a game, once its whole record has been read.

These structs are saved in the index as arrays, so the order of their fields must not change.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Literal

import msgspec

from client.storage.evenings import last_stretch
from client.storage.saved import LogLine, TableFacts
from protocol.fair.audit import Audit
from protocol.fair.entries import Entrant
from protocol.fair.findings import Verdict
from protocol.fair.ledger import Ledger

GameEnding = Literal["finished", "ended early", "unfinished"]
Opponents = Literal["easy", "normal", "hard", "unknown", "friends"]
"""A game is against bots of one level, against bots whose level was not noted, or with friends."""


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
    host_key: bytes = b""
    owner: int | None = None
    cost: str | None = None
    """What losing cost, written as a decimal number."""
    removed: dict[int, bool] = {}
    """Each seat that was removed, with whether it had signed anything for the game."""
    played_from: float = 0.0
    """When this computer's part in the game began, by its own clock."""
    played_until: float = 0.0
    table: TableFacts = TableFacts()
    said_to_be_silent: tuple[int, ...] = ()
    """The seats that lost the game because the host says that they did not answer."""

    @property
    def first_of_evening(self) -> int:
        return self.table.first_of_evening

    @property
    def same_people(self) -> tuple[tuple[bytes, bytes], ...]:
        return self.table.same_people

    def seats_that_played(self) -> list[Entrant]:
        """Every seat but those that were taken out before they had signed anything."""
        return [seat for number, seat in enumerate(self.seats) if self.removed.get(number, True)]

    def money_owed(self) -> dict[int, Decimal]:
        """What each seat really pays the winner. A broken game's money is left out."""
        if self.winner is None or self.verdict == "broken":
            return {}
        debts = {seat: Decimal(amount) for seat, amount in self.debts.items()}
        return money_owed(self.seats, self.winner, debts)

    def cancelled_debts(self) -> list[tuple[int, Decimal, bool]]:
        """Each seat that a removal let off, with the sum and whether it had played."""
        if self.winner is None or self.cost is None or self.verdict == "broken":
            return []
        spared = money_owed(
            self.seats, self.winner, dict.fromkeys(self.removed, Decimal(self.cost))
        )
        return [(seat, amount, self.removed[seat]) for seat, amount in spared.items()]

    @classmethod
    def of(
        cls, audit: Audit, verdict: Verdict, log: Sequence[LogLine] = (), saved_at: float = 0.0
    ) -> "Summary":
        """Sum up a record that `audit` has read to its end.

        `saved_at` is the time of the record's file, which has to do if there is no `log`.
        """
        ledger = audit.ledger
        played_from, played_until = times_played(log, saved_at)
        cost = ledger.rules.cost_of_losing
        facts = [line.table for line in log if line.table]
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
            host_key=ledger.start.host_key,
            owner=audit.owner,
            cost=None if cost is None else f"{cost:f}",
            removed={
                seat: seat in ledger.signers
                for seat, how in ledger.game.departed.items()
                if how == "removed"
            },
            played_from=played_from,
            played_until=played_until,
            table=facts[-1] if facts else TableFacts(),
            said_to_be_silent=tuple(
                finding.seat
                for finding in audit.findings
                if finding.seat is not None
                and finding.blames is None
                and ledger.game.departed.get(finding.seat) == "forfeited"
            ),
        )


def money_owed(
    seats: Sequence[Entrant], winner: int, debts: Mapping[int, Decimal]
) -> dict[int, Decimal]:
    """The debts that are really paid. This is the one place that says that bots have no money."""
    if seats[winner].bot:
        return {}
    return {seat: amount for seat, amount in debts.items() if not seats[seat].bot}


def times_played(log: Sequence[LogLine], saved_at: float) -> tuple[float, float]:
    """When this computer's part in a game began and ended, by its own clock."""
    # Later connections don't count, as coming back next week adds one to the last game's log.
    first_connection = [line.at for line in log if line.what == "connected"][:1]
    turns = [line.at for line in log if line.what in ("sent", "chose", "clock")]
    return last_stretch(first_connection + turns or [saved_at])


def _ending_of(ledger: Ledger) -> GameEnding:
    if ledger.finished:
        return "finished"
    return "ended early" if ledger.abandoned else "unfinished"


def _was_dropped(ledger: Ledger, owner: int | None) -> bool:
    if owner is None:
        return False
    if owner in ledger.signers and ledger.game.was_put_out(owner):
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
    opponents: Opponents = "unknown"


class MoveCount(msgspec.Struct, frozen=True, array_like=True):
    """This counts the moves that a player chose in one game, and how many were the best move."""

    moves: int
    best: int
