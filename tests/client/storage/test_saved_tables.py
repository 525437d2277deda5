"""Finding a saved table to resume, and clearing a table's files away, on a real disk."""

import contextlib
import os

import pytest

from host.saved import Options, SavedTable
from host.storage import TableFiles
from protocol.support import files
from protocol.support.errors import Problem
from tests.client.storage.disk import (
    GAME,
    OTHER_TABLE,
    TABLE,
    save_table,
)
from tests.protocol.fair.forgery import first_page, start


def test_the_table_to_resume_is_the_newest_that_nobody_is_hosting():
    newest, older, oldest = [save_table(bytes([number]) * 32) for number in range(3)]
    for age, table in enumerate([newest, older, oldest]):
        os.utime(table.path, (1000 - age, 1000 - age))
    with pytest.raises(Problem, match="already being hosted"):
        TableFiles.last_used(files.home())
    older.close()
    oldest.close()
    assert TableFiles.last_used(files.home()).path == older.path


def test_a_damaged_table_is_named_so_that_it_can_be_moved_away():
    table = save_table()
    table.path.write_bytes(b"junk")
    with pytest.raises(Problem, match=f"{table.path.name} is damaged"):
        table.load()


def test_looking_for_tables_keeps_the_finished_games_of_one_that_can_be_resumed():
    table = save_table()
    table.keep_past(GAME, [first_page(start())])
    table.close()
    with contextlib.closing(TableFiles.last_used(files.home())) as found:
        (kept,) = found.past()
        kept.close()


def test_a_table_restored_under_another_name_is_found_with_its_finished_games(home):
    table = save_table()
    table.keep_past(GAME, [first_page(start())])
    table.close()
    for path in list(home.glob("tables/*")):
        path.rename(path.with_name(path.name.replace(table.path.stem, "friday [1]")))
    with contextlib.closing(TableFiles.last_used(home)) as found:
        (kept,) = found.past()
        kept.close()
        assert found.path.name == "friday [1].table"


def test_what_is_forgotten_leaves_no_file(home):
    saved = save_table()
    saved.forget()
    saved.seat_path.write_bytes(b"the host's own key")
    saved.close()
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_nothing_is_cleared_of_a_table_that_was_moved_aside_nor_any_file_of_the_users(home):
    table = TableFiles.new(home, TABLE)
    table.begin(first_page(start()))
    table.save(SavedTable(1, TABLE, Options(name="Ann", player_key=TABLE), (), None))
    table.close()
    table.path.rename(table.path.with_suffix(".table.bak"))
    for name in ("backup.t31", f"{OTHER_TABLE.hex()[:16]}.table.old"):
        (home / "tables" / name).write_bytes(b"mine")
    before = {path for path in home.glob("tables/*") if path.suffix != ".lock"}
    assert list(TableFiles.left_behind(home)) == []
    assert set(home.glob("tables/*")) == before
