"""The known map, and a route across it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPolygonF

from navicomputer.engine.view import KnownMap, Waypoint
from navicomputer.ui.cockpit.canvas import Canvas, around, lettering, polygon

_MOST_DOTS = 3000
_LAST: list[tuple[KnownMap, NDArray[np.float64]]] = []


def points_of(known: KnownMap) -> NDArray[np.float64]:
    """Kept by identity, because hashing a large map takes as long as converting it."""
    if not _LAST or _LAST[0][0] is not known:
        _LAST[:] = [(known, np.array([known.xs, known.ys]).T)]
    return _LAST[0][1]


@dataclass(frozen=True)
class Camera:
    x: float
    y: float
    zoom: float
    """Units of the layout to one of the chart's."""

    @classmethod
    def fitting(cls, xs: Sequence[float], ys: Sequence[float], area: QRectF) -> "Camera":
        width, height = max(max(xs) - min(xs), 0.5), max(max(ys) - min(ys), 0.5)
        return cls((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2, min(area.width() / width, area.height() / height))

    def spot(self, area: QRectF, x: float, y: float) -> QPointF:
        return area.center() + QPointF(x - self.x, y - self.y) * self.zoom

    def spots(self, area: QRectF, known: KnownMap) -> NDArray[np.float64]:
        return (points_of(known) - (self.x, self.y)) * self.zoom + (area.center().x(), area.center().y())


def in_sight(spots: NDArray[np.float64], area: QRectF) -> NDArray[np.intp]:
    inside = (spots > (area.left(), area.top())) & (spots < (area.right(), area.bottom()))
    return np.flatnonzero(inside.all(axis=1))


def paint_known(canvas: Canvas, area: QRectF, camera: Camera, known: KnownMap, brightness: float) -> None:
    _grid(canvas, area, camera)
    spots = camera.spots(area, known)
    for stops, major in zip(known.lanes, known.major, strict=True):
        canvas.stroke(canvas.ink.line, 2.4 if major else 0, brightness * (0.6 if major else 0.4))
        canvas.painter.drawPolyline(polygon(*spots[list(stops)].tolist()))
    seen = in_sight(spots, area)
    size = 6 if len(seen) < 300 else 3
    canvas.fill(canvas.ink.dim, brightness)
    for x, y in spots[seen[:: max(1, ceil(len(seen) / _MOST_DOTS))]].tolist():
        canvas.painter.drawEllipse(QPointF(x, y), size / 2, size / 2)


def _grid(canvas: Canvas, area: QRectF, camera: Camera) -> None:
    step = camera.zoom * 2.0 ** max(0, ceil(np.log2(50 / camera.zoom)))
    origin = camera.spot(area, 0, 0)
    canvas.stroke(canvas.ink.line, 1, 0.11)
    for x in np.arange(area.left() + (origin.x() - area.left()) % step, area.right(), step).tolist():
        canvas.painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
    for y in np.arange(area.top() + (origin.y() - area.top()) % step, area.bottom(), step).tolist():
        canvas.painter.drawLine(QLineF(area.left(), y, area.right(), y))


def paint_names(canvas: Canvas, area: QRectF, names: Iterable[tuple[str, QPointF, int, str]]) -> None:
    """Each has its size and colour. One that would cover an earlier one is left out."""
    taken: list[QRectF] = []
    for name, spot, size, colour in names:
        width = min(360.0, QFontMetricsF(lettering(size, True)).horizontalAdvance(name)) + 4
        places = (around(spot + QPointF(side * (width / 2 + 20), 0), width, size * 1.2) for side in (1, -1))
        box = next((box for box in places if area.contains(box) and not any(map(box.intersects, taken))), None)
        if box:
            taken += [box.adjusted(-8, -3, 8, 3), around(spot, 16, 16)]
            canvas.fill(canvas.theme.glass, 0.6)
            canvas.painter.drawRoundedRect(box.adjusted(-4, 0, 2, 0), 5, 5)
            canvas.words(box, name, size, colour, bold=True)


def paint_ship(canvas: Canvas, spot: QPointF) -> None:
    canvas.halo(spot, 44, canvas.ink.good, 0.8)
    canvas.fill(canvas.ink.text)
    canvas.painter.drawPolygon(polygon((0, -14), (10, 11), (0, 5), (-10, 11)).translated(spot))


def paint_target(canvas: Canvas, spot: QPointF) -> None:
    canvas.halo(spot, 50, canvas.ink.warn, 0.7)
    canvas.stroke(canvas.ink.warn, 3.5)
    for quarter in range(4):
        canvas.painter.drawArc(around(spot, 30, 30), (quarter * 90 + 15) * 16, 60 * 16)
    canvas.fill(canvas.ink.text)
    canvas.painter.drawEllipse(spot, 5, 5)


def paint_route(canvas: Canvas, area: QRectF, waypoints: Sequence[Waypoint], known: KnownMap | None) -> None:
    ink = canvas.ink
    camera = Camera.fitting([w.x for w in waypoints], [w.y for w in waypoints], area.adjusted(70, 50, -70, -50))
    spots = [camera.spot(area, waypoint.x, waypoint.y) for waypoint in waypoints]
    with canvas.fading():
        canvas.painter.setClipRect(area)
        if known:
            paint_known(canvas, area, camera, known, 0.45)
        for width, alpha, colour in ((20, 0.1, ink.line), (10, 0.28, ink.line), (4, 1, ink.line), (1.5, 1, ink.text)):
            canvas.stroke(colour, width, alpha)
            canvas.painter.drawPolyline(QPolygonF(spots))
        stops = [(w.name, spot, 22, ink.dim) for w, spot in zip(waypoints[1:-1], spots[1:-1], strict=True) if w.name]
        canvas.fill(ink.text)
        for _, spot, *_ in stops:
            canvas.painter.drawEllipse(spot, 5, 5)
        paint_ship(canvas, spots[0])
        paint_target(canvas, spots[-1])
    ends = [(waypoints[end].name, spots[end], 30, ink.text) for end in (-1, 0) if waypoints[end].name]
    paint_names(canvas, area, ends + stops)
