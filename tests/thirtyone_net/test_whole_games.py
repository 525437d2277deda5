"""The real command as host and guests, over TCP on loopback."""

import re
import subprocess

import pytest

from tests.plain_play import HOST, play_by_typing, verified
from tests.processes import environment, run, seeded_command
from tests.thirtyone_net.people import secrets_in


def test_a_host_and_three_guests_play_to_a_winner_and_all_verify_one_fair_game(start):
    host = start("host", *HOST, "--no-seat", "--players", "3")
    address = host.address()
    guests = []
    for name in ("Ann", "Ben", "Chloé"):
        guests.append(start(name, "join", address, "--bot", "normal", "--name", name))
        guests[-1].expect("^Seated")
    everyone = [host, *guests]
    assert [process.finish() for process in everyone] == [0] * 4
    reports = [verified(process.home) for process in everyone]
    assert {report["verdict"] for report in reports} == {"fair"}
    assert len({(report["seal"], report["winner"]) for report in reports}) == 1
    assert reports[0]["winner"] is not None
    assert [r["owner"] is None or r["names"][r["owner"]] for r in reports] == [
        True,
        "Ann",
        "Ben",
        "Chloé",
    ]
    assert all(reports[0]["seal"] in process.output for process in everyone)
    assert [secrets_in(process.home) for process in everyone] == [[]] * 4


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
    assert (host.finish(), guest.finish()) == (0, 0)
    report = verified(guest.home)
    assert report["records"][0]["file"] == str(record)
    assert len(report["names"]) == seats
    assert len(report["hands"][0]["deck"]) == {2: 52, 11: 104, 100: 520}[seats]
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

    one, other = seeded_command(), seeded_command()
    assert seal(one, "first") == seal(one, "again") != seal(other, "other")


def test_a_whole_game_and_a_rematch_are_played_in_plain_mode_through_a_pipe(start):
    ann = start("ann", "play", "--bots", "2", "--pace", "0.01", "--name", "Ann", "--chips", "2")
    for _ in range(2):
        play_by_typing(ann)
        for line in ("rematch", "rules chips 1", "start"):
            ann.type(line)
    ann.type("quit yes")
    assert ann.finish() == 0
    assert re.search(
        r"You hold .* of \w+ and .*\. Your score is \d+.*\nThe top discard is", ann.output
    )
    assert len(re.findall("wins? the game.*\n1\\. ", ann.output)) == 2
    assert ann.output.isascii()
    assert "\x1b" not in ann.output
    games = run(ann.home, "games").stdout
    assert len(re.findall(r"Ann, Bolt, Cog +\w+ won +fair", games)) == 2


def test_two_people_meet_chat_and_are_refused_in_plain_mode(start):
    ann = start("ann", *HOST, "--name", "Ann", "--chips", "20")
    ben = start("ann", "join", ann.address())
    ann.expect("Ann 2 sat down")
    for line, reply in [
        ("start", "Only the host can do that"),
        ("draw", "You are not in this hand"),
        ("dance", "There is no command 'dance'"),
        ("remove", "Type remove, then the name"),
        ("discard 1x", "'1x' is not a card"),
        ("say hello there", 'Ann 2: "hello there"'),
    ]:
        ben.type(line)
        ben.expect(reply)
    ann.expect("hello there")
    ann.type("rules highest")
    ben.expect("The rules are now: highest")
    ann.type("remove ann 2")
    ben.expect("The host removed you")
    assert ben.finish() == 0


def test_a_guest_whose_input_ends_leaves_without_spoiling_the_game(start):
    host = start("host", *HOST, "--no-seat", "--players", "3", "--bots", "2", "--chips", "20")
    ben = start("ben", "join", host.address(), "--name", "Ben")
    ben.expect("^Type draw")
    ben.popen.stdin.close()
    assert ben.finish() == 0
    host.expect("Ben left the game")
    assert verified(ben.home)["hands"][-1]["ending"] != "abandoned"


def test_a_watcher_sees_no_cards_and_keeps_a_fair_record(start):
    host = start("host", *HOST, "--no-seat", "--bots", "2", "--chips", "1")
    watcher = start("zoe", "join", host.address(), "--watch", "--name", "Zoe")
    host.expect("Zoe is watching")
    host.type("start")
    assert (host.finish(), watcher.finish()) == (0, 0)
    assert not re.search(r"You hold|drew \w", watcher.output)
    assert verified(watcher.home)["owner"] is None
