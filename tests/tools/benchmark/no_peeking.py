"""The shared deal against the usual one, at two real tables that take turns."""

import asyncio
import contextlib
import time
from collections import defaultdict
from unittest import mock

from protocol.fair.shared import arithmetic
from protocol.game.moves import DRAW
from tests.tools.benchmark.figures import compare
from tests.tools.benchmark.seats import Step, seated
from tests.tools.benchmark.signatures import uncached

_SEATS = 10
_DEALS = 15
_TIME_LIMIT = 60.0


def measure(folder):
    times = asyncio.run(_play_both(folder))
    deals = zip(times["shared", "deal"], times["host", "deal"], strict=False)
    yield compare(f"no peeking: shuffle and deal, {_SEATS} seats", deals, target=8)
    draws = zip(times["shared", "draw"], times["host", "move"], strict=False)
    yield compare(f"no peeking: a draw, {_SEATS} seats", draws, target=5)


async def _play_both(folder):
    """Play a hand at each table in turn. Return the times, by way of dealing and kind of step."""
    times = defaultdict(list)
    async with seated(_SEATS, folder) as usual, seated(_SEATS, folder, "shared") as shared:
        deadline = time.monotonic() + _TIME_LIMIT
        while len(times["shared", "deal"]) < _DEALS and time.monotonic() < deadline:
            await _play_up_to_next_deal(usual, times)
            await _play_up_to_next_deal(shared, times)
    return times


async def _play_up_to_next_deal(seats, times):
    deal = seats.ledger.rules.deal
    step = None
    while step is not Step.DEAL:
        step, take_step = seats.next_step()
        if step is Step.LAST_MOVE:  # This is not timed, so the seats may share their audit.
            await take_step()
            continue
        kind = "deal" if step is Step.DEAL else "move"
        if kind == "move" and deal == "shared" and seats.next_move == DRAW:
            kind = "draw"
        with _nothing_shared():
            times[deal, kind].append(await take_step())


@contextlib.contextmanager
def _nothing_shared():
    """Make each seat do all its own work, as seats on separate computers must."""
    with (
        uncached(),
        mock.patch.object(arithmetic, "shuffle", arithmetic.shuffle.__wrapped__),
        mock.patch.object(arithmetic, "share", arithmetic.share.__wrapped__),
        mock.patch.object(arithmetic, "is_signed", arithmetic.is_signed.__wrapped__),
    ):
        yield
