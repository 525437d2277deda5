"""House rules are shown and chosen as sentences, and the table hears only the editor's result."""

import re

import pytest

from client.session.session import Player
from client.ui.words.rules import meaning
from protocol.game.rules import PRESETS, SETTINGS, Rules
from protocol.wire import messages
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.host.tables import lobby

# A code of one word, such as `chips`, is also plain English, so only the others can be told apart.
CODES = {
    code
    for setting in SETTINGS.values()
    for code in (setting.name, *map(str, setting.values))
    if re.search("[a-z]-[a-z]", code)
}


@pytest.fixture
def world():
    return lobby()


@pytest.fixture
def ann(world):
    """This is the host's screen, with the editor open."""
    return Viewer(world, world.host).press("r")


@pytest.fixture
def ben(world):
    """This is a guest in plain mode, who has heard all about the lobby."""
    ben = Typist(world.clients[1])
    world.host.ask(messages.SetOptions("normal", 600))
    ben.type()
    return ben


def test_the_editor_leads_with_the_rules_that_are_often_changed(ann):
    assert [line.strip() for line in ann.lines()[2:6]] == [
        "▶ Everyone starts with 3 chips.",
        "You don't play for money.",
        "With no chips left you play on, until you lose again.",
        "Three of a kind scores 30.",
    ]


def test_guests_hear_nothing_until_the_editor_closes_and_then_hear_it_once(ben, ann):
    assert "Everyone starts with 5 chips." in ann.press("right", "right").text()
    assert ben.type() == ""
    ann.press("enter")
    told = ben.type()
    assert told.count("The rules have changed.") == 1
    assert "Everyone starts with 5 chips." in told
    assert "4 chips" not in told


def test_a_stake_that_is_typed_in_the_editor_also_waits_until_it_closes(ben, ann):
    ann.press("right", "down", "right", *"0.25", "enter")
    assert "at 0.25 for each chip" in ann.text()
    assert ben.type() == ""
    ann.press("enter")
    told = ben.type()
    assert told.count("The rules have changed.") == 1
    assert "each loser pays the winner 1.00." in told


def test_nothing_is_sent_if_every_change_was_taken_back(world, ann, monkeypatch):
    sent = []
    monkeypatch.setattr(world.host.session, "request", sent.append)
    ann.press("right", "left", "enter")
    assert "Enter start" in ann.text()
    assert sent == []


def every_value_of(setting):
    """Yield rules in which `setting` has an effect, for each value that the editor offers."""
    base = next(rules for rules in PRESETS.values() if setting.used_by(rules))
    for value in setting.values or ("0.25",):
        yield base.changed({setting.name: value})


def assert_shows_no_code(text, setting, rules):
    # The name of the preset that has no chips happens to be spelt like the code of its goal.
    text = text.replace("Highest-wins rules", "")
    assert [code for code in CODES if code in text] == []
    assert f"{setting.name} {setting.of(rules)}" not in text


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_the_lobby_and_the_editor_show_no_code(setting, world, ben):
    ann = Viewer(world, world.host)
    for rules in every_value_of(setting):
        assert world.host.ask(messages.SetRules(rules)) is None
        assert_shows_no_code(ann.text(200, 50), setting, rules)
        assert_shows_no_code(ben.type("table"), setting, rules)
        editor = ann.press("r").text(200, 50)
        assert meaning(setting.name, setting.of(rules)) in editor
        assert_shows_no_code(editor, setting, rules)
        ann.press("enter")


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_the_question_about_a_late_change_shows_no_code(setting):
    for rules in every_value_of(setting):
        world = lobby(rules=Rules(chips=7, hands=9, stake="2"))
        dev = Viewer(world, world.join(Player("Dev")))
        world.wait(10)
        world.host.ask(messages.SetRules(rules))
        world.begin()
        question = dev.text(200, 50)
        assert "The rules have changed since you last saw them." in question
        assert_shows_no_code(question, setting, rules)
