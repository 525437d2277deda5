"""The commands speak to a player without the words that only the program's authors know."""

import re

import pytest

from protocol.game.rules import SETTINGS, Rules
from tests.simulation import World
from thirtyone_net.cli import COMMANDS, main

PRIVATE_WORDS = re.compile(
    r"\b(stand-ins?|lend\w*|laps?|sittings?|keys?|sign(s|ed|atures?)?|commit\w*|accounts?"
    r"|stor(y|ies)|void\w*|(?<!--)seeds?|entry|entries|attempts?)\b",
    re.IGNORECASE,
)
CODES = [
    str(word)
    for name, setting in SETTINGS.items()
    for word in (name, *setting.values)
    if "-" in str(word)
]
"""The hyphenated codes of settings. The other codes are ordinary words, such as chips."""


def private_words_in(text):
    return [match[0] for match in PRIVATE_WORDS.finditer(text)]


@pytest.fixture(scope="module")
def interrupted_game():
    """Give Ben's record of a game with house rules, in which he was cut off for a hand."""
    world = World(1, rules=Rules(out_when="unable-to-pay", take_back="forbidden", stake="0.25"))
    return world.play_with_ben_away_for_hand_2().clients[1].record


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_no_help_needs_a_private_word(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    assert private_words_in(capsys.readouterr().out) == []


@pytest.mark.parametrize("command", ["host", "party", "join", "play"])
def test_help_leads_with_a_handful_of_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    opening, _ = capsys.readouterr().out.split("options that are rarely needed")
    assert 1 <= len(re.findall(r"--[a-z]", opening)) <= 7


@pytest.mark.parametrize(
    "call",
    [
        "verify",
        "verify --hand 1",
        "verify --hand 2",
        "games",
        "tally",
        "tally --season",
        "tables",
        "rules --out-when none-left --stand after-knock",
    ],
)
def test_no_output_needs_a_private_word_or_a_code(call, interrupted_game, thirtyone, save_record):
    path = save_record(interrupted_game)
    exit_code, text = thirtyone(*call.split())
    text = text.replace(str(path), "")
    assert exit_code in (0, 3)
    assert private_words_in(text) == []
    assert [code for code in CODES if code in text] == []
