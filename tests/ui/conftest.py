import pytest
import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.cockpit_link.display import Display
from navicomputer.ui.gm.shell.launch import WindowSwitcher
from navicomputer.ui.gm.shell.window import GmWindow
from navicomputer.ui.style import application
from tests.support import OPEN_CAMPAIGNS, Wall


@pytest.fixture(scope="session")
def qapp():
    return application()


@pytest.fixture(autouse=True)
def no_cockpit_left_covered():
    """One that is blacked out or frozen would otherwise wait for the next test's campaign."""
    yield
    while QCoreApplication.instance() and (display := Display.left_covered()):
        display.close()
        shiboken6.delete(display)


@pytest.fixture
def screen_for(qtbot):
    """Opens the GM screen on a campaign. Its wall clock is `window.bridge.pace.wall`."""
    windows = []

    def open_screen(campaign):
        if campaign not in OPEN_CAMPAIGNS:
            OPEN_CAMPAIGNS.append(campaign)
        windows.append(GmWindow(Bridge(campaign, wall=Wall())))
        windows[-1].show()
        (windows[-1].strip.dialog or windows[-1]).activateWindow()
        qtbot.waitUntil(lambda: application().activeWindow() is not None)
        return windows[-1]

    yield open_screen
    for window in windows:
        window.cockpit.close()
        shiboken6.delete(window)


@pytest.fixture
def start_program(qtbot):
    """Starts the program as `navicomputer [CAMPAIGN]` does."""
    switchers = []

    def start(path=None):
        switchers.append(WindowSwitcher())
        switchers[-1].start(path)
        qtbot.waitUntil(lambda: application().activeWindow() is not None)
        return switchers[-1]

    yield start
    for switcher in switchers:
        if switcher.window.isVisible():
            switcher.window.close()
        switcher.window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
