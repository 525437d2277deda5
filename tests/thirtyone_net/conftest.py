import contextlib

import pytest

from tests.thirtyone_net.namespaces import Disk, Lan


@pytest.fixture
def lan():
    with contextlib.closing(Lan()) as lan:
        yield lan


@pytest.fixture
def disk(tmp_path):
    """The data folder of whoever is started as "small", with `prefix=disk.prefix`."""
    with contextlib.closing(Disk(tmp_path / "small")) as disk:
        yield disk
