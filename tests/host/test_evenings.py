"""Honest evenings raise no alarm, and ask nobody a needless question."""

import random

import pytest

from client.session.session import Player
from client.storage.saved import LogLine
from client.storage.summary import Summary
from client.ui.words.client_log import tell_account
from host.refusal import TurnedAway
from protocol.fair import entries
from protocol.game.rules import Rules
from protocol.wire import limits
from protocol.wire import messages as m
from tests.host.tables import heard, lobby, waiting, written
from tests.protocol.fair.games import SUDDEN_DEATH, check, plod
from tests.simulation import World

STAKE = Rules(chips=1, stake="5")


def rematch(world):
    assert world.host.ask(m.Rematch()) is None
    return world


def in_mid_hand(world):
    return world.begin(until=lambda: world.hub.table.match and world.ledger.phase == "play")


@pytest.mark.parametrize("resumed", [False, True])
@pytest.mark.parametrize("games_missed", [0, 1, 3])
def test_a_guest_who_missed_the_end_is_sent_it_before_the_new_game(games_missed, resumed):
    world = in_mid_hand(World(1, bot=plod, rules=SUDDEN_DEATH))
    (ben := world.clients[1]).restart()
    world.finish()
    for _ in range(games_missed):
        rematch(world).play()
    in_mid_hand(rematch(world))
    if resumed:
        world.resume_host()
        for client in (world.host, world.clients[2]):
            client.connect()
    ben.connect()
    world.finish()
    rematch(world).play()
    first, watched, last = (check(bytes(record.data)) for record in ben.disk.records)
    assert (first.audit.ledger.finished, watched.owner, last.verdict) == (True, None, "fair")


def test_a_real_loss_of_the_network_is_told_with_its_length():
    world = in_mid_hand(World(1, bot=plod, rules=Rules(chips=8), pace=1))
    (ben := world.clients[1]).cut()
    world.wait(76)
    ben.connect()
    world.settle()
    assert next(tell_account(heard(ben, LogLine))) == (
        "hand 1: you were offline for 76 s, and the host moved for you"
    )


def late_stake():
    world = lobby()
    world.host.ask(m.SetRules(STAKE))
    return world.begin()


def test_the_first_shuffle_waits_for_those_who_are_asked_about_a_late_change():
    world = late_stake()
    assert [client.session.asked for client in world.clients] == [False, True, True]
    world.wait(40)
    assert waiting(world.host) == ("showdown", (1, 2), limits.AWAY_WAIT - 40)
    for client in world.clients[1:]:
        client.session.agree()
        client.tick()
    world.settle()
    assert list(world.ledger.story.attempt.seeds) == [0, 1, 2]


def test_someone_who_declines_owes_nothing_and_holds_nobody_up():
    world = late_stake()
    world.clients[1].session.leave()
    world.clients[2].session.agree()
    world.clients[2].tick()
    world.settle()
    assert (world.ledger.phase, world.ledger.game.departed) == ("play", {1: "removed"})
    assert written(world, entries.Left) == []


def test_declining_is_not_told_as_a_removal_or_counted_as_a_dropped_game():
    world = late_stake()
    ben, chloe = world.clients[1:]
    news = chloe.sit().news()
    ben.session.leave()
    world.settle()
    assert "The game goes on without Ben." in [it.text for it in news]
    report = ben.report()
    assert "removed" not in str(report.findings)
    assert not Summary.of(report.audit, report.verdict).dropped


def test_someone_who_never_answers_is_left_out_and_owes_nothing():
    world = World(1, rules=SUDDEN_DEATH)
    world.host.ask(m.SetRules(STAKE))
    world.begin().clients[2].session.agree()
    game = world.finish().ledger.game
    assert (game.departed, list(game.debts())) == ({1: "removed"}, [2 - game.winner])
    assert "Ben" in [member.name for member in rematch(world).hub.table.roster.players()]


def test_being_turned_away_while_joining_is_not_put_down_to_the_network(monkeypatch):
    def busy(_):
        raise TurnedAway(None, "busy")

    world = in_mid_hand(World(1, bot=plod, rules=Rules(chips=8), pace=1))
    (ben := world.clients[1]).cut()
    with monkeypatch.context() as patch:
        patch.setattr(world.hub.table, "member_for", busy)
        for _ in range(76):
            ben.connect()
            world.wait(1)
    ben.connect()
    world.settle()
    assert "the host turned you away as busy for 76 s" in next(tell_account(heard(ben, LogLine)))


def test_a_removed_player_has_no_game_open_and_so_keeps_their_key_if_they_come_to_watch():
    world = in_mid_hand(World(1, bot=plod))
    world.host.ask(m.Remove("Ben"))
    saved = world.clients[1].seat.saved
    assert (saved.unfinished, saved.doubt) == (False, "removed")


def test_nobody_can_decline_a_game_that_they_have_taken_part_in():
    world = lobby(rules=STAKE).begin()
    assert "already taken part" in world.clients[1].ask(m.Decline(world.ledger.id))


def test_someone_who_left_and_joins_again_keeps_their_key_and_plays_the_next_game():
    world = in_mid_hand(World(1, bot=plod, rules=SUDDEN_DEATH))
    (ben := world.clients[1]).session.leave()
    world.finish()
    ben.restart()
    ben.connect()
    world.settle()
    assert rematch(world).play().ledger.names == ["Ann", "Ben", "Chloé"]


@pytest.mark.parametrize("seed", range(8))
def test_rematches_late_arrivals_drops_and_resumes_raise_no_alarm(seed):
    dice, world = random.Random(seed), World(seed, bot=plod, rules=SUDDEN_DEATH, pace=1)
    for game in range(4):
        in_mid_hand(world)
        world.join(Player(f"Late {game}", bot=plod))
        victim = dice.choice(world.clients[1:])
        victim.restart() if dice.random() < 0.5 else victim.cut()
        if dice.random() < 0.5:
            world.resume_host()
        world.wait(dice.uniform(0, 30))
        for client in world.clients:
            if not client.channel:
                client.connect()
        world.finish()
        assert not any(client.seat.asked or client.seat.saved.doubt for client in world.clients)
        rematch(world)
    records = [record for client in world.clients for record in client.disk.records]
    assert {check(bytes(record.data)).verdict for record in records} == {"fair"}


def test_every_promise_of_more_is_kept_even_if_the_next_game_ends_meanwhile(monkeypatch):
    monkeypatch.setattr("host.hub.channel.MAX_FRAME", 1)
    world = in_mid_hand(World(1, bot=plod, rules=SUDDEN_DEATH))
    (ben := world.clients[1]).cut()
    in_mid_hand(rematch(world.finish()))
    ben.connect()
    while not ben.session.record.over and len(ben.disk.records) == 1:
        ben.exchange()
    world.clients.remove(ben)
    world.finish().clients.append(ben)
    world.settle()
    assert ben.session.settled
