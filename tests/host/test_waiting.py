"""Whom the table waits for, and for how long."""

import math

import pytest

from client.bots import normal
from client.session.session import Player
from protocol.fair import entries
from protocol.game.moves import DRAW, KNOCK
from protocol.wire import messages as m
from tests.host.tables import (
    ONE_HAND_EACH,
    dealt,
    hang,
    imposed,
    lobby,
    move,
    play_out_hand,
    waiting,
    watcher,
    written,
)
from tests.simulation import World


def seconds_until(world, happened, limit=1000):
    start = world.now
    world.wait(limit, until=happened)
    world.settle()
    return world.now - start if happened() else math.inf


def in_shuffle(phase):
    """A first shuffle that has just reached `phase`, before any guest has heard of it."""
    world = lobby()
    return world.begin(until=lambda: world.hub.table.match and world.ledger.phase == phase)


def test_a_silent_player_is_shown_as_away_within_ten_seconds():
    world = dealt()
    world.clients[1].channel = None
    assert 5 < seconds_until(world, lambda: not world.host.session.status.people[1].here) <= 10


def test_a_silent_host_is_noticed_within_ten_seconds():
    world = dealt()
    line = world.clients[1].session.channel
    assert not line.silent(world.now + 5)
    assert line.silent(world.now + 9)


def test_heartbeats_keep_a_thinking_player_at_the_table_for_as_long_as_it_takes():
    world = dealt()
    world.wait(600)
    assert imposed(world) == []
    assert all(person.here for person in world.host.session.status.people)
    assert not world.to_move.session.channel.silent(world.now)


def test_an_away_seat_is_waited_for_a_minute_and_then_the_stand_in_plays():
    world = dealt()
    world.clients[1].cut()
    world.settle()
    assert waiting(world.clients[2]) == ("away", (1,), 60)
    assert seconds_until(world, lambda: imposed(world)) == 60
    assert imposed(world) == [1, 1]


def test_the_minute_runs_from_the_going_away_and_is_not_waited_twice():
    world = dealt()
    world.clients[2].cut()
    world.wait(45)
    assert waiting(world.host) is None
    move(world)
    move(world)
    assert seconds_until(world, lambda: imposed(world)) == 15
    for _ in range(4):
        move(world)
    assert imposed(world) == [2, 2, 2, 2]


def test_a_player_who_is_back_in_time_finishes_the_turn_with_the_same_cards():
    world = dealt()
    ben = world.to_move
    move(world, DRAW)
    cards = ben.session.view().cards
    ben.restart()
    world.wait(59)
    ben.connect()
    world.wait(120)
    assert (ben.session.view().cards, imposed(world)) == (cards, [])
    assert ben.session.legal_moves()


def test_a_player_who_is_back_late_takes_over_from_the_stand_in():
    world = dealt()
    ben = world.to_move
    ben.cut()
    world.wait(61)
    ben.connect()
    for _ in range(4):
        move(world)
    world.wait(120)
    assert (world.to_move, imposed(world)) == (ben, [1, 1])
    assert ben.session.record.audit.verdict == "unproven"


def test_a_new_connection_with_a_seats_key_replaces_the_old_one():
    world = dealt()
    ben = world.to_move
    again = world.join(Player("Someone else"), ben.seat.key)
    assert ben.session.goodbye.reason == "replaced"
    assert (again.session.name, again.session.seat_number) == ("Ben", 1)
    assert again.session.legal_moves()
    assert waiting(world.host) is None


@pytest.mark.parametrize(("order", "seconds"), [(m.GoOn(), 0), (m.WaitLonger(), 110)])
def test_the_host_can_go_on_at_once_or_wait_another_minute(order, seconds):
    world = dealt()
    world.clients[1].cut()
    world.wait(10)
    assert world.host.ask(order) is None
    assert seconds_until(world, lambda: imposed(world)) == seconds


def test_when_the_turn_time_is_up_the_seats_own_client_moves():
    world = dealt(turn_time=30)
    assert waiting(world.host) == ("turn", (1,), 30)
    world.wait(20)
    move(world, DRAW)
    assert seconds_until(world, lambda: world.ledger.hand.to_move == 2) == 10
    assert imposed(world) == []


def test_a_client_that_does_not_move_has_five_seconds_more():
    world = dealt(turn_time=30)
    hang(world.to_move)
    assert seconds_until(world, lambda: imposed(world)) == 35


