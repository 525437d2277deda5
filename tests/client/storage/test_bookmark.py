"""A seat's bookmark is read back as part of the seat, until the seat is saved again."""

import contextlib

import pytest

from client.session.seat import Seat
from client.storage.seats import SeatFiles, new_seat, read_seat
from protocol.game.rules import Rules

FIRST, SECOND = bytes([1]) * 32, bytes([2]) * 32


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ben.seat"


@pytest.fixture
def seat(path):
    with contextlib.closing(SeatFiles(path.parent, path)) as storage:
        seat = Seat(new_seat(bytes(32), "", "Ben", "person"), storage)
        seat.join()
        seat.note_answering(FIRST)
        yield seat


def test_the_last_entry_that_was_answered_is_read_back(seat, path):
    seat.note_answering(SECOND, "discard TH")
    assert read_seat(path).revealed_for == SECOND
    assert read_seat(path).signed_move == "discard TH"


def test_saving_the_seat_keeps_that_entry_and_leaves_no_bookmark(seat, path):
    seat.rename("Benny")
    assert read_seat(path).revealed_for == FIRST
    assert not path.with_suffix(".answered").exists()


def test_a_bookmark_that_a_crash_left_behind_does_not_bind_the_next_game(seat, path):
    left_behind = path.with_suffix(".answered").read_bytes()
    seat.accept(bytes(32), Rules(), "missed", seated=True, reads_rules=False)
    path.with_suffix(".answered").write_bytes(left_behind)
    assert read_seat(path).revealed_for is None
