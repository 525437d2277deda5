"""Whole seasons at one named table, in memory, with a sum of its own to hold the tallies against.

Evenings have breaks, renames, people with equal names, changed devices, removals, dropped
connections, killed programs, power cuts and crashes of the host. The independent sum is kept from
the host's ledger as each game ends, and shares no code with the tally.
"""

import io
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from client.session.session import Player
from client.storage.summary import Summary
from client.ui.words.evening import evening_table, season_table
from protocol.fair.checked import CheckedPages
from protocol.fair.report import verify_stream
from protocol.game.rules import Rules
from protocol.wire import limits
from protocol.wire import messages as m
from tests.client.ui.distinct_keys import assert_no_key_is_shared
from tests.host.troubles import hasty_bot, lose_unsynced
from tests.simulation import Client, World

STAKES = ("0.25", "1", None)
GUEST_NAMES = ("Sam", "Sam", "Jo", "Ben")
WEEK = 7 * 24 * 3600


@dataclass(eq=False)
class Human:
    """A real person, who may go through several devices and names."""

    name: str
    client: Client = None
    wants_to_be_here: bool = True
    keys_counted_as_theirs: list = field(default_factory=list)
    """Their key, after the earlier ones that the host has confirmed to be theirs."""


@dataclass
class GamePlayed:
    evening: int
    keys: list
    sat_out: list
    """The keys that were dealt in, but were taken out before they had signed anything."""
    winner: bytes | None
    paid_by: dict
    """What each key pays the winner."""


