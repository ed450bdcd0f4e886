"""What differs from one desktop to the next: how screens are measured, mirrored and filled."""

import ctypes
import struct
import sys

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

_QDC_ONLY_ACTIVE_PATHS, _SOURCE_MODE = 2, 1
_PATH = struct.Struct("<12s60x")
"""DISPLAYCONFIG_PATH_INFO: its source's adapter and id."""
_MODE = struct.Struct("<I24x8s28x")
"""DISPLAYCONFIG_MODE_INFO: its type, and a source's place on the desktop."""
_MOST_DISPLAYS = 32


def platform() -> str:
    return QGuiApplication.platformName()


def places_windows() -> bool:
    """Wayland tells a program nothing of where its windows are, and lets it move none."""
    return not platform().startswith("wayland")


def on_the_desktop(area: QRect, screen: QScreen) -> QRect:
    """An area that begins on that screen, in units that all screens share.

    Qt scales each screen about its own corner, which leaves gaps between screens. macOS and Wayland leave none.
    """
    ratio = screen.devicePixelRatio() if places_windows() and platform() != "cocoa" else 1.0
    corner = screen.geometry().topLeft()
    return QRect(corner + (area.topLeft() - corner) * ratio, area.size() * ratio)


def shows_on(area: QRect, screen: QScreen, border: int = 4) -> bool:
    """`area` is on the desktop. Rounding, or a maximised window's border, may hang a little over a screen's edge."""
    return area.intersects(on_the_desktop(screen.geometry(), screen).adjusted(border, border, -border, -border))


def apart_from(screen: QScreen) -> list[QScreen]:
    """The screens that show no part of that one's picture."""
    area = on_the_desktop(screen.geometry(), screen)
    return [other for other in QGuiApplication.screens() if not shows_on(area, other)]


def is_mirrored(screen: QScreen) -> bool:
    return len(apart_from(screen)) < len(QGuiApplication.screens()) - 1 or _system_mirrors()


def _system_mirrors() -> bool:
    """Windows and macOS give Qt a single screen for displays that mirror each other."""
    if sys.platform == "win32" and platform() == "windows":
        return _windows_mirrors(ctypes.windll.user32)
    if sys.platform == "darwin" and platform() == "cocoa":
        graphics = ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")
        displays, count = (ctypes.c_uint32 * _MOST_DISPLAYS)(), ctypes.c_uint32()
        graphics.CGGetOnlineDisplayList(_MOST_DISPLAYS, displays, ctypes.byref(count))
        return any(graphics.CGDisplayIsInMirrorSet(display) for display in displays[: count.value])
    return False


def _windows_mirrors(user32: ctypes.CDLL) -> bool:
    """Two monitors share a source. On different graphics adapters they have one each, at the same place."""
    path_count, mode_count = ctypes.c_uint32(), ctypes.c_uint32()
    user32.GetDisplayConfigBufferSizes(_QDC_ONLY_ACTIVE_PATHS, ctypes.byref(path_count), ctypes.byref(mode_count))
    paths = ctypes.create_string_buffer(path_count.value * _PATH.size)
    modes = ctypes.create_string_buffer(mode_count.value * _MODE.size)
    failed = user32.QueryDisplayConfig(
        _QDC_ONLY_ACTIVE_PATHS, ctypes.byref(path_count), paths, ctypes.byref(mode_count), modes, None
    )
    if failed:
        return False
    sources = list(_PATH.iter_unpack(paths.raw))[: path_count.value]
    places = [place for kind, place in list(_MODE.iter_unpack(modes.raw))[: mode_count.value] if kind == _SOURCE_MODE]
    return len(set(sources)) < len(sources) or len(set(places)) < len(places)


def fill(window: QWidget, screen: QScreen) -> None:
    window.setWindowFlag(Qt.WindowType.FramelessWindowHint)
    if platform() == "cocoa":
        # Full screen there takes a Space of its own, which can blank every other display.
        window.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint)
        window.setWindowFlag(Qt.WindowType.NoDropShadowWindowHint)
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    if platform() != "cocoa":
        window.setWindowState(Qt.WindowState.WindowFullScreen)
    # `showFullScreen` would take the keyboard from the GM.
    window.show()
