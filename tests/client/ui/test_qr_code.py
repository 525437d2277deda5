"""A terminal shows the page's address as a QR code that a phone can scan."""

import pytest
import zxingcpp
from PIL import Image

from tests.client.ui.phone_host import FakePhonePage
from tests.client.ui.viewer import Viewer
from tests.host.tables import dealt, lobby
from tests.tools.picture import THEMES, colours


def photograph(screen, theme):
    """Draw a terminal as a camera sees it: each cell is two squares, and a letter is a smudge."""
    image = Image.new("RGB", (screen.columns, 2 * screen.lines))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            foreground, background = colours(cell, theme)
            whole_cell = (x, 2 * y, x + 1, 2 * y + 2)
            lower_half = (x, 2 * y + 1, x + 1, 2 * y + 2)
            image.paste(background, whole_cell)
            if cell.data == "▄":
                image.paste(foreground, lower_half)
            elif cell.data != " ":
                image.paste("gray", lower_half)
    return image.resize((9 * image.width, 10 * image.height), Image.Resampling.NEAREST)


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("table", [lobby, dealt])
def test_one_key_shows_a_qr_code_that_a_camera_can_read(theme, table):
    world = table()
    viewer = Viewer(world, world.host, phones=FakePhonePage()).press("o")
    codes = zxingcpp.read_barcodes(photograph(viewer.pyte(), theme), try_invert=False)
    assert [code.text for code in codes] == [FakePhonePage.ADDRESS]
    assert FakePhonePage.ADDRESS in viewer.text()


@pytest.mark.parametrize("width", [40, 60, 72, 80, 130])
@pytest.mark.parametrize("height", [12, 18, 24, 45])
@pytest.mark.parametrize("keys", ["o", "oo"])
def test_a_qr_code_is_whole_or_is_not_shown(width, height, keys):
    world = lobby()
    viewer = Viewer(world, world.host, phones=FakePhonePage()).press(*keys)
    screen = viewer.pyte(width, height)
    codes = zxingcpp.read_barcodes(photograph(screen, next(iter(THEMES))), try_invert=False)
    if not codes:
        assert "▄" not in viewer.text(width, height)
    if height == 45:
        assert [code.text for code in codes] == [FakePhonePage.ADDRESS]


def test_the_code_changes_when_another_network_is_picked():
    world = lobby()
    phones = FakePhonePage()
    phones.other_addresses = ("http://10.0.0.7:31311/",)
    viewer = Viewer(world, world.host, phones=phones).press("o", "@", "enter")
    codes = zxingcpp.read_barcodes(photograph(viewer.pyte(), next(iter(THEMES))), try_invert=False)
    assert [code.text for code in codes] == ["http://10.0.0.7:31311/"]
