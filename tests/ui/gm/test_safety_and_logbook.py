import sys
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.model.log import Event, Kind
from navicomputer.storage.backup_folders import backups_folder, backups_of
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.files import safety
from navicomputer.ui.gm.files.safety.errors import ErrorDialog, error_log
from navicomputer.ui.gm.log import logbook
from navicomputer.ui.style import application
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.dialog import Dialog, pick_new_file
from tests.storage.keeping import everything, full_disk, log_many, note, on_disk, opened, saved
from tests.support import fly_on, gm_log, jump, start, world_for

LONG = "Long. " * 600


class Window(QWidget):
    def __init__(self):
        super().__init__()
        self.opened = []

    def open_path(self, path):
        self.opened.append(path)


def when_asked(window, answer):
    """For a question that is put in an event loop of its own."""

    def look():
        asked = any(isinstance(each, Dialog) for each in showing(window))
        answer() if asked else when_asked(window, answer)

    QTimer.singleShot(1, window, look)


@pytest.fixture
def window(qtbot):
    qtbot.addWidget(window := Window())
    window.show()
    return window


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.navi"


@pytest.fixture
def bridge(window, path):
    return Bridge(start(world_for("d20"), path, astrogation=[20], daily=[1] * 9), window)


@pytest.fixture
def banner(bridge, window):
    banner = safety.SaveBanner(bridge)
    banner.setParent(window)
    return banner


def showing(window, kind=QDialog):
    return [dialog for dialog in window.findChildren(kind) if dialog.isVisible()]


def run(feature, bridge, window, title):
    next(command for command in feature.commands(bridge, window) if command.text.startswith(title)).run()
    return showing(window)[0]


def pick(window, path):
    (picker,) = showing(window, QFileDialog)
    if box := picker.focusWidget():
        box.clearFocus()  # Qt keeps what is being typed.

    picker.selectFile(str(path))
    picker.accept()


def test_the_banner_shows_at_once_says_why_and_goes_when_a_retry_works(bridge, banner, path):
    assert not banner.isVisible()
    with full_disk(bridge.campaign):
        bridge.do(gm.note(text=LONG))
        assert "the disk is full" in banner.message.text()
        banner.retry.click()
        assert banner.isVisible()
    banner.retry.click()
    assert not banner.isVisible()
    assert on_disk(path) == everything(bridge.campaign)


def test_the_banner_saves_elsewhere(bridge, banner, window, path):
    with full_disk(bridge.campaign):
        bridge.do(gm.note(text=LONG))
        banner.elsewhere.click()
        pick(window, path.with_name("other.navi"))
    assert not banner.isVisible()
    assert on_disk(path.with_name("other.navi")) == everything(bridge.campaign)


@pytest.mark.parametrize(("choice", "closes"), [("cancel", False), ("discard", True), ("save", True)])
def test_closing_asks_only_when_something_would_be_lost(bridge, window, path, choice, closes):
    def answer():
        (dialog,) = showing(window)
        {"cancel": dialog.reject, "discard": dialog.discard.click, "save": dialog.ok.click}[choice]()
        if choice == "save":
            pick(window, path.with_name("other.navi"))

    assert safety.may_close(bridge, window)
    with full_disk(bridge.campaign):
        bridge.do(gm.note(text=LONG))
        when_asked(window, answer)
        assert safety.may_close(bridge, window) is closes
        assert bridge.campaign.archive.unsaved == (choice != "save")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows won't delete an open file")
def test_a_deleted_file_raises_the_banner_with_no_action(bridge, banner, path, qtbot):
    qtbot.wait(1)
    path.unlink()
    qtbot.waitUntil(banner.isVisible, timeout=20_000)
    assert "moved, replaced or deleted" in banner.message.text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows won't delete an open file")
def test_closing_asks_if_the_file_has_just_been_deleted(bridge, window, path):
    path.unlink()
    when_asked(window, lambda: showing(window)[0].reject())
    assert not safety.may_close(bridge, window)


def test_a_failing_backup_is_shown_until_one_works(bridge, banner, path):
    backups_folder(path).touch()
    bridge.campaign.backup_schedule.take()
    banner.refresh()
    assert banner.isVisible()
    assert "a backup failed" in banner.message.text()
    backups_folder(path).unlink()
    banner.retry.click()
    assert not banner.isVisible()


def test_a_backup_that_fails_on_closing_is_told(bridge, window, path):
    backups_folder(path).touch()
    told = []
    when_asked(window, lambda: [(told.append(each.windowTitle()), each.accept()) for each in showing(window)])
    assert safety.may_close(bridge, window)
    assert told == ["No backup"]


