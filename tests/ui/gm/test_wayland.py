"""The program, started as a user starts it, on a real Wayland compositor."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

TOOLS = ("weston", "Xwayland")
LAUNCH = """
from navicomputer.ui.gm.shell.launch import Program, launch

def report(app):
    app.processEvents()
    print("platform", app.platformName(), any(window.isVisible() for window in app.topLevelWidgets()), flush=True)

Program.exec = report
launch(None)
"""


@pytest.fixture(scope="module")
def desktop():
    """The environment that Weston gives its programs."""
    if not all(map(shutil.which, TOOLS)):
        pytest.skip(f"needs {', '.join(TOOLS)}")
    # A socket's path must be short.
    with TemporaryDirectory() as folder:
        environment = {"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "desktop"}
        command = ["weston", "--backend=headless-backend.so", "--no-config", "--xwayland", "--socket=desktop"]
        # Weston expects the system to have made this.
        Path("/tmp/.X11-unix").mkdir(exist_ok=True)
        with subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.PIPE, text=True) as weston:
            try:
                listening = next(line for line in weston.stderr if "listening on display" in line)
                yield environment | {"DISPLAY": listening.split()[-1]}
            finally:
                weston.terminate()


@pytest.mark.parametrize(
    ("changes", "platform"),
    [({}, "xcb"), ({"QT_QPA_PLATFORM": "wayland"}, "xcb"), ({"DISPLAY": ""}, "wayland")],
    ids=["as it comes", "the desktop asks for wayland", "no xwayland"],
)
def test_launch_goes_through_xwayland_where_there_is_one(desktop, changes, platform):
    environment = os.environ | desktop | {"XDG_SESSION_TYPE": "wayland"}
    del environment["QT_QPA_PLATFORM"]
    done = subprocess.run(
        [sys.executable, "-c", LAUNCH],
        env=environment | changes,
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert done.stdout == f"platform {platform} True\n", done.stderr
