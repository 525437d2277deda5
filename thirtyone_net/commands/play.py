"""Play against bots, with no network."""

import argparse

from client.session.seat import Seat
from client.storage.seats import SeatFiles, new_seat
from host.saved import Options
from host.storage import TableFiles
from protocol.fair.keys import Key
from protocol.support.errors import BadInput
from protocol.support.files import home
from thirtyone_net.commands.flags import name_from, record_from
from thirtyone_net.commands.opening import offer_to_resume, run_table
from thirtyone_net.commands.rules_flags import rules_from
from thirtyone_net.commands.table_flags import add_table_flags, seat_bots, with_table_flags
from thirtyone_net.hosting import open_table, own_session, serve
from thirtyone_net.resuming import resume
from thirtyone_net.terminal import OwnTerminal

EXAMPLES = """\
  thirtyone play
  thirtyone play --bots 1 --level hard
  thirtyone play --rules highest --plain
  thirtyone play --resume
"""

_USUAL_BOTS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--resume", action="store_true", help="take up the game that you left")
    add_table_flags(parser, bots=_USUAL_BOTS)


def run(args: argparse.Namespace) -> int:
    bots = _USUAL_BOTS if args.bots is None else args.bots
    if not bots:
        raise BadInput("You need someone to play against: give --bots 1 or more.")
    rules_from(args)  # A mistake in the rules is reported before any question is asked.
    record_to = record_from(args)
    folder = home() / "play"
    offer_to_resume(args, folder, "against bots")
    name = "" if args.resume else name_from(args)

    async def playing(key: Key, stored: TableFiles, own: SeatFiles, terminal: OwnTerminal) -> int:
        plain = terminal.looks.plain
        if args.resume:
            resumed = await resume(stored, own, patient=plain)
            return await serve(resumed.table, resumed.session, None, terminal, resumed.damage)
        own.record_to = record_to
        seat = Seat(new_seat(key.public, "", name, "person"), own)
        options = Options(name=name, player_key=seat.key.public, players=bots + 1, alone=not plain)
        table = open_table(key, with_table_flags(options, args), stored)
        seat_bots(table, bots)
        return await serve(table, own_session(seat, plain), None, terminal)

    return run_table(args, folder, "play", playing)
