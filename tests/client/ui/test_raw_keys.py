"""What keyboards, mice and shells really send, through a real pseudo-terminal."""

import re
import signal

import pytest

from tests.client.ui.test_terminal import pair, pytestmark, window  # noqa: F401
from tests.processes import ON_LOOPBACK

# ruff: noqa: F811


@pytest.fixture
def mover(pair):
    """Whoever has the first turn, and the other."""
    ann, ben = pair
    ann.press("\r")
    while not (found := ann.expect(r"(d draw)|Ben's turn|(Enter next hand)"))[1]:
        if not found[2]:
            ben.expect("d draw")
            return ben, ann
        for player in pair:
            player.expect("Enter next hand")
            player.press("\r")
        ann.expect(r"(?s)\A(?!.*Enter next hand)")
    return ann, ben


@pytest.mark.parametrize("chord", ["\x1bd", "\x1b[100;3u", "\x1b[27;3;100~"])
def test_alt_d_in_chat_is_one_key_and_the_line_is_edited_at_a_real_cursor(mover, chord):
    mover, other = mover
    mover.press(f"cxell oops\x17\x7f{chord}o\x01\x1b[3~h\x1b[C\x1b[C\x1b[D")
    mover.expect("Say: hello")
    row = next(y for y, line in enumerate(mover.screen.display) if "Say: hello" in line)
    cursor = mover.screen.cursor
    mover.until(lambda: (cursor.x, cursor.y, cursor.hidden) == (len(" Say: he"), row, False))
    mover.press("\r")
    other.expect('"hello"')
    assert "drew" not in other.text


def test_only_the_main_button_clicks(mover):
    mover, other = mover
    for button in (1, 2, 4, 16):
        mover.click("stock", button)
    mover.press("cdone\r")
    other.expect('"done"')
    assert "drew" not in other.text


def test_russian_and_french_keyboards_play(mover):
    mover, other = mover
    mover.press("в")
    first = mover.expect(r"1 (\w+\W) .*4 \w+\W .*h hint")[1]
    mover.press("&")
    other.expect(f"discarded {re.escape(first)}|31")


def test_the_lobby_leaves_the_mouse_free_to_select_the_join_command(pair):
    ann, _ = pair
    assert "\x1b[?1000h" not in ann.written
    ann.press("\r")
    ann.until(lambda: "\x1b[?1000h" in ann.written)


def test_red_suits_are_red_on_the_linux_console(window):
    ann = window("ann", "play", "--pace", "0.01", "--bots", "9", TERM="linux")

    def reds():
        cells = (cell for row in ann.screen.buffer.values() for cell in row.values())
        return {cell.fg for cell in cells if cell.data in ("♥", "♦")}

    ann.until(lambda: "red" in reds())


@pytest.mark.parametrize("how", ["ctrl-z", "SIGTSTP", "SIGSTOP"])
def test_a_suspended_program_gives_the_terminal_back_and_redraws_when_continued(window, how):
    ann = window("ann", "host", *ON_LOOPBACK, script=JOB)
    ann.expect("q quit")
    if how == "ctrl-z":
        ann.press("\x1a")
    else:
        ann.signal(getattr(signal, how))
    ann.until(lambda: "waiting" in ann.written)
    if how != "SIGSTOP":
        assert "suspended: icanon" in ann.written
        assert ann.written.rfind("\x1b[?1049h") < ann.written.rfind("\x1b[?1049l")
    ann.screen.reset()
    ann.press("\n")
    ann.expect("q quit")
    ann.press("b")
    ann.expect("Seated: 2")


JOB = """
set -m; echo "tty $(tty)"
sh -c 'echo "pid $$"; exec "$@"' sh "$@"
echo "suspended: $(stty -a | grep -o -- '-*icanon')"; stty sane; echo waiting; read -r _; fg
"""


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
