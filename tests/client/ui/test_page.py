"""The page's server and its guards, with the real lender at a real table."""

import asyncio
import contextlib
import io
import itertools
import json
import random
import re
import secrets
import types

import aiohttp
import pytest
from msgspec.structs import replace

from client.net.connection import Stream
from client.ui.web import guards, guest, server
from host.net.listening import listen
from protocol.fair.report import verify_stream
from protocol.game.cards import Card
from protocol.game.rules import Rules
from protocol.wire import limits
from tests.client.net.room import Room
from tests.processes import PATIENCE
from thirtyone_net.phones import lending


class Browser:
    def __init__(self, laptop):
        self.laptop, self.token, self.seen = laptop, secrets.token_hex(16), []

    async def ask(self, path, body=None, **headers):
        method, headers = (
            "GET" if body is None else "POST",
            {"Authorization": f"Bearer {self.token}"} | headers,
        )
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        async with self.laptop.http.request(method, path, data=data, headers=headers) as response:
            self.status, self.headers, content = (
                response.status,
                response.headers,
                await response.read(),
            )
        if response.content_type != "application/json":
            return content
        if "view" in (answer := json.loads(content)):
            self.seen.append(answer)
        return answer

    async def join(self, name="Ben", **more):
        await self.ask("/join", {"name": name, **more})
        return self

    @property
    def view(self):
        return self.seen[-1]["view"]

    async def until(self, condition):
        while not condition(self.view):
            await self.ask(f"/view?after={self.seen[-1]['number']}")

    async def act(self, action, moment=None):
        return await self.ask("/act", {"moment": moment or self.view["moment"], "id": action})

    async def play(self):
        while True:
            await self.until(lambda view: view["turn"] or view["stage"] == "end")
            if not self.view["turn"]:
                return
            offered = {it["id"] for it in self.view["actions"] if it["refusal"] is None}
            liked = ["discard 1", *["knock"] * (self.view["felt"]["moves"] > 3), "draw"]
            await self.act(next(it for it in liked if it in offered))
            await self.ask("/view")


class Laptop:
    async def open(self, stack, folder, **options):
        self.room = await stack.enter_async_context(contextlib.aclosing(Room()))
        await self.room.open_table(**{"rules": Rules(chips=1)} | options)
        listener = stack.enter_context(listen("127.0.0.1", 0))
        self.table, self.port = self.room.hub.table, listener.getsockname()[1]
        self.lender = lending.Lender(folder, self.table.key.public, self._dial, "http://192.0.2.1/")
        await stack.enter_async_context(server.PageServer(self.lender).served_on(listener))
        stack.push_async_callback(self.lender.close)
        unlimited = aiohttp.TCPConnector(limit=0)
        self.http = aiohttp.ClientSession(f"http://127.0.0.1:{self.port}", connector=unlimited)
        await stack.enter_async_context(self.http)
        return self

    async def _dial(self, source):
        self.room.server.connect(stream := Stream(), source)
        return stream

    async def playing(self):
        """Two browsers, the one to move first."""
        both = [await Browser(self).join(name) for name in ("Ben", "Cy")]
        for browser in both:
            await browser.until(lambda view: view["stage"] == "play" and view["settled"])
        return sorted(both, key=lambda browser: not browser.view["turn"])


@pytest.fixture
async def laptop(tmp_path, monkeypatch):
    entropy = random.Random(1)
    monkeypatch.setattr(secrets, "token_bytes", lambda count: entropy.randbytes(count or 32))
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **options: Laptop().open(stack, tmp_path / "phones", **options)


def cards_in(shown):
    """Anywhere in it, as data or in words."""
    text = json.dumps(shown["view"], ensure_ascii=False)
    return {Card(*it) for it in re.findall(r'\["(.)", "([CDHS])"\]', text)} | {
        Card.parse(it) for it in re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", text)
    }


