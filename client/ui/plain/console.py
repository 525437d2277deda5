"""Plain mode: prints what happens, and obeys what is typed."""

import asyncio
import dataclasses
import sys
from collections.abc import Callable, Iterable

from client.session.session import Event
from client.ui import actions as offers
from client.ui.plain.commands import Commands, offer
from client.ui.plain.quoting import hung
from client.ui.plain.stdin import end_input_in_background, typed_lines
from client.ui.sitting import Controls
from client.ui.words import spoken as describe
from client.ui.words.account import tell_clock
from client.ui.words.fairness import headline
from client.ui.words.glyphs import Looks, to_ascii
from client.ui.words.host import tell_question, tell_refusal
from client.ui.words.news import News
from client.ui.words.situation import seconds_left, situation
from protocol.errors import Problem
from protocol.fair import entries
from protocol.game.hand import HAND_SIZE
from protocol.text import clean
from protocol.wire import messages as m

_SIGNAL_TIME = 0.3


class Console:
    def __init__(
        self,
        controls: Controls,
        looks: Looks,
        flush: Callable[[], None],
        interrupt: Callable[[], None],
    ) -> None:
        self._controls, self._session = controls, controls.session
        self._looks, self._flush, self._interrupt = looks, flush, interrupt
        self._typed_by_hand = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        self._commands = Commands(controls)
        self._prompted: object = None
        self._lobby_shown: tuple[str, ...] | None = None
        self._changed = asyncio.Event()
        controls.on_news, controls.on_event = self._tell, self._describe

    async def run(self) -> None:
        """Returns when the player has quit."""
        typing = asyncio.create_task(self._obey_typing())
        typing.add_done_callback(lambda _: self._changed.set())
        try:
            while not self._controls.done:
                await self._next_change()
                if typing.done():
                    typing.result()
        finally:
            typing.cancel()

    def stays_open(self) -> bool:
        """Printed lines stay by themselves when the table closes."""
        return False

    def refresh(self) -> None:
        self._changed.set()
        controls, session = self._controls, self._session
        if controls.done or session.status is None or (session.online and not session.settled):
            return
        if session.goodbye and session.goodbye.reason != "paused":
            return
        moves = [] if self._only_logs else offers.moves(controls)
        actions = [] if self._only_logs else offers.actions(controls)
        # Others' ordinary turns are told by their moves, and a prompt for each would drown those.
        actions = [action for action in actions if action.word != "play"]
        wait = session.status.wait
        stalled = not session.online or (wait and wait.reason in ("away", "paused", "resuming"))
        stalled = stalled or (session.in_play and not session.status_agrees)
        prompt: object = None
        if session.asked and session.ledger:
            prompt = "asked", session.ledger.id
        elif moves and session.ledger:
            prompt = session.ledger.answers
        elif actions or stalled or controls.stage == "lobby":
            prompt = [action.word for action in actions], stalled and situation(controls)
        if prompt and prompt != self._prompted:
            self._prompt(moves, actions)
        self._prompted = prompt

    @property
    def _only_logs(self) -> bool:
        """A host with no seat is prompted only to start a game that won't start by itself."""
        status = self._session.status
        starts_by_hand = self._controls.is_host and status and not (status.game or status.starts_at)
        return self._controls.setup.unattended and not starts_by_hand

    def _prompt(self, moves: list[offers.Action], actions: list[offers.Action]) -> None:
        controls, seconds = self._controls, seconds_left(self._controls)
        lines = [situation(controls) + (f" {seconds} seconds left." if seconds else "")]
        if controls.stage == "question":
            lines[:0] = tell_question(self._session)
        if moves:
            lines += describe.own_hand(controls)
            if len(controls.held) == HAND_SIZE and not self._looks.quiet and sys.stdout.isatty():
                sys.stdout.write("\a")
        self._print(filter(None, [*lines, offer(moves + actions)]))

    async def _obey_typing(self) -> None:
        await self._settle()
        if self._only_logs:
            if not (self._controls.is_host and self._typed_by_hand):
                return
            end_input_in_background()
        async for line in typed_lines():
            await self._settle()
            try:
                self._print(self._commands.obey(line))
            except Problem as refusal:
                self._print([str(refusal)])
            self._send()
        # A closed terminal or Ctrl-C also ends the input. Those keep the seat, so let them land.
        await asyncio.sleep(_SIGNAL_TIME)
        await self._settle()
        if self._controls.setup.unattended or self._controls.quitting:
            return
        if self._typed_by_hand:
            self._interrupt()
        else:
            self._input_ended()

    def _input_ended(self) -> None:
        """Nobody can play this seat any more, so give it up without spoiling the others' game."""
        controls = self._controls
        ways = {way.word: way for way in offers.ways_to_quit(controls)}
        watching = self._session.player.role == "watcher"
        if "pause" in ways or watching:
            if self._session.in_play:
                self._session.leave()
            controls.setup = dataclasses.replace(controls.setup, unattended=True)
        else:
            next(iter(ways.values())).run()
        self._send()

    def _send(self) -> None:
        self._flush()
        self.refresh()

    async def _settle(self) -> None:
        """Wait for the answer to the last line, so that piped lines follow one another."""
        while self._session.status is None or (self._session.online and not self._session.settled):
            await self._next_change()

    async def _next_change(self) -> None:
        await self._changed.wait()
        self._changed.clear()

    def _tell(self, news: News) -> None:
        self._print([news.text + ("." if news.kind in ("move", "knock") else "")])

    def _describe(self, event: Event) -> None:
        record, voice = self._session.record, self._controls.voice
        if isinstance(event, m.Status):
            addresses = event.addresses if event.game is None else ()
            if self._lobby_shown is None or (event.game is None and addresses != self._lobby_shown):
                self._print(describe.lobby(self._controls, event))
            self._lobby_shown = addresses if event.game is None else ("in a game",)
        elif isinstance(event, m.Answer) and event.refusal:
            self._print([tell_refusal(self._session, event.refusal)])
        if record is None:
            return
        ledger = record.ledger
        match event:
            case entries.Start():
                self._print([f"Game seal {ledger.seal}."])
            case entries.Deal() if ledger.hand and voice.you not in (None, ledger.hand.to_move):
                self._print(describe.own_hand(self._controls))
            case entries.Showdown() if ledger.hand and ledger.story.outcome:
                self._print(
                    describe.hands_shown(ledger.game, ledger.hand, ledger.story.outcome, voice)
                )
                doubted = any(f.hand == ledger.story.number for f in record.audit.findings)
                self._print(
                    [f"The hand is {'unproven' if doubted else 'proven fair'}. Seal {ledger.seal}."]
                )
            case entries.Finished() | entries.Abandoned():
                self._print(describe.standings(ledger.game, voice))
                if not self._controls.setup.unattended:  # Those are about to exit, and say it then.
                    self._print(tell_clock(self._session.games.account.notes))
                    self._print([headline(record.audit, record.audit.findings)])
                    self._print([f"Your record: {clean(str(self._controls.record_path))}"])

    def _print(self, lines: Iterable[str]) -> None:
        for line in map(hung, lines):
            print(to_ascii(line) if self._looks.ascii else line.replace("…", "..."))
        sys.stdout.flush()
