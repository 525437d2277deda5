"""Open a table and sit at it.

Most evenings need no flags, as the lobby can add bots and change the rules. The useful ones are:

  --phones        friends without a laptop play on their phones
  --table NAME    keep this table, with its rules and standings, from week to week
  --stake 0.25    play for money
  --resume        go back to your last table
"""

import argparse

from thirtyone_net.awake import kept_awake
from thirtyone_net.commands.flags import add_phone_flags
from thirtyone_net.commands.network_table import add_network_table_flags, host_table
from thirtyone_net.commands.table_flags import add_table_flags

EXAMPLES = """\
  thirtyone host
  thirtyone host --bots 2 --level hard
  thirtyone host --table Family --stake 0.25
  thirtyone host --no-seat --players 4
  thirtyone host --resume
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_network_table_flags(parser)
    parser.add_argument(
        "--no-seat",
        action="store_true",
        help="only host, logging plain lines, with 60 s a turn; exit when the game ends",
    )
    add_phone_flags(parser)
    add_table_flags(parser, bots=0)
    parser.set_defaults(party=False, open_browser=False)


def run(args: argparse.Namespace) -> int:
    with kept_awake():
        return host_table(args, "host")
