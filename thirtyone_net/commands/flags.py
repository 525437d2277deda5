"""Flags that several commands share."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from client.ui.words.glyphs import GLYPHS, Looks
from protocol.support.errors import BadInput
from protocol.support.files import expanded, remove
from protocol.support.streams import by_hand
from protocol.support.text import check_name, clean
from thirtyone_net.commands.asking import ask
from thirtyone_net.remembered import recall, remember, usual_name

Number = TypeVar("Number", int, float)


def between(least: Number, most: Number) -> Callable[[str], Number]:
    """An argparse type for a number of the same kind as its bounds."""

    def parse(text: str) -> Number:
        try:
            if least <= (number := type(least)(text.replace(",", "."))) <= most:
                return number
        except ValueError:
            pass
        kind = "whole number" if isinstance(least, int) else "number"
        raise argparse.ArgumentTypeError(f"{text!r} is not a {kind} from {least:g} to {most:g}")

    return parse


def add_looks_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("looks")
    group.add_argument(
        "--plain", action="store_true", help="plain lines, for screen readers and pipes"
    )
    group.add_argument("--ascii", action="store_true", help="no symbols outside ASCII")
    group.add_argument(
        "--four-colour", "--four-color", action="store_true", help="a colour for each suit"
    )
    group.add_argument("--quiet", action="store_true", help="no bell when your turn comes")


def looks_from(args: argparse.Namespace) -> Looks:
    try:
        GLYPHS.encode(sys.stdout.encoding or "ascii")
        needs_ascii = False
    except UnicodeEncodeError:
        needs_ascii = True
    capable = by_hand() and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")
    classic = sys.platform == "win32" and not {"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys()
    plain, ascii_only = args.plain or not capable, args.ascii or needs_ascii
    return Looks(plain, ascii_only, args.four_colour, args.quiet, classic and not plain)


def add_player_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help="your name at the table (default: the last one you used)")
    parser.add_argument(
        "--record", metavar="FILE", type=Path, help="where to save the game's record"
    )
    add_looks_flags(parser)


def add_phone_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("phones").add_argument
    add(
        "--phones", action="store_true", help="let friends play from a browser, through this laptop"
    )
    add(
        "--phone-port",
        metavar="N",
        type=between(0, 65535),
        help="the page's port, or 0 for any free one (default: 31311)",
    )


def name_from(args: argparse.Namespace) -> str:
    first_time = by_hand() and not getattr(args, "no_seat", False) and recall().name is None
    while args.name is None and first_time:
        try:
            args.name = check_name(
                ask(f"What is your name? (Enter for {usual_name()})") or usual_name()
            )
        except BadInput as refusal:
            print(refusal, file=sys.stderr)
    if args.name is None:
        return usual_name()
    remember(name=(name := check_name(args.name)))
    return name


def record_from(
    args: argparse.Namespace, resumable: Callable[[Path], bool] = lambda _: False
) -> Path | None:
    """The place for the record, checked now, so that a game can't founder on it later."""
    if args.record is None:
        return None
    path = expanded(args.record).absolute()
    if os.access(path, os.F_OK) and path.is_dir():
        raise BadInput(f"{clean(str(path))} is a folder: give --record the name of a file.")
    if os.path.lexists(path):
        if resumable(path):
            return path
        raise BadInput(
            f"{clean(str(path))} already exists and is never overwritten: give --record a new name."
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(exist_ok=False)
    except OSError as error:
        raise BadInput(
            f"Can't write {clean(str(path))} ({error.strerror}): give --record another place."
        ) from None
    remove(path)
    return path
