"""When a host shuts Ben out and blames his network, his own computer says what really happened."""

import json

import pytest

from protocol.wire import messages as m
from tests.client.session.scenes import (
    RULES,
    BensScreen,
    begin_and_play_to_bens_turn,
    play_to_the_end,
)

EXIT_UNPROVEN = 3


def test_being_told_busy_again_and_again_is_reported_as_the_hosts_doing(host):
    screen = BensScreen(host.ben)
    for _ in range(3):
        host.connect()
        host.send(m.Goodbye("busy", "Bad Wi-Fi."))
    assert "That is the host's doing, not the network's" in screen.text


@pytest.mark.parametrize(
    ("phase", "explanation"),
    [
        (
            "commit",
            "you were connected and sent your part of the shuffle, and the host left it out",
        ),
        (
            "reveal",
            "you were connected and sent your part of the shuffle, and the host left it out",
        ),
    ],
)
def test_being_left_out_is_told_from_this_computers_own_log(host, run, home, phase, explanation):
    host.begin(RULES)
    host.go_to(phase)
    host.go_on(without_ben=True)
    play_to_the_end(host)
    result = run("verify")
    assert result.exit_code == EXIT_UNPROVEN
    assert f"hand 1: {explanation}" in result.text
    assert "This computer's own notes" in result.text

    # The log only explains. Without it the explanation is gone, and the findings are the same.
    findings = json.loads(run("verify", "--json").text)["findings"]
    next(home.glob("records/*.account")).unlink()
    assert explanation not in run("verify").text
    assert json.loads(run("verify", "--json").text)["findings"] == findings


def test_a_move_imposed_with_no_warning_is_told_too(host, run):
    begin_and_play_to_bens_turn(host)
    host.go_on(without_ben=True)
    assert "you were connected, but the host's computer moved for you" in run("verify").text
