"""Runs the web server on a thread of its own. This is all that the rest of the program holds of it."""

import asyncio
import errno
import secrets
import socket
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from threading import Thread

from navicomputer.outputs.web.phones import Phones, Sent
from navicomputer.refusal import Refusal

_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
"""None is mistaken for another, and they spell nothing."""
_STILL_HERE = 3.0
VIEWERS = "viewers"
"""Stands for all the browsers that show the cockpit."""


def new_key() -> str:
    return secrets.token_urlsafe(16)


def new_code() -> str:
    """Short enough for a TV's remote control. The server lets few be tried."""
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def listening_at(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server((address, port))
    except OSError as error:
        causes = {errno.EADDRINUSE: "another program has that port", errno.EADDRNOTAVAIL: "it is not this computer's"}
        raise Refusal(f"Can't listen at {address}:{port}: {causes.get(error.errno or 0, error.strerror)}.") from error


@dataclass(frozen=True)
class Offered:
    key: str | None
    """None while the datapads are off."""
    code: str | None
    """None while the cockpit is not offered to browsers."""
    sent: Mapping[str, Sent] = field(default_factory=dict)


class Host:
    def __init__(
        self,
        address: str,
        port: int,
        phones: Phones,
        later: Callable[[Callable[[], None]], object],
        want_frame: Callable[[], None] = lambda: None,
    ) -> None:
        """`later` runs something on the table's thread. Any thread may call it."""
        self.socket = listening_at(address, port)
        self.port: int = self.socket.getsockname()[1]
        self.phones, self.later, self.want_frame = phones, later, want_frame
        self.offered, self.frame = Offered(None, None), b""
        self.reached = False
        """A browser has asked for something."""
        self.heard_until: dict[str, float] = {}
        """By a seated phone's token, or `VIEWERS`."""
        self.changed, self.painted, self.stopping = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._run, name="web server", daemon=True)
        self._thread.start()

    def _run(self) -> None:
        # aiohttp takes 0.2 s to import. Until then, visitors wait in the socket's queue.
        server = import_module("navicomputer.outputs.web.server").Server(self)
        with self.socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(server.serve())

    def offer(self, offered: Offered) -> None:
        self.offered = offered
        self._wake(self.changed)

    def show_frame(self, jpeg: bytes) -> None:
        """Any thread may call it."""
        self.frame = jpeg
        self._wake(self.painted)

    def _wake(self, event: asyncio.Event) -> None:
        def pulse() -> None:
            event.set()
            event.clear()

        # A frame may be finished just after the server has stopped.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(pulse)

    def heard_from(self, visitor: str, for_seconds: float = 0) -> None:
        self.heard_until[visitor] = time.monotonic() + for_seconds + _STILL_HERE

    def is_connected(self, visitor: str) -> bool:
        return self.heard_until.get(visitor, 0) > time.monotonic()

    def ask(self, token: str, kind: str, body: bytes) -> Future[str | None]:
        """The future is given the reason for any refusal."""
        answer: Future[str | None] = Future()
        answer.set_running_or_notify_cancel()

        def handle() -> None:
            reason: str | None = "That could not be done."
            try:
                if not self.stopping.is_set():
                    self.phones.handle(token, kind, body)
                    reason = None
            except Refusal as refusal:
                reason = str(refusal)
            finally:
                answer.set_result(reason)

        self.later(handle)
        return answer

    def stop(self) -> None:
        """Waits for the port to be free, since the next campaign may want it."""
        self._loop.call_soon_threadsafe(self.stopping.set)
        self._thread.join()