async def test_no_view_has_a_card_that_its_seat_may_not_know_and_each_record_is_fair(laptop):
    laptop = await laptop(players=2)
    screen = await Browser(laptop).join(role="screen")
    players = await laptop.playing()
    await asyncio.gather(*(browser.play() for browser in (screen, *players)))
    reports = [verify_stream(io.BytesIO(await it.ask("/record")), lambda _: True) for it in players]
    assert [report.verdict for report in reports] == ["fair", "fair"]
    for browser, seat in [(screen, None), *zip(players, (it.owner for it in reports), strict=True)]:
        in_play = [shown for shown in browser.seen if shown["view"]["stage"] == "play"]
        assert in_play
        for shown in in_play:
            story = reports[0].stories[shown["view"]["felt"]["hand"] - 1]
            steps = story.steps[: shown["view"]["felt"]["moves"]]
            own = (
                ()
                if seat is None
                else reports[players.index(browser)].stories[story.number - 1].told[seat]
            )
            public = {it.card for it in steps if it.move.kind != "draw" or it.seat == seat}
            assert cards_in(shown) <= {story.first_discard, *own, *public}
            drawn = [
                line["text"] for line in shown["news"] if re.search(r"drew \w+[♣♦♥♠]", line["text"])
            ]
            assert all(text.startswith("You") for text in drawn)


async def test_one_token_is_one_seat_and_gives_nothing_of_another(laptop):
    laptop = await laptop(players=3)
    ben = await Browser(laptop).join()
    await asyncio.gather(ben.join(), ben.join())
    stranger = Browser(laptop)
    for path, body in [("/view", None), ("/record", None), ("/act", {"moment": "", "id": "quit"})]:
        await stranger.ask(path, body)
        assert stranger.status == 404
    await stranger.ask("/view", Authorization="Bearer ../../x")
    assert (stranger.status, laptop.lender.names) == (400, ["Ben"])


async def test_a_double_or_late_tap_makes_one_move_and_nobody_moves_for_another(laptop):
    mover, other = await (laptop := await laptop(players=2)).playing()
    assert await other.act("draw") == b"It is not your turn."
    moment, length = mover.view["moment"], laptop.table.match.ledger.length
    await asyncio.gather(mover.act("draw"), mover.act("draw"))
    await mover.until(lambda view: len(view["felt"]["cards"]) == 4)
    await mover.act("discard 1", moment)
    assert (mover.status, laptop.table.match.ledger.length) == (409, length + 1)


async def test_the_shared_screen_can_do_nothing(laptop):
    screen = await Browser(await laptop()).join(role="screen")
    await screen.act("say hello")
    assert (screen.status, screen.view["actions"]) == (409, [])


async def test_a_phone_that_is_asleep_still_shuffles_and_once_gone_comes_back_to_its_cards(
    laptop, monkeypatch
):
    monkeypatch.setattr(guest, "GRACE", 0.3)
    laptop = await laptop(players=2)
    ben = await Browser(laptop).join()
    await laptop.room.join("Bolt")
    member = laptop.table.roster.named("Ben")
    await laptop.room.until(lambda: not member.presence.here)
    ledger = laptop.table.match.ledger
    assert (list(ledger.story.attempt.seeds), ledger.hand.to_move) == ([0, 1], member.seat)
    await ben.ask("/view")
    await ben.until(lambda view: view["turn"])
    assert cards_in(ben.seen[-1]) >= set(ledger.hand.cards[member.seat])


@pytest.mark.parametrize("role", ["person", "screen"])
async def test_a_private_table_asks_for_its_code_under_the_tables_own_limit(laptop, role):
    browser = Browser(await laptop(code="123456"))
    assert (await browser.join(role=role)).status == 401
    await browser.ask("/view")
    assert (browser.status in (401, 404), browser.seen) == (True, [])
    assert (await Browser(browser.laptop).join(role=role, code="123 456")).status == 200
    for _ in range(limits.WRONG_CODES_PER_ADDRESS[0]):
        assert (await browser.join(role=role, code="000000")).status == 401
    assert b"Too many wrong codes" in await browser.ask("/join", {"name": "Ben", "code": "123456"})


