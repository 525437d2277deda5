"""The server and the connection, which carry the table and the session over real sockets."""

import asyncio
import socket
import time

import pytest

from client.net.dialling import moved_to
from client.net.discovery import find_tables
from protocol.game.moves import DRAW
from protocol.game.rules import Rules
from protocol.support.errors import Problem
from protocol.support.files import DiskProblem
from protocol.wire import limits
from protocol.wire.addresses import Address

SHORT = Rules(chips=1)


def has_ipv6_loopback():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


needs_ipv6 = pytest.mark.skipif(not has_ipv6_loopback(), reason="this system has no ::1")
both_families = pytest.mark.parametrize(
    "bind", ["127.0.0.1", pytest.param("::1", marks=needs_ipv6)]
)


async def bens_turn(room):
    await room.open_table(players=2)
    ben, bot = await room.join("Ben", "person"), await room.join("Bolt")
    await room.until(ben.session.legal_moves)
    return ben, bot


@both_families
async def test_a_game_is_played_at_the_address_that_the_table_gives(room, bind):
    await room.open_table(bind, players=2, rules=SHORT)
    address = Address.parse(room.hub.addresses[0])
    guests = [await room.join(name, address=address) for name in ("Bolt", "Cog")]
    await room.until_over(*guests)
    assert address.host == bind
    assert [guest.session.record.audit.verdict for guest in guests] == ["fair", "fair"]


@both_families
async def test_a_table_answers_a_search_from_its_own_address(room, bind):
    await room.open_table(bind)
    (found,) = await find_tables([tuple(room.address)])
    assert found == (room.address, room.hub.offer())


async def test_a_dropped_connection_comes_back_by_itself(room):
    ben, _ = await bens_turn(room)
    cards = ben.session.view().cards
    ben.first.transport.abort()
    await room.until(lambda: ben.connection_state.lost_at is not None)
    await room.until(ben.session.legal_moves)
    assert (ben.session.view().cards, ben.connection_state.lost_at) == (cards, None)


async def test_a_guest_in_a_lobby_gives_up_on_a_host_that_stays_away(room, monkeypatch):
    monkeypatch.setattr(limits, "AWAY_WAIT", 0)
    await room.open_table()
    ben = await room.join("Ben", "person")
    room.serving.cancel()
    with pytest.raises(Problem, match="has not come back"):
        await ben.running


async def test_a_host_whose_clock_jumped_takes_it_that_it_slept(room, monkeypatch):
    ben, _ = await bens_turn(room)
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 3600)
    await room.until(lambda: ben.first.closed)
    await room.until(ben.session.legal_moves)
    assert ben.session.record.audit.findings == []


async def test_everyone_has_the_end_before_a_closing_host_exits(room):
    guests = await bens_turn(room)
    room.server.close("end")
    await asyncio.gather(room.serving, *(guest.running for guest in guests))
    for guest in guests:
        assert (guest.session.goodbye.reason, guest.session.ledger.phase) == ("ended", "ended")


async def test_a_reader_that_has_stalled_cannot_keep_a_host_from_exiting(room, monkeypatch):
    monkeypatch.setattr(limits, "CLOSING_TIME", 0.1)
    ben, _ = await bens_turn(room)
    ben.first.transport.pause_reading()
    room.server.close("pause")
    await room.until(room.serving.done)
    assert (room.serving.exception(), ben.session.goodbye) == (None, None)


async def test_a_server_that_cannot_save_stops_without_sending(room):
    def fail():
        raise DiskProblem("The disk is full.")

    ben, _ = await bens_turn(room)
    length, room.store.file.sync = ben.session.ledger.length, fail
    ben.session.play(DRAW)
    ben.flush()
    with pytest.raises(DiskProblem):
        await room.serving
    await room.until(lambda: ben.first.closed)
    assert ben.session.ledger.length == length


@pytest.mark.slow
async def test_a_game_goes_on_past_a_client_that_never_reads_and_lets_it_catch_up(
    room, monkeypatch
):
    monkeypatch.setattr(limits, "SILENCE", 3600)  # So that neither side gives up on the other.
    await room.open_table(players=4, rules=Rules(chips=20))
    room.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    deaf = await room.join("Wyn", "watcher")
    (link,), transport = room.hub.channels, deaf.first.transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    transport.set_read_buffer_limits(1)
    transport.pause_reading()

    await room.until_over(*[await room.join(f"Bot {number}") for number in range(4)])
    assert link.behind(room.hub.table.match.record), "the record piled up in a buffer"

    transport.resume_reading()
    await room.until_over(deaf)
    assert (deaf.session.record.audit.verdict, deaf.first.closed) == ("fair", False)


async def test_a_table_resumed_on_another_port_is_found_from_the_old_one(room):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        old = Address(*closed.getsockname())
    await room.open_table(moved_from=old.port)
    assert await moved_to(old, {room.hub.table.key.public}) == room.address
