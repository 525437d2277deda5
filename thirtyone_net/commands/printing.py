"""Prints the output of the commands that only ever write plain lines."""

import argparse
import textwrap

from client.ui.words.glyphs import to_ascii
from protocol.support.emoji import flattened
from protocol.support.streams import terminal_columns

_MIN_LINE_WIDTH = 30
_MAX_COLUMNS_USED = 100


def add_text_flags(parser: argparse.ArgumentParser) -> None:
    """Add the flags that `say` obeys."""
    parser.add_argument(
        "--plain", action="store_true", help="don't break long lines, for a screen reader"
    )
    parser.add_argument(
        "--ascii", action="store_true", help="use ordinary letters, if some symbols look wrong"
    )


def say(args: argparse.Namespace, text: str = "", *, hang: int | None = None) -> None:
    """Print a line. With `hang` it is wrapped to the terminal, with that hanging indent."""
    text = flattened(text)
    if hang is not None and not args.plain:
        text = _wrap(text, hang)
    print(to_ascii(text) if args.ascii else text)


def _wrap(text: str, hang: int) -> str:
    columns = min(terminal_columns(), _MAX_COLUMNS_USED)
    width = max(_MIN_LINE_WIDTH, columns - 1)
    if len(text) <= width:
        return text
    return textwrap.fill(text, width, subsequent_indent=" " * hang, break_on_hyphens=False)
