"""Set THIRTYONE_EVENINGS to play more than the usual few."""

import os
import shutil

import pytest

from tests.thirtyone_net.evenings import ACCIDENTS, FAULTS, Evening

EVENINGS = int(os.environ.get("THIRTYONE_EVENINGS", "36"))


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_whatever_happens_nobody_is_broken_and_all_end_up_playing(seed, tmp_path, monkeypatch):
    Evening(seed, tmp_path, monkeypatch.setattr).play(FAULTS)
    shutil.rmtree(tmp_path, ignore_errors=True)


@pytest.mark.parametrize("seed", range(EVENINGS // 3))
def test_the_same_holds_at_a_table_with_no_peeking(seed, tmp_path, monkeypatch):
    Evening(seed, tmp_path, monkeypatch.setattr, deal="shared").play(FAULTS)
    shutil.rmtree(tmp_path, ignore_errors=True)


@pytest.mark.parametrize("seed", range(8))
def test_ordinary_accidents_ask_nobody_anything(seed, tmp_path, monkeypatch):
    evening = Evening(seed, tmp_path, monkeypatch.setattr).play(ACCIDENTS)
    assert [person.asked for person in evening.everyone] == [0] * len(evening.everyone)
