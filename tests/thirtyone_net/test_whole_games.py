"""The real command plays whole games as host and guests, over TCP on loopback."""

import re
import subprocess

import pytest

from tests.plain_play import HOST, verified
from tests.processes import environment, seeded_command
from tests.thirtyone_net.people import assert_all_succeed, secrets_in

CARDS_FOR_SEATS = {2: 52, 11: 104, 100: 520}


def test_a_host_and_three_guests_play_to_a_winner_and_all_verify_one_fair_game(start):
    host = start("host", *HOST, "--no-seat", "--players", "3")
    address = host.address()
    guests = []
    for name in ("Ann", "Ben", "Chloé"):
        guest = start(name, "join", address, "--bot", "normal", "--name", name)
        guest.expect("^Seated")
        guests.append(guest)
    assert_all_succeed(host, *guests)

    hosts_report = verified(host.home)
    assert hosts_report["winner"] is not None
    assert hosts_report["owner"] is None
    for process in (host, *guests):
        report = verified(process.home)
        assert report["verdict"] == "fair"
        assert report["seal"] == hosts_report["seal"]
        assert report["winner"] == hosts_report["winner"]
        assert report["seal"] in process.output
        assert secrets_in(process.home) == []
        if process is not host:
            assert report["names"][report["owner"]] == process.home.name


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        (2, ["--rules", "standard"]),
        (2, ["--rules", "markers", "--stake", "0,25"]),
        (2, ["--rules", "highest"]),
        (11, ["--rules", "standard", "--chips", "1"]),
        (11, ["--rules", "markers", "--chips", "1"]),
        (11, ["--rules", "highest", "--wins", "2"]),
        (100, ["--rules", "highest", "--wins", "1"]),
        pytest.param(100, ["--rules", "standard"], marks=pytest.mark.slow),
        pytest.param(100, ["--rules", "markers"], marks=pytest.mark.slow),
    ],
)
def test_each_preset_and_size_is_played_and_fair(start, tmp_path, seats, rules):
    host = start("host", *HOST, "--no-seat", "--players", seats, "--bots", seats - 1, *rules)
    record = tmp_path / "elsewhere" / "mine.t31"
    guest = start("guest", "join", host.address(), "--bot", "normal", "--record", record)
    assert_all_succeed(host, guest)
    report = verified(guest.home)
    assert report["records"][0]["file"] == str(record)
    assert len(report["names"]) == seats
    assert len(report["hands"][0]["deck"]) == CARDS_FOR_SEATS[seats]
    assert report["rules"]["goal"] == ("highest-wins" if "highest" in rules else "lowest-pays")
    assert report["winner"] is not None
    assert verified(host.home)["seal"] == report["seal"]


def test_a_seeded_command_is_dealt_the_same_cards_every_time(tmp_path):
    def seal(command, home):
        table = (*HOST, "--no-seat", "--players", "2", "--bots", "2", "--chips", "1")
        printed = subprocess.check_output(
            [*command, *table], env=environment(tmp_path / home), stdin=subprocess.DEVNULL
        )
        return re.search(rb"^Seal \S+", printed, re.MULTILINE)[0]

    command = seeded_command()
    differently_seeded = seeded_command()
    first_seal = seal(command, "first")
    assert seal(command, "again") == first_seal
    assert seal(differently_seeded, "other") != first_seal


def test_a_watcher_sees_no_cards_and_keeps_a_fair_record(start):
    host = start("host", *HOST, "--no-seat", "--bots", "2", "--chips", "1")
    watcher = start("zoe", "join", host.address(), "--watch", "--name", "Zoe")
    host.expect("Zoe is watching")
    host.type("start")
    assert_all_succeed(host, watcher)
    assert not re.search(r"You hold|drew \w", watcher.output)
    assert verified(watcher.home)["owner"] is None
