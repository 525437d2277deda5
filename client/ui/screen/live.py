"""The full screen during live play, with no terminal: keys go in, lines come out.

A key does something only if the player can have meant it. The choice must have been on the screen,
nothing is picked until an arrow picks it, and a run of keys that began out of turn, or has a key
that means nothing in it, stays void.
"""

import math
from collections import deque
from concurrent.futures import Future

from prompt_toolkit.buffer import Buffer

from client.ui.controls import Controls, Reply
from client.ui.screen.dialogs import Dialog, Picking, Question, Reading, Replaying, Settings, Typing
from client.ui.screen.frame import compose
from client.ui.screen.lines import Block, Span
from client.ui.screen.pages import reading
from client.ui.screen.stages import overview, screen_for
from client.ui.terminal.keyboards import meant
from client.ui.view import Action, Paragraph
from client.ui.words import actions as words
from client.ui.words.news import News
from client.ui.words.replay import Replay
from protocol.support.errors import Problem

BURST = 0.25
"""Keys that follow each other within this many seconds are one run."""
_NOTICE_TIME, _REPLY_TIME, _CHAT_TIME = 4.0, 20.0, 6.0
_FLOURISH_TIME = 1.5
_SCROLL = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_PICK = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}


class LiveScreen:
    def __init__(self, controls: Controls) -> None:
        self._controls, self._clock = controls, controls.clock
        self.view = controls.view()
        self.dialog: Dialog | None = None
        self._news = controls.news(most=100)
        self._log: deque[News] = deque(maxlen=100)
        self.awaited: Future[Replay | list[Paragraph]] | None = None
        """A reply that is still being worked out. Another key, or a new stage, calls it off."""
        self._top = 0
        self._chosen: str | None = None
        self._notice, self._notice_until = "", 0.0
        self._chat_until = self._void_until = self._flourish_until = self._word_until = 0.0
        self._flourish = ""
        self._shown: object = None
        """The moment that was last drawn, and with it the keys that were on offer."""
        self._shown_keys: set[str] = set()

    @property
    def is_fleeting(self) -> bool:
        """Whether something on the screen will go by itself."""
        return self._clock() < max(self._notice_until, self._chat_until, self._flourish_until)

    @property
    def line(self) -> Buffer | None:
        return self.dialog.line if isinstance(self.dialog, Typing) else None

    @property
    def is_for_copying(self) -> bool:
        """The command to join with is in the lobby, and on a page to read."""
        return isinstance(self.dialog, Reading) or (self.view.stage == "lobby" and not self.dialog)

    def press(self, key: str) -> None:
        self._look()
        self._stop_waiting()
        key = key if self.line else meant(key)
        if not self._run_is_void:
            self._notice_until = 0
        moves = [move.key for move in self.view.offered("move")]
        try:
            if key in _SCROLL and (self.dialog.scrolls if self.dialog else not moves):
                self._top += _SCROLL[key]
            elif self._clock() < self._word_until and len(key) == 1:
                self.dialog, self._word_until = None, 0  # It was a word that opened it.
                self._void_the_run()
            elif self.dialog:
                self.dialog, self._top = self.dialog.press(key), 0
                if not self.dialog:  # What follows at once is more of the same word or chord.
                    self._void_the_run()
            else:
                self._press(key, moves)
        except Problem as refusal:
            self._notify(str(refusal))

    def paste(self, text: str) -> None:
        if isinstance(self.dialog, Typing):
            self.dialog.paste(text)

    def draw(self, width: int, height: int) -> Block:
        self._look()
        view = self.view
        if isinstance(self.dialog, Replaying):
            return self.dialog.screen.draw(width, height)
        if view.moment != self._shown:
            self._shown, self._chosen = view.moment, None
            covers = view.stage == "question" and isinstance(self.dialog, Reading)
            if not self.dialog or covers or view.stage == "broken":
                self.dialog, self._top = None, 0
        self._shown_keys = {action.key for action in view.actions if action.refusal is None}
        screen = screen_for(view, self._chosen, list(self._log), width)
        situation = screen.prompt
        if self._clock() < self._chat_until and not screen.log_beside:
            # With room for one line of news, the next move would take its place at once.
            screen = screen._replace(log=[news for news in self._log if news.kind == "chat"])
        if self._clock() < self._flourish_until:
            screen = screen._replace(flourish=self._flourish)
        if self.dialog:
            screen = self.dialog.over(screen)
        if self.awaited:
            screen = screen._replace(prompt=Span(words.READING, "notice"))
        elif self._clock() < self._notice_until:
            screen = screen._replace(prompt=Span(self._notice, "notice"))
        # A turn's clock shows under any words.
        if view.seconds is not None and (view.turn or screen.prompt is situation):
            screen = screen._replace(seconds=math.ceil(view.seconds))
        lines, self._top = compose(screen, width, height, self._top)
        return lines

    def _look(self) -> None:
        before, self.view = self.view, self._controls.view()
        if before.moment != self.view.moment:
            self._notice_until = 0
            self._stop_waiting()
        if (awaited := self.awaited) and awaited.done():
            self.awaited = None
            try:
                self._take(awaited.result())
            except Problem as refusal:
                self._notify(str(refusal))
        while self._news:
            if (news := self._news.popleft()).kind == "refusal":
                self._notify(news.text)
                continue
            self._log.append(news)
            if news.flourish:
                self._flourish, self._flourish_until = news.flourish, news.at + _FLOURISH_TIME
            self._chat_until = news.at + _CHAT_TIME if news.kind == "chat" else self._chat_until
        if self.dialog and not self.dialog.follow(self.view):
            self.dialog = None
            self._void_the_run()  # The next key was meant for the dialog.

    def _press(self, key: str, moves: list[str]) -> None:
        if moves and key in _PICK:
            step = _PICK[key]
            at = moves.index(self._chosen) + step if self._chosen in moves else min(step, 0)
            self._chosen = moves[at % len(moves)]
            return
        if moves and key == "enter" and not self._run_is_void:
            if self._chosen is None:
                raise Problem(words.NOT_PICKED)
            key = self._chosen
        action = next((action for action in self.view.actions if action.key == key), None)
        opens = action and (
            action.place == "usual" or action.menu or action.options or action.longest
        )
        if action and action.refusal is not None:
            # A slip on one's own turn only gets its reason; it does not start a void run.
            if self._run_is_void or not (moves or opens):
                self._void_the_run()
            if action.refusal:
                raise Problem(action.refusal)
        elif key == "m" and not self._run_is_void:
            self._read(Reading(lambda width: overview(self.view, list(self._log), width)))
        elif action and not self._run_is_void and (opens or self._was_shown(key)):
            self._choose(action)
        elif key not in ("escape", *_PICK):
            self._void_the_run()
            chats = len(key) == 1 and any(it.id == "say" for it in self.view.offered("usual"))
            if key != "enter" and (opens or not action):
                raise Problem(f"{words.NO_KEY} {words.NOT_CHATTING if chats else words.SEE_HELP}")

    def _choose(self, action: Action) -> None:
        if action.menu and not action.asks:
            self.dialog = Settings(action, self._perform)
        elif action.options:
            self.dialog = Picking(action, self._perform)
        elif action.asks:
            self.dialog = Question(action, self._perform, None if action.menu else self.view.moment)
        elif action.longest:
            self.dialog = Typing(action, self._perform)
            self._word_until = self._clock() + BURST if action.id == "name" else 0
        else:
            self._perform(action.id)

    def _perform(self, command: str) -> None:
        self._take(self._controls.perform(command))

    def _stop_waiting(self) -> None:
        if self.awaited:
            self.awaited.cancel()
        self.awaited = None

    def _take(self, reply: Reply) -> None:
        if isinstance(reply, str):
            self._notify(reply, _REPLY_TIME)
        elif isinstance(reply, Future):
            self.awaited = reply
        elif isinstance(reply, Replay):
            self.dialog = Replaying(reply)
        elif page := reply:
            self._read(Reading(lambda width: reading(page, width)))

    def _read(self, dialog: Reading) -> None:
        self.dialog, self._top = dialog, 0

    def _was_shown(self, key: str) -> bool:
        return self._shown == self.view.moment and key in self._shown_keys

    @property
    def _run_is_void(self) -> bool:
        return self._clock() < self._void_until

    def _void_the_run(self) -> None:
        self._void_until = self._clock() + BURST

    def _notify(self, text: str, seconds: float = _NOTICE_TIME) -> None:
        self._notice, self._notice_until = text, self._clock() + seconds
