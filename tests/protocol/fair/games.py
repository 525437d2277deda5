"""These helpers play short honest games, and take their records apart."""

import io
from pathlib import Path

from client.session.session import Player
from protocol.fair.findings import Finding
from protocol.fair.record import MAGIC, Reader
from protocol.fair.report import verify_stream
from protocol.game.moves import DRAW, KNOCK, Move
from protocol.game.rules import Rules
from protocol.support.packing import frame
from tests.simulation import World

FIXTURES = Path(__file__).parents[2] / "fixtures"
ANN, BEN, CHLOE = range(3)
SUDDEN_DEATH = Rules(chips=1, out_when="none-left")


def plod(view, legal_moves):
    """Throw away one drawn card, then knock. What is dealt is kept, so a test can foresee it."""
    if len(view.cards) == 4:
        return Move("discard", view.cards[-1])
    if view.turns and KNOCK in legal_moves:
        return KNOCK
    return DRAW if DRAW in legal_moves else legal_moves[-1]


def knock(view, legal_moves):
    """Knock at once, which makes the shortest hand there is."""
    return KNOCK if KNOCK in legal_moves else plod(view, legal_moves)


class Evening(World):
    """Ann hosts, Ben and Chloé play, and Wanda watches."""

    def __init__(self, seed=0, seats=3, bot=plod, **options):
        options.setdefault("rules", Rules(chips=2))
        options.setdefault("turn_time", 30)
        super().__init__(seed, seats, bot, **options)
        self.ann, self.ben = self.clients[:2]
        self.wanda = self.join(Player("Wanda", "watcher"))

    @property
    def chloe(self):
        return self.clients[CHLOE]

    def reach(self, hand, phase):
        """Play on until the host has just come to `phase` of `hand`."""

        def reached():
            return self.ledger.story.number == hand and self.ledger.phase == phase

        if self.hub.table.match is None:
            self.begin(until=lambda: self.hub.table.match is not None)
        self.wait(10_000, until=lambda: reached() or self.ended)
        assert reached()
        return self

    def end_early(self):
        self.hub.table.close("end")
        self.settle()
        return self


def live_findings(client):
    """Return what the client's audit found at the table, while the game was played."""
    return [event for event in client.events if isinstance(event, Finding)]


def check(record):
    """Verify the bytes of a record, as `thirtyone verify` would."""
    return verify_stream(io.BytesIO(record), keep=lambda _: True)


def doubts(report):
    """Return the hand and cause of each finding, having asserted that none is `broken`."""
    assert report.verdict != "broken"
    return [(finding.hand, finding.cause) for finding in report.findings]


def items_of(record):
    """Take a record's bytes apart into its header and one page for each entry."""
    return list(Reader(io.BytesIO(record)))


def record_of(items):
    """Put a header and pages together as the bytes of a record."""
    return MAGIC + b"".join(map(frame, items))
