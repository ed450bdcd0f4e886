"""What is drawn over the chart: routes, the trail, blockades, reach and the ship."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPolygonF

from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.squares import Square
from navicomputer.ui import theme
from navicomputer.ui.gm.map.drawing.atlas import Atlas
from navicomputer.ui.gm.map.drawing.camera import Camera, Point
from navicomputer.ui.gm.map.drawing.scene import Reached, Scene
from navicomputer.ui.gm.map.drawing.style import COURSE, PLAN, REACH, SHIP, TRAIL, glow, pen

_HULL = ((9, 0), (-6, 6), (-3, 0), (-6, -6))
_DIAMOND = QPolygonF([QPointF(*corner) for corner in ((0, -5), (4, -10), (0, -15), (-4, -10))])
"""Just above what it marks."""


def _paint_event(painter: QPainter, at: QPointF, missed: bool) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(theme.WARN if missed else theme.SECRET, 1, 1.4))
    painter.setBrush(QColor(theme.VOID if missed else theme.SECRET))
    painter.drawPolygon(_DIAMOND.translated(at))


def paint_event_beside(painter: QPainter, name: QRectF, missed: bool) -> None:
    _paint_event(painter, QPointF(name.left() - 6, name.center().y() + 10), missed)


class Marks:
    def __init__(self, painter: QPainter, camera: Camera, atlas: Atlas) -> None:
        self.painter, self.camera, self.atlas = painter, camera, atlas
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def pixel(self, point: Point) -> QPointF:
        return self.camera.pixel(self.atlas.flat(point))

    def scene(self, scene: Scene) -> None:
        self._closed(scene.avoid, theme.WARN)
        self._closed(scene.secret_blockades, theme.SECRET, dashes=(1.6, 1.2))
        self._closed(scene.open_blockades, theme.BAD)
        for point in self.points(scene.hidden.systems):
            self.ring(point, 7, pen(theme.SECRET, 1, 1.4, (2, 1.5)))
        for age, path in enumerate(scene.trail):
            strength = max(0.3, 1 - 0.15 * age)
            self.path(path, pen(theme.VOID, 0.7 * strength, 4))
            self.path(path, pen(TRAIL, strength, 2.4, (1, 1.2)))
        self.journey(scene)
        known = self.atlas.chart.systems
        for (sort, name), missed in scene.sites.items():
            if sort == "systems" and name in known and self.camera.rect.contains(at := self.pixel(known[name].point)):
                _paint_event(self.painter, at, missed)

    def journey(self, scene: Scene) -> None:
        # The course goes on top: it may be only the first jump of the plan.
        for route, colour in ((scene.plan, PLAN), (scene.course, COURSE)):
            if route:
                self._route(route, colour)
        for place in scene.via:
            self.ring(place.point, 6, pen(PLAN, 1, 1.6))
        if scene.destination:
            self._target(scene.destination.point, PLAN if scene.plan or not scene.course else COURSE)

    def path(self, points: Iterable[Point], stroke: QPen) -> None:
        self.painter.setPen(stroke)
        self.painter.drawLines([QLineF(a, b) for a, b in pairwise(map(self.pixel, points))])

    def ring(self, point: Point, radius: float, stroke: QPen) -> None:
        self.painter.setPen(stroke)
        self.painter.setBrush(Qt.BrushStyle.NoBrush)
        self.painter.drawEllipse(self.pixel(point), radius, radius)

    def ship(self, point: Point, heading: float) -> None:
        at = self.pixel(point)
        glow(self.painter, at, theme.ACCENT, 7, 0.55)
        self.hull(at, heading, SHIP)

    def hull(self, at: QPointF, heading: float, colour: str) -> None:
        painter = self.painter
        painter.save()
        painter.translate(at)
        painter.rotate(-heading)
        painter.setPen(pen(theme.VOID, 1, 1.2))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in _HULL]))
        painter.restore()

    def reach(self, reached: Reached) -> None:
        self.squares(reached.squares, QBrush(theme.faded(REACH, 0.13)), pen(REACH, 0.6))
        if len(reached.systems) <= 600:
            for point in self.points(sorted(reached.systems)):
                self.ring(point, 4 if self.camera.scale > 30 or not self.atlas.gridded else 2, pen(REACH, 0.9))

    def points(self, systems: Iterable[str]) -> list[Point]:
        known = self.atlas.chart.systems
        return [known[system].point for system in systems if system in known]

    def _route(self, route: Route, colour: str) -> None:
        """Solid on a lane, dashed through open space."""
        self.path((place.point for place in route.places), pen(colour, 0.16, 8))
        for leg in route.legs:
            self.path((leg.start.point, leg.end.point), pen(colour, 1, 2.4, (3, 1.6) if leg.way is Way.OPEN else ()))
        for stop in route.stops:
            glow(self.painter, self.pixel(stop.point), colour, 3)

    def _target(self, point: Point, colour: str) -> None:
        self.ring(point, 7.5, pen(colour, 1, 1.6))
        at = self.pixel(point)
        ways = (QPointF(1, 1), QPointF(1, -1), QPointF(-1, 1), QPointF(-1, -1))
        self.painter.drawLines([QLineF(at + way * 5.5, at + way * 9) for way in ways])

    def _closed(self, avoid: Avoid, colour: str, dashes: tuple[float, float] = (0.25, 1)) -> None:
        """Crossed out, or hatched."""
        chart = self.atlas.chart
        if avoid.regions:
            squares = {square for square in chart.squares if avoid.shuns_region(chart.region_of(square))}
            hatch = QBrush(theme.faded(colour, 0.3), Qt.BrushStyle.BDiagPattern)
            self.squares(squares, hatch, pen(colour, 0.6))
        for lane in chart.lanes if avoid.lanes else ():
            if lane.name in avoid.lanes:
                self.path(self.points(lane.stops), pen(colour, 0.9, 6, dashes))
        for point in self.points(avoid.systems):
            self.ring(point, 7, pen(colour, 1, 1.6))
            at = self.pixel(point)
            self.painter.drawLines([QLineF(at - way, at + way) for way in (QPointF(5, 5), QPointF(5, -5))])

    def squares(self, squares: set[Square], fill: QBrush, edge: QPen) -> None:
        painter, edges = self.painter, []
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for column, row in squares:
            box = QRectF(self.camera.pixel((column, row)).toPoint(), self.camera.pixel((column + 1, row + 1)).toPoint())
            if box.intersects(self.camera.rect):
                painter.fillRect(box, fill)
                corners = box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft(), box.topLeft()
                beyond = (column, row - 1), (column + 1, row), (column, row + 1), (column - 1, row)
                edges += [
                    QLineF(*side) for side, to in zip(pairwise(corners), beyond, strict=True) if to not in squares
                ]
        painter.setPen(edge)
        painter.drawLines(edges)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
