"""Keeps dialogs from covering the ship on the map."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect
from PySide6.QtWidgets import QDialog

from navicomputer.ui.gm.cockpit_link.desktop import places_windows
from navicomputer.ui.gm.map.drawing.camera import Camera
from navicomputer.ui.gm.map.view import MapView

_GAP, _LEAST_GAP, _TITLE_BAR = 90, 24, 32
"""The usual gap leaves the name of the ship's system in sight too."""


class BesideShip(QObject):
    """An event filter for dialogs. Each opens as near the window's middle as leaves the ship in sight.

    If a dialog has no such place, the map moves for as long as it is open.
    """

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._panned: list[tuple[QDialog, QPointF, Camera]] = []

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, QDialog) and not event.spontaneous():
            if event.type() is QEvent.Type.Show:
                self._keep_clear(watched)
            elif event.type() is QEvent.Type.Hide:
                self._pan_back(watched)
        return False

    def _keep_clear(self, dialog: QDialog) -> None:
        view = self._view
        chart = QRect(view.mapToGlobal(QPoint()), view.size())
        ship = chart.topLeft() + view.pixel_of(view.ship_at).toPoint()
        if not (view.isVisible() and chart.contains(ship)):
            return
        places = self._places(dialog, ship)
        clear = (place for gap in (_GAP, _LEAST_GAP) for place in places if not _around(place, gap).contains(ship))
        if not (place := next(clear, None)):
            place, free = max(((each, _beside(each, chart)) for each in places), key=lambda pair: _room(pair[1]))
            if not free.isValid():
                return
            view.shift(by := QPointF(free.center() - ship))
            self._panned.append((dialog, by, view.camera))
        if places_windows():
            dialog.move(place.topLeft())

    def _places(self, dialog: QDialog, ship: QPoint) -> list[QRect]:
        """For its frame, nearest the middle first."""
        window, middle = self._view.window().geometry(), dialog.rect().adjusted(0, -_TITLE_BAR, 0, 0)
        middle.moveCenter(window.center())
        # Wayland centres a dialog, whatever it is asked.
        if not places_windows():
            return [middle]
        screen, (width, height) = self._view.screen().availableGeometry(), (middle.width(), middle.height())
        top = max(screen.top(), min(middle.top(), screen.bottom() + 1 - height))
        lefts = middle.left(), ship.x() + _GAP + 1, ship.x() - _GAP - width, window.left(), window.right() + 1 - width
        on_screen = (max(screen.left(), min(left, screen.right() + 1 - width)) for left in lefts)
        return [QRect(left, top, width, height) for left in sorted(on_screen, key=lambda x: abs(x - middle.left()))]

    def _pan_back(self, dialog: QDialog) -> None:
        """A map that has moved again since stays where it is."""
        for each, by, camera in self._panned:
            if each is dialog and camera == self._view.camera:
                self._view.shift(-by)
        self._panned = [pan for pan in self._panned if pan[0] is not dialog]


def _around(area: QRect, gap: int) -> QRect:
    return area.adjusted(-gap, -gap, gap, gap)


def _room(area: QRect) -> int:
    return min(area.width(), area.height())


def _beside(dialog: QRect, chart: QRect) -> QRect:
    """The roomiest part of the map that the dialog leaves. It is not valid if there is none."""
    covered, chart = _around(dialog, _LEAST_GAP), _around(chart, -_LEAST_GAP)
    sides = (
        QRect(chart.topLeft(), QPoint(covered.left(), chart.bottom())),
        QRect(QPoint(covered.right(), chart.top()), chart.bottomRight()),
        QRect(chart.topLeft(), QPoint(chart.right(), covered.top())),
        QRect(QPoint(chart.left(), covered.bottom()), chart.bottomRight()),
    )
    return max(sides, key=_room)
