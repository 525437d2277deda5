"""Declares the flags for opening a table, which `host` and `play` share."""

import argparse

from client.bots.bot import LEVELS
from protocol.game.rules import MAX_SEATS
from protocol.support.errors import BadInput
from protocol.support.spelling import pick
from thirtyone_net.commands.flags import add_player_flags, between
from thirtyone_net.commands.rules_flags import add_rules_flags

DEFAULT_LEVEL = "normal"
DEFAULT_PACE = 1.0
"""The table pauses for this many seconds, so that people can follow bots and showdowns."""

_MAX_PACE_SECONDS = 60.0
_MAX_TURN_SECONDS = 24 * 60 * 60.0


def add_table_flags(parser: argparse.ArgumentParser, *, bots: int) -> None:
    """Add the flags for a table, its host's seat and its rules. `bots` is `--bots`' default."""
    parser.add_argument(
        "--bots",
        metavar="N",
        type=between(0, MAX_SEATS),
        default=bots,
        help=f"seats played by the computer (default: {bots})",
    )
    parser.add_argument(
        "--level",
        metavar="|".join(LEVELS),
        type=_parse_level,
        default=DEFAULT_LEVEL,
        help="how well the bots play (default: normal)",
    )
    parser.add_argument(
        "--turn-time",
        metavar="SECONDS",
        type=between(0.0, _MAX_TURN_SECONDS),
        help="time for a turn, after which the stand-in moves; 0 for no limit",
    )
    parser.add_argument(
        "--pace",
        metavar="SECONDS",
        type=between(0.0, _MAX_PACE_SECONDS),
        default=DEFAULT_PACE,
        help="the pause that lets people follow bots and showdowns; 0 for none (default: 1)",
    )
    parser.add_argument(
        "--no-assists",
        action="store_true",
        help="no hints, and no reminder of the cards that others took",
    )
    add_player_flags(parser)
    add_rules_flags(parser)


def _parse_level(text: str) -> str:
    try:
        return pick(text, LEVELS, "a level")
    except BadInput as error:
        raise argparse.ArgumentTypeError(str(error)) from None
