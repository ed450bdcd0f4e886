"""Painted text that is cut short rather than overrunning."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter


def write(
    painter: QPainter, area: QRectF, text: str, colour: str, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
) -> None:
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()) + 1)
    painter.drawText(area, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, fitted)


def write_pair(painter: QPainter, area: QRectF, left: str, right: str, left_colour: str, right_colour: str) -> None:
    """One at each end. If both can't fit, each is sure of half the room."""
    needs = painter.fontMetrics().horizontalAdvance
    room = min(needs(right) + 1, max(area.width() / 2, area.width() - needs(left) - 6))
    write(painter, area.adjusted(0, 0, -room - 4, 0), left, left_colour)
    write(painter, area.adjusted(area.width() - room, 0, 0, 0), right, right_colour, Qt.AlignmentFlag.AlignRight)
