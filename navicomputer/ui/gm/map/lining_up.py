"""Lines the GM's own map up with the chart, by a click on each of two systems."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPen, QPixmap, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from navicomputer.engine.model.pictures import Pin, Underlay
from navicomputer.engine.story.worlds import lay_map
from navicomputer.refusal import Refusal, checked
from navicomputer.ui import theme
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.dialog import WIDEST, Dialog
from navicomputer.ui.widgets.layout import column, row
from navicomputer.ui.widgets.search import SystemBox

_SLIP = 5
_COLOURS = (theme.GOOD, theme.WARN)


class PictureView(QGraphicsView):
    """The wheel zooms it and a drag moves it."""

    clicked = Signal(QPointF)

    def __init__(self, image: QImage) -> None:
        super().__init__()
        self.setScene(QGraphicsScene(self))
        self.setSceneRect(self.scene().addPixmap(QPixmap.fromImage(image)).boundingRect())
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.AnchorUnderMouse)
        self.setAccessibleName("Your map")
        self._pressed = QPointF()
        self.rings = [self.scene().addEllipse(-9, -9, 18, 18, QPen(QColor(colour), 3)) for colour in _COLOURS]
        for ring in self.rings:
            ring.setFlag(ring.GraphicsItemFlag.ItemIgnoresTransformations)
            ring.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self.fitInView(self.sceneRect(), Qt.AspectRatioMode.KeepAspectRatio)

    def wheelEvent(self, event: QWheelEvent) -> None:
        factor = 1.002 ** event.angleDelta().y()
        if 0.05 < self.transform().m11() * factor < 20:
            self.scale(factor, factor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if (event.position() - self._pressed).manhattanLength() <= _SLIP:
            self.clicked.emit(self.mapToScene(event.position().toPoint()))


class LiningUp(Dialog):
    def __init__(self, view: MapView, picture: str, image: QImage) -> None:
        self._view, self._picture, self._next = view, picture, 0
        self.picture, self.hint = PictureView(image), Label(wrap=True)
        self.boxes = [SystemBox(lambda: view.atlas.chart, name) for name in ("First system", "Second system")]
        names = row(Label("First", "good"), self.boxes[0], Label("Second", "warn"), self.boxes[1])
        content = column(names, self.hint, self.picture, grow=self.picture)
        super().__init__(view.window(), "Lay your map under the chart", content, self._lay, "Line up")
        # A chart lists its best-known systems first.
        for box, system in zip(self.boxes, view.atlas.chart.systems, strict=False):
            box.setText(system)
            box.textChanged.connect(self._prompt)
        self.picture.clicked.connect(self._pin)
        self._prompt()
        self.fit(WIDEST, 700)

    def _prompt(self) -> None:
        ring, name = self.picture.rings[self._next], self.boxes[self._next].text()
        ask = f"Press Line up, or click {name} again." if ring.isVisible() else f"Click {name} in your picture."
        self.hint.say(f"{ask} Two systems far apart work best. The wheel zooms.")

    def _pin(self, pixel: QPointF) -> None:
        self.picture.rings[self._next].setPos(pixel)
        self.picture.rings[self._next].show()
        self._next = 1 - self._next
        self._prompt()

    def _lay(self) -> None:
        atlas, pins = self._view.atlas, []
        for box, ring in zip(self.boxes, self.picture.rings, strict=True):
            system = atlas.chart.find(box.text())
            if not ring.isVisible():
                raise Refusal(f"Click {system.name} in your picture first.")
            pins.append(Pin(pixel=(ring.x(), ring.y()), spot=atlas.flat(system.point)))
        self._view.bridge.do(lay_map(underlay=checked(Underlay, {"picture": self._picture, "pins": pins})))
