"""Every later version has to verify these records of a shared deal. Never write them anew."""

from typing import get_args

import msgpack
import pytest

from protocol.fair import entries
from protocol.fair.report import verify
from protocol.fair.shared import entries as shared
from tests.protocol.fair.games import BEN, CHLOE, FIXTURES, items_of

# The verdict, the hand, blame and seat of each finding, the winner and the seal.
KEPT = {
    "no-peeking.t31": ("fair", [], BEN, "1538-1527-fd5c-60e0-025e"),
    "no-peeking-lie.t31": ("unproven", [(1, "seat", BEN)], CHLOE, "c224-788f-4df8-acd1-a224"),
}


@pytest.mark.parametrize("name", KEPT)
def test_a_record_of_a_shared_deal_keeps_its_verdict(name):
    verdict, findings, winner, seal = KEPT[name]
    report = verify(FIXTURES / name)
    assert report.verdict == verdict
    assert [(finding.hand, finding.blames, finding.seat) for finding in report.findings] == findings
    assert report.winner == winner
    assert report.seal == seal


def test_the_fixtures_hold_every_entry_that_only_a_shared_deal_has():
    items = [item for name in KEPT for item in items_of((FIXTURES / name).read_bytes())]
    bodies = [msgpack.unpackb(item.body) for item in items if isinstance(item, entries.Page)]
    its_own = set(get_args(shared.Entry)) - set(get_args(entries.Entry))
    assert {body["type"] for body in bodies} >= {kind.__name__.lower() for kind in its_own}
