"""However the command stops, it restores a real pseudo-terminal and keeps what can be resumed."""

import signal

import pytest

from tests.client.ui.window import CTRL_C, CTRL_D
from tests.processes import ON_LOOPBACK, run


@pytest.mark.parametrize(
    ("how", "code", "seat_is_kept"),
    [("quit", 0, False), ("ctrl-c", 130, True), ("sigterm", 143, True)],
)
def test_the_terminal_is_restored_however_a_player_stops(pair, how, code, seat_is_kept):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    if how == "sigterm":
        ben.signal(signal.SIGTERM)
    else:
        ben.press("qy" if how == "quit" else CTRL_C)
    assert ben.exit_code() == code
    assert ("Your seat is kept" in ben.written) == seat_is_kept


def test_the_terminal_is_restored_after_a_lost_host(pair):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    ann.signal(signal.SIGKILL)
    ben.expect("Reconnecting")
    ben.press("qy")
    assert ben.exit_code() == 0


def test_ctrl_c_on_the_host_pauses_the_game_and_says_how_to_resume(pair):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    ann.press(CTRL_C)
    assert ann.exit_code() == 130
    assert "thirtyone host --resume" in ann.written
    ben.expect("The host paused the game")


def test_a_closed_lobby_sends_its_guests_back_to_their_shells(pair):
    ann, ben = pair
    ann.press("qy")
    assert ann.exit_code() == 0
    assert ben.exit_code() == 0
    assert "The host closed the table." in ben.written


def test_ctrl_c_pauses_a_game_against_bots_and_says_how_to_carry_on(window):
    ann = window("ann", "play", "--chips", "20")
    ann.expect(r"Hand 1\.")
    ann.press(CTRL_C)
    assert ann.exit_code() == 130
    assert "Your game is paused" in ann.written
    assert ann.written.count("thirtyone play --resume") == 1
    window("ann", "play", "--resume").expect("hand 1")


def test_a_game_against_bots_that_is_ended_on_purpose_has_a_whole_record(window, tmp_path):
    ann = window("ann", "play", "--chips", "20")
    ann.expect(r"(?s)d draw.*q quit")
    ann.press("qy")
    assert ann.exit_code() == 0
    assert run(tmp_path / "ann", "verify").returncode == 0


def test_a_first_game_whose_window_is_closed_can_be_taken_up_with_its_tips(window, tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann" / "last.json").write_text('{"name": "pat"}')
    ann = window("ann", "play", "--bots", "1", "--chips", "20")
    ann.expect("Tip: ")
    ann.signal(signal.SIGHUP)
    assert ann.exit_code() == 129
    window("ann", "play", "--resume").expect("Tip: ")


def test_the_end_of_a_terminals_input_keeps_the_seat_in_plain_mode(window):
    ann = window("ann", "host", *ON_LOOPBACK, "--players", "2", "--chips", "20")
    ben = window("ben", "join", ann.join_address(), "--plain", "--name", "Ben")
    ben.expect("Hand 1")
    ben.press(CTRL_D)
    assert ben.exit_code() == 130
    assert "Your seat is kept" in ben.written
    assert "Ben left" not in ann.expect(r"(?s).*Ben is away.*")[0]


@pytest.mark.parametrize(("answer", "then"), [("y", "hand 1"), ("n", "Seated: 1")])
def test_a_plain_host_offers_to_resume_a_recent_game(window, pair, answer, then):
    ann, ben = pair
    ann.press("\r")
    ben.expect("hand 1")
    ann.signal(signal.SIGKILL)
    ann.expect("finished")
    ann = window("ann", "host", *ON_LOOPBACK)
    ann.expect(r"left unfinished 1 minute ago\. Resume it\?")
    ann.press(f"{answer}\r")
    ann.expect(then)
