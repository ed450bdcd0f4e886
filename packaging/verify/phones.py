"""Opens the GM screen with its server on, and fetches what a phone and a TV would."""

import json
import re
import socket
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from bundle.project import RUNTIME, run
from bundle.tools import need

from verify import trial
from verify.screen import PATIENCE, Screen
from verify.trial import check

LOOPBACK = "127.0.0.1"
# The server gives up on a frame that is slow to paint, as under emulation, and the TV's page asks again.
ASK_AGAIN = ("--retry", "10", "--retry-delay", "1")


def _free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def served(copy: trial.Copy, screen: Screen, opener: Sequence[str]) -> Iterator[None]:
    """`opener` opens the campaign whose path is put after it, and must pass on what it prints at once."""
    need("curl")
    address = f"{LOOPBACK}:{_free_port()}"
    command = [*opener, copy.spell(copy.campaign), "--serve", address]
    with tempfile.NamedTemporaryFile() as output, trial.opened(copy, screen, command, output):
        printed = Path(output.name).read_text("utf-8", errors="replace")
        site = re.escape(f"http://{address}")
        links = re.findall(rf"^Datapads: {site}/#(\S+)\nCockpit: {site}/tv#(\S+)$", printed, re.MULTILINE)
        check("prints the links for the phones and the TV", links)
        _visit(copy, address, *links[0])
        yield


def _visit(copy: trial.Copy, address: str, key: str, code: str) -> None:
    def fetch(path: str, *headers: str) -> bytes:
        with tempfile.NamedTemporaryFile() as body:
            curl = ("curl", "--disable", "--noproxy", "*", "--fail", "--no-progress-meter", "--output", body.name)
            sent = [word for header in headers for word in ("--header", header)]
            run(*copy.network, *curl, *ASK_AGAIN, *sent, f"http://{address}{path}", timeout=PATIENCE)
            return body.read()

    check("serves the phone's page", b"pad.js" in fetch("/"))
    (script,) = (copy.top / RUNTIME).rglob("bundled/web/pad.js")
    check("and its script", fetch("/pad.js") == script.read_bytes())
    ship = json.loads(fetch("/view", f"X-Key: {key}"))["view"]["ship"]["name"]
    check(f"shows a phone the ship, {ship}", ship)
    check("serves the TV's page", b"screen.js" in fetch("/tv"))
    frame = fetch("/frame", f"X-Key: {code}")
    copy.picture("frame").with_suffix(".jpg").write_bytes(frame)
    check("sends the TV the cockpit as a JPEG", frame.startswith(b"\xff\xd8\xff") and frame.endswith(b"\xff\xd9"))
