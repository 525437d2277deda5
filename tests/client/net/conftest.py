"""Gives each test of the network a `Room`, which is closed when the test ends."""

import contextlib

import pytest

from tests.client.net.room import Room


@pytest.fixture
async def room():
    async with contextlib.aclosing(Room()) as room:
        yield room
