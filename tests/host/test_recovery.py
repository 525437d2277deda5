"""A resumed host whose disk has lost the end of its record, and who may come to a table."""

import copy

import pytest

from client.session.session import Player
from protocol.fair.record import MAGIC
from protocol.game.moves import DRAW, TAKE
from protocol.support.packing import frame
from protocol.wire import limits
from protocol.wire import messages as m
from tests.host.tables import Stranger, dealt, lobby, move, names, play_out_hand, waiting
from tests.protocol.fair.games import SUDDEN_DEATH, items_of
from tests.simulation import World


def cut(record, entries):
    record.data[:] = MAGIC + b"".join(map(frame, items_of(bytes(record.data))[:-entries]))


def resume(world, *back):
    world.resume_host()
    for number in back:
        world.clients[number].restart()
        world.clients[number].connect()
    world.settle()


def old_program(world, client):
    """It announces no extension, so it can only say how much it holds."""
    stranger = Stranger(world).greet()
    ledger, join = client.session.ledger, stranger.join_as(client.key)
    return stranger.send(
        m.Join(join.key, join.signature, "", "person", False, ledger.id, ledger.length)
    )


def verdicts(world):
    return {client.report().verdict for client in world.clients}


@pytest.mark.parametrize("lost", range(1, 13))
def test_lost_entries_are_taken_back_from_a_player_even_across_a_hand(lost):
    world = dealt()
    play_out_hand(world)
    for _ in range(4):
        move(world)
    pages = world.hub.table.match.record.pages
    cut(world.store.file, lost)
    cut(world.host.disk.records[-1], lost + 1)
    resume(world, 0, 1, 2)
    assert world.hub.table.match.record.pages == pages
    play_out_hand(world)
    world.host.ask(m.Close("end"))
    assert verdicts(world) == {"fair"}


def test_nothing_is_signed_until_everyone_has_been_heard():
    world = dealt()
    length = world.ledger.length
    resume(world, 0, 1)
    ben = world.clients[1]
    ben.session.leave()
    world.wait(300)
    assert "until everyone is back" in world.host.ask(m.Remove("Chloé"))
    assert world.ledger.length == length
    world.clients[2].connect()
    world.settle()
    assert world.ledger.game.departed == {1: "left"}


def backup(world):
    return copy.deepcopy((vars(world.store), world.host.disk.saved, world.host.disk.records))


def restore(world, saved):
    store, world.host.disk.saved, world.host.disk.records = saved
    vars(world.store).update(store)


def test_a_backup_of_the_same_hand_plays_on():
    world = dealt()
    saved = backup(world)
    for _ in range(3):
        move(world)
    restore(world, saved)
    resume(world, 0, 1, 2)
    assert world.to_move is world.clients[2]
    assert len(world.to_move.session.view().cards) == 4


def test_a_backup_without_the_running_seed_stops_with_every_record_unproven():
    world = dealt()
    saved = backup(world)
    play_out_hand(world)
    length = world.ledger.length
    restore(world, saved)
    resume(world, 1, 2, 0)
    assert "does not have the seed" in str(world.hub.table.failure)
    assert (world.ledger.length, verdicts(world)) == (length, {"unproven"})


def test_a_loss_that_only_an_old_program_could_make_good_stops_the_game():
    world = dealt()
    move(world, DRAW)
    for record in (
        world.store.file,
        world.host.disk.records[-1],
        world.clients[2].disk.records[-1],
    ):
        cut(record, 1)
    resume(world, 0, 2)
    assert not world.hub.table.failure
    assert old_program(world, world.clients[1])[-1].reason == "busy"
    assert "has lost its last entries" in str(world.hub.table.failure)


@pytest.mark.parametrize("resumed", [False, True])
def test_a_bare_claim_to_hold_more_does_not_stop_a_sound_game(resumed):
    world = dealt()
    if resumed:
        resume(world, 0, 1)
    world.clients[2].cut()
    world.clients[2].session.ledger.length += 5
    old_program(world, world.clients[2])
    world.settle()
    assert world.host.session.details.doubted == ("Chloé",) * resumed
    world.host.ask(m.GoOn())
    move(world, DRAW)
    assert (world.hub.table.failure, world.ledger.hand.picked_up.seat) == (None, 1)


