"""A black-out or a freeze ends only when the GM ends it."""

import pytest
import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QApplication

from navicomputer.engine.crew.view import Phase
from navicomputer.ui.gm.cockpit_link import display
from navicomputer.ui.gm.cockpit_link.link import CockpitLink
from tests.support import plot, start, world_for
from tests.ui.gm.test_cockpit_link import Table


@pytest.fixture
def tables(qtbot):
    made = [Table(), Table()]
    for table in made:
        qtbot.addWidget(table.window)
        table.open()
        table.plot()
        table.bridge.pace.jump_now()
        table.bridge.pace.go_on()
        table.wall.time += 5
    yield made
    for table in made:
        table.link.close()


def press(window, title):
    next(command for command in window.commands if command.text == title).run()


def test_a_frozen_cockpit_looks_and_sounds_like_one_where_nothing_happens(tables, monkeypatch):
    quiet, frozen = tables
    heard = []
    monkeypatch.setattr(frozen.link.speaker, "follow", lambda view, volume: heard.append((view.phase, volume > 0)))
    first = frozen.picture()
    quiet.bridge.pace.hold()
    frozen.run("Freeze")
    quiet.wall.time += 1
    while frozen.bridge.world.ship.voyage:
        frozen.bridge.pace.undo()
    assert frozen.phase is Phase.HYPERSPACE
    assert frozen.picture() == quiet.picture() != first
    assert set(heard) == {(Phase.HYPERSPACE, True)}
    frozen.run("Freeze")
    assert frozen.link.timeline.moment().view.phase is heard[-1][0] is Phase.COURSE_LAID


def test_a_pause_under_a_freeze_never_sets_the_crews_clock_back(tables):
    table = tables[0]
    pace, times = table.bridge.pace, []
    for step in (
        lambda: table.run("Freeze"),
        pace.hold,
        pace.go_on,
        pace.hold,
        lambda: table.run("Freeze"),
    ):
        step()
        table.wall.time += 2
        times.append(table.link.timeline.moment().time)
    assert times[0] == times[1] == times[2] == times[3] < times[4] == pace.now


@pytest.mark.parametrize("by_way_of_the_welcome_screen", [False, True])
@pytest.mark.parametrize("covers", [["Black out"], ["Freeze"], ["Freeze", "Black out"]])
def test_a_cover_outlasts_a_change_of_campaign(start_program, tmp_path, qtbot, covers, by_way_of_the_welcome_screen):
    for name in ("first", "second"):
        campaign = start(world_for("d20"), tmp_path / f"{name}.navi")
        if name == "second":
            plot(campaign, "Rim")
        campaign.close()
    switcher = start_program(tmp_path / "first.navi")
    for title in ("Show the cockpit", *covers):
        press(switcher.window, title)
    cockpit = switcher.window.cockpit.display.cockpit
    held = cockpit.timeline.moment().view
    if by_way_of_the_welcome_screen:
        switcher.welcome()
    switcher.open_path(tmp_path / "second.navi")
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    view = cockpit.timeline.moment().view
    assert cockpit.isVisible() and switcher.window.cockpit.display.cockpit is cockpit
    assert view == held if "Freeze" in covers else view.staging.blacked_out
    for title in covers:
        press(switcher.window, title)
    assert cockpit.timeline.view.phase is Phase.COURSE_LAID and not cockpit.timeline.view.staging.blacked_out


@pytest.mark.parametrize("cover", ["Black out", "Freeze"])
def test_a_cockpit_that_was_covered_in_a_crash_comes_back_black(qtbot, monkeypatch, cover):
    monkeypatch.setattr(display, "players_screen", lambda preferences: QApplication.primaryScreen())
    table = Table()
    qtbot.addWidget(table.window)
    table.open()
    table.run(cover)
    for lost in (table.link.panel, table.cockpit, table.link):
        shiboken6.delete(lost)
    table.bridge.table.black_out(False)
    table.link = CockpitLink(table.bridge, table.window)
    qtbot.waitUntil(lambda: table.link.is_open)
    assert table.link.timeline.moment().view.staging.blacked_out
    table.link.close()
