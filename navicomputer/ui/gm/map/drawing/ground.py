"""What lies under everything else: the disc, the grid, the lanes and the stars."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QRadialGradient, QTransform

from navicomputer.engine.model.pictures import Underlay
from navicomputer.galaxy.places import LANE_KINDS, Way
from navicomputer.ui import theme
from navicomputer.ui.gm.map.drawing.atlas import RISE, TILT, Atlas
from navicomputer.ui.gm.map.drawing.camera import Camera, Floats, Point
from navicomputer.ui.gm.map.drawing.disc import Disc
from navicomputer.ui.gm.map.drawing.holdings import Holdings, paint_region, paint_territory
from navicomputer.ui.gm.map.drawing.style import STAR, STAR_ABOVE, STAR_BELOW, glow, lane_colour, lane_pen, pen

_OPACITY = 0.5
"""Dim enough for the chart's names to be read over a white map."""
RINGS = 4
_BLEED = 12
"""How far a star or a lane can show from where it is."""
_LINES = 64
"""Stretches of lane in one layer."""
_STARS = 100
"""Stars on stalks in one layer."""
_Layer = Callable[[QPainter], None]


@dataclass(frozen=True, eq=False)
class LaidMap:
    underlay: Underlay
    sizes: list[QImage]
    """The picture, and then each half of the last. Qt's painter shrinks roughly past a half."""

    def paint(self, painter: QPainter, camera: Camera) -> None:
        factor, origin = self.underlay.placing
        whole, turn, corner = self.sizes[0], factor * camera.scale, camera.pixel((origin.real, origin.imag))
        wanted = abs(turn) * camera.ratio * whole.width()
        image = next((each for each in reversed(self.sizes) if each.width() >= wanted), whole)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setOpacity(_OPACITY)
        painter.setTransform(QTransform(turn.real, turn.imag, -turn.imag, turn.real, corner.x(), corner.y()), True)
        painter.drawImage(whole.rect(), image)
        painter.restore()


@dataclass(frozen=True)
class Rings:
    """Around the ship in a star field, in its own plane."""

    centre: Point
    step: float
    jumps: bool
    """Whether a step is the drive's range."""


