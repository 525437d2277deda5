"""Running a table together with its own player and bots, which are ordinary clients."""

import argparse
import asyncio
import secrets
import socket
import time
from collections.abc import Sequence
from typing import Any

from client.bots.bot import load_bot
from client.net.connection import Connection, Stream
from client.session.seat import Seat
from client.session.session import Player, Session
from client.storage.saved import SavedSeat
from client.storage.saved import Storage as SeatStorage
from client.ui.sitting import Setup
from host.hub.hub import Hub
from host.net.server import Server
from host.storage import HouseBot, Options, Storage
from host.table import Table
from protocol.errors import BadInput
from protocol.fair.keys import Key
from protocol.fair.shuffle import SEED_BYTES
from protocol.game.moves import Move
from protocol.game.rules import MAX_SEATS, Rules
from protocol.game.view import View
from protocol.wire.limits import TICK
from thirtyone_net.remembered import recall, remember
from thirtyone_net.sitting import end
from thirtyone_net.terminal import OwnTerminal


def new_key() -> Key:
    return Key(secrets.token_bytes(SEED_BYTES))


def open_table(key: Key, options: Options, storage: Storage) -> Table:
    return Table(key, options, storage, secrets.token_bytes, time.time)


def new_table(
    args: argparse.Namespace, rules: Rules, key: Key, seat: Seat, storage: Storage, **more: Any
) -> Table:
    """A lobby as the flags of `host` and `play` describe it, with its bots seated."""
    options = Options(
        name=seat.saved.name,
        player_key=seat.key.public,
        seated=seat.saved.role == "person",
        rules=rules,
        level=args.level,
        pace=args.pace,
        turn_time=args.turn_time or None,
        assists=not args.no_assists,
        **more,
    )
    if args.bots + options.seated > (seats := min(options.players or MAX_SEATS, MAX_SEATS)):
        you = " and you" if options.seated else ""
        raise BadInput(f"{args.bots} bots{you} need more than {seats} seats: ask for fewer --bots.")
    table = open_table(key, options, storage)
    for _ in range(args.bots):
        table.add_bot()
    return table


async def serve(
    table: Table,
    seat: Seat,
    listener: socket.socket | None,
    terminal: OwnTerminal,
    notice: str = "",
) -> int:
    """Host until the table closes. Returns the exit code."""
    options, server = table.options, Server(Hub(table))
    serving = asyncio.create_task(server.run(listener))
    # Before our own player, who would otherwise see them as away for a moment.
    bots = asyncio.create_task(run_bots(server))
    player = Player(seat.saved.name, seat.saved.role, terminal.looks.plain, hosts=True)
    setup = Setup(
        solo=listener is None,
        code=options.code,
        last_rules=recall().rules,
        notice=notice,
        unattended=not options.seated,
    )
    try:
        await asyncio.sleep(0)
        return await terminal.sit(connect(server, player, seat), setup)
    finally:
        server.close("pause" if listener else "end")
        try:
            await serving
        finally:
            await end(bots)
            if record := table.match.record if table.match else table.past.last:
                remember(rules=record.ledger.rules)
            if not table.match or table.match.ended:
                table.forget_secrets()


def connect(server: Server, player: Player, seat: Seat) -> Connection:
    async def dial() -> Stream:
        server.connect_locally(stream := Stream())
        return stream

    return Connection(Session(player, seat, local=True), dial)


async def run_bots(server: Server) -> None:
    """Play for each of the table's own bots, as they are added."""
    table, playing = server.hub.table, dict[bytes, asyncio.Task[None]]()

    def choose(view: View, legal_moves: Sequence[Move]) -> Move:
        return load_bot(table.options.level).choose(view, legal_moves)

    async def play(bot: HouseBot) -> None:
        saved = SavedSeat(
            host_key=table.key.public, address="", name=bot.name, role="bot", secret=bot.secret
        )
        connection = connect(
            server, Player(bot.name, "bot", bot=choose), Seat(saved, SeatStorage())
        )
        try:
            async for _ in connection.events():
                pass
        except Exception as error:
            if bot in table.roster.bots.values() and not table.goodbye:
                server.fail(error)

    try:
        async for _ in server.changes:
            for key in table.roster.bots.keys() - playing.keys():
                playing[key] = asyncio.create_task(play(table.roster.bots[key]))
    finally:
        await end(*playing.values())


async def hand_out_ending(table: Table, listener: socket.socket) -> None:
    """Serve a game that was over when its host died, until nobody can still need its end."""
    server, clock = Server(Hub(table)), asyncio.get_running_loop().time
    serving = asyncio.create_task(server.run(listener))
    while table.match and not (table.match.delivered(clock()) or serving.done()):
        await asyncio.wait([serving], timeout=TICK / 10)
    server.close("end")
    await serving
