"""Real processes that are stopped in the middle of a game, most with no chance to tidy up."""

import signal
import sys

import pytest

from tests.processes import ON_LOOPBACK, run
from tests.thirtyone_net.people import (
    LONG_GAME,
    assert_all_end_fairly,
    await_turn,
    four_cards,
    leave_it_to_the_bots,
    secrets_in,
    take_turn,
)


def draw(person):
    await_turn(person)
    person.type("draw")
    return four_cards(person)


def test_a_killed_client_has_its_seat_and_cards_back_by_running_the_same_command(start):
    host = start(
        "ann", "host", *ON_LOOPBACK, *LONG_GAME, "--no-seat", "--bots", 1, "--players", 2
    )
    join = ("ben", "join", host.address(), "--name", "Ben")
    ben = start(*join)
    cards = draw(ben)
    ben.kill()

    ben = start(*join)
    assert four_cards(ben) == cards
    ben.type("quit stay")
    assert_all_end_fairly(ben, host)
    assert secrets_in(ben.home) == secrets_in(host.home) == []


def test_a_killed_host_resumes_at_the_same_address_with_the_same_cards_and_bots(start):
    ann = start("ann", "host", *ON_LOOPBACK, "--pace", 0, "--bots", 1, "--players", 3, "--private")
    address, code = ann.address(), ann.expect(r"code (\d{6})")[1]
    cy = start("cy", "join", address, "--bot", "normal", THIRTYONE_CODE=code)
    cards = draw(ann)
    ann.kill()
    with next(ann.home.glob("tables/*.t31")).open("ab") as journal:
        journal.write(b"\0\0\1\0torn")

    ann = start("ann", "host", "--resume")
    assert ann.address() == address
    assert four_cards(ann) == cards
    leave_it_to_the_bots(ann)
    assert_all_end_fairly(ann, cy)
    assert secrets_in(ann.home) == secrets_in(cy.home) == []
    assert "no unfinished game" in run(ann.home, "host", "--resume").stderr


def test_a_paused_game_is_resumed_and_its_clients_come_back_by_themselves(start):
    ann = start("ann", "host", *ON_LOOPBACK, "--pace", 0, "--players", 2)
    cy = start("cy", "join", ann.address(), "--bot", "normal")
    cards = draw(ann)
    ann.type("quit pause")
    cy.expect("The host paused the game")
    assert ann.finish() == 0

    ann = start("ann", "host", "--resume")
    assert four_cards(ann) == cards
    ann.type("quit end")
    cy.expect("^FAIR")
    assert (ann.finish(), cy.finish()) == (0, 0)
    assert secrets_in(ann.home) == secrets_in(cy.home) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("stuck", ["while True: pass", "threading.Event().wait()"])
def test_a_stuck_bot_can_be_stopped_and_its_seat_taken_up_again(start, tmp_path, stuck):
    (bot := tmp_path / "stuck.py").write_text(
        f"import threading\ndef choose(*_):\n    print('thinking', flush=True)\n    {stuck}\n"
    )
    host = start(
        "ann", "host", *ON_LOOPBACK, *LONG_GAME, "--no-seat", "--bots", 1, "--players", 2
    )
    join = ("cy", "join", host.address(), "--name", "Cy", "--bot")
    cy = start(*join, bot)
    cy.expect("^thinking")
    cy.popen.send_signal(signal.SIGTERM)
    assert cy.finish() == 143
    assert_all_end_fairly(start(*join, "normal"), host)


@pytest.mark.slow
def test_a_game_is_fair_though_host_and_client_are_killed_again_and_again_in_full_flow(start):
    rules = ("--pace", 0, "--chips", 20)
    ann = start("ann", "host", *ON_LOOPBACK, *rules, "--bots", 2, "--players", 4)
    join = ("cy", "join", ann.address(), "--bot", "normal")
    cy = start(*join)
    for turn in range(10):
        await_turn(ann)
        take_turn(ann)
        if turn % 2:
            ann.kill()
            ann = start("ann", "host", "--resume")
        else:
            cy.kill()
            cy = start(*join)
            cy.expect("^Seated")
    await_turn(ann)
    leave_it_to_the_bots(ann)
    assert_all_end_fairly(ann, cy)
