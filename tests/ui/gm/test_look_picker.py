from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from navicomputer.ui.gm.worlds.look_picker import LookGallery
from navicomputer.world_looks import Setting, Terrain
from tests.support import start, world_for
from tests.ui.gm.test_dossiers import run
from tests.ui.hands import click


def test_a_look_is_picked_from_pictures_and_reaches_the_cockpit(screen_for):
    window = screen_for(start(world_for("d20")))
    dossiers = run(window, "Dossiers…")
    click(dossiers.look.preview)
    gallery = dossiers.findChild(LookGallery)
    gallery.painting.finish()
    tiles = gallery.tiles
    pictures = [tiles.item(row).icon().pixmap(64).toImage() for row in range(tiles.count())]
    assert all(not each.isNull() and pictures.count(each) == 1 for each in pictures)
    volcanic = tiles.findItems("Volcanic", Qt.MatchFlag.MatchExactly)[0]
    QTest.mouseClick(tiles.viewport(), Qt.MouseButton.LeftButton, pos=tiles.visualItemRect(volcanic).center())
    click(dossiers.ok)
    assert window.bridge.table.view().look.terrain is Terrain.VOLCANIC


def test_land_and_take_off_are_one_command_that_says_which(screen_for):
    window = screen_for(start(world_for("narrative")))
    for title, setting in (("Land", Setting.GROUND), ("Take off", Setting.SPACE)):
        next(command for command in window.commands if command.text == title).run()
        assert window.bridge.table.view().setting is setting
