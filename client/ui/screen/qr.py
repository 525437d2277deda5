"""Draws a QR code as large as there is room for, or not at all if it would be cut off.

The code sets its own black and white, as a dark terminal's colours would invert it.
"""

import functools

from client.ui.screen.lines import Block, Span

_QUIET_ZONE_SQUARES = 4


@functools.lru_cache(maxsize=8)
def qr_code(text: str, width: int, height: int) -> Block | None:
    """Return a whole code that fits in this many cells, or None if there is no room for one."""
    import segno

    code = segno.make_qr(text, error="l")
    rows = [list(map(bool, row)) for row in code.matrix_iter(border=_QUIET_ZONE_SQUARES)]
    if 2 * len(rows) <= width and len(rows) <= height:
        # Two whole cells make a square. Unlike half blocks, they leave no gaps between tall lines.
        return [[_cell(black, black) for black in row for _ in range(2)] for row in rows]
    rows.append(rows[0])  # A code has an odd number of rows, and the first row is all white.
    if len(rows[0]) > width or len(rows) // 2 > height:
        return None
    return [
        [_cell(above, below) for above, below in zip(upper, lower, strict=True)]
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _cell(upper_is_black: bool, lower_is_black: bool) -> Span:
    text = " " if upper_is_black == lower_is_black else "▄"
    return Span(text, f"qr{upper_is_black:d}{lower_is_black:d}")
