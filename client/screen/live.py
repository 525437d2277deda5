"""The full screen during live play, with no terminal: keys go in, lines come out.

A key makes a move only if the player can have meant it. The choice must have been on the screen,
nothing is picked until an arrow picks it, and a run of keys that began out of turn stays void.
"""

import functools
from collections import deque
from collections.abc import Sequence

from client.controls import Action, Controls
from client.screen import pages
from client.screen.dialogs import Dialog, Help, Question, Removing, RulesMenu, Typing
from client.screen.frame import WIDE, Key, Screen, compose, title_bar
from client.screen.lines import Block, Line, Span
from client.screen.scene import Scene
from client.screen.showdown import showdown
from client.screen.table import table
from client.words.news import News
from client.words.situation import seconds_left, situation
from protocol.errors import Problem
from protocol.fair.entries import Linked
from protocol.fair.shuffle import seal, sha256
from protocol.text import CHAT_CHARACTERS, counted
from protocol.wire import messages as m

BURST = 0.25
"""Keys that follow each other within this many seconds are one run."""
_NOTICE_TIME = 4.0
_SCROLL = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_SHOWDOWN_LOG_FROM = 120


class LiveScreen:
    def __init__(self, controls: Controls) -> None:
        self.controls, self._session = controls, controls.session
        self.dialog: Dialog | None = None
        self._log: deque[News] = deque(maxlen=100)
        self._top = 0
        self._chosen: str | None = None
        self._notice: tuple[str, float] | None = None
        self._shown: object = None
        """The moment that was last drawn."""
        self._shown_keys: set[str] = set()
        self._void_until = 0.0
        controls.on_news, controls.on_event = self._log.append, self._hear

    @property
    def has_notice(self) -> bool:
        return self._notice is not None and self.controls.clock() < self._notice[1]

    def press(self, key: str) -> None:
        self._notice = None
        try:
            if (
                key in _SCROLL
                and (self.dialog is None or isinstance(self.dialog, Help))
                and (self.dialog or not self.controls.moves())
            ):
                self._top += _SCROLL[key]
            elif self.dialog:
                was_help = isinstance(self.dialog, Help)
                self.dialog = self.dialog.press(key)
                self._top = 0 if was_help else self._top
            else:
                self._press(key.lower())
        except Problem as refusal:
            self._notify(str(refusal))

    def paste(self, text: str) -> None:
        if isinstance(self.dialog, Typing):
            self.dialog.paste(text)

    def draw(self, width: int, height: int) -> Block:
        if (moment := self._moment()) != self._shown:
            self._shown, self._chosen = moment, None
            if not self.dialog:
                self._top = 0
        if self.dialog and (
            self.dialog.is_stale()
            or (self.controls.stage == "broken" and not isinstance(self.dialog, Question))
        ):
            self.dialog = None
        moves, actions = self.controls.moves(), self.controls.actions()
        self._shown_keys = {action.key for action in moves + actions}
        screen = self._screen(moves, actions, width)
        if self.dialog:
            screen = self.dialog.over(screen)
        if self._notice and self.has_notice:
            screen = screen._replace(prompt=Span(self._notice[0], "notice"))
        lines, self._top = compose(screen, width, height, self._top)
        return lines

    def _moment(self) -> object:
        ledger = self._session.ledger
        return self.controls.stage, ledger.answers if ledger else None

    def _press(self, key: str) -> None:
        controls = self.controls
        moves = {move.key: move for move in controls.moves()}
        if key in ("left", "right", "up", "down", "tab") and moves:
            keys = list(moves)
            step = -1 if key in ("left", "up") else 1
            at = keys.index(self._chosen) + step if self._chosen in keys else min(step, 0)
            self._chosen = keys[at % len(keys)]
        elif key == "enter" and moves:
            if self._chosen is None:
                raise Problem("Press a move's key, or pick one with ← and → first.")
            self._move(self._chosen, moves)
        elif controls.move_for(key):
            self._move(key, moves)
        elif action := next((a for a in controls.actions() if a.key == key), None):
            if self._meant(key):
                action.run()
        elif key == "enter":
            self._void_until = controls.clock() + BURST
        else:
            self._open(key)

    def _meant(self, key: str) -> bool:
        now = self.controls.clock()
        meant = (
            self._shown == self._moment() and key in self._shown_keys and now >= self._void_until
        )
        if not meant:
            self._void_until = now + BURST
        return meant

    def _move(self, key: str, moves: dict[str, Action]) -> None:
        move = self.controls.move_for(key)
        assert move
        if moves and (reason := self._session.objection(move)):
            raise Problem(reason)
        if not self._meant(key) or key not in moves:
            if self._session.settled and not moves and self.controls.stage == "play":
                raise Problem(self._session.objection(move))
        elif key == "k":
            answers = functools.partial(self._knock_answers, self._moment())
            self.dialog = Question("Knock? Everyone else gets one last turn.", answers)
        else:
            moves[key].run()

    def _knock_answers(self, asked_at: object) -> list[Action]:
        knocks = [move for move in self.controls.moves() if move.key == "k"]
        return [knock._replace(key="y") for knock in knocks if asked_at == self._moment()]

    def _open(self, key: str) -> None:
        controls, status = self.controls, self._session.status
        if key == "q":
            self.dialog = Question("Quit?", controls.ways_to_quit)
        elif key == "?" and status:
            self.dialog, self._top = Help(status.rules, hosting=controls.is_host), 0
        elif key == "h":
            self._notify(controls.hint(), seconds=4 * _NOTICE_TIME)
        elif key == "c" and self._session.online:
            self.dialog = Typing("Say", CHAT_CHARACTERS, self._say)
        elif key == "x" and controls.removable():
            self.dialog = Removing(controls)
        elif key == "r" and controls.is_host and status and status.game is None:
            self.dialog = RulesMenu(controls)

    def _say(self, text: str) -> None:
        if not self._session.online:
            raise Problem("You are not connected. Send it again in a moment.")
        self._session.request(m.Say(text))

    def _notify(self, text: str, seconds: float = _NOTICE_TIME) -> None:
        self._notice = text, self.controls.clock() + seconds

    def _hear(self, event: object) -> None:
        if isinstance(event, m.Answer) and event.refusal:
            self._notify(event.refusal)
        elif isinstance(event, Linked):
            self._notice = None

    def _screen(self, moves: list[Action], actions: list[Action], width: int) -> Screen:
        controls, stage = self.controls, self.controls.stage
        seconds = seconds_left(controls)
        text = situation(controls) + ("" if seconds is None else f" ({seconds} s)")
        keys = [Key(a.key, a.label, a.key == self._chosen) for a in moves + actions]
        screen = Screen(
            self._title(width),
            functools.partial(self._body, moves),
            Span(text, "strong" if moves else "" if self._session.online else "notice"),
            keys + self._hosts_keys(),
            self._usual_keys(moves),
            list(self._log),
        )
        if stage == "showdown":
            chat = [news for news in screen.log[-1:] if news.kind == "chat"]
            log = screen.log if width >= _SHOWDOWN_LOG_FROM else chat
            return screen._replace(log=log, log_beside_from=_SHOWDOWN_LOG_FROM)
        if stage == "broken":
            return screen._replace(log=(), log_beside_from=None)
        if stage in ("lobby", "end") and width < WIDE:
            return screen._replace(log=[news for news in screen.log[-1:] if news.kind == "chat"])
        return screen

    def _hosts_keys(self) -> list[Key]:
        status = self._session.status
        if not (self.controls.is_host and status and status.game is None):
            return []
        return [Key("r", "rules"), *([Key("x", "remove")] if self.controls.removable() else [])]

    def _usual_keys(self, moves: list[Action]) -> list[Key]:
        hint = [Key("h", "hint")] if moves and self.controls.assists else []
        chat = [Key("c", "chat")] if self._session.online and not self.controls.setup.solo else []
        return [*hint, *chat, Key("?", "help"), Key("q", "quit")]

    def _title(self, width: int) -> Line:
        record = self._session.record
        if record is None or self.controls.stage == "lobby":
            return title_bar(None, seal(sha256(self._session.host_key)), (), width)
        audit, fair = record.audit, record.audit.fair_hands
        verdict: Sequence[str] = (f"✓ {counted(fair, 'hand')} fair", f"✓{fair}") if fair else ()
        if audit.broken:
            verdict = "✗ BROKEN", "BROKEN"
        elif audit.findings:
            verdict = f"? {fair} of {audit.revealed} proven", f"?{fair}/{audit.revealed}"
        return title_bar(record.ledger.game, record.ledger.seal, verdict, width, alarm=audit.broken)

    def _body(self, moves: list[Action], width: int, height: int) -> Block:
        controls, status, record = self.controls, self._session.status, self._session.record
        stage = controls.stage
        if stage == "lobby" or record is None:
            return pages.lobby(controls, status, width, height) if status else []
        if stage in ("end", "broken"):
            return (pages.end if stage == "end" else pages.broken)(
                controls, record.audit, width, height
            )
        ledger = record.ledger
        scene = Scene(
            game=ledger.game,
            hand=ledger.hand,
            voice=controls.voice,
            front=self._session.seat,
            assists=controls.assists,
            away={p.seat for p in status.people if p.seat is not None and not p.here}
            if status
            else (),
            keys={move.key for move in moves},
            chosen=self._chosen,
        )
        if stage == "showdown" and ledger.story.outcome:
            return showdown(scene, ledger.story.outcome, width, height)
        return table(scene, width, height)
