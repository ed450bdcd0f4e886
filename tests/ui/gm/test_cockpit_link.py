import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QKeyEvent, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QKeySequenceEdit,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.crew.view import Phase
from navicomputer.engine.model.status import HazardLook
from navicomputer.table.pace import COUNTDOWN
from navicomputer.ui.cockpit.drawing.layout import layout_for
from navicomputer.ui.cockpit.instruments.browser import button_area, chart_area
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link import display
from navicomputer.ui.gm.cockpit_link.link import CockpitLink
from navicomputer.ui.gm.cockpit_link.monitors import Preferences
from navicomputer.ui.gm.cockpit_link.punch_key import SPARE_KEYS
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.settings import settings
from tests.support import Wall, crew_log, plot, start, world_for


class Table:
    def __init__(self):
        self.wall, self.window = Wall(), QWidget()
        self.bridge = Bridge(start(world_for("d20"), daily=[1] * 9), self.window, self.wall)
        self.link = CockpitLink(self.bridge, self.window)
        self.button, self.box = QPushButton(), QLineEdit()
        layout = QVBoxLayout(self.window)
        for widget in (self.link.panel, self.button, self.box):
            layout.addWidget(widget)
        self.window.show()

    def run(self, title):
        (command,) = (command for command in self.link.commands() if command.text.startswith(title))
        command.run()
        self.wall.time += 1

    def open(self):
        self.run("Show the cockpit")
        self.cockpit.resize(480, 270)

    def plot(self):
        self.bridge.do(lambda campaign: plot(campaign, "Rim"))
        self.wall.time += 5

    @property
    def cockpit(self):
        return self.link.display.cockpit

    @property
    def phase(self):
        return self.bridge.table.view().phase

    def picture(self):
        return self.cockpit.grab().toImage()


@pytest.fixture
def table(qtbot):
    table = Table()
    qtbot.addWidget(table.window)
    yield table
    table.link.close()


def test_with_one_screen_the_cockpit_is_an_ordinary_window(table):
    table.open()
    assert table.cockpit.isVisible()
    assert not table.cockpit.isFullScreen()
    table.cockpit.close()
    assert not table.link.is_open


def test_a_click_punches_only_an_armed_jump(table, qtbot):
    table.open()
    table.plot()
    qtbot.mouseClick(table.cockpit, Qt.MouseButton.LeftButton)
    assert table.phase is Phase.COURSE_LAID
    table.run("Arm")
    qtbot.mouseClick(table.cockpit, Qt.MouseButton.LeftButton)
    assert table.phase is Phase.COUNTDOWN
    table.wall.time += COUNTDOWN
    table.bridge.tick()
    assert table.phase is Phase.HYPERSPACE


def test_the_chosen_key_punches_from_either_window_even_while_the_gm_types(table, qtbot):
    table.open()
    table.plot()
    table.run("Arm")
    qtbot.keyClicks(table.box, "a b")
    assert table.phase is Phase.COURSE_LAID
    qtbot.keyClick(table.box, Qt.Key.Key_F12)
    assert (table.phase, table.box.text()) == (Phase.COUNTDOWN, "a b")
    table.bridge.pace.abort()
    table.link.display.prefer(punch_key="Pause")
    table.run("Arm")
    qtbot.keyClick(table.cockpit, Qt.Key.Key_F12)
    assert table.phase is Phase.COURSE_LAID
    qtbot.keyClick(table.cockpit, Qt.Key.Key_Pause)
    assert table.phase is Phase.COUNTDOWN


def test_a_key_that_the_gm_needs_cannot_be_the_punch_key(table, qtbot):
    table.run("Cockpit settings")
    dialog = table.window.findChild(QDialog)
    editor = dialog.findChild(QKeySequenceEdit)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_J, Qt.Key.Key_F6, Qt.Key.Key_Down):
        qtbot.keyClick(editor, key)
        assert "your own controls" in dialog.problem.text()
        assert Preferences.load().punch_key == editor.keySequence().toString() == "F12"
    qtbot.keyClick(editor, Qt.Key.Key_F13)
    assert (Preferences.load().punch_key, dialog.problem.isHidden()) == ("F13", True)
    dialog.close()


def test_no_control_of_the_gms_answers_to_a_key_that_may_punch(qtbot):
    window = GmWindow(Bridge(start(world_for("d20"))))
    qtbot.addWidget(window)
    window.show()
    window.bridge.do(lambda campaign: plot(campaign, "Rim"))
    assert not {command.shortcut for command in window.commands} & set(SPARE_KEYS)
    changes = []
    window.bridge.changed.connect(lambda: changes.append(True))
    for control in window.findChildren(QWidget):
        if control.isVisible() and control.focusPolicy() != Qt.FocusPolicy.NoFocus:
            for key in SPARE_KEYS.values():
                press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
                QApplication.sendEvent(control, press)
    assert (changes, QApplication.activePopupWidget(), QApplication.activeModalWidget()) == ([], None, None)


