import json
import re
from types import SimpleNamespace

import dev
import pytest
from bundle import wheels
from bundle.project import PINS, PROJECT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

SYSTEMS = {
    "windows": {"sys_platform": "win32", "platform_machine": "AMD64"},
    "x86_64": {"sys_platform": "linux", "platform_machine": "x86_64"},
    "aarch64": {"sys_platform": "linux", "platform_machine": "aarch64"},
    "macos": {"sys_platform": "darwin", "platform_machine": "arm64"},
}


def needed(lines, system, python):
    machine = SYSTEMS[system] | {"python_version": python}
    return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(machine)]


def check(versions, requirements):
    pins = {canonicalize_name(name): version for name, version in versions.items()}
    for requirement in requirements:
        name = canonicalize_name(requirement.name)
        assert name in pins, f"Add {name} to packaging/pins.toml"
        assert pins[name] in requirement.specifier


@pytest.mark.parametrize("system", ["windows", "x86_64", "aarch64"])
def test_every_dependency_is_pinned_to_a_version_that_the_project_allows(system):
    check(wheels.versions(system), needed(PROJECT["dependencies"], system, PINS["python"]))


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("minor", [11, 12, 13, 14])
def test_dev_has_a_tested_version_of_everything_that_it_installs(monkeypatch, system, minor):
    monkeypatch.setattr(dev, "sys", SimpleNamespace(platform=SYSTEMS[system]["sys_platform"], version_info=(3, minor)))
    lines = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["dev"]
    check(dev.tested_versions(), needed(lines, system, f"3.{minor}"))


@pytest.mark.parametrize("version", ["6.8.1", "6.9.3", "6.12.1"])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("python", ["3.11", "3.12"])
def test_only_arm_linux_with_python_3_11_is_held_to_an_old_qt(version, system, python):
    qt = [each for each in needed(PROJECT["dependencies"], system, python) if each.name.startswith("PySide6")]
    assert all(version in each.specifier for each in qt) is ((system, python) != ("aarch64", "3.11"))


def test_pins_are_exact():
    tables = ("wheels", "qt", "conda", "tools", "development", "later-python")
    versions = [version for table in tables for version in PINS[table].values()]
    assert all(re.fullmatch(r"\d+(\.\d+)+(\.post\d+)?", version) for version in versions)


def test_the_javascript_tools_are_pinned_exactly_and_to_no_registry():
    wanted = json.loads((dev.ROOT / "package.json").read_text("utf-8"))["devDependencies"]
    locked = json.loads((dev.ROOT / "package-lock.json").read_text("utf-8"))["packages"]
    assert wanted == {name: locked[f"node_modules/{name}"]["version"] for name in wanted}
    addressed = [name for name, package in locked.items() if "resolved" in package]
    assert not addressed, "Run: npm install --omit-lockfile-registry-resolved"


def test_windows_and_linux_share_a_python_series_that_the_project_allows():
    assert PINS["conda"]["python"].startswith(PINS["python"] + ".")
    assert PINS["python"] in Requirement("python" + PROJECT["requires-python"]).specifier
