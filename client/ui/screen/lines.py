"""Styled lines, and putting them beside and above each other so that they can never overlap.

Text is only ever a span's `text`, never markup, so nothing that a player types can style anything.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from protocol.support.text import cells, start_of, wrapped


class Span(NamedTuple):
    text: str
    style: str = ""
    key: str | None = None
    """The key that a click on it stands for."""


Line = list[Span]
Block = list[Line]


def width_of(line: Line) -> int:
    return sum([cells(span.text) for span in line])


def gap(width: int) -> Span:
    return Span(" " * width)


def fit(line: Line, width: int, style: str = "") -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, Span(" " * spare, style)]
    kept: Line = []
    room = width - 1
    for span in line:
        text = start_of(span.text, room)
        kept.append(span._replace(text=text))
        room -= cells(text)
        if text != span.text:
            break
    return [*kept, Span("…" + " " * room, kept[-1].style)] if width > 0 else []


def padded(text: str, width: int) -> str:
    return text + " " * (width - cells(text))


def first_that_fits(choices: Iterable[Line], width: int) -> Line:
    """The first choice no wider than `width`, or else the last."""
    line: Line = []
    for line in choices:
        if width_of(line) <= width:
            break
    return line


def indented(block: Block, by: int) -> Block:
    return [[gap(by), *line] for line in block]


def centred(block: Block, width: int) -> Block:
    """The block as a whole, keeping its lines aligned with each other."""
    return indented(block, max(0, width - max(map(width_of, block), default=0)) // 2)


def middle(block: Block, height: int) -> Block:
    """The block a little above the middle of `height` rows."""
    return [*blank(2 * (height - len(block)) // 5), *block]


def blank(rows: int) -> Block:
    return [[] for _ in range(rows)]


def beside(blocks: Sequence[Block], between: int) -> Block:
    rows = blank(max(map(len, blocks), default=0))
    for number, block in enumerate(blocks):
        width = max(map(width_of, block), default=0)
        for row, line in zip(rows, [*block, *blank(len(rows))], strict=False):
            row += [gap(between if number else 0), *fit(line, width)]
    return rows


def in_columns(rows: Block, width: int, height: int, between: int = 3) -> Block:
    """The rows in as few columns as bring them within `height`, as far as `width` allows."""
    room = (width + between) // (max(map(width_of, rows), default=0) + between)
    columns = max(1, min(room, -(-len(rows) // max(1, height))))
    if columns == 1:
        return rows
    length = -(-len(rows) // columns)
    return beside([rows[at : at + length] for at in range(0, len(rows), length)], between)


def wrap(text: str, width: int, style: str = "", hang: int = 0) -> Block:
    return [[Span(row, style)] for row in wrapped(text, width, hang)]


def joined(items: Iterable[Line], between: int) -> Line:
    return [span for item in items for span in (gap(between), *item)][1:]


def flow(items: Iterable[Line], width: int, between: int) -> Block:
    """Whole items, as many on each line as fit."""
    rows: Block = []
    for item in items:
        if rows and width_of(rows[-1]) + between + width_of(item) <= width:
            rows[-1] += [gap(between), *item]
        else:
            rows.append(list(item))
    return rows


def scrolled(block: Block, height: int, top: int) -> tuple[Block, int]:
    """What shows of a long block from row `top`, and the `top` that was really used."""
    if len(block) <= height:
        return block, 0
    room = max(1, height - 1)
    top = max(0, min(top, len(block) - room))
    below = len(block) - room - top
    up = [Span(f"↑ {top} more  ", "dim", "up")] if top else []
    down = [Span(f"↓ {below} more", "dim", "down")] if below else []
    return [*block[top : top + room], [gap(1), *up, *down]], top
