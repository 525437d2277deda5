"""Over whole seasons, everyone who saw every game has the right tally.

Set THIRTYONE_SEASONS for more than the usual few.
"""

import os
from collections import Counter

import pytest

from tests.client.review.seasons import Season

SEASONS = int(os.environ.get("THIRTYONE_SEASONS", "12"))


@pytest.mark.parametrize("seed", range(SEASONS))
def test_the_tallies_agree_with_an_independent_sum(seed):
    season = Season(seed).play_season()
    assert season.happened["season checked"] > 0  # The host, at least, sees every game.


def test_the_seasons_have_every_kind_of_event():
    happened = Counter()
    for seed in range(100, 112):
        happened += Season(seed).play_season().happened
    between_games = {"_take_a_break", "_rename", "_step_out_or_in", "_change_device", "same person"}
    faults = {"_drop", "_kill", "_cut_power", "_crash_host", "_remove"}
    assert happened.keys() >= between_games | faults
