"""Open a table and sit at it."""

import argparse
import asyncio
import contextlib
import secrets
import sys
from pathlib import Path

from msgspec.structs import replace

from client.session.record import Record
from client.session.seat import Seat
from client.storage.seats import SeatFiles, new_seat, read_seat
from host.net.listening import listen
from host.storage import TableFiles
from protocol.errors import BadInput
from protocol.fair.keys import Key
from protocol.files import DiskProblem, home
from protocol.game.rules import MAX_SEATS, MIN_SEATS
from protocol.wire.addresses import Address
from protocol.wire.limits import PORT
from protocol.wire.pairing import CODE_DIGITS
from thirtyone_net.commands.flags import between, looks_from, name_from, record_from
from thirtyone_net.commands.rules_flags import rules_from, rules_given
from thirtyone_net.commands.table_flags import DEFAULT_LEVEL, DEFAULT_PACE, add_table_flags
from thirtyone_net.hosting import hand_out_ending, new_key, new_table, open_table, serve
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
_RESUME = "To go on with the game, run: thirtyone host --resume"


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
    add_table_flags(parser, bots=0)


def run(args: argparse.Namespace) -> int:
    if args.bind is not None:
        args.bind, args.port = _where(args.bind, args.port)
    key = new_key()
    stored = TableFiles.last_unfinished() if args.resume else TableFiles.new(key.public)
    with (
        contextlib.closing(stored),
        contextlib.closing(SeatFiles(home(), _seat_path(stored))) as own,
    ):
        try:
            with OwnTerminal(looks_from(args)) as args.terminal:
                hosting = (
                    _resume(args, stored, own) if args.resume else _open(args, key, stored, own)
                )
                code = asyncio.run(hosting)
        except DiskProblem as problem:
            problem.args = (f"{problem} {_RESUME}",) if stored.path.exists() else problem.args
            raise
        finally:
            if not stored.path.exists():
                own.forget()
        if stored.path.exists():
            with contextlib.suppress(OSError):
                print(_RESUME, flush=True)
    return code


def _where(bind: str, port: int | None) -> tuple[str, int | None]:
    address = Address.parse(bind, port=0)
    return address.host, address.port or port


async def _open(args: argparse.Namespace, key: Key, stored: TableFiles, own: SeatFiles) -> int:
    rules, record_to, name = rules_from(args), record_from(args), name_from(args)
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
        notice = _UNFINISHED if any(stored.path.parent.glob("*.table")) else ""
        return await serve(table, seat, listener, args.terminal, notice)


async def _resume(args: argparse.Namespace, stored: TableFiles, own: SeatFiles) -> int:
    resumed, file = stored.load()
    key, options, path = Key(resumed.key), resumed.options, _seat_path(stored)
    if args.private and options.code is None:
        raise BadInput(
            "The unfinished game is not private, and can't become so: leave out --private."
        )
    given = (
        args.bots,
        args.players,
        args.turn_time,
        args.no_assists,
        args.no_seat,
        args.record,
        args.name,
    )
    if rules_given(args) or any(given) or args.pace != DEFAULT_PACE or args.level != DEFAULT_LEVEL:
        print("A resumed game keeps the rules, seats and options that it had.", file=sys.stderr)
    if saved := read_seat(path):
        seat = Seat(saved, own)
    else:
        # Its own player has lost its key, so it only hosts.
        seat = Seat(new_seat(key.public, "", "Host", "watcher"), own)
        options = replace(options, name="Host", player_key=seat.key.public, seated=False)
    port = options.port if args.port is None else args.port
    options = replace(options, bind=args.bind or options.bind, port=port)
    with listen(options.bind, options.port) as listener:
        table = open_table(key, replace(options, port=listener.getsockname()[1]), stored)
        table.reopen(resumed, file, asyncio.get_running_loop().time())
        if table.match and table.match.ended and (not saved or _has_the_end(seat)):
            print(
                "That game is over. Waiting up to a minute for anyone who missed its end.",
                flush=True,
            )
            await hand_out_ending(table, listener)
            return 0
        return await serve(table, seat, listener, args.terminal)


def _has_the_end(seat: Seat) -> bool:
    record = Record.reopen(seat)
    return record is not None and record.over


def _seat_path(stored: TableFiles) -> Path:
    # Not among the saved seats, where a `join` on this computer could take it.
    return stored.path.with_name(f"{stored.path.stem}-player.seat")
