"""Every later version has to verify these records of format 1. Never write them anew."""

from typing import get_args

import msgpack
import pytest

from protocol.fair import entries
from protocol.fair.record import Item
from protocol.fair.report import verify
from protocol.game.hand import Ending
from protocol.game.moves import MoveKind
from tests.protocol.fair.games import FIXTURES, items_of

# The verdict, the hand of each finding, the winner and the seal.
KEPT = {
    "whole-game.t31": ("fair", [], 0, "bb8d-86f4-2afd-f7df-e3ee"),
    "two-decks.t31": ("fair", [], 1, "0a08-c7a3-daf4-a11d-93d4"),
    "rare-endings.t31": ("fair", [], None, "bade-3802-1561-c958-69e9"),
    "troubled-game-watched.t31": ("unproven", [1, 1, 1, 2], None, "6fd2-b513-891c-4d05-abbf"),
    "rewound.t31": ("broken", [2], None, "d3f9-294f-d71e-bed8-ae44"),
}


@pytest.mark.parametrize("name", KEPT)
def test_a_record_of_format_1_keeps_its_verdict(name):
    verdict, hands_with_findings, winner, seal = KEPT[name]
    report = verify(FIXTURES / name)
    assert report.verdict == verdict
    assert [finding.hand for finding in report.findings] == hands_with_findings
    assert report.winner == winner
    assert report.seal == seal
    assert "file" not in [finding.blames for finding in report.findings]


def test_the_fixtures_hold_every_kind_of_item_and_entry():
    items = [item for name in KEPT for item in items_of((FIXTURES / name).read_bytes())]
    assert set(map(type, items)) == set(get_args(Item))
    bodies = [msgpack.unpackb(item.body) for item in items if isinstance(item, entries.Page)]
    kinds = (entries.Start, *get_args(entries.Entry))
    assert {body["type"] for body in bodies} == {kind.__name__.lower() for kind in kinds}


def test_the_fixtures_hold_every_move_and_ending():
    hands = [hand for name in KEPT for hand in verify(FIXTURES / name).to_json()["hands"]]
    assert {move["move"] for hand in hands for move in hand["moves"]} == set(get_args(MoveKind))
    assert {hand["ending"] for hand in hands} == {*get_args(Ending), "abandoned"}
