"""The crew's map in black and white: weight, dashes and hatching do the work of colour."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from math import ceil, floor, log10

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPolygonF

from navicomputer.engine.crew.handouts import Point, PrintedMap
from navicomputer.ui.art import borders
from navicomputer.ui.handouts import ink
from navicomputer.ui.handouts.ink import BLACK, DARK, GREY, PALE, WHITE, font, pen, width_of, write

_RULER, _KEY = 44, 70
"""Room for the grid's letters and numbers, and for the key."""
_CROWD, _MOST_DOTS, _MOST_TRIED, _AT_A_TIME = 1200, 20_000, 1500, 500
_LONGEST_NAME = 520
_CELL = 6
_HATCHES = (45, -45, 0, 90, 22, -68)
_OPEN_SPACE = (1.6, 2.2)


class MapPainter:
    def __init__(
        self, painter: QPainter, area: QRectF, shown: PrintedMap, around: Sequence[Point], least: float
    ) -> None:
        """It takes in those points, and is at least that far across in the chart's units."""
        self.painter, self.shown, self.known, self._area = painter, shown, shown.known, area
        ruler = _RULER * shown.gridded
        self.frame = frame = area.adjusted(ruler, ruler, 0, -_KEY)
        spots = np.array(around or [(0, 0)], float)
        low, high = spots.min(axis=0), spots.max(axis=0)
        room = np.array([frame.width(), frame.height()]) - ((300, 200) if shown.target else (130, 100))
        self.zoom = float((room / np.maximum(high - low, least * room / room.max())).min())
        self.origin = frame.center() - QPointF(*((low + high) / 2).tolist()) * self.zoom
        self.xs = np.array(self.known.xs) * self.zoom + self.origin.x()
        self.ys = np.array(self.known.ys) * self.zoom + self.origin.y()
        across, down = np.abs(self.xs - frame.center().x()), np.abs(self.ys - frame.center().y())
        self._inside = (across < frame.width() / 2) & (down < frame.height() / 2)
        self._taken = np.zeros((ceil(frame.height() / _CELL) + 1, ceil(frame.width() / _CELL) + 1), bool)
        self._key: list[str] = []
        self.named = 0

    def spot(self, point: Point) -> QPointF:
        return self.origin + QPointF(*point) * self.zoom

    def paint(self) -> Iterator[None]:
        painter = self.painter
        self._grid()
        painter.save()
        try:
            painter.setClipRect(self.frame)
            yield from self._territories()
            yield from self._lanes()
            yield from self._systems()
            self._route()
            yield from self._names()
            self._ends()
        finally:
            painter.restore()
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen(BLACK, 3))
        painter.drawRect(self.frame)
        self._paint_key()

    @property
    def _step(self) -> float:
        """Between the lines of the grid, in the chart's units."""
        if self.shown.gridded:
            return 1
        rough = self.frame.width() / self.zoom / 6
        power = 10.0 ** floor(log10(rough))
        return max(power * each for each in (1, 2, 5) if power * each <= rough)

    def _grid(self) -> None:
        painter, frame, origin, step = self.painter, self.frame, self.origin, self._step * self.zoom
        for column in range(floor((frame.left() - origin.x()) / step), ceil((frame.right() - origin.x()) / step)):
            left = origin.x() + column * step
            painter.setPen(pen(PALE, 1.2))
            if left > frame.left():
                painter.drawLine(QLineF(left, frame.top(), left, frame.bottom()))
            box = QRectF(left, 0, step, 1).intersected(QRectF(frame.left(), 0, frame.width(), 1))
            if self.shown.gridded and 0 <= column < 26 and box.width() > 30:
                box = QRectF(box.left(), frame.top() - _RULER, box.width(), _RULER)
                write(painter, box, chr(ord("A") + column), font(28, True), DARK, ink.CENTRE)
        for row in range(floor((frame.top() - origin.y()) / step), ceil((frame.bottom() - origin.y()) / step)):
            top = origin.y() + row * step
            painter.setPen(pen(PALE, 1.2))
            if top > frame.top():
                painter.drawLine(QLineF(frame.left(), top, frame.right(), top))
            box = QRectF(0, top, 1, step).intersected(QRectF(0, frame.top(), 1, frame.height()))
            if self.shown.gridded and 1 <= row <= 26 and box.height() > 30:
                box = QRectF(frame.left() - _RULER - 12, box.top(), _RULER, box.height())
                write(painter, box, str(row), font(28, True), DARK, ink.RIGHT)

    def _territories(self) -> Iterator[None]:
        painter = self.painter
        for number, held in enumerate(self.known.territories):
            shape = borders.placed(held.squares, self.origin, self.zoom)
            rings = QPainterPath()
            rings.setFillRule(Qt.FillRule.WindingFill)
            for spot in filter(self.frame.contains, map(self.spot, held.systems)):
                rings.addEllipse(spot, 22, 22)
            for part in (shape, rings):
                if part.intersects(self.frame):
                    self._hatch(part, _HATCHES[number % len(_HATCHES)])
                    painter.strokePath(part, pen(GREY, 4, (4, 2, 0.1, 2)))
            yield

    def _hatch(self, shape: QPainterPath, angle: float) -> None:
        """In lines, since a printer makes mud of a pattern of pixels."""
        painter, box = self.painter, shape.boundingRect().intersected(self.frame)
        reach = ceil(QLineF(box.topLeft(), box.center()).length())
        painter.save()
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        painter.translate(box.center())
        painter.rotate(angle)
        painter.setPen(pen(PALE, 1.8))
        painter.drawLines([QLineF(-reach, y, reach, y) for y in range(-reach, reach, 18)])
        painter.restore()

    def _lanes(self) -> Iterator[None]:
        xs, ys = self.xs.tolist(), self.ys.tolist()
        for major, name, stroke in ((False, "Lane", pen(GREY, 1.8)), (True, "Major lane", pen(GREY, 5.5))):
            lanes = (stops for stops, kind in zip(self.known.lanes, self.known.major, strict=True) if kind == major)
            lines = (QLineF(xs[a], ys[a], xs[b], ys[b]) for stops in lanes for a, b in pairwise(stops))
            while some := list(islice(lines, _AT_A_TIME)):
                if seen := [line for line in some if self.frame.intersects(_box(line))]:
                    self.painter.setPen(stroke)
                    self.painter.drawLines(seen)
                    self._key.append(name)
                yield

    def _systems(self) -> Iterator[None]:
        seen = np.flatnonzero(self._inside)
        crowded = len(seen) > _CROWD
        seen = seen[:: ceil(len(seen) / _MOST_DOTS) or 1]
        for start in range(0, len(seen), _AT_A_TIME):
            self.painter.setPen(pen(GREY, 3.5 if len(seen) > 5 * _CROWD else 5) if crowded else pen(DARK, 7))
            some = seen[start : start + _AT_A_TIME]
            self.painter.drawPoints(QPolygonF(list(map(QPointF, self.xs[some].tolist(), self.ys[some].tolist()))))
            yield

    def _route(self) -> None:
        painter, shown = self.painter, self.shown
        lines = [(QLineF(self.spot(each.start), self.spot(each.end)), each.on_lane) for each in shown.route]
        painter.setPen(pen(WHITE, 22))
        for line, _ in lines:
            painter.drawLine(line)
        for line, on_lane in lines:
            painter.setPen(pen(BLACK, 10, () if on_lane else _OPEN_SPACE))
            painter.drawLine(line)
            self._key.append("Route" if on_lane else "Route in open space" if shown.gridded else "Jump")
            for step in range(steps := ceil(line.length() / _CELL)):
                self._take(_around(line.pointAt(step / steps), 5))
        for stop in shown.stops:
            self._ring(self.spot(stop.at), 10)

    def _ring(self, spot: QPointF, radius: float) -> None:
        self.painter.setPen(pen(BLACK, 4))
        self.painter.setBrush(QColor(WHITE))
        self.painter.drawEllipse(spot, radius, radius)

    def _ends(self) -> None:
        ship, target = self.shown.ship, self.shown.target
        if target:
            self._ring(self.spot(target.at), 22)
            self.painter.setBrush(QColor(BLACK))
            self.painter.drawEllipse(self.spot(target.at), 9, 9)
        if ship and self.frame.contains(self.spot(ship.at)) and (self.shown.route or ship != target):
            self._ship(self.spot(ship.at))
            self._key.append("Start" if self.shown.route else "The ship")

    def _ship(self, spot: QPointF) -> None:
        self.painter.setPen(pen(WHITE, 4))
        self.painter.setBrush(QColor(BLACK))
        corners = ((0, -28), (22, 22), (0, 10), (-22, 22))
        self.painter.drawPolygon(QPolygonF([spot + QPointF(*corner) for corner in corners]))

    def _names(self) -> Iterator[None]:
        """The most wanted first. One that has no room is left out."""
        shown, known = self.shown, self.known
        ends = [mark for mark in dict.fromkeys((shown.target, shown.ship)) if mark]
        for mark in ends:
            self._take(_around(self.spot(mark.at), 22))
        for mark in ends:
            if self.frame.contains(spot := self.spot(mark.at)):
                self._name(mark.name, spot, font(42, True), BLACK, 36, insist=True)
        for mark in shown.stops:
            self._name(mark.name, self.spot(mark.at), font(30, True), BLACK, 24)
        for held in known.territories:
            below = (self.spot(point) + QPointF(0, 70) for point in held.systems)
            spots = filter(self.frame.contains, chain(map(self.spot, borders.name_spots(held.squares)), below))
            any(self._name(held.name.upper(), spot, font(32, True, True), DARK, 0) for spot in islice(spots, 20))
        marked, inside = {mark.at for mark in (*ends, *shown.stops)}, self._inside.tolist()
        wanted = dict.fromkeys(chain(shown.notable, np.flatnonzero(self._inside)[:_MOST_TRIED].tolist()))
        # Beside a route or one world, the rest are only landmarks.
        space = 22 if shown.target else 8
        for count, index in enumerate(islice((index for index in wanted if inside[index]), _MOST_TRIED)):
            spot = self.spot(at := (known.xs[index], known.ys[index]))
            if at in marked:
                self.named += 1
            elif self._is_free(_around(spot, 4)) and self._name(known.names[index], spot, font(26), BLACK, 14, space):
                self.named += 1
                self._take(_around(spot, 6))
                self.painter.setPen(pen(BLACK, 11))
                self.painter.drawPoint(spot)
            if count % 40 == 0:
                yield

    def _name(
        self, name: str, spot: QPointF, face: QFont, colour: str, gap: float, space: float = 4, insist: bool = False
    ) -> bool:
        width, height = min(_LONGEST_NAME, width_of(name, face)), face.pixelSize() * 1.1
        beside, above = width / 2 + gap, height / 2 + gap
        shifts = [(beside, 0), (-beside, 0), (0, -above), (0, above)] if gap else [(0, 0)]
        if face.bold():
            shifts += [(x * (beside - gap / 3), y * (above - gap / 3)) for x in (1, -1) for y in (-1, 1)]
        boxes = [QRectF(spot.x() + x - width / 2, spot.y() + y - height / 2, width, height) for x, y in shifts]
        boxes = list(filter(self.frame.adjusted(8, 8, -8, -8).contains, boxes))
        box = next(filter(self._is_free, boxes), boxes[0] if insist and boxes else None)
        if box is None:
            return False
        self._take(box.adjusted(-space, -space, space, space))
        self.painter.fillRect(box.adjusted(-3, 0, 3, 0), QColor(WHITE))
        write(self.painter, box, name, face, colour)
        return True

    def _cells(self, box: QRectF) -> tuple[slice, slice]:
        box = box.translated(-self.frame.topLeft())
        sides = (box.top(), box.bottom()), (box.left(), box.right())
        rows, columns = (slice(max(0, floor(low / _CELL)), max(0, ceil(high / _CELL))) for low, high in sides)
        return rows, columns

    def _take(self, box: QRectF) -> None:
        self._taken[self._cells(box)] = True

    def _is_free(self, box: QRectF) -> bool:
        return not self._taken[self._cells(box)].any()

    def _paint_key(self) -> None:
        painter, left, middle = self.painter, self.frame.left(), self._area.bottom() - _KEY / 2 + 6
        strokes = {"Lane": pen(GREY, 1.8), "Major lane": pen(GREY, 5.5), "Route": pen(BLACK, 10)}
        strokes |= dict.fromkeys(("Route in open space", "Jump"), pen(BLACK, 10, _OPEN_SPACE))
        for name in reversed(dict.fromkeys(self._key)):
            if name in strokes:
                painter.setPen(strokes[name])
                painter.drawLine(QLineF(left + 5, middle, left + 66, middle))
            else:
                self._ship(QPointF(left + 44, middle))
            write(painter, QRectF(left + 84, middle - 20, 400, 40), name, font(28), DARK)
            left += 130 + width_of(name, font(28))
        if not self.shown.gridded:
            scale = f"A square is {self._step:g} ly across. Depth is not shown."
            write(painter, QRectF(left, middle - 20, self.frame.right() - left, 40), scale, font(28), DARK, ink.RIGHT)


def _around(spot: QPointF, reach: float) -> QRectF:
    return QRectF(spot.x() - reach, spot.y() - reach, 2 * reach, 2 * reach)


def _box(line: QLineF) -> QRectF:
    return QRectF(line.p1(), line.p2()).normalized().adjusted(-1, -1, 1, 1)
