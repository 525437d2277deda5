"""What the page's server refuses, before it looks at a request any further."""

import asyncio
import ipaddress
from collections import Counter
from collections.abc import Awaitable, Callable

from aiohttp import web

from protocol.wire.limits import RateLimit

BODY = 2048
CONNECTIONS = 256
OPEN_PER_ADDRESS = 64
POLLS_PER_GUEST = 6
RATE = (1000, 5.0)
_ADDRESSES_REMEMBERED = 1024

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class Guards:
    def __init__(self) -> None:
        self.busy: set[object] = set()
        """The connections that are in the middle of a request."""
        self._open: Counter[str] = Counter()
        self._rates: dict[str, RateLimit] = {}

    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        source, now = request.remote or "", asyncio.get_running_loop().time()
        if not _is_by_number(request):
            raise web.HTTPForbidden(text="Use the address that the laptop shows, in numbers.")
        if request.headers.get("Origin", f"http://{request.host}") != f"http://{request.host}":
            raise web.HTTPForbidden(text="Another site may not use this page.")
        if len(self._rates) > _ADDRESSES_REMEMBERED:
            self._rates.clear()
        rate = self._rates.setdefault(source, RateLimit(*RATE))
        if rate.used_up(now) or self._open[source] >= OPEN_PER_ADDRESS:
            raise web.HTTPTooManyRequests(text="That was too much at once. Try again in a moment.")
        rate.spend(now)
        self._open[source] += 1
        self.busy.add(request.protocol)
        try:
            return await handler(request)
        finally:
            self._open -= Counter([source])
            self.busy.discard(request.protocol)


def _is_by_number(request: web.Request) -> bool:
    """Any name could be one that another site has pointed at this laptop."""
    try:
        return request.url.host == "localhost" or bool(ipaddress.ip_address(request.url.host or ""))
    except ValueError:
        return False
