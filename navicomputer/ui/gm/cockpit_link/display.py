"""The cockpit's window: opening it, closing it, and following its monitor as that comes and goes."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from navicomputer.ui.cockpit.stage import Stage
from navicomputer.ui.gm.cockpit_link.lever import SPARE_KEYS
from navicomputer.ui.gm.cockpit_link.monitors import Doorman, keep_off_players_monitor, players_screen, spare_screen
from navicomputer.ui.gm.cockpit_link.preferences import Preferences
from navicomputer.ui.style import application

if TYPE_CHECKING:
    from navicomputer.ui.cockpit.window import Cockpit

_RETURN_MS = 300
"""The GM screen comes up first."""


class Display(QObject):
    changed = Signal()
    punched = Signal()
    proposed = Signal(int)

    def __init__(self, stage: Stage, window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self.stage, self._window = stage, window
        self.preferences = Preferences.load()
        self.cockpit: Cockpit | None = None
        """While it is open. Each opening has a new one, which costs nothing while the cockpit is closed."""
        self.waiting = False
        """Its monitor was unplugged."""
        self._monitor: str | None = None
        """The one that it fills."""
        self._doorman = Doorman(self, lambda window: window is self.cockpit)
        application().screenAdded.connect(self._plugged_in)
        application().screenRemoved.connect(self._unplugged)
        self._returning = QTimer(self)
        self._returning.setSingleShot(True)
        self._returning.timeout.connect(self.open)
        if self.preferences.left_open and players_screen(self.preferences):
            self._returning.start(_RETURN_MS)

    def open(self) -> None:
        self._shut()
        preferences = self.preferences
        if not preferences.windowed and not players_screen(preferences) and (spare := spare_screen(self._window)):
            # Only the first choice is made for the GM: a strange monitor may be one that the GM is using.
            self.preferences = preferences.but(monitor=preferences.monitor or spare.name())
        self._keep(left_open=True)
        self.cockpit, self.waiting = self._build(), False
        if screen := players_screen(self.preferences):
            self._fill(self.cockpit, screen)
        else:
            self.cockpit.setScreen(self._window.screen())
            room = self._window.screen().availableSize()
            self.cockpit.resize(min(1280, room.width() * 3 // 4), min(720, room.width() * 27 // 64))
            self.cockpit.show()
        self.changed.emit()

    def close(self) -> None:
        self._keep(left_open=False)
        self.put_away()

    def put_away(self) -> None:
        """With the GM's window. If it filled its own monitor, it comes back with the next campaign."""
        self._shut()
        self.waiting = False
        self.changed.emit()

    def prefer(self, **changes: object) -> None:
        old = self.preferences
        self._keep(**changes)
        moved = (old.monitor, old.windowed) != (self.preferences.monitor, self.preferences.windowed)
        if moved and (self.cockpit or self.waiting):
            self.open()
        elif self.cockpit:
            self._dress(self.cockpit)
        self.changed.emit()

    def _keep(self, **changes: object) -> None:
        self.preferences = self.preferences.but(**changes)
        self.preferences.save()

    def _build(self) -> "Cockpit":
        from navicomputer.ui.cockpit.window import Cockpit

        cockpit = Cockpit(self.stage, self.preferences.style)
        cockpit.punched.connect(self.punched)
        cockpit.proposed.connect(self.proposed)
        cockpit.closed.connect(self.close)
        self._dress(cockpit)
        return cockpit

    def _dress(self, cockpit: "Cockpit") -> None:
        cockpit.look, cockpit.punch_key = self.preferences.style, SPARE_KEYS[self.preferences.punch_key]
        cockpit.update()

    def _fill(self, cockpit: "Cockpit", screen: QScreen) -> None:
        self._monitor = screen.name()
        for window in application().topLevelWidgets():
            if window.isVisible():
                keep_off_players_monitor(window)
        application().installEventFilter(self._doorman)
        cockpit.setWindowFlag(Qt.WindowType.FramelessWindowHint)
        cockpit.setScreen(screen)
        cockpit.setGeometry(screen.geometry())
        cockpit.setWindowState(Qt.WindowState.WindowFullScreen)
        # `showFullScreen` would take the keyboard from the GM.
        cockpit.show()

    def _shut(self) -> None:
        self._returning.stop()
        cockpit, self.cockpit, self._monitor = self.cockpit, None, None
        if cockpit:
            application().removeEventFilter(self._doorman)
            cockpit.hide()
            cockpit.deleteLater()

    def _plugged_in(self, screen: QScreen) -> None:
        if screen is players_screen(self.preferences) and (self.waiting or self.cockpit):
            self.open()

    def _unplugged(self, screen: QScreen) -> None:
        """Qt is about to move that monitor's windows to another."""
        if screen.name() == self._monitor:
            self._shut()
            self.waiting = True
            self.changed.emit()
        elif self._monitor and len(QGuiApplication.screens()) < 2:
            self._window.showMinimized()
