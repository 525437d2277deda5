"""The lobby shows rules that the first release lacks, and says who cannot play them."""

from client.session.session import Player
from protocol.game.rules import NEWER_RULES, Rules
from protocol.wire.compat import EXTENSIONS
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.simulation import World


def test_the_host_is_told_who_cannot_play_a_rule(monkeypatch):
    world = World(1, seats=1, bot=None)
    without_newer_rules = tuple(set(EXTENSIONS) - set(NEWER_RULES))
    monkeypatch.setattr("client.session.channel.EXTENSIONS", without_newer_rules)
    world.join(Player("Ben"))
    world.settle()
    ann = Typist(world.host)
    assert "Ben would need a newer thirtyone for that rule (deck 32)" in ann.type("rules deck 32")
    assert "The rules have changed." in ann.type("rules blitz")
    assert world.host.session.status.rules == Rules.preset("scat")


def test_the_editor_has_groups_and_the_lobby_only_what_differs():
    viewer = Viewer.hosting(rules=Rules(deck=32, hands=5))
    lobby = viewer.text(200, 50)
    assert "The 2s to 6s are left out of the deck." in lobby
    assert "The game ends after 5 hands" in lobby
    assert "knock" not in lobby
    text = viewer.press("r").text(80, 50)
    assert text.index("rules: knocking") < text.index("always get a last turn")
    assert text.index("always get a last turn") < text.index("rules: paying")
