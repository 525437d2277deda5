"""Sitting at a table: one connection and one front end, until either is finished.

Nothing here is global, so one process can hold many seats.
"""

import asyncio
import contextlib
import dataclasses
import signal
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from client.net.connection import Connection, Stream
from client.storage.index import Index
from client.ui.controls import Controls
from client.ui.sitting import Setup, Sitting
from protocol.wire.limits import CLOSING_TIME

_CTRL_C = 128 + signal.SIGINT


def controls_for(connection: Connection, setup: Setup, home: Path | None = None) -> Controls:
    """`home` is where the records of the table's earlier games are."""
    if home and connection.session.seat.game:
        setup = dataclasses.replace(setup, past=Index(home).at_table(connection.session.host_key))
    sitting = Sitting(
        connection.session, setup, asyncio.get_running_loop().time, connection.connection_state
    )
    return Controls(sitting, connection.flush)


async def sit(
    connection: Connection,
    controls: Controls,
    front_end: Callable[[], Awaitable[None]],
    stop: "asyncio.Future[Any]",
    first: Stream | None = None,
) -> None:
    """Until the person quits, the table closes, or `stop` is done."""
    sitting = controls.sitting

    async def talk() -> None:
        async with contextlib.aclosing(connection.events(first)) as events:
            async for event in events:
                controls.hear(event)
        controls.hear(None)

    async def show() -> None:
        # Until then the terminal is left alone, so that a refusal is an ordinary error.
        await connection.seated.wait()
        await front_end()

    async def finish() -> None:
        while not sitting.done:
            await controls.changes.wait()

    tasks = talking, showing, finishing = [asyncio.create_task(it()) for it in (talk, show, finish)]
    try:
        await asyncio.wait([*tasks, stop], return_when=asyncio.FIRST_COMPLETED)
        if stop.done() and sitting.is_host and sitting.session.online:
            # As if it had quit in the way that loses least, so that its record is whole.
            left_in_play = sitting.setup.solo and sitting.session.in_play
            controls.perform("quit pause" if left_in_play and stop.result() != _CTRL_C else "quit")
            await asyncio.wait([talking], timeout=CLOSING_TIME)
        if talking.done():
            talking.result()
            worth_a_look = sitting.stage in ("end", "showdown", "broken") and not sitting.is_host
            if worth_a_look and not sitting.setup.spoken:
                await asyncio.wait([showing, finishing, stop], return_when=asyncio.FIRST_COMPLETED)
        if showing.done():
            showing.result()
    finally:
        await cancel_all(*tasks)


async def cancel_all(*tasks: "asyncio.Task[Any]") -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
