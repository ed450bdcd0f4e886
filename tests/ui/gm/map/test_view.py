"""The map, through the mouse and the keyboard."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from navicomputer.engine.model.state import JUMP
from navicomputer.engine.story import events, rivals, territories
from navicomputer.galaxy.pages import PortClass
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.squares import square_named
from navicomputer.gametime import HOUR
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.charts import shipped_chart
from navicomputer.storage.samples import demo_opening, demo_world
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.map.drawing.frame import card_box, ruler_marks, window_of
from navicomputer.ui.gm.map.drawing.ground import Ground
from navicomputer.ui.gm.map.drawing.style import COURSE, PLAN
from navicomputer.ui.gm.map.panel import MapPanel
from navicomputer.ui.gm.shell.screenshot import settle
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.form import Form
from tests.support import Wall, assess, fly_on, jump, plot, start, world_for

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier


@pytest.fixture
def map_of(qtbot):
    def show(world):
        view = MapPanel(Bridge(start(world, astrogation=[20], daily=[1] * 9), wall=Wall()))
        view.bridge.setParent(view)
        qtbot.addWidget(view)
        view.resize(640, 400)
        with qtbot.waitExposed(view):
            view.show()
        view.task.finish()
        return view

    return show


@pytest.fixture
def view(map_of):
    view = map_of(world_for("d20"))
    view.look((6.5, 7), 50)
    return view


@pytest.fixture
def galaxy(map_of):
    return map_of(world_for("d20", "Corellia", shipped_chart()))


def at(view, place):
    point = view.atlas.chart.find(place).point if isinstance(place, str) else (*place, 0)
    return view.pixel_of(point).toPoint()


def click(view, place):
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, at(view, place))


def drag(view, start, end, held=PLAIN):
    QTest.mousePress(view.viewport(), LEFT, held, start)
    for pixel in ((start + end) / 2, end):
        QTest.mouseMove(view.viewport(), pixel)
        QApplication.processEvents()
    QTest.mouseRelease(view.viewport(), LEFT, held, end)


def hover(qtbot, view, place):
    QTest.mouseMove(view.viewport(), at(view, place) + QPoint(1, 0))
    qtbot.waitUntil(lambda: view.card is not None)
    view.grab()
    return [view.card.title, view.card.subtitle, *(text for text, _ in view.card.lines if text)]


def choose(view, place, title):
    """From the context menu; with no place, by the Menu key."""
    reason = QContextMenuEvent.Reason.Mouse if place else QContextMenuEvent.Reason.Keyboard
    pixel = at(view, place) if place else QPoint()
    QApplication.sendEvent(
        view.viewport() if place else view, QContextMenuEvent(reason, pixel, view.mapToGlobal(pixel))
    )
    menu = next(each for each in view.findChildren(QMenu) if each.isVisible())
    action = {each.text(): each for each in menu.actions()}[title]
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())


def command(view, title):
    next(each for each in view.commands() if each.text == title).run()
    return dialog_of(view)


def dialog_of(view):
    return next((each for each in view.findChildren(Dialog) if each.isVisible()), None)


def fill(view, **values):
    dialog = dialog_of(view)
    for name, value in values.items():
        next(form for form in dialog.findChildren(Form) if name in form.editors).editors[name].write(value)
    QTest.mouseClick(dialog.ok, LEFT)
    return dialog.problem.text()


def names(view):
    return [label.text for label in view.labels.placed if label.place]


def test_a_click_plans_a_trip_and_leaves_the_map_where_it_is(view):
    camera = view.camera
    click(view, "Rim")
    assert view.bridge.world.ship.plan.destination == "Rim"
    assert (view.shown.plan.summary, view.camera) == ("High Road", camera)


def test_a_name_can_be_clicked(view):
    label = next(label for label in view.labels.placed if label.text == "Backwater")
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, label.box.center().toPoint())
    assert view.bridge.world.ship.plan.destination == "Backwater"


def test_a_drag_pans_and_neither_plans_nor_moves_a_system(view):
    before = at(view, "Rim")
    drag(view, before, before + QPoint(-60, 30))
    assert at(view, "Rim") == before + QPoint(-60, 30)
    assert view.bridge.campaign.undoes is None


def test_the_wheel_zooms_about_the_pointer(view):
    pixel, scale = at(view, "Spur"), view.camera.scale
    wheel = QWheelEvent(
        QPointF(pixel),
        QPointF(),
        QPoint(),
        QPoint(0, 240),
        Qt.MouseButton.NoButton,
        PLAIN,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(view.viewport(), wheel)
    assert view.camera.scale > 1.5 * scale
    assert (at(view, "Spur") - pixel).manhattanLength() <= 2


def test_the_pointer_previews_a_route_with_its_time_and_odds(qtbot, view):
    # Six squares at 12 hours; DC 10 with +5; three days on which only a 20 counts.
    assert hover(qtbot, view, "Rim") == [
        "Rim",
        "I-5 · Outer Rim",
        "3d · DC 10",
        "80% success · 14.3% mishap",
        "High Road",
    ]
    assert view.preview.destination.name == "Rim"
    assert view.bridge.world.ship.plan is None


def test_the_card_tells_of_a_lane_and_of_why_there_is_no_route(qtbot, view):
    assert hover(qtbot, view, (6.5, 7)) == ["Side Road", "Minor lane · Middle to Spur · 2 stops"]
    choose(view, "Rim", "Blockade Rim")
    assert hover(qtbot, view, "Rim")[2:] == ["Blockaded"]
    choose(view, "Spur", "Blockade Mid Rim")
    assert hover(qtbot, view, "Middle")[2:] == ["Middle is behind the blockade of Mid Rim."]


def test_the_card_keeps_off_the_route_even_at_the_edge_of_the_map():
    window, pointer = QRectF(0, 0, 700, 400), QPointF(620, 300)
    route = [QPointF(200, 40), QPointF(480, 290), pointer]
    box = card_box(window, QSizeF(300, 80), pointer, route)
    assert window.contains(box) and box.top() > 300


def test_the_menu_shapes_the_route(view):
    choose(view, "Rim", "Go to Rim")
    choose(view, "Spur", "Route via Spur")
    choose(view, "Colony", "Avoid Colony")
    choose(view, (6.5, 7), "Avoid the Side Road")
    choose(view, "Loner", "Avoid Inner Rim")
    plan = view.bridge.world.ship.plan
    assert (plan.via, plan.avoid.names) == (("Spur",), ("Colony", "Side Road", "Inner Rim"))
    choose(view, "Colony", "Stop avoiding Colony")
    choose(view, "Spur", "Stop routing via Spur")
    assert view.shown.plan.summary == "High Road"


def test_the_menu_moves_the_ship_and_writes_a_message(view):
    choose(view, "Rim", "Move the ship here")
    choose(view, "Rim", "Open the page of Rim…")
    dialog_of(view).message.setPlainText("<b>Keep out</b>")
    fill(view)
    assert view.bridge.table.view().message == "<b>Keep out</b>"


def test_the_events_that_the_route_misses_are_marked(qtbot, view):
    for when in ({"passing": "Middle"}, {"arriving": "Colony"}, {"arriving": "Rim"}, {"passing": "Backwater"}):
        view.bridge.do(events.save_event(event={"name": "Pirates", "when": when}))
    assert list(view.shown.sites.values()) == [False] * 4
    click(view, "Rim")
    # The High Road runs through Colony, where the ship doesn't stop.
    assert view.shown.missed_systems == ["Colony", "Backwater"]
    assert "Backwater · event missed" in names(view)
    assert "The route misses: Pirates" in hover(qtbot, view, "Backwater")
    view.bridge.plot()
    view.bridge.do(JUMP)
    assert view.bridge.world.ship.voyage and view.shown.missed_systems == ["Colony", "Backwater"]


def test_events_in_a_territory_or_a_region_or_at_a_ship_are_marked_too(view):
    bridge, region = view.bridge, view.atlas.chart.find("Rim").region
    for name, system in (("League", "Middle"), ("Marches", "Backwater")):
        bridge.do(territories.write_territory(name=name, systems=[system]))
    for name, system in (("Picket", "Rim"), ("Hermit", "Backwater")):
        bridge.do(rivals.add_rival(name=name, origin=system))
    # It reaches Rim after the crew, who meet it there if they stay.
    bridge.do(rivals.add_rival(name="Tail", origin="Home", to="Rim", after=48 * HOUR))
    bridge.do(events.save_event(event={"name": "Caught up", "when": {"meeting": "Tail"}}))
    entered = [{"entering": name} for name in ("League", "Marches", region, "Wild Space")]
    for when in (*entered, {"meeting": "Picket"}, {"meeting": "Hermit"}, {"meeting": ""}, {"into_jump": "9d"}):
        bridge.do(events.save_event(event={"name": "Pirates", "when": when}))
    click(view, "Rim")
    view.task.finish()
    missed = {name: missed for (_, name), missed in view.shown.sites.items()}
    assert missed == {"League": 0, "Marches": 1, region: 0, "Wild Space": 1, "Picket": 0, "Hermit": 1, "Tail": 0}
    marked = {label.text: label.missed for label in view.labels.placed if label.missed is not None}
    assert (marked["League"], marked["Marches · event missed"]) == (False, True)


def test_a_hidden_system_is_marked_and_is_only_timed_until_revealed(view):
    choose(view, "Rim", "Hide Rim")
    assert "Rim · hidden" in names(view)
    click(view, "Rim")
    assert (view.shown.plan.destination.id, view.bridge.world.ship.plan) == ("Rim", None)
    command(view, "Reveal…").ok.click()
    view.bridge.plot()
    assert view.bridge.world.ship.plan.destination == "Rim"


def test_a_system_is_added_edited_dragged_and_deleted_with_undo(view):
    choose(view, (9.2, 6.8), "Add a system here…")
    assert "not a square" in fill(view, name="Haven", square="J-99")
    fill(view, square="j6", aliases="Refuge; The Nest")
    assert at(view, "the nest") == at(view, (9.2, 6.8))
    choose(view, "Haven", "Open the page of Haven…")
    dialog_of(view).port.set_value(PortClass.NONE)
    fill(view, name="Ruin")
    drag(view, at(view, "Ruin"), at(view, (4.5, 3.9)), SHIFT)
    ruin = view.bridge.world.chart.find("Ruin")
    assert (ruin.address, ruin.port, ruin.aliases) == ("E-3 · Colonies", False, ("Refuge", "The Nest"))
    choose(view, "Ruin", "Delete Ruin")
    assert "Ruin" not in names(view)
    view.bridge.pace.undo()
    assert "Ruin" in names(view)


def test_a_lane_is_drawn_stop_by_stop(qtbot, view):
    choose(view, "Rim", "Start a lane here")
    click(view, "Backwater")
    assert hover(qtbot, view, "Hutt") == ["Hutt", "K-8 · Hutt Space"]
    click(view, "Hutt")
    QTest.mouseDClick(view.viewport(), LEFT, PLAIN, at(view, "Hutt"))
    fill(view, name="Spice Way", kind="minor")
    choose(view, (8.5, 7), "Edit the Spice Way…")
    fill(view, kind="major")
    lane = view.bridge.world.chart.lanes[-1]
    assert (lane.name, lane.kind, lane.stops) == ("Spice Way", "major", ("Rim", "Backwater", "Hutt"))
    assert view.bridge.world.ship.plan is None


def test_the_keyboard_goes_from_system_to_system(view):
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Right, Key.Key_Return, Key.Key_Down):
        QTest.keyClick(view, key)
    assert view.bridge.world.ship.plan.destination == "Middle"
    choose(view, None, "Blockade Spur")
    assert view.shown.blockades.systems == ("Spur",)


def test_the_keyboards_card_goes_with_the_keys_or_the_ship(qtbot, view):
    QTest.keyClick(view, Key.Key_Right)
    qtbot.waitUntil(lambda: view.card is not None)
    QApplication.sendEvent(view, QFocusEvent(QEvent.Type.FocusOut, Qt.FocusReason.PopupFocusReason))
    assert view.card
    QApplication.sendEvent(view, QFocusEvent(QEvent.Type.FocusOut, Qt.FocusReason.TabFocusReason))
    assert (view.card, view.pointed) == (None, None)
    QTest.keyClick(view, Key.Key_Right)
    view.bridge.do(lambda campaign: jump(campaign, "Rim"))
    assert view.pointed is None


def test_a_laid_course_shows_over_a_plan_that_goes_farther(view):
    view.bridge.do(lambda campaign: plot(campaign, "Middle"))
    view.shown = replace(view.shown, plan=assess(view.bridge.world, "Rim").route)
    view.redraw()
    view.look((6.5, 7), 50)
    view.task.finish()
    picture = view.viewport().grab().toImage()
    assert [picture.pixelColor(at(view, (x, 5.5))).name() for x in (3.5, 7.5)] == [COURSE, PLAN]


def test_commands_edit_the_chart_without_the_mouse(view):
    command(view, "Add a system…")
    fill(view, name="Haven", square="B-7", hidden=True)
    command(view, "Edit or move a system…")
    fill(view, system="haven")
    fill(view, square="B-8")
    assert view.atlas.chart.find("Haven").square == square_named("B-8")
    assert view.shown.hidden.systems == ("Haven",)
    dialog = command(view, "Set a blockade…")
    choices = {each.accessibleName(): each for each in dialog.findChildren(Choice)}
    choices["What"].set_value("regions")
    choices["Region"].set_value(Region.COLONIES)
    dialog.ok.click()
    assert view.shown.blockades.regions == (Region.COLONIES,)
    command(view, "Lift a blockade…").ok.click()
    assert view.shown.blockades.names == ()
    command(view, "Find a system on the map…")
    fill(view, system="beyond")
    assert view.pointed.name == "Beyond" and "Beyond" in names(view)


def test_how_far_follows_the_ship(qtbot, view):
    command(view, "How far can the ship get…")
    fill(view, time="1d")
    qtbot.waitUntil(lambda: not view.reach.task.busy)
    assert view.reached.systems == {"Twin", "Moonlet", "Neighbour", "Colony"}
    choose(view, "Rim", "Move the ship here")
    qtbot.waitUntil(lambda: not view.reach.task.busy)
    assert (view.reached.systems, view.reached.caption.endswith(": 1 system")) == ({"Middle"}, True)
    view.grab()
    command(view, "Hide how far it can get")
    assert view.reached is None


def test_the_ship_crosses_the_map_and_leaves_a_trail(view):
    bridge = view.bridge
    bridge.do(lambda campaign: jump(campaign, "Rim"))
    bridge.pace.go_on()
    before = view.grab().toImage()
    bridge.pace.wall.time += 3
    bridge.tick()
    assert view.ship_at == pytest.approx((3.1, 5.5, 0), abs=0.01)
    assert view.grab().toImage() != before
    bridge.do(fly_on)
    assert [[x for x, _, _ in path] for path in view.shown.trail] == [[2.5, 4.5, 6.5, 8.5]]
    assert bridge.world.now > 72 * HOUR
    bridge.pace.undo()
    assert view.shown.trail == ()


def test_a_trip_planned_elsewhere_is_fitted(galaxy):
    whole = galaxy.camera.scale
    galaxy.bridge.head_for("Ryloth")
    window = window_of(galaxy.camera, galaxy.atlas)
    assert all(window.contains(galaxy.pixel_of(place.point)) for place in galaxy.shown.plan.places)
    assert galaxy.camera.scale > 2 * whole
    assert names(galaxy)[:2] == ["Corellia", "Ryloth"]


def test_labels_never_overlap_and_appear_as_the_map_is_zoomed(galaxy):
    galaxy.bridge.head_for("Ryloth")
    seen = []
    for scale in (12, 40, 130, 500):
        galaxy.look(galaxy.atlas.chart.find("Coruscant").point[:2], scale)
        boxes = [label.box for label in galaxy.labels.placed if not label.angle]
        assert not any(a.intersects(b) for a, b in combinations([*boxes, *galaxy.covered], 2))
        seen.append("Alsakan" in names(galaxy))
    assert (seen[0], seen[-1]) == (False, True)


@pytest.mark.parametrize("key", catalogue())
def test_a_demos_other_ship_hides_no_name_on_a_small_laptop(screen_for, key):
    campaign = start(demo_world(ruleset_named(key), seed=1))
    campaign.do(demo_opening(campaign.world))
    window = screen_for(campaign)
    window.resize(1366, 748)
    window.reset_panels()
    settle(window)
    view = window.findChild(MapPanel)
    letters = {label.text: label.box.adjusted(3, 3, -3, -3) for label in view.labels.placed if not label.angle}
    view.viewport().grab()
    for name, box in letters.items():
        corners = box.topLeft(), box.topRight(), box.bottomLeft(), box.bottomRight()
        assert not any(map(view.other_ships.labelled_at, corners)), name
    assert letters and view.other_ships.shown


def test_the_grids_letters_stay_in_view_however_close(galaxy):
    galaxy.look((17.5, 16.5), 3000)
    assert [text for text, _ in ruler_marks(galaxy.camera, galaxy.atlas)] == ["R", "16"]


def test_the_same_campaign_gives_the_same_pixels(map_of):
    first, second = (map_of(world_for("d20", "Corellia", shipped_chart())).grab().toImage() for _ in range(2))
    assert first == second


def test_a_new_route_shows_before_the_picture_is_baked(galaxy):
    galaxy.bridge.head_for("Ryloth")
    stop = galaxy.pixel_of(galaxy.shown.plan.stops[2].point).toPoint()
    rough = galaxy.viewport().grab().toImage()
    assert galaxy.task.busy
    assert rough.pixelColor(stop).name() == PLAN
    galaxy.task.finish()
    assert galaxy.viewport().grab().toImage() != rough


def test_the_finished_picture_owes_nothing_to_the_changes_that_interrupted_it(qtbot, map_of):
    pictures = []
    for wait in (0, 3):
        view = map_of(world_for("d20", "Corellia", shipped_chart()))
        for destination in ("Hoth", "Kessel", "Ryloth"):
            view.bridge.head_for(destination)
            for _ in range(wait):
                qtbot.wait(1)
        view.task.finish()
        pictures.append(view.grab().toImage())
    assert pictures[0] == pictures[1]


def test_a_creeping_ship_leaves_no_smear(view):
    bridge = view.bridge
    bridge.do(lambda campaign: jump(campaign, "Rim"))
    bridge.pace.go_on()
    view.task.finish()
    start = view.ship_at
    for _ in range(12):
        QApplication.processEvents()
        bridge.pace.wall.time += 0.3
        bridge.tick()
    QApplication.processEvents()
    on_screen = view.screen().grabWindow(view.winId()).toImage()
    assert view.ship_at != start
    assert on_screen == view.grab().toImage().convertToFormat(on_screen.format())


def test_panning_leaves_no_seams(galaxy):
    galaxy.look((12, 11), 60)
    for by in (QPoint(37, -21), QPoint(-80, 45)):
        drag(galaxy, QPoint(300, 200), QPoint(300, 200) + by)
    galaxy.task.finish()
    anew = Ground(galaxy.atlas, None)
    list(anew.painting(galaxy.camera))
    panned, fresh = galaxy.ground.picture.toImage(), anew.picture.toImage()
    a, b = (np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (panned, fresh))
    assert (abs(a - b) > 24).mean() < 0.001


def test_a_star_field_shows_range_and_depth(qtbot, map_of):
    view = map_of(world_for("foam", "Sol", shipped_chart("nearby-stars")))
    assert view.ground.rings.step == view.bridge.world.ruleset.jump_range(view.bridge.world)
    assert hover(qtbot, view, "Sirius")[1] == "8.60 ly away · 2.5 ly below the ship"
    height = view.atlas.chart.find("Sirius").z
    drag(view, at(view, "Sirius"), QPoint(60, 60), SHIFT)
    assert (at(view, "Sirius"), view.atlas.chart.find("Sirius").z) == (QPoint(60, 60), height)