def test_a_classified_system_added_under_the_players_map_changes_nothing_for_them(table, qtbot):
    table.open()
    table.run("Let the players browse")
    qtbot.keyClicks(table.cockpit, "back")
    table.bridge.do(edit_chart.add_system(name="Lair", x=2.4, y=4.4, classified=True))
    qtbot.keyClicks(table.cockpit, "\r")
    assert table.bridge.table.staging.proposal == "Backwater"


def test_no_key_on_the_cockpit_reaches_the_gm(table, qtbot):
    fired = []
    for keys in ("Ctrl+Z", "F6", "Esc"):
        QShortcut(keys, table.window, lambda: fired.append(True))
    table.open()
    table.plot()
    table.cockpit.activateWindow()
    qtbot.waitUntil(table.cockpit.isActiveWindow)
    state = table.bridge.campaign.state
    qtbot.keyClick(table.cockpit, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    for key in (Qt.Key.Key_F6, Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Space):
        qtbot.keyClick(table.cockpit, key)
    assert (fired, table.bridge.campaign.state, table.link.is_open) == ([], state, True)


def test_the_players_propose_by_keyboard_and_the_gm_decides(table, qtbot):
    table.open()
    qtbot.keyClicks(table.cockpit, "back\r")
    assert table.bridge.table.staging.proposal == ""
    table.run("Let the players browse")
    qtbot.keyClicks(table.cockpit, "back\r")
    assert table.link.panel.waiting.text() == "Proposed: Backwater"
    assert table.bridge.world.ship.plan is None
    table.link.panel.take.click()
    assert table.bridge.world.ship.plan.destination == "Backwater"


def test_the_players_see_the_time_to_what_they_pick(table, qtbot):
    table.open()
    table.run("Let the players browse")
    qtbot.keyClicks(table.cockpit, "rim")
    # Six squares of lane, at 12 hours each.
    assert table.link.timeline.view.time_to_picked == "About 3d away"
    qtbot.keyClick(table.cockpit, Qt.Key.Key_Escape)
    qtbot.keyClicks(table.cockpit, "home")
    assert table.link.timeline.view.time_to_picked == "You are here"
    assert table.bridge.world.ship.plan is None


def test_the_players_propose_by_mouse(table, qtbot):
    table.open()
    table.run("Let the players browse")
    layout = layout_for(480, 270)
    colony = table.bridge.world.chart.find("Colony")
    spot = table.cockpit.browser.camera.spot(chart_area(layout), colony.x, colony.y)
    for place in (spot, button_area(layout).center()):
        qtbot.mouseClick(table.cockpit, Qt.MouseButton.LeftButton, pos=(place * layout.scale).toPoint())
    assert table.bridge.table.staging.proposal == "Colony"


def test_a_map_that_a_message_covers_takes_no_click_or_key(table, qtbot):
    table.open()
    table.run("Let the players browse")
    qtbot.keyClicks(table.cockpit, "colony")
    before, layout = table.cockpit.browser, layout_for(480, 270)
    table.link.send("Heave to.")
    table.wall.time += 1
    button = (button_area(layout).center() * layout.scale).toPoint()
    qtbot.mouseClick(table.cockpit, Qt.MouseButton.LeftButton, pos=button)
    qtbot.keyClicks(table.cockpit, "rim\r")
    assert (table.bridge.table.staging.proposal, table.cockpit.browser) == ("", before)
    table.run("Clear the message")
    table.wall.time += 1
    qtbot.mouseClick(table.cockpit, Qt.MouseButton.LeftButton, pos=button)
    assert table.bridge.table.staging.proposal == "Colony"


def test_the_gm_is_not_told_that_the_players_have_the_map_in_hyperspace(table):
    table.open()
    table.plot()
    table.bridge.pace.jump_now()
    table.run("Let the players browse")
    assert table.link.panel.status.text() == "The map opens on arrival"


def test_arrows_step_to_the_next_system_that_way(table, qtbot):
    table.open()
    table.run("Let the players browse")
    qtbot.keyClicks(table.cockpit, "colony")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(table.cockpit, key)
    assert table.bridge.table.staging.proposal == "Middle"


def test_a_black_out_is_at_once_and_takes_no_punch(table, qtbot):
    table.open()
    table.plot()
    table.run("Arm")
    table.bridge.table.black_out()
    black = table.picture()
    black.fill(QColor("black"))
    assert table.picture() == black
    qtbot.keyClick(table.cockpit, Qt.Key.Key_F12)
    table.bridge.table.black_out(False)
    assert table.phase is Phase.COURSE_LAID


def test_a_frozen_cockpit_shows_nothing_new_until_it_is_thawed(table):
    table.open()
    table.link.display.prefer(reduced_motion=True)
    table.run("Freeze")
    frozen = table.picture()
    table.plot()
    assert table.picture() == frozen
    table.run("Freeze")
    assert table.picture() != frozen


def test_a_message_goes_to_the_cockpit_and_the_crews_log(table):
    table.run("Send a message")
    dialog = table.window.findChild(QDialog)
    for text, complaint in (("  ", "Write the message"), ("x" * 301, "room for 300"), ("<b>Run</b>", "")):
        dialog.findChild(QPlainTextEdit).setPlainText(text)
        dialog.ok.click()
        assert complaint in dialog.problem.text()
    assert table.link.timeline.moment().view.staging.transmission == "<b>Run</b>"
    assert crew_log(table.bridge.campaign)[-1] == "Transmission: <b>Run</b>"
    assert table.link.panel.clear.isVisible()
    table.link.panel.clear.click()
    assert (table.bridge.table.staging.transmission, table.link.panel.clear.isVisible()) == ("", False)


def test_an_effect_by_hand_plays_each_time_and_changes_nothing(table):
    state = table.bridge.campaign.state
    for _ in range(2):
        table.run("Nebula")
        assert table.link.timeline.moment().effect.family is HazardLook.NEBULA
        table.wall.time += 20
        assert table.link.timeline.moment().effect is None
    assert table.bridge.campaign.state == state


def test_settings_apply_at_once_and_are_remembered(table):
    table.open()
    table.run("Cockpit settings")
    dialog = table.window.findChild(QDialog)
    next(box for box in dialog.findChildren(QComboBox) if box.accessibleName() == "Theme").setCurrentText("Ember")
    dialog.findChild(QCheckBox).click()
    dialog.close()
    table.run("Mute")
    assert Preferences.load() == Preferences(left_open=True, theme="Ember", reduced_motion=True, muted=True)
    assert (table.cockpit.look.theme, table.cockpit.look.calm) == ("Ember", True)


@pytest.mark.parametrize("saved", ["{", '{"volume": 900}', '{"theme": "Plaid"}', '{"punch_key": "Space"}'])
def test_spoilt_settings_give_the_usual_ones(saved):
    settings().setValue("cockpit/preferences", saved)
    assert Preferences.load() == Preferences()


def test_a_hidden_cockpit_paints_nothing(table, qtbot, monkeypatch):
    sizes = []
    monkeypatch.setattr(Picture, "paint", lambda self, painter, size, *_: sizes.append(size))
    table.open()
    table.plot()
    table.bridge.pace.jump_now()
    qtbot.waitUntil(lambda: sizes.count(table.cockpit.size()) > 2)
    table.run("Show the cockpit")
    qtbot.wait(150)
    sizes.clear()
    qtbot.wait(200)
    assert sizes == []


def test_no_action_waits_for_the_thumbnail_which_follows_a_moment_later(table, qtbot, monkeypatch):
    phases = []
    monkeypatch.setattr(Picture, "paint", lambda self, painter, size, moment, *_: phases.append(moment.view.phase))
    table.window.grab()
    assert phases == []
    qtbot.waitUntil(lambda: phases == [Phase.AT_REST])
    table.plot()
    table.window.grab()
    assert phases == [Phase.AT_REST]
    qtbot.waitUntil(lambda: phases == [Phase.AT_REST, Phase.COURSE_LAID])


def test_the_gm_can_black_out_from_inside_a_dialog(table, qtbot):
    table.open()
    table.run("Send a message")
    dialog = table.window.findChild(QDialog)
    entry = dialog.findChild(QPlainTextEdit)
    dialog.activateWindow()
    qtbot.waitUntil(entry.hasFocus)
    qtbot.keyClick(entry, Qt.Key.Key_F6)
    assert table.bridge.table.staging.blacked_out
    dialog.close()


@pytest.mark.parametrize("closed_by_the_gm", [False, True])
def test_a_cockpit_left_open_on_its_monitor_comes_back(table, qtbot, monkeypatch, closed_by_the_gm):
    monkeypatch.setattr(display, "players_screen", lambda preferences: QApplication.primaryScreen())
    monkeypatch.setattr(display, "RETURN_MS", 0)
    table.open()
    if closed_by_the_gm:
        table.link.toggle()
    table.link.close()
    table.link = CockpitLink(table.bridge, table.window)
    qtbot.wait(30)
    assert table.link.is_open is not closed_by_the_gm


def test_a_name_that_is_not_on_the_map_leaves_the_view_where_it_was(table, qtbot):
    table.open()
    table.run("Let the players browse")
    camera = table.cockpit.browser.camera
    qtbot.keyClicks(table.cockpit, "backyard")
    assert (table.cockpit.browser.camera, table.cockpit.browser.chosen) == (camera, None)


def test_the_gm_is_told_when_there_are_no_odds_to_show(table, qtbot):
    with qtbot.waitSignal(table.bridge.told, check_params_cb=lambda text: "No odds" in text, timeout=100):
        table.run("Show the players the odds")