class Season(World):
    def __init__(self, seed):
        rules = Rules(chips=1, out_when="none-left", stake=STAKES[seed % len(STAKES)])
        super().__init__(seed, seats=1, bot=hasty_bot, rules=rules, lasts=True, table_name="Family")
        self.checked, self.summaries = CheckedPages(), {}
        self.evening, self.played, self.happened = 0, [], Counter()
        self.ann = Human("Ann", self.host, keys_counted_as_theirs=[self.host.key.public])
        self.guests = [Human(name) for name in GUEST_NAMES]
        self.identities = [self.ann.keys_counted_as_theirs]
        self._start_program(self.host)
        if self.random.random() < 0.3:
            self.join(Player("Bolt", "bot", bot=hasty_bot))
        for guest in self.guests:
            self._get_a_new_device(guest)

    def play_season(self):
        for evening in range(self.random.randint(2, 3)):
            self.evening = evening
            for guest in self.guests:
                guest.wants_to_be_here = self.random.random() < 0.7
            for _ in range(self.random.randint(1, 3)):
                self._between_games()
                self._play_game()
            self._check_tallies()
            self._stop_hosting("end", WEEK)
        return self

    # What happens between games.

    def _between_games(self):
        self._gather()
        events = [self._take_a_break, self._rename, self._step_out_or_in, self._change_device]
        for event in self.random.sample(events, self.random.randint(0, 2)):
            self.happened[event.__name__] += 1
            event(self.random.choice(self.guests))
            self._gather()
        self.random.choice(self.guests).wants_to_be_here = True
        self._gather()

    def _take_a_break(self, _):
        self._stop_hosting(self.random.choice(["pause", "end"]), self.random.choice([60, 3600]))

    def _rename(self, guest):
        if guest.client.session.online:
            guest.client.ask(m.Rename(self.random.choice(["Sam", "Benny", "Jo", "Kit"])))

    def _step_out_or_in(self, guest):
        guest.wants_to_be_here = not guest.wants_to_be_here

    def _change_device(self, guest):
        guest.name = guest.client.session.name
        guest.client.cut()
        self.clients.remove(guest.client)
        earlier_keys = guest.keys_counted_as_theirs
        self._get_a_new_device(guest)
        guest.wants_to_be_here = True
        self._gather(answering=False)
        # Ann knows her friends, but is not always asked about the right one of two namesakes.
        if self._regular_asked_about(guest) == earlier_keys[-1] and self.random.random() < 0.8:
            assert self.host.ask(m.Identify(guest.client.session.name, True)) is None
            self.happened["same person"] += 1
            self.identities.remove(guest.keys_counted_as_theirs)
            earlier_keys.append(guest.client.key.public)
            guest.keys_counted_as_theirs = earlier_keys

    def _regular_asked_about(self, guest):
        if not guest.client.session.me.may_be:
            return None
        return self.hub.table.regulars._questions[guest.client.key.public]

    def _get_a_new_device(self, guest):
        guest.client = Client(self, Player(guest.name, bot=hasty_bot), self.new_key())
        guest.keys_counted_as_theirs = [guest.client.key.public]
        self.identities.append(guest.keys_counted_as_theirs)
        self.clients.append(guest.client)
        self._start_program(guest.client)

    def _gather(self, answering=True):
        """Everyone who wants to be here connects, in any order, and the others hang up."""
        absent = [guest.client for guest in self.guests if not guest.wants_to_be_here]
        for client in [self.host, *self.random.sample(self.clients[1:], len(self.clients) - 1)]:
            if client in absent:
                client.cut()
            elif not client.channel:
                client.connect()
            self.settle()
        while answering and (newcomer := self.host.controls[0].sitting.newcomer_to_ask_about):
            assert_no_key_is_shared(self.host.controls[0].view())
            self.host.ask(m.Identify(newcomer.name, False))

    def _stop_hosting(self, how, seconds):
        self.host.session.request(m.Close(how))
        self.settle()
        self.now += seconds
        self.resume_host()
        for client in self.clients:
            if how == "end" or client is self.host:
                self._start_program(client)

    def _start_program(self, client):
        client.restart()
        client.controls.clear()
        earlier = (self._summary(record) for record in client.disk.records[:-1])
        client.sit(past=tuple(earlier))

    def _summary(self, record):
        """What the index would hold for a record."""
        state = id(record), len(record.data), len(record.notes)
        if state not in self.summaries:
            report = verify_stream(io.BytesIO(record.data), lambda _: False, checked=self.checked)
            self.summaries[state] = record, Summary.of(report.audit, report.verdict, record.notes)
        return self.summaries[state][1]

    # What happens during a game.

    def _play_game(self):
        self.wait(limits.RULES_NOTICE)
        self.begin(until=lambda: self.hub.table.match)
        strikes_at = self.random.randint(1, 25)
        self._play_until(lambda: self.ledger.length >= strikes_at)
        if not self.ended and self.random.random() < 0.6:
            faults = [self._drop, self._kill, self._cut_power, self._crash_host, self._remove]
            fault = self.random.choice(faults)
            self.happened[fault.__name__] += 1
            fault(self.random.choice([guest for guest in self.guests if guest.wants_to_be_here]))
            self._gather()
        self._play_until(lambda: False)
        self.settle()
        self._note_result()
        self.host.ask(m.Rematch())
        for name in self.host.session.status.removed:
            self.host.ask(m.LetBack(name))
        self._gather()
        for client in self.clients:
            if client.channel and client.session.me.role == "watcher":
                client.ask(m.SitDown())

    def _play_until(self, reached):
        def needs_a_person():
            return any(client.channel and client.session.asked for client in self.clients)

        for _ in range(100):
            self.wait(1000, until=lambda: self.ended or reached() or needs_a_person())
            if self.ended or reached():
                return
            self.wait(2)  # A question that has replaced another has to be read first.
            for client in self.clients:
                if client.channel and client.session.asked:
                    client.session.agree()
        raise AssertionError("the game is stuck")

    def _drop(self, guest):
        guest.client.cut()
        self.wait(self.random.choice([5, 90]))

    def _kill(self, guest):
        self._start_program(guest.client)

    def _cut_power(self, guest):
        guest.client.cut()
        if guest.client.disk.records:
            lose_unsynced(guest.client.disk.records[-1], self.random)
        self._start_program(guest.client)

    def _crash_host(self, _):
        lose_unsynced(self.store.file, self.random)
        self.resume_host()
        self._start_program(self.host)

    def _remove(self, guest):
        self.host.ask(m.Remove(guest.client.session.name))

    # The independent sum.

    def _note_result(self):
        seats, game = self.ledger.start.seats, self.ledger.game
        winner = None if game.winner is None else seats[game.winner]
        paid_by = {}
        for number, seat in enumerate(seats):
            lost = winner is not None and seat is not winner and not (seat.bot or winner.bot)
            if lost and game.rules.stake and game.departed.get(number) != "removed":
                paid_by[seat.key] = Decimal(game.rules.stake) * game.rules.chips
        keys = [seat.key for seat in seats]
        sat_out = [
            keys[number]
            for number, how in game.departed.items()
            if how == "removed" and number not in self.ledger.signers
        ]
        self.played.append(GamePlayed(self.evening, keys, sat_out, winner and winner.key, paid_by))

    def _expected_rows(self, games, *, with_money):
        """Each row's games, wins and money. Nobody's name comes into it."""
        bots = [[client.key.public] for client in self.clients if client.player.role == "bot"]
        net = Counter()
        for game in games:
            for key, amount in game.paid_by.items():
                net[key] -= amount
                net[game.winner] += amount
        rows = []
        for keys in self.identities + bots:
            keys = [key for key in keys if any(key in game.keys for game in games)]
            if keys:
                sat_in = [game for game in games if set(keys) & set(game.keys) - set(game.sat_out)]
                wins = sum(game.winner in keys for game in sat_in)
                rows.append((len(sat_in), wins, net[keys[-1]] if with_money else 0))
                rows += [(0, 0, net[key]) for key in keys[:-1] if with_money and key in net]
        return sorted(rows)

    def _check_tallies(self):
        tonight = [game for game in self.played if game.evening == self.evening]
        for client in (human.client for human in [self.ann, *self.guests]):
            sitting = client.controls[0].sitting
            finished = [game for game in sitting.games.values() if game.ending == "finished"]
            if not client.session.online:
                continue
            if [game.number or 1 for game in finished[-len(tonight) :]] == self._numbers(tonight):
                self.happened["tally checked"] += 1
                _check_evening(sitting, self._expected_rows(tonight, with_money=True))
            if len(finished) == len(self.played) > len(tonight):
                self.happened["season checked"] += 1
                rows = sorted((row.games, row.wins, 0) for row in season_table(sitting).rows)
                expected = self._expected_rows(self.played, with_money=False)
                assert rows == [row for row in expected if row[0]]

    def _numbers(self, games):
        return list(range(len(self.played) - len(games) + 1, len(self.played) + 1))


def _check_evening(sitting, expected_rows):
    table = evening_table(sitting)
    assert not any("leave out" in note for note in table.notes)
    assert len({row.name.casefold() for row in table.rows}) == len(table.rows)
    assert len(table.payments) < max(2, len(table.rows))

    rows = [(row.games, row.wins, _net(row.result)) for row in table.rows]
    if any("others have not won" in note for note in table.notes):
        expected_rows = [row for row in expected_rows if row[1:] != (0, 0)]
        rows = [row for row in rows if row[1:] != (0, 0)]
    assert sorted(rows) == expected_rows

    left_to_settle = {row.name: _net(row.result) for row in table.rows}
    for sentence in table.payments:
        payer, _, rest = sentence.removesuffix(".").partition(" pays ")
        payee, _, amount = rest.rpartition(" ")
        left_to_settle[payer.strip('"')] += Decimal(amount)
        left_to_settle[payee.strip('"')] -= Decimal(amount)
    assert set(left_to_settle.values()) == {0}


def _net(result):
    verb, _, amount = result.partition(" ")
    return {"": 0, "even": 0, "collects": 1, "pays": -1}[verb] * Decimal(amount or 0)