def test_a_loss_that_was_only_partly_made_good_is_still_known_at_the_next_resume():
    world = dealt()
    move(world)
    length = world.ledger.length
    move(world)
    cut(world.clients[1].disk.records[-1], 1)
    for record in (world.store.file, world.host.disk.records[-1]):
        cut(record, 2)
    for _ in range(2):
        resume(world, 0, 1)
        world.host.ask(m.GoOn())
        assert "has lost its last entries" in str(world.hub.table.failure)
        assert world.ledger.length == length


@pytest.fixture
def ben_has_left():
    world = dealt()
    world.clients[1].session.leave()
    world.settle()
    return world


def test_someone_who_has_left_can_still_give_lost_entries_back(ben_has_left):
    move(world := ben_has_left)
    ann, ben, chloe = world.clients
    pages = world.hub.table.match.record.pages
    for record in (world.store.file, ann.disk.records[-1], chloe.disk.records[-1]):
        cut(record, 1)
    resume(world, 0, 2)
    world.wait(2)
    ben.connect()
    world.settle()
    assert (world.hub.table.failure, world.hub.table.match.record.pages) == (None, pages)


def test_someone_who_has_left_holds_a_resumed_table_up_only_for_seconds(ben_has_left):
    resume(world := ben_has_left, 0, 2)
    assert waiting(world.host)[:2] == ("resuming", (1,))
    world.wait(limits.SILENCE)
    assert waiting(world.host) is None


def test_entries_that_the_host_never_signed_are_not_taken():
    world = dealt()
    resume(world, 0, 1)
    forged = world.hub.table.match.record.pages[-1]
    stranger = Stranger(world)
    stranger.nonce = stranger.send(m.Hello(1, m.EXTENSIONS))[-1].nonce
    (asked,) = stranger.send(stranger.join_as(world.clients[2].key))
    stranger.send(m.GivenBack(asked.first, forged), m.GivenBack(0, None))
    world.settle()
    assert (world.ledger.length, waiting(world.host)) == (asked.first, None)


def test_the_only_holder_of_lost_entries_is_never_shown_the_version_that_replaced_them():
    world = dealt()
    saved, chloe = backup(world), world.clients[2]
    chloe.cut()
    move(world, TAKE)
    restore(world, saved)
    resume(world, 0, 2)
    world.host.ask(m.GoOn())
    resume(world, 0, 2)
    world.host.ask(m.GoOn())
    (ben := world.clients[1]).connect()
    world.settle()
    assert (ben.session.goodbye.reason, ben.report().verdict) == ("refused", "unproven")


def test_a_removal_lasts_through_rematches_and_resumes_until_the_host_lets_them_back():
    world = World(1, rules=SUDDEN_DEATH)
    ben = world.clients[1]
    world.host.ask(m.Remove("Ben"))
    world.play().host.ask(m.Rematch())
    world.begin(until=lambda: world.hub.table.match)
    resume(world, 0, 1, 2)
    assert (ben.session.goodbye.reason, world.host.session.details.removed) == ("removed", ("Ben",))
    assert "Nobody called Cy" in world.host.ask(m.LetBack("Cy"))
    world.host.ask(m.LetBack("ben"))
    ben.connect()
    world.settle()
    assert "Ben" in names(world.host)


def test_a_closed_table_lets_in_only_those_who_have_been_at_it():
    world = lobby()
    world.host.ask(m.Admit(newcomers=False))
    (ben := world.clients[1]).cut()
    ben.connect()
    assert "closed to newcomers" in world.join(Player("Ben")).session.goodbye.text
    assert names(world.host) == ["Ann", "Chloé", "Ben"]
    assert "Only the host" in ben.ask(m.Admit(newcomers=True))
    world.host.ask(m.Admit(newcomers=True))
    assert world.join(Player("Dev")).session.online


def test_a_guest_who_returns_after_a_game_with_a_new_key_has_their_own_name():
    world = World(1, rules=SUDDEN_DEATH).play()
    world.clients[1].cut()
    assert [world.join(Player(name)).session.name for name in ("Ben", "Ben")] == ["Ben", "Ben 2"]
