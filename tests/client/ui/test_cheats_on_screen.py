"""A cheated player sees it at the table, without having to run `verify`."""

import pytest

from tests.client.ui.viewer import Viewer
from tests.protocol.fair.cheats import CHEATS


@pytest.mark.parametrize("cheat", CHEATS, ids=lambda cheat: cheat.name)
def test_the_screen_names_the_hand_and_the_cause(cheat):
    viewers = []
    cheat.run(prepare=lambda ben: viewers.append(Viewer(ben.world, ben)))
    (viewer,) = viewers
    title, *rows = viewer.lines(160, 50)
    log = " ".join(word for row in rows for word in row.rpartition("│")[2].split())
    left = " ".join(word for row in rows for word in row.partition("│")[0].split())
    where = f"hand {cheat.hand}: " if cheat.hand else "the game: "
    assert any(where in text and cheat.cause in text for text in (left, log))
    if cheat.verdict == "broken":
        assert all("THIS GAME IS BROKEN" in viewer.text(*size) for size in ((40, 12), (80, 24)))
        assert "BROKEN" in title
    else:
        assert "fair" not in title
        assert "BROKEN" not in viewer.text()
