"""What was saved in format 1 must open in every later version. Never regenerate these files."""

import shutil
from pathlib import Path

from tests.plain_play import play_by_typing, verified
from tests.processes import ON_LOOPBACK, run

PAUSED = Path(__file__).parents[1] / "fixtures" / "paused-1"


def test_a_table_and_seat_of_format_1_resume_in_the_middle_of_a_turn(start, tmp_path, monkeypatch):
    home = shutil.copytree(PAUSED, tmp_path / "ann")
    monkeypatch.chdir(home)  # The seat names its record by a relative path.
    ann = start("ann", "host", "--resume", *ON_LOOPBACK)
    ann.expect("You drew 5 of hearts")
    ann.expect("3: ace of hearts, which leaves 14")
    play_by_typing(ann)
    ann.type("quit")
    assert ann.finish() == 0
    report = verified(home)
    assert (report["names"], report["rules"]["stake"]) == (["Ann", "Bolt", "Cog"], "0.25")
    assert report["winner"] is not None
    assert not list(home.glob("tables/*"))


def test_an_unfinished_game_is_mentioned_by_a_new_table_and_cannot_turn_private(start, tmp_path):
    home = shutil.copytree(PAUSED, tmp_path / "ann")
    refused = run(home, "host", "--resume", "--private", *ON_LOOPBACK)
    assert (refused.returncode, "is not private" in refused.stderr) == (2, True)
    start("ann", "host", *ON_LOOPBACK).expect("your unfinished game.*--resume")
