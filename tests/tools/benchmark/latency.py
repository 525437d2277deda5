"""A move and a deal: each is played at a real table, and then acted out by the relay."""

import asyncio
import time

from protocol.wire.messages import GoOn
from tests.tools.benchmark.figures import compare, p99
from tests.tools.benchmark.relay import relayed
from tests.tools.benchmark.script import script_of
from tests.tools.benchmark.seats import seated
from tests.tools.benchmark.signatures import uncached

_MOVES = {4: 900, 10: 600, 100: 300}
_DEALS, _DEAL_SEATS = 40, 10
_TIME_LIMIT = 20.0


def moves(folder):
    for seats, count in _MOVES.items():
        pairs = asyncio.run(_sample("move", count, seats, folder))
        yield compare(f"a move, {seats} seats, median", pairs)
        yield compare(f"a move, {seats} seats, p99", pairs, p99, target=2)


def deal(folder):
    pairs = asyncio.run(_sample("deal", _DEALS, _DEAL_SEATS, folder))
    yield compare(f"shuffle and deal, {_DEAL_SEATS} seats", pairs)


async def _sample(wanted, count, size, folder):
    """Play on until there are `count` pairs of times for steps of the `wanted` kind."""
    pairs = []
    with uncached():
        async with seated(size, folder) as seats, relayed(size, folder) as relay:
            deadline = time.monotonic() + _TIME_LIMIT
            while len(pairs) < count and time.monotonic() < deadline and not seats.last_hand:
                step = "move" if seats.ledger.phase == "play" else "deal"
                seconds = await (seats.move() if step == "move" else seats.order(GoOn()))
                if step == wanted:
                    pairs.append((seconds, await relay.act(script_of(seats.sessions))))
    return pairs
