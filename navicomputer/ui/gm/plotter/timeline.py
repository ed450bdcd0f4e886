"""The picture of what is ahead: the jump to scale, over a list in order of time."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QLinearGradient,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from navicomputer.engine.model.settled import Verdict
from navicomputer.engine.story.ahead import Mark, Sort
from navicomputer.gametime import duration
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import tooltip, write

TRACK = 34
_ABOVE_THE_DATE, _LEAST_ROWS = 19, 2
_SPINE, _INSET = 74, 9
_COLOURS = {
    Sort.EVENT: theme.SECRET,
    Sort.MISHAP: theme.BAD,
    Sort.SHIP: theme.SECRET,
    Sort.DATA: theme.DIM,
    Sort.ARRIVAL: theme.ACCENT,
    Sort.DEADLINE: theme.WARN,
}
_SHAPES = {
    Sort.EVENT: ((0, -6), (6, 0), (0, 6), (-6, 0)),
    Sort.MISHAP: ((0, -6), (6, 5), (-6, 5)),
    Sort.SHIP: ((6, 0), (-5, -5), (-2, 0), (-5, 5)),
    Sort.DEADLINE: ((-5, -6), (5, -6), (-5, 6), (5, 6)),
}


def _is_waved_off(mark: Mark) -> bool:
    return bool(mark.foreseen and mark.foreseen.settled and mark.foreseen.settled.verdict is Verdict.WAVED_OFF)


def _colour(mark: Mark) -> str:
    return theme.FAINT if _is_waved_off(mark) else theme.BAD if mark.late else _COLOURS[mark.sort]


def _paint_shape(painter: QPainter, sort: Sort, spot: QPointF, colour: str, hollow: bool = False) -> None:
    painter.setPen(QPen(QColor(colour), 1.4))
    painter.setBrush(QColor(theme.PANEL if hollow else colour))
    if sort in _SHAPES:
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _SHAPES[sort]]).translated(spot))
    else:
        radius = 5.5 if sort is Sort.ARRIVAL else 3
        painter.drawEllipse(spot, radius, radius)


def _paint_mark(painter: QPainter, mark: Mark, spot: QPointF) -> None:
    """One that is not known to be settled is hollow."""
    asks = mark.sort in (Sort.EVENT, Sort.MISHAP) and not (mark.foreseen and mark.foreseen.settled)
    _paint_shape(painter, mark.sort, spot, _colour(mark), hollow=asks)


def _is_pressing(mark: Mark) -> bool:
    return mark.late or mark.sort in (Sort.ARRIVAL, Sort.MISHAP)


class Timeline(QWidget):
    """The track has every mark. The list has as many as there is room for, until it is unfolded."""

    fitted = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._span = bridge, (0, 1)
        self.marks: Sequence[Mark] = ()
        self.listed: Sequence[Mark] = ()
        self.chosen, self.row, self.unfolded = 0, 38, False
        self.setAccessibleName("Ahead")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        bridge.ticked.connect(self._tick)

    def show_marks(self, marks: Sequence[Mark], span: tuple[int, int]) -> None:
        self.marks, self._span = marks, span
        self._fit()
        self.setAccessibleDescription("; ".join(f"{mark.name}, {self._when(mark)}" for mark in marks))

    def fold(self) -> None:
        self.unfolded = not self.unfolded
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The rows are as high as the longest date needs."""
        metrics, room = QFontMetrics(theme.text_font(11)), QRect(0, 0, max(1, self.width() - _SPINE - 14), 0)
        heights = (metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, self._when(m)).height() for m in self.marks)
        self.row = _ABOVE_THE_DATE + max(heights, default=0) + 5
        marks = self.marks
        self.setMaximumHeight(TRACK + self.row * len(marks))
        self.setMinimumHeight(TRACK + self.row * (len(marks) if self.unfolded else min(len(marks), _LEAST_ROWS)))
        by_need = sorted(range(len(marks)), key=lambda index: index > 0 and not _is_pressing(marks[index]))
        self.listed = [marks[index] for index in sorted(by_need[: (self.height() - TRACK) // self.row])]
        self.chosen = min(self.chosen, max(0, len(self.listed) - 1))
        self.update()
        self.fitted.emit()

    def _tick(self) -> None:
        """Only the track and the times left change with the clock."""
        self.update(0, 0, self.width(), TRACK)
        self.update(0, 0, _SPINE - 10, self.height())

    def mark_at(self, spot: QPointF) -> Mark | None:
        if spot.y() >= TRACK:
            return next(iter(self.listed[int(spot.y() - TRACK) // self.row :]), None)
        return next((m for m in self.marks if m.at <= self._span[1] and abs(self._x(m.at) - spot.x()) < 6), None)

    def time_at(self, spot: QPointF) -> int:
        if spot.y() >= TRACK and (mark := self.mark_at(spot)):
            return mark.at
        (start, end), share = self._span, (spot.x() - _INSET) / (self.width() - 2 * _INSET)
        return round(start + (end - start) * min(1.0, max(0.0, share)))

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            mark = self.mark_at(QPointF(event.pos()))
            lines = [f"{mark.sort}: {mark.name}", self._when(mark)] if mark else ["Right-click to plan an event here."]
            lines += mark.foreseen.question.changes if mark and mark.foreseen and not mark.foreseen.settled else ()
            QToolTip.showText(event.globalPos(), tooltip("\n".join(lines)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, now = QPainter(self), self._bridge.pace.now
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_track(painter, now)
        first, last = (max(0, (y - TRACK) // self.row) for y in (event.rect().top(), event.rect().bottom()))
        for index in range(first, min(last + 1, len(self.listed))):
            self._paint_row(painter, index, now)
            if event.region().intersects(QRect(_SPINE, TRACK + index * self.row, self.width(), self.row)):
                self._paint_words(painter, index)

    def _when(self, mark: Mark) -> str:
        return " · ".join(filter(None, (self._bridge.world.moment(mark.at), mark.detail)))

    def _x(self, time: float) -> float:
        start, end = self._span
        return _INSET + (self.width() - 2 * _INSET) * min(1.0, max(0.0, (time - start) / max(1, end - start)))

    def _paint_track(self, painter: QPainter, now: float) -> None:
        middle, here = TRACK / 2 - 2, self._x(now)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.EDGE))
        painter.drawRoundedRect(QRectF(_INSET, middle - 2, self.width() - 2 * _INSET, 4), 2, 2)
        wake = QLinearGradient(_INSET, 0, here, 0)
        wake.setColorAt(0, theme.faded(theme.ACCENT, 0.15))
        wake.setColorAt(1, QColor(theme.ACCENT))
        painter.setBrush(wake)
        painter.drawRoundedRect(QRectF(_INSET, middle - 2, here - _INSET, 4), 2, 2)
        for mark in self.marks:
            if mark.at <= self._span[1]:
                _paint_mark(painter, mark, QPointF(self._x(mark.at), middle))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(theme.ACCENT, 0.25))
        painter.drawEllipse(QPointF(here, middle), 9, 9)
        _paint_shape(painter, Sort.SHIP, QPointF(here, middle), theme.TEXT)

    def _paint_row(self, painter: QPainter, index: int, now: float) -> None:
        mark, top = self.listed[index], TRACK + index * self.row
        if index == self.chosen and self.hasFocus():
            painter.fillRect(QRectF(0, top, self.width(), self.row), QColor(theme.SELECTED))
        after = mark.at > self._span[1]
        painter.setPen(QPen(QColor(theme.EDGE), 2, Qt.PenStyle.DotLine if after else Qt.PenStyle.SolidLine))
        if index:
            painter.drawLine(QPointF(_SPINE, top - self.row + 19), QPointF(_SPINE, top + 3))
        _paint_mark(painter, mark, QPointF(_SPINE, top + 11))
        painter.setFont(theme.display_font(13, bold=True))
        left = duration(mark.at - now) if mark.at > now else "now" if mark.at >= int(now) else "past"
        write(painter, QRectF(0, top + 3, _SPINE - 12, 18), left, _colour(mark), Qt.AlignmentFlag.AlignRight)

    def _paint_words(self, painter: QPainter, index: int) -> None:
        mark, top = self.listed[index], TRACK + index * self.row
        words = QRectF(_SPINE + 14, top + 2, self.width() - _SPINE - 14, 18)
        painter.setFont(theme.text_font(13, bold=mark.sort is Sort.ARRIVAL))
        write(painter, words, mark.name, theme.FAINT if _is_waved_off(mark) else theme.TEXT)
        painter.setFont(theme.text_font(11))
        painter.setPen(QColor(theme.BAD if mark.late else theme.DIM))
        below = QRectF(words.left(), top + _ABOVE_THE_DATE, words.width(), self.row - _ABOVE_THE_DATE)
        painter.drawText(below, Qt.TextFlag.TextWordWrap, self._when(mark))
