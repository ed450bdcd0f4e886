"""Importing and exporting an adventure, and flying the demos, through the real widgets."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QFileDialog

from navicomputer.engine.model.log import LogFilter
from navicomputer.engine.story.events import happen_now
from navicomputer.engine.story.scenes import happened
from navicomputer.ui.gm.helm.steps import Countdown
from tests.storage.test_adventures import EVERYTHING, SHIPMENT, WITH_AN_ADVENTURE, fresh
from tests.support import start
from tests.ui.gm.test_first_jump import in_play
from tests.ui.hands import cells, click, dialog_of, from_menu, let_pass, press


def drop(qtbot, window, path):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path)])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, files, *keys))
    preview = dialog_of(window)
    qtbot.waitUntil(lambda: preview.ok.isEnabled() or preview.problem.isVisible())
    return preview


def test_a_dropped_adventure_is_previewed_and_undone_in_one_step(qtbot, screen_for):
    window = screen_for(start(fresh()))
    before, preview = window.bridge.world.state, drop(qtbot, window, SHIPMENT)
    assert [row[:2] for row in cells(preview.model)] == [
        ("Event", "Interdictor"),
        ("Deadline", "The shipment leaves"),
        ("Ship", "Hound"),
        ("Dossier", "Ryloth"),
    ]
    assert window.bridge.world.state == before and not preview.keep_calendar.isVisible()
    click(preview.ok)
    assert window.bridge.world.state.rivals[0].name == "Hound"
    click(window.clock.buttons["Undo"])
    assert window.bridge.world.state == before


def test_the_campaign_can_keep_its_calendar(qtbot, screen_for):
    window = screen_for(start(fresh()))
    preview = drop(qtbot, window, EVERYTHING)
    preview.keep_calendar.click()
    qtbot.waitUntil(preview.ok.isEnabled)
    click(preview.ok)
    qtbot.waitUntil(lambda: bool(window.bridge.world.state.deadlines))
    world = window.bridge.world
    assert world.moment(world.state.deadlines[1].due) == "Day 4, 12:00"


def test_a_broken_picture_is_named_with_its_place_and_changes_nothing(qtbot, screen_for, tmp_path):
    (path := tmp_path / "a.toml").write_text(SHIPMENT.read_text("utf-8") + 'picture = "ryloth.png"', "utf-8")
    (tmp_path / "ryloth.png").write_text("Not a picture")
    window = screen_for(start(fresh()))
    preview = drop(qtbot, window, path)
    assert preview.problem.text().startswith("a.toml, line 28, dossiers number 1 “Ryloth”, picture: ryloth.png is not")
    assert not preview.ok.isEnabled() and window.bridge.world.state.rivals == ()


def test_pictures_travel_in_a_zip_unchanged(qtbot, screen_for, tmp_path):
    pins = "[{ pixel = [0, 0], spot = [1, 1] }, { pixel = [50, 50], spot = [9, 9] }]"
    more = f'picture = "p.png"\n[[callers]]\nname = "Vaala"\npicture = "p.png"\n[map]\npicture = "p.png"\npins = {pins}'
    (path := tmp_path / "a.toml").write_text(SHIPMENT.read_text("utf-8") + more, "utf-8")
    image = QImage(bytes(range(256)) * 48, 64, 64, QImage.Format.Format_RGB888)
    image.save(str(tmp_path / "p.png"))
    first = screen_for(start(fresh(), tmp_path / "first.navi"))
    click(drop(qtbot, first, path).ok)
    from_menu(first, "Story", "Export the adventure")
    picker = first.findChild(QFileDialog)
    picker.setDirectory(str(tmp_path))
    picker.accept()
    qtbot.waitUntil((tmp_path / "The Ryloth run.zip").exists)
    second = screen_for(start(fresh(), tmp_path / "second.navi"))
    click(drop(qtbot, second, tmp_path / "The Ryloth run.zip").ok)
    state = second.bridge.world.state
    assert state == first.bridge.world.state
    assert QImage.fromData(second.bridge.campaign.archive.picture(state.dossiers["Ryloth"].picture)).width() == 64


@pytest.mark.parametrize("rules", WITH_AN_ADVENTURE)
def test_each_demo_is_an_adventure_flown_with_enter_alone(qtbot, start_program, monkeypatch, rules):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    switcher = start_program()
    switcher.window.demo_rules.set_value(rules)
    press("Return")
    window = in_play(qtbot, switcher)
    bridge, seconds = window.bridge, 0
    goal, planned = bridge.world.ship.plan.destination, bridge.world.state.planned.events
    planned = [event for event in planned if not event.waiting]
    while (bridge.campaign.question or any(it.is_armed for it in bridge.world.state.planned.events)) and seconds < 300:
        (window.strip.dialog or window).activateWindow()
        if not (window.bridge.pace.running or isinstance(window.strip.step, Countdown)):
            press("Return")
        let_pass(window, 3)
        seconds += 3
    log = [event for _, event in reversed(bridge.campaign.events(LogFilter()))]
    assert happened(log) == [event.name for event in planned], [event.text for event in log]
    state = bridge.world.state
    assert state.ship.place.id == goal and state.dossiers[goal].description
    assert state.now <= state.deadlines[0].due or any("mishap" in event.detail for event in log)
    assert not state.rivals[0].orders.secret
    assert len({event.detail["prompt"]["result"]["who"] for event in log if "prompt" in event.detail}) >= 2
    assert sum("chosen" in event.detail for event in log) >= 2


def test_a_played_story_is_previewed_as_played_and_exported_either_way(qtbot, screen_for, tmp_path):
    window = screen_for(start(fresh()))
    (path := tmp_path / "a.toml").write_text(SHIPMENT.read_text("utf-8"), "cp1252")
    click(drop(qtbot, window, path).ok)
    window.bridge.do(happen_now(id=1))
    window.strip.dialog.activateWindow()
    press("Return")
    preview = drop(qtbot, window, path)
    assert cells(preview.model)[0][-1] == "Stays as played" and "windows-1252" in preview.total.text()
    preview.reject()
    for command, done in (("Export the adventure", False), ("Export the rest of the adventure", True)):
        from_menu(window, "Story", command)
        picker = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
        (folder := tmp_path / command).mkdir()
        picker.setDirectory(str(folder))
        picker.accept()
        qtbot.waitUntil((written := folder / "The Ryloth run.toml").exists)
        assert ("done = true" in written.read_text("utf-8")) == done
