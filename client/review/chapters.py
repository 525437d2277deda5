"""A record as a list of positions to step through. It holds only hands that were revealed."""

import copy
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from protocol.fair import entries
from protocol.fair.audit import Audit
from protocol.fair.report import Report, verify_file
from protocol.fair.story import Story
from protocol.game.cards import Card
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.game.moves import Move
from protocol.game.view import view_of
from protocol.support.errors import BadInput
from protocol.support.text import clean

_MATTERS = 0.05
"""Of the worth of a 31. Smaller differences are within what `hard` itself gets wrong."""


class Chapter(NamedTuple):
    """One revealed hand, with the game as it stood before and after."""

    story: Story
    before: Game
    after: Game

    @property
    def length(self) -> int:
        """Its positions: the deal, one after each move, and the showdown if it had one."""
        return 1 + len(self.story.steps) + (self.story.outcome is not None)

    def hand_at(self, position: int) -> Hand:
        story = self.story
        assert story.dealer is not None
        hand = Hand.deal(self.before.rules, story.seats, story.dealer, story.deck)
        for step in story.steps[:position]:
            hand.play(step.seat, step.move)
        return hand

    def opinions(
        self, seats: Collection[int], name_card: Callable[[Card], str]
    ) -> dict[int, tuple[Move, str]]:
        """By position: where `hard`, seeing what that seat saw, would clearly have done better."""
        from client.bots.hard.play import regret
        from client.bots.hint import hint

        hand, found = self.hand_at(0), {}
        for position, step in enumerate(self.story.steps, 1):
            if step.seat in seats and not step.imposed:
                view = view_of(self.before, hand, step.seat)
                move, reason = hint(view, hand.legal_moves(step.seat), name_card)
                if move != step.move and regret(view, step.move, move) >= _MATTERS:
                    found[position] = move, reason
            hand.play(step.seat, step.move)
        return found


def read_chapters(path: Path) -> tuple[Report, list[Chapter]]:
    """The verdict, and every hand that is revealed and true, up to any damage."""
    chapters: list[Chapter] = []
    dealt: list[Game] = []

    def watch(audit: Audit, entry: entries.Entry) -> None:
        if isinstance(entry, entries.Deal):
            dealt.append(copy.deepcopy(audit.ledger.game))
        elif audit.revealed > len(chapters):
            chapters.append(
                Chapter(audit.ledger.story, dealt.pop(), copy.deepcopy(audit.ledger.game))
            )

    report = verify_file(path, watch=watch)
    if not chapters:
        name = clean(str(path))
        raise BadInput(f"{name} holds no revealed hand to replay. `thirtyone verify` says why.")
    return report, chapters
