"""The data-age dial: an arc of bands, from fresh to stale, with a pointer."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from navicomputer.ui.art.ink import Ink
from navicomputer.ui.theme import display_font, faded, text_font

_START, _SWEEP, _GAP = 225, 270, 3


def band_colour(band: int, bands: int, ink: Ink) -> QColor:
    staleness = 2 * band / max(1, bands - 1)
    a, b = (QColor(ink.good), QColor(ink.warn)) if staleness < 1 else (QColor(ink.warn), QColor(ink.bad))
    mix = staleness if staleness < 1 else staleness - 1
    channels = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(first + (second - first) * mix) for first, second in channels)
    return QColor(red, green, blue)


def paint_dial(
    painter: QPainter,
    area: QRectF,
    bands: int,
    position: float | None,
    headline: str,
    caption: str,
    ink: Ink,
    colours: Sequence[QColor] = (),
) -> None:
    """`position` runs from 0 to `bands`: 1.5 is halfway through the second band. With None there is no pointer."""
    size = min(area.width(), area.height() * 1.12)
    radius, centre = size * 0.44, area.center() + QPointF(0, size * 0.055)
    ring = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for band in range(bands):
        current = position is not None and band == min(int(position), bands - 1)
        colour = faded(colours[band] if colours else band_colour(band, bands, ink), 1 if current else 0.28)
        painter.setPen(QPen(colour, size * (0.075 if current else 0.05), c=Qt.PenCapStyle.FlatCap))
        start = _START - band * _SWEEP / bands - _GAP / 2
        painter.drawArc(ring, round(start * 16), round((_GAP - _SWEEP / bands) * 16))
    painter.setPen(QPen(faded(ink.dim, 0.4), max(1.0, size / 150)))
    for tick in range(28):
        painter.drawLine(_on(centre, radius * 0.8, tick / 27), _on(centre, radius * 0.84, tick / 27))
    if position is not None:
        share = min(1.0, max(0.0, position / bands))
        tip, base = _on(centre, radius * 0.93, share), radius * 0.72
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ink.text))
        painter.drawPolygon(QPolygonF([tip, _on(centre, base, share - 0.025), _on(centre, base, share + 0.025)]))
    font = display_font(size * 0.18, bold=True)
    excess = QFontMetricsF(font).horizontalAdvance(headline) / (radius * 1.35)
    painter.setFont(display_font(size * 0.18 / max(1.0, excess), bold=True))
    painter.setPen(QColor(ink.text))
    painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, headline)
    painter.setFont(text_font(size * 0.09))
    painter.setPen(QColor(ink.dim))
    painter.drawText(ring.translated(0, size * 0.17), Qt.AlignmentFlag.AlignCenter, caption)
    painter.restore()


def _on(centre: QPointF, radius: float, share: float) -> QPointF:
    angle = math.radians(_START - share * _SWEEP)
    return centre + QPointF(math.cos(angle), -math.sin(angle)) * radius
