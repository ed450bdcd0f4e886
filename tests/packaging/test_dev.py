import sys
import venv

import dev
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux needs system packages")


@pytest.fixture
def commands(monkeypatch):
    """What would have been run, as root on a Debian that lacks one library."""
    ran = []
    monkeypatch.setattr(dev, "run", lambda *words, **_: ran.append([str(word) for word in words]))
    monkeypatch.setattr(dev, "succeeds", lambda *words: words[0] != "sudo")
    monkeypatch.setattr(dev, "is_missing", lambda library: library == "libxcb-cursor.so.0")
    monkeypatch.setattr(dev.shutil, "which", lambda program: program)
    monkeypatch.setattr(dev.os, "geteuid", lambda: 0)
    return ran


def test_only_what_is_missing_is_installed(commands):
    dev.see_to_system_packages()
    update, install = commands
    assert update[-1] == "update"
    assert [word for word in install if word.startswith("lib")] == ["libxcb-cursor0"]


def test_a_complete_system_is_left_alone(commands, monkeypatch):
    monkeypatch.setattr(dev, "is_missing", lambda library: False)
    dev.see_to_system_packages()
    assert commands == []


def test_a_user_who_would_be_asked_for_a_password_is_given_the_command(commands, monkeypatch):
    monkeypatch.setattr(dev.os, "geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match="sudo apt-get install libxcb-cursor0"):
        dev.see_to_system_packages()
    assert commands == []


def test_without_apt_the_missing_library_is_named(commands, monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda program: None)
    with pytest.raises(SystemExit, match=r"libxcb-cursor\.so\.0"):
        dev.see_to_system_packages()
    assert commands == []


def test_the_environment_is_set_up_again_only_when_it_must_be(commands, monkeypatch, tmp_path):
    monkeypatch.setattr(dev, "ROOT", tmp_path)
    monkeypatch.setattr(dev, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(dev, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(dev.venv, "create", lambda *_, **__: dev.PYTHON.touch())
    for project, extras in [("one", ""), ("one", ""), ("one", "[dev]"), ("two", "[dev]"), ("two", "")]:
        (tmp_path / "pyproject.toml").write_text(project)
        dev.see_to_environment(extras)
    assert [command[-1] for command in commands] == [".", ".[dev]", ".[dev]"]


def test_the_libraries_that_newer_qt_needs_for_sound_are_installed(commands, monkeypatch):
    monkeypatch.setattr(dev, "is_missing", lambda library: library.startswith("libva"))
    dev.see_to_system_packages()
    assert {"libva2", "libva-drm2"} <= set(commands[-1])


def test_a_second_python_gets_a_new_environment(monkeypatch, tmp_path):
    installs, create = [], venv.create
    monkeypatch.setattr(dev, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(dev, "PYTHON", tmp_path / "bin/python")
    monkeypatch.setattr(dev, "run", lambda *words, **_: installs.append(words))
    monkeypatch.setattr(venv, "create", lambda folder, **options: create(folder, **{**options, "with_pip": False}))
    dev.see_to_environment("")
    (tmp_path / "a package of the first").touch()
    dev.see_to_environment("")
    assert len(installs) == 1
    monkeypatch.setattr(sys, "version", "3.99.0")
    dev.see_to_environment("")
    assert len(installs) == 2
    assert not (tmp_path / "a package of the first").exists()


def test_pip_and_what_it_builds_with_are_held_to_the_tested_versions(commands, monkeypatch, tmp_path):
    folder, pins, given = tmp_path / "my games", tmp_path / "pins.toml", []
    folder.mkdir()
    tested = dev.PINS_FILE.read_text("utf-8")
    monkeypatch.setattr(dev, "ENVIRONMENT", folder)
    monkeypatch.setattr(dev, "PYTHON", folder / "python")
    monkeypatch.setattr(dev, "PINS_FILE", pins)
    monkeypatch.setattr(dev.venv, "create", lambda *_, **__: dev.PYTHON.touch())
    monkeypatch.setattr(dev, "run", lambda *_, variables, **__: given.append(variables))
    for version in ("1.0", "1.0", "2.0"):
        pins.write_text(tested.replace("[wheels]", f'[wheels]\nsextant = "{version}"'), "utf-8")
        dev.see_to_environment("")
        assert f"sextant<={version}" in (folder / "tested.txt").read_text().split()
    uri = (folder / "tested.txt").as_uri()
    assert given == [{"PIP_CONSTRAINT": uri, "PIP_BUILD_CONSTRAINT": uri}] * 2


@pytest.fixture
def task(commands, monkeypatch):
    """Does a task in an environment that is ready, and returns its commands."""
    monkeypatch.setattr(dev, "see_to_system_packages", lambda: None)
    monkeypatch.setattr(dev, "see_to_environment", lambda extras: None)

    def do(*words):
        monkeypatch.setattr(sys, "argv", ["dev.py", *words])
        dev.main()
        return commands

    return do


def test_the_javascript_is_checked_with_the_locked_tools(task):
    assert [command[1] for command in task("check") if command[0] == "npm"] == ["ci", "run"]


def test_only_checking_needs_node(task, commands, monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda program: None)
    task("run")
    task("test")
    with pytest.raises(SystemExit, match=r"needs Node\.js"):
        task("check")
    assert "mypy" in [command[-1] for command in commands]


@pytest.mark.parametrize("words", [[], ["tests/outputs"]])
def test_the_reasons_for_skips_are_printed_beside_the_failures(task, words):
    assert "-rfEs" in task("test", *words)[-1]
