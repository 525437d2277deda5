"""Stepping through a record on the same table as live play, with every card face up."""

from client.ui.felt import felt_of
from client.ui.screen.frame import WIDE, Screen, Shortcut, compose
from client.ui.screen.lines import Block, Span
from client.ui.screen.showdown import showdown
from client.ui.screen.table import table
from client.ui.screen.title import title_bar
from client.ui.words.play import tell_position
from client.ui.words.replay import NO_OPINION, Replay

_KEYS = [
    Shortcut("left", "back"),
    Shortcut("right", "forward"),
    Shortcut("p", "previous"),
    Shortcut("n", "next hand"),
    Shortcut("b", "bot's opinion"),
]
_STEPS = {"left": -1, "backspace": -1, "right": 1, "enter": 1, " ": 1}
_HANDS = {"p": -1, "pageup": -1, "n": 1, "pagedown": 1}
_SCROLL = {"up": -1, "down": 1}


class ReplayScreen:
    def __init__(self, replay: Replay, first: int = 0, leaving: str = "quit") -> None:
        self._replay, self._report, self._voice = replay, replay.report, replay.voice
        self._chapters = chapters = replay.chapters
        self._leaving, self._no_more = leaving, False
        self._positions = [
            (c, p) for c, chapter in enumerate(chapters) for p in range(chapter.length)
        ]
        self._at = self._positions.index((first, 0))
        self._top = 0

    def press(self, key: str) -> None:
        chapter, position = self._positions[self._at]
        last = len(self._positions) - 1
        self._top = self._top + _SCROLL[key] if key in _SCROLL else 0
        self._no_more = False
        if key == "b":
            later = range(self._at + 1, last + 1)
            marked = next((at for at in later if self._opinion_at(at)), None)
            self._at, self._no_more = marked or self._at, marked is None
        elif key in _HANDS:
            wanted = chapter if _HANDS[key] < 0 and position else max(0, chapter + _HANDS[key])
            self._at = self._positions.index((wanted, 0)) if wanted < len(self._chapters) else last
        else:
            step = {"home": -last, "end": last, **_STEPS}.get(key, 0)
            self._at = max(0, min(last, self._at + step))

    def _opinion_at(self, at: int) -> str | None:
        index, position = self._positions[at]
        return self._replay.opinions(self._chapters[index]).get(position)

    def draw(self, width: int, height: int) -> Block:
        index, position = self._positions[self._at]
        chapter = self._chapters[index]
        story, hand = chapter.story, chapter.hand_at(position)
        outcome = story.outcome if position > len(story.steps) else None
        game = chapter.after if outcome else chapter.before
        front = story.steps[position - 1].seat if position and not outcome else hand.to_move
        felt = felt_of(game, hand, outcome, self._voice, front, face_up=True)
        news = list(self._replay.news(chapter, position))
        verdict, seal = self._report.verdict.upper(), self._report.seal or ""
        screen = Screen(
            title=title_bar(felt, seal, width, (verdict, verdict), alarm=verdict == "BROKEN"),
            body=lambda w, h: showdown(felt, w, h) if outcome else table(felt, w, h),
            prompt=Span(
                tell_position(story, len(self._chapters), position, self._voice.name(front))
            ),
            keys=_KEYS,
            usual_keys=[Shortcut("q", self._leaving)],
            log=() if outcome else news,
            log_beside=width >= WIDE and not outcome,
            steady=not outcome,
        )
        if self._no_more:
            screen = screen._replace(prompt=Span(NO_OPINION, "notice"))
        lines, self._top = compose(screen, width, height, self._top)
        return lines