def test_a_copy_is_whole_and_play_stays_in_the_first_file(bridge, window, path):
    run(safety, bridge, window, "Save a copy")
    pick(window, path.with_name("copy.navi"))
    assert on_disk(path.with_name("copy.navi")) == everything(bridge.campaign)
    assert bridge.campaign.archive.path == path


@pytest.mark.parametrize("typed", ["Session 1.5", "Session 1.5.navi"])
def test_a_copy_with_a_dot_in_its_name_is_still_a_navi_file(bridge, window, path, typed):
    run(safety, bridge, window, "Save a copy")
    pick(window, path.with_name(typed))
    assert [each.name for each in path.parent.glob("Session*")] == ["Session 1.5.navi"]


def test_a_name_completed_with_its_suffix_replaces_a_file_only_when_the_gm_says_so(window, path):
    (earlier := path.with_name("Rules 1.5.toml")).touch()
    pick_new_file(window, "Export", "", path.with_name("rules.toml"), window.open_path)
    pick(window, path.with_name("Rules 1.5"))
    assert window.opened == []
    showing(window, Dialog)[0].ok.click()
    assert window.opened == [earlier]


def test_a_refused_file_offers_its_backups(window, path):
    saved(path)
    for text in ("One", "Two", "Three"):
        with closing(opened(path)) as campaign:
            note(campaign, text)
    path.write_text("Ruined")
    backups_of(path)[0].path.write_text("Ruined too")
    safety.offer_restore(window, path, "It is <b>ruined</b>.", window.open_path)
    (dialog,) = showing(window)
    dialog.describing.finish()
    assert (dialog.trouble.text(), dialog.ok.isEnabled()) == ("It is <b>ruined</b>.", False)
    dialog.list.selectRow(1)
    dialog.describing.finish()
    assert "Log entries: 3" in dialog.summary.text()
    dialog.ok.click()
    assert (gm_log(opened(*window.opened))[-1], path.read_text()) == ("Two", "Ruined")


def test_with_no_backups_there_is_only_a_close_button(bridge, window):
    dialog = run(safety, bridge, window, "Restore")
    assert dialog.ok.text() == "Close"
    dialog.ok.click()
    assert window.opened == []


@pytest.mark.qt_no_exception_capture
def test_errors_are_logged_and_shown_without_a_storm(window, qtbot, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    safety.catch_errors(lambda: window)
    button = Button("Fail", lambda: 1 / 0)
    for _ in range(50):
        button.click()
    Button("Fail otherwise", lambda: {}["key"]).click()
    qtbot.waitUntil(lambda: bool(showing(window)))
    (dialog,) = showing(window, ErrorDialog)
    dialog.ok.click()
    button.click()
    qtbot.wait(1)
    assert not showing(window)
    log = error_log().read_text(encoding="utf-8")
    assert (log.count("ZeroDivisionError"), log.count("KeyError")) == (1, 1)


@pytest.mark.parametrize("edition", [0, 1])
def test_the_export_dialog_writes_the_chosen_edition(bridge, window, path, edition):
    note(bridge.campaign, "Traitor")
    dialog = run(logbook, bridge, window, "Export")
    dialog.edition.setCurrentIndex(edition)
    dialog.ok.click()
    pick(window, path.with_name("log.html"))
    dialog.task.finish()
    assert ("Traitor" in path.with_name("log.html").read_text(encoding="utf-8")) == bool(edition)
    assert not showing(window)


def test_a_cancelled_export_leaves_no_file(bridge, window, path, monkeypatch):
    dialog = run(logbook, bridge, window, "Export")
    monkeypatch.setattr("navicomputer.ui.widgets.task.SLICE_SECONDS", -1)
    dialog.ok.click()
    pick(window, path.with_name("log.html"))
    while not list(path.parent.glob("*log.html*")):
        assert dialog.task.busy
        application().processEvents()
    dialog.reject()
    assert not list(path.parent.glob("*log.html*"))


def test_the_voyages_dialog(bridge, window):
    jump(bridge.campaign, "Colony")
    fly_on(bridge.campaign)
    dialog = run(logbook, bridge, window, "Voyages")
    dialog.task.finish()
    assert [row.cells[:2] for row in dialog.records.rows] == [("Home", "Colony")]
    assert [row.cells[-1] for row in dialog.voyages.rows] == ["Arrived"]


def test_the_ledger_adds_up(bridge, window):
    details = [{"credits": change, "balance": 7, "ship": "Gull", "for": "Trade"} for change in (-1500, 200, -30)]
    log_many(bridge.campaign, ["No credits", *(Event(time=0, kind=Kind.SHIP, text="", detail=d) for d in details)])
    dialog = run(logbook, bridge, window, "Ledger")
    dialog.task.finish()
    assert [row.cells[3] for row in dialog.entries.rows] == ["−30", "+200", "−1,500"]
    assert dialog.totals.text().startswith("Received 200 cr. Spent 1,530 cr.")
