"""A party in real browsers, at an address that is not loopback. `party_night.py` has its story."""

import json
import shutil
import subprocess
import sys

import pytest

from tests.processes import PATIENCE, run

pytestmark = pytest.mark.slow


@pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium, to play in a browser")
def test_three_phones_and_a_television_play_three_games_with_nobody_at_the_laptop(lan, tmp_path):
    room = lan.add("10.31.0.1")
    program = sys.executable, "-m", "tests.thirtyone_net.party_night", tmp_path
    seen = subprocess.check_output([*room.prefix, *program], text=True, timeout=5 * PATIENCE)
    assert "secure: False" in seen

    tally = json.loads(run(tmp_path, "tally", "--json").stdout)
    assert tally["games"] == 3
    assert [player["name"] for player in tally["players"] if player["games"] != 3] == []
    for payment in tally["settle"]:
        assert seen.count(payment["amount"]) >= 4  # It is on each phone, and on the television.
