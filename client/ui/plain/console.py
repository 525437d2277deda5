"""Plain mode: prints the news and the prompt, and hands back what is typed."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import Future

from client.ui.controls import Controls
from client.ui.terminal.keyboards import meant
from client.ui.terminal.output import Output
from client.ui.view import TableView
from client.ui.words import actions as words
from client.ui.words.glyphs import Looks
from protocol.support.errors import Problem

_SIGNAL_TIME = 0.3
_SHORT = {"chat": "say", "exit": "quit", "n": "next"}
_KEYS_THAT_ARE_TYPED = "dtks1234hc?q"


class Console:
    def __init__(
        self,
        controls: Controls,
        looks: Looks,
        output: Output,
        typed: AsyncIterator[str],
        interrupt: Callable[[], None] | None,
    ) -> None:
        """`interrupt` is given if a person is typing, whose end of input keeps the seat."""
        self._controls, self._looks, self._output = controls, looks, output
        self._typed, self._interrupt = typed, interrupt
        self._news = controls.news()
        self._prompted: object = None
        self._rang_for: str | None = None
        self._asked_how_to_quit = False

    async def run(self) -> None:
        typing = asyncio.create_task(self._obey_typing())
        typing.add_done_callback(lambda _: self._controls.changes.announce())
        try:
            async for _ in self._controls.changes:
                self.show()
                if typing.done():
                    typing.result()
        finally:
            typing.cancel()
            self.show(prompt=False)

    def show(self, *, prompt: bool = True) -> None:
        told = [self._news.popleft() for _ in range(len(self._news))]
        self._print(news.text + "." * (news.kind in ("move", "knock")) for news in told)
        if prompt and not self._controls.sitting.done and (view := self._controls.view()).settled:
            self._prompt(view)

    def _prompt(self, view: TableView) -> None:
        offered, cause = view.offered("move", "main"), None
        if view.offered("move") or view.stage == "question":
            cause = [view.moment]
        elif offered or view.stalled or view.stage == "lobby":
            cause = [*(action.id for action in offered), view.prompt.text * view.stalled]
        if cause and cause != self._prompted:
            if view.offered("move") and view.turn != self._rang_for and not self._looks.quiet:
                self._rang_for = view.turn
                self._output.write("\a" * self._output.isatty())
            left = words.SECONDS_LEFT.format(math.ceil(view.seconds)) if view.seconds else ""
            why = [it.text for it in view.paragraphs if view.stage == "question"]
            spoken = view.spoken if view.offered("move") else []
            self._print(
                [*why, view.tip, view.prompt.text + left, *spoken, words.what_to_type(offered)]
            )
        self._prompted = cause

    async def obey(self, line: str) -> None:
        view, (first, _, rest) = self._controls.view(), line.strip().partition(" ")
        by_key = {
            a.key: a.id for a in view.actions if len(a.key) == 1 and a.key in _KEYS_THAT_ARE_TYPED
        }
        # A spare Enter may only turn the page.
        by_key[""] = next((a.id for a in view.offered("main") if a.id == "next"), "")
        first = first if rest or meant(first) not in by_key else meant(first)
        word = (by_key | _SHORT).get(first.lower(), first)
        question, ways = next((it.asks, it.menu) for it in view.actions if it.id == "quit")
        asked, self._asked_how_to_quit = self._asked_how_to_quit, False
        if asked and word.lower() != "quit":
            word, rest = "quit", line.strip() or "no"
        elif word.lower() == "quit" and not (asked or rest) and (ways[1:] or ways[0].asks):
            self._asked_how_to_quit = True
            self._print([words.HOW_TO_QUIT.format(question, words.what_to_type(ways))])
            return
        offered = view.offered("move", "main")
        try:
            reply = (
                self._controls.perform(f"{word} {rest}") if word else words.what_to_type(offered)
            )
            if isinstance(reply, Future):
                reply = await asyncio.wrap_future(reply)
        except Problem as refusal:
            reply = str(refusal)
        if isinstance(reply, list):
            self._print(f"{it.heading}: {it.text}" if it.heading else it.text for it in reply)
        else:
            self._print([reply] if isinstance(reply, str) else [])

    async def _obey_typing(self) -> None:
        sitting = self._controls.sitting
        await self._settle()
        logs_only = sitting.setup.unattended and not self._controls.view().offered("main")
        if logs_only and not (sitting.is_host and self._interrupt):
            return
        async for line in self._typed:
            await self._settle()
            await self.obey(line)
        # A closed terminal or Ctrl-C also ends the input. Those keep the seat, so let them land.
        await asyncio.sleep(_SIGNAL_TIME)
        await self._settle()
        if not (sitting.setup.unattended or sitting.quitting):
            (self._interrupt or self._controls.input_ended)()

    async def _settle(self) -> None:
        """Wait for the answer to the last line, so that piped lines follow one another."""
        while not self._controls.view().settled:
            await self._controls.changes.wait()
        self.show()

    def _print(self, lines: Iterable[str]) -> None:
        self._output.print(filter(None, lines), self._looks)
