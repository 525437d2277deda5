"""The real command is played in a real pseudo-terminal, and read off its screen."""

import re

from tests.client.ui.window import LEFT, RIGHT
from tests.processes import run
from tests.simulation import World


def test_a_hand_is_played_by_keys_and_mouse_and_read_off_the_screen(window, tmp_path):
    ann = window("ann", "play", "--bots", "1", "--pace", "0.01", "--chips", "20")
    # A 31 can end a hand at any moment, so go on until one hand has had a whole turn of ours.
    discarded = False
    while True:
        seen = ann.expect(r"d draw.*h hint|1 \w+\W .*4 \w+\W .*h hint|Enter next hand")[0]
        if seen.startswith("d draw"):
            ann.expect(r"\d+ (in \w+|for three)")
            if discarded:
                ann.press("d")
            else:
                ann.click("stock")
            ann.expect(r"leaves +\d+")
        elif seen.startswith("1 "):
            ann.press("4")
            ann.expect_gone(r"Now discard|4 \w+\W +h hint")
            discarded = True
        elif discarded:
            break
        else:
            ann.press("\r")
            ann.expect_gone("Enter next hand")
    ann.expect(r"(?s)(pays?|owes?|Nobody wins).*You.*Bolt")
    assert "\a" in ann.written
    ann.press("qy")
    assert ann.exit_code() == 0
    assert run(tmp_path / "ann", "verify").returncode == 0


def test_the_screen_follows_the_window_when_it_is_resized(pair):
    ann, _ = pair
    ann.screen.resize(12, 40)
    ann.screen.reset()
    ann.child.setwinsize(12, 40)
    ann.expect(r"(?s)\A Thirty-One +\n.*House rules.*Enter start.*q quit")
    assert "│" not in ann.text


def test_a_dumb_terminal_gets_plain_mode(window):
    ann = window("ann", "play", "--quiet", "--chips", "20", TERM="dumb")
    ann.expect("Hand 1")
    ann.press("quit yes\r")
    assert ann.exit_code() == 0
    assert not re.search("[\x1b\a]", ann.written)


def test_an_encoding_without_the_symbols_gets_ascii(window):
    ann = window("ann", "play", "--name", "Chloé", PYTHONIOENCODING="ascii")
    ann.expect(r"(?s)-{40}.*\+-----\+")
    ann.press("qy")
    assert ann.exit_code() == 0
    assert ann.written.isascii()


def test_replay_steps_forward_and_back_on_the_table(window, tmp_path):
    record = tmp_path / "game.t31"
    record.write_bytes(World(1).play().host.record)
    ann = window("ann", "replay", str(record), "--hand", "2")
    ann.expect(r"Hand 2 of 8, move 0 of")
    ann.press(RIGHT * 2)
    ann.expect(r"(?s)discarded.*Hand 2 of 8, move 2 of")
    ann.press(LEFT * 3)
    ann.expect(r"(?s)pay.*Hand 1 of 8, the showdown")
    ann.press("q")
    assert ann.exit_code() == 0


def test_a_first_game_asks_for_a_name_gives_tips_until_told_not_to_and_can_be_left(
    window, tmp_path
):
    ann = window("ann", "play", "--bots", "1", "--chips", "20", "--pace", "0.01", first_time=True)
    ann.expect(r"What is your name\? \(or press Enter for pat\)")
    ann.press("Ann\r")
    ann.expect(r"(?s)Tip: .*q quit")
    ann.press("i")
    ann.expect(r"(?s)\A(?!.*Tip:).*q quit")
    ann.press("qp")
    assert ann.exit_code() == 0
    assert "thirtyone play --resume" in ann.written
    records = set(tmp_path.rglob("*.t31"))
    ann = window("ann", "play")
    ann.expect(r"against bots was left unfinished")
    ann.press("y\r")
    ann.expect("d draw|Enter next")
    assert set(tmp_path.rglob("*.t31")) == records  # A new game would have a new record.
    assert not re.search("Tip:|What is your name", ann.written)


def test_red_suits_are_red_on_the_linux_console(window):
    ann = window("ann", "play", "--pace", "0.01", "--bots", "9", TERM="linux")

    def colours_of_red_suits():
        cells = (cell for row in ann.screen.buffer.values() for cell in row.values())
        return {cell.fg for cell in cells if cell.data in ("♥", "♦")}

    ann.until(lambda: "red" in colours_of_red_suits())
