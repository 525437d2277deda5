import pytest

from client.session.session import Player
from protocol.game.rules import Rules
from protocol.support.text import cells
from protocol.wire import messages as m
from tests.host.tables import ONE_HAND_EACH, Stranger, dealt, lobby, names, watcher, written
from tests.simulation import World


def test_everyone_sees_who_is_seated_and_who_hosts():
    world = lobby()
    for client in world.clients:
        people = [(person.name, person.host) for person in client.session.status.people]
        assert people == [("Ann", True), ("Ben", False), ("Chloé", False)]


def test_a_name_that_is_taken_gets_a_number():
    world = lobby()
    given = [world.join(Player(name)).session.name for name in ("Ben", "BEN", "Ben 2")]
    assert given == ["Ben 2", "BEN 3", "Ben 2 2"]


@pytest.mark.parametrize(
    "name", ["", " ", "x" * 64, "王" * 21, "\x1b[2Jevil\n", "\u202egnp", "e" + "\u0301" * 60]
)
def test_any_name_is_made_printable_unique_and_short_enough(name):
    world = lobby()
    for _ in range(2):
        stranger = Stranger(world).greet()
        given = stranger.send(stranger.join_as(world.new_key(), name))[0].name
        assert given.isprintable()
        assert 1 <= cells(given) <= 16
        assert len(given.encode()) <= 64
    world.settle()
    assert len(set(names(world.host))) == 5


def test_someone_who_leaves_the_lobby_frees_the_seat():
    world = lobby()
    world.clients[1].cut()
    world.settle()
    assert names(world.host) == ["Ann", "Chloé"]


def test_a_game_needs_two_players():
    world = lobby(seats=1)
    watcher(world)
    assert "two players" in world.host.ask(m.Begin())
    assert world.host.ask(m.AddBot()) is None
    assert world.host.ask(m.Begin()) is None


def test_a_table_starts_by_itself_once_its_seats_are_filled():
    world = lobby(seats=2, players=3)
    watcher(world)
    assert world.hub.table.match is None
    world.join(Player("Chloé"))
    assert world.ledger.phase == "play"


def test_the_game_is_played_by_the_rules_that_the_lobby_last_showed():
    world = lobby()
    world.host.session.request(m.SetRules(Rules(chips=7)))
    world.begin()
    for client in world.clients:
        assert client.session.ledger.rules.chips == 7
        assert client.session.record.audit.findings == []


@pytest.mark.parametrize(
    "order",
    [
        m.Begin(),
        m.AddBot(),
        m.Remove("Chloé"),
        m.SetRules(Rules(chips=7)),
        m.GoOn(),
        m.WaitLonger(),
        m.PlayFor(bytes(32)),
        m.Rematch(),
        m.Close("end"),
    ],
    ids=lambda order: type(order).__name__,
)
def test_only_the_host_gives_orders(order):
    world = lobby()
    before = world.host.session.status
    assert world.clients[1].ask(order) == "Only the host can do that."
    assert world.host.session.status == before


@pytest.mark.parametrize("order", [m.Begin(), m.AddBot(), m.SetRules(Rules()), m.Rematch()])
def test_the_lobbys_orders_are_refused_during_a_game(order):
    world = dealt()
    before = written(world)
    assert world.host.ask(order)
    assert written(world) == before


def test_a_player_removed_from_the_lobby_is_told_so():
    world = lobby()
    assert world.host.ask(m.Remove("ben")) is None
    assert world.clients[1].session.goodbye.reason == "removed"
    assert names(world.host) == ["Ann", "Chloé"]


@pytest.mark.parametrize(
    ("name", "refusal"),
    [("Ann", "yourself"), ("Zed", "Nobody"), ("Z" * 500, "Nobody"), ("Z\udcff", "Nobody")],
    ids=["the host", "a stranger", "too long", "not text"],
)
def test_removing_the_wrong_name_is_refused(name, refusal):
    world = lobby()
    assert refusal in world.host.ask(m.Remove(name))
    assert world.host.session.online


def test_a_late_arrival_watches_this_game_and_is_seated_in_the_next():
    world = World(rules=ONE_HAND_EACH, pace=1).begin()
    late = world.join(Player("Dev", bot=world.host.player.bot))
    assert (late.session.seat_number, late.session.ledger.head) == (None, world.ledger.head)
    world.finish().host.ask(m.Rematch())
    world.play()
    assert (late.report().owner, late.report().verdict) == (3, "fair")


def test_a_rematch_is_a_new_game_with_the_same_keys():
    world = World(rules=ONE_HAND_EACH).play()
    first = world.ledger
    assert world.host.ask(m.Rematch()) is None
    assert world.clients[2].session.status.game is None
    second = world.play().ledger
    assert second.id != first.id
    assert (second.start.host_key, second.start.seats) == (first.start.host_key, first.start.seats)
    assert [len(client.disk.records) for client in world.clients] == [2, 2, 2]


def test_a_player_who_missed_the_end_gets_it_even_after_the_rematch():
    world = World(rules=ONE_HAND_EACH, pace=1).begin()
    ben = world.clients[1]
    ben.cut()
    world.finish().host.ask(m.Rematch())
    assert names(world.host) == ["Ann", "Chloé"]
    ben.connect()
    world.settle()
    assert ben.session.ledger.phase == "ended"
    assert names(ben) == ["Ann", "Chloé", "Ben"]


def test_a_watcher_is_told_no_cards_and_has_a_fair_record():
    world = World(rules=ONE_HAND_EACH, pace=1)
    wyn = watcher(world)
    world.begin()
    assert wyn.session.ledger.hand.cards == {}
    world.finish()
    assert (wyn.report().owner, wyn.report().verdict) == (None, "fair")


def test_a_tables_offer_says_who_hosts_how_many_sit_and_the_rules():
    world = lobby(rules=Rules(chips=7))
    watcher(world)
    offer = world.hub.offer()
    assert (offer.host, offer.players, offer.rules) == ("Ann", 3, "standard with house rules")
    assert (offer.key, offer.private, offer.playing) == (world.key.public, False, False)
    assert world.begin().hub.offer().playing
