"""Printing for the commands that only ever write plain lines."""

import argparse
import shutil
import textwrap

from client.ui.words.glyphs import to_ascii


def add_text_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--plain", action="store_true", help="don't wrap lines")
    parser.add_argument("--ascii", action="store_true", help="no characters outside ASCII")


def _width() -> int:
    return max(30, min(shutil.get_terminal_size().columns, 100) - 1)


def say(args: argparse.Namespace, text: str = "", *, hang: int | None = None) -> None:
    """Print a line. With `hang` it is wrapped to the terminal, with that hanging indent."""
    if hang is not None and not args.plain and len(text) > (width := _width()):
        text = textwrap.fill(text, width, subsequent_indent=" " * hang, break_on_hyphens=False)
    print(to_ascii(text) if args.ascii else text)
