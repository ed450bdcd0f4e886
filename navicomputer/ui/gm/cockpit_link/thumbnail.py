"""What the players see, small. It is drawn a moment after a change, so that no action of the GM's waits for it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from navicomputer.table.timeline import Timeline
from navicomputer.ui.gm.cockpit_link.display import Display
from navicomputer.ui.widgets.task import Task

if TYPE_CHECKING:
    from navicomputer.ui.cockpit.picture import Picture

_LIVELY_MS, _RESTING_MS = 125, 1000
_USUAL_SHAPE = QSize(16, 9)
_FINENESS = 2
"""It is drawn this much larger and shrunk, which keeps thin lines and small letters in proportion."""


class Thumbnail(QWidget):
    """Live while the cockpit is open. While it is closed, a dimmed still of what it would show."""

    def __init__(self, display: Display) -> None:
        super().__init__()
        self._display = display
        self._picture: Picture | None = None
        self._image = QImage()
        self._stale = True
        self._task, self._rest = Task(self), QTimer(self)
        self._rest.setSingleShot(True)
        self._rest.timeout.connect(self.follow)
        self.setAccessibleName("What the players see")
        self.setMinimumSize(128, 72)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def follow(self) -> None:
        self._stale = True
        # The first drawing waits for the first paint, so the GM screen is up before the drawing code is read.
        if self.isVisible() and not self._image.isNull():
            self._redraw_soon()

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRect(self.rect().topLeft(), self._fitted)
        frame.moveCenter(self.rect().center())
        if self._stale or self._image.size() != frame.size() * self.devicePixelRatioF():
            self._redraw_soon()
        with QPainter(self) as painter:
            painter.setOpacity(1 if self._display.cockpit else 0.6)
            painter.drawImage(frame, self._image)

    def _redraw_soon(self) -> None:
        """The GM's own screen is painted first."""
        if not self._task.busy:
            self._task.start(self._redraw(), after_ms=_LIVELY_MS)

    @property
    def _fitted(self) -> QSize:
        cockpit = self._display.cockpit
        return (cockpit.size() if cockpit else _USUAL_SHAPE).scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)

    def _redraw(self) -> Iterator[None]:
        if self._picture is None:
            from navicomputer.ui.cockpit.picture import Picture

            self._picture = Picture()
            yield
        cockpit, size, ratio = self._display.cockpit, self._fitted, self.devicePixelRatioF()
        live = self._display.timeline
        moment = (live if cockpit else Timeline.fixed_at(live.view, live.picture)).moment()
        style, browser = self._display.preferences.style, cockpit.browser if cockpit else None
        image = QImage(size * max(_FINENESS, ratio), QImage.Format.Format_RGB32)
        yield from self._picture.prepare_place(image.size(), style, moment.view)
        with QPainter(image) as painter:
            self._picture.paint(painter, image.size(), moment, style, browser)
        self._image, self._stale = image.scaled(size * ratio, mode=Qt.TransformationMode.SmoothTransformation), False
        self.update()
        if cockpit:
            self._rest.start(0 if moment.lively or browser else _RESTING_MS)
