"""A slow bot, or output that nobody reads, holds up nothing else."""

import functools
import subprocess
import sys
import threading

import pytest

from client.bots import normal
from client.bots.thinker import Thinker
from client.session.session import Player
from tests.host.tables import imposed, lobby
from tests.processes import ON_LOOPBACK, PATIENCE, environment, seeded_command

SLOW_BOT = """
import threading
may_answer = threading.Event()
asked = []
def choose(view, legal_moves):
    asked.append(view)
    may_answer.wait()
    return legal_moves[0]
"""


class SlowBot:
    """This bot's file thinks on its own thread until the test sets `may_answer`."""

    def __init__(self, folder):
        path = folder / "slow.py"
        path.write_text(SLOW_BOT)
        thinker = Thinker(str(path))
        self.has_answered = threading.Event()
        self.choose = functools.partial(thinker.choose, wake=self.has_answered.set)
        bot_globals = thinker.bot.strategy.__globals__
        self.may_answer = bot_globals["may_answer"]
        self.asked = bot_globals["asked"]


def play_until_the_turn_of(bot, **options):
    """Seat `bot` as Cy in a simulated game, and return the world and Cy once it is Cy's turn."""
    world = lobby(seats=1, **options)
    world.host.session.leave()
    cy = world.join(Player("Cy", "bot", bot=bot.choose))
    world.join(Player("Dev", "bot", bot=normal.choose))
    world.begin().wait(10, until=cy.session.legal_moves)
    return world, cy


def test_a_bot_that_thinks_for_a_minute_is_asked_once_and_stays_connected(tmp_path):
    bot = SlowBot(tmp_path)
    world, cy = play_until_the_turn_of(bot)
    channel = cy.channel
    length = world.ledger.length
    world.wait(60)
    assert cy.channel == channel
    assert world.ledger.length == length

    cy.cut()
    cy.connect()
    world.wait(1)
    bot.may_answer.set()
    assert bot.has_answered.wait(PATIENCE)
    assert len(bot.asked) == 1
    cy.tick()
    cy.exchange()
    assert world.ledger.length == length + 1


def test_a_turn_time_still_applies_to_a_slow_bot(tmp_path):
    world, cy = play_until_the_turn_of(SlowBot(tmp_path), turn_time=10)
    seat = cy.session.seat_number
    hand = world.ledger.hand
    world.wait(10)
    assert hand.turns[seat] == 1
    assert imposed(world) == []


@pytest.mark.skipif(sys.platform != "linux", reason="sets the size of a pipe")
def test_a_host_whose_output_nobody_reads_goes_on_hosting(start, tmp_path):
    import fcntl

    pipe_bytes = 4096
    table = ("host", *ON_LOOPBACK, "--no-seat", "--players", "6", "--bots", "5", "--pace", "0")
    with subprocess.Popen(
        [*seeded_command(), *table], env=environment(tmp_path / "ann"), stdout=subprocess.PIPE
    ) as host:
        try:
            fcntl.fcntl(host.stdout, fcntl.F_SETPIPE_SZ, pipe_bytes)
            address = host.stdout.readline().split()[-1].decode()
            assert start("cy", "join", address, "--bot", "normal").finish() == 0
            printed = host.stdout.read()
            assert len(printed) > 3 * pipe_bytes
            assert b"\nFAIR" in printed
            assert host.wait() == 0
        finally:
            host.kill()
