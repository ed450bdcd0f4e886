"""What every packaging script shares: folders, versions, file names, and running commands."""

import hashlib
import platform
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dev import ROOT

BUILD = ROOT / "build"
DIST = ROOT / "dist"
FILES = ROOT / "packaging" / "files"
ICON = ROOT / "resources" / "icons" / "navicomputer.png"

PINS = tomllib.loads((ROOT / "packaging" / "pins.toml").read_text("utf-8"))
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
VERSION: str = PROJECT["version"]
NATIVE = platform.machine()

# Upgrading and uninstalling delete this folder whole, so it has a name that no folder of the GM's would.
RUNTIME = "navicomputer-runtime"

INSTALLER = DIST / f"navicomputer-{VERSION}-windows-x64-setup.exe"
PORTABLE = DIST / f"navicomputer-{VERSION}-windows-x64-portable.zip"
DEB = DIST / f"navicomputer_{VERSION}_amd64.deb"


def tarball(machine: str) -> Path:
    return DIST / f"navicomputer-{VERSION}-linux-{machine}.tar.gz"


def say(news: str) -> None:
    print(time.strftime("%H:%M:%S"), news, flush=True)


def run(*command: object, **options: Any) -> str:
    """Returns what the command prints. If it fails, the script ends with all that it said."""
    words = [str(word) for word in command]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace", **options)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nThis failed with status {done.returncode}: {' '.join(words)}")
    return str(done.stdout)


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def prune(folder: Path, *patterns: str) -> None:
    remove(*(path for pattern in patterns for path in folder.glob(pattern)))


def emptied(folder: Path) -> Path:
    remove(folder)
    folder.mkdir(parents=True)
    return folder


def cached(name: str, recipe: object, fill: Callable[[Path], object]) -> Path:
    """A folder that is filled once for each recipe. One left half filled is begun again."""
    # Some caches hold their own path, so another checkout shares them by a link and not by a copy.
    folder = (BUILD / "cache").resolve() / name
    stamp = folder.with_name(f"{name}.done")
    digest = hashlib.sha256(repr((recipe, folder)).encode()).hexdigest()
    if not (folder.is_dir() and stamp.exists() and stamp.read_text() == digest):
        say(f"Preparing {name}")
        remove(stamp)
        fill(emptied(folder))
        stamp.write_text(digest)
    return folder


@contextmanager
def scratch_copy(folder: Path) -> Iterator[Path]:
    """With its owners and modes, and gone afterwards."""
    with tempfile.TemporaryDirectory(dir=BUILD) as place:
        run("cp", "--archive", folder, place)
        yield Path(place, folder.name)


def fill_in(template: Path, target: Path, mode: int = 0o644, **values: object) -> None:
    """Copies a text file, with a value in place of each @NAME@."""
    text = template.read_text("utf-8")
    for name, value in {"version": VERSION, "runtime": RUNTIME, "summary": PROJECT["description"], **values}.items():
        text = text.replace(f"@{name.upper()}@", str(value))
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, "utf-8")
    target.chmod(mode)
