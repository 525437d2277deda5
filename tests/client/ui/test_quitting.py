"""Guests and hosts can stop playing in several ways, and the others are told which."""

import pytest

from client.bots import normal
from client.session.session import Player
from protocol.game.rules import Rules
from tests.client.ui.viewer import Viewer


def test_a_guest_who_quits_can_wait_for_the_proof_so_that_the_record_is_whole(guest_on_turn):
    guest_on_turn.press("q", "w")
    assert not guest_on_turn.sitting.done
    guest_on_turn.world.wait(1000, until=lambda: guest_on_turn.sitting.done)
    assert guest_on_turn.client.report().verdict == "fair"


def test_a_guest_who_quits_at_once_has_left_before_the_program_ends(guest_on_turn):
    assert not guest_on_turn.press("q", "n").sitting.done
    assert guest_on_turn.press("q", "y").sitting.done
    assert guest_on_turn.world.ledger.game.departed == {1: "left"}


@pytest.mark.parametrize(
    ("key", "others_see", "program_ends"),
    [
        ("p", "paused the game", True),
        ("e", "ended the game early", True),
        ("h", "Ann left the game", False),
    ],
)
def test_the_others_are_told_how_the_host_quit(key, others_see, program_ends):
    host = Viewer.hosting(3).go_to("turn")
    other = Viewer(host.world, host.world.clients[1])
    host.press("q", key)
    assert others_see in other.text()
    assert host.sitting.done == program_ends


def test_one_key_skips_to_the_end_when_only_bots_are_in():
    viewer = Viewer.hosting(1)
    for name in ("Bolt", "Cog"):
        viewer.world.join(Player(name, "bot", bot=normal.choose))
    viewer.go_to("turn").press("q", "h")
    assert "f skip to the end" in viewer.text()
    assert viewer.press("f").sitting.stage == "end"


def test_a_host_who_stopped_playing_can_join_in_again_for_the_rematch():
    viewer = Viewer.hosting(3, rules=Rules(chips=1)).go_to("turn").press("q", "h")
    assert "j join in" in viewer.go_to("end").press("r").text()
    assert "j join in" not in viewer.press("j").text()
    assert viewer.press("enter").session.in_play
