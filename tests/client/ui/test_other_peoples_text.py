"""Names and chat stay text: on the screen, in plain mode, in `verify` and in file names."""

import re
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from client.bots import normal
from client.session.session import Player
from client.ui.plain.console import Console
from client.ui.terminal.output import Output
from client.ui.words.glyphs import Looks
from host import requests, roster
from protocol.game.rules import Rules
from protocol.support.errors import BadInput
from protocol.support.text import cells, check_name, clean, fit_name, slug
from protocol.wire import messages
from tests.client.ui.layout import STAGES, assert_sound
from tests.client.ui.viewer import Viewer, paint
from tests.simulation import World
from thirtyone_net.cli import main

NASTY = [
    "\x1b[2J\x1b]0;pwn\a",
    "a\nFAIR\r\x9b31m",
    "\u202egnp\u2066\u200f",
    "<b>{0}%s&amp;",
    "日本語👩\u200d👩\u200d👧🇫🇷",
    "e\u0301\u0302\u0303\u0304\u0305☝\ufe0f👍🏽",
    "../../CON",
]
UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069]")
SHORT = Rules().changed({"chips": 1, "out-when": "none-left"})


@pytest.fixture(params=["honest", "careless"])
def host(request, monkeypatch):
    """A careless host passes on names and chat just as they came."""
    if request.param == "careless":
        monkeypatch.setattr(roster, "fit_name", lambda name, suffix="": name + suffix)
        monkeypatch.setattr(requests, "clean", lambda text: text)


def chatter(world):
    for client, text in zip(world.clients[1:], NASTY, strict=False):
        assert client.ask(messages.Say(text)) is None


def test_the_screen_keeps_its_layout_and_gets_no_codes_but_its_own(host):
    viewer = Viewer.hosting(len(NASTY) + 1, names=NASTY, rules=SHORT)
    chatter(viewer.world)
    assert "<b>{0}%s&amp;" in viewer.text()
    for stage in STAGES:
        viewer.go_to(stage)
        for size in ((40, 12), (80, 24)):
            assert not UNSAFE.search(assert_sound(viewer, *size))
            written = paint(viewer.screen.draw, *size)
            assert not re.search("\x1b]|\x1b\\[2J|[\a\x9b\u202e]", written)


def test_plain_mode_verify_and_replay_print_no_codes_and_no_forged_lines(host, tmp_path, capsys):
    world = World(seats=1, rules=SHORT)
    output = Output(sys.stdout)
    console = Console(world.host.sit(spoken=True), Looks(plain=True), output, None, None)
    for name in NASTY:
        world.join(Player(name, bot=normal.choose))
    chatter(world)
    world.play()
    console.show()
    output.drain()
    (record := tmp_path / "game.t31").write_bytes(world.host.record)
    for command in (["verify", "--hand", "1"], ["verify", "--json"], ["replay"]):
        assert main([*command, str(record), "--plain"]) == 0
    printed = capsys.readouterr().out
    assert "<b>{0}%s&amp;" in printed
    assert not UNSAFE.search(printed)
    assert not re.search("^FAIR(?!:)", printed, re.MULTILINE)


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("  Chloe\u0301 \t x ", "Chloé x"),
        ("a\x1b[31mb", "a[31mb"),
        ("\u202eabc", "abc"),
        ("Chloe\u200b\u0301", "Chloé"),
        ("👍🏽 🇫🇷", "👍 FR"),
        ("\u0301x", "x"),
        ("日本語", "日本語"),
    ],
)
def test_cleaning_keeps_what_can_be_read(text, cleaned):
    assert clean(text) == cleaned


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_any_text_makes_a_valid_name_and_file_name(text):
    name = fit_name(text, " 12")
    assert 1 <= cells(name) <= 16
    assert len(name.encode()) <= 64
    assert fit_name(name) == name
    assert not any(unicodedata.category(char).startswith("C") for char in name)
    assert re.fullmatch("[a-z0-9-]{1,16}", slug(text))


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 17, "日" * 9])
def test_a_name_that_is_empty_or_too_wide_is_refused(name):
    with pytest.raises(BadInput, match="1 to 16"):
        check_name(name)
