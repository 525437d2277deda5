"""Past a limit comes a refusal, and the game goes on for everyone else."""

import pytest

from client.session.session import Player
from protocol.support.packing import MAX_FRAME, frame
from protocol.wire import messages as m
from tests.host.tables import ONE_HAND_EACH, Stranger, dealt, heard, lobby, names, watcher
from tests.simulation import World


def enter(world, role):
    """A guest that joins and is never carried any news. Its `reply` is the host's first word."""
    guest = Stranger(world).greet()
    guest.reply = guest.send(guest.join_as(world.new_key(), "王" * 8, role))[0]
    return guest


def test_a_table_seats_a_hundred():
    world = lobby(seats=1)
    assert all(isinstance(enter(world, "person").reply, m.Welcome) for _ in range(99))
    assert "All 100 seats are taken" in enter(world, "person").reply.text
    assert "All 100 seats are taken" in world.host.ask(m.AddBot())
    assert watcher(world).session.settled


def test_a_table_has_fifty_watchers_however_they_came_to_watch():
    world = lobby()
    assert all(isinstance(enter(world, "watcher").reply, m.Welcome) for _ in range(50))
    assert "50 watchers" in enter(world, "watcher").reply.text
    assert "50 watchers" in world.clients[1].ask(m.Leave(None))
    assert world.host.ask(m.Leave(None)) is None


def test_players_who_stay_on_to_watch_never_make_a_status_too_long_to_read():
    world = lobby(seats=1)
    for _ in range(3):
        guests = [enter(world, "person") for _ in range(99)]
        world.host.ask(m.Begin())
        world.hub.table.match.dealer.end()
        for guest in guests:
            world.hub.receive(guest.channel, frame(m.Leave(None)), world.now)
        assert world.host.ask(m.Rematch()) is None
    assert "full" in guests[-1].reply.text
    assert len(names(world.host)) == 251


@pytest.mark.parametrize(("addresses", "admitted"), [(1, 128), (5, 512)])
def test_only_so_many_connections_can_be_joining_and_each_for_five_seconds(addresses, admitted):
    world = dealt()
    links = [world.hub.connect(str(n), world.now) for n in range(addresses) for _ in range(129)]
    assert sum(link is not None for link in links) == admitted
    world.wait(4.5)
    assert world.hub.connect("0", world.now) is None
    world.wait(1.5)
    assert len(world.hub.channels) == 3
    assert world.hub.connect("0", world.now)


def test_trickling_bytes_earns_no_more_time_to_join():
    world = lobby()
    stranger = Stranger(world)
    for byte in frame(m.Hello(1))[:6]:
        stranger.send(bytes([byte]))
        world.wait(1)
    assert stranger.channel not in world.hub.channels


@pytest.mark.parametrize(
    "junk", [(MAX_FRAME + 1).to_bytes(4), b"\0\0\0\1\xc1", bytes(4), frame(m.Hello(1))]
)
def test_a_player_who_sends_junk_is_turned_away_and_keeps_the_seat(junk):
    world = dealt()
    ben = world.to_move
    world.hub.receive(ben.channel, junk, world.now)
    world.settle()
    assert ben.session.goodbye.reason == "refused"
    ben.connect()
    world.settle()
    assert ben.session.legal_moves()


def test_a_flood_of_useless_messages_costs_its_sender_the_connection():
    world = dealt()
    ben = world.to_move
    world.hub.receive(ben.channel, frame(m.Ping()) * 1000, world.now)
    world.settle()
    assert ben.session.goodbye.reason == "busy"
    assert world.host.session.settled


def test_a_connection_that_never_reads_its_goodbye_cannot_stay_by_talking():
    world = dealt()
    old = world.to_move.channel
    world.to_move.connect()
    for _ in range(10):
        world.hub.receive(old, frame(m.Ping()), world.now)
        world.wait(1)
    assert old not in world.hub.channels


def test_chat_reaches_everyone_as_one_clean_line():
    world = dealt()
    wyn = watcher(world)
    world.hub.receive(wyn.channel, frame(m.Say("good\nluck\x1b[2J\u202e")), world.now)
    world.settle()
    for client in world.clients:
        assert frame(m.Said("Wyn", "good luck[2J")) in client.received


@pytest.mark.parametrize(
    "text", ["", " \x07 ", "\udcff", "x" * 201, "x" * 100_000, "x" * 200 + " y"], ids=range(6)
)
def test_a_line_of_chat_has_one_to_two_hundred_characters(text):
    ben = lobby().clients[1]
    assert ben.ask(m.Say("王" * 200)) is None
    assert "1 to 200 characters" in ben.ask(m.Say(text))
    assert len(heard(ben, m.Said)) == 1


def test_chat_is_five_lines_in_five_seconds_each():
    world = lobby()
    ben = world.clients[1]
    assert [ben.ask(m.Say("hi")) for _ in range(5)] == [None] * 5
    world.wait(4.5)
    assert "Wait a few seconds" in ben.ask(m.Say("hi"))
    assert world.host.ask(m.Say("hush")) is None
    world.wait(0.5)
    assert ben.ask(m.Say("hi")) is None


def test_a_slow_reader_loses_chat_but_never_the_answer_that_it_waits_for():
    world = dealt()
    ben = world.to_move
    ben.session.request(m.Say("brb"))
    world.hub.receive(ben.channel, ben.session.outgoing(world.now), world.now)
    for _ in range(60):
        enter(world, "person").send(*[m.Say("hi")] * 5)
    world.settle()
    assert len(heard(ben, m.Said)) < 300
    assert ben.session.legal_moves()


def test_a_client_that_asks_and_never_reads_the_answers_is_let_go():
    world = dealt()
    link = enter(world, "watcher").channel
    for _ in range(40):
        world.hub.receive(link, frame(m.Ready(1)) * 20, world.now)
        world.wait(1)
    assert link not in world.hub.channels


def test_a_slow_reader_only_falls_behind():
    world = World(rules=ONE_HAND_EACH)
    slow = world.join(Player("Wyn", "watcher"))
    world.begin(until=lambda: slow.session.record)
    world.clients.remove(slow)
    world.finish()
    assert slow.session.ledger.length < world.ledger.length
    world.clients.append(slow)
    world.settle()
    assert slow.report().verdict == "fair"
