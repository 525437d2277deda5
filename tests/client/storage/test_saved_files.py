"""Saved seats and saved tables, on a real disk."""

import contextlib
import os
import sys

import pytest

from client.session.seat import Seat
from client.storage.index import Index
from client.storage.saved import KEPT_FOR
from client.storage.seats import read_seat, seat_at_table
from host.saved import Options, SavedTable
from host.storage import TableFiles
from protocol.fair.entries import Onlooker
from protocol.fair.record import RecordFile
from protocol.game.rules import Rules
from protocol.support import files
from protocol.support.errors import Problem
from tests.protocol.fair.forgery import first_page, start
from tests.protocol.fair.games import SUDDEN_DEATH
from tests.simulation import World

TABLE, SHUFFLE, LIST, OTHER = (bytes([number]) * 32 for number in range(4))


def sit(name="Ben", table=TABLE, role="person", *, any_name=False):
    seat, disk = seat_at_table(files.home(), table, "127.0.0.1", name, role, any_name=any_name)
    (seat := Seat(seat, disk)).join()
    seat.close = disk.close
    return seat


def sit_in_a_game(**seat):
    seat = sit(**seat)
    seat.accept(OTHER, Rules(), "missed", seated=True, reads_rules=True)
    return seat


def save_table(key=TABLE):
    table = TableFiles.new(files.home(), key)
    table.save(SavedTable(1, key, Options(name="Ann", player_key=key), (), None))
    return table


def test_two_windows_on_one_computer_are_two_players():
    first, second = sit(), sit()
    assert first.key.public != second.key.public


def test_a_seat_is_taken_up_again_once_no_program_holds_it():
    (first := sit()).close()
    assert sit("Someone", any_name=True).key.public == first.key.public


@pytest.mark.parametrize("other", [{"name": "Cy"}, {"table": OTHER}, {"role": "watcher"}])
def test_a_seat_is_not_given_to_another_name_table_or_role(other):
    (first := sit_in_a_game()).close()
    assert sit(**other).key.public != first.key.public


def test_between_games_a_person_keeps_their_key_through_a_spell_of_watching():
    (first := sit()).close()
    (watching := sit(role="watcher")).close()
    assert sit().key.public == watching.key.public == first.key.public


def test_a_seat_with_a_game_open_is_taken_up_before_a_newer_one_with_none():
    (playing := sit_in_a_game()).close()
    sit(role="watcher").close()
    assert sit().key.public == playing.key.public


def test_keys_of_tables_not_seen_for_weeks_are_cleared_unless_their_game_is_unfinished(home):
    idle, playing = sit(), sit_in_a_game()
    idle.close(), playing.close()
    for path in home.glob("seats/*.seat"):
        os.utime(path, (long_ago := path.stat().st_mtime - KEPT_FOR - 60, long_ago))
    sit(table=OTHER)
    assert sit().key.public == playing.key.public
    assert sit().key.public != idle.key.public


def test_a_restarted_seat_has_the_same_seed_and_reveals_it_for_one_list_only():
    first = sit()
    seed = first.seed_for(SHUFFLE)
    assert first.may_reveal(SHUFFLE, LIST)
    first.close()
    again = sit()
    assert again.seed_for(SHUFFLE) == seed
    assert (again.may_reveal(SHUFFLE, OTHER), again.may_reveal(SHUFFLE, LIST)) == (False, True)
    assert again.seed_for(OTHER) != seed


def test_a_damaged_seat_is_passed_over(home):
    (first := sit()).close()
    next(home.glob("seats/*.seat")).write_bytes(b"junk")
    assert sit().key.public != first.key.public


def test_what_is_forgotten_leaves_no_file(home):
    (saved := save_table()).forget()
    saved.seat_path.write_bytes(b"the host's own key")
    saved.close()
    assert [path for path in home.rglob("*") if path.is_file()] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_secrets_can_be_read_by_their_owner_alone(home):
    sit()
    save_table()
    secrets = [*home.glob("seats/*.seat"), *home.glob("tables/*.table")]
    assert [path.stat().st_mode & 0o777 for path in secrets] == [0o600, 0o600]


