"""These fixtures put Ben's real session at a hostile host's table, and run commands for him."""

from typing import NamedTuple

import pytest

from tests.client.session.hostile import Ben, Hostile
from tests.client.session.scenes import RULES
from thirtyone_net.cli import main


class CommandResult(NamedTuple):
    """A finished command leaves its exit code, and all that it printed."""

    exit_code: int
    text: str


@pytest.fixture
def host(home):
    """A hostile host, with Ben in its lobby."""
    host = Hostile(Ben(home))
    host.status(RULES)
    yield host
    host.ben.disk.close()


@pytest.fixture
def run(capsys):
    """`run("verify")` runs that command on Ben's computer."""

    def run(*args):
        exit_code = main([*args, "--plain"])
        printed = capsys.readouterr()
        return CommandResult(exit_code, printed.out + printed.err)

    return run
