"""Leaving, being removed, and the host closing its table."""

import pytest

from protocol.fair import entries
from protocol.wire import messages as m
from tests.host.tables import (
    ONE_HAND_EACH,
    dealt,
    imposed,
    lobby,
    names,
    play_out_hand,
    written,
)
from tests.simulation import World


def test_the_stand_in_finishes_the_hand_of_someone_who_left_and_their_record_is_fair():
    world = dealt()
    ben = world.to_move
    ben.session.leave()
    world.settle()
    assert imposed(world) == [1, 1]
    play_out_hand(world)
    assert world.ledger.game.seats_in == [0, 2]
    assert ben.report().verdict == "fair"


def test_leaving_while_cut_off_takes_effect_on_return():
    world = dealt()
    chloe = world.clients[2]
    chloe.cut()
    chloe.session.leave()
    chloe.connect()
    world.settle()
    assert world.ledger.game.departed == {2: "left"}


def test_the_last_player_left_wins():
    world = dealt(pace=1)
    play_out_hand(world)
    for client in world.clients[:2]:
        client.session.leave()
    world.settle()
    assert (world.ended, world.ledger.game.winner) == (True, 2)


def test_a_host_who_stops_playing_keeps_hosting():
    world = World(rules=ONE_HAND_EACH, pace=1).begin()
    world.host.session.leave()
    world.finish()
    assert world.ledger.game.winner in (1, 2)
    assert world.host.ask(m.Rematch()) is None
    assert world.play().ledger.names == ["Ben", "Chloé"]


def test_a_removed_player_is_played_by_the_stand_in_and_cannot_come_back():
    world = dealt()
    ben = world.to_move
    assert world.host.ask(m.Remove("Ben")) is None
    assert (imposed(world), names(world.host)) == ([1, 1], ["Ann", "Chloé"])
    assert not ben.session.in_play
    ben.connect()
    world.settle()
    assert (ben.channel, ben.session.goodbye.reason) == (None, "removed")
    assert ben.session.ledger.game.departed == {1: "removed"}
    assert ben.session.ledger.length < world.ledger.length


def test_ending_a_game_reveals_the_running_hand_and_names_no_winner():
    world = dealt()
    world.host.ask(m.Close("end"))
    assert isinstance(written(world)[-1], entries.Abandoned)
    for client in world.clients:
        assert client.session.goodbye.reason == "ended"
        assert (client.report().verdict, client.report().winner) == ("fair", None)


def test_a_pause_reveals_nothing_and_can_be_resumed():
    world = dealt()
    before = written(world)
    world.host.ask(m.Close("pause"))
    assert [client.session.goodbye.reason for client in world.clients] == ["paused"] * 3
    world.resume_host()
    for client in world.clients:
        client.connect()
    world.settle()
    assert written(world) == before
    assert world.to_move.session.legal_moves()


def test_closing_the_lobby_tells_everyone():
    world = lobby()
    world.host.ask(m.Close("pause"))
    assert [client.session.goodbye.reason for client in world.clients] == ["closed"] * 3


def test_a_finished_game_leaves_no_secret_of_the_table_and_no_seat_in_play():
    world = World(rules=ONE_HAND_EACH).play()
    assert world.store.secrets is None
    assert [client.seat.saved.state for client in world.clients] == ["free"] * 3


def test_a_finished_game_can_be_resumed_until_an_away_player_has_had_time_to_fetch_its_end():
    world = dealt(pace=1)
    play_out_hand(world)
    world.clients[2].cut()
    for client in world.clients[:2]:
        client.session.leave()
    world.wait(59)
    assert world.ended
    assert world.store.secrets
    world.wait(1)
    assert world.store.secrets is None


@pytest.mark.parametrize("away", [[], [2]])
def test_a_game_that_was_ended_early_cannot_be_resumed(away):
    world = dealt()
    for seat in away:
        world.clients[seat].cut()
    world.host.ask(m.Close("end"))
    assert world.store.secrets is None


def test_a_closing_table_waits_only_for_players_who_were_not_sent_the_end():
    world = dealt()
    chloe, match = world.clients[2], world.hub.table.match
    chloe.cut()
    world.host.ask(m.Close("end"))
    assert not match.delivered(world.now)
    chloe.connect()
    world.settle()
    assert chloe.session.ledger.phase == "ended"
    assert match.delivered(world.now)