class Ground:
    """Keeps its last picture, so that a frame of panning paints only the strip that has come into view."""

    def __init__(
        self, atlas: Atlas, rings: Rings | None, disc: Disc | None = None, holdings: Holdings | None = None
    ) -> None:
        self.atlas, self.rings, self.holdings = atlas, rings, holdings or Holdings()
        self.disc = disc or (Disc(atlas) if atlas.gridded else None)
        self.picture = QPixmap()
        self.laid: LaidMap | None = None
        self._camera: Camera | None = None

    def lay(self, laid: LaidMap | None) -> None:
        self.laid, self._camera = laid, None

    def painting(self, camera: Camera, panned: bool = False) -> Iterator[None]:
        """Brings the picture up to date, a layer at a time. Unless panned, its pixels owe nothing to the last one."""
        # Not `yield from`, which would close the disc's generator along with this one.
        for _ in self.disc.painting if self.disc else ():
            yield
        last, self._camera, laid = self._camera, None, self.laid
        for dots in self._exposed(camera, last if panned or last == camera else None):
            area = QRectF(*(side / camera.ratio for side in (dots.x(), dots.y(), dots.width(), dots.height())))
            for layer in self._layers(camera, area.adjusted(-_BLEED, -_BLEED, _BLEED, _BLEED)):
                with QPainter(self.picture) as painter:
                    painter.setClipRect(area)
                    layer(painter)
                yield
        self._camera = camera if laid is self.laid else None

    def _exposed(self, camera: Camera, last: Camera | None) -> list[QRect]:
        if last and (last.scale, last.rect, last.ratio) == (camera.scale, camera.rect, camera.ratio):
            across, down = (
                round((camera.left - last.left) * camera.ratio),
                round((camera.top - last.top) * camera.ratio),
            )
            whole = self.picture.rect()
            self.picture.scroll(across, down, whole)
            kept = whole.intersected(whole.translated(across, down))
            return _around(kept, whole) if kept.isValid() else [whole]
        self.picture = QPixmap(round(camera.width * camera.ratio), round(camera.height * camera.ratio))
        self.picture.setDevicePixelRatio(camera.ratio)
        self.picture.fill(QColor(theme.VOID))
        return [self.picture.rect()]

    def _layers(self, camera: Camera, area: QRectF) -> Iterator[_Layer]:
        yield partial(self._sky, camera, area)
        yield from (partial(paint_region, region, camera) for region in self.holdings.regions)
        yield from (partial(paint_territory, it, self.atlas, camera, area) for it in self.holdings.territories)
        yield from self._lanes(camera, area)
        if self.rings:
            yield from self._star_field(camera, area, self.rings)
        else:
            yield partial(self._stars, camera, area)

    def _sky(self, camera: Camera, area: QRectF, painter: QPainter) -> None:
        painter.fillRect(area, QColor(theme.VOID))
        if self.laid:
            self.laid.paint(painter, camera)
        elif self.disc:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(camera.on_screen(self.disc.area), self.disc.image)
        if self.disc:
            self._grid(painter, camera)

    def _grid(self, painter: QPainter, camera: Camera) -> None:
        bounds = self.atlas.bounds
        box, colour = camera.on_screen(bounds), theme.faded("#9cc8ff", 0.07 if camera.scale < 30 else 0.12)
        seen = box.intersected(camera.rect)
        for column in range(round(bounds.width()) + 1):
            painter.fillRect(QRectF(round(box.left() + column * camera.scale), seen.top(), 1, seen.height()), colour)
        for row in range(round(bounds.height()) + 1):
            painter.fillRect(QRectF(seen.left(), round(box.top() + row * camera.scale), seen.width(), 1), colour)

    def _lanes(self, camera: Camera, area: QRectF) -> Iterator[_Layer]:
        found, ends = self.atlas.stretches_within(camera, area)
        stretches = self.atlas.stretches
        kinds, hidden = stretches.kinds[found], stretches.hidden[found]
        for number, kind in reversed(list(enumerate(LANE_KINDS))):
            halo = [pen(lane_colour(kind), 0.1, 6)] if kind is Way.MAJOR else []
            opacity = 1 if kind is Way.MAJOR else min(1, 0.3 + camera.scale / 60)
            for each in (*halo, lane_pen(kind)):
                yield from _lines(ends[(kinds == number) & ~hidden], each, opacity)
        yield from _lines(ends[hidden], pen(theme.SECRET, 0.9, 1.5, (5, 2, 1, 2)), 1)

    def _stars(self, camera: Camera, area: QRectF, painter: QPainter) -> None:
        _, xs, ys = self.atlas.within(camera, area)
        bounds = self.atlas.bounds
        room = camera.scale * (bounds.width() * bounds.height() / max(1, len(self.atlas.systems))) ** 0.5
        if room < 30:
            _specks(painter, area, xs, ys, min(0.8, 0.1 + room / 32))
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            glow(painter, QPointF(x, y), STAR, 1.2 if room < 70 else 1.6, 0.75)

    def _star_field(self, camera: Camera, area: QRectF, rings: Rings) -> Iterator[_Layer]:
        """Each star stands on a stalk from the ship's plane: solid above it, dotted below."""
        atlas = self.atlas
        found, xs, ys = atlas.within(camera, area.adjusted(0, -1e9, 0, 1e9))
        rises = (atlas.zs[found] - rings.centre[2]) * RISE * camera.scale
        seen = (np.maximum(ys, ys + rises) >= area.top()) & (np.minimum(ys, ys + rises) <= area.bottom())
        stars = list(zip(*(column[seen].tolist() for column in (found, xs, ys, rises)), strict=True))

        def paint(first: int, painter: QPainter) -> None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, x, y, rise in stars[first : first + _STARS]:
                near = not rings.jumps or math.dist(atlas.systems[index].point, rings.centre) <= rings.step
                colour, alpha = STAR_ABOVE if rise >= 0 else STAR_BELOW, 0.5 if near else 0.14
                painter.setPen(pen(colour, alpha, 1, () if rise >= 0 else (2, 2)))
                painter.drawLine(QLineF(x, y + rise, x, y))
                painter.setPen(pen(colour, alpha))
                painter.drawEllipse(QPointF(x, y + rise), 2.5, 2.5 * TILT)
                glow(painter, QPointF(x, y), colour, 2.8 if near else 1.8, 1 if near else 0.7)

        yield lambda painter: self._rings(painter, camera, rings)
        yield from (partial(paint, first) for first in range(0, len(stars), _STARS))

    def _rings(self, painter: QPainter, camera: Camera, rings: Rings) -> None:
        step = rings.step * camera.scale
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        painter.translate(camera.pixel(self.atlas.flat(rings.centre)))
        painter.scale(1, TILT)
        haze = QRadialGradient(0, 0, step * RINGS)
        for share, alpha in ((0, 0.2), (1 / RINGS, 0.11), (1 / RINGS + 0.001, 0.07), (1, 0)):
            haze.setColorAt(share, theme.faded("#3f7fe0", alpha))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(haze)
        painter.drawEllipse(QPointF(), step * RINGS, step * RINGS)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for number in range(1, RINGS + 1):
            painter.setPen(pen(theme.ACCENT, 0.6 / number, 1.6 if number == 1 else 1.2))
            painter.drawEllipse(QPointF(), step * number, step * number)
        painter.setPen(pen(theme.ACCENT, 0.1))
        for _ in range(6):
            painter.drawLine(QLineF(-step * RINGS, 0, step * RINGS, 0))
            painter.rotate(30)
        painter.restore()


def _around(kept: QRect, whole: QRect) -> list[QRect]:
    """The rest of a rectangle, one of whose corners is kept."""
    beside = QRect(0 if kept.x() else kept.width(), 0, whole.width() - kept.width(), whole.height())
    over = QRect(kept.x(), 0 if kept.y() else kept.height(), kept.width(), whole.height() - kept.height())
    return [strip for strip in (beside, over) if strip.isValid()]


def _specks(painter: QPainter, area: QRectF, xs: Floats, ys: Floats, alpha: float) -> None:
    """A pixel to a star, written straight into an image."""
    box = area.toAlignedRect().adjusted(-1, -1, 1, 1)
    dots = np.zeros((box.height(), box.width()), np.uint32)
    dots[(ys - box.top()).astype(np.intp), (xs - box.left()).astype(np.intp)] = round(alpha * 255) * 0x01010101
    painter.drawImage(
        box.topLeft(), QImage(dots.data, box.width(), box.height(), QImage.Format.Format_ARGB32_Premultiplied)
    )


def _lines(ends: Floats, stroke: QPen, opacity: float) -> Iterator[_Layer]:
    def paint(rows: Floats, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(opacity)
        painter.setPen(stroke)
        painter.drawLines([QLineF(*row) for row in rows.tolist()])

    return (partial(paint, ends[first : first + _LINES]) for first in range(0, len(ends), _LINES))
