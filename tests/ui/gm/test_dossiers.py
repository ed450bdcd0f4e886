"""Dossiers and pictures, through the real widgets."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from navicomputer.engine.crew.public_pages import chart_to_export
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.worlds.calling import CallerBox
from navicomputer.ui.gm.worlds.image_files import decoded, fitted
from tests.support import start, world_for
from tests.ui.hands import click, dialog_of


def picture(path, width=300, height=200, kind=QImage.Format.Format_RGB32):
    image = QImage(width, height, kind)
    image.fill(QColor("red"))
    image.save(str(path))
    return path


def drop(widget, path, at):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    widget.dropEvent(QDropEvent(QPointF(at), Qt.DropAction.CopyAction, files, *keys))


def run(window, title):
    next(command for command in window.commands if command.text == title).run()
    return dialog_of(window)


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20")))


def test_a_dossier_is_edited_in_place_and_found_by_its_words(window):
    dialog = run(window, "Dossiers…")
    QTest.keyClicks(dialog.description, "<b>Dusty</b>")
    QTest.keyClicks(dialog.secrets, "A sleeper cell")
    QTest.keyClicks(dialog.search, "Rim")
    assert (dialog.name.text(), dialog.secrets.toPlainText()) == ("Rim", "")
    dialog.search.setText("sleeper")
    assert dialog.name.text() == "Home"
    click(dialog.ok)
    world = window.bridge.world
    window.bridge.table.stage(browsing=True)
    view = window.bridge.table.view()
    assert view.page.description == view.map_pages[view.known_map.names.index("Home")].description == "<b>Dusty</b>"
    handed_over = chart_to_export(world).json
    assert "Dusty" in handed_over and "sleeper" not in handed_over + repr(view)
    window.bridge.campaign.undo()
    assert not window.bridge.world.state.dossiers


def test_the_cockpit_gets_only_the_picture_of_where_the_crew_is(window, qtbot, tmp_path):
    for width, name in ((3200, "Home"), (300, "Rim")):
        at = window.map.pixel_of(window.bridge.world.chart.find(name).point).toPoint()
        drop(window, picture(tmp_path / f"{name}.png", width), window.map.mapTo(window, at))
        qtbot.waitUntil(lambda name=name: name in window.bridge.world.state.dossiers)
    assert [
        decoded(image).size().toTuple()
        for image in map(window.bridge.table.picture, window.bridge.table.view().named_pictures)
    ] == [(1600, 100)]


def test_a_picture_is_dropped_on_the_ship(window, qtbot, tmp_path):
    assert not window.ship.picture.isVisible()
    drop(window, picture(tmp_path / "ship.jpg"), window.ship.mapTo(window, window.ship.rect().center()))
    qtbot.waitUntil(window.ship.picture.isVisible)


def test_a_caller_keeps_their_face(window, qtbot, tmp_path):
    for first in (True, False):
        dialog = run(window, "Send a message…")
        QTest.keyClicks(dialog.focusWidget(), "Pay up")
        caller = dialog.findChild(CallerBox)
        QTest.keyClicks(caller.name, "Teemo")
        if first:
            drop(caller.face, picture(tmp_path / "face.png"), QPointF())
            qtbot.waitUntil(lambda caller=caller: caller.face.picture is not None)
        click(dialog.ok)
        view = window.bridge.table.view()
        assert (view.staging.caller, view.named_pictures) == ("Teemo", [window.bridge.world.state.faces["Teemo"]])


def test_the_gms_map_is_lined_up_by_two_clicks(window, qtbot, tmp_path):
    drop(window, picture(tmp_path / "map.png"), window.map.mapTo(window, QPointF(3, 3).toPoint()))
    qtbot.waitUntil(lambda: window.findChild(QDialog) is not None)
    dialog = dialog_of(window)
    for box, name, pixel in zip(dialog.boxes, ("Home", "Rim"), ((50, 50), (250, 150)), strict=True):
        box.setText(name)
        QTest.mouseClick(dialog.picture.viewport(), Qt.MouseButton.LeftButton, pos=dialog.picture.mapFromScene(*pixel))
    click(dialog.ok)
    qtbot.waitUntil(lambda: window.map.ground.laid is not None)
    factor, origin = window.bridge.world.state.underlay.placing
    rim = window.bridge.world.chart.find("Rim")
    assert abs((250 + 150j) * factor + origin - complex(rim.x, rim.y)) < 0.05
    window.bridge.do(lambda campaign: campaign.undo())
    assert window.map.ground.laid is None


def test_huge_and_broken_pictures_are_refused(qapp, tmp_path):
    (tmp_path / "words.png").write_text("Not a picture")
    (tmp_path / "half.jpg").write_bytes(picture(tmp_path / "whole.jpg").read_bytes()[:-200])
    picture(tmp_path / "vast.png", 9000, 9000, QImage.Format.Format_Mono)
    with (tmp_path / "heavy.png").open("wb") as file:
        file.truncate(60_000_000)
    for name, why in (
        ("words.png", "not a picture"),
        ("half.jpg", "cut short"),
        ("vast.png", "9,000 by"),
        ("heavy.png", "60 MB"),
    ):
        with pytest.raises(Refusal, match=why):
            fitted(tmp_path / name, 1600)
