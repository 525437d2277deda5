"""Opening the page for phones. Its libraries are loaded only once someone asks for it."""

import asyncio
import contextlib
import importlib
import shutil
import socket
import time
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from client.session.seat import Seat
from client.storage.saved import KEPT_FOR
from protocol.support import files
from protocol.support.errors import Problem
from protocol.wire.addresses import Address
from thirtyone_net.sitting import cancel_all

if TYPE_CHECKING:
    from thirtyone_net.phones.lending import Dial, Lender

PORT = 31311
_LAST_VIEWS = 0.3


class PageOptions(msgspec.Struct):
    """Where the page listens. It is saved, so that it comes back where the phones look for it."""

    bind: str | None = None
    port: int | None = None
    wanted: bool = False


class PhonePage:
    def __init__(self, home: Path, lender: Seat, dial: "Dial", place: PageOptions) -> None:
        self._all = home / "phones"
        self._folder = self._all / lender.key.public[:8].hex()
        self._host_key, self._dial, self._place = lender.saved.host_key, dial, place
        self._lender: Lender | None = None
        self._serving: asyncio.Task[None] | None = None
        self.address: str | None = None
        self.trouble = ""

    @property
    def names(self) -> list[str]:
        return self._lender.names if self._lender else []

    async def __aenter__(self) -> "PhonePage":
        place = self._place
        with contextlib.suppress(OSError, msgspec.DecodeError, ValueError):
            last = msgspec.json.decode((self._folder / "page.json").read_bytes(), type=PageOptions)
            port = last.port if place.port is None else place.port
            self._place = PageOptions(place.bind or last.bind, port, wanted=True)
        if place.wanted:
            self.open()
        elif self._place.wanted:
            try:
                self.open()
            except Problem as problem:  # Nobody asked this time, so the table goes on without.
                self.trouble = f"The page for phones could not be opened again. {problem}"
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._serving:
            await asyncio.sleep(_LAST_VIEWS * bool(self.names))
            await cancel_all(self._serving)

    def open(self) -> None:
        if self._serving:
            return
        from host.net.listening import listen, reachable_at

        bind, port = self._place.bind, self._place.port
        listener = listen(bind, PORT if port is None else port, "--phone-port")
        host, port = Address.parse(reachable_at(listener)[0]).host, listener.getsockname()[1]
        self.address = f"http://{f'[{host}]' if ':' in host else host}:{port}/"
        self._serving = asyncio.create_task(self._serve(listener, self.address))
        self._serving.add_done_callback(lambda _: listener.close())
        with contextlib.suppress(files.DiskProblem):
            files.write_private(
                self._folder / "page.json", msgspec.json.encode(PageOptions(bind, port))
            )

    async def _serve(self, listener: socket.socket, address: str) -> None:
        await asyncio.to_thread(self._prepare)
        from client.ui.web.server import PageServer
        from thirtyone_net.phones.lending import Lender

        self._lender = Lender(self._folder, self._host_key, self._dial, address)
        async with PageServer(self._lender).served_on(listener):
            try:
                self._lender.take_up_seats()
                await asyncio.Future()
            finally:
                await self._lender.close()

    def _prepare(self) -> None:
        importlib.import_module("client.ui.web.server")
        for page in self._all.glob("*/page.json"):
            with contextlib.suppress(OSError):
                if time.time() - page.stat().st_mtime > KEPT_FOR:
                    shutil.rmtree(page.parent)
