"""Sitting at a table: one connection and one way of showing it, until either is finished."""

import asyncio
import contextlib
import logging
import os
from typing import Any, Protocol

from client.net.connection import Connection, Stream
from client.ui.actions import ways_to_quit
from client.ui.plain.quoting import hung
from client.ui.sitting import Controls, Setup
from client.ui.words.glyphs import Looks, to_ascii
from client.ui.words.parting import tell_last_words
from protocol.errors import Problem
from protocol.wire.limits import CLOSING_TIME
from thirtyone_net.signals import Stop


class Frontend(Protocol):
    async def run(self) -> None: ...
    def refresh(self) -> None: ...
    def stays_open(self) -> bool: ...


async def sit(
    connection: Connection, setup: Setup, looks: Looks, stream: Stream | None = None
) -> int:
    """Play until the player quits or the table closes. Returns the exit code."""
    if not os.environ.get("THIRTYONE_DEBUG"):
        # Its remarks on lost sockets would go to stderr, and tear the screen.
        logging.getLogger("asyncio").addHandler(logging.NullHandler())
    loop, session = asyncio.get_running_loop(), connection.session
    plain = looks.plain or setup.unattended
    controls = Controls(session, setup, loop.time, spoken=plain)
    # Someone's bot may never return. Its seat is saved, and it has no terminal to restore.
    stop = Stop(by_force=session.player.bot is not None)
    frontend = _frontend(controls, looks, connection, stop, plain=plain)
    connection.on_change = frontend.refresh

    async def show() -> None:
        # Until then the terminal is left alone, so that a refusal is an ordinary error.
        await connection.seated.wait()
        await frontend.run()

    talking, showing = asyncio.create_task(connection.run(stream)), asyncio.create_task(show())
    endings: set[asyncio.Future[Any]] = {talking, showing, stop.code}
    try:
        with stop:
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            if stop.code.done() and controls.is_host and session.online:
                # As if it had quit in the way that loses least, so that its record is whole.
                ways_to_quit(controls)[0].run()
                connection.flush()
                await asyncio.wait([talking], timeout=CLOSING_TIME)
            if talking.done():
                talking.result()
                if frontend.stays_open():
                    await asyncio.wait(endings - {talking}, return_when=asyncio.FIRST_COMPLETED)
            if showing.done():
                showing.result()
    except Problem as problem:
        if connection.seated.is_set():
            problem.afterword = _parting_lines(controls, looks, failed=True)
        raise
    finally:
        talking.cancel()
        showing.cancel()
        await asyncio.gather(talking, showing, return_exceptions=True)
    with contextlib.suppress(OSError):  # After a hang-up there is no terminal to tell.
        for line in _parting_lines(controls, looks, failed=False):
            print(line, flush=True)
    return stop.code.result() if stop.code.done() else controls.exit_code


def _frontend(
    controls: Controls,
    looks: Looks,
    connection: Connection,
    stop: Stop,
    *,
    plain: bool,
) -> Frontend:
    if not plain:
        from client.ui.screen.app import TableApp

        return TableApp(controls, looks, connection.flush, stop.interrupt)
    from client.ui.plain.console import Console

    return Console(controls, looks, connection.flush, stop.interrupt)


def _parting_lines(controls: Controls, looks: Looks, *, failed: bool) -> list[str]:
    lines = map(hung, tell_last_words(controls, goodbye_told=failed or controls.voice.spoken))
    return [to_ascii(line) if looks.ascii else line for line in lines]
