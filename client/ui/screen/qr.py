"""Draws a QR code in half blocks, so that each cell holds two of the code's squares.

The code sets its own black and white, as a dark terminal's colours would invert it.
"""

import functools

from client.ui.screen.lines import Block, Span

_QUIET_ZONE_SQUARES = 4


@functools.lru_cache(maxsize=4)
def qr_code(text: str) -> Block:
    import segno

    code = segno.make_qr(text, error="l")
    rows = [list(row) for row in code.matrix_iter(border=_QUIET_ZONE_SQUARES)]
    rows.append(rows[0])  # A code has an odd number of rows, and the first row is all white.
    return [
        [_cell(bool(above), bool(below)) for above, below in zip(upper, lower, strict=True)]
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _cell(upper_is_black: bool, lower_is_black: bool) -> Span:
    text = " " if upper_is_black == lower_is_black else "▄"
    return Span(text, f"qr{upper_is_black:d}{lower_is_black:d}")
