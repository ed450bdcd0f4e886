"""Keeps the GM's windows and the players' on their own monitors.

A monitor is remembered by its name, because a `QScreen` is deleted when it is unplugged.
"""

from collections.abc import Callable

from pydantic import Field, field_validator
from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QDialog, QWidget

from navicomputer.ui.cockpit.drawing.themes import THEMES, USUAL_THEME, Style
from navicomputer.ui.gm.cockpit_link.desktop import apart_from, on_the_desktop, places_windows, shows_on
from navicomputer.ui.gm.cockpit_link.punch_key import SPARE_KEYS
from navicomputer.ui.settings import Remembered

_USUAL_PUNCH = "F12"
_FILLING = Qt.WindowState.WindowMaximized | Qt.WindowState.WindowFullScreen
_ARRIVALS = (QEvent.Type.Show, QEvent.Type.Move, QEvent.Type.Resize)
_TITLE_BAR = 40


class Preferences(Remembered):
    KEY = "cockpit/preferences"

    monitor: str = ""
    """The players' monitor, by name. Until there is one, any second monitor is taken."""
    windowed: bool = False
    """An ordinary window, however many monitors there are."""
    left_open: bool = False
    """The GM has not closed it since it last opened."""
    covered: bool = False
    """It was blacked out or frozen when last seen."""
    theme: str = USUAL_THEME
    reduced_motion: bool = False
    volume: int = Field(default=70, ge=0, le=100)
    muted: bool = False
    punch_key: str = _USUAL_PUNCH

    @field_validator("theme")
    @classmethod
    def _shipped(cls, theme: str) -> str:
        return theme if theme in THEMES else USUAL_THEME

    @field_validator("punch_key")
    @classmethod
    def _spare(cls, key: str) -> str:
        return key if key in SPARE_KEYS else _USUAL_PUNCH

    @property
    def style(self) -> Style:
        return Style(self.theme, self.reduced_motion)


def players_screen(preferences: Preferences) -> QScreen | None:
    """The remembered monitor, if it is plugged in and the GM has another that doesn't mirror it."""
    named = (screen for screen in QGuiApplication.screens() if screen.name() == preferences.monitor)
    return None if preferences.windowed else next(filter(apart_from, named), None)


def keep_off_players_monitor(window: QWidget) -> None:
    """Call it on a window of the GM's after restoring its geometry and before showing it."""
    theirs = players_screen(Preferences.load())
    if theirs is None or not places_windows():
        return
    # A window that has not been given a place would be put wherever the desktop likes.
    placed = window.isVisible() or window.testAttribute(Qt.WidgetAttribute.WA_Moved)
    if placed and not _shows_on(window, theirs):
        return
    parent = window.parentWidget()
    usual, others = (parent or window).screen(), apart_from(theirs)
    ours = usual if usual in others else others[0]
    room, state = ours.availableGeometry(), window.windowState()
    if window.isVisible() and state & _FILLING:
        window.setWindowState(state & ~_FILLING)
    if window.windowType() in (Qt.WindowType.Window, Qt.WindowType.Dialog):
        room.adjust(0, _TITLE_BAR, 0, 0)
    place = QRect(window.geometry().topLeft(), window.size().boundedTo(room.size()))
    if not placed or isinstance(window, QDialog):
        place.moveCenter(parent.window().geometry().center() if parent else room.center())
    place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
    place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
    if not window.isVisible():
        window.setScreen(ours)
    window.setGeometry(place)
    window.setWindowState(state)


def _shows_on(window: QWidget, screen: QScreen) -> bool:
    area = window.geometry()
    return shows_on(on_the_desktop(area, QGuiApplication.screenAt(area.topLeft()) or window.screen()), screen)


class MonitorGuard(QObject):
    """An application's event filter. It moves away any window of the GM's that opens or strays on their monitor."""

    def __init__(self, parent: QObject, is_cockpit: Callable[[QObject], bool]) -> None:
        super().__init__(parent)
        self._is_cockpit = is_cockpit

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind not in _ARRIVALS or not isinstance(watched, QWidget):
            return False
        if watched.isWindow() and not self._is_cockpit(watched):
            if kind is QEvent.Type.Show:
                keep_off_players_monitor(watched)
            elif watched.isVisible():
                # Moving it from inside its own move would confuse the window manager.
                QTimer.singleShot(0, watched, lambda: keep_off_players_monitor(watched))
        return False
