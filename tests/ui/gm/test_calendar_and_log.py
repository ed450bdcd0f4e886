import pytest
from PySide6.QtWidgets import QApplication

from navicomputer.gametime import DAY
from navicomputer.storage.logbook.edition import Edition
from navicomputer.table.pace import WAIT_LENGTH
from navicomputer.ui.gm.log.logbook import exporting
from tests.support import crew_log, do, start, world_for
from tests.ui.hands import cells, choose, click, dialog_of, from_menu, let_pass, named, press, type_in


@pytest.fixture
def window(screen_for):
    return screen_for(start(world_for("d20")))


def back_to(window):
    window.activateWindow()
    QApplication.processEvents()


def use_galactic(window):
    from_menu(window, "Campaign › Time and date", "Calendar")
    dialog = dialog_of(window)
    dialog.ready.setFocus()
    press("Down")
    return dialog


def fill_in(window, command, text):
    back_to(window)
    from_menu(window, "Campaign › Time and date", command)
    press("Ctrl+A")
    type_in(text)
    press("Return")


def right_click(window, row):
    back_to(window)
    view = window.log.view
    view.customContextMenuRequested.emit(view.visualRect(window.log.model.index(row, 1)).center())
    return QApplication.activePopupWidget()


def test_dates_and_lengths_are_shown_and_typed_by_the_chosen_calendar(window, qtbot):
    type_in("3 Kelona 2 BBY", use_galactic(window).today)
    press("Return")
    fill_in(window, "Let time pass", "1 week")
    let_pass(window, WAIT_LENGTH)
    assert window.bridge.world.now == 5 * DAY
    fill_in(window, "Set the date", "36 Kelona")
    assert "Kelona has 35 days" in dialog_of(window).problem.text()
    type_in("harvest day 9:15", named(dialog_of(window), "Date"))
    press("Return")
    view = window.bridge.table.view()
    assert window.clock.clock.text() == view.calendar.moment(view.time) == "Harvest Day 2 BBY, 09:15"
    qtbot.waitUntil(lambda: cells(window.log.model)[-1][0] == "3 Kelona 2 BBY, 00:00")
    back_to(window)
    from_menu(window, "Campaign › Time and date", "Set the date")
    assert named(dialog_of(window), "Date").text() == "Harvest Day 2 BBY, 09:15"


def test_renaming_this_month_keeps_the_day(window):
    dialog = use_galactic(window)
    dialog.months.setPlainText(dialog.months.toPlainText().replace("Elona, 35", "Thaw, none"))
    click(dialog, "OK")
    assert "Months, line 2" in dialog.problem.text() and window.bridge.campaign.undoes is None
    dialog.months.setPlainText(dialog.months.toPlainText().replace("none", "40"))
    click(dialog, "OK")
    assert window.clock.clock.text() == "1 Thaw 0 ABY, 00:00"


def test_rewording_hiding_and_undoing_from_the_log(window, qtbot):
    campaign = window.bridge.campaign
    written = crew_log(campaign)
    choose(right_click(window, 0), "Reword")
    type_in("Docked at last")
    click(dialog_of(window), "OK")
    assert window.bridge.table.view().log == ("Docked at last",)
    qtbot.waitUntil(lambda: cells(window.log.model)[0][1].startswith("[reworded]"))
    choose(right_click(window, 0), "Hide")
    assert window.bridge.table.view().log == ()
    qtbot.waitUntil(lambda: cells(window.log.model)[0][1].startswith("[hidden]"))
    press("Ctrl+Z")
    press("Ctrl+Z")
    assert crew_log(campaign) == written


def test_an_evening_is_recapped_and_exported_alone(window, qtbot, tmp_path, monkeypatch):
    from_menu(window, "Campaign › Logbook", "Begin an evening")
    window.bridge.do(lambda campaign: do(campaign, "note", text="A card game", public=True))
    qtbot.waitUntil(lambda: cells(window.log.model)[0][1] == "Evening 1 · A card game")
    from_menu(window, "Campaign › Logbook", "Recap")
    dialog = dialog_of(window)
    qtbot.waitUntil(lambda: dialog.recap.toPlainText() == "A card game")
    click(dialog, "Copy")
    assert QApplication.clipboard().text() == dialog.recap.toPlainText()
    click(dialog, "Play it on the cockpit")
    assert window.bridge.table.view().scene.line == "A card game"
    back_to(window)
    from_menu(window, "Campaign › Logbook", "Export the logbook")
    named(dialog_of(window), "Evening").setFocus()
    press("Down")
    path = tmp_path / "evening.html"
    monkeypatch.setattr(exporting, "pick_new_file", lambda *args: args[-1](path))
    click(dialog_of(window), "Export…")
    qtbot.waitUntil(path.exists)
    assert "A card game" in path.read_text() and "is at Home" not in path.read_text()


def test_new_campaign_takes_names_and_a_date(start_program, qtbot):
    program = start_program()
    welcome = program.window
    click(welcome, "New campaign…")
    dialog = dialog_of(welcome)
    dialog.activateWindow()
    type_in("Lucky Strike", dialog.ship_name)
    type_in("Spice run", dialog.name)
    dialog.calendar.setFocus()
    press("Down")
    type_in("soon", dialog.date)
    press("Return")
    assert "not a date" in dialog.problem.text()
    type_in("12 Elona 3 ABY 14:20", dialog.date)
    press("Return")
    qtbot.waitUntil(lambda: program.window is not welcome)
    campaign = program.window.bridge.campaign
    assert (campaign.archive.path.stem, campaign.state.ship.name) == ("Spice run", "Lucky Strike")
    assert program.window.clock.clock.text() == "12 Elona 3 ABY, 14:20"
    assert list(Edition(campaign, players=True).events()) == []
