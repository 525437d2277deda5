"""The flags for opening a table, which `host` and `play` share."""

import argparse

from client.bots.bot import LEVELS
from protocol.game.rules import MAX_SEATS
from protocol.support.errors import BadInput
from protocol.support.spelling import pick
from thirtyone_net.commands.flags import add_player_flags, between
from thirtyone_net.commands.rules_flags import add_rules_flags

DEFAULT_LEVEL = "normal"
DEFAULT_PACE = 1.0


def add_table_flags(parser: argparse.ArgumentParser, *, bots: int) -> None:
    add = parser.add_argument
    add(
        "--bots",
        metavar="N",
        type=between(0, MAX_SEATS),
        default=bots,
        help=f"seats played by the computer (default: {bots})",
    )
    add(
        "--level",
        metavar="|".join(LEVELS),
        type=_level,
        default=DEFAULT_LEVEL,
        help="how well the bots play (default: normal)",
    )
    add(
        "--turn-time",
        metavar="SECONDS",
        type=between(0.0, 86400.0),
        help="time for a turn, after which the stand-in moves; 0 for no limit",
    )
    add(
        "--pace",
        metavar="SECONDS",
        type=between(0.0, 60.0),
        default=DEFAULT_PACE,
        help="the pause that lets people follow bots and showdowns; 0 for none (default: 1)",
    )
    add(
        "--no-assists",
        action="store_true",
        help="no hints, and no reminder of the cards that others took",
    )
    add_player_flags(parser)
    add_rules_flags(parser)


def _level(text: str) -> str:
    try:
        return pick(text, LEVELS, "a level")
    except BadInput as error:
        raise argparse.ArgumentTypeError(str(error)) from None
