"""These fixtures put a person in front of a simulated screen or a real pseudo-terminal."""

import contextlib

import pytest

from client.bots import normal
from client.session.session import Player
from tests.client.ui.viewer import Viewer
from tests.processes import ON_LOOPBACK
from tests.simulation import World


@pytest.fixture
def on_turn():
    """This is the host Ann's screen, already drawn, as her turn begins in a game with Ben."""
    viewer = Viewer.hosting(2).go_to("turn")
    viewer.text()
    return viewer


@pytest.fixture
def guest_on_turn():
    """This is the guest Ben's screen on his turn, at a table of three."""
    world = World(1, seats=1, pace=1.0)
    viewer = Viewer(world, world.join(Player("Ben")))
    world.join(Player("Chloé", bot=normal.choose))
    world.begin().wait(100, until=viewer.my_turn)
    return viewer


@pytest.fixture
def window(tmp_path):
    """`window("ann", "host", ...)` runs the command in a pseudo-terminal on Ann's computer.

    Unless it is her `first_time`, the computer remembers a name for her and gives no tips.
    """
    # Imported here, so that only the tests that need a pseudo-terminal are skipped without one.
    from tests.client.ui.window import Window

    with contextlib.ExitStack() as stack:

        def open_window(who, *args, first_time=False, **options):
            home = tmp_path / who
            if not first_time and not home.exists():
                home.mkdir()
                (home / "last.json").write_text('{"name": "pat", "tips": false}')
            opened = Window(home, *args, **options)
            stack.callback(opened.child.close, force=True)
            return opened

        yield open_window


@pytest.fixture
def pair(window):
    """These are the windows of the host Ann and her guest Ben, who are both in the lobby."""
    ann = window("ann", "host", *ON_LOOPBACK, "--name", "Ann", "--chips", "20")
    ben = window("ben", "join", ann.join_address(), "--name", "Ben")
    ben.expect(r"(?s)Seated: 2.*q quit")
    ann.expect(r"(?s)Ben sat down.*Enter start")
    return ann, ben
