"""Territories, regions and the crew's map, through the widgets."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabWidget

from navicomputer.engine.crew.known_map import crews_map
from navicomputer.rulesets import ruleset_named
from navicomputer.storage.charts import shipped_chart
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.map.panel import MapPanel
from navicomputer.ui.gm.plotter import detours
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from tests.support import Wall, start, world_for
from tests.ui.gm.map.test_view import LEFT, Key, at, choose, click, command, dialog_of, drag, fill


@pytest.fixture
def view(qtbot):
    view = shown(qtbot, world_for("d20"))
    view.look((6.5, 7), 50)
    return view


def shown(qtbot, world):
    view = MapPanel(Bridge(start(world), wall=Wall()))
    view.bridge.setParent(view)
    qtbot.addWidget(view)
    view.resize(640, 400)
    with qtbot.waitExposed(view):
        view.show()
    return view


def add(view, page, **values):
    window = command(view, "Territories and regions…")
    window.findChild(QTabWidget).setCurrentWidget(getattr(window, page))
    QTest.mouseClick(getattr(window, page).buttons["Add…"], LEFT)
    assert window.findChild(Dialog)
    assert fill(window, **values) == ""


def painted(view):
    return [str(square) for square in view.bridge.world.state.territories[0].squares]


def test_dragging_paints_and_erases_and_each_stroke_undoes(view):
    add(view, "territories", name="<b>Empire</b>")
    drag(view, at(view, (4.5, 5.5)), at(view, (8.5, 5.5)))
    assert painted(view) == ["E-5", "F-5", "G-5", "H-5", "I-5"]
    drag(view, at(view, (7.5, 5.5)), at(view, (9.5, 5.5)))
    assert painted(view) == ["E-5", "F-5", "G-5"]
    view.bridge.do(lambda campaign: campaign.undo())
    assert len(painted(view)) == 5
    assert "<b>Empire</b>" in [label.text for label in view.labels.placed]
    QTest.keyClick(view, Key.Key_Escape)
    click(view, "Rim")
    choose(view, (6.5, 5.9), "Avoid <b>Empire</b>")
    assert view.bridge.world.ship.plan.avoid.territories == ("<b>Empire</b>",)


def test_systems_are_picked_and_the_brush_goes_with_its_territory(qtbot, view):
    add(view, "territories", name="Rebels", systems="Rim")
    page = view.findChild(Dialog).territories
    qtbot.waitUntil(lambda: page.view.currentIndex().isValid())
    QTest.mouseClick(page.buttons["Pick systems"], LEFT)
    click(view, "Backwater")
    click(view, "Rim")
    assert view.bridge.world.state.territories[0].systems == ("Backwater",)
    for _ in range(3):
        view.bridge.do(lambda campaign: campaign.undo())
    assert (view.brush, view.caption) == (None, "")


def test_a_painted_region_survives_editing_one_of_its_systems(view):
    add(view, "regions", name="Marches", counts_as="Wild Space")
    click(view, "Rim")
    QTest.keyClick(view, Key.Key_Escape)
    choose(view, "Rim", "Open the page of Rim…")
    assert fill(view, sector="Regina") == ""
    rim = view.bridge.world.chart.find("Rim")
    assert (rim.own_region, rim.region, rim.sector) == ("Marches", "Wild Space", "Regina")


def test_the_crews_map_starts_blank_and_a_chart_is_bought(view):
    command(view, "The crew's map…")
    assert fill(view) == ""
    assert set(crews_map(view.bridge.world).names) == {"Home", "Twin", "Moonlet"}
    choose(view, "Rim", "Buy a chart of Rim…")
    assert "the crew has 50,000" in fill(view, price=60_000)
    assert fill(view, price=500) == ""
    assert "Rim" in crews_map(view.bridge.world).names


def test_the_plotter_avoids_a_territory(view):
    add(view, "territories", name="Empire")
    click(view, (4.5, 5.5))
    view.bridge.head_for("Rim")
    detours.ask_what_to_avoid(view.bridge, view)
    dialog = dialog_of(view)
    next(it for it in dialog.findChildren(Choice) if it.accessibleName() == "Territory to avoid").set_value("Empire")
    QTest.mouseClick(dialog.ok, LEFT)
    assert "E-5" not in [str(square) for leg in view.shown.plan.legs for square in leg.squares]
    assert view.shown.avoid.territories == ("Empire",)


def test_stars_are_picked_and_a_blank_map_has_the_nearest(qtbot):
    chart = shipped_chart(ruleset_named("foam").chart)
    view = shown(qtbot, world_for("foam", "Sol", chart))
    view.find_ship()
    add(view, "territories", name="League")
    click(view, "Sol")
    assert view.bridge.world.state.territories[0].systems == ("Sol",)
    command(view, "The crew's map…")
    assert fill(view) == ""
    known = crews_map(view.bridge.world)
    assert (len(known.names), [it.name for it in known.territories]) == (6, ["League"])
