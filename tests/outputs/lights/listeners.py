"""Stand-ins for a strip of lights and for a web service, each on a loopback port of its own."""

import socket
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from typing import NamedTuple


class Packet(NamedTuple):
    """Read by the offsets of ANSI E1.31."""

    universe: int
    sequence: int
    terminated: bool
    channels: bytes
    whole: bytes


class Strip:
    def __init__(self, port=0):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", port))
        self.socket.setblocking(False)
        self.port = self.socket.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"

    def heard(self):
        """Since it was last asked."""
        packets = []
        with suppress(BlockingIOError):
            while data := self.socket.recv(1000):
                assert data[4:16] == b"ASC-E1.17\0\0\0" and data[125] == 0
                packets.append(Packet(int.from_bytes(data[113:115]), data[111], bool(data[112] & 64), data[126:], data))
        return packets

    def close(self):
        self.socket.close()


@contextmanager
def service(status=200):
    """Its `calls` are each a method, a path, a type and a body. Whatever its status, it points to another path."""

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            server.calls.append((self.command, self.path, self.headers.get("Content-Type"), body))
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        do_GET = do_POST = do_PUT = answer

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.calls, server.address = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def until(condition):
    for _ in range(5000):
        if condition():
            return
        time.sleep(0.002)
    raise TimeoutError


def connected(room):
    """Waits for its look-up, which the first frames would otherwise race."""
    until(lambda: room.stream._found)
    return room


def answered(room):
    for request in room.waiting.values():
        request.join()
