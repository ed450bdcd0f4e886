"""The players' window. It tells the GM's side only that a player punched it, or picked or proposed a system."""

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from navicomputer.table.seats import Pick, Propose, Punch
from navicomputer.table.timeline import Moment, Timeline
from navicomputer.ui.cockpit.drawing.layout import Layout, layout_for
from navicomputer.ui.cockpit.drawing.themes import Style
from navicomputer.ui.cockpit.instruments.browser import Browser, button_area, chart_area
from navicomputer.ui.cockpit.instruments.glass import is_map_covered
from navicomputer.ui.cockpit.picture import Picture
from navicomputer.ui.cockpit.scenery.places.gallery import sights_to_come
from navicomputer.ui.widgets.task import Task

TITLE = "Navicomputer cockpit"
LIVELY_MS, RESTING_MS = 16, 100
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOMS = {Qt.Key.Key_Plus: 1.5, Qt.Key.Key_Equal: 1.5, Qt.Key.Key_PageUp: 1.5, Qt.Key.Key_PageDown: 1 / 1.5}
_STEADY_HAND = 8
"""A press that moves by less than this, in units, is a click."""


class Cockpit(QWidget):
    intended = Signal(object)
    closed = Signal()

    def __init__(self, timeline: Timeline, style: Style, live: bool = True) -> None:
        """One that isn't `live` waits for a place's scenery, where a live one would fade it in."""
        # It has no parent, so that none of the GM's shortcuts applies here.
        super().__init__()
        self.timeline, self.look = timeline, style
        self.punch_key: int | None = None
        self.frozen = False
        self._picture = Picture(live)
        self._browser: Browser | None = None
        self._held: QPointF | None = None
        self._dragged = False
        self._painted: Moment | None = None
        self._baking = Task(self)
        self._baked_for: object = None
        self._frames = QTimer(self)
        self._frames.setTimerType(Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._next_frame)
        self.setWindowTitle(TITLE)
        self.setAccessibleName(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setMinimumSize(320, 240)

    @property
    def browser(self) -> Browser | None:
        """While the map is on show."""
        self._browser = Browser.following(self.timeline.moment().view, self._browser)
        return self._browser

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._picture.paint(painter, self.size(), self.timeline.moment(), self.look, self.browser)

    def showEvent(self, event: QShowEvent) -> None:
        self._frames.start(LIVELY_MS)

    def hideEvent(self, event: QHideEvent) -> None:
        self._frames.stop()
        self._baking.stop()
        self._baked_for = None

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _next_frame(self) -> None:
        moment, last = self.timeline.moment(), self._painted
        self._painted = moment
        self._bake_ahead(moment)
        dark = moment.view.staging.blacked_out
        changing = self._picture.gallery.is_changing(moment.seconds)
        pace = LIVELY_MS if (moment.lively or changing) and not dark else RESTING_MS
        if pace != self._frames.interval():
            self._frames.setInterval(pace)
        if last is None or moment.view != last.view or ((last.lively or changing) and not dark):
            self.update()
        elif not dark and not self.look.calm:
            area, scale = self._layout.viewport, self._layout.scale
            self.update(QRectF(area.topLeft() * scale, area.size() * scale).toAlignedRect())

    def _bake_ahead(self, moment: Moment) -> None:
        wanted = self.size(), self.devicePixelRatioF(), self.look, sights_to_come(moment.view)
        if wanted != self._baked_for:
            self._baked_for = wanted
            self._baking.start(self._picture.prepare(*wanted))

    @property
    def _layout(self) -> Layout:
        return layout_for(self.width(), self.height())

    @property
    def _attentive(self) -> bool:
        moment = self.timeline.moment()
        unseen = moment.view.staging.blacked_out or (self.browser is not None and is_map_covered(moment))
        return not self.frozen and not unseen

    def _spot(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() * (1 / self._layout.scale)

    def _browse(self, browser: Browser) -> None:
        self._browser = browser
        self.update()
        if browser.chosen is not None and browser.chosen != self.timeline.view.staging.picked:
            self.intended.emit(Pick(browser.chosen))

    def _propose(self, browser: Browser) -> None:
        if browser.chosen is not None:
            self.intended.emit(Propose(browser.chosen))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._attentive:
            return
        if browser := self.browser:
            self._browse_by_key(browser, event)
        elif event.key() == self.punch_key and not event.isAutoRepeat():
            self.intended.emit(Punch())

    def _browse_by_key(self, browser: Browser, event: QKeyEvent) -> None:
        key, text = Qt.Key(event.key()), event.text()
        if key in _ARROWS:
            self._browse(browser.stepped(*_ARROWS[key]))
        elif key in _ZOOMS:
            self._browse(browser.zoomed(_ZOOMS[key]))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._propose(browser)
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Escape):
            self._browse(browser.searching(browser.typed[:-1] if key is Qt.Key.Key_Backspace else ""))
        elif text and text.isprintable():
            self._browse(browser.searching((browser.typed + text).lstrip()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton or not self._attentive:
            return
        if self.browser:
            self._held, self._dragged = self._spot(event), False
        else:
            self.intended.emit(Punch())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot, browser = self._spot(event), self.browser
        if not self._attentive:
            self._held = None
        if browser and self._held and (self._dragged or (spot - self._held).manhattanLength() > _STEADY_HAND):
            self._browse(browser.dragged(spot - self._held))
            self._held, self._dragged = spot, True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        spot, browser, self._held = self._held, self.browser, None
        if not browser or spot is None or self._dragged or not self._attentive:
            return
        if button_area(self._layout).contains(spot):
            self._propose(browser)
        elif chart_area(self._layout).contains(spot):
            self._browse(browser.clicked(spot, chart_area(self._layout)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (browser := self.browser) and self._attentive:
            about = self._spot(event) - chart_area(self._layout).center()
            self._browse(browser.zoomed(1.002 ** event.angleDelta().y(), about))
