"""Sit at a table. With no address, look for one on this network."""

import argparse
import asyncio
import contextlib
import dataclasses
import functools
import os
import sys
from pathlib import Path

from client.bots.thinker import Thinker
from client.net.connection import Connection, Unreachable
from client.net.dialling import Dialler, dial, moved_to
from client.net.discovery import Found, everywhere, find_tables
from client.session.handshake import CodeRequired
from client.session.seat import Seat
from client.session.session import Player, Session
from client.storage.saved import SavedSeat
from client.storage.seats import saved_seats, seat_at_table
from client.ui.plain.stdin import read_line
from client.ui.sitting import Setup
from protocol import files
from protocol.errors import BadInput, Problem
from protocol.game.rules import PRESETS
from protocol.text import called, check_name, counted, fit_name, quoted
from protocol.wire.addresses import Address
from protocol.wire.limits import PORT
from protocol.wire.pairing import parse_code
from thirtyone_net.commands.flags import (
    add_player_flags,
    between,
    looks_from,
    name_from,
    record_from,
)
from thirtyone_net.terminal import OwnTerminal

EXAMPLES = """\
  thirtyone join
  thirtyone join 192.168.1.20 --name Ben
  thirtyone join 192.168.1.20 --watch
  thirtyone join 192.168.1.20 --bot hard

A private table asks for its code, unless it is in THIRTYONE_CODE.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "address", metavar="ADDRESS", nargs="?", help="as the host's lobby shows it"
    )
    parser.add_argument(
        "--port",
        metavar="N",
        type=between(1, 65535),
        default=PORT,
        help=f"the port, if the address has none (default: {PORT})",
    )
    parser.add_argument(
        "--watch", action="store_true", help="take no seat, and see only what is public"
    )
    parser.add_argument(
        "--bot",
        metavar="easy|normal|hard|FILE.py",
        help="let a bot play the seat, logging plain lines; exit when the game ends",
    )
    add_player_flags(parser)


def run(args: argparse.Namespace) -> int:
    address = None if args.address is None else Address.parse(args.address, args.port)
    record_to = record_from(
        args, lambda path: any(t.record == str(path) and t.unfinished for t in _saved_seats())
    )
    if args.bot and args.watch:
        raise BadInput("A bot needs a seat: give either --bot or --watch.")
    thinker = None if args.bot is None else Thinker(args.bot)
    player = _player(args, thinker)
    code = parse_code(typed) if (typed := os.environ.get("THIRTYONE_CODE")) else None
    address = address or _choose(asyncio.run(find_tables(everywhere(args.port))))
    may_ask = code is None and not thinker
    while True:
        try:
            with OwnTerminal(looks_from(args)) as terminal:
                return asyncio.run(_join(args, terminal, address, player, thinker, code, record_to))
        except CodeRequired:
            why = "That is not this table's code." if code else "This table is private."
            if not (may_ask and (code := _ask_for_code(why))):
                raise


def _saved_seats() -> list[SavedSeat]:
    return [saved for _, saved in saved_seats(files.home())]


def _player(args: argparse.Namespace, thinker: Thinker | None) -> Player:
    if thinker is None:
        return Player(
            name_from(args), "watcher" if args.watch else "person", looks_from(args).plain
        )
    name = fit_name(f"{Path(thinker.bot.name).stem} bot")
    return Player(name if args.name is None else check_name(args.name), "bot")


def _choose(tables: list[Found]) -> Address:
    if not tables:
        raise Problem(
            "No table answered on this network: give the address that the host's lobby shows, "
            "as guest Wi-Fi, VPNs and firewalls often block the search."
        )
    for number, (address, offer) in enumerate(tables, 1):
        owner = "private table" if offer.private else f"{called(fit_name(offer.host))}'s table"
        stage = "playing" if offer.playing else "in the lobby"
        seats = counted(offer.players, "seat")
        print(
            f"{number}. {owner} at {address}: {seats} taken, {_rules(offer.rules)}, {stage}",
            flush=True,
        )
    choice = "1" if len(tables) == 1 else _ask("Which table")
    for number, table in enumerate(tables, 1):
        if choice == str(number):
            return table.address
    raise BadInput(f"Choose a table from 1 to {len(tables)}, or give its address.")


def _rules(said: str) -> str:
    return said if said.removesuffix(" with house rules") in PRESETS else quoted(said)


def _ask_for_code(why: str) -> str | None:
    """None if the player gives up, with an empty line or by ending the input."""
    while typed := _ask(f"{why} What is the code"):
        with contextlib.suppress(BadInput):
            return parse_code(typed)
        why = "A table's code is six digits."
    return None


def _ask(question: str) -> str | None:
    print(f"{question}? ", end="", file=sys.stderr, flush=True)
    answer = read_line()
    if answer is None or not sys.stdin.isatty():
        print(file=sys.stderr)
    return answer


async def _join(
    args: argparse.Namespace,
    terminal: OwnTerminal,
    typed: Address,
    player: Player,
    thinker: Thinker | None,
    code: str | None,
    record_to: Path | None,
) -> int:
    address, loop = typed, asyncio.get_running_loop()
    try:
        stream, host_key = await dial(address)
    except Unreachable:
        known = {saved.host_key for saved in _saved_seats() if saved.address == str(typed)}
        if (moved := await moved_to(typed, known)) is None:
            raise
        stream, host_key = await dial(address := moved)

    def wake() -> None:
        with contextlib.suppress(RuntimeError):  # The game ended without this move.
            loop.call_soon_threadsafe(connection.flush)

    if thinker:
        player = dataclasses.replace(player, bot=functools.partial(thinker.choose, wake=wake))
    any_name = args.name is None and not thinker
    saved, storage = seat_at_table(
        files.home(), host_key, str(typed), player.name, player.role, any_name=any_name
    )
    with contextlib.closing(storage):
        storage.record_to = record_to
        session = Session(player, Seat(saved, storage), code)
        connection = Connection(session, Dialler(address, host_key))
        return await terminal.sit(connection, Setup(unattended=thinker is not None), stream)
