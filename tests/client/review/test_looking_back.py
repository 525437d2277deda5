"""Looking back at a finished game: its replay, its proof, and the commands that read it."""

import contextlib
import json
import re
import threading
from concurrent.futures import CancelledError

import pytest

from client.bots import normal
from client.review.chapters import read_chapters
from client.session.session import Player
from client.ui.actions import looking_back
from client.ui.words.replay import Replay
from protocol.game.moves import KNOCK
from protocol.game.rules import Rules
from tests.client.review.commands import printed
from tests.client.ui.typist import Typist
from tests.client.ui.viewer import Viewer
from tests.processes import PATIENCE
from tests.protocol.fair.games import check, knock
from tests.simulation import World
from thirtyone_net.cli import main


@pytest.fixture
def world():
    """A finished game between a bot and Ann, in seat 0, who knocks on whatever she is dealt."""
    world = World(1, seats=1, bot=knock, rules=Rules(chips=5))
    world.join(Player("Bolt", "bot", bot=normal.choose))
    return world.play()


@pytest.fixture(autouse=True)
def record(world, home):
    """Save Ann's record on the real disk, where her screen and the commands will look for it."""
    path = home / "records" / "rash.t31"
    path.parent.mkdir(parents=True)
    path.write_bytes(world.host.record)
    world.host.disk.records[-1].path = path
    return path


def test_the_replay_marks_a_persons_moves_that_matter_and_none_of_a_bots(record):
    replay = Replay(*read_chapters(record), spoken=False)
    marked_seats = set()
    for chapter in replay.chapters:
        for position in replay.opinions(chapter):
            marked_seats.add(chapter.story.steps[position - 1].seat)
    assert marked_seats == {0}


def test_a_key_jumps_to_a_marked_move_and_leaving_the_replay_returns_to_the_games_end(world):
    viewer = Viewer(world, world.host).press("v", "b")
    assert "The hard bot would rather" in viewer.text()
    assert "r rematch" in viewer.press("q").text()
    assert "FAIR" in viewer.press("e").text()


def test_the_table_goes_on_while_its_record_is_read_and_a_key_calls_that_off(world, monkeypatch):
    may_read = threading.Event()

    def read_when_allowed(path):
        may_read.wait(PATIENCE)
        return read_chapters(path)

    monkeypatch.setattr(looking_back, "read_chapters", read_when_allowed)
    viewer = Viewer(world, world.host)
    viewer.text()
    viewer.screen.press("v")
    assert "Reading the record" in viewer.text()
    reading = viewer.screen.awaited
    assert viewer.press("r").sitting.in_lobby
    may_read.set()
    with contextlib.suppress(CancelledError):
        reading.result(PATIENCE)
    assert "Seated: 2" in viewer.text()


def test_plain_mode_tells_the_replay_and_the_proof_and_refuses_a_hand_that_is_not_there(world):
    ann = Typist(world.host)
    assert "The hard bot would rather" in "".join(ann.type(f"replay {n}") for n in (1, 2, 3))
    assert "hand 2" in ann.type("proof 2")
    assert "no hand '99'" in ann.type("proof 99")


def test_plain_mode_outlines_the_replay_with_one_line_for_each_hand(world):
    ann = Typist(world.host)
    ann.type()
    *hands, winner, how_to_hear_more = ann.type("replay").splitlines()
    assert [line.split(".")[0] for line in hands] == [
        f"Hand {number}" for number in range(1, world.ledger.story.number + 1)
    ]
    assert "wins the game" in winner
    assert "replay 1" in how_to_hear_more


@pytest.mark.parametrize("line", ["replay 2", "Replay hand two."])
def test_plain_mode_replays_only_the_hand_that_is_asked_for(world, line):
    ann = Typist(world.host)
    ann.type()
    told = ann.type(line)
    assert re.findall(r"^Hand \d+", told, re.MULTILINE) == ["Hand 2"]
    assert "Ann is dealt" in told


@pytest.mark.parametrize("hand", ["0", "99", "please"])
def test_plain_mode_refuses_to_replay_a_hand_that_is_not_there(world, hand):
    assert f"no hand '{hand}'" in Typist(world.host).type(f"replay {hand}")


def test_games_are_numbered_for_verify_and_replay(capsys):
    assert printed(capsys, "games").startswith("1. ")
    assert "FAIR" in printed(capsys, "verify", 1)
    assert "The hard bot would rather" in printed(capsys, "replay", 1)
    assert main(["verify", "2"]) == 2


def ann_knocked(story):
    return any(step.seat == 0 and step.move == KNOCK for step in story.steps)


def test_stats_counts_the_games_hands_and_knocks_in_the_records(record, capsys):
    stories = check(record.read_bytes()).stories
    knocked = [story for story in stories if ann_knocked(story)]
    paid_off = [story for story in knocked if 0 not in story.outcome.owed]
    stats = json.loads(printed(capsys, "stats", "--json"))
    assert stats["games"] == 1
    assert stats["hands"] == len(stories)
    assert stats["knocks"] == len(knocked)
    assert stats["knocks_paid_off"] == len(paid_off)
    assert "only luck" in printed(capsys, "stats")
