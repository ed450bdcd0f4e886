"""One whole frame of the cockpit, at any size."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPainter

from navicomputer.engine.crew.view import PlayerView
from navicomputer.table.cues import is_alarming, power_is_out
from navicomputer.table.timeline import Moment
from navicomputer.ui.cockpit.drawing.canvas import HINTS, Canvas, Layers
from navicomputer.ui.cockpit.drawing.layout import layout_for
from navicomputer.ui.cockpit.drawing.themes import THEMES, Style, on_batteries
from navicomputer.ui.cockpit.instruments import hits
from navicomputer.ui.cockpit.instruments.browser import Browser
from navicomputer.ui.cockpit.instruments.console import paint_console
from navicomputer.ui.cockpit.instruments.glass import DISSOLVE, paint_glass
from navicomputer.ui.cockpit.scenery.canopy import paint_hull
from navicomputer.ui.cockpit.scenery.hazards import LOOKS
from navicomputer.ui.cockpit.scenery.outside import BACKDROPS, VOID_LIGHT, jolt, paint_outside
from navicomputer.ui.cockpit.scenery.places.gallery import Gallery
from navicomputer.ui.cockpit.scenery.places.traffic import CONTACTS
from navicomputer.ui.cockpit.scenery.places.vista import Sight
from navicomputer.ui.theme import faded


class Picture:
    """Keeps the layers for one surface."""

    def __init__(self, live: bool = False) -> None:
        """A `live` one shows a place only once it is ready, so that no frame waits for it."""
        self._layers: Layers = {}
        self.gallery = Gallery(live)

    def _unpainted(self, size: QSize, ratio: float, style: Style) -> Canvas:
        layout = layout_for(size.width(), size.height())
        return Canvas(QPainter(), layout, THEMES[style.theme], ratio, style.calm, self._layers)

    def prepare_place(self, size: QSize, style: Style, view: PlayerView) -> Iterator[None]:
        if sight := Sight.of(view):
            yield from self.gallery.prepare(self._unpainted(size, 1, style), sight)

    def prepare(self, size: QSize, ratio: float, style: Style, sights: Iterable[Sight]) -> Iterator[None]:
        """Bakes, in slices, what would stall a scene's first frame: for every mishap alike, so it hints at none."""
        canvas, scrap = self._unpainted(size, ratio, style), QImage(1, 1, QImage.Format.Format_RGB32)
        for sight in sights:
            yield from self.gallery.prepare(canvas, sight)
        yield from VOID_LIGHT.work()
        for ship in CONTACTS.values():
            yield from ship.portrait(canvas).work()
        for backdrop in BACKDROPS:
            with QPainter(scrap) as painter:
                backdrop(replace(canvas, painter=painter))
            yield
        with QPainter(scrap) as painter:
            paint_hull(replace(canvas, painter=painter, theme=on_batteries(canvas.theme)))
        yield
        for look in LOOKS.values():
            for picture in look.slow(canvas):
                yield from picture.work()
            for paint in filter(None, (look.far, look.near, look.realspace, look.if_hurt)):
                with QPainter(scrap) as painter:
                    paint(replace(canvas, painter=painter), 0)
                yield

    def paint(
        self, painter: QPainter, size: QSize, moment: Moment, style: Style, browser: Browser | None = None
    ) -> None:
        if moment.view.staging.blacked_out:
            painter.fillRect(0, 0, size.width(), size.height(), Qt.GlobalColor.black)
            return
        layout, theme = layout_for(size.width(), size.height()), THEMES[style.theme]
        canvas = Canvas(painter, layout, theme, painter.device().devicePixelRatioF(), style.calm, self._layers)
        inside = replace(canvas, theme=on_batteries(theme)) if power_is_out(moment) else canvas
        with canvas.fading():
            painter.setRenderHints(HINTS)
            painter.scale(layout.scale, layout.scale)
            # Rounding to pixels could leave a seam that nothing else paints.
            canvas.stroke("#000000", 6 / layout.scale)
            painter.drawRect(layout.viewport)
            with canvas.fading():
                painter.setClipRect(layout.viewport.toAlignedRect())
                if not (thrown := jolt(canvas, moment) + hits.jolt(canvas, moment)).isNull():
                    painter.fillRect(layout.viewport, Qt.GlobalColor.black)
                    painter.translate(thrown)
                paint_outside(canvas, moment, self.gallery)
                paint_glass(canvas, moment, browser)
            paint_hull(inside)
            paint_console(inside, moment, alarmed=is_alarming(moment))
            hits.paint_hit(canvas, moment)
            if moment.lit_age < DISSOLVE:
                painter.fillRect(layout.whole, faded("#000000", 1 - moment.lit_age / DISSOLVE))
