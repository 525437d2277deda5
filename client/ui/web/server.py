"""The page's routes. docs/phones.md describes each."""

import asyncio
import contextlib
import io
import logging
import re
import socket
from collections.abc import AsyncIterator
from pathlib import Path
from typing import TypeVar

import msgspec
import segno
from aiohttp import web

from client.ui.web import guards
from client.ui.web.guest import Guest, JoinRequest, SeatSource
from protocol.support.errors import CodeRequired, Problem

T = TypeVar("T")

POLL = 15.0
_READING_TIME = 5.0
_STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


class Act(msgspec.Struct, forbid_unknown_fields=True):
    moment: str
    id: str


class PageServer:
    def __init__(self, lender: SeatSource) -> None:
        self._lender, self._guards = lender, guards.Guards()
        self._files = {f"/{path.name}": path for path in _STATIC.iterdir()}
        self._files |= dict.fromkeys(("/", "/watch"), _STATIC / "index.html")

    @contextlib.asynccontextmanager
    async def served_on(self, listener: socket.socket) -> AsyncIterator[None]:
        @web.middleware
        async def guarded(request: web.Request, handler: guards.Handler) -> web.StreamResponse:
            try:
                return await self._guards.check(request, handler)
            except CodeRequired as problem:
                raise web.HTTPUnauthorized(text=str(problem)) from None
            except Problem as problem:
                raise web.HTTPUnprocessableEntity(text=str(problem)) from None

        async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
            response.headers.update(guards.HEADERS)

        app = web.Application(middlewares=[guarded], client_max_size=guards.BODY)
        app.on_response_prepare.append(add_headers)
        app.add_routes(web.get(name, self._file) for name in self._files)
        app.add_routes([web.post("/join", self._join), web.post("/act", self._act)])
        app.add_routes([web.get("/view", self._view), web.get("/record", self._record)])
        app.add_routes([web.get("/qr.svg", self._qr_code)])
        # A logger of its own, with nowhere to go: anything on stderr would tear the screen.
        silent = logging.Logger("page", logging.CRITICAL + 1)
        runner = web.AppRunner(
            app, access_log=None, logger=silent, handler_cancellation=True, shutdown_timeout=0.5
        )
        await runner.setup()
        try:
            loop = asyncio.get_running_loop()
            with contextlib.closing(
                await loop.create_server(lambda: self._accept(runner), sock=listener)
            ):
                yield
        finally:
            await runner.cleanup()

    def _accept(self, runner: web.AppRunner) -> asyncio.Protocol:
        """At the limit, the connection that has been open longest without a request makes room."""
        assert runner.server
        held = [it for it in runner.server.connections if it.transport]
        if len(held) >= guards.CONNECTIONS:
            next((it for it in held if it not in self._guards.busy), held[-1]).force_close()
        return runner.server()

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files[request.path]
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

    async def _qr_code(self, _: web.Request) -> web.Response:
        code = segno.make_qr(self._lender.address or "")
        code.save(picture := io.BytesIO(), kind="svg", light="white", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type=_TYPES[".svg"])

    async def _join(self, request: web.Request) -> web.Response:
        joining = await _body(request, JoinRequest)
        guest = await self._lender.seat(_token(request), request.remote or "", joining)
        return _json(await guest.look(None, 0, self._lender.address))

    async def _view(self, request: web.Request) -> web.Response:
        guest = await self._guest(request)
        if guest.polls >= guards.POLLS_PER_GUEST:
            raise web.HTTPTooManyRequests(text="This seat is open in too many tabs.")
        guest.polls += 1
        try:
            return _json(await guest.look(request.query.get("after"), POLL, self._lender.address))
        finally:
            guest.polls -= 1

    async def _act(self, request: web.Request) -> web.Response:
        guest, act = await self._guest(request), await _body(request, Act)
        try:
            return _json({"reply": await guest.act(act.moment, act.id)})
        except LookupError:
            raise web.HTTPConflict(text="The table has moved on.") from None

    async def _record(self, request: web.Request) -> web.StreamResponse:
        if (path := (await self._guest(request)).controls.sitting.record_path) is None:
            raise web.HTTPNotFound(text="There is no record yet.")
        named = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return web.Response(body=await asyncio.to_thread(path.read_bytes), headers=named)

    async def _guest(self, request: web.Request) -> Guest:
        if guest := await self._lender.find(_token(request), request.remote or ""):
            return guest
        raise web.HTTPNotFound(text="You have no seat here yet.")


def _token(request: web.Request) -> str:
    if found := re.fullmatch("Bearer ([0-9a-f]{32})", request.headers.get("Authorization", "")):
        return found[1]
    raise web.HTTPBadRequest(text="A request needs its guest's token.")


async def _body(request: web.Request, kind: type[T]) -> T:
    if (request.content_length or 0) > guards.BODY:
        raise web.HTTPRequestEntityTooLarge(guards.BODY, request.content_length or 0)
    try:
        return msgspec.json.decode(await asyncio.wait_for(request.read(), _READING_TIME), type=kind)
    except (msgspec.DecodeError, ValueError, TimeoutError):
        raise web.HTTPBadRequest(text="That request makes no sense.") from None


def _json(value: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), content_type="application/json")
