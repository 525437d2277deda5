"""The full screen during live play, with no terminal: keys go in, lines come out.

A key does something only if the player can have meant it. The choice must have been on the screen,
nothing is picked until an arrow picks it, and a run of keys that began out of turn, or has a key
that means nothing in it, stays void.
"""

import functools
from collections import deque
from collections.abc import Callable

from client.session.session import Event
from client.ui import actions as offers
from client.ui.actions import Action
from client.ui.screen.dialogs import Dialog, Question, Reading, Removing, RulesMenu, Typing
from client.ui.screen.frame import compose
from client.ui.screen.lines import Block, Span
from client.ui.screen.pages import help_page
from client.ui.screen.stages import overview, screen_for
from client.ui.sitting import Controls
from client.ui.words.host import tell_refusal
from client.ui.words.news import News
from client.ui.words.situation import seconds_left
from protocol.errors import Problem
from protocol.fair.entries import Linked
from protocol.game.moves import Move
from protocol.text import CHAT_CHARACTERS
from protocol.wire import messages as m

BURST = 0.25
"""Keys that follow each other within this many seconds are one run."""
_NOTICE_TIME, _HINT_TIME, _CHAT_TIME = 4.0, 20.0, 6.0
_SCROLL = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_PICK = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}
_ASKED_FIRST = {
    "k": "Knock? Everyone else gets one last turn.",
    "p": "Have the stand-in make this move?",
    "l": "Change to the rules of the last game?",
}


