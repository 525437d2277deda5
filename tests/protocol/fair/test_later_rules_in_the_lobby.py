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
    assert "The rules are now: scat." in ann.type("rules blitz")


def test_the_editor_has_groups_and_the_lobby_only_what_differs():
    viewer = Viewer.hosting(rules=Rules(deck=32, hands=5))
    assert "Rules: standard, deck 32, hands 5 " in viewer.text()
    text = viewer.press("r").text(80, 40)
    assert text.index("Knocking") < text.index("opening-knock") < text.index("Paying")
