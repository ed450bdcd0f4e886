"""What the players see, small."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from navicomputer.engine.view import PlayerView
from navicomputer.ui.cockpit.stage import Stage
from navicomputer.ui.gm.cockpit_link.display import Display
from navicomputer.ui.widgets.chore import Chore

if TYPE_CHECKING:
    from navicomputer.ui.cockpit.picture import Picture

_LIVELY_MS, _RESTING_MS = 100, 1000
_USUAL_SHAPE = QSize(16, 9)
_FINENESS = 2
"""It is drawn this much larger and shrunk, which keeps thin lines and small letters in proportion."""


class Thumbnail(QWidget):
    """Live while the cockpit is open. While it is closed, a dimmed still of what it would show."""

    def __init__(self, display: Display, view: PlayerView) -> None:
        super().__init__()
        self._display, self._view = display, view
        self._picture: Picture | None = None
        self._frames = QTimer(self)
        self._frames.setSingleShot(True)
        self._frames.timeout.connect(self.update)
        self.setAccessibleName("What the players see")
        self.setMinimumSize(128, 72)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        Chore(self).start(self._load())

    def follow(self, view: PlayerView) -> None:
        self._view = view
        self.update()

    def _load(self) -> Iterator[None]:
        """The GM screen is up before the drawing code is read."""
        yield
        from navicomputer.ui.cockpit.picture import Picture

        self._picture = Picture()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None:
            return
        cockpit, ratio = self._display.cockpit, self.devicePixelRatioF()
        size = (cockpit.size() if cockpit else _USUAL_SHAPE).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        moment = (self._display.stage if cockpit else Stage.still(self._view)).moment()
        image = QImage(size * max(_FINENESS, ratio), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            style, browser = self._display.preferences.style, cockpit.browser if cockpit else None
            self._picture.paint(painter, image.size(), moment, style, browser)
        image = image.scaled(size * ratio, mode=Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        with QPainter(self) as painter:
            painter.setOpacity(1 if cockpit else 0.6)
            painter.drawImage((self.width() - size.width()) // 2, (self.height() - size.height()) // 2, image)
        if cockpit:
            self._frames.start(_LIVELY_MS if moment.lively or browser else _RESTING_MS)
