"""The web server. It sends only what the table's thread has offered it, and our own files from a fixed list."""

import asyncio
import hashlib
import hmac
import json
import re
from collections import Counter, defaultdict
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from navicomputer.outputs.web import wire
from navicomputer.outputs.web.hosting import VIEWERS, Host
from navicomputer.outputs.web.phones import GUEST, Sent
from navicomputer.resources import RESOURCES

T = TypeVar("T")
POLL_SECONDS, _FRAME_SECONDS, _IDLE_SECONDS, _BODY_SECONDS = 15, 2, 20, 5
LARGEST_BODY, MOST_CONNECTIONS, MOST_FROM_ONE = 4096, 160, 48
_SCRIPTS = ("pad", "link", "elements", "now", "dice", "chart", "pages", "screen")
_FILES = {
    "/": ("web/pad.html", "text/html"),
    "/tv": ("web/screen.html", "text/html"),
    **{f"/{name}.css": (f"web/{name}.css", "text/css") for name in ("pad", "screen")},
    "/heading.ttf": ("fonts/Oxanium-Bold.ttf", "font/ttf"),
    "/icon.svg": ("icons/navicomputer.svg", "image/svg+xml"),
    **{f"/{name}.js": (f"web/{name}.js", "text/javascript") for name in _SCRIPTS},
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "Navicomputer",
}
_TOKEN = re.compile("[0-9a-f]{32}")


