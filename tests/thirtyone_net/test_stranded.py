"""Real processes, when the table or the disk is not what it was."""

import os
import shutil
import signal
import sys

import pytest

from protocol.fair.record import MAGIC
from protocol.support.packing import frame
from tests.processes import ON_LOOPBACK, run
from tests.protocol.fair.games import items_of
from tests.thirtyone_net.people import (
    LONG_GAME,
    await_turn,
    four_cards,
    secrets_in,
    take_turn,
    take_turns,
)
from tests.thirtyone_net.test_killed import draw

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
SEATLESS = ("host", *ON_LOOPBACK, *LONG_GAME, "--no-seat", "--bots", 1, "--players", 2)


def test_guests_are_told_of_a_new_table_and_one_word_joins_it(start):
    ann = start("ann", "host", *ON_LOOPBACK, *LONG_GAME, "--players", 3)
    address = ann.address()
    ben, cy = (
        start("ben", "join", address, "--name", "Ben"),
        start("cy", "join", address, "--bot", "easy"),
    )
    ben.expect("^Hand 1"), cy.expect("^Hand 1")
    ann.kill()
    ben.expect("The host's program is not running")
    ann = start("ann", "host", "--bind", address)
    ann.expect("unfinished game.*--resume")
    ben.expect("A new table is at .* Your seat is kept")
    assert (cy.finish(), "Another table has taken the place" in cy.output) == (1, True)
    ben.type("switch")
    ann.expect("Ben sat down")
    assert len(list(ben.home.glob("seats/*.seat"))) == 2


def test_a_guest_can_give_the_new_address_and_keep_the_seat(start):
    ann = start("ann", *SEATLESS)
    ben = start("ben", "join", ann.address())
    cards = draw(ben)
    ann.kill()
    ben.expect("^Type address")
    # With the old port, so that no search can find it.
    ann = start(
        "ann", "host", "--resume", "--bind", "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
    )
    ben.type(f"address {ann.address()}")
    assert four_cards(ben) == cards


@posix
def test_a_stopped_guest_is_offered_their_own_seat_and_the_stopped_program_gives_it_up(start):
    join = ("ben", "join", start("ann", *SEATLESS).address(), "--name", "Ben")
    first = start(*join)
    cards = draw(first)
    first.popen.send_signal(signal.SIGSTOP)
    second = start(*join)
    second.type("y")
    second.expect("is stopped, or cut off, holds the seat of Ben")
    assert four_cards(second) == cards
    first.popen.send_signal(signal.SIGCONT)
    assert (first.finish(), "taken up from another window" in first.output) == (1, True)
    second.type("quit stay")
    assert (second.finish(), run(second.home, "verify").returncode) == (0, 0)


@posix
@pytest.mark.slow
def test_a_frozen_host_is_not_answering_to_guests_old_and_new(start):
    ann = start("ann", *SEATLESS)
    ben = start("ben", "join", address := ann.address())
    cards = draw(ben)
    ann.popen.send_signal(signal.SIGSTOP)
    assert "is not answering" in run(ben.home / "cy", "join", address).stderr
    ben.expect("The host is not answering")
    ben.expect("has not answered for over 10 s.*Quitting loses nothing")
    ann.popen.send_signal(signal.SIGCONT)
    assert four_cards(ben) == cards


def cut(path, entries):
    path.write_bytes(MAGIC + b"".join(map(frame, items_of(path.read_bytes())[:-entries])))


def killed_after_some_turns(start):
    ann = start("ann", *SEATLESS)
    ben = start("ben", "join", ann.address())
    await_turn(ben)
    take_turns(ben, 3)
    ann.kill()
    return ann, ben


def test_a_host_takes_the_entries_that_its_disk_lost_back_from_a_guest(start):
    ann, ben = killed_after_some_turns(start)
    for path in ann.home.rglob("*.t31"):
        cut(path, 5)
    ann = start("ann", "host", "--resume")
    ben.expect("Back at the table")
    await_turn(ben)
    take_turn(ben)
    ben.type("quit stay")
    assert (ben.finish(), ann.finish()) == (0, 0)
    assert (
        run(ben.home, "verify", *ann.home.rglob("*.t31"), *ben.home.rglob("*.t31")).returncode == 0
    )


def test_a_host_whose_backup_lacks_the_seed_stops_and_nobody_is_broken(start, tmp_path):
    ann = start("ann", *SEATLESS)
    ben = start("ben", "join", ann.address())
    await_turn(ben)
    shutil.copytree(ann.home, tmp_path / "backup")
    ben.type("knock")
    ben.expect("^The hand is")
    await_turn(ben)
    ann.kill()
    shutil.rmtree(ann.home)
    shutil.copytree(tmp_path / "backup", ann.home)
    ann = start("ann", "host", "--resume")
    assert ann.finish() == 1
    assert ".table does not have the seed" in ann.output
    assert (ben.finish(), run(ben.home, "verify").returncode) == (0, 3)


@pytest.mark.parametrize("pattern", ["tables/*.table", "tables/*.t31"])
def test_a_flipped_bit_in_a_saved_table_is_named(start, pattern):
    ann, _ = killed_after_some_turns(start)
    data = bytearray((path := next(ann.home.glob(pattern))).read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    refused = run(ann.home, "host", "--resume")
    assert (refused.returncode, f"{path} is damaged" in refused.stderr) == (1, True)


def test_a_damaged_seat_and_last_json_are_named_and_the_program_goes_on(start, tmp_path):
    (seats := tmp_path / "ben" / "seats").mkdir(parents=True)
    (seats / "x.seat").write_bytes(b"junk")
    (seats.parent / "last.json").write_text('{"name": ')
    ben = start("ben", "join", start("ann", *SEATLESS).address())
    for said in ("last.json is damaged", "x.seat is damaged", "^Hand 1"):
        ben.expect(said)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a path has to be text")
def test_a_data_folder_whose_path_is_not_utf_8_works(start):
    ann = start(os.fsdecode(b"ann\xff"), *SEATLESS)
    join = os.fsdecode(b"b\xe9n"), "join", ann.address()
    cards = draw(ben := start(*join))
    ben.kill()
    ben = start(*join)
    assert four_cards(ben) == cards
    ben.type("quit stay")
    assert (ben.finish(), ann.finish()) == (0, 0)
    assert [run(ben.home, *call).returncode for call in (["verify", "--json"], ["games"])] == [0, 0]


def test_what_a_host_killed_in_its_lobby_left_is_cleared_by_the_next(start):
    (ann := start("ann", "host", *ON_LOOPBACK)).expect("^Seated")
    ann.kill()
    assert secrets_in(ann.home)
    assert "no unfinished game" in run(ann.home, "host", "--resume").stderr
    assert secrets_in(ann.home) == []
