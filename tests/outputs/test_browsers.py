"""Runs `in_browsers.py` on a network of its own, where the page's origin is as insecure as on a real table's Wi-Fi."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NETWORK = [
    "unshare",
    "--map-root-user",
    "--net",
    "sh",
    "-ec",
    'ip link set lo up; ip addr add 10.77.0.1/32 dev lo; exec "$@"',
    "sh",
]


def why_not():
    if missing := [name for name in ("chromium", "chromedriver", "unshare", "ip") if not shutil.which(name)]:
        return f"The browser tests need Linux, with {', '.join(missing)}."
    if subprocess.run([*NETWORK, "true"], capture_output=True).returncode:
        return "The browser tests need a network namespace, which this system doesn't allow."
    return None


def test_in_real_browsers():
    if reason := why_not():
        (pytest.fail if os.environ.get("NAVICOMPUTER_NO_SKIPS") else pytest.skip)(reason)
    tests = [sys.executable, "-m", "pytest", "-x", "--tb=short", str(Path(__file__).with_name("in_browsers.py"))]
    ours = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    result = subprocess.run([*NETWORK, *tests], capture_output=True, text=True, env=ours, timeout=900)
    assert result.returncode == 0, result.stdout[-8000:] + result.stderr[-2000:]
