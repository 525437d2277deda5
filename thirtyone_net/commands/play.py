"""Play against bots, with no network."""

import argparse
import asyncio
import contextlib

from client.session.seat import Seat
from client.storage.seats import SeatFiles, new_seat
from host.saved import Storage
from protocol import files
from protocol.errors import BadInput
from thirtyone_net.commands.flags import looks_from, name_from, record_from
from thirtyone_net.commands.rules_flags import rules_from
from thirtyone_net.commands.table_flags import add_table_flags
from thirtyone_net.hosting import new_key, new_table, own_session, serve
from thirtyone_net.terminal import OwnTerminal

EXAMPLES = """\
  thirtyone play
  thirtyone play --bots 1 --level hard
  thirtyone play --rules highest --plain
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_flags(parser, bots=3)


def run(args: argparse.Namespace) -> int:
    if not args.bots:
        raise BadInput("You need someone to play against: give --bots 1 or more.")
    rules, record_to, key = rules_from(args), record_from(args), new_key()
    with contextlib.closing(SeatFiles(files.home(), None)) as storage:
        storage.record_to = record_to
        seat = Seat(new_seat(key.public, "", name_from(args), "person"), storage)
        table = new_table(args, rules, key, seat, Storage(), players=args.bots + 1)
        with OwnTerminal(looks_from(args)) as terminal:
            return asyncio.run(
                serve(table, own_session(seat, terminal.looks.plain), None, terminal)
            )
