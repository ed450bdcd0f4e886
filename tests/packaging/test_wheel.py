import json
import os
import subprocess
import sys
import zipfile

import pytest
from dev import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, cwd=folder, check=True, capture_output=True)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site é")
    return folder / "site é"


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def python(installed, folder, *words):
    environment = {**os.environ, "PYTHONPATH": str(installed), "PYTHONUTF8": "1"}
    command = [sys.executable, *words]
    return subprocess.run(
        command, cwd=folder, env=environment, check=True, capture_output=True, encoding="utf-8"
    ).stdout


def test_the_wheel_carries_every_resource_and_the_manual(installed):
    assert files_in(installed / "navicomputer/bundled") == files_in(ROOT / "resources")
    assert files_in(installed / "navicomputer/manual") == files_in(ROOT / "docs")


def test_the_wheel_finds_its_own_resources_and_not_the_source_s(installed, tmp_path):
    said = python(installed, tmp_path, "-c", "from navicomputer.resources import *; print(RESOURCES); print(MANUAL)")
    assert said.splitlines() == [str(installed / "navicomputer" / name) for name in ("bundled", "manual")]


def test_the_wheel_plots_on_the_shipped_chart_from_another_folder(installed, tmp_path):
    said = python(installed, tmp_path, "-m", "navicomputer", "plot", "Coruscant", "Corellia", "--json")
    stops = json.loads(said)["stops"]
    assert (stops[0], stops[-1]) == ("Coruscant", "Corellia")
