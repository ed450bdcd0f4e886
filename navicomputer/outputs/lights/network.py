"""sACN and HTTP. Whatever can wait, a name's look-up included, waits on a daemon thread."""

import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from string import punctuation
from threading import Thread, Timer
from urllib.parse import quote, urlsplit
from uuid import uuid4

from sacn import DataPacket

from navicomputer.outputs.lights.setup import LIGHTS_IN_A_UNIVERSE, SACN_PORT, Call, host_and_port

PATIENCE, RETRY_SECONDS = 5.0, 2.0
_SOURCE = tuple(uuid4().bytes)
_CHANNELS = 3 * LIGHTS_IN_A_UNIVERSE
_PROOF = 30
"""A receiver never replies, so a fault counts as over after this many frames with no error."""


def _in_words(error: Exception) -> str:
    reasons = {
        socket.gaierror: "was not found on the network",
        ConnectionRefusedError: "is not listening on that port",
        TimeoutError: "didn't answer",
        HTTPException: "gave no proper answer",
    }
    known = (words for kind, words in reasons.items() if isinstance(error, kind))
    return next(known, f"can't be reached ({error})")


class Stream:
    """The library makes the packets. Its own sender is bound to one port, and its thread ends at the first error."""

    def __init__(self, address: str) -> None:
        self.problem = ""
        self._host, self._port = host_and_port(address, SACN_PORT)
        self._found: str | None = None
        self._socket: socket.socket | None = None
        self._frame, self._sent, self._sent_at_fault, self._closed = b"", 0, 0, False
        self._look_up(after=0)

    def send(self, frame: bytes) -> None:
        if self._found is None:
            return
        try:
            if self._socket is None:
                self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
                self._socket.setblocking(False)
                # Only a connected socket hears of a refusal.
                self._socket.connect((self._found, self._port))
            self._frame = frame
            self._send(self._socket, last=False)
        except BlockingIOError:
            pass
        except OSError as error:
            self._hang_up()
            self._fail(error)
        if self._sent > self._sent_at_fault + _PROOF:
            self.problem = ""

    def close(self) -> None:
        self._closed = True
        self._lookup.cancel()
        if self._socket:
            with suppress(OSError):
                # The standard asks for three.
                for _ in range(3):
                    self._send(self._socket, last=True)
        self._hang_up()

    def _send(self, line: socket.socket, last: bool) -> None:
        self._sent += 1
        for universe, first in enumerate(range(0, len(self._frame), _CHANNELS), 1):
            channels = tuple(self._frame[first : first + _CHANNELS])
            packet = DataPacket(
                _SOURCE, "Navicomputer", universe, channels, sequence=self._sent % 256, streamTerminated=last
            )
            line.send(bytes(packet.getBytes()))

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def _fail(self, error: OSError) -> None:
        self._found, self._sent_at_fault, self.problem = None, self._sent, f"{self._host} {_in_words(error)}."
        if not self._closed:
            self._look_up(after=RETRY_SECONDS)

    def _look_up(self, after: float) -> None:
        def find() -> None:
            try:
                self._found = socket.gethostbyname(self._host)
            except OSError as error:
                self._fail(error)

        self._lookup = Timer(after, find)
        self._lookup.daemon = True
        self._lookup.start()


class Request(Thread):
    """One call. `http.client` knows nothing of proxies, and follows no redirect."""

    def __init__(self, call: Call) -> None:
        super().__init__(name="cue", daemon=True)
        self._call, self.problem = call, ""
        self.start()

    def run(self) -> None:
        parts, body = urlsplit(self._call.address), self._call.body
        target = quote((parts.path or "/") + (f"?{parts.query}" if parts.query else ""), safe=punctuation)
        kind = "application/json" if body.startswith(("{", "[")) else "text/plain; charset=utf-8"
        try:
            with closing(HTTPConnection(*host_and_port(parts.netloc, 80), timeout=PATIENCE)) as line:
                line.request(self._call.method, target, body.encode() or None, {"Content-Type": kind} if body else {})
                with line.getresponse() as answer:
                    if answer.status >= 300:
                        self.problem = f"{parts.netloc} answered {answer.status} {answer.reason[:60]}."
        except (OSError, HTTPException) as error:
            self.problem = f"{parts.netloc} {_in_words(error)}."
