"""Fixtures for the tests of the whole command."""

import contextlib
import itertools

import pytest

from tests.simulation import World
from tests.thirtyone_net.namespaces import Disk, Lan
from thirtyone_net.cli import main


@pytest.fixture
def lan():
    with contextlib.closing(Lan()) as lan:
        yield lan


@pytest.fixture
def disk(tmp_path):
    """Give a small disk to whoever is started as "small", with `prefix=disk.prefix`."""
    with contextlib.closing(Disk(tmp_path / "small")) as disk:
        yield disk


@pytest.fixture
def thirtyone(capsys):
    """Return a function that runs a command in this process, and gives its exit code and output."""

    def run_command(*args):
        exit_code = main([*map(str, args), "--plain"])
        printed = capsys.readouterr()
        return exit_code, printed.out + printed.err

    return run_command


@pytest.fixture
def save_record(home):
    """Return a function that saves bytes among this computer's records, and gives their path."""
    numbers = itertools.count()

    def save(data):
        path = home / "records" / f"{next(numbers)}.t31"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    return save


@pytest.fixture(scope="module")
def fair_game():
    """Give a simulated table at which Ann, Ben and Chloé have finished a game of eight hands."""
    return World(1).play()
