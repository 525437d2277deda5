"""Getting in: versions, keys and private tables."""

import pytest
from msgspec.structs import replace

from client.session.session import Player
from protocol.support.errors import CodeRequired, Problem
from protocol.support.packing import frame
from protocol.wire import limits
from protocol.wire import messages as m
from protocol.wire.pairing import Pairing
from tests.host.tables import Stranger, lobby, names
from tests.simulation import Client

CODE = "314159"


def guess(world, code="000000", address="guest"):
    """The host's last word to someone who tries a code, or None if it let them in."""
    return world.join(Player("Eve"), code=code, address=address).session.goodbye


def test_the_host_turns_another_version_away_after_giving_its_own():
    hello, goodbye = Stranger(lobby()).send(m.Hello(limits.VERSION + 1))
    assert (hello.version, goodbye.reason) == (limits.VERSION, "refused")


@pytest.mark.parametrize(("ahead", "advice"), [(1, "you need"), (-1, "the host needs")])
def test_a_client_says_which_side_has_to_upgrade(ahead, advice):
    world = lobby()
    session = Client(world, Player("Dev"), world.new_key()).connect().session
    with pytest.raises(Problem, match=f"{advice} to upgrade"):
        list(session.receive(frame(m.Hello(limits.VERSION + ahead)), world.now))


def test_a_seat_cannot_be_taken_without_its_key():
    world = lobby().begin()
    ben, thief = world.clients[1], Stranger(world).greet()
    claim = replace(thief.join_as(world.new_key()), key=ben.seat.key.public)
    assert [reply.reason for reply in thief.send(claim)] == ["refused"]
    world.settle()
    assert ben.session.online


def test_a_proof_from_one_connection_is_no_good_on_another():
    world = lobby()
    overheard = Stranger(world).greet().join_as(world.new_key())
    assert [reply.reason for reply in Stranger(world).greet().send(overheard)] == ["refused"]


def test_a_key_that_anyone_could_sign_with_is_refused():
    identity = (1).to_bytes(32, "little")
    join = m.Join(identity, identity + bytes(32), "Mallory", "person", False, None, 0)
    assert [reply.reason for reply in Stranger(lobby()).greet().send(join)] == ["refused"]


@pytest.mark.parametrize("role", ["person", "watcher"])
def test_without_the_code_nobody_sits_watches_or_learns_a_name(role):
    world = lobby(seats=1, code=CODE)
    stranger = Stranger(world).greet()
    join = stranger.join_as(world.new_key(), role=role)
    assert stranger.send(join) == [m.CodeNeeded()]
    assert [reply.reason for reply in stranger.send(join)] == ["refused"]
    assert names(world.host) == ["Ann"]
    assert (world.hub.offer().host, world.hub.offer().private) == ("", True)


def test_the_right_code_gets_a_seat_and_a_wrong_one_only_a_refusal():
    world = lobby(seats=1, code=CODE)
    assert "not this table's code" in guess(world).text
    assert b"Ann" not in world.clients[-1].received
    assert guess(world, CODE) is None
    assert names(world.host) == ["Ann", "Eve"]


def test_a_client_with_no_code_asks_for_one():
    with pytest.raises(CodeRequired):
        guess(lobby(seats=1, code=CODE), code=None)


def test_a_client_given_a_code_refuses_a_host_that_asks_for_none():
    world = lobby(seats=1)
    with pytest.raises(Problem, match="asks for none"):
        guess(world, CODE)
    assert names(world.host) == ["Ann"]


def test_a_host_that_does_not_know_the_code_is_told_nothing_and_not_remembered():
    world = lobby(seats=1)
    client = Client(world, Player("Dev"), world.new_key(), CODE)
    session, impostor = client.connect().session, Pairing("host", "000000", world.key.public)
    said = m.Hello(1), m.Challenge(bytes(32), True), m.Pair(impostor.message), m.Confirm(bytes(32))
    with pytest.raises(Problem, match="does not know the code"):
        client.hear(b"".join(map(frame, said)))
    assert b"Dev" not in session.outgoing(world.now)
    # A saved seat is taken up with no code, so one saved now would let a second try through.
    assert client.disk.saved is None


def test_a_code_cannot_be_passed_on_by_a_table_with_another_key():
    player, host = Pairing("player", CODE, b"the middle"), Pairing("host", CODE, b"the table")
    assert player.finish(host.message)
    assert host.finish(player.message)
    assert not host.proves("player", player.proof("player"))


def test_a_seat_at_a_private_table_is_taken_up_again_with_no_code():
    world = lobby(seats=2, code=CODE).begin()
    ben = world.clients[1]
    ben.code = None
    ben.restart()
    ben.connect()
    world.settle()
    assert ben.session.settled


def test_five_wrong_codes_shut_out_an_address_for_a_minute():
    world = lobby(seats=1, code=CODE)
    assert [guess(world).reason for _ in range(5)] == ["wrong-code"] * 5
    assert guess(world, CODE, address="elsewhere") is None
    world.wait(59)
    assert "Try again in a minute" in guess(world, CODE).text
    world.wait(1)
    assert guess(world, CODE) is None


def test_guesses_made_side_by_side_count_like_any_others():
    world = lobby(seats=1, code=CODE)
    guests = [Client(world, Player("Eve"), world.new_key(), "000000").connect() for _ in range(7)]
    world.clients += guests
    world.settle()
    assert [guest.session.goodbye.reason for guest in guests] == ["wrong-code"] * 5 + ["busy"] * 2


def test_thirty_wrong_codes_shut_out_everyone_but_those_with_a_seat():
    world = lobby(seats=2, code=CODE).begin()
    for number in range(30):
        stranger = Stranger(world, f"address {number}").greet()
        assert stranger.send(m.Pair(b"junk"))[-1].reason == "refused"
        world.hub.disconnect(stranger.channel, world.now)
    assert guess(world, CODE).reason == "busy"
    ben = world.clients[1]
    ben.cut()
    ben.connect()
    world.settle()
    assert ben.session.settled


def test_no_more_codes_are_checked_at_once_than_may_be_wrong_as_each_takes_the_host_time():
    world = lobby(seats=1, code=CODE)
    pair = m.Pair(Pairing("player", "000000", world.key.public).message)
    replies = [Stranger(world).greet().send(pair)[0] for _ in range(31)]
    assert [type(reply) for reply in replies] == [m.Pair] * 30 + [m.Goodbye]
    world.wait(66)
    assert guess(world, CODE) is None
