"""Stepping through a record on the same table as live play, with every card face up."""

from client.ui.felt import felt_of
from client.ui.replay import Chapter
from client.ui.screen.frame import WIDE, Screen, Shortcut, compose
from client.ui.screen.lines import Block, Span
from client.ui.screen.showdown import showdown
from client.ui.screen.table import table
from client.ui.screen.title import title_bar
from client.ui.words.play import tell_position
from client.ui.words.voice import Voice
from protocol.fair.report import Report

_KEYS = [
    Shortcut("left", "back"),
    Shortcut("right", "forward"),
    Shortcut("p", "previous hand"),
    Shortcut("n", "next hand"),
]
_STEPS = {"left": -1, "backspace": -1, "right": 1, "enter": 1, " ": 1}
_HANDS = {"p": -1, "pageup": -1, "n": 1, "pagedown": 1}
_SCROLL = {"up": -1, "down": 1}


class ReplayScreen:
    def __init__(self, report: Report, chapters: list[Chapter], first: int) -> None:
        self._report, self._chapters = report, chapters
        self._voice = Voice(report.names)
        self._positions = [
            (c, p) for c, chapter in enumerate(chapters) for p in range(chapter.length)
        ]
        self._at = self._positions.index((first, 0))
        self._top = 0

    def press(self, key: str) -> None:
        chapter, position = self._positions[self._at]
        last = len(self._positions) - 1
        self._top = self._top + _SCROLL[key] if key in _SCROLL else 0
        if key in _HANDS:
            wanted = chapter if _HANDS[key] < 0 and position else max(0, chapter + _HANDS[key])
            self._at = self._positions.index((wanted, 0)) if wanted < len(self._chapters) else last
        else:
            step = {"home": -last, "end": last, **_STEPS}.get(key, 0)
            self._at = max(0, min(last, self._at + step))

    def draw(self, width: int, height: int) -> Block:
        index, position = self._positions[self._at]
        chapter = self._chapters[index]
        story, hand = chapter.story, chapter.hand_at(position)
        outcome = story.outcome if position > len(story.steps) else None
        game = chapter.after if outcome else chapter.before
        front = story.steps[position - 1].seat if position and not outcome else hand.to_move
        felt = felt_of(game, hand, outcome, self._voice, front, face_up=True)
        news = list(chapter.news(position, self._voice))
        verdict, seal = self._report.verdict.upper(), self._report.seal or ""
        screen = Screen(
            title=title_bar(felt, seal, width, (verdict, verdict), alarm=verdict == "BROKEN"),
            body=lambda w, h: showdown(felt, w, h) if outcome else table(felt, w, h),
            prompt=Span(
                tell_position(story, len(self._chapters), position, self._voice.name(front))
            ),
            keys=_KEYS,
            usual_keys=[Shortcut("q", "quit")],
            log=() if outcome else news,
            log_beside=width >= WIDE and not outcome,
            steady=not outcome,
        )
        lines, self._top = compose(screen, width, height, self._top)
        return lines
