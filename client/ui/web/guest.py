"""One browser's seat, as the page sees it: numbered views, and whether anyone is looking."""

import asyncio
import contextlib
import itertools
import secrets
from collections import deque
from concurrent.futures import Future
from typing import Literal, Protocol

import msgspec
from msgspec.structs import replace

from client.ui.controls import Controls
from client.ui.view import Paragraph, TableView
from client.ui.words.actions import NOT_SEATED
from client.ui.words.host import tell_parting
from protocol.support.changes import ChangeSignal

BrowserRole = Literal["person", "watcher", "screen"]

GRACE = 30.0
"""Seconds that a phone may be silent while the table needs it, before it counts as away."""
IDLE = 600.0
"""The same while it has no game to play."""
_NEWS_KEPT = 40


class JoinRequest(msgspec.Struct, forbid_unknown_fields=True):
    name: str = ""
    role: BrowserRole = "person"
    code: str | None = None
    tips: bool = False


class NewsLine(msgspec.Struct):
    number: int
    kind: str
    text: str
    flourish: str


class PageUpdate(msgspec.Struct):
    number: str
    seated: bool
    view: TableView
    news: list[NewsLine]
    address: str | None


class SeatSource(Protocol):
    @property
    def address(self) -> str | None: ...
    async def find(self, token: str, source: str) -> "Guest | None": ...
    async def seat(self, token: str, source: str, joining: JoinRequest) -> "Guest": ...


class Guest:
    def __init__(self, controls: Controls, role: BrowserRole) -> None:
        self.controls, self.role = controls, role
        self.changes = ChangeSignal()
        self.seated = True
        self.is_gone = False
        """Its seat was let go for silence, and is taken up again when it is next heard."""
        self.polls = 0
        self._heard, self._kept_waiting = controls.clock(), 0.0
        self._numbers = (f"{run}-{n}" for run in [secrets.token_hex(4)] for n in itertools.count())
        self._number, self._lines = next(self._numbers), itertools.count()
        self._unread, self._news = controls.news(_NEWS_KEPT), deque[NewsLine](maxlen=_NEWS_KEPT)
        self._later: str | None = None

    async def attend(self) -> None:
        """The seat's front end. It returns when the phone has gone."""
        following = asyncio.create_task(self._follow())
        try:
            while not self.is_gone:
                await asyncio.sleep(step := GRACE / 30)
                view, clock = self.controls.view(), self.controls.clock()
                # Added up over turns, each of which may be shorter than the grace.
                self._kept_waiting += step if view.turn or view.stage == "question" else 0
                playing = self.controls.sitting.session.in_play
                keeps_waiting = self._kept_waiting >= GRACE
                idle = GRACE if self.role == "screen" else IDLE
                self.is_gone = keeps_waiting or (not playing and clock - self._heard >= idle)
        finally:
            following.cancel()

    def unseat(self) -> None:
        self.seated = False
        self.controls.sitting.last_showdown_ends = None  # No later view would have the verdict.
        self._renumber()

    async def look(self, after: str | None, patience: float, address: str | None) -> PageUpdate:
        """The view, once it is no longer the one numbered `after` or the time is up."""
        self._heard, self._kept_waiting = self.controls.clock(), 0.0
        if after == self._number:
            left = self.controls.view().seconds
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.changes.wait(), min(patience, (left or patience) + 0.1))
        view = self.controls.view()
        # The record's place on the laptop is the lender's business.
        actions = [] if self.role == "screen" else view.actions
        view = replace(view, record=view.record and "record", actions=actions)
        if not self.seated:
            why = tell_parting(self.controls.sitting.session)
            view = replace(view, prompt=Paragraph(f"{why or ''} {NOT_SEATED}".lstrip(), "notice"))
        return PageUpdate(self._number, self.seated, view, list(self._news), address)

    async def act(self, moment: str, command: str) -> str | list[Paragraph] | None:
        """Raises `LookupError` for a tap that was meant for an earlier view."""
        view = self.controls.view()
        named = [it for it in view.actions if it.id.split()[0] == command.partition(" ")[0]]
        timely = any(it.place in ("move", "main") for it in named)
        stale = timely and (moment != view.moment or not view.settled)
        if stale or not (named and self.seated) or self.role == "screen":
            raise LookupError
        reply = self.controls.perform(command)
        if isinstance(reply, Future):
            reply = await asyncio.wrap_future(reply)
        return reply if isinstance(reply, str | list) else None

    async def _follow(self) -> None:
        async for _ in self.controls.changes:
            self._renumber()

    def _renumber(self) -> None:
        while self._unread:
            if self._later:
                self._news[-1].text = self._later
            news = self._unread.popleft()
            self._news.append(NewsLine(next(self._lines), news.kind, news.text, news.flourish))
            self._later = news.later
        self._number = next(self._numbers)
        self.changes.announce()
