"""The pyqtgraph view that the map is drawn in: where it looks, and the order of its layers."""

from collections.abc import Callable, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from navicomputer.ui import theme
from navicomputer.ui.gm.map.camera import Camera, Spot
from navicomputer.ui.gm.map.frame import FOOT, RULER, paint_frame, window_of
from navicomputer.ui.gm.map.ground import Ground
from navicomputer.ui.gm.map.labels import Labels
from navicomputer.ui.gm.map.marks import Marks
from navicomputer.ui.gm.map.scene import Reached, Scene

ZOOM_STEP = 1.5
CLOSEST = 4000
"""Pixels to a square, or to a light year."""


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """The layers that stand still are kept as one picture, so the ship and the pointer cost little to move."""

    def __init__(self, ground: Ground) -> None:
        # The base class resizes the view as it is made.
        self._framing: Callable[[], None] | None = None
        self.box: pg.ViewBox | None = None
        super().__init__(useOpenGL=False, background=theme.VOID)
        self.ground, self.shown = ground, Scene()
        self.reached: Reached | None = None
        self.caption = ""
        self.covered: list[QRectF] = []
        """Where buttons lie over the map."""
        self._still: tuple[Camera, Labels, QPixmap] | None = None
        self.box = pg.ViewBox(lockAspect=True, invertY=True, enableMenu=False, enableMouse=False, defaultPadding=0)
        # pyqtgraph's clean-up of registered boxes prints a warning at exit under PySide6.
        self.box.unregister()
        self.setCentralItem(self.box)
        self.setMinimumSize(320, 220)

    def close(self) -> bool:
        """pyqtgraph's own takes the scene and the viewport apart, which crashes a view that is still connected."""
        return QWidget.close(self)

    def sizeHint(self) -> QSize:
        return QSize(640, 400)

    @property
    def camera(self) -> Camera:
        assert self.box
        (left, right), (top, _) = self.box.viewRange()
        width, height, ratio = self.viewport().width(), self.viewport().height(), self.devicePixelRatioF()
        # Rounded, so that panning moves the picture by whole dots and never changes its scale.
        scale = float(f"{width / (right - left):.7g}")
        return Camera(
            scale, round(-left * scale * ratio) / ratio, round(-top * scale * ratio) / ratio, width, height, ratio
        )

    @property
    def labels(self) -> Labels:
        return self._still_layers()[1]

    def look(self, centre: Spot, scale: float) -> None:
        assert self.box
        self._framing = None
        bounds, scale = self.ground.atlas.bounds, self._allowed(scale)
        x, y = (
            min(max(centre[0], bounds.left() - 1), bounds.right() + 1),
            min(max(centre[1], bounds.top() - 1), bounds.bottom() + 1),
        )
        width, height = self.viewport().width() / scale, self.viewport().height() / scale
        self.box.setRange(QRectF(x - width / 2, y - height / 2, width, height), padding=0)
        self.viewport().update()

    def _allowed(self, scale: float) -> float:
        bounds = self.ground.atlas.bounds
        return min(max(scale, min(8, 150 / max(bounds.width(), bounds.height()))), CLOSEST)

    def pan(self, by: QPointF) -> None:
        camera = self.camera
        self.look(camera.spot(camera.rect.center() - by), camera.scale)

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        camera = self.camera
        centre, scale = camera.rect.center(), self._allowed(camera.scale * factor)
        about = centre if about is None else about
        self.look(camera.spot(about + (centre - about) * (camera.scale / scale)), scale)

    def frame(self, spots: Sequence[Spot], margin: float, least: float = 0.0) -> None:
        """Fits those spots in, with that many pixels to spare and that much of the map at least, until it is moved."""
        xs, ys = zip(*spots, strict=True)
        across = (self.viewport().width() - RULER - 4 * margin) / max(max(xs) - min(xs), least, 1e-3)
        down = (self.viewport().height() - RULER - FOOT - 2 * margin) / max(max(ys) - min(ys), least, 1e-3)
        self.look(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), min(across, down))
        self._framing = lambda: self.frame(spots, margin, least)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._framing:
            self._framing()

    def redraw(self) -> None:
        self._still = None
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        camera, _, picture = self._still_layers()
        painter.save()
        painter.drawPixmap(0, 0, picture)
        painter.setClipRect(window_of(camera, self.ground.atlas))
        self.paint_moving(Marks(painter, camera, self.ground.atlas))
        painter.restore()

    def paint_moving(self, marks: Marks) -> None:
        """Whatever changes from frame to frame."""

    def _still_layers(self) -> tuple[Camera, Labels, QPixmap]:
        camera, atlas = self.camera, self.ground.atlas
        if self._still is None or self._still[0] != camera:
            labels = Labels(self.ground, camera, self.shown, window_of(camera, atlas), self.covered)
            picture = self.ground.picture(camera).copy()
            with QPainter(picture) as painter:
                marks = Marks(painter, camera, atlas)
                if self.reached:
                    marks.reach(self.reached)
                marks.scene(self.shown)
                labels.paint(painter)
                paint_frame(painter, camera, atlas, self.caption or (self.reached.caption if self.reached else ""))
            self._still = camera, labels, picture
        return self._still
