"""This program and the first release, at each other's tables."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

import pytest

from tests.plain_play import HOST, play_by_typing, verified
from tests.processes import run

pytestmark = pytest.mark.slow

RELEASE = "21edcf8"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """Options that make `start` and `run` use the release, from this clone's history."""
    clone = os.environ.get("THIRTYONE_CLONE", Path(__file__).parents[2])
    packed = subprocess.run(["git", "-C", clone, "archive", RELEASE], capture_output=True)
    if packed.returncode:
        pytest.skip(f"needs a clone with commit {RELEASE} in it")
    with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
        archive.extractall(folder := tmp_path_factory.mktemp("release"), filter="data")
    return {"PYTHONPATH": str(folder), "PYTHONSAFEPATH": "1"}


@pytest.mark.parametrize("old_host", [True, False])
def test_a_game_and_a_rematch_with_a_killed_guest_are_fair_to_both_programs(start, old, old_host):
    hosts, guests = (old, {}) if old_host else ({}, old)
    ann = start("ann", *HOST, "--name", "Ann", "--chips", "1", "--bots", "1", **hosts)
    join = ("ben", "join", ann.address(), "--name", "Ben")
    ben = start(*join, **guests)
    ann.expect("Ben sat down")
    for game in range(2):
        ann.type("start")
        with ann.in_background(play_by_typing):
            if game:
                ben.expect("^Hand 1\\.")
                ben.kill()
                ben = start(*join, **guests)
            play_by_typing(ben)
        ann.type("rematch")
        ben.expect("^Seated")
    ann.type("quit yes")
    assert (ann.finish(), ben.finish()) == (0, 0)
    assert ("The seal of each hand" in run(ann.home, "verify", **hosts).stdout) != old_host
    for process in (ann, ben):
        records = sorted(process.home.glob("records/*.t31"))
        assert len(records) == 2
        assert run(process.home, "verify", *records, **old).returncode == 0
        assert [verified(process.home, record)["verdict"] for record in records] == ["fair"] * 2


def test_the_release_plays_scat_and_is_told_to_upgrade_for_a_short_deck(start, old):
    options = *HOST, "--no-seat", "--players", "2", "--bots", "1", "--lives", "1"
    ann = start("ann", *options, "--rules", "scat")
    ben = start("ben", "join", ann.address(), "--bot", "normal", **old)
    assert (ben.finish(), run(ben.home, "verify", **old).returncode) == (0, 0)

    cy = start("cy", *options, "--deck", "32")
    refused = run(ben.home, "join", address := cy.address(), **old)
    assert (refused.returncode, "Upgrade thirtyone" in refused.stderr) == (1, True)
    dev = start("dev", "join", address, "--bot", "hard")
    assert (dev.finish(), run(dev.home, "verify").returncode) == (0, 0)
    checked = run(ben.home, "verify", *dev.home.glob("records/*.t31"), **old)
    assert (checked.returncode, "Upgrade thirtyone" in checked.stderr) == (2, True)
