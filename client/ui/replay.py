"""A record as a list of positions to step through. It holds only hands that were revealed."""

import copy
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from client.ui.words.news import News
from client.ui.words.play import tell_showdown, tell_turn
from client.ui.words.voice import Voice
from protocol.errors import BadInput
from protocol.fair import entries
from protocol.fair.audit import Audit
from protocol.fair.report import Report, verify_file
from protocol.fair.story import Story
from protocol.game.game import Game
from protocol.game.hand import Hand
from protocol.text import clean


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

    def news(self, position: int, voice: Voice) -> Iterator[News]:
        """What has happened by `position`: whole turns, and the half of one that is under way."""
        story = self.story
        assert story.dealer is not None
        yield News("hand", f"Hand {story.number}. {voice.do([story.dealer], 'deals', 'deal')}.")
        steps = story.steps[:position]
        for count, step in enumerate(steps, 1):
            if step.move.kind not in ("draw", "take") or count == len(steps):
                yield News(
                    "knock" if step.move.kind == "knock" else "move",
                    tell_turn(steps[:count], voice),
                )
        if position > len(story.steps) and story.outcome:
            yield News(
                "result",
                " ".join(tell_showdown(self.after, self.hand_at(position), story.outcome, voice)),
            )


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
