"""A Windows program and a Linux program play at one table. `.ci/windows` provides the Python."""

import os

import pytest

from tests import processes
from tests.plain_play import HOST, play_by_typing, verified
from tests.thirtyone_net.people import assert_all_succeed

PYTHON = os.environ.get("THIRTYONE_WINDOWS_PYTHON")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not PYTHON, reason="run by .ci/windows")]


@pytest.mark.parametrize("on_windows", ["ann", "ben"])
def test_a_game_between_windows_and_linux_is_fair(start, monkeypatch, on_windows):
    def start_on_own_system(who, *args):
        with monkeypatch.context() as patch:
            if who == on_windows:
                command = "wine", PYTHON, "-m", "thirtyone_net"
                patch.setattr(processes, "seeded_command", lambda: command)
            return start(who, *args, PYTHONUTF8="0")

    ann = start_on_own_system("ann", *HOST, "--name", "Łucja", "--chips", "1")
    ben = start_on_own_system("ben", "join", ann.address(), "--name", "Ben")
    ann.expect("Ben sat down")
    ann.type("start")
    with ann.in_background(play_by_typing):
        play_by_typing(ben)
    ann.type("quit yes")
    assert_all_succeed(ann, ben)
    for player in (ann, ben):
        [record] = player.home.glob("records/*.t31")
        assert verified(player.home, record)["verdict"] == "fair"
        assert "Łucja" in player.output
