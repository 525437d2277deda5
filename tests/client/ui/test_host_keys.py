"""The host's keys run the table, in the lobby and during a game."""

from client.session.session import Player
from protocol.game.rules import Rules
from tests.client.ui.viewer import Viewer
from tests.host.tables import dealt
from tests.simulation import World


def test_the_host_adds_bots_removes_players_and_changes_rules_in_the_lobby():
    viewer = Viewer.hosting(3)
    viewer.press("b")  # Add a bot.
    viewer.press("x", "down", "enter", "y")  # Remove the second guest.
    assert [person.name for person in viewer.session.status.people] == ["Ann", "Ben", "Bolt"]

    viewer.press("r", *["down"] * 7, "right")  # Open the rules, and pick the next preset.
    viewer.press(*["up"] * 7, "right")  # Add a chip.
    viewer.press("down", "right")  # Begin to type a stake.
    assert "can't be 'lots'" in viewer.press(*"lots", "enter").text()
    viewer.screen.line.reset()
    viewer.press(*"0,25", "enter", "enter")
    expected = Rules.preset("markers").changed({"chips": 4, "stake": "0.25"})
    assert viewer.world.hub.table.options.rules == expected
    lobby = viewer.controls.view().lobby
    assert lobby.gist.startswith("4 chips each")
    assert "You are out when you can't pay what you owe." in lobby.gist
    assert lobby.gist.endswith("each loser pays the winner 1.00.")
    assert "House rules" in viewer.text()


def test_the_last_rules_are_offered_again():
    world = World(seats=1, bot=None)
    viewer = Viewer(world, world.host, last_rules=Rules.preset("highest"))
    assert "l last rules" in viewer.text()
    assert "Highest-wins rules" in viewer.press("l", "y").text()


def test_a_rematch_goes_back_to_the_lobby_and_seats_the_late_arrival():
    viewer = Viewer.hosting(2, rules=Rules().changed({"chips": 1})).go_to("turn")
    late = Viewer(viewer.world, viewer.world.join(Player("Zoe")))
    assert "You'll play in the next game" in late.text()
    assert "┃" not in late.text()
    viewer.go_to("end").press("r")
    assert "Seated: 3" in late.text()
    viewer.press("enter")
    assert late.session.seat_number == 2


def test_the_host_can_wait_longer_or_go_on_without_someone_who_is_away(on_turn):
    on_turn.world.clients[1].cut()
    assert (
        "Waiting for Ben to come back. If not, the computer plays for them. (59 s)"
        in on_turn.press("d", "4", "x", "escape").text()
    )
    assert "(119 s)" in on_turn.press("w").text()
    on_turn.press("enter").world.wait(2)
    assert "For Ben, the computer drew" in on_turn.text()


def test_the_host_is_asked_before_playing_for_someone():
    world = dealt()
    host = Viewer(world, world.host).press("p")
    assert world.to_move is world.clients[1]
    assert "y play for Ben" in host.text()
    host.press("y")
    world.wait(4)
    assert world.to_move is world.clients[2]
