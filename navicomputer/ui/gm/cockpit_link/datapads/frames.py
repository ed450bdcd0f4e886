"""The cockpit's frames as JPEG files, painted only when a browser is waiting for one."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QBuffer, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter

from navicomputer.ui.cockpit.instruments.browser import Browser
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.cockpit.scenery.places.gallery import sights_to_come
from navicomputer.ui.gm.cockpit_link.display import Display
from navicomputer.ui.widgets.task import Task

SIZE = QSize(1280, 720)
_LIVELY, _RESTING = 0.045, 0.1
"""The least time between frames, in seconds."""
_QUALITY = 75


class Frames(QObject):
    def __init__(self, display: Display, parent: QObject) -> None:
        super().__init__(parent)
        self.deliver: Callable[[bytes], None] = lambda jpeg: None
        self._display, self._picture, self._baking = display, Picture(live=True), Task(self)
        self._browser: Browser | None = None
        self._not_before = 0.0
        # Qt leaves Python free while it encodes, so this thread slows no frame.
        self._encoder = ThreadPoolExecutor(1, "frames")
        self._next = QTimer(self)
        self._next.setSingleShot(True)
        self._next.setTimerType(Qt.TimerType.PreciseTimer)
        self._next.timeout.connect(self._paint)

    def want(self) -> None:
        if not self._next.isActive():
            self._next.start(max(0, round((self._not_before - time.monotonic()) * 1000)))

    def stop(self) -> None:
        self._next.stop()
        self._baking.stop()
        self._encoder.shutdown()

    def _paint(self) -> None:
        moment, cockpit, style = self._display.timeline.moment(), self._display.cockpit, self._display.preferences.style
        is_lively = moment.lively or self._picture.gallery.is_changing(moment.seconds)
        self._not_before = time.monotonic() + (_LIVELY if is_lively else _RESTING)
        sights = sights_to_come(moment.view)
        self._baking.follow((style, sights), lambda: self._picture.prepare(SIZE, 1, style, sights))
        self._browser = cockpit.browser if cockpit else Browser.following(moment.view, self._browser)
        image = QImage(SIZE, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            self._picture.paint(painter, SIZE, moment, style, self._browser)
        self._encoder.submit(self._encode, image)

    def _encode(self, image: QImage) -> None:
        file = QBuffer()
        image.save(file, "JPEG", _QUALITY)  # type: ignore[call-overload]
        self.deliver(bytes(file.data().data()))
