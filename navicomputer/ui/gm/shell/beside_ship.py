"""Keeps a question's dialog from covering the ship on the map."""

from PySide6.QtCore import QChildEvent, QEvent, QObject, QPoint, QPointF, QRect
from PySide6.QtWidgets import QDialog

from navicomputer.ui.gm.cockpit_link.desktop import places_windows
from navicomputer.ui.gm.helm.question_dialog import QuestionDialog
from navicomputer.ui.gm.helm.strip import HelmStrip
from navicomputer.ui.gm.map.view import MapView

_AROUND_SHIP, _EDGE, _TITLE_BAR = 24, 8, 32


class BesideShip(QObject):
    """The dialog opens on the far side of the window. If it would cover the ship even there, the map moves."""

    def __init__(self, view: MapView, strip: HelmStrip) -> None:
        super().__init__(strip)
        self._view = view
        strip.installEventFilter(self)
        if strip.dialog:
            strip.dialog.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QChildEvent) and event.polished() and isinstance(event.child(), QuestionDialog):
            event.child().installEventFilter(self)
        elif isinstance(watched, QDialog) and event.type() is QEvent.Type.Show and not event.spontaneous():
            self._pan_clear_of(self._place(watched))
        return False

    @property
    def _ship(self) -> QPoint:
        corner: QPoint = self._view.mapToGlobal(QPoint())
        return corner + self._view.pixel_of(self._view.ship_at).toPoint()

    def _place(self, dialog: QDialog) -> QRect:
        window, area = self._view.window().geometry(), dialog.rect().adjusted(0, -_TITLE_BAR, 0, 0)
        area.moveCenter(window.center())
        # Wayland centres a dialog, whatever it is asked.
        if places_windows():
            if self._ship.x() <= window.center().x():
                area.moveRight(window.right() - _EDGE)
            else:
                area.moveLeft(window.left() + _EDGE)
            screen = self._view.screen().availableGeometry()
            area.moveLeft(max(screen.left(), min(area.left(), screen.right() - area.width())))
            area.moveTop(max(screen.top(), min(area.top(), screen.bottom() - area.height())))
            dialog.move(area.topLeft())
        return area

    def _pan_clear_of(self, dialog: QRect) -> None:
        covered = dialog.adjusted(-_AROUND_SHIP, -_AROUND_SHIP, _AROUND_SHIP, _AROUND_SHIP)
        chart = QRect(self._view.mapToGlobal(QPoint()), self._view.size()).adjusted(_AROUND_SHIP, _AROUND_SHIP, 0, 0)
        if not covered.contains(self._ship):
            return
        beside = (
            QRect(chart.topLeft(), QPoint(covered.left(), chart.bottom())),
            QRect(QPoint(covered.right(), chart.top()), chart.bottomRight()),
            QRect(chart.topLeft(), QPoint(chart.right(), covered.top())),
            QRect(QPoint(chart.left(), covered.bottom()), chart.bottomRight()),
        )
        if (free := max(beside, key=lambda area: min(area.width(), area.height()))).isValid():
            self._view.pan(QPointF(free.center() - self._ship))
