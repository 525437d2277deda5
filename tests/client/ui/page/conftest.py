"""One browser serves all the tests of a module."""

import pytest

from tests.client.ui.page.stage import open_stage


@pytest.fixture(scope="module")
def stage():
    with open_stage() as opened:
        yield opened
