"""The fixture that opens a table and its page inside the test's own event loop."""

import contextlib
import random
import secrets

import pytest

from tests.client.ui.web.laptop import Laptop


@pytest.fixture
async def open_laptop(tmp_path, monkeypatch):
    """`await open_laptop(players=2)` gives a `Laptop`, which deals the same cards in every run."""
    entropy = random.Random(1)
    monkeypatch.setattr(secrets, "token_bytes", lambda count: entropy.randbytes(count or 32))
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **options: Laptop().open(stack, tmp_path / "phones", **options)
