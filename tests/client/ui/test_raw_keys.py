"""What keyboards and mice really send works through a real pseudo-terminal."""

import re

import pytest

from tests.client.ui.window import BACKSPACE, CTRL_A, CTRL_W, DELETE, LEFT, MOUSE_ON, RIGHT
from tests.processes import ON_LOOPBACK


@pytest.fixture
def mover_and_other(pair):
    """These are the windows of whoever has the first turn, and of the other player."""
    ann, ben = pair
    ann.press("\r")
    while True:
        seen = ann.expect("d draw|Ben's turn|Enter next hand")[0]
        if seen == "d draw":
            return ann, ben
        if seen == "Ben's turn":
            ben.expect("d draw")
            return ben, ann
        # Someone was dealt 31, so this hand had no turns.
        for player in pair:
            player.expect("Enter next hand")
            player.press("\r")
        ann.expect_gone("Enter next hand")


@pytest.mark.parametrize("chord", ["\x1bd", "\x1b[100;3u", "\x1b[27;3;100~"])
def test_alt_d_in_chat_is_one_key_and_the_line_is_edited_at_a_real_cursor(mover_and_other, chord):
    mover, other = mover_and_other
    keys = [
        "c",
        f"xell oops{CTRL_W}{BACKSPACE}",  # This leaves "xell".
        f"{chord}o",
        f"{CTRL_A}{DELETE}h",
        f"{RIGHT}{RIGHT}{LEFT}",
    ]
    mover.press("".join(keys))
    mover.expect("Say: hello")
    row = next(y for y, line in enumerate(mover.screen.display) if "Say: hello" in line)
    cursor = mover.screen.cursor
    mover.until(lambda: (cursor.x, cursor.y, cursor.hidden) == (len(" Say: he"), row, False))
    mover.press("\r")
    other.expect('"hello"')
    assert "drew" not in other.text


def test_only_the_main_button_clicks(mover_and_other):
    mover, other = mover_and_other
    for button in (1, 2, 4, 16):
        mover.click("stock", button)
    mover.press("cdone\r")
    other.expect('"done"')
    assert "drew" not in other.text


def test_russian_and_french_keyboards_play(mover_and_other):
    mover, other = mover_and_other
    mover.press("в")
    first = mover.expect(r"1 (\w+\W) .*4 \w+\W .*h hint")[1]
    mover.press("&")
    other.expect(f"discarded {re.escape(first)}|31")


def test_the_lobby_leaves_the_mouse_free_to_select_the_join_command(pair):
    ann, _ = pair
    assert MOUSE_ON not in ann.written
    ann.press("\r")
    ann.until(lambda: MOUSE_ON in ann.written)


def test_plain_mode_keeps_a_half_typed_line_whole_and_a_spare_enter_starts_nothing(window, start):
    ann = window("ann", "host", *ON_LOOPBACK, "--name", "Ann", "--plain")
    address = ann.expect(r"(?s)thirtyone join (\S+).*Type bot")[1]
    ann.press("say good lu")
    ann.expect("say good lu")
    ben = start("ben", "join", address, "--name", "Ben")
    ann.expect(r"(?ms)^Ben sat down.*^say good lu +$")
    ann.press("ck\r\rk thanks\rsay still here\r")
    ben.expect('Ann: "good luck"')
    ben.expect('Ann: "still here"')
    ann.expect("To chat, type say")
    assert "Hand 1" not in ben.output
    assert "\x1b" not in ann.written
