"""Chords, mice and pastes go as raw text through prompt_toolkit, at a simulated table."""

import asyncio
import io
import random

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output.vt100 import Vt100_Output

from client.ui.screen.terminal import Terminal
from client.ui.words.glyphs import Looks
from tests.client.ui.viewer import Viewer

ACTION_KEYS = "dtksy1234bqprxzlgwn"


class RawInput(DummyInput):
    """This input gives prompt_toolkit the keys that it parses from text fed to `parser`."""

    def __init__(self):
        self.keys = []
        self.parser = Vt100Parser(self.keys.append)

    def read_keys(self):
        keys = list(self.keys)
        self.keys.clear()
        return keys

    def flush_keys(self):
        self.parser.flush()
        return self.read_keys()


async def send(viewer, presses, split_at=lambda press: 0):
    """Send each press after a pause. A press arrives in two reads, divided at `split_at(press)`."""
    raw_input = RawInput()
    output = Vt100_Output(io.StringIO(), lambda: Size(24, 80), "xterm-256color")
    with create_app_session(raw_input, output):
        app = Terminal(viewer.screen.draw, viewer.screen.press, None, Looks(), viewer.screen).app
        app.timeoutlen = None
        with set_app(app):
            for press in presses:
                viewer.world.now += 0.3
                app.renderer.render(app, app.layout)
                split = split_at(press)
                for part in (press[:split], press[split:]):
                    raw_input.parser.feed(part)
                    app.key_processor.feed_multiple(app.input.read_keys())
                app.key_processor.feed_multiple(app.input.flush_keys())
                app.key_processor.process_keys()
                viewer.world.settle()
        await asyncio.sleep(0)


def accident(dice):
    """Return presses that have action keys in them, but by which nobody means an action."""
    key = dice.choice(ACTION_KEYS + "\r")
    modifier = dice.randint(3, 8)
    x = dice.randint(1, 80)
    y = dice.randint(1, 24)
    text = "".join(dice.choices(ACTION_KEYS + " ", k=8))
    sequences = [
        # Alt and other modifiers with a key, as various terminals send them.
        f"\x1b{key}",
        f"\x1b\x1b{key}",
        f"\x1b[{ord(key)};{modifier}u",
        f"\x1b[27;{modifier};{ord(key)}~",
        # Function keys, arrows, and the keypad with a modifier.
        f"\x1b[{dice.randint(11, 34)};{modifier}~",
        f"\x1b[1;{modifier}{dice.choice('ABCDEPQS')}",
        f"\x1bO{modifier}{dice.choice('Mjklmnopqrstuvwxy')}",
        f"\x1b\x1bO{dice.choice('Mjklmnopqrstuvwxy')}",
        f"\x1b[[{dice.choice('BCDE')}",
        # A terminal's answers about its colour and its model.
        "\x1b]11;rgb:dddd/1234/bbbb\x1b\\",
        "\x1b[?62;1;4c",
        # Anything that a mouse does but a plain click, in the new and the old encoding.
        f"\x1b[<{dice.choice([1, 2, 4, 8, 16, 32, 128, 129])};{x};{y}M",
        "\x1b[M" + dice.choice('!"$(0') + chr(32 + x) + chr(32 + y),
        # A paste.
        f"\x1b[200~{text}\r{text}\x1b[201~",
    ]
    in_chat = ["c", text, dice.choice(sequences), text, dice.choice(["\r", "\x1b", f"\r{text}"])]
    alone = [dice.choice(sequences)]
    return dice.choice([alone, alone, alone, in_chat])


def record_actions(viewer):
    """Return a list that gains the name of each action that the viewer's screen performs."""
    actions = []
    perform = viewer.controls.perform

    def record_and_perform(command):
        actions.append(command.split()[0])
        return perform(command)

    viewer.controls.perform = record_and_perform
    return actions


@pytest.mark.parametrize(
    ("stage", "real_key", "its_action"),
    [("lobby", "b", "bot"), ("turn", "d", "draw"), ("discard", "1", "discard")],
)
async def test_no_chord_other_button_paste_or_chat_makes_a_move_or_gives_an_order(
    stage, real_key, its_action
):
    viewer = Viewer.hosting().go_to(stage)
    actions = record_actions(viewer)
    dice = random.Random(stage)
    presses = [press for _ in range(120) for press in accident(dice)]
    await send(viewer, presses, split_at=lambda press: dice.randint(0, len(press)))
    assert set(actions) == {"say"}
    await send(viewer, [real_key])
    assert actions[-1] == its_action


@pytest.mark.parametrize(
    ("presses", "line"),
    [
        (["did it?", "\x7f", "!"], "did it!"),
        (["bc", "\x1b[H", "a", "\x05", "d"], "abcd"),
        (["one two", "\x17", "six", "\x01", "\x1b[3~"], "ne six"),
        (["one two", "\x1bb", "\x15"], "two"),
        (["\ud83d", "\ude00"], "😀"),
        (["x" * 300], "x" * 200),
    ],
)
async def test_chat_is_edited_as_any_other_line_is(presses, line):
    viewer = Viewer.hosting()
    await send(viewer, ["c", *presses])
    assert viewer.screen.line.text == line


@pytest.mark.parametrize("split", range(3))
async def test_the_keypad_types_and_enters_in_application_mode(split):
    viewer = Viewer.hosting()
    actions = record_actions(viewer)
    keypad = [f"\x1bO{letter}" for letter in "pqrstuvwxyjklmnoX"]
    await send(viewer, ["c", *keypad], split_at=lambda press: split)
    assert viewer.screen.line.text == "0123456789*+,-./="
    await send(viewer, ["\x1bOM"], split_at=lambda press: split)
    assert actions == ["say"]


async def test_a_digit_of_the_keypad_discards_in_application_mode():
    viewer = Viewer.hosting().go_to("discard")
    actions = record_actions(viewer)
    await send(viewer, ["\x1bOq"])
    assert actions == ["discard"]
