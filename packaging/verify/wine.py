"""A Windows to try the packages on: Debian's Wine, in a root of its own, with no network."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from bundle.debian import unpack
from bundle.project import cached, run, scratch_copy

from verify import sandbox
from verify.screen import PATIENCE, SOCKETS, Screen, virtual_screen
from verify.trial import USER

PACKAGES = [
    *("wine", "wine64", "fonts-wine", "fonts-dejavu-core", "dash", "bash", "coreutils", "base-files", "libxrandr2"),
    *("libxinerama1", "libxrender1", "libxi6", "libxcursor1", "libxfixes3", "libxcomposite1", "libfontconfig1"),
    *("libc-bin",),
]
OVERRIDES = [
    # Nothing may wait for a download or a debugger.
    "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
    # numpy needs the bundled C runtime.
    "ucrtbase=n,b",
    # Windows doesn't come with these, so Wine's own must not hide a gap in the bundle.
    "vcruntime140,vcruntime140_1,msvcp140,msvcp140_1,msvcp140_2,concrt140=n",
]
WINE = "/usr/lib/wine/wine64"
# Wine's helpers outlive the command that starts them, and would hold its pipes open.
THROUGH_FILES = (
    'out=$(mktemp) err=$(mktemp); "$@" >"$out" 2>"$err"; status=$?; cat "$out"; cat "$err" >&2; exit $status'
)


@dataclass(frozen=True)
class Windows:
    drive: Path
    screen: Screen
    network: list[str]
    linux: list[str]

    @property
    def wine(self) -> list[str]:
        return [*self.linux, "sh", "-c", THROUGH_FILES, "-", WINE]

    def opener(self, top: Path) -> list[str]:
        """Starts the program without a console. What it prints is not held back, so it must not go to a pipe."""
        return [*self.linux, WINE, self.spell(top / "Navicomputer.exe")]

    @property
    def profile(self) -> Path:
        return self.drive / "users" / USER

    def spell(self, path: Path) -> str:
        return str(PureWindowsPath("C:/", path.relative_to(self.drive)))

    def settle(self) -> None:
        """Waits for every Windows program to end, and so for the registry to be written."""
        run(*self.linux, "/usr/lib/wine/wineserver64", "--wait", timeout=PATIENCE)

    def registry(self) -> str:
        """The user's part of it, as Wine writes it."""
        self.settle()
        return (self.drive.parent / "user.reg").read_text("utf-8")

    def give(self, file: Path) -> Path:
        return Path(shutil.copy(file, self.profile / "Downloads"))


def _root() -> Path:
    """Unpacking runs no install scripts, so this does the little of their work that Wine needs."""
    root = unpack("wine", sandbox.NEWER_DEBIAN, "x86_64", PACKAGES).root
    (root / "etc/passwd").write_text(f"{USER}:x:{sandbox.USER_ID}:{sandbox.USER_ID}::/home:/bin/sh\n", "utf-8")
    (root / "etc/hosts").write_text(f"127.0.0.1 localhost {os.uname().nodename}\n")
    (root / "tmp").chmod(0o1777)
    zlib = bytearray((root / "usr/x86_64-w64-mingw32/lib/zlib1.dll").read_bytes())
    mark = b"Wine builtin DLL\0"
    zlib[64 : 64 + len(mark)] = mark
    (root / "usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll").write_bytes(zlib)
    return root


@contextmanager
def _started(home: Path) -> Iterator[Windows]:
    root = _root()
    shared = {"home": home, "tmp/.X11-unix": SOCKETS}
    with virtual_screen() as screen, sandbox.offline(root, "x86_64", shared) as enter:
        settings = {"DISPLAY": screen.display, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": ";".join(OVERRIDES)}
        linux = sandbox.inside(enter, root, sandbox.USER_ID, HOME="/home", USER=USER, **settings)
        yield Windows(home / ".wine/drive_c", screen, enter, linux)


def _first_boot(home: Path) -> None:
    os.chown(home, sandbox.USER_ID, sandbox.USER_ID)
    with _started(home) as windows:
        run(*windows.wine, "wineboot", "--init", timeout=PATIENCE)
        windows.settle()


@contextmanager
def new_windows() -> Iterator[Windows]:
    with scratch_copy(cached("wine-home", (PACKAGES, USER), _first_boot)) as home, _started(home) as windows:
        yield windows