@pytest.mark.parametrize(
    ("headers", "body", "status"),
    [
        ({"Host": "evil.example"}, {"name": "Ben"}, 403),
        ({"Host": "["}, {"name": "Ben"}, 403),
        ({"Origin": "http://evil.example"}, {"name": "Ben"}, 403),
        ({"Origin": "null"}, {"name": "Ben"}, 403),
        ({}, b" " * (guards.BODY + 1), 413),
        ({}, b"\xff{", 400),
        ({}, b"[" * 2000, 400),
        ({}, {"name": "Ben", "role": "bot"}, 400),
        ({}, {"name": "\u202e"}, 422),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_request_is_refused_and_seats_nobody(laptop, headers, body, status, capfd):
    browser = Browser(await laptop())
    await browser.ask("/join", body, **headers)
    assert (browser.status, browser.laptop.lender.names, capfd.readouterr().err) == (status, [], "")


async def test_the_page_is_small_and_loads_nothing_unsafe_or_from_elsewhere(laptop):
    browser, size = Browser(await laptop()), 0
    for path in ("/watch", *(f"/{file.name}" for file in server._STATIC.iterdir())):
        size += len(content := await browser.ask(path))
        assert not re.search(rb"innerHTML|https?://(?!www.w3.org/2000/svg)", content)
        policy = browser.headers["Content-Security-Policy"]
        assert (browser.status, "default-src 'none'" in policy, "unsafe" in policy) == (
            200,
            True,
            False,
        )
    assert size < 150_000


async def test_past_each_limit_the_refusal_is_quick_and_the_game_goes_on(laptop, monkeypatch):
    monkeypatch.setattr(lending, "GUESTS", 2)
    monkeypatch.setattr(guards, "CONNECTIONS", 20)
    mover, other = await (laptop := await laptop(players=2)).playing()
    assert b"already lends 2 seats" in await Browser(laptop).ask("/join", {"name": "Dev"})

    await other.ask("/view")
    path = f"/view?after={other.seen[-1]['number']}"
    polls = [asyncio.create_task(other.ask(path)) for _ in range(guards.POLLS_PER_GUEST + 1)]
    assert b"too many tabs" in await next(asyncio.as_completed(polls))
    with monkeypatch.context() as patch:
        patch.setattr(guards, "OPEN_PER_ADDRESS", guards.POLLS_PER_GUEST)
        assert b"too much at once" in await mover.ask("/")

    idle = [await asyncio.open_connection("127.0.0.1", laptop.port) for _ in range(30)]
    assert await idle[0][0].read() == b""
    await mover.act("draw")
    assert mover.status == 200
    await asyncio.gather(*polls)
    for _, writer in idle:
        writer.close()


async def test_a_flood_of_requests_is_refused(laptop, monkeypatch):
    monkeypatch.setattr(guards, "RATE", (5, 3600))
    browser, statuses = Browser(await laptop()), []
    for _ in range(6):
        await browser.ask("/")
        statuses.append(browser.status)
    assert statuses == [200] * 5 + [429]


async def test_a_phone_that_is_silent_through_short_turns_comes_to_be_away(laptop, monkeypatch):
    mover, _ = await (laptop := await laptop(players=2)).playing()
    controls = (await laptop.lender.find(mover.token, "")).controls
    turns = itertools.cycle(["one", None])
    views = (replace(controls.view(), turn=turn) for turn in turns)
    short = types.SimpleNamespace(
        view=lambda: next(views),
        **{it: getattr(controls, it) for it in ("clock", "news", "sitting", "changes")},
    )
    monkeypatch.setattr(guest, "GRACE", 0.03)
    await asyncio.wait_for((silent := guest.Guest(short, "person")).attend(), PATIENCE)
    assert silent.is_gone


async def test_a_lender_that_starts_again_remembers_who_sat_out_joined_in_or_quit(laptop):
    laptop = await laptop()
    ben, cy = await Browser(laptop).join(), await Browser(laptop).join("Cy", role="watcher")
    dev = await Browser(laptop).join("Dev")

    def offers(action):
        return lambda view: view["settled"] and action in {it["id"] for it in view["actions"]}

    for browser, action, then in [(ben, "out", "join"), (cy, "join", "out")]:
        await browser.until(offers(action))
        await browser.act(action)
        await browser.until(offers(then))
    await dev.act("name Devi")
    await dev.until(lambda view: "Devi" in str(view["lobby"]))
    await dev.act("quit yes")
    await dev.until(lambda view: view["prompt"]["text"] == "You are no longer at the table.")
    await laptop.lender.close()
    laptop.lender._guests.clear()
    await laptop.room.until(lambda: not {"Ben", "Cy"} & {it.name for it in laptop.table.roster})
    for browser in (ben, cy, dev):
        await browser.ask("/view")
    roles = [laptop.table.roster.named(name).role for name in ("Ben", "Cy")]
    assert (roles, dev.status) == (["watcher", "person"], 404)
    await dev.join("Dot")
    assert laptop.lender.names == ["Ben", "Cy", "Dot"]
