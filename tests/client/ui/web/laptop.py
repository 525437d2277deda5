"""A real table and page server in the test's process, and a browser that is only HTTP requests."""

import asyncio
import contextlib
import json
import re
import secrets

import aiohttp

from client.net.connection import Stream
from client.session.session import Player
from client.ui.web.server import PageServer
from host.net.listening import listen
from protocol.game.cards import Card
from protocol.game.rules import Rules
from tests.client.net.room import Room
from tests.client.ui.phone_host import offered_ids
from thirtyone_net.phones.folders import TableFolder
from thirtyone_net.phones.lending import Lender
from thirtyone_net.sitting import cancel_all


class _OwnSession:
    """Stands in for the session of the laptop's own player, who is the host."""

    name = "Ann"
    player = Player(name, "watcher", hosts=True)

    def __init__(self, table):
        self._table = table

    @property
    def status(self):
        return self._table.status((), None)


class Laptop:
    """A table whose host has no seat, with its page served on loopback.

    `owner` is the laptop's own keyboard, and `told` has the news that the page has given it.
    """

    async def open(self, stack, folder, **table_options):
        """Start everything, and leave the closing to the exit stack."""
        self.folder = folder
        self.room = await stack.enter_async_context(contextlib.aclosing(Room()))
        await self.room.open_table(**{"rules": Rules(chips=1)} | table_options)
        self.table = self.room.hub.table
        self.told = []
        self.port = 0
        self._lending = await stack.enter_async_context(contextlib.AsyncExitStack())
        await self.start_lending()

        # A connection is not reused, as it may be to a lender that has since been stopped.
        unlimited = aiohttp.TCPConnector(limit=0, force_close=True)
        self.http = aiohttp.ClientSession(self.url, connector=unlimited)
        await stack.enter_async_context(self.http)
        return self

    async def start_lending(self):
        """Serve the page, knowing only what is on the disk."""
        listener = self._lending.enter_context(listen("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.owner = _OwnSession(self.table)
        folder = TableFolder(self.folder, self.table.key.public)
        self.lender = Lender(folder, self.owner, self._dial, self.told.append)
        self.lender.address = f"{self.url}/"
        await self._lending.enter_async_context(PageServer(self.lender).served_on(listener))
        self._lending.push_async_callback(cancel_all, asyncio.create_task(self.lender.run()))
        await asyncio.sleep(0)

    async def stop_lending(self):
        await self._lending.aclose()

    async def _dial(self, source, is_screen):
        stream = Stream()
        self.room.server.connect(stream, source or "a phone", "screen" if is_screen else "phone")
        return stream

    async def deal_to_two(self):
        """Seat Ben and Cy, wait for the deal, and return their browsers with the mover's first."""
        ben = await FakeBrowser(self).join("Ben")
        cy = await FakeBrowser(self).join("Cy")
        for browser in (ben, cy):
            await browser.until(lambda view: view["stage"] == "play" and view["settled"])
        return (ben, cy) if ben.view["turn"] else (cy, ben)


class FakeBrowser:
    """Makes the requests that the page would. `status` and `headers` are the last response's."""

    def __init__(self, laptop):
        self.laptop = laptop
        self.token = secrets.token_hex(16)
        self.updates = []
        self.status = None
        self.headers = None

    @property
    def view(self):
        return self.updates[-1]["view"]

    @property
    def next_view_path(self):
        """The path at which a request waits for a newer view than the last."""
        return f"/view?after={self.updates[-1]['number']}"

    async def request(self, path, body=None, **headers):
        """GET a path, or POST a body to it. Return the answer's JSON, or else its bytes."""
        method = "GET" if body is None else "POST"
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        async with self.laptop.http.request(method, path, data=data, headers=headers) as response:
            content = await response.read()
        self.status = response.status
        self.headers = response.headers
        if response.content_type != "application/json":
            return content
        answer = json.loads(content)
        if "view" in answer:
            self.updates.append(answer)
        return answer

    async def join(self, name="Ben", **fields):
        await self.request("/join", {"name": name, **fields})
        return self

    async def until(self, condition):
        """Poll until the condition holds for the view."""
        while not condition(self.view):
            await self.request(self.next_view_path)

    async def until_offered(self, action_id):
        await self.until(lambda view: view["settled"] and action_id in offered_ids(view))

    async def act(self, command, moment=None):
        return await self.request("/act", {"moment": moment or self.view["moment"], "id": command})

    async def play_to_the_end(self):
        """Draw and discard, and knock once a hand has had a few moves."""
        while True:
            await self.until(lambda view: view["turn"] or view["stage"] == "end")
            if not self.view["turn"]:
                return
            offered = offered_ids(self.view)
            if "discard 1" in offered:
                await self.act("discard 1")
            elif "knock" in offered and self.view["felt"]["moves"] > 3:
                await self.act("knock")
            else:
                await self.act("draw")
            await self.request("/view")


def cards_in(view):
    """Return every card that is anywhere in a view, as data or in words."""
    text = json.dumps(view, ensure_ascii=False)
    as_data = {Card(rank, suit) for rank, suit in re.findall(r'\["(.)", "([CDHS])"\]', text)}
    in_words = {Card.parse(name) for name in re.findall("(?:10|[2-9AJQK])[♣♦♥♠]", text)}
    return as_data | in_words
