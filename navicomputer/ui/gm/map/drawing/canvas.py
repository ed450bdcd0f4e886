"""The pyqtgraph view that the map is drawn in: where it looks, and the order of its layers."""

from collections.abc import Callable, Iterator, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QWidget

from navicomputer.ui import theme
from navicomputer.ui.gm.map.drawing.camera import Camera, Spot
from navicomputer.ui.gm.map.drawing.frame import FOOT, RULER, paint_frame, window_of
from navicomputer.ui.gm.map.drawing.ground import Ground
from navicomputer.ui.gm.map.drawing.labels import Labels
from navicomputer.ui.gm.map.drawing.marks import Marks
from navicomputer.ui.gm.map.drawing.scene import Reached, Scene
from navicomputer.ui.widgets.task import Task

_STRETCH = 2.5
"""Enlarged or reduced by more than this, a picture is worse than none."""
ZOOM_STEP = 1.5
CLOSEST = 4000
"""Pixels to a square, or to a light year."""


class StaticLayers:
    def __init__(self, ground: Ground, camera: Camera, scene: Scene, covered: Sequence[QRectF]) -> None:
        self.ground, self.camera, self.scene = ground, camera, scene
        self.labels = Labels(ground, camera, window_of(camera, ground.atlas), covered)
        self.picture = QPixmap()

    def baking(self, reached: Reached | None, caption: str, panned: bool) -> Iterator[None]:
        camera, atlas = self.camera, self.ground.atlas
        yield from self.ground.painting(camera, panned)
        yield from self.labels.placing(self.scene)
        self.picture = self.ground.picture.copy()
        with QPainter(self.picture) as painter:
            marks = Marks(painter, camera, atlas)
            if reached:
                marks.reach(reached)
            marks.scene(self.scene)
        yield
        with QPainter(self.picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.labels.paint(painter)
            paint_frame(painter, camera, atlas, caption)

    def stand_in(self, painter: QPainter, camera: Camera) -> None:
        """Roughly what another camera sees, for the frame or two that its own picture takes."""
        window = window_of(self.camera, self.ground.atlas)
        there = camera.on_screen(self.camera.on_map(window))
        alike = 1 / _STRETCH < camera.scale / self.camera.scale < _STRETCH
        if (disc := self.ground.disc) and not (alike and there.contains(window_of(camera, self.ground.atlas))):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(camera.on_screen(disc.area), disc.image)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        if alike:
            dots = QRectF(window.topLeft() * self.camera.ratio, window.size() * self.camera.ratio)
            painter.drawPixmap(there, self.picture, dots)


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """A change shows at once as its route over the last picture. The new picture follows, baked between frames."""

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
        self.task = Task(self)
        self._layers: StaticLayers | None = None
        self._changes = self._changes_baked = 0
        self._panned = self._painting = False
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
        self._bake()
        self.task.finish()
        assert self._layers
        return self._layers.labels

    @property
    def lettered(self) -> list[QRectF]:
        """Where names are showing now. Unlike `labels`, it never waits for a picture that is being made."""
        layers = self._layers
        return [label.box for label in layers.labels.placed] if layers and layers.camera == self.camera else []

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
        self._bake()
        self.viewport().update()

    def _allowed(self, scale: float) -> float:
        bounds = self.ground.atlas.bounds
        return min(max(scale, min(8, 150 / max(bounds.width(), bounds.height()))), CLOSEST)

    def shift(self, by: QPointF) -> None:
        camera = self.camera
        self.look(camera.spot(camera.rect.center() - by), camera.scale)

    def pan(self, by: QPointF) -> None:
        """A short shift, whose picture is painted within the frame."""
        self.shift(by)
        self._panned = True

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
        elif self.box:
            self._bake()

    def redraw(self) -> None:
        self._changes += 1
        self._bake()
        self.viewport().update()

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        self._bake()
        if self._panned:
            # Only a strip of the ground is new, so the true picture is ready within the frame.
            self._painting = True
            self.task.finish()
            self._panned = self._painting = False
        camera, atlas, layers = self.camera, self.ground.atlas, self._layers
        painter.save()
        if layers and layers.camera == camera:
            painter.drawPixmap(0, 0, layers.picture)
        else:
            if layers:
                layers.stand_in(painter, camera)
            paint_frame(painter, camera, atlas, self._caption)
        painter.setClipRect(window_of(camera, atlas))
        marks = Marks(painter, camera, atlas)
        if not (layers and layers.camera == camera and layers.scene.route == self.shown.route):
            marks.journey(self.shown)
        self.paint_moving(marks)
        painter.restore()

    def paint_moving(self, marks: Marks) -> None:
        """Whatever changes from frame to frame."""

    @property
    def _caption(self) -> str:
        return self.caption or (self.reached.caption if self.reached else "")

    @property
    def _stale(self) -> bool:
        return not self._layers or (self._layers.camera, self._changes_baked) != (self.camera, self._changes)

    def _bake(self) -> None:
        """A picture that has been begun is finished first, so that a long turn of the wheel sees some."""
        if not self.task.busy and self._stale:
            self.task.start(self._slices())

    def _slices(self) -> Iterator[None]:
        while self._stale:
            layers, changes, panned = (
                StaticLayers(self.ground, self.camera, self.shown, self.covered),
                self._changes,
                self._panned,
            )
            yield from layers.baking(self.reached, self._caption, panned)
            self._layers, self._changes_baked = layers, changes
            if not self._painting:
                self.viewport().update()
