"""A QR code in half blocks. Its black and white are its own, as a dark terminal would invert it."""

import functools

from client.ui.screen.lines import Block, Span

_QUIET_ZONE = 4


@functools.lru_cache(maxsize=4)
def qr_code(text: str) -> Block:
    import segno

    rows = [list(row) for row in segno.make_qr(text, error="l").matrix_iter(border=_QUIET_ZONE)]
    rows.append(rows[0])
    return [
        [
            Span(" " if above == below else "▄", f"qr{int(bool(above))}{int(bool(below))}")
            for above, below in zip(upper, lower, strict=True)
        ]
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
