"""Ship › Import a ship."""

import json

import pytest
from PySide6.QtWidgets import QLineEdit

from navicomputer.ui.widgets.task import Task
from tests.support import start, world_for
from tests.ui.hands import click, dialog_of, from_menu, type_in


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20")))


@pytest.fixture
def import_text(window, tmp_path):
    def import_text(text):
        (path := tmp_path / "ships.db").write_text(text)
        from_menu(window, "Ship", "Import a ship")
        picker = dialog_of(window)
        picker.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        picker.accept()
        for task in window.findChildren(Task):
            task.finish()
        return dialog_of(window)

    return import_text


def vehicle(name, **system):
    return json.dumps({"name": name, "type": "vehicle", "system": {"reflexDefense": 12, **system}})


def test_a_file_that_says_enough_takes_one_enter(window, import_text):
    drives = "<HyperdrivePrimary>0.8</HyperdrivePrimary><NaviComputer>true</NaviComputer>"
    editor = import_text(f"<Vehicle><Name>Sloop</Name>{drives}</Vehicle>")
    assert "Full hull points" in editor.note.text() and "Hyperdrive class" not in editor.note.text()
    click(editor.ok)
    sloop = window.bridge.world.state.fleet[1]
    assert (sloop.name, sloop.sheet["hyperdrive"], sloop.sheet["backup_hyperdrive"]) == ("Sloop", 0.8, None)


def test_a_ship_is_picked_from_a_compendium_and_what_it_lacks_is_asked(window, import_text):
    ships = import_text("\n".join([vehicle("Barge", hyperdrive_class="4"), vehicle("Tin Heron"), vehicle("Tug")]))
    assert ships.list.count() == 3
    type_in("heron", ships.search)
    click(ships.ok)
    questions = dialog_of(window)
    for typed, why in (("", "Give the hyperdrive's class"), ("fast", "can't be 'fast'"), ("x2", "Choose what plots")):
        questions.drive.setText(typed)
        click(questions.ok)
        assert why in questions.problem.text()
    questions.plotter.setCurrentText("An astromech")
    click(questions.ok)
    click(dialog_of(window).ok)
    heron = window.bridge.world.state.fleet[1]
    assert (heron.name, heron.sheet["hyperdrive"], heron.sheet["navicomputer"]) == ("Tin Heron", 2, False)
    assert any(member.astromech for member in heron.crew)


def test_a_walker_is_asked_nothing_and_gets_no_astromech(window, import_text):
    click(import_text(vehicle("Walker", hyperdrive_class=None)).ok)
    walker = window.bridge.world.state.fleet[1]
    assert (walker.sheet["hyperdrive"], any(member.astromech for member in walker.crew)) == (None, False)