class LiveScreen:
    def __init__(self, controls: Controls) -> None:
        self.controls, self._session = controls, controls.session
        self.dialog: Dialog | None = None
        self._log: deque[News] = deque(maxlen=100)
        self._top = 0
        self._chosen: str | None = None
        self._notice, self._notice_until = "", 0.0
        self._chat_until = 0.0
        self._shown: object = None
        """The moment that was last drawn, and with it the keys that were on offer."""
        self._shown_keys: set[str] = set()
        self._void_until = 0.0
        controls.on_news, controls.on_event = self._log.append, self._hear

    @property
    def is_fleeting(self) -> bool:
        """Whether something on the screen will go by itself."""
        return self.controls.clock() < max(self._notice_until, self._chat_until)

    def press(self, key: str) -> None:
        if not self._run_is_void:
            self._notice_until = 0
        moves = offers.moves(self.controls)
        try:
            if key in _SCROLL and (self.dialog.scrolls if self.dialog else not moves):
                self._top += _SCROLL[key]
            elif self.dialog:
                self.dialog, self._top = self.dialog.press(key), 0
                if not self.dialog and len(key) == 1:  # A word that began with the dialog's key?
                    self._void_the_run()
            else:
                self._press(key.lower(), [move.key for move in moves])
        except Problem as refusal:
            self._notify(str(refusal))

    def paste(self, text: str) -> None:
        if isinstance(self.dialog, Typing):
            self.dialog.paste(text)

    def draw(self, width: int, height: int) -> Block:
        controls = self.controls
        if (moment := self._moment()) != self._shown:
            self._shown, self._chosen = moment, None
            if not self.dialog or controls.stage == "broken" or self._covers_a_question():
                self.dialog, self._top = None, 0
        if self.dialog and self.dialog.is_stale():
            self.dialog = None
        moves, actions = offers.moves(controls), offers.actions(controls)
        self._shown_keys = {action.key for action in moves + actions}
        screen = screen_for(controls, moves, actions, self._chosen, list(self._log), width)
        situation = screen.prompt
        if controls.clock() < self._chat_until and not screen.log_beside:
            # With room for one line of news, the next move would take its place at once.
            screen = screen._replace(log=[news for news in self._log if news.kind == "chat"])
        if self.dialog:
            screen = self.dialog.over(screen)
        if controls.clock() < self._notice_until:
            screen = screen._replace(prompt=Span(self._notice, "notice"))
        if moves or screen.prompt is situation:  # A turn's clock shows under any words.
            screen = screen._replace(seconds=seconds_left(controls))
        lines, self._top = compose(screen, width, height, self._top)
        return lines

    def _covers_a_question(self) -> bool:
        return self.controls.stage == "question" and isinstance(self.dialog, Reading)

    def _moment(self) -> object:
        ledger = self._session.ledger
        return self.controls.stage, ledger.answers if ledger else None

    def _press(self, key: str, move_keys: list[str]) -> None:
        if move_keys and key in _PICK:
            step = _PICK[key]
            at = move_keys.index(self._chosen) + step if self._chosen in move_keys else min(step, 0)
            self._chosen = move_keys[at % len(move_keys)]
            return
        if move_keys and key == "enter" and not self._run_is_void:
            if self._chosen is None:
                raise Problem("Press a move's key, or pick one with ← and → first.")
            key = self._chosen
        actions = {action.key: action for action in offers.actions(self.controls)}
        if move := offers.move_for(self.controls, key):
            self._make(key, move, on_turn=bool(move_keys))
        elif key in actions or key == "enter":
            if self._meant(key) and key in actions:
                self._carry_out(key, actions[key].run)
        elif len(key) == 1 and (self._run_is_void or not self._open(key)):
            self._void_the_run()
            if not self.controls.setup.solo:
                raise Problem("To chat, press c first.")

    @property
    def _run_is_void(self) -> bool:
        return self.controls.clock() < self._void_until

    def _void_the_run(self) -> None:
        self._void_until = self.controls.clock() + BURST

    def _meant(self, key: str) -> bool:
        if self._shown == self._moment() and key in self._shown_keys and not self._run_is_void:
            return True
        self._void_the_run()
        return False

    def _make(self, key: str, move: Move, *, on_turn: bool) -> None:
        reason = self._session.objection(move)
        # A slip on one's own turn only gets its reason; it does not start a void run.
        if reason and on_turn and not self._run_is_void:
            raise Problem(reason)
        if self._meant(key) and not reason:
            self._carry_out(key, functools.partial(self._session.play, move))
        elif reason and self._session.settled and self.controls.stage == "play":
            raise Problem(reason)

    def _carry_out(self, key: str, deed: Callable[[], None]) -> None:
        if key in _ASKED_FIRST:
            answers = functools.partial(self._still_on_offer, key, self._moment())
            self.dialog = Question(_ASKED_FIRST[key], answers, must_be_seen=True)
        else:
            deed()

    def _still_on_offer(self, key: str, asked_at: object) -> list[Action]:
        offered = offers.moves(self.controls) + offers.actions(self.controls)
        return [a._replace(key="y") for a in offered if a.key == key and asked_at == self._moment()]

    def _open(self, key: str) -> bool:
        """False if the key opens nothing."""
        controls, status = self.controls, self._session.status
        if key == "q":
            self.dialog = Question("Quit?", functools.partial(offers.ways_to_quit, controls))
        elif key == "?" and status:
            page = functools.partial(help_page, controls.rules, hosting=controls.is_host)
            self.dialog, self._top = Reading(page), 0
        elif key == "h":
            self._notify(offers.hint(controls), _HINT_TIME)
        elif key == "c":
            self.dialog = Typing("Say", CHAT_CHARACTERS, self._say)
        elif key == "x" and offers.removable(controls):
            self.dialog = Removing(controls)
        elif key == "r" and controls.is_host and status and status.game is None:
            self.dialog = RulesMenu(controls)
        elif key == "m":
            self.dialog, self._top = (
                Reading(lambda width: overview(controls, list(self._log), width)),
                0,
            )
        else:
            return False
        return True

    def _say(self, text: str) -> None:
        if not self._session.online:
            raise Problem("You are not connected. Send it again in a moment.")
        self._session.request(m.Say(text))

    def _notify(self, text: str, seconds: float = _NOTICE_TIME) -> None:
        self._notice, self._notice_until = text, self.controls.clock() + seconds

    def _hear(self, event: Event) -> None:
        if isinstance(event, m.Answer) and event.refusal:
            self._notify(tell_refusal(self._session, event.refusal))
        elif isinstance(event, m.Said):
            self._chat_until = self.controls.clock() + _CHAT_TIME
        elif isinstance(event, Linked):
            self._notice_until = 0
