"""An Enter that may belong to a chat message never starts the game by itself."""

import pytest

from tests.client.ui.viewer import Viewer

CHAT_LINE = ("c", *"hello", "enter")
STRAY_LETTERS = tuple("ok")


@pytest.fixture(params=[CHAT_LINE, STRAY_LETTERS], ids=["a chat line", "stray letters"])
def ann(request):
    """This is the host's screen in the lobby, just after she has typed something."""
    return Viewer.hosting().press(*request.param)


@pytest.mark.parametrize("presses", [1, 2, 3])
def test_enter_does_not_start_the_game(ann, presses):
    ann.press(*["enter"] * presses)
    assert ann.sitting.stage == "lobby"


@pytest.mark.parametrize("delay", [0.2, 0.5])
def test_an_enter_that_is_held_down_does_not_start_the_game(ann, delay):
    ann.world.wait(delay)  # A keyboard waits for a moment before it repeats a key.
    for _ in range(300):
        ann.text()
        ann.screen.press("enter")
        ann.world.wait(1 / 30)
    assert ann.sitting.stage == "lobby"


def test_enter_asks_and_y_then_starts_the_game(ann):
    assert "just to be sure: start?" in ann.press("enter").text()
    assert ann.press("y").session.in_play


def test_a_later_enter_starts_the_game(ann):
    ann.world.wait(6)
    assert ann.press("enter").session.in_play
