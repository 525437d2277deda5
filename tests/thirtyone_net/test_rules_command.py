"""`thirtyone rules` explains how to play under the chosen rules."""

import pytest

from client.ui.words.how_to_play import how_to_play
from protocol.game.rules import SETTINGS, Rules
from thirtyone_net.cli import main


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_how_to_play_changes_with_every_value_of_every_setting(setting):
    base = Rules.preset("highest" if setting.only == "highest-wins" else "standard")
    values = setting.values or ("none", "0.25", "1")  # The stake has no list of values.
    texts = {str(how_to_play(base.changed({setting.name: value}))) for value in values}
    assert len(texts) == len(values)


def test_the_wordiest_rules_fit_one_screen(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "80")
    flags = "--stake 0.25 --take-back forbidden --knock-minimum 21 --first-turn-knock forbidden"
    assert main(["rules", *flags.split()]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) < 24
    assert max(map(len, lines)) < 80


def test_a_flag_can_be_spelled_with_underscores_and_capitals(capsys):
    assert main(["rules", "--Three_of_a_kind=30.5", "--plain"]) == 0
    assert "Three of a kind scores 30.5" in capsys.readouterr().out
