import runpy
import sys

import pytest
from bundle import qt, targets
from bundle.project import FILES, NATIVE, cached


def test_qt_modules_are_found_however_they_are_imported(tmp_path):
    (tmp_path / "one.py").write_text("from PySide6.QtCore import Qt\nimport PySide6.QtSql\n# QtPdf is unused\n")
    (tmp_path / "two.py").write_text("from PySide6 import QtXml, QtGui\nfrom PySide6 import (\n    QtSvg,\n)\n")
    assert qt.modules_named(tmp_path) == {"QtCore", "QtSql", "QtXml", "QtGui", "QtSvg"}


def test_trimming_keeps_what_is_imported_and_what_that_loads(tmp_path):
    loads = {"QtCore.pyd": ["qt6core.dll", "kernel32.dll"], "Qt6Core.dll": ["icu.dll"], "qsvg.dll": ["qt6svg.dll"]}
    kept = {"__init__.py", "QtCore.pyd", "Qt6Core.dll", "icu.dll", "plugins/imageformats/qsvg.dll", "Qt6Svg.dll"}
    kept |= {f"{module}.pyd" for module in qt.INDIRECT}
    pyside = tmp_path / "PySide6"
    for name in kept | {"QtQml.pyd", "Qt6Qml.dll", "plugins/imageformats/qpdf.dll", "qml/a/b.qml", "designer.exe"}:
        (pyside / name).parent.mkdir(parents=True, exist_ok=True)
        (pyside / name).touch()
    (tmp_path / "navicomputer").mkdir()
    (tmp_path / "navicomputer/window.py").write_text("from PySide6.QtCore import Qt")
    qt.trim(tmp_path, lambda binary: loads.get(binary.name, []))
    left = {path.relative_to(pyside).as_posix() for path in pyside.rglob("*")}
    assert left == kept | {"plugins", "plugins/imageformats"}


def test_a_cache_is_filled_again_after_a_failure_or_a_new_recipe(tmp_path, monkeypatch):
    monkeypatch.setattr("bundle.project.BUILD", tmp_path)

    def fail(folder):
        (folder / "half").touch()
        raise OSError

    def contents(recipe, name):
        return [path.name for path in cached("thing", recipe, lambda folder: (folder / name).touch()).iterdir()]

    assert contents(1, "first") == contents(1, "unasked") == ["first"]
    with pytest.raises(OSError):
        cached("thing", 2, fail)
    assert contents(1, "second") == ["second"]
    assert contents(2, "third") == ["third"]


@pytest.mark.skipif(sys.platform != "linux", reason="The packages are built on Linux")
def test_a_second_checkout_shares_the_caches_by_a_link(tmp_path, monkeypatch):
    filled = []
    (tmp_path / "second").mkdir()
    (tmp_path / "second/cache").symlink_to(tmp_path / "first/cache")
    for checkout in ("first", "second"):
        monkeypatch.setattr("bundle.project.BUILD", tmp_path / checkout)
        cached("thing", 1, filled.append)
    assert filled == [tmp_path / "first/cache/thing"]


@pytest.mark.skipif(sys.platform != "linux", reason="The packages are built on Linux")
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], {"exe", "zip", "deb", "tar-x86_64", f"tar-{NATIVE}"}),
        (["native"], {f"tar-{NATIVE}"}),
        (["windows", "exe"], {"exe", "zip"}),
    ],
)
def test_each_target_is_chosen_once(monkeypatch, words, expected):
    monkeypatch.setattr(sys, "argv", ["build.py", *words])
    assert sorted(targets.chosen("")) == sorted(expected)


@pytest.mark.parametrize("path", ["", r"%USERPROFILE%\bin", r"C:\One;C:\Two;", r"C:\Zoé\binaries;;C:\Two"])
def test_the_user_s_path_gains_our_folder_once_and_is_left_as_it_was(path):
    edited = runpy.run_path(str(FILES / "windows/user_path.py"))["edited"]
    folder = r"C:\Zoé\bin"
    installed = edited(path, "add", folder)
    assert installed.split(";")[-1] == folder
    assert edited(installed, "add", folder) == installed
    assert edited(installed, "remove", folder.upper()) == path