class Allowance:
    """So many at once, and so many a second after that."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate, self._left, self._at = burst, rate, float(burst), monotonic()

    def check(self) -> None:
        now = monotonic()
        self._left, self._at = min(self._burst, self._left + max(0, now - self._at) * self._rate), now
        if self._left < 1:
            raise web.HTTPTooManyRequests(text="Too many tries. Wait a moment.")

    def take(self) -> None:
        self.check()
        self._left -= 1


def _matches(given: str, wanted: str | None) -> bool:
    return wanted is not None and given.isascii() and hmac.compare_digest(given, wanted)


class Server:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._files = {path: ((RESOURCES / name).read_bytes(), kind) for path, (name, kind) in _FILES.items()}
        self._page_version = hashlib.sha256(b"".join(body for body, _ in self._files.values())).hexdigest()[:16]
        self._requests = defaultdict[str, Allowance](partial(Allowance, 400, 200))
        self._taps = defaultdict[str, Allowance](partial(Allowance, 40, 10))
        self._wrong_codes = Allowance(10, 0.2)
        """Shared by all, so that more addresses get no more tries."""
        self._viewers: dict[str, str] = {}
        """The code that each address gave. Those who know it aren't held up by those who are guessing."""

    async def serve(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=LARGEST_BODY)
        app.on_response_prepare.append(_add_headers)
        app.add_routes(
            [
                *(web.get(path, self._file) for path in _FILES),
                web.get("/view", self._view),
                web.get("/map", self._map),
                web.get("/picture", self._picture),
                web.get("/frame", self._frame),
                web.post("/do/{kind}", self._do),
            ]
        )
        runner = web.AppRunner(
            app,
            access_log=None,
            handler_cancellation=True,
            shutdown_timeout=0.001,
            keepalive_timeout=_IDLE_SECONDS,
            lingering_time=0,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server
        accepting = asyncio.create_task(self._accept(runner.server))
        await self._host.stopping.wait()
        accepting.cancel()
        await runner.cleanup()

    async def _accept(self, server: web.Server) -> None:
        """aiohttp has no limit of its own on connections."""
        loop = asyncio.get_running_loop()
        self._host.socket.setblocking(False)
        while True:
            with suppress(ConnectionError):
                connection, (address, _) = await loop.sock_accept(self._host.socket)
                peers = (each.transport.get_extra_info("peername") for each in server.connections if each.transport)
                held = Counter(peer[0] for peer in peers if peer)
                if held.total() >= MOST_CONNECTIONS or held[address] >= MOST_FROM_ONE:
                    connection.close()
                else:
                    await loop.connect_accepted_socket(server, connection)

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Another site's page can make a browser call us, but only under that site's name or origin."""
        self._requests[request.remote or ""].take()
        address, port = request.get_extra_info("sockname", ("", 0))
        names = (address, "localhost") if address == "127.0.0.1" else (address,)
        host = request.headers.get("Host", "")
        if host.removesuffix(f":{port}") not in names:
            raise web.HTTPForbidden(text=f"Use the address {address}:{port}.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Only this program's own page may ask.")
        self._host.reached = True
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        body, kind = self._files[request.path]
        return web.Response(body=body, content_type=kind)

    def _token(self, request: web.Request) -> str:
        if not _matches(request.headers.get("X-Key", ""), self._host.offered.key):
            raise web.HTTPForbidden(text="The datapads are off, or this link is out of date. Scan the code again.")
        token = request.headers.get("X-Device", "")
        return token if _TOKEN.fullmatch(token) else GUEST

    def _sent(self, request: web.Request) -> Sent:
        token, sent = self._token(request), self._host.offered.sent
        return sent.get(token, sent[GUEST])

    async def _view(self, request: web.Request) -> web.Response:
        """A long poll. It is answered as soon as the view differs from the one that was seen, and not before."""
        host, token = self._host, self._token(request)
        is_known = token != GUEST and token in host.offered.sent
        if is_known:
            if not (host.is_connected(token) and request.query.get("seen")):
                host.later(partial(host.phones.arrived, token))
            host.heard_from(token, POLL_SECONDS)
        try:
            async with asyncio.timeout(POLL_SECONDS):
                while (sent := self._sent(request)).version == request.query.get("seen"):
                    await host.changed.wait()
        except TimeoutError:
            return web.Response(status=204)
        finally:
            if is_known:
                host.heard_from(token)
        headers = {"X-Version": sent.version, "X-Page": self._page_version}
        return web.Response(body=sent.body, content_type="application/json", headers=headers)

    async def _map(self, request: web.Request) -> web.Response:
        if not (known := self._sent(request).known_map):
            raise web.HTTPNotFound
        self._taps[self._token(request)].take()
        response = web.json_response(wire.chart(known), dumps=partial(json.dumps, separators=(",", ":")))
        response.enable_compression()
        return response

    async def _picture(self, request: web.Request) -> web.Response:
        if not (image := self._sent(request).pictures.get(request.query.get("id", ""))):
            raise web.HTTPNotFound
        return web.Response(body=image)

    async def _do(self, request: web.Request) -> web.Response:
        if (token := self._token(request)) == GUEST:
            raise web.HTTPForbidden(text="This phone has given no token.")
        # A stranger can make up tokens, so only a seat has an allowance of its own.
        self._taps[token if token in self._host.offered.sent else request.remote or ""].take()
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        body = await _in_time(request.read(), _BODY_SECONDS)
        reason = await asyncio.wrap_future(self._host.ask(token, request.match_info["kind"], body))
        return web.Response(status=409, text=reason) if reason else web.Response(status=204)

    async def _frame(self, request: web.Request) -> web.Response:
        """A viewer pulls each frame when it is ready for one, so a slow one holds up nobody."""
        host, address, code = self._host, request.remote or "", request.headers.get("X-Key", "").upper()
        if not _matches(self._viewers.get(address, ""), host.offered.code):
            self._wrong_codes.check()
        if not _matches(code, host.offered.code):
            self._wrong_codes.take()
            raise web.HTTPForbidden(text="That is not the code.")
        self._viewers[address] = code
        host.heard_from(VIEWERS)
        host.later(host.want_frame)
        await _in_time(host.painted.wait(), _FRAME_SECONDS)
        return web.Response(body=host.frame, content_type="image/jpeg")


async def _in_time(work: Awaitable[T], seconds: float) -> T:
    try:
        # Before Python 3.12, wait_for begins the work a turn later, and could miss a frame.
        async with asyncio.timeout(seconds):
            return await work
    except TimeoutError as error:
        raise web.HTTPGatewayTimeout from error


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
