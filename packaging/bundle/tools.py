"""Installs the programs that building, proving and CI need, or names them."""

import shutil
import sys
import venv
from pathlib import Path

from dev import apt_install, venv_packages

from bundle.project import PINS, cached, run

MINGW = "x86_64-w64-mingw32"
# The Debian package of each.
PROGRAMS = {
    "Xvfb": "xvfb",
    "chromedriver": "chromium-driver",
    "chromium": "chromium",
    "curl": "curl",
    "dpkg-deb": "dpkg",
    "import": "imagemagick",
    "ip": "iproute2",
    "makensis": "nsis",
    "mmdebstrap": "mmdebstrap",
    "npm": "npm",
    "openbox": "openbox",
    "readelf": "binutils",
    "xdotool": "xdotool",
    f"{MINGW}-gcc": "gcc-mingw-w64-x86-64-win32",
}


def need(*programs: str) -> None:
    missing = [program for program in programs if not shutil.which(program)]
    if missing and not (shutil.which("apt-get") and set(missing) <= set(PROGRAMS)):
        sys.exit(f"Install these programs, then try again: {' '.join(missing)}")
    apt_install([PROGRAMS[program] for program in missing])


def pinned(versions: dict[str, str]) -> list[str]:
    return [f"{name}=={version}" for name, version in versions.items()]


def tool_python() -> Path:
    """A Python with pip and the pinned tools."""

    def fill(folder: Path) -> None:
        apt_install(venv_packages())
        venv.create(folder, with_pip=True, symlinks=True)
        run(folder / "bin/python", "-m", "pip", "install", *pinned(PINS["tools"]))

    return cached("tools", (PINS["tools"], sys.version), fill) / "bin/python"
