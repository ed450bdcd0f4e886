"""Runs, tests or checks Navicomputer from its source, setting up whatever that needs. It needs only Python."""

import argparse
import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS_FILE = ROOT / "packaging" / "pins.toml"
QT_PACKAGES = ("PySide6-Essentials", "PySide6-Addons", "shiboken6")
NOT_INSTALLED = (
    "The libraries could not be installed, and pip says why above. This step needs a network.\n"
    "If pip reports a conflict, PySide6 has no release for both this system and this Python: use 3.11 to 3.13."
)
NO_NODE = "The Python passed. Checking the JavaScript needs Node.js 18.18 or later, with npm. Nothing else does."

# What Qt loads that a bare Linux lacks, and the Debian package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libSM.so.6": "libsm6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libpulse.so.0": "libpulse0",
    "libva-drm.so.2": "libva-drm2",
    "libva.so.2": "libva2",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def is_missing(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return True
    return False


def see_to_system_packages() -> None:
    if sys.platform != "linux":
        return
    missing = [library for library in QT_LIBRARIES if is_missing(library)]
    if not shutil.which("apt-get"):
        if missing:
            sys.exit(f"Qt needs these libraries. Install them, then try again: {' '.join(missing)}")
        return
    apt_install([QT_LIBRARIES[library] for library in missing] + ([] if is_of_this_python() else venv_packages()))


def venv_packages() -> list[str]:
    """Debian's Python can't make an environment without this."""
    if succeeds(sys.executable, "-c", "import ensurepip"):
        return []
    return [f"python{sys.version_info.major}.{sys.version_info.minor}-venv"]


def apt_install(packages: list[str]) -> None:
    if not packages:
        return
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if as_root and not (shutil.which("sudo") and succeeds(*as_root, "true")):
        sys.exit(f"Run this once, then try again:\n  sudo apt-get update && sudo apt-get install {' '.join(packages)}")
    apt = [*as_root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    run(*apt, "update")
    run(*apt, "install", "-y", "--no-install-recommends", *packages)


def is_of_this_python() -> bool:
    """Whether there is an environment, and it runs the Python that this script was started with."""
    return PYTHON.exists() and succeeds(str(PYTHON), "-c", f"import sys; sys.exit(sys.version != {sys.version!r})")


def tested_versions() -> dict[str, str]:
    # An older Python lacks it, and must get as far as being told that it is too old.
    import tomllib

    pins = tomllib.loads(PINS_FILE.read_text("utf-8"))
    later = "{}.{}".format(*sys.version_info) != pins["python"]
    # Arm is held to its release by pyproject.toml. x86-64 takes the same, so that CI has one verdict.
    qt = pins["qt"]["aarch64" if sys.platform == "linux" and not later else "newest"]
    versions = {**pins["wheels"], **pins["tools"], **pins["development"], **dict.fromkeys(QT_PACKAGES, qt)}
    return {**versions, **pins["later-python"]} if later else versions


def install(extras: str) -> None:
    """Each library at its tested version, or at the last one before it that has a wheel for this system."""
    limits = ENVIRONMENT / "tested.txt"
    limits.write_text("".join(f"{name}<={version}\n" for name, version in tested_versions().items()), "utf-8")
    # Only as variables do they reach what pip builds with, in pips old and new. A URI has no space to be split at.
    variables = dict.fromkeys(("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), limits.as_uri())
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary")
    upgrade = ("--upgrade", "--upgrade-strategy=eager")
    run(*pip, *upgrade, "--editable", f".{extras}", variables=variables, failure=NOT_INSTALLED)


def see_to_environment(extras: str) -> None:
    # An environment follows the system's Python through an upgrade, but its packages don't.
    wanted = (ROOT / "pyproject.toml").read_bytes() + PINS_FILE.read_bytes()
    recipe = wanted + os.fsencode(ROOT) + bytes(sys.version_info[:2])
    digest = hashlib.sha256(recipe).hexdigest()[:16]
    ours = is_of_this_python()
    stamp = ENVIRONMENT / f"installed-{digest}{extras}"
    if ours and (stamp.exists() or stamp.with_name(f"installed-{digest}[dev]").exists()):
        return
    print(f"Setting up {ENVIRONMENT}. The first time, this takes a few minutes.", file=sys.stderr, flush=True)
    venv.create(ENVIRONMENT, clear=not ours, with_pip=True, symlinks=os.name != "nt")
    install(extras)
    stamp.touch()


def check() -> None:
    run(PYTHON, "-m", "ruff", "check", ".")
    run(PYTHON, "-m", "ruff", "format", "--check", ".")
    run(PYTHON, "-m", "mypy")
    run(PYTHON.with_name("lint-imports"))
    if not (npm := shutil.which("npm")):
        sys.exit(NO_NODE)
    run(npm, "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
    run(npm, "run", "check")


def succeeds(*command: str) -> bool:
    return subprocess.run(command, capture_output=True).returncode == 0


def run(*command: object, folder: Path = ROOT, variables: "dict[str, str] | None" = None, failure: str = "") -> None:
    environment = {**os.environ, **(variables or {})}
    if status := subprocess.run([str(word) for word in command], cwd=folder, env=environment).returncode:
        sys.exit(failure or status)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["run", "test", "check", "bench"])
    parser.add_argument("rest", nargs=argparse.REMAINDER, help="passed on to the program, pytest or the benchmarks")
    arguments = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Navicomputer needs Python 3.11 or newer.")
    see_to_system_packages()
    see_to_environment("" if arguments.task == "run" else "[dev]")
    if arguments.task == "run":
        run(PYTHON, "-m", "navicomputer", *arguments.rest, folder=Path.cwd())
    elif arguments.task == "test":
        # The summary names failures and errors, as by default, and gives the reason for each skip.
        run(PYTHON, "-m", "pytest", "-rfEs", *(arguments.rest or ["--numprocesses", "auto", "--maxprocesses", "4"]))
    elif arguments.task == "bench":
        run(PYTHON, "-m", "benchmarks", *arguments.rest)
    else:
        check()


if __name__ == "__main__":
    main()
