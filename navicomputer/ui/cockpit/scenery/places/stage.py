"""What a place is painted on, a step at a time, so that it can be done between frames."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from math import ceil

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter

from navicomputer.ui.cockpit.drawing.canvas import Canvas
from navicomputer.ui.cockpit.drawing.textures import Field, grid, image_of
from navicomputer.ui.cockpit.scenery.vessels import Portrait, Vessel

Painting = Iterator[None]
Shade = Callable[[Field, Field], NDArray[np.uint32]]
_STRIP = 9_000
_MOST_PIXELS = 1_400_000
_SPARE = 2


@dataclass(frozen=True)
class Stage:
    canvas: Canvas
    """Its painter is not in use."""
    image: QImage
    area: QRectF
    """What the image covers."""

    @classmethod
    def over(cls, canvas: Canvas, area: QRectF) -> "Stage":
        return cls(canvas, canvas.blank_image(area), area)

    @property
    def view(self) -> QRectF:
        return self.canvas.layout.viewport

    @property
    def unit(self) -> float:
        """What sizes are shares of: the viewport's height, unless it is narrow."""
        return min(self.view.height(), self.view.width() * 0.55)

    def at(self, across: float, down: float) -> QPointF:
        return self.view.topLeft() + QPointF(across * self.view.width(), down * self.view.height())

    def painting(self) -> AbstractContextManager[Canvas]:
        """Never yield a step inside this, since the work may be dropped there."""
        return self.canvas.painting_on(self.image, self.area)

    def shade(
        self, area: QRectF, centre: QPointF, radius: float, shade: Shade, fineness: float = 1.0, glows: bool = False
    ) -> Painting:
        """Works out each pixel of the area from its place, which is given in radii from the centre.

        What `glows` only ever adds light.
        """
        area = area.intersected(self.area.adjusted(-_SPARE, -_SPARE, _SPARE, _SPARE))
        if area.isEmpty():
            return
        density = min(self.canvas.density * fineness, (_MOST_PIXELS / (area.width() * area.height())) ** 0.5)
        width, height = (max(2, ceil(side * density)) for side in (area.width(), area.height()))
        off, tall = area.center() - centre, max(1, _STRIP // width)
        pixels = np.empty((height, width), np.uint32)
        for top in range(0, height, tall):
            x, y = grid(width, height, range(top, min(top + tall, height)))
            x, y = x * (height / width * area.width() / 2) + off.x(), y * (area.height() / 2) + off.y()
            pixels[top : top + tall] = shade(x / radius, y / radius)
            yield
        picture = image_of(pixels)
        for band in range(4):
            with self.painting() as canvas:
                down = self.image.height() * band // 4
                canvas.painter.resetTransform()
                canvas.painter.setClipRect(0, down, self.image.width(), self.image.height() * (band + 1) // 4 - down)
                canvas.painter.scale(self.canvas.density, self.canvas.density)
                canvas.painter.translate(-self.area.topLeft())
                if glows:
                    canvas.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Screen)
                canvas.painter.drawImage(area, picture)
            yield

    def vessel(self, vessel: Vessel, centre: QPointF, reach: float) -> Painting:
        """`reach` is half its length."""
        portrait = Portrait(vessel, reach * self.canvas.density)
        yield from portrait.work()
        with self.painting() as canvas:
            corner = centre + portrait.corner * reach
            canvas.place(portrait.image, QRectF(corner, corner))
        yield
