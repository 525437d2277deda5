"""Other keyboards, chords and mice: raw bytes through prompt_toolkit, at a simulated table."""

import asyncio
import io
import random
import re

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output.vt100 import Vt100_Output

from client.ui.screen.terminal import Terminal
from client.ui.terminal.keyboards import meant
from client.ui.words.glyphs import GLYPHS, Looks
from protocol.support.text import called, check_name, clean, comparable
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer

LETTERS = "dtksy1234bqprxzlgwn"


class Wire(DummyInput):
    def __init__(self):
        self.keys = []
        self.parser = Vt100Parser(self.keys.append)

    def read_keys(self):
        keys, self.keys[:] = list(self.keys), []
        return keys

    def flush_keys(self):
        self.parser.flush()
        return self.read_keys()


async def send(viewer, presses, cut=lambda press: 0):
    """Each press after a pause, in the two reads that `cut` makes of it."""
    output = Vt100_Output(io.StringIO(), lambda: Size(24, 80), "xterm-256color")
    with create_app_session(wire := Wire(), output):
        app = Terminal(viewer.screen.draw, viewer.screen.press, None, Looks(), viewer.screen).app
        app.timeoutlen = None
        with set_app(app):
            for press in presses:
                viewer.world.now += 0.3
                app.renderer.render(app, app.layout)
                for part in (press[: (at := cut(press))], press[at:]):
                    wire.parser.feed(part)
                    app.key_processor.feed_multiple(app.input.read_keys())
                app.key_processor.feed_multiple(app.input.flush_keys())
                app.key_processor.process_keys()
                viewer.world.settle()
        await asyncio.sleep(0)


def accident(dice):
    key, modifier = dice.choice(LETTERS + "\r"), dice.randint(3, 8)
    place = dice.randint(1, 80), dice.randint(1, 24)
    text = "".join(dice.choices(LETTERS + " ", k=8))
    chords = [
        f"\x1b{key}",
        f"\x1b\x1b{key}",
        f"\x1b[{ord(key)};{modifier}u",
        f"\x1b[27;{modifier};{ord(key)}~",
        f"\x1b[{dice.randint(11, 34)};{modifier}~",
        f"\x1b[1;{modifier}{dice.choice('ABCDEPQS')}",
        f"\x1bO{dice.choice('Mjklmnopqrstuvwxy')}",
        f"\x1b[[{dice.choice('BCDE')}",
        "\x1b]11;rgb:dddd/1234/bbbb\x1b\\",
        "\x1b[?62;1;4c",
        "\x1b[<{};{};{}M".format(dice.choice([1, 2, 4, 8, 16, 32, 128, 129]), *place),
        "\x1b[M" + dice.choice('!"$(0') + "".join(chr(32 + n) for n in place),
        f"\x1b[200~{text}\r{text}\x1b[201~",
    ]
    in_chat = ["c", text, dice.choice(chords), text, dice.choice(["\r", "\x1b", f"\r{text}"])]
    return dice.choice([[dice.choice(chords)]] * 3 + [in_chat])


@pytest.mark.parametrize("stage", ["lobby", "turn", "discard"])
async def test_no_chord_other_button_paste_or_chat_makes_a_move_or_gives_an_order(stage):
    viewer, dice, done = Viewer.hosting().go_to(stage), random.Random(stage), []
    perform = viewer.controls.perform
    viewer.controls.perform = lambda command: done.append(command.split()[0]) or perform(command)
    presses = [press for _ in range(120) for press in accident(dice)]
    await send(viewer, presses, lambda press: dice.randint(0, len(press)))
    assert set(done) == {"say"}
    await send(viewer, [{"lobby": "b", "turn": "d", "discard": "1"}[stage]])
    assert done[-1] == {"lobby": "bot", "turn": "draw", "discard": "discard"}[stage]


@pytest.mark.parametrize(
    ("presses", "left"),
    [
        (["did it?", "\x7f", "!"], "did it!"),
        (["bc", "\x1b[H", "a", "\x05", "d"], "abcd"),
        (["one two", "\x17", "six", "\x01", "\x1b[3~"], "ne six"),
        (["one two", "\x1bb", "\x15"], "two"),
        (["\ud83d", "\ude00"], "😀"),
        (["x" * 300], "x" * 200),
    ],
)
async def test_chat_is_edited_as_any_other_line_is(presses, left):
    await send(viewer := Viewer.hosting(), ["c", *presses])
    assert viewer.screen.line.text == left


def test_a_key_means_what_is_in_its_place_on_a_us_keyboard():
    assert {meant(typed) for typed in "вВδגيیㅇกｄD"} == {"d"}
    for row in ("&é\"'", "+ěšč", "۱۲۳۴", "١٢٣٤", "１２３４", "१२३४"):
        assert "".join(map(meant, row)) == "1234"
    assert meant("²") == "²"


@pytest.mark.parametrize("key", ["ß", "c-g", "f24"])
def test_a_key_that_means_nothing_gets_a_hint(key):
    assert "That key does nothing here." in Viewer.hosting().go_to("turn").press(key).text()


@pytest.mark.parametrize("line", ["k thanks", "take your time", "d'oh", "draw!", "help me", "s up"])
def test_only_a_whole_command_acts_in_plain_mode(line):
    viewer = Viewer.hosting().go_to("turn")
    before = viewer.session.ledger.position_hash
    assert re.search(r"\bsay\b", Typist(viewer.client).type(line))
    assert viewer.session.ledger.position_hash == before


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "അവന്\u200d"])
def test_a_name_keeps_the_joiners_that_spell_it(name):
    assert called(check_name(name)) == name
    assert comparable(name) == comparable(re.sub("[\u200c\u200d]", "", name))


def test_a_joiner_that_spells_nothing_is_removed():
    assert clean("A\u200cnn\u200d \u200cعلی\u200c \u202eb") == "Ann علی b"


def test_the_classic_console_gets_only_glyphs_that_its_fonts_have():
    spelt = Looks(classic=True).spell(GLYPHS)
    assert len(spelt) == len(GLYPHS)
    assert set(spelt.encode("cp437", "ignore").decode("cp437")) | set("♣♦♥♠●○►…×→←↑↓") == set(spelt)
