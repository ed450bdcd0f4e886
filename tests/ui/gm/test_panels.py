"""The plotter, the log, the menus and the layout."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QWidget,
)

from navicomputer.engine.actions import gm
from navicomputer.engine.model.state import Asking
from navicomputer.rulesets import catalogue, ruleset_named
from navicomputer.storage.samples import demo_world
from navicomputer.table.pace import WAIT_LENGTH
from navicomputer.ui.gm.log.event_log import PAGE
from navicomputer.ui.gm.manual import pages
from navicomputer.ui.gm.shell.screenshot import settle
from tests.support import do, plan, start, world_for
from tests.ui.gm.test_plotter import routes_in
from tests.ui.hands import cells, click, dialog_of, from_menu, item_of, let_pass, named, open_menu, press, type_in

MARKUP = "<b>A&B</b>"


@pytest.fixture
def window(screen_for):
    campaign = start(world_for("d20"), asking=Asking.PLAYERS)
    plan(campaign, "Rim")
    return screen_for(campaign)


def test_routes_that_are_the_same_share_a_row_and_an_arrow_key_chooses_one(window):
    settle(window)
    # Six squares: 12 hours each on the lane and 24 off it. d20 + 5 makes DC 10 on 16 faces.
    rows = [(row["Route"], row["Time"], row["Plot succeeds"]) for row in routes_in(window.plotter)]
    assert rows == [("Best, safest, lanes", "3d", "80%"), ("Direct", "6d", "80%")]
    window.plotter.routes.setFocus()
    for key, route in (("Down", "direct"), ("Up", "best")):
        press(key)
        assert window.bridge.world.ship.plan.route == route


def test_no_route_gives_a_reason(window):
    window.bridge.plan(window.bridge.world.ship.plan.but(destination="Loner", route="lanes"))
    assert "No lane stops at or near Loner" in window.strip.step.detail.text()
    assert not window.strip.step.go.isEnabled()


def test_a_waypoint_is_added_copied_in_the_itinerary_and_removed(window):
    click(window.plotter, "Via")
    type_in("spu", named(dialog_of(window), "Waypoint"))
    press("Return")
    click(window.plotter, "Itinerary")
    click(dialog_of(window), "Copy as text")
    assert "Spur (G-8 · Mid Rim), by Side Road: 1d 12h, 3d 12h so far" in QGuiApplication.clipboard().text()
    click(dialog_of(window), "Close")
    click(named(window.plotter, "Remove: Via Spur"))
    assert window.bridge.world.ship.plan.via == ()


def test_an_avoided_system_is_left_out_of_the_route(window):
    click(window.plotter, "Avoid")
    type_in("colony", named(dialog_of(window), "System to avoid"))
    press("Return")
    assert "Colony" not in [stop.name for stop in window.bridge.planned().route.stops]
    click(named(window.plotter, "Remove: Avoid Colony"))
    assert "Colony" in [stop.name for stop in window.bridge.planned().route.stops]


def test_the_gm_adds_a_term_and_the_odds_follow(window):
    click(window.plotter, "Adjust")
    dialog = dialog_of(window)
    type_in("lots", dialog.amount)
    press("Return")
    assert "not a whole number" in dialog.problem.text()
    type_in("+5", dialog.amount)
    type_in("Under fire", dialog.reason)
    press("Return")
    assert {("DC", "15"), ("Under fire", "+5")} <= set(cells(window.plotter.terms.table))
    assert window.plotter.odds.odds.success * 20 == 11


@pytest.mark.parametrize(
    ("typed", "cause"), [("21", "1 to 20, not 21. To set the total, type =21."), ("high", "not a roll")]
)
def test_a_roll_that_no_die_shows_is_refused_and_changes_nothing(window, typed, cause):
    before = window.bridge.world.state
    type_in(typed)
    press("Return")
    assert cause in window.toast.text() and window.bridge.world.state == before


def test_undo_works_from_an_empty_box(window):
    press("Ctrl+Z")
    assert window.bridge.world.ship.plan is None
    press("Ctrl+Y")
    assert window.bridge.world.ship.plan.destination == "Rim"


def test_shortcuts_reach_the_window_from_a_box_and_typing_replaces_a_default(window):
    press("Ctrl+T")
    type_in("6d")
    press("Return")
    let_pass(window, WAIT_LENGTH)
    assert window.bridge.world.now == 6 * 24 * 3600


def test_escape_aborts_the_countdown_wherever_the_focus_is(window):
    press("Return")
    press("Return")
    window.log.words.setFocus()
    assert window.bridge.pace.countdown_left
    press("Esc")
    assert window.bridge.pace.countdown_left is None


def test_a_disabled_command_says_why_in_its_menu_and_to_its_shortcut(window):
    menu = open_menu(window, "Travel")
    item = item_of(menu, "Start the countdown")
    assert not item.isEnabled() and "Plot a course first." in item.toolTip()
    menu.close()
    window.activateWindow()
    press("Ctrl+J")
    assert window.toast.text() == "Plot a course first."


def test_the_palette_finds_and_runs_a_command(window):
    press("Ctrl+K")
    type_in("ministry buy")
    press("Return")
    assert window.bridge.world.ship.credits == 50_000 - 150


def test_no_two_commands_share_a_shortcut(window):
    keys = [each.toString() for c in window.commands if c.shortcut for each in QKeySequence.listFromString(c.shortcut)]
    assert "" not in keys and len(keys) == len(set(keys))


def test_the_log_pages_filters_and_marks_secrets(screen_for, qtmodeltester):
    campaign = start(world_for("d20"))
    for number in range(79):
        do(campaign, "note", text=f"Note {number}", public=number % 2 == 1)
    window = screen_for(campaign)
    log = window.log
    assert len(log.model.rows) == PAGE
    window.bridge.do(gm.note(text="A slip"))
    settle(window)
    window.bridge.pace.undo()
    window.bridge.do(gm.note(text="Note 79", public=True))
    settle(window)
    assert cells(log.model)[:2] == [("Day 1, 00:00", "Note 79"), ("Day 1, 00:00", "[secret] Note 78")]
    for _ in range(80 // PAGE + 1):
        log.view.scrollToBottom()
    assert len(log.model.rows) == 81
    qtmodeltester.check(log.model, force_py=True)
    type_in("note 7", log.words)
    log.secrecy.set_value(False)
    assert [text[5:] for _, text in cells(log.model)] == [
        "79",
        "77",
        "75",
        "73",
        "71",
        "67",
        "57",
        "47",
        "37",
        "27",
        "17",
        "7",
    ]


def test_names_and_notes_stay_text(screen_for):
    campaign = start(world_for("d20"))
    do(campaign, "refit", design=campaign.state.ship.design.but(name=MARKUP, model=MARKUP))
    do(campaign, "write_message", system="Home", text=MARKUP)
    window = screen_for(campaign)
    labels = [each for each in window.findChildren(QLabel) if MARKUP in each.text()]
    assert len(labels) >= 3 and {each.textFormat() for each in labels} == {Qt.TextFormat.PlainText}
    tips = [each.toolTip() for each in window.findChildren(QWidget)]
    tips.append(window.log.model.index(0, 1).data(Qt.ItemDataRole.ToolTipRole))
    assert "&lt;b&gt;A&amp;B" in tips[-1] and not any("<b>A" in tip for tip in tips)


@pytest.mark.parametrize("key", catalogue())
def test_everything_fits_a_laptop_at_150_percent_and_has_a_name(screen_for, key):
    window = screen_for(start(demo_world(ruleset_named(key), 1), asking=Asking.PLAYERS))
    # 1920×1080 at 150%, less a title bar and a task bar.
    window.resize(1280, 650)
    window.reset_panels()
    settle(window)
    assert window.size().toTuple() == (1280, 650)
    kinds = (QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox, QAbstractItemView)
    for control in window.findChildren(QWidget):
        is_qts = control.objectName().startswith("qt_") or isinstance(control.parent(), QLineEdit)
        if control.isVisible() and isinstance(control, kinds) and not is_qts and not isinstance(control, QHeaderView):
            assert control.accessibleName(), control
            assert control.parentWidget().rect().contains(QRect(control.geometry())), control.accessibleName()
            assert control.isEnabled() or control.toolTip(), control.accessibleName()
            if isinstance(control, QAbstractButton):
                assert control.width() >= control.fontMetrics().horizontalAdvance(control.text()) + 8, (
                    control.accessibleName()
                )


def test_panels_are_remembered_and_reset(screen_for, window):
    from_menu(window, "View", "Event log panel")
    window.save_layout()
    again = screen_for(start(world_for("d20")))
    again.restore_layout()
    assert not again.log.isVisible()
    from_menu(again, "View", "Reset the panels")
    assert again.log.isVisible()


def test_the_manual_opens_inside_the_program_and_follows_its_links(window):
    press("F1")
    manual = dialog_of(window)
    assert manual.page.toPlainText().startswith("Running a game") and manual.contents.count() == len(pages())
    manual.page.anchorClicked.emit("ships.md")
    assert manual.page.toPlainText().startswith("Ships and house rules")
    type_in("pirate interdictor", manual.words)
    manual.contents.setCurrentRow(0)
    press("Return")
    assert manual.page.textCursor().selectedText() == "Pirate interdictor"


def test_another_pane_can_stand_under_the_destination_box(window):
    plotter, panes = window.plotter, [QWidget(), QWidget()]
    for shown in (*panes, None, panes[0]):
        plotter.show_instead(shown)
        assert [pane.isVisible() for pane in panes] == [pane is shown for pane in panes]
        assert (plotter.search.isVisible(), plotter.routes.isVisible()) == (True, shown is None)
