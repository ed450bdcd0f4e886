"""What an installed copy must be able to do, on any system."""

import ast
import json
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from bundle.project import BUILD, FILES, RUNTIME, fill_in, run, say

from verify.screen import PATIENCE, Screen, wait_for

PICTURES = BUILD / "proof"
# Every path in a proof has a space and an accent.
USER = "Zoé Vega"
# The welcome screen's title lacks the campaign's name.
WINDOW = ". Navicomputer$"
# The GM screen has more than this only once the galaxy, which comes last, is painted. Close up, it has 28,000.
COLOURS = 20_000


def check(claim: str, holds: object) -> None:
    if not holds:
        sys.exit(f"NOT PROVED: {claim}")
    say(f"  ok: {claim}")


def attempt(*command: object) -> subprocess.CompletedProcess[str]:
    """Runs a command that may be meant to fail."""
    words = [str(word) for word in command]
    return subprocess.run(
        words, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", timeout=PATIENCE
    )


@dataclass(frozen=True)
class Copy:
    name: str
    top: Path
    command: Sequence[str]
    # A folder to work in as this script sees it, and how the program would spell the path of a file there.
    folder: Path
    spell: Callable[[Path], str]
    # The words that run one of this machine's commands on the program's network.
    network: Sequence[str] = ()
    campaign_name: str = "Épisode 1.navi"

    @property
    def campaign(self) -> Path:
        return self.folder / self.campaign_name

    def ask(self, *words: str | Path) -> Any:
        spelled = [self.spell(word) if isinstance(word, Path) else word for word in words]
        return json.loads(run(*self.command, *spelled, "--json", timeout=PATIENCE))

    def picture(self, of: str) -> Path:
        PICTURES.mkdir(parents=True, exist_ok=True)
        return PICTURES / f"{self.name}-{of}.png"


def exercise(copy: Copy) -> Any:
    """All that needs no screen. Returns the log of the campaign that it saves."""
    _survey(copy)
    _fly(copy)
    _snapshot(copy)
    _handout(copy)
    events = logged(copy)
    check("reads the campaign's log", events)
    return events


def _imported(package: Path) -> set[str]:
    """Read here, because parsing the source under emulation is slow."""
    names = set()
    for source in package.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return names


def _survey(copy: Copy) -> None:
    start = copy.top / RUNTIME / "start.py"
    real = start.read_bytes()
    (package,) = start.parent.rglob("site-packages/navicomputer")
    fill_in(FILES / "survey.py", start, modules=" ".join(sorted(_imported(package))))
    failures = copy.ask()
    start.write_bytes(real)
    check(" ".join(["holds every module that it imports", *failures]), not failures)


def _fly(copy: Copy) -> None:
    trip = ("Coruscant", "Corellia")
    stops = copy.ask("plot", *trip)["stops"]
    check("plots a course on the shipped chart", (stops[0], stops[-1]) == trip)
    flight = copy.ask("fly", *trip, "--seed", "1", "--skill", "20", "--roll", "astrogation=20", "--save", copy.campaign)
    check("flies it and saves a campaign", flight["arrived"] and copy.campaign.exists())
    refusal = attempt(*copy.command, "plot", "Coruscant", "Nowhère")
    check("refuses an unknown system, with status 2", refusal.returncode == 2 and "Traceback" not in refusal.stderr)


def _handout(copy: Copy) -> None:
    sheet = copy.campaign.with_suffix(".pdf")
    copy.ask("handout", copy.campaign, sheet, "--map")
    check("saves a handout as a PDF", sheet.read_bytes().startswith(b"%PDF"))


def logged(copy: Copy) -> Any:
    return copy.ask("log", copy.campaign)["events"]


def check_kept(copy: Copy, events: Any) -> None:
    check("the flight is still in it", logged(copy)[: len(events)] == events)


def _snapshot(copy: Copy) -> None:
    folder = copy.folder / "Écrans"
    copy.ask("snapshot", copy.campaign, folder)
    for window in ("gm", "cockpit"):
        picture = Path(shutil.copy(folder / f"{window}.png", copy.picture(window))).read_bytes()
        width, height = struct.unpack(">II", picture[16:24])
        # A blank picture of this size packs to a few kilobytes.
        check(f"draws {window}.png, {width}x{height}", width >= 1024 and height >= 600 and len(picture) > 20_000)


@contextmanager
def opened(copy: Copy, screen: Screen, command: Sequence[str], output: IO[bytes] | None = None) -> Iterator[None]:
    """Opens the GM screen and photographs it. Afterwards closes it as a GM would."""
    program = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output)

    def painted() -> bool:
        if program.poll() is not None:
            sys.exit(f"NOT PROVED: the program ended with status {program.returncode}, and showed no window")
        return any(screen.colours(window) >= COLOURS for window in screen.windows(WINDOW))

    wait_for("the GM screen", painted)
    say("  ok: opens the GM screen in a real window")
    screen.photograph(copy.picture("window"))
    yield
    screen.press(WINDOW, "alt+F4")
    check("closes cleanly", program.wait(PATIENCE) == 0)
