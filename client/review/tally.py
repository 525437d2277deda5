"""An evening's wins, and who pays whom."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from client.storage.summary import Summary
from protocol.support.emoji import flattened


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class Tally(NamedTuple):
    games: int
    wins: list[tuple[str, int]]
    """Most first."""
    payments: list[Payment]
    doubted: list[tuple[int, str]]
    """The number and verdict of each game that was not fair."""
    missed: int
    """Games of which there is no record here, or none with a finish."""


def tally(summaries: Sequence[Summary], begun: int = 0) -> Tally:
    """Of games in the order played. `begun` is how many the table says there were."""
    people = _People()
    wins, owed = Counter[int](), defaultdict[tuple[int, int], Decimal](Decimal)
    doubted: list[tuple[int, str]] = []
    counted = number = 0
    for game in summaries:
        number = game.number or number + 1
        if game.ending == "unfinished" and game.verdict != "broken":
            continue
        counted += 1
        seats = people.seat(game)
        if game.verdict != "fair":
            doubted.append((number, game.verdict))
        if game.winner is None:
            continue
        wins[seats[game.winner]] += 1
        for seat, amount in game.debts.items() if game.verdict != "broken" else ():
            if not (game.seats[seat].bot or game.seats[game.winner].bot):
                owed[seats[seat], seats[game.winner]] += Decimal(amount)
    names = people.names
    net = {pair: amount - owed.get(pair[::-1], 0) for pair, amount in sorted(owed.items())}
    payments = [Payment(names[a], names[b], amount) for (a, b), amount in net.items() if amount > 0]
    ranked = sorted(enumerate(names), key=lambda person: -wins[person[0]])
    missed = max(number, begun, len(summaries)) - counted
    return Tally(
        counted, [(name, wins[person]) for person, name in ranked], payments, doubted, missed
    )


class _People:
    """Follows each by their key, or by their name if they have come back with another."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._by_key: dict[bytes, int] = {}
        self._bots: set[int] = set()

    def seat(self, game: Summary) -> list[int]:
        taken = {self._by_key.get(seat.key) for seat in game.seats}
        for seat in game.seats:
            if seat.key not in self._by_key:
                free = (
                    n
                    for n, name in enumerate(self.names)
                    if flattened(name) == flattened(seat.name) and n not in taken
                )
                alike = (n for n in free if (n in self._bots) == seat.bot)
                person = self._by_key[seat.key] = next(alike, len(self.names))
                self.names += [seat.name] * (person == len(self.names))
                self._bots |= {person} if seat.bot else set()
                taken.add(person)
            self.names[self._by_key[seat.key]] = seat.name
        return [self._by_key[seat.key] for seat in game.seats]
