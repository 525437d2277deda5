import contextlib

import pytest

from tests.client.net.room import Room


@pytest.fixture
async def room():
    async with contextlib.aclosing(Room()) as room:
        yield room
