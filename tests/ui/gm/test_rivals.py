"""Other ships, through the map, the story window and the plotter."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from navicomputer.engine.actions import gm, hangar
from navicomputer.engine.story import rivals
from navicomputer.gametime import DAY, HOUR
from navicomputer.table.pace import WAIT_LENGTH
from navicomputer.ui import theme
from navicomputer.ui.gm.map.menus import context_menu
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.gm.plotter.race import RaceNotes
from navicomputer.ui.gm.story.rivals import MishapForRival, OrdersDialog
from tests.support import start, world_for
from tests.ui.hands import let_pass


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20")))


def choose(window, system, label):
    view, system = window.findChild(MapView), window.bridge.world.chart.find(system)
    next(each for each in context_menu(view, system, system.point).actions() if each.text() == label).trigger()


def colour_at(window, system):
    view = window.findChild(MapView)
    view.look((6.5, 7), 40)
    return view.viewport().grab().toImage().pixelColor(view.pixel_of(view.atlas.chart.find(system).point).toPoint())


def test_one_is_made_on_the_map_moves_there_and_is_revealed_there(window):
    choose(window, "Middle", "Add another ship here…")
    dialog = window.findChild(OrdersDialog)
    QTest.keyClicks(dialog.form.editors["name"].widget, "Hound")
    dialog.form.editors["to"].write("Colony")
    QTest.keyClick(dialog.form.editors["name"].widget, Qt.Key.Key_Return)
    assert colour_at(window, "Middle") == theme.SECRET
    window.bridge.do(gm.wait(time=DAY))
    let_pass(window, WAIT_LENGTH)
    assert colour_at(window, "Colony") == theme.SECRET != colour_at(window, "Middle")
    assert window.bridge.table.view().contacts == ()
    choose(window, "Colony", "Reveal Hound")
    assert [each.name for each in window.bridge.table.view().contacts] == ["Hound"]


def test_a_ship_of_the_hangar_is_on_the_map_and_can_be_looked_at_from_there(window):
    window.bridge.do(hangar.add_ship(design=window.bridge.world.ship.design.but(name="Skiff")))
    window.bridge.do(gm.move_ship(system="Rim"))
    assert colour_at(window, "Home") == theme.ACCENT
    choose(window, "Home", "Look at Skiff")
    assert (window.bridge.world.ship.name, window.bridge.table.view().place) == ("Skiff", "Rim")


def test_the_plotter_says_who_gets_there_first(window, qtbot):
    notes = window.findChild(RaceNotes)
    window.bridge.head_for("Rim")
    assert notes.isHidden()
    window.bridge.do(rivals.add_rival(name="Hound", origin="Home", to="Rim", after=5 * HOUR))
    qtbot.waitUntil(lambda: notes.text() == "Hound reaches Rim 4h 59m after the crew.")


def test_the_plotter_counts_a_ship_of_the_hangar(window, qtbot):
    bridge, notes = window.bridge, window.findChild(RaceNotes)
    bridge.head_for("Rim")
    bridge.do(hangar.add_ship(design=bridge.world.ship.design.but(name="Skiff")))
    bridge.do(hangar.look_at_ship(id=1))
    bridge.do(gm.move_ship(system="Rim"))
    bridge.do(hangar.look_at_ship(id=0))
    qtbot.waitUntil(lambda: notes.text() == "Skiff is at Rim already.")


def test_a_mishap_is_rolled_by_the_rules_and_is_the_gms_to_accept(screen_for, qtbot):
    bridge = (window := screen_for(start(world_for("saga")))).bridge
    bridge.do(rivals.add_rival(name="Hound", origin="Home", to="Rim"))
    before = bridge.world.state
    dialog = MishapForRival(bridge, window, before.rivals[0])
    dialog.roll.click()
    qtbot.waitUntil(lambda: dialog.form.values()["mishap"] == "Mass shadow")
    assert bridge.world.state == before
    dialog.ok.click()
    # A bad jump takes twice its time, which is 1d6 days at class 1.
    assert bridge.world.state.rivals[0].halts_for in range(DAY, 7 * DAY, DAY)
    assert bridge.world.state.ship == before.ship


def test_a_ship_that_is_going_nowhere_has_no_mishap_to_roll(window, qtbot):
    window.bridge.do(rivals.add_rival(name="Hound", origin="Rim"))
    dialog = MishapForRival(window.bridge, window, window.bridge.world.state.rivals[0])
    dialog.roll.click()
    qtbot.waitUntil(lambda: "Hound is not bound for a system" in dialog.problem.text())
