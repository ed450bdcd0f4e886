import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

TOOLS = ("Xvfb", "openbox", "xrandr", "xdotool")


@pytest.fixture
def display():
    if not all(map(shutil.which, TOOLS)):
        pytest.skip(f"needs {', '.join(TOOLS)}")
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x600x24", "-noreset", "-nolisten", "tcp"]
    with ExitStack() as stack:
        xvfb = stack.enter_context(subprocess.Popen(server, stdout=subprocess.PIPE, text=True))
        stack.callback(xvfb.terminate)
        environment = {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        # The window manager speaks once it is ready.
        openbox = ["openbox", "--startup", "echo ready"]
        manager = stack.enter_context(subprocess.Popen(openbox, env=environment, stdout=subprocess.PIPE))
        stack.callback(manager.terminate)
        manager.stdout.readline()
        yield environment


def test_the_cockpit_follows_its_monitor_and_nothing_of_the_gms_opens_there(display):
    script = [sys.executable, "-m", "tests.ui.gm.two_monitors"]
    done = subprocess.run(
        script, env=display, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=240
    )
    assert (done.returncode, done.stdout) == (0, "all held\n"), done.stderr
    assert "Traceback" not in done.stderr
