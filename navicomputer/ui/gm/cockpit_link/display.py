"""The cockpit's window: opening it, closing it, and following its monitor as that comes and goes."""

import ctypes
from collections.abc import Callable
from threading import Event, Thread
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from navicomputer.engine.crew.view import PlayerView
from navicomputer.table.timeline import Timeline
from navicomputer.ui.cockpit.sound import Speaker
from navicomputer.ui.gm.cockpit_link.desktop import apart_from, fill, is_mirrored
from navicomputer.ui.gm.cockpit_link.lights import Lights
from navicomputer.ui.gm.cockpit_link.monitors import MonitorGuard, Preferences, keep_off_players_monitor, players_screen
from navicomputer.ui.gm.cockpit_link.punch_key import SPARE_KEYS
from navicomputer.ui.style import application

_RESET_SECONDS = 1
_XCB_SCREEN_SAVER_RESET = 0
if TYPE_CHECKING:
    from navicomputer.ui.cockpit.window import Cockpit

RETURN_MS = 300
"""The GM screen comes up first."""


class KeepAwake(QObject):
    """The waiting is done in a thread, because a desktop may take seconds to answer."""

    def __init__(self, wanted: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self._wanted = wanted
        self._released: Event | None = None

    def refresh(self) -> None:
        platform = QGuiApplication.platformName()
        wanted = self._wanted() and platform != "offscreen"
        if wanted and self._released is None:
            self._released = Event()
            Thread(target=_hold, args=(self._released, platform == "xcb"), name="keep awake", daemon=True).start()
        elif not wanted and self._released is not None:
            self._released.set()
            self._released = None


def _hold(released: Event, on_x: bool) -> None:
    from wakepy import keep

    # A plain X server has no desktop to ask, and has a screen saver of its own.
    with keep.presenting(on_fail="pass"):
        if on_x:
            _reset_x_screen_saver_until(released)
        released.wait()


def _reset_x_screen_saver_until(released: Event) -> None:
    """It changes no setting, so a crash leaves nothing to put back."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    while not released.is_set():
        xcb.xcb_force_screen_saver(connection, _XCB_SCREEN_SAVER_RESET)
        xcb.xcb_flush(connection)
        released.wait(_RESET_SECONDS)
    xcb.xcb_disconnect(connection)


class Display(QObject):
    changed = Signal()
    intended = Signal(object)

    def __init__(self, timeline: Timeline, window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self.timeline, self.speaker = timeline, Speaker(self)
        self._window: QWidget | None = window
        """None between campaigns."""
        self.preferences = Preferences.load()
        self.lights = Lights(timeline, lambda: self.preferences.reduced_motion, self)
        self.cockpit: Cockpit | None = None
        """While it is open. Each opening has a new one, which costs nothing while the cockpit is closed."""
        self.frozen_view: PlayerView | None = None
        """It is handed to the next campaign's table."""
        self.waiting = False
        """Its monitor was unplugged, or began to mirror the GM's."""
        self._monitor: str | None = None
        """The one that it fills."""
        self._monitor_guard = MonitorGuard(self, lambda window: window is self.cockpit)
        self.changed.connect(KeepAwake(lambda: self.cockpit is not None, self).refresh)
        application().screenAdded.connect(self._plugged_in)
        application().screenRemoved.connect(self._unplugged)
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._rearranged)
        self._returning = QTimer(self)
        self._returning.setSingleShot(True)
        self._returning.timeout.connect(self.open)
        if self.preferences.left_open and players_screen(self.preferences):
            self._returning.start(RETURN_MS)

    @classmethod
    def left_covered(cls) -> "Display | None":
        """One that has outlasted its campaign."""
        return application().findChild(cls)

    def serve(self, window: QWidget, parent: QObject) -> None:
        self._window = window
        self.setParent(parent)
        self.lights.reopen()

    @property
    def covered(self) -> bool:
        return self.frozen_view is not None or self.timeline.view.staging.blacked_out

    @property
    def returning(self) -> bool:
        """It is about to open by itself."""
        return self._returning.isActive()

    @property
    def mirrored(self) -> bool:
        return is_mirrored(self._gms_screen)

    def note_cover(self, frozen_view: PlayerView | None) -> None:
        self.frozen_view = frozen_view
        if self.cockpit:
            self.cockpit.frozen = frozen_view is not None
        if self.covered != self.preferences.covered:
            self._keep(covered=self.covered)

    def open(self) -> None:
        self._shut()
        preferences, spares = self.preferences, apart_from(self._gms_screen)
        if not preferences.windowed and not players_screen(preferences) and spares:
            # Only the first choice is made for the GM: a strange monitor may be one that the GM is using.
            self.preferences = preferences.but(monitor=preferences.monitor or spares[0].name())
        self._keep(left_open=True)
        self.cockpit, self.waiting = self._build(), False
        if screen := players_screen(self.preferences):
            self._fill(self.cockpit, screen)
        else:
            self.cockpit.setScreen(self._gms_screen)
            room = self._gms_screen.availableSize()
            self.cockpit.resize(min(1280, room.width() * 3 // 4), min(720, room.width() * 27 // 64))
            self.cockpit.show()
        self.changed.emit()

    def close(self) -> None:
        # With no campaign open, it is being closed because the program is ending.
        if self._window:
            self._keep(left_open=False)
        else:
            self.lights.close()
        self._put_away()

    def leave_campaign(self) -> None:
        """Covered, it stays as it is. Otherwise, if it filled its own monitor, it comes back with the next campaign."""
        if self.covered:
            self._window = None
            self.setParent(application())
        else:
            self.lights.close()
            self._put_away()

    def _put_away(self) -> None:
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
            self._apply_style(self.cockpit)
        self.changed.emit()

    @property
    def _gms_screen(self) -> QScreen:
        return self._window.screen() if self._window else QGuiApplication.primaryScreen()

    def _gms_windows(self) -> list[QWidget]:
        return [each for each in application().topLevelWidgets() if each.isVisible() and each is not self.cockpit]

    def _keep(self, **changes: object) -> None:
        self.preferences = self.preferences.but(**changes)
        self.preferences.save()

    def _build(self) -> "Cockpit":
        from navicomputer.ui.cockpit.window import Cockpit

        cockpit = Cockpit(self.timeline, self.preferences.style)
        cockpit.intended.connect(self.intended)
        cockpit.frozen = self.frozen_view is not None
        cockpit.closed.connect(self.close)
        self._apply_style(cockpit)
        return cockpit

    def _apply_style(self, cockpit: "Cockpit") -> None:
        cockpit.look, cockpit.punch_key = self.preferences.style, SPARE_KEYS[self.preferences.punch_key]
        cockpit.update()

    def _fill(self, cockpit: "Cockpit", screen: QScreen) -> None:
        self._monitor = screen.name()
        for window in self._gms_windows():
            keep_off_players_monitor(window)
        application().installEventFilter(self._monitor_guard)
        fill(cockpit, screen)

    def _shut(self) -> None:
        self._returning.stop()
        cockpit, self.cockpit, self._monitor = self.cockpit, None, None
        if cockpit:
            application().removeEventFilter(self._monitor_guard)
            cockpit.hide()
            cockpit.deleteLater()

    def _plugged_in(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._rearranged)
        if screen is players_screen(self.preferences) and (self.waiting or self.cockpit):
            self.open()
        else:
            self._rearranged()

    def _rearranged(self) -> None:
        theirs = players_screen(self.preferences)
        if (self._monitor or self.waiting) and not theirs and len(QGuiApplication.screens()) > 1:
            self._wait()
        elif theirs and (self.waiting or (self._monitor and self.cockpit and not self.cockpit.isFullScreen())):
            # A window that only covers its monitor doesn't follow it by itself.
            self.open()

    def _wait(self) -> None:
        self._shut()
        self.waiting = True
        self.changed.emit()

    def _unplugged(self, screen: QScreen) -> None:
        """Qt is about to move that monitor's windows to another."""
        if screen.name() == self._monitor:
            self._wait()
        elif self._monitor and len(QGuiApplication.screens()) < 2:
            for window in self._gms_windows():
                if window.parentWidget() is None:
                    window.showMinimized()
