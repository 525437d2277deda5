"""Reading a seat's records as it comes back to a table, without holding up the event loop.

A seat needs two things from its disk: its last game, which is audited again, and a summary of each
earlier game for the tally. Summaries are saved in the index as their games end, so coming back to
the tenth game of an evening costs no more than coming back to the first.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TypeVar

from client.session.record import ClientRecord
from client.session.seat import Seat
from client.session.session import Session
from client.storage.index import Index, stamp_of
from client.storage.summary import Summary
from client.ui.controls import Controls
from protocol.fair.checked import CheckedPages
from protocol.support import files
from protocol.support.worker import Worker

T = TypeVar("T")

_READER = Worker()
"""One thread serves every seat in the process, so an index is never written twice at once."""


async def off_the_loop(job: Callable[[], T]) -> T:
    """Do a slow job on the reading thread."""
    return await asyncio.wrap_future(_READER.submit(job))


async def last_record(seat: Seat, checked: CheckedPages | None = None) -> ClientRecord | None:
    """The seat's record of its last game. Seats that share `checked` share the work."""
    if seat.saved.record_path is None:
        return None
    return await off_the_loop(lambda: ClientRecord.reopen(seat, checked=checked))


async def earlier_games(
    session: Session, home: Path, checked: CheckedPages | None = None
) -> tuple[Summary, ...]:
    """The games at this table, from the data folder `home`, that came before the session's own."""
    if session.seat.game is None:
        return ()
    current = session.ledger.id if session.ledger else None
    return await off_the_loop(lambda: Index(home).at_table(session.host_key, current, checked))


async def games_on_this_laptop(host_key: bytes, checked: CheckedPages) -> tuple[Summary, ...]:
    """The games at a table, from the laptop's own records."""
    return await off_the_loop(lambda: Index(files.home()).at_table(host_key, None, checked))


async def save_summaries(controls: Controls, home: Path) -> None:
    """Put each of a sitting's games in the index as it ends. This runs until it is cancelled."""
    sitting = controls.sitting
    last_saved: Summary | None = None
    writing: Future[None] | None = None
    try:
        async for _ in controls.changes:
            record, path = sitting.session.record, sitting.record_path
            if record and record.over and path:
                summary = sitting.games[record.ledger.id]
                if summary is not last_saved:
                    writing = _save_summary(home, path, summary)
                    last_saved = summary
    finally:
        if writing:  # Exiting in the middle of the write would leave a draft of the index behind.
            await asyncio.wrap_future(writing)


def _save_summary(home: Path, record: Path, summary: Summary) -> Future[None]:
    stamp = stamp_of(record)  # This is taken at once, while the file is just what was summarised.
    return _READER.submit(lambda: Index(home).remember(record, stamp, summary))
