"""What differs on a Mac, as far as it can be tried elsewhere. There, Qt's Ctrl is ⌘ and its Meta is ⌃."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenuBar

from navicomputer.storage.campaigns import create_campaign
from navicomputer.ui.gm.commands import command
from navicomputer.ui.widgets.controls import is_for_the_window
from navicomputer.ui.widgets.editors import Number
from tests.support import start, world_for
from tests.ui.hands import dialog_of, press, type_in


@pytest.fixture
def window(monkeypatch, screen_for):
    monkeypatch.setattr(command, "ON_A_MAC", True)
    return screen_for(start(world_for("d20")))


def test_the_menu_bar_with_the_clock_and_undo_stays_in_the_window(monkeypatch, screen_for):
    native = [True]
    monkeypatch.setattr(QMenuBar, "setNativeMenuBar", lambda _, wanted: native.append(wanted))
    window = screen_for(start(world_for("d20")))
    assert not native[-1]
    assert window.clock.isVisible()


def test_no_keys_clash_or_belong_to_the_system_and_none_needs_fn(window):
    bound = [[keys.toString() for keys in each.keys] for each in window.commands if each.shortcut]
    every = [name for names in bound for name in names]
    assert len(every) == len(set(every))
    assert not set(every) & {"Ctrl+H", "Ctrl+Alt+H", "Ctrl+Space", *(f"Ctrl+Shift+{digit}" for digit in "3456")}
    assert all(any("Ctrl" in name for name in names) for names in bound)


def test_the_second_keys_work_beside_the_first(window):
    press("Ctrl+6")
    assert window.bridge.table.staging.blacked_out
    press("F6")
    assert not window.bridge.table.staging.blacked_out
    press("Ctrl+Meta+6")
    assert window.cockpit.display.preferences.muted
    press("Ctrl+Meta+H")
    assert "Hangar" in dialog_of(window).windowTitle()


def test_the_second_key_blacks_out_from_a_dialog_too(window, qtbot):
    press("Ctrl+K")
    qtbot.waitUntil(dialog_of(window).isActiveWindow)
    press("Ctrl+6")
    assert window.bridge.table.staging.blacked_out


def test_command_right_moves_the_cursor_while_typing_and_skips_the_flight_otherwise(qapp):
    class MacKeys(QKeyEvent):
        def matches(self, standard):
            return standard is QKeySequence.StandardKey.MoveToEndOfLine

    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.KeypadModifier
    event = MacKeys(QEvent.Type.ShortcutOverride, Qt.Key.Key_Right, held)
    assert not is_for_the_window(event, typed_in=True)
    assert is_for_the_window(event, typed_in=False)


def test_nor_does_it_skip_the_flight_while_a_number_is_typed(qtbot):
    number, skips = Number(0, 999, "Days"), []
    qtbot.addWidget(number)
    QShortcut(QKeySequence("Ctrl+Right"), number).activated.connect(lambda: skips.append(True))
    number.show()
    qtbot.waitUntil(number.hasFocus)
    press("Ctrl+Right")
    assert len(skips) == 1
    type_in("12", number)
    press("Ctrl+Right")
    assert len(skips) == 1


FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from navicomputer.ui.gm.shell import launch

def start(switcher, path):
    switcher.welcome()
    app = launch.application()
    for file in sys.argv[1:]:
        app.sendEvent(app, QFileOpenEvent(file))
    def look():
        if hasattr(switcher.window, "bridge"):
            print(switcher.window.bridge.campaign.archive.path.name)
            app.quit()
        else:
            QTimer.singleShot(1, look)
    QTimer.singleShot(0, look)
    QTimer.singleShot(20_000, app.quit)

launch.WindowSwitcher.start = start
launch.launch(None)
"""


def test_a_campaign_handed_over_by_the_finder_opens(tmp_path):
    path = tmp_path / "Kessel run.navi"
    create_campaign(path, world_for("d20")).close()
    done = subprocess.run([sys.executable, "-c", FINDER, path, __file__], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "Kessel run.navi\n"), done.stderr
