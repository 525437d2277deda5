"""Open a table and sit at it."""

import argparse
import secrets
import sys

from msgspec.structs import replace

from client.session.seat import Seat
from client.storage.seats import SeatFiles, new_seat
from host.net.listening import listen
from host.storage import TableFiles
from protocol.fair.keys import Key
from protocol.game.rules import MAX_SEATS, MIN_SEATS
from protocol.support.errors import BadInput
from protocol.support.files import home
from protocol.wire.addresses import Address
from protocol.wire.limits import PORT
from protocol.wire.pairing import CODE_DIGITS
from thirtyone_net.awake import kept_awake
from thirtyone_net.commands.flags import (
    add_phone_flags,
    between,
    name_from,
    record_from,
)
from thirtyone_net.commands.opening import Hosting, offer_to_resume, run_table
from thirtyone_net.commands.rules_flags import rules_from, rules_given
from thirtyone_net.commands.table_flags import DEFAULT_LEVEL, DEFAULT_PACE, add_table_flags
from thirtyone_net.hosting import new_table, own_session, serve
from thirtyone_net.phones.page import PageOptions
from thirtyone_net.progress import progress
from thirtyone_net.resuming import hand_out_ending, resume
from thirtyone_net.terminal import OwnTerminal

EXAMPLES = """\
  thirtyone host
  thirtyone host --bots 2 --level hard
  thirtyone host --rules markers --stake 0.25 --private
  thirtyone host --no-seat --players 4
  thirtyone host --resume
"""

_UNATTENDED_TURN_TIME = 60.0
_UNFINISHED = "This is a new table. To go on with your unfinished game, quit and add --resume."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--players",
        metavar="N",
        type=between(MIN_SEATS, MAX_SEATS),
        help="start once N seats, bots included, are filled",
    )
    add("--private", action="store_true", help="ask everyone who joins for a six-digit code")
    add(
        "--no-seat",
        action="store_true",
        help="only host, logging plain lines, with 60 s a turn; exit when the game ends",
    )
    add(
        "--resume",
        action="store_true",
        help="reopen the last unfinished game, with the options that it had",
    )
    add("--bind", metavar="ADDRESS", help="listen on this address only (default: on all)")
    add(
        "--port",
        metavar="N",
        type=between(0, 65535),
        help=f"the port, or 0 for any free one (default: {PORT})",
    )
    add_phone_flags(parser)
    add_table_flags(parser, bots=0)


def run(args: argparse.Namespace) -> int:
    if args.bind is not None:
        args.bind, args.port = _where(args.bind, args.port)
    notice = _UNFINISHED if offer_to_resume(args, home(), "that you hosted") else ""

    def hosting(key: Key, stored: TableFiles, own: SeatFiles, terminal: OwnTerminal) -> Hosting:
        if args.resume:
            return _resume(args, stored, own, terminal)
        return _open(args, key, stored, own, terminal, notice)

    if not args.resume:
        args.name = name_from(args)
    with kept_awake():
        return run_table(args, home(), "host", hosting)


def _where(bind: str, port: int | None) -> tuple[str, int | None]:
    address = Address.parse(bind, port=0)
    return address.host, address.port or port


async def _open(
    args: argparse.Namespace,
    key: Key,
    stored: TableFiles,
    own: SeatFiles,
    terminal: OwnTerminal,
    notice: str,
) -> int:
    rules, record_to, name = rules_from(args), record_from(args), args.name
    if args.no_seat and args.turn_time is None:
        args.turn_time = _UNATTENDED_TURN_TIME
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}" if args.private else None
    seat = Seat(new_seat(key.public, "", name, "watcher" if args.no_seat else "person"), own)
    own.record_to = record_to
    with listen(args.bind, PORT if args.port is None else args.port) as listener:
        port = listener.getsockname()[1]
        table = new_table(
            args,
            rules,
            key,
            seat,
            stored,
            players=args.players,
            code=code,
            bind=args.bind,
            port=port,
        )
        return await serve(
            table,
            own_session(seat, terminal.looks.plain),
            listener,
            terminal,
            notice,
            page=PageOptions(args.bind, args.phone_port, args.phones),
        )


async def _resume(
    args: argparse.Namespace, stored: TableFiles, own: SeatFiles, terminal: OwnTerminal
) -> int:
    with progress(lambda: "Reopening the game"):
        resumed = await resume(stored, own, patient=terminal.looks.plain)
    table, options = resumed.table, resumed.table.options
    if args.private and options.code is None:
        raise BadInput(
            "The unfinished game is not private, and can't become so: leave out --private."
        )
    given = args.bots, args.players, args.turn_time, args.no_assists, args.no_seat, args.record
    other_bots = args.pace != DEFAULT_PACE or args.level != DEFAULT_LEVEL
    if rules_given(args) or any(given) or args.name or other_bots:
        print("A resumed game keeps the rules, seats and options that it had.", file=sys.stderr)
    if resumed.damage:
        print(resumed.damage, file=sys.stderr)
    bind, port = args.bind or options.bind, options.port if args.port is None else args.port
    with listen(bind, port) as listener:
        table.options = replace(options, bind=bind, port=listener.getsockname()[1])
        if resumed.only_the_end_is_left:
            print(
                "That game is over. Waiting up to a minute for anyone who missed its end.",
                flush=True,
            )
            await hand_out_ending(table, listener)
            return 0
        return await serve(
            table,
            resumed.session,
            listener,
            terminal,
            moved_from=options.port,
            page=PageOptions(bind, args.phone_port, args.phones),
        )
