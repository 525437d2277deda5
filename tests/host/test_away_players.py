"""The table notices a player who is away, waits a minute, and then has the stand-in play."""

import math

import pytest

from client.session.session import Player
from protocol.fair import entries
from protocol.game.moves import DRAW
from protocol.wire import messages as m
from tests.host.tables import (
    ANN,
    BEN,
    CHLOE,
    Waiting,
    begin_until,
    dealt,
    imposed,
    lobby,
    move,
    play_turns,
    seconds_until,
    waiting,
    watcher,
    written,
)


def test_a_silent_player_is_shown_as_away_within_ten_seconds():
    world = dealt()
    world.clients[BEN].channel = None  # Ben's bytes stop, and neither end is told.

    def ben_is_shown_as_away():
        return not world.host.session.status.people[BEN].here

    assert 5 < seconds_until(world, ben_is_shown_as_away) <= 10


def test_a_silent_host_is_noticed_within_ten_seconds():
    world = dealt()
    channel = world.clients[BEN].session.channel
    assert not channel.silent(world.now + 5)
    assert channel.silent(world.now + 9)


def test_heartbeats_keep_a_thinking_player_at_the_table_for_as_long_as_it_takes():
    world = dealt()
    world.wait(600)
    assert imposed(world) == []
    assert all(person.here for person in world.host.session.status.people)
    assert not world.to_move.session.channel.silent(world.now)


def test_an_away_seat_is_waited_for_a_minute_and_then_the_stand_in_plays():
    world = dealt()
    world.clients[BEN].cut()
    world.settle()
    assert waiting(world.clients[CHLOE]) == Waiting("away", (BEN,), seconds_left=60)
    assert seconds_until(world, lambda: imposed(world)) == 60
    assert imposed(world) == [BEN, BEN]


def test_the_minute_runs_from_the_going_away_and_is_not_waited_twice():
    world = dealt()
    world.clients[CHLOE].cut()
    world.wait(45)
    assert waiting(world.host) is None
    play_turns(world, 1)
    assert seconds_until(world, lambda: imposed(world)) == 15
    play_turns(world, 2)
    assert imposed(world) == [CHLOE] * 4


def test_a_player_who_is_back_in_time_finishes_the_turn_with_the_same_cards():
    world = dealt()
    ben = world.clients[BEN]
    move(world, DRAW)
    cards = ben.session.view().cards
    ben.restart()
    world.wait(59)
    ben.connect()
    world.wait(120)
    assert ben.session.view().cards == cards
    assert imposed(world) == []
    assert ben.session.legal_moves()


def test_a_player_who_is_back_late_takes_over_from_the_stand_in():
    world = dealt()
    ben = world.clients[BEN]
    ben.cut()
    world.wait(61)
    ben.connect()
    play_turns(world, 2)
    world.wait(120)
    assert world.to_move is ben
    assert imposed(world) == [BEN, BEN]
    assert ben.session.record.audit.verdict == "unproven"


def test_a_new_connection_with_a_seats_key_replaces_the_old_one():
    world = dealt()
    ben = world.clients[BEN]
    ben_again = world.join(Player("Someone else"), ben.seat.key)
    assert ben.session.goodbye.reason == "replaced"
    assert ben_again.session.name == "Ben"
    assert ben_again.session.seat_number == BEN
    assert ben_again.session.legal_moves()
    assert waiting(world.host) is None


@pytest.mark.parametrize(("order", "seconds"), [(m.GoOn(), 0), (m.WaitLonger(), 110)])
def test_the_host_can_go_on_at_once_or_wait_another_minute(order, seconds):
    world = dealt()
    world.clients[BEN].cut()
    world.wait(10)
    assert world.host.ask(order) is None
    assert seconds_until(world, lambda: imposed(world)) == seconds


@pytest.mark.parametrize(("phase", "voids"), [("commit", 0), ("reveal", 1)])
def test_a_shuffle_waits_a_minute_for_an_away_seat(phase, voids):
    world = begin_until(lobby(), phase)
    world.clients[BEN].cut()
    world.settle()
    assert waiting(world.host) == Waiting("away", (BEN,), seconds_left=60)
    assert seconds_until(world, lambda: world.ledger.phase == "play") == 60
    assert len(written(world, entries.Void)) == voids


def test_the_table_pauses_while_no_person_is_connected():
    world = dealt()
    wyn = watcher(world)
    for seat in (ANN, BEN, CHLOE):
        world.clients[seat].cut()
    world.wait(600)
    assert waiting(wyn) == Waiting("paused", (ANN, BEN, CHLOE), seconds_left=math.inf)
    assert imposed(world) == []
    world.clients[CHLOE].connect()
    assert seconds_until(world, lambda: imposed(world)) == 60
