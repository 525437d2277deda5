"""Checks that hold for every screen."""

import re

from protocol.support.text import cells

STAGES = ["lobby", "turn", "discard", "showdown", "end"]


def assert_sound(viewer, width, height):
    """The terminal shows all that was drawn, uncut, and every box and rule is straight."""
    drawn = viewer.lines(width, height)
    screen = viewer.pyte(width, height)
    assert [cells(line) for line in drawn] == [width] * height
    assert [row.rstrip() for row in screen.display] == [line.rstrip() for line in drawn]
    assert not CUT.search("\n".join(drawn)), "\n".join(drawn)
    grid = [[screen.buffer[y][x].data for x in range(width)] for y in range(height)]
    for y, row in enumerate(grid):
        for x, char in enumerate(row):
            if char in CORNERS:
                assert_box(grid, x, y)
            elif char == "┬":
                assert re.fullmatch("┬│+┴.*", "".join(line[x] or " " for line in grid[y:]))
    return "\n".join(drawn)


def scrolled_through(viewer, width, height):
    pages = [viewer.text(width, height)]
    while re.search(r"↓ \d+ more", pages[-1]):
        viewer.screen.press("down")
        pages.append(viewer.text(width, height))
    for _ in pages:
        viewer.screen.press("up")
    return "\n".join(pages)


CUT = re.compile("(?<!ing)…(?! +m $)", re.MULTILINE)


CORNERS = {"╭": "─╮│╰╯", "┏": "━┓┃┗┛"}


def assert_box(grid, left, top):
    across, top_right, side, low_left, low_right = CORNERS[grid[top][left]]
    right = grid[top].index(top_right, left)
    edge = "".join(row[left] for row in grid[top + 1 :])
    bottom = top + 1 + edge.index(low_left)
    assert (
        "".join(grid[bottom][left : right + 1])
        == low_left + across * (right - left - 1) + low_right
    )
    assert {row[x] for row in grid[top + 1 : bottom] for x in (left, right)} == {side}