def test_reconnecting_again_and_again_cannot_hold_a_timed_turn_for_ever():
    world = dealt(turn_time=30)
    ben = world.to_move
    hang(ben)
    for _ in range(8):
        world.wait(20)
        ben.cut()
        ben.connect()
    assert imposed(world)[:2] == [1, 1]


def test_the_host_can_have_the_stand_in_move_for_an_idle_player():
    world = dealt()
    order = m.PlayFor(world.ledger.position_hash)
    assert world.host.ask(order) is None
    world.wait(4)
    assert (world.ledger.hand.to_move, imposed(world)) == (2, [])
    assert "moved on" in world.host.ask(order)
    assert world.ledger.hand.to_move == 2


def test_a_connected_seat_has_ten_seconds_to_commit():
    world = lobby()
    hang(world.clients[1])
    world.begin()
    assert seconds_until(world, lambda: world.ledger.phase == "play") == 10
    assert list(world.ledger.story.attempt.seeds) == [0, 2]
    assert 1 in world.ledger.hand.cards


def test_a_connected_seat_has_ten_seconds_to_reveal_or_the_attempt_is_void():
    world = in_shuffle("reveal")
    hang(world.clients[1])
    assert seconds_until(world, lambda: world.ledger.phase == "play") == 10
    assert [void.missing for void in written(world, entries.Void)] == [(1,)]


@pytest.mark.parametrize(("phase", "voids"), [("commit", 0), ("reveal", 1)])
def test_a_shuffle_waits_a_minute_for_an_away_seat(phase, voids):
    world = in_shuffle(phase)
    world.clients[1].cut()
    world.settle()
    assert waiting(world.host) == ("away", (1,), 60)
    assert seconds_until(world, lambda: world.ledger.phase == "play") == 60
    assert len(written(world, entries.Void)) == voids


def test_the_table_pauses_while_no_person_is_connected():
    world = dealt()
    wyn = watcher(world)
    for client in world.clients[:3]:
        client.cut()
    world.wait(600)
    assert (waiting(wyn), imposed(world)) == (("paused", (0, 1, 2), math.inf), [])
    world.clients[2].connect()
    assert seconds_until(world, lambda: imposed(world)) == 60


def test_a_showdown_stays_for_ten_seconds():
    world = dealt(pace=1)
    play_out_hand(world)
    assert waiting(world.host) == ("showdown", (0, 1, 2), 10)
    assert seconds_until(world, lambda: world.ledger.story.number == 2) == 10


def test_a_showdown_ends_when_all_who_are_here_have_seen_enough():
    world = dealt(pace=1)
    play_out_hand(world)
    world.clients[2].cut()
    world.host.ask(m.Ready(1))
    assert waiting(world.host)[:2] == ("showdown", (1,))
    world.clients[1].ask(m.Ready(1))
    assert world.ledger.story.number == 2


@pytest.mark.parametrize(("turn_time", "seconds"), [(45, 45), (None, math.inf)])
def test_a_showdown_waits_for_a_patient_player_as_long_as_a_turn_would(turn_time, seconds):
    world = lobby(pace=1, turn_time=turn_time)
    world.join(Player("Dev", patient=True))
    play_out_hand(world.begin())
    assert seconds_until(world, lambda: world.ledger.story.number == 2, limit=200) == seconds


@pytest.mark.parametrize("patient", [False, True])
def test_the_showdown_that_puts_the_last_person_out_stays_for_ten_seconds(patient):
    world = World(seats=1, bot=lambda _, moves: KNOCK, pace=1, rules=ONE_HAND_EACH)
    world.hub.table.roster.host.patient = patient
    for name in ("Bolt", "Cog", "Fuse"):
        world.join(Player(name, "bot", bot=normal.choose))
    world.begin().wait(60, until=lambda: world.ledger.story.outcome)
    world.settle()
    assert world.ledger.story.outcome.out == (0,)
    assert waiting(world.host) == ("showdown", (0,), 10)


def test_the_host_can_cut_a_showdown_short():
    world = dealt(pace=1)
    play_out_hand(world)
    world.host.ask(m.GoOn())
    assert world.ledger.story.number == 2


def test_with_no_pace_a_showdown_does_not_wait():
    world = dealt()
    play_out_hand(world)
    assert world.ledger.story.number == 2


def test_once_only_bots_are_in_the_rest_can_be_skipped():
    world = World(seats=1, pace=1)
    for name in ("Bolt", "Cog"):
        world.join(Player(name, "bot", bot=world.host.player.bot))
    world.begin()
    assert world.host.ask(m.Skip()) == "People are still playing."
    world.host.session.leave()
    assert world.host.ask(m.Skip()) is None
    assert world.ended
