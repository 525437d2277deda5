"""Phones' seats are filed under their table, and are cleared away when their time is up."""

import os
import time

import pytest

from client.storage.seats import new_seat
from protocol.support import files
from protocol.support.packing import pack_checked
from thirtyone_net.phones.folders import GuestFolder, TableFolder, clear_old_folders

OUR_KEY = bytes([1] * 32)
OTHER_KEY = bytes([2] * 32)


def save_guest(home, host_key, days_ago=0):
    seat = home / "seats" / "a.seat"
    files.write_private(seat, pack_checked(new_seat(host_key, "", "Cy", "person")))
    files.write_private(home.parent / "page.json", b"{}")
    then = time.time() - days_ago * 24 * 3600
    for path in (seat, home.parent / "page.json"):
        os.utime(path, (then, then))
    return GuestFolder(home)


def test_the_second_releases_folders_are_found_by_the_table_of_their_seats(tmp_path):
    ours = save_guest(tmp_path / "lender-1" / "cy", OUR_KEY)
    save_guest(tmp_path / "lender-2" / "di", OTHER_KEY)
    assert [guest.path for guest in TableFolder(tmp_path, OUR_KEY).guests] == [ours.path]


@pytest.mark.parametrize(
    ("named", "days_ago", "is_kept"),
    [(False, 27, True), (False, 29, False), (True, 364, True), (True, 366, False)],
)
def test_a_seat_lasts_four_weeks_or_at_a_named_table_a_year(tmp_path, named, days_ago, is_kept):
    guest = save_guest(tmp_path / "table" / "cy", OTHER_KEY, days_ago)
    guest.note_seated(at_named_table=named)
    clear_old_folders(tmp_path, TableFolder(tmp_path, OUR_KEY))
    assert guest.path.exists() == is_kept
    assert guest.path.parent.exists() == is_kept
