"""Puts the program and its pinned Python packages into a bundle, for any system."""

import shutil
from functools import cache
from pathlib import Path

from dev import QT_PACKAGES, ROOT

from bundle.debian import native_python
from bundle.project import BUILD, FILES, PINS, RUNTIME, cached, emptied, prune, run
from bundle.tools import pinned, tool_python

UNUSED_STANDARD_LIBRARY = [
    *("**/__pycache__", "test", "*/test", "*/tests", "config-*", "curses", "dbm", "distutils", "ensurepip"),
    *("idlelib", "lib2to3", "pydoc_data", "tkinter", "turtle.py", "turtledemo", "venv", "sitecustomize.py"),
    *("site-packages", "EXTERNALLY-MANAGED"),
]
# The program uses no TLS, terminal or Tk, and hashlib has its own hashes without OpenSSL.
UNUSED_EXTENSIONS = [
    *("_crypt*", "_ctypes_test*", "_curses*", "_dbm*", "_hashlib*", "_msi*", "_ssl*", "_test*", "_tkinter*", "_xx*"),
    *("nis*", "ossaudiodev*", "readline*", "xx*"),
]
UNUSED_IN_PACKAGES = [
    *("bin", "**/*.pyi", "**/*.pxd", "**/*.lib", "**/*.a", "*/direct_url.json", "*/RECORD", "numpy/**/tests"),
    *("numpy/_core/include", "numpy/f2py", "numpy/distutils", "numpy/random/_examples", "pyqtgraph/examples"),
    *("pyqtgraph/opengl",),
]


def versions(system: str) -> dict[str, str]:
    """`system` is "windows", or a Linux machine's word for itself."""
    return {**PINS["wheels"], **dict.fromkeys(QT_PACKAGES, PINS["qt"][system])}


def _pip(command: str, system: str, *words: object) -> None:
    linux = [f"manylinux{glibc}_{system}" for glibc in ("2014", "_2_28", "_2_31")]
    platforms = [f"--platform={tag}" for tag in (["win_amd64"] if system == "windows" else linux)]
    wanted = (*platforms, f"--python-version={PINS['python']}", "--only-binary=:all:")
    run(tool_python(), "-m", "pip", command, *wanted, *words)


@cache
def _own_wheel() -> Path:
    folder = emptied(BUILD / "wheel")
    run(tool_python(), "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}", cwd=ROOT)
    return next(folder.glob("*.whl"))


def install(system: str, standard_library: Path) -> Path:
    """Trims the standard library and adds the packages to it. Returns their folder."""
    pins = pinned(versions(system))
    store = cached(
        f"wheels-{system}",
        (pins, PINS["python"]),
        lambda folder: _pip("download", system, "--no-deps", f"--dest={folder}", *pins),
    )
    prune(standard_library, *UNUSED_STANDARD_LIBRARY)
    site = standard_library / "site-packages"
    # With only the pinned wheels to choose from, pip stops at any dependency that has no pin.
    sources = ("--no-index", f"--find-links={store}")
    _pip("install", system, *sources, "--no-compile", f"--target={site}", *pins)
    # pip would judge the project's markers by the machine that is building. The tests check its pins instead.
    _pip("install", system, "--no-index", "--no-deps", "--no-compile", f"--target={site}", _own_wheel())
    prune(site, *UNUSED_IN_PACKAGES)
    return site


def seal(runtime: Path, interpreter: str, search_path: list[Path]) -> None:
    """Shuts out every other Python on the GM's machine, and compiles now what it could not save there."""
    shutil.copy(FILES / "start.py", runtime)
    (runtime / f"{interpreter}._pth").write_text("".join(f"{path.relative_to(runtime)}\n" for path in search_path))
    run(
        *(native_python(), "-I", "-m", "compileall", "-q", "-j0", "--invalidation-mode=unchecked-hash"),
        *("-s", runtime, "-p", RUNTIME, *(path for path in search_path if path.parent not in search_path)),
    )
