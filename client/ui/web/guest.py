"""One browser's seat, as the page sees it: numbered views, and whether anyone is looking."""

import asyncio
import contextlib
import enum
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
"""A `screen` is a television. It watches, and can do nothing."""

GRACE = 30.0
"""Seconds that a phone may be silent while the table needs it, before it counts as away."""
IDLE = 600.0
"""Seconds that a phone may be silent while it has no game to play."""
_CHECKS_PER_GRACE = 30
_NEWS_KEPT = 40


class JoinRequest(msgspec.Struct, forbid_unknown_fields=True):
    """What the page posts to ask for a seat."""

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
    """What the page is sent."""

    number: str
    """Changes with every view. The page sends it back to wait for the next."""
    seated: bool
    view: TableView
    news: list[NewsLine]
    address: str | None


class StaleTap(Exception):
    """A tap was meant for an earlier view, and has done nothing."""


class GuestState(enum.Enum):
    SEATED = enum.auto()
    """The laptop is connected to the table for this browser."""
    ASLEEP = enum.auto()
    """The laptop has hung up, and connects again when the browser is next heard."""
    LEFT = enum.auto()
    """The guest quit, or the table said goodbye. Only the last view and the record remain."""


class SeatSource(Protocol):
    """What the page's server needs from whoever runs the seats."""

    @property
    def address(self) -> str | None: ...
    async def find(self, token: str, source: str) -> "Guest | None": ...
    async def seat(self, token: str, source: str, joining: JoinRequest) -> "Guest": ...


class Guest:
    """The front end of a seat that is played from a browser."""

    def __init__(self, controls: Controls, role: BrowserRole) -> None:
        self.controls = controls
        self.role = role
        self.state = GuestState.SEATED
        self.open_polls = 0
        self._changes = ChangeSignal()
        self._last_heard = controls.clock()
        self._seconds_table_has_waited = 0.0
        # View numbers start again when the laptop does, so each run has a prefix of its own.
        self._run = secrets.token_hex(4)
        self._views = 0
        self._unread_news = controls.news(_NEWS_KEPT)
        self._news = deque[NewsLine](maxlen=_NEWS_KEPT)
        self._news_numbers = itertools.count()
        self._last_line_once_old: str | None = None

    @property
    def seated(self) -> bool:
        return self.state is GuestState.SEATED

    async def run_until_silent(self) -> None:
        """Keep the page's view up to date, and return once the browser has been silent too long."""
        following = asyncio.create_task(self._follow_changes())
        try:
            while not self._has_been_silent_too_long():
                seconds = GRACE / _CHECKS_PER_GRACE
                await asyncio.sleep(seconds)
                # This adds up over turns, each of which may be shorter than the grace.
                session = self.controls.sitting.session
                if session.asked or session.legal_moves():
                    self._seconds_table_has_waited += seconds
        finally:
            following.cancel()

    def unseat(self, state: GuestState) -> None:
        self.state = state
        # No later view will come, so this one has to show the verdict.
        self.controls.sitting.last_showdown_ends = None
        self._publish()

    async def next_update(
        self, after: str | None, patience: float, address: str | None
    ) -> PageUpdate:
        """The view, once it is no longer the one numbered `after`, or after `patience` seconds."""
        self._last_heard = self.controls.clock()
        self._seconds_table_has_waited = 0.0
        if after == self._view_number:
            if seconds_left := self.controls.view().seconds:
                # A countdown's end can change the view with nothing announced.
                patience = min(patience, seconds_left + 0.1)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changes.wait(), patience)
        return PageUpdate(self._view_number, self.seated, self._view(), list(self._news), address)

    async def act(self, moment: str, command: str) -> str | list[Paragraph] | None:
        """Do what was tapped in the view of this `moment`. Raises `StaleTap` or `Problem`."""
        view = self.controls.view()
        word = command.partition(" ")[0]
        named = [action for action in view.actions if action.id.partition(" ")[0] == word]
        if not named or not self.seated or self.role == "screen":
            raise StaleTap
        depends_on_the_moment = any(action.place in ("move", "main") for action in named)
        if depends_on_the_moment and (moment != view.moment or not view.settled):
            raise StaleTap
        reply = self.controls.perform(command)
        if isinstance(reply, Future):
            reply = await asyncio.wrap_future(reply)
        return reply if isinstance(reply, str | list) else None

    @property
    def _view_number(self) -> str:
        return f"{self._run}-{self._views}"

    def _view(self) -> TableView:
        view = self.controls.view()
        if view.record:  # Where the record is on the laptop is not the browser's business.
            view = replace(view, record="record")
        if self.role == "screen":
            view = replace(view, actions=[])
        if not self.seated:
            why = tell_parting(self.controls.sitting.session)
            text = f"{why} {NOT_SEATED}" if why else NOT_SEATED
            view = replace(view, prompt=Paragraph(text, "notice"))
        return view

    def _has_been_silent_too_long(self) -> bool:
        if self._seconds_table_has_waited >= GRACE:
            return True
        if self.controls.sitting.session.in_play:
            return False
        longest_silence = GRACE if self.role == "screen" else IDLE
        return self.controls.clock() - self._last_heard >= longest_silence

    async def _follow_changes(self) -> None:
        async for _ in self.controls.changes:
            self._publish()

    def _publish(self) -> None:
        """Take in the latest news, and wake every poll that is waiting."""
        while self._unread_news:
            if self._last_line_once_old:
                self._news[-1].text = self._last_line_once_old
            news = self._unread_news.popleft()
            number = next(self._news_numbers)
            self._news.append(NewsLine(number, news.kind, news.text, news.flourish))
            self._last_line_once_old = news.later
        self._views += 1
        self._changes.announce()
