"""Computers with their own addresses play on a network that the test makes and then spoils."""

import shutil
import socket
import subprocess
import sys
import time

import pytest

from tests.plain_play import play_by_typing
from tests.processes import PATIENCE
from tests.thirtyone_net.people import (
    LONG_GAME,
    assert_all_end_fairly,
    await_turn,
    leave_it_to_the_bots,
    take_turn,
    take_turns,
)

pytestmark = pytest.mark.slow

HOST = ("host", "--name", "Ann", *LONG_GAME)
CUT_SECONDS = 20


def seat_bot(start, name, computer, *address):
    """Join as a bot from `computer`, which searches for the table if no address is given."""
    joined = start(
        name, "join", *address, "--bot", "normal", "--name", name, prefix=computer.prefix
    )
    joined.expect("^Seated")
    return joined


def test_three_players_find_a_table_and_play_through_packet_loss_and_a_cut(lan, start):
    computers = [lan.add(f"10.31.0.{number}") for number in range(1, 5)]
    anns, bens, cys, devs = computers
    ann = start("ann", *HOST, "--players", 4, prefix=anns.prefix)
    assert ann.address() == "10.31.0.1"
    ben = seat_bot(start, "Ben", bens)
    cy = seat_bot(start, "Cy", cys)
    dev = seat_bot(start, "Dev", devs)
    for guest in (ben, cy, dev):
        assert "Ann's table at 10.31.0.1" in guest.output
    await_turn(ann)
    for computer in computers:
        computer.lose_packets(10)
    take_turns(ann, 3)

    lan.cut_off(cys)
    take_turn(ann)
    time.sleep(CUT_SECONDS)  # This is the length of the fault, not a wait for anything.
    ann.expect("Cy is away")
    cy.expect("Reconnecting")
    lan.plug_in(cys)
    await_turn(ann)
    take_turns(ann, 3)

    # A host that has finished waits only five seconds for the last entry to get through.
    for computer in computers:
        computer.lose_packets(0)
    leave_it_to_the_bots(ann)
    assert_all_end_fairly(ann, ben, cy, dev)


def test_a_table_is_found_again_by_its_key_after_its_address_has_changed(lan, start):
    anns, bens, cys, rivals = (lan.add(f"10.31.0.{number}") for number in range(1, 5))
    ann = start("ann", *HOST, "--players", 3, prefix=anns.prefix)
    address = ann.address()
    start("rival", "host", prefix=rivals.prefix).address()
    ben = seat_bot(start, "Ben", bens, address)
    cy = seat_bot(start, "Cy", cys, address)
    await_turn(ann)

    cy.kill()
    anns.move_to("10.31.0.99")
    cy = seat_bot(start, "Cy", cys, address)
    take_turns(ann, 2)
    leave_it_to_the_bots(ann)
    assert_all_end_fairly(ann, ben, cy)


def test_several_tables_are_listed_and_a_private_one_names_nobody(lan, start):
    anns, bens, cys = (lan.add(f"10.31.0.{number}") for number in range(1, 4))
    start("ann", *HOST, "--bots", 2, "--bind", anns.address, prefix=anns.prefix).address()
    start("ben", "host", "--name", "Ben", "--private", prefix=bens.prefix).address()
    cy = start("cy", "join", prefix=cys.prefix)
    cy.expect("1. Ann's table at 10.31.0.1: 3 players, house rules")
    cy.expect("2. private table at 10.31.0.2: 1 player, standard rules")
    assert "Ben" not in cy.output
    cy.type("1")
    cy.expect("Seated: Ann")


def test_with_no_table_on_the_network_join_says_what_to_try(lan, start):
    ben = start("ben", "join", prefix=lan.add("10.31.0.2").prefix)
    assert ben.finish() == 1
    assert "No table answered" in ben.output


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this system has no IPv6")
def test_a_table_is_found_and_joined_on_a_network_with_only_ipv6(lan, start):
    anns = lan.add(None)
    bens = lan.add(None)
    start("ann", *HOST, prefix=anns.prefix).address()
    ben = start("ben", "join", "--name", "Ben", prefix=bens.prefix)
    ben.expect("Ann's table at fe80:")
    assert ben.expect("Seated: (.*)")[1] == "Ann and Ben."


def test_the_lobby_shows_the_lans_address_before_a_containers_and_follows_it(lan, start):
    anns = lan.add(None)
    anns.run("ip link add docker0 up type bridge; ip address add 10.17.0.1/16 dev docker0")
    anns.move_to("10.31.0.1")
    ann = start("ann", *HOST, prefix=anns.prefix)
    assert ann.address() == "10.31.0.1"
    assert ann.expect(r"try (\S+)")[1] == "10.17.0.1"
    anns.move_to("10.31.0.99")
    assert ann.expect(r"thirtyone join (10\.31\S+)")[1] == "10.31.0.99"


def test_a_firewall_is_reported_as_a_time_out(lan, start):
    anns = lan.add("10.31.0.1")
    bens = lan.add("10.31.0.2")
    anns.lose_packets(100)
    ann = start("ann", *HOST, prefix=anns.prefix)
    ben = start("ben", "join", ann.address(), prefix=bens.prefix)
    assert ben.finish() == 1
    assert "timed out" in ben.output
    assert "firewall" in ben.output


def test_another_network_is_reported_as_no_route(lan, start):
    anns = lan.add("10.31.0.1")
    bens = lan.add("10.31.1.2")
    ann = start("ann", *HOST, prefix=anns.prefix)
    ben = start("ben", "join", ann.address(), prefix=bens.prefix)
    assert ben.finish() == 1
    assert "no route" in ben.output
    assert "guest Wi-Fi and VPNs" in ben.output


@pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium")
def test_a_phone_on_the_network_plays_from_an_insecure_origin(lan, start):
    laptop = lan.add("10.31.0.1")
    phone = lan.add("10.31.0.2")
    table = "--bots", 1, "--players", 3, "--pace", 0, "--chips", 1, "--phones"
    ann = start("ann", "host", *table, prefix=laptop.prefix)
    page = ann.expect("Phones join at: (.*)")[1]
    assert page == "http://10.31.0.1:31311/"
    browse = *phone.prefix, sys.executable, "-m", "tests.client.ui.browsers", page
    with ann.in_background(play_by_typing):
        seen = subprocess.check_output(browse, text=True, timeout=PATIENCE)
    assert "secure: False" in seen
    assert "FAIR: " in seen


@pytest.mark.parametrize("state", ["down", "up"])
def test_an_adapter_that_is_off_or_unplugged_is_not_listed_first(lan, start, state):
    laptop = lan.add(None)
    laptop.run(f"""
        ip link add cable0 type veth peer name wall0; ip link add wlan0 up type veth peer name air0
        ip address add 10.30.0.1/24 dev cable0; ip link set cable0 {state}
        ip address add 10.31.0.1/24 dev wlan0; ip link set air0 up
    """)
    assert start("ann", "host", prefix=laptop.prefix).address() == "10.31.0.1"
