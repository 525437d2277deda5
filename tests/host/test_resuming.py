"""A host that slept, crashed or ran out of disk."""

import math

import pytest

from protocol.game.moves import DRAW
from protocol.support.errors import Problem
from protocol.support.files import DiskProblem
from protocol.wire import messages as m
from tests.host.tables import dealt, imposed, lobby, move, names, waiting, written


def sleep(world):
    world.now += 3600
    world.hub.wake(world.now)
    for client in world.clients:
        client.cut()


def crash(world):
    world.now += 3600
    world.resume_host()


interrupted = pytest.mark.parametrize("interrupt", [sleep, crash])


def reconnect(world, *seats):
    for seat in seats:
        world.clients[seat].connect()
    world.settle()


@interrupted
def test_the_game_waits_until_all_are_back_and_every_deadline_starts_again(interrupt):
    world = dealt(turn_time=30)
    world.wait(29)
    interrupt(world)
    reconnect(world, 0, 1)
    world.wait(300)
    assert waiting(world.host) == ("resuming", (2,), math.inf)
    assert world.to_move.session.legal_moves() == []
    reconnect(world, 2)
    assert waiting(world.host) == ("turn", (1,), 30)


@interrupted
def test_the_host_can_go_on_without_those_who_are_not_back(interrupt):
    world = dealt()
    interrupt(world)
    reconnect(world, 0, 2)
    world.host.ask(m.GoOn())
    assert imposed(world) == [1, 1]


def test_a_host_with_no_seat_goes_on_by_itself_after_a_minute():
    world = lobby(seated=False).begin()
    absent = world.to_move
    crash(world)
    reconnect(world, *(n for n, client in enumerate(world.clients) if client is not absent))
    world.wait(59)
    assert imposed(world) == []
    world.wait(1)
    assert imposed(world) == [absent.session.seat_number] * 2


def test_a_resumed_game_has_the_same_hand_and_the_same_cards():
    world = dealt()
    move(world, DRAW)
    before = vars(world.ledger.hand)
    crash(world)
    assert vars(world.ledger.hand) == before


def test_a_resumed_game_has_its_bots():
    world = lobby()
    world.host.ask(m.AddBot())
    bots = world.begin().hub.table.roster.bots
    crash(world)
    assert world.hub.table.roster.bots == bots
    assert len(bots) == 1


def test_a_removed_player_stays_removed():
    world = dealt()
    world.host.ask(m.Remove("Chloé"))
    crash(world)
    reconnect(world, 0, 1, 2)
    assert names(world.host) == ["Ann", "Ben"]
    assert world.to_move.session.legal_moves()


def test_a_last_write_torn_at_any_byte_is_dropped():
    world = dealt()
    journal, before = world.store.file, written(world)
    whole = len(journal.data)
    move(world, DRAW)
    full = bytes(journal.data)
    for end in range(whole, len(full), 7):
        journal.data[:] = full[:end]
        crash(world)
        assert (written(world), len(journal.data)) == (before, whole)


def test_damage_before_the_last_write_is_not_mended_as_that_would_tell_two_stories():
    world = dealt()
    journal = world.store.file
    damaged = len(journal.data) - 20
    move(world, DRAW)
    journal.data[damaged] ^= 1
    with pytest.raises(Problem, match="damaged"):
        crash(world)


@pytest.mark.parametrize("failing", ["append", "sync"])
def test_an_entry_that_could_not_be_saved_is_never_sent(failing):
    def fail(*_):
        raise DiskProblem("full")

    world = dealt()
    length = world.ledger.length
    setattr(world.store.file, failing, fail)
    with pytest.raises(DiskProblem):
        move(world, DRAW)
    world.settle()
    assert [client.session.ledger.length for client in world.clients] == [length] * 3


def test_a_seed_that_could_not_be_saved_is_never_committed_to():
    def save(secrets):
        if secrets.seed:
            raise DiskProblem("full")

    world = lobby()
    world.store.save = save
    with pytest.raises(DiskProblem):
        world.begin()
    assert written(world) == []


def test_a_host_who_sat_the_game_out_still_only_watches_after_a_resume():
    world = lobby()
    world.host.session.leave()
    world.begin().resume_host()
    world.host.connect()
    world.settle()
    assert (world.host.session.me.role, world.host.session.seat_number) == ("watcher", None)
