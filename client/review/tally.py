"""What some games add up to: each person's games, wins and money, and who pays whom."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct

from client.review.people import Individual, identify
from client.storage.summary import Summary
from protocol.support.text import comparable


class Standing(Struct, eq=False):
    """One row of a tally. No two rows of a tally have the same label."""

    label: str
    you: bool
    games: int = 0
    wins: int = 0
    net: Decimal = Decimal(0)
    """What they collect in all. It is negative if they pay."""


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class CancelledDebt(NamedTuple):
    """What someone would have owed, had they not been removed from a game."""

    label: str
    game_number: int
    amount: Decimal
    had_played: bool
    """False if they signed nothing for that game, and so may have declined it themselves."""


class UnprovenDebt(NamedTuple):
    """What someone owes for a game that they lost only by the host's word that they were silent."""

    label: str
    game_number: int
    amount: Decimal


class Tally(NamedTuple):
    games: int
    standings: list[Standing]
    """Those with the most wins come first."""
    settle: list[Payment]
    """Payments that leave everyone even. There is at most one fewer than there are rows."""
    payments: list[Payment]
    """What each pair owe each other, netted. It comes to the same as `settle`."""
    doubted: list[tuple[int, str]]
    """The number and the verdict of each game that was not fair."""
    missed: int
    """How many games have no record here, or none with a finish."""
    cancelled: list[CancelledDebt]
    same_by_hosts_word: list[str]
    same_by_name: list[str]
    unproven_debts: list[UnprovenDebt]
    played_for_money: bool


def tally(games: Sequence[Summary], begun: int = 0, own_keys: Collection[bytes] = ()) -> Tally:
    """Add up games, given in the order played.

    `begun` is the number of the latest game that the last of their tables says it has begun.
    """
    numbered = [(number, game) for number, game in _numbered(games) if _counts(game)]
    counted = [game for _, game in numbered]
    everyone = identify(counted)
    rows = _Rows(everyone, [number for number, _ in numbered], own_keys)

    owed = defaultdict[tuple[Standing, Standing], Decimal](Decimal)
    cancelled = []
    unproven_debts = []
    for number, game in numbered:
        for seat in game.seats_that_played():
            rows.of_person(seat.key).games += 1
        if game.winner is None:
            continue
        winner = game.seats[game.winner].key
        rows.of_person(winner).wins += 1
        for debtor, amount in game.money_owed().items():
            owed[rows.of_money(game.seats[debtor].key), rows.of_money(winner)] += amount
            if debtor in game.said_to_be_silent:
                label = rows.of_money(game.seats[debtor].key).label
                unproven_debts.append(UnprovenDebt(label, number, amount))
        for debtor, amount, had_played in game.cancelled_debts():
            label = rows.of_person(game.seats[debtor].key).label
            cancelled.append(CancelledDebt(label, number, amount, had_played))
    for (payer, payee), amount in owed.items():
        payer.net -= amount
        payee.net += amount

    return Tally(
        games=len(counted),
        standings=sorted(rows.all, key=lambda row: -row.wins),
        settle=settle({row.label: row.net for row in rows.all}),
        payments=_netted_by_pair(owed, rows.all),
        doubted=[(number, game.verdict) for number, game in numbered if game.verdict != "fair"],
        missed=_games_begun(games, begun) - len(counted),
        cancelled=cancelled,
        same_by_hosts_word=[rows.label_of(person) for person in everyone if person.earlier_keys],
        same_by_name=[rows.label_of(person) for person in everyone if person.matched_by_name],
        unproven_debts=unproven_debts,
        played_for_money=bool(owed),
    )


def settle(nets: Mapping[str, Decimal]) -> list[Payment]:
    """Payments that bring everyone to nought. Every computer with these sums finds the same ones.

    Whoever owes most pays whoever is owed most. That evens out at least one of the two each time.
    """
    left = {label: net for label, net in sorted(nets.items()) if net}
    payments = []
    while left:
        payer = min(left, key=lambda label: left[label])
        payee = max(left, key=lambda label: left[label])
        amount = min(-left[payer], left[payee])
        payments.append(Payment(payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
        left = {label: net for label, net in left.items() if net}
    return payments


class _Rows:
    """The rows of a tally, found by a key."""

    def __init__(
        self, everyone: list[Individual], numbers: list[int], own_keys: Collection[bytes]
    ) -> None:
        self.all: list[Standing] = []
        self._own_keys = own_keys
        self._labels_taken: set[str] = set()
        self._by_key: dict[bytes, Standing] = {}
        self._earlier_keys = {key for person in everyone for key in person.earlier_keys}
        self._earlier_devices: dict[bytes, Standing] = {}
        # Of two people with one name, the one who played last keeps it as it is.
        labels = {}
        for person in sorted(everyone, key=lambda person: -max(person.games)):
            last_game = numbers[max(person.games)]
            labels[person] = self._free_label(person.name, f"{person.name} (game {last_game})")
        for person in everyone:
            row = Standing(labels[person], you=any(key in own_keys for key in person.keys))
            self.all.append(row)
            self._by_key.update(dict.fromkeys(person.keys, row))

    def of_person(self, key: bytes) -> Standing:
        return self._by_key[key]

    def label_of(self, person: Individual) -> str:
        return self._by_key[person.keys[0]].label

    def of_money(self, key: bytes) -> Standing:
        """The row for what a key won or lost. An earlier device's money has a row of its own."""
        if key not in self._earlier_keys:
            return self._by_key[key]
        if key not in self._earlier_devices:
            label = self._free_label(f"{self._by_key[key].label} (earlier)")
            self._earlier_devices[key] = Standing(label, you=key in self._own_keys)
            self.all.append(self._earlier_devices[key])
        return self._earlier_devices[key]

    def _free_label(self, *wanted: str) -> str:
        """The first of these labels that no row has, or else the last one with a number."""
        free = [label for label in wanted if comparable(label) not in self._labels_taken]
        label = free[0] if free else wanted[-1]
        number = 1
        while comparable(label) in self._labels_taken:
            number += 1
            label = f"{wanted[-1]} {number}"
        self._labels_taken.add(comparable(label))
        return label


def _counts(game: Summary) -> bool:
    return game.ending != "unfinished" or game.verdict == "broken"


def _numbered(games: Sequence[Summary]) -> list[tuple[int, Summary]]:
    """Each game with its number at its table. The first release did not number its games."""
    last_number = defaultdict[bytes, int](int)
    numbered = []
    for game in games:
        last_number[game.host_key] = game.number or last_number[game.host_key] + 1
        numbered.append((last_number[game.host_key], game))
    return numbered


def _games_begun(games: Sequence[Summary], begun: int) -> int:
    """How many games these tables began during the evenings that these games belong to."""
    by_table = defaultdict[bytes, list[tuple[int, Summary]]](list)
    for number, game in _numbered(games):
        by_table[game.host_key].append((number, game))
    total = 0
    for host_key, numbered in by_table.items():
        first = min(min(number, game.first_of_evening or 1) for number, game in numbered)
        last = max(number for number, _ in numbered)
        if host_key == games[-1].host_key:
            last = max(last, begun)
        total += max(last - first + 1, len(numbered))
    return total


def _netted_by_pair(
    owed: Mapping[tuple[Standing, Standing], Decimal], rows: list[Standing]
) -> list[Payment]:
    payments = []
    for payer, payee in sorted(owed, key=lambda pair: (rows.index(pair[0]), rows.index(pair[1]))):
        amount = owed[payer, payee] - owed.get((payee, payer), 0)
        if amount > 0:
            payments.append(Payment(payer.label, payee.label, amount))
    return payments
