"""The known map, and a route across it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF

from navicomputer.engine.crew.view import Contact, KnownMap, Waypoint
from navicomputer.ui.art import borders
from navicomputer.ui.cockpit.drawing.canvas import Canvas, around, lettering, polygon
from navicomputer.ui.cockpit.instruments.contacts import paint_on_map
from navicomputer.ui.cockpit.scenery.space import rays
from navicomputer.ui.theme import faded

_MOST_DOTS, _MOST_STRETCHES = 4000, 600
_CROWD = 500
"""More systems than this in sight are drawn as specks."""
_SPECK = ((0, 0), (1, 0), (0, 1), (1, 1))
"""Its pixels, which are far quicker to draw than a disc."""


class Columns:
    """A known map as arrays."""

    _last: "Columns | None" = None

    def __init__(self, known: KnownMap) -> None:
        self.known, self.xs, self.ys = known, np.array(known.xs), np.array(known.ys)
        lanes = zip(known.lanes, known.major, strict=True)
        stretches = [(*ends, major) for stops, major in lanes for ends in pairwise(stops)]
        self.starts, self.ends, self.major = np.array(stretches, np.intp).reshape(-1, 3).T.copy()
        self.on_lane = np.zeros(len(self.xs), bool)
        self.on_lane[self.starts] = self.on_lane[self.ends] = True

    @classmethod
    def of(cls, known: KnownMap) -> "Columns":
        """Kept by identity, because hashing a large map takes as long as converting it."""
        if cls._last is None or cls._last.known is not known:
            cls._last = cls(known)
        return cls._last

    def offsets(self, x: float, y: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        return self.xs - x, self.ys - y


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

    def spots(self, area: QRectF, known: KnownMap) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        xs, ys = Columns.of(known).offsets(self.x, self.y)
        return xs * self.zoom + area.center().x(), ys * self.zoom + area.center().y()


def thinned(indices: NDArray[np.intp], most: int) -> NDArray[np.intp]:
    """By their numbers and not by their order, so that the same ones stay as the map moves."""
    step = 2 ** ceil(np.log2(max(1, len(indices) / most)))
    return indices.compress(indices & (step - 1) == 0)


def paint_known(canvas: Canvas, area: QRectF, camera: Camera, known: KnownMap, brightness: float) -> NDArray[np.intp]:
    """Returns the systems that are in sight."""
    _grid(canvas, area, camera)
    _territories(canvas, area, camera, known, brightness)
    columns, (xs, ys) = Columns.of(known), camera.spots(area, known)
    sides = (xs < area.left(), xs > area.right(), ys < area.top(), ys > area.bottom())
    beyond = np.bitwise_or.reduce([side.view(np.uint8) << bit for bit, side in enumerate(sides)])
    crossing = beyond[columns.starts] & beyond[columns.ends] == 0
    for major in (0, 1):
        shown = np.flatnonzero(crossing & (columns.major == major))
        # Too many lesser lanes to tell apart are left out until the map is closer.
        if major or len(shown) <= _MOST_STRETCHES:
            start, end = columns.starts[shown], columns.ends[shown]
            width, alpha = 2.4 if major and len(shown) < _MOST_STRETCHES / 2 else 0, brightness * (0.4 + 0.2 * major)
            rays(canvas, xs[start], ys[start], xs[end], ys[end], width, canvas.ink.line, alpha)
    seen = np.flatnonzero(beyond == 0)
    dots, crowded = thinned(seen, _MOST_DOTS), len(seen) > _CROWD
    points = polygon(*zip(xs[dots].tolist(), ys[dots].tolist(), strict=True))
    with canvas.fading():
        canvas.painter.setRenderHint(QPainter.RenderHint.Antialiasing, not crowded)
        size, cap = (0, Qt.PenCapStyle.SquareCap) if crowded else (6, Qt.PenCapStyle.RoundCap)
        canvas.painter.setPen(QPen(faded(canvas.ink.dim, brightness), size, c=cap))
        for across, down in _SPECK if crowded else _SPECK[:1]:
            canvas.painter.drawPoints(points.translated(across / canvas.density, down / canvas.density))
    return seen


def _territories(canvas: Canvas, area: QRectF, camera: Camera, known: KnownMap, brightness: float) -> None:
    with canvas.fading(min(1, brightness + 0.2)):
        for held in known.territories:
            shape = borders.placed(held.squares, camera.spot(area, 0, 0), camera.zoom)
            borders.paint_space(canvas.painter, shape, held.colour, 2.2)
            spots = filter(area.contains, (camera.spot(area, *point) for point in held.systems))
            borders.paint_holdings(canvas.painter, spots, held.colour, 13)


def territory_names(area: QRectF, camera: Camera, known: KnownMap) -> Iterator[tuple[str, QPointF, int, str]]:
    """For `paint_names`: of each that is in sight."""
    inner = area.adjusted(40, 40, -40, -40)
    for held in known.territories:
        spots = (camera.spot(area, *point) for point in (*borders.name_spots(held.squares), *held.systems))
        for spot in islice(filter(inner.contains, spots), 1):
            yield held.name.upper(), spot + QPointF(0, 30), 24, QColor(held.colour).lighter(125).name()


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


def paint_route(
    canvas: Canvas, area: QRectF, waypoints: Sequence[Waypoint], known: KnownMap | None, contacts: Sequence[Contact]
) -> None:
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
    ends += paint_on_map(canvas, area, contacts, lambda x, y: camera.spot(area, x, y))
    paint_names(canvas, area, [*ends, *(territory_names(area, camera, known) if known else ()), *stops])
