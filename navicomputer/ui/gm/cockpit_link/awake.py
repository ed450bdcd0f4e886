"""Keeps the screen saver off the cockpit, which nobody touches for hours."""

import ctypes
from collections.abc import Callable
from threading import Event, Thread

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

_RESET_SECONDS = 1
_XCB_SCREEN_SAVER_RESET = 0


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
