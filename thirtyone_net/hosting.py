"""Running a table together with its own player and bots, which are ordinary clients."""

import argparse
import asyncio
import functools
import secrets
import socket
import time
from typing import Any

from client.bots.bot import load_bot
from client.net.connection import Connection, Stream
from client.session.seat import SavedSeat, Seat
from client.session.seat import Storage as SeatStorage
from client.session.session import Player, Session
from client.ui.sitting import Setup
from client.ui.words.glyphs import Looks
from host.hub.hub import Hub
from host.net.server import Server
from host.storage import Options, Storage
from host.table import Table
from protocol.errors import BadInput
from protocol.fair.keys import Key
from protocol.fair.shuffle import SEED_BYTES
from protocol.game.rules import MAX_SEATS, Rules
from thirtyone_net.remembered import recall, remember
from thirtyone_net.sitting import sit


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
    table: Table, seat: Seat, listener: socket.socket | None, looks: Looks, notice: str = ""
) -> int:
    """Host until the table closes. Returns the exit code."""
    options, bots = table.options, dict[bytes, asyncio.Task[None]]()

    def connect(session: Session) -> Connection:
        async def open_stream(stream: Stream) -> None:
            server.connect_locally(stream)

        session.returning = True
        return Connection(session, open_stream, local=True)

    def start_bots() -> None:
        for key in table.roster.bots.keys() - bots.keys():
            bot = table.roster.bots[key]
            player = Player(bot.name, "bot", bot=load_bot(options.level).choose)
            saved = SavedSeat(
                host_key=table.key.public, address="", name=bot.name, role="bot", secret=bot.secret
            )
            session = Session(player, Seat(saved, SeatStorage()))
            bots[key] = asyncio.create_task(connect(session).run())
            bots[key].add_done_callback(functools.partial(stop_if_failed, key))

    def stop_if_failed(key: bytes, playing: asyncio.Task[None]) -> None:
        if key in table.roster.bots and not (table.goodbye or playing.cancelled()):
            server.drive(lambda _: playing.result())

    server = Server(Hub(table), on_change=start_bots)
    serving = asyncio.create_task(server.run(listener))
    start_bots()  # Before our own player, who would otherwise see them as away for a moment.
    player = Player(seat.saved.name, seat.saved.role, patient=looks.plain, hosts=True)
    setup = Setup(
        solo=listener is None,
        code=options.code,
        last_rules=recall().rules,
        notice=notice,
        unattended=not options.seated,
    )
    try:
        return await sit(connect(Session(player, seat)), setup, looks)
    finally:
        server.close("pause" if listener else "end")
        try:
            await serving
        finally:
            for task in bots.values():
                task.cancel()
            await asyncio.gather(*bots.values(), return_exceptions=True)
            if record := table.match.record if table.match else table.past.last:
                remember(rules=record.ledger.rules)
            if not table.match or table.match.ended:
                table.forget_secrets()


async def hand_out_ending(table: Table, listener: socket.socket) -> None:
    """Serve a game that was over when its host died, until nobody can still need its end."""
    loop = asyncio.get_running_loop()

    def close_when_delivered() -> None:
        if table.match and table.match.delivered(loop.time()) and not table.goodbye:
            loop.call_soon(server.close, "end")

    server = Server(Hub(table), on_change=close_when_delivered)
    await server.run(listener)
