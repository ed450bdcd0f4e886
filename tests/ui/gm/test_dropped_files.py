import json
import zipfile

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QDialog

from navicomputer.ui.gm.shell.dropping import Holds, holds
from tests.support import start, world_for
from tests.ui.hands import click, dialog_of

SHIP = """<?xml version="1.0" encoding="utf-8"?>
<Vehicle><Name>Reed Warbler</Name><HyperdrivePrimary>2</HyperdrivePrimary><NaviComputer>true</NaviComputer></Vehicle>"""
ACTOR = json.dumps({"name": "Heron", "type": "starship", "system": {"interstellar_drive": {"value": 2}}})
RULES = '# Ours\nruleset = "d20"\n[rules]\nlane_hours = 8\n'
ADVENTURE = 'title = "Ash"\n[[systems]]\nname = "Ash"\nsquare = "D-4"\n'
CHART = "name,square\nAsh,R-16\n"


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20")))


@pytest.fixture
def saved(tmp_path):
    def saved(name, text, encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return tmp_path / name

    return saved


def drop(window, *paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    at = QPointF(window.ship.mapTo(window, window.ship.rect().center()))
    window.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, files, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)))


def zipped(path, name, text):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(name, text)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["file", "file.txt", "file.json", "file.toml", "file.png"])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (SHIP, Holds.SHIP),
        (ACTOR, Holds.SHIP),
        (ACTOR[:45], Holds.SHIP),
        (RULES, Holds.HOUSE_RULES),
        (ADVENTURE, Holds.ADVENTURE),
        ('ruleset = "d20"\n' + ADVENTURE, Holds.ADVENTURE),
    ],
    ids=range(6),
)
def test_content_beats_the_name(qapp, saved, text, kind, name, encoding):
    assert holds(saved(name, text, encoding)) is kind


@pytest.mark.parametrize(
    "text",
    [
        CHART,
        "BM-7,R-16\nAsh,R-17\n",
        "[systems]\nScale = 100\n" + CHART,
        '[{"name": "Ash", "type": "planet", "systemId": 4, "data": {"square": "R-16"}}]',
        '[["lanes"]]',
    ],
)
def test_a_chart_is_not_taken_for_anything_else(qapp, saved, text):
    assert holds(saved("file.txt", text)) is Holds.CHART


def test_a_workbook_and_a_campaign_are_known_under_other_names(window, tmp_path):
    assert holds(zipped(tmp_path / "book.zip", "[Content_Types].xml", "")) is Holds.CHART
    window.bridge.campaign.save_copy(tmp_path / "game.navi")
    assert holds((tmp_path / "game.navi").rename(tmp_path / "game.bak")) is Holds.CAMPAIGN


def test_what_cannot_be_read_goes_by_its_name(qapp, saved, tmp_path):
    assert holds(saved("game.navi", "")) is Holds.CAMPAIGN
    assert holds(saved("cut.zip", "PK\x03\x04")) is Holds.ADVENTURE
    assert holds(tmp_path / "gone.png") is Holds.PICTURE


@pytest.mark.parametrize("name", ["picture.jfif", "download"])
def test_a_picture_of_any_name_becomes_the_ship_s(window, tmp_path, qtbot, name):
    image = QImage(30, 20, QImage.Format.Format_RGB32)
    image.fill(0)
    image.save(str(tmp_path / name), "jpeg")
    drop(window, tmp_path / name)
    qtbot.waitUntil(lambda: window.bridge.world.ship.picture is not None)


def test_a_ship_opens_the_ship_s_import(window, saved, qtbot):
    drop(window, saved("ship.xml", SHIP))
    qtbot.waitUntil(lambda: window.findChild(QDialog) is not None)
    click(dialog_of(window).ok)
    assert [ship.name for ship in window.bridge.world.state.others] == ["Reed Warbler"]


def test_house_rules_open_in_their_editor_and_wait_for_ok(window, saved):
    drop(window, saved("ours.toml", RULES))
    assert not window.bridge.world.state.house_rules
    click(dialog_of(window).ok)
    assert window.bridge.world.state.house_rules == {"lane_hours": 8}


def test_a_zipped_adventure_of_any_name_is_imported(window, tmp_path, qtbot):
    drop(window, zipped(tmp_path / "download", "ash.toml", ADVENTURE))
    preview = dialog_of(window)
    qtbot.waitUntil(preview.ok.isEnabled)
    click(preview.ok)
    qtbot.waitUntil(lambda: "Ash" in window.bridge.world.chart.systems)


def test_a_file_that_is_left_out_is_named(window, saved):
    drop(window, saved("worlds.csv", CHART), saved("ours.toml", RULES))
    assert window.toast.text().startswith("Left out worlds.csv.")