def test_a_private_file_that_cannot_be_replaced_stays_as_it_was(home, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    files.write_private(path := home / "secret.seat", b"old")
    monkeypatch.setattr(files, "sync", fail)
    with pytest.raises(files.DiskProblem, match="Free some space"):
        files.write_private(path, b"new")
    assert [file.read_bytes() for file in home.iterdir()] == [b"old"]


def test_the_table_to_resume_is_the_newest_that_nobody_is_hosting():
    tables = [save_table(key) for key in (TABLE, LIST, OTHER)]
    for age, table in enumerate(tables):
        os.utime(table.path, (1000 - age, 1000 - age))
    with pytest.raises(Problem, match="already being hosted"):
        TableFiles.last_unfinished(files.home())
    for table in tables[1:]:
        table.close()
    assert TableFiles.last_unfinished(files.home()).path == tables[1].path


def test_a_damaged_table_is_named_so_that_it_can_be_moved_away():
    table = save_table()
    table.path.write_bytes(b"junk")
    with pytest.raises(Problem, match=f"{table.path.name} is damaged"):
        table.load()


def test_looking_for_tables_keeps_the_finished_games_of_one_that_can_be_resumed():
    (table := save_table()).keep_past(OTHER, [first_page(start())])
    table.close()
    with contextlib.closing(TableFiles.last_unfinished(files.home())) as found:
        (kept,) = found.past()
        kept.close()


def test_nothing_is_cleared_of_a_table_that_was_moved_aside_nor_any_file_of_the_users(home):
    (table := TableFiles.new(home, TABLE)).begin(first_page(start()))
    table.save(SavedTable(1, TABLE, Options(name="Ann", player_key=TABLE), (), None))
    table.close()
    table.path.rename(table.path.with_suffix(".table.bak"))
    for name in ("backup.t31", f"{OTHER.hex()[:16]}.table.old"):
        (home / "tables" / name).write_bytes(b"mine")
    before = {path for path in home.glob("tables/*") if path.suffix != ".lock"}
    assert list(TableFiles.left_behind(home)) == []
    assert set(home.glob("tables/*")) == before


def test_a_table_restored_under_another_name_is_found_with_its_finished_games(home):
    (table := save_table()).keep_past(OTHER, [first_page(start())])
    table.close()
    for path in list(home.glob("tables/*")):
        path.rename(path.with_name(path.name.replace(table.path.stem, "friday [1]")))
    with contextlib.closing(TableFiles.last_unfinished(home)) as found:
        (kept,) = found.past()
        kept.close()
        assert found.path.name == "friday [1].table"


def test_an_index_with_any_flipped_bit_is_made_anew(home):
    def listed():
        index = Index(home)
        summaries = [index.summary(game) for game in index.games()]
        index.save()
        return summaries

    (home / "records").mkdir(parents=True)
    (home / "records" / "one.t31").write_bytes(World(1, 2, rules=SUDDEN_DEATH).play().host.record)
    true, data = listed(), (home / "index").read_bytes()
    for at in range(1, 120, 3):
        (home / "index").write_bytes(data[: -at - 1] + bytes([data[-at - 1] ^ 1]) + data[-at:])
        assert listed() == true


def test_any_flipped_bit_in_a_saved_seat_is_noticed(home):
    sit().close()
    sound = (path := next(home.glob("seats/*.seat"))).read_bytes()
    for at in range(len(sound)):
        path.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        assert read_seat(path) is None


def test_a_record_that_a_full_disk_cannot_hold_leaves_no_file(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files, "sync", fail)
    with pytest.raises(files.DiskProblem):
        RecordFile.create(tmp_path / "game.t31", Onlooker(), first_page(start()))
    assert not list(tmp_path.iterdir())
