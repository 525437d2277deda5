"""These checks hold for every screen, whatever it shows."""

import re

from protocol.support.text import cells

STAGES = ["lobby", "turn", "discard", "showdown", "end"]
"""`Viewer.go_to` reaches each of these stages of a game, in this order."""

# This finds an ellipsis where text was cut short. Two are allowed: one that follows a word such as
# "Reconnecting", and one on a small window's single line of news, which names the key for the rest.
CUT = re.compile("(?<!ing)…(?! +m $)", re.MULTILINE)

# For each top left corner: the top edge, top right corner, side, and two bottom corners of its box.
_BOXES = {"╭": "─╮│╰╯", "┏": "━┓┃┗┛"}


def assert_sound(viewer, width, height):
    """Check that a terminal shows all that was drawn, uncut and straight, and return the text."""
    drawn = viewer.lines(width, height)
    assert_fills_window_uncut(drawn, width, height)
    screen = viewer.pyte(width, height)
    assert [row.rstrip() for row in screen.display] == [line.rstrip() for line in drawn]
    grid = [[screen.buffer[y][x].data for x in range(width)] for y in range(height)]
    for y, row in enumerate(grid):
        for x, char in enumerate(row):
            if char in _BOXES:
                _assert_box_is_closed(grid, x, y)
            elif char == "┬":
                _assert_divider_is_unbroken(grid, x, y)
    return "\n".join(drawn)


def assert_fills_window_uncut(lines, width, height):
    assert [cells(line) for line in lines] == [width] * height
    text = "\n".join(lines)
    assert not CUT.search(text), text


def scrolled_through(viewer, width, height):
    """Scroll to the bottom and back, and return all the text that was shown on the way."""
    pages = [viewer.text(width, height)]
    while re.search(r"↓ \d+ more", pages[-1]):
        viewer.screen.press("down")
        pages.append(viewer.text(width, height))
    for _ in pages:
        viewer.screen.press("up")
    return "\n".join(pages)


def _assert_box_is_closed(grid, left, top):
    across, top_right, side, bottom_left, bottom_right = _BOXES[grid[top][left]]
    right = grid[top].index(top_right, left)
    left_edge = "".join(row[left] for row in grid[top + 1 :])
    bottom = top + 1 + left_edge.index(bottom_left)
    bottom_edge = "".join(grid[bottom][left : right + 1])
    assert bottom_edge == bottom_left + across * (right - left - 1) + bottom_right
    assert {row[x] for row in grid[top + 1 : bottom] for x in (left, right)} == {side}


def _assert_divider_is_unbroken(grid, x, top):
    column = "".join(row[x] or " " for row in grid[top:])
    assert re.fullmatch("┬│+┴.*", column)
