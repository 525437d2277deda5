"""A slow bot or a stopped output holds up nothing, and a seat takes nothing from its process."""

import asyncio
import functools
import logging
import signal
import subprocess
import sys
import threading

import pytest

from client.bots import normal
from client.bots.thinker import Thinker
from client.net.connection import Connection
from client.net.dialling import Dialler
from client.session.seat import Seat
from client.session.session import Player, Session
from client.storage.archive import record_names
from client.storage.seats import seat_at_table
from client.ui.sitting import Setup
from protocol.fair.report import verify
from protocol.game.rules import Rules
from tests.client.net.room import Room
from tests.host.tables import imposed, lobby
from tests.processes import ON_LOOPBACK, PATIENCE, environment, seeded_command
from thirtyone_net.sitting import controls_for, sit

SLOW = """
import threading
go, asked = threading.Event(), []
def choose(view, legal_moves):
    asked.append(view)
    go.wait()
    return legal_moves[0]
"""


def slow_bot(tmp_path, **options):
    (path := tmp_path / "slow.py").write_text(SLOW)
    thinker, woken = Thinker(str(path)), threading.Event()
    world = lobby(seats=1, **options)
    world.host.session.leave()
    choose = functools.partial(thinker.choose, wake=woken.set)
    cy = world.join(Player("Cy", "bot", bot=choose))
    world.join(Player("Dev", "bot", bot=normal.choose))
    world.begin().wait(10, until=cy.session.legal_moves)
    return world, cy, thinker.bot.strategy.__globals__, woken


def test_a_bot_that_thinks_for_a_minute_is_asked_once_and_stays_connected(tmp_path):
    world, cy, bot, woken = slow_bot(tmp_path)
    channel, length = cy.channel, world.ledger.length
    world.wait(60)
    assert (cy.channel, world.ledger.length) == (channel, length)
    cy.cut()
    cy.connect()
    world.wait(1)
    bot["go"].set()
    assert woken.wait(PATIENCE)
    assert len(bot["asked"]) == 1
    cy.tick()
    cy.exchange()
    assert world.ledger.length == length + 1


def test_a_turn_time_still_applies_to_a_slow_bot(tmp_path):
    world, cy, _, _ = slow_bot(tmp_path, turn_time=10)
    seat, hand = cy.session.seat_number, world.ledger.hand
    world.wait(10)
    assert (hand.turns[seat], imposed(world)) == (1, [])


@pytest.mark.skipif(sys.platform != "linux", reason="sets the size of a pipe")
def test_a_host_whose_output_nobody_reads_goes_on_hosting(start, tmp_path):
    import fcntl

    table = ("host", *ON_LOOPBACK, "--no-seat", "--players", "6", "--bots", "5", "--pace", "0")
    with subprocess.Popen(
        [*seeded_command(), *table], env=environment(tmp_path / "ann"), stdout=subprocess.PIPE
    ) as host:
        try:
            fcntl.fcntl(host.stdout, fcntl.F_SETPIPE_SZ, 4096)
            address = host.stdout.readline().split()[-1].decode()
            assert start("cy", "join", address, "--bot", "normal").finish() == 0
            printed = host.stdout.read()
            assert (len(printed) > 3 * 4096, b"\nFAIR" in printed, host.wait()) == (True, True, 0)
        finally:
            host.kill()


async def test_one_process_holds_two_seats_each_with_its_own_storage(tmp_path, capsys):
    def taken():
        return signal.getsignal(signal.SIGINT), list(logging.getLogger("asyncio").handlers)

    async def play(name):
        key = room.hub.table.key.public
        saved, disk = seat_at_table(tmp_path / name, key, "", name, "bot", any_name=False)
        session = Session(Player(name, "bot", bot=normal.choose), Seat(saved, disk))
        connection = Connection(session, Dialler(room.address, key))

        async def front_end():
            during.append(taken())
            await asyncio.Future()

        controls = controls_for(connection, Setup(unattended=True))
        await sit(connection, controls, front_end, asyncio.Future())
        disk.close()

    room, before, during = Room(), taken(), []
    await room.open_table(players=2, rules=Rules(chips=1))
    await asyncio.gather(play("Ben"), play("Cy"))
    await room.aclose()
    reports = [verify(path) for name in ("Ben", "Cy") for path in record_names(tmp_path / name)]
    assert [(it.names[it.owner], it.verdict) for it in reports] == [("Ben", "fair"), ("Cy", "fair")]
    assert (during, capsys.readouterr().out) == ([before] * 2, "")
