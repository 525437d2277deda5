"""A cheated player sees it at the table, without having to run `verify`."""

import re

import pytest

from tests.client.ui.viewer import Viewer
from tests.protocol.fair.cheats import CHEATS


def unwrapped(rows):
    return " ".join(" ".join(rows).split())


@pytest.mark.parametrize("cheat", CHEATS, ids=lambda cheat: cheat.name)
def test_the_screen_names_the_hand_and_the_cause(cheat):
    viewers = []
    cheat.run(prepare=lambda ben: viewers.append(Viewer(ben.world, ben)))
    (viewer,) = viewers
    title, *rows = viewer.lines(160, 50)
    left_column = unwrapped(row.partition("│")[0] for row in rows)
    right_column = unwrapped(row.rpartition("│")[2] for row in rows)
    where = f"hand {cheat.hand}: " if cheat.hand else "the game: "
    columns_with_cause = [text for text in (left_column, right_column) if cheat.cause in text]
    assert any(where in text for text in columns_with_cause)
    if cheat.verdict == "broken":
        assert "THIS GAME IS BROKEN" in viewer.text(40, 12)
        assert "THIS GAME IS BROKEN" in viewer.text(80, 24)
        assert "BROKEN" in title
    else:
        share = re.search(r"(\d+) of (\d+) hands? proven fair", title)
        assert int(share[1]) < int(share[2]) if share else "not fully checked" in title
        assert "✓" not in title
        assert "BROKEN" not in viewer.text()
