"""The mouse and the keyboard on the map."""

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent

from navicomputer.engine.actions import edit_chart
from navicomputer.engine.model import chapters
from navicomputer.engine.model.chapters import Sort
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.squares import square_at
from navicomputer.galaxy.territories import holders
from navicomputer.ui.gm.map import menus
from navicomputer.ui.gm.map.brush import Brush
from navicomputer.ui.gm.map.drawing.camera import Point
from navicomputer.ui.gm.map.drawing.canvas import ZOOM_STEP
from navicomputer.ui.gm.map.drawing.frame import window_of
from navicomputer.ui.gm.map.editing import forms
from navicomputer.ui.gm.map.view import MapView

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_ZOOMS: dict[int, float] = {Key.Key_Plus: ZOOM_STEP, Key.Key_Equal: ZOOM_STEP, Key.Key_Minus: 1 / ZOOM_STEP}
_SLIP = 5
"""A click may slip by this many pixels before it is a drag."""


def _loses_focus(event: QEvent) -> bool:
    """To another control. A menu or a dialog only borrows it, and may act on what the cursor is on."""
    borrowed = (
        Qt.FocusReason.PopupFocusReason,
        Qt.FocusReason.MenuBarFocusReason,
        Qt.FocusReason.ActiveWindowFocusReason,
    )
    return isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in borrowed


class Controls(QObject):
    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._held: QPointF | None = None
        self._dragging = False
        self._carried: System | None = None
        view.installEventFilter(self)
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return self._key_event(event)
        if isinstance(event, QMouseEvent):
            if not (self._view.brush and self._paint(self._view.brush, event)):
                self._mouse(event)
        elif isinstance(event, QWheelEvent):
            self._view.zoom(1.002 ** event.angleDelta().y(), event.position())
        elif isinstance(event, QContextMenuEvent):
            self._menu(None if event.reason() is QContextMenuEvent.Reason.Keyboard else QPointF(event.pos()))
        else:
            if event.type() is QEvent.Type.Leave or _loses_focus(event):
                self._view.point_at(None)
            return False
        return True

    def thing_at(self, pixel: QPointF) -> System | Lane | None:
        view = self._view
        camera, atlas = view.camera, view.atlas
        if not window_of(camera, atlas).contains(pixel):
            return None
        named = view.labels.at(pixel)
        system = atlas.chart.systems.get(named.id or "") if named else None
        return (
            system
            or atlas.system_at(camera, pixel, 5)
            or atlas.lane_at(camera, pixel, 3)
            or atlas.system_at(camera, pixel, 10)
        )

    def _paint(self, brush: Brush, event: QMouseEvent) -> bool:
        """Whether it took the event. The middle button still pans."""
        view, pixel = self._view, event.position()
        if not (event.button() | event.buttons()) & Qt.MouseButton.LeftButton:
            return False
        if event.type() is QEvent.Type.MouseButtonRelease:
            self._end_stroke(brush)
        elif window_of(view.camera, view.atlas).contains(pixel):
            thing = self.thing_at(pixel) if brush.picks_systems else None
            brush.touch(square_at(*view.camera.spot(pixel)), thing if isinstance(thing, System) else None)
            view.setFocus()
        view.point_at(None)
        return True

    def _end_stroke(self, brush: Brush) -> None:
        if stroke := brush.end_stroke():
            with self._view.by_hand():
                self._view.bridge.attempt(self._view.bridge.do, stroke)

    def _mouse(self, event: QMouseEvent) -> None:
        view, pixel, left = self._view, event.position(), event.button() is Qt.MouseButton.LeftButton
        if event.type() is QEvent.Type.MouseMove:
            self._move(pixel, bool(event.buttons()))
        elif event.type() is QEvent.Type.MouseButtonRelease:
            self._release(pixel, left)
        elif event.type() is QEvent.Type.MouseButtonDblClick and view.lane_stops:
            self._finish_lane()
        elif event.button() is not Qt.MouseButton.RightButton:
            view.setFocus()
            thing = self.thing_at(pixel) if left and event.modifiers() & SHIFT and not view.lane_stops else None
            self._held, self._dragging, self._carried = pixel, False, thing if isinstance(thing, System) else None

    def _move(self, pixel: QPointF, pressed: bool) -> None:
        view = self._view
        if self._held is None or not pressed:
            view.point_at(thing := self.thing_at(pixel), pixel)
            usual = Qt.CursorShape.PointingHandCursor if isinstance(thing, System) else Qt.CursorShape.ArrowCursor
            view.viewport().setCursor(Qt.CursorShape.CrossCursor if view.brush else usual)
        elif self._dragging or (pixel - self._held).manhattanLength() > _SLIP:
            self._dragging = True
            view.point_at(None)
            if self._carried:
                view.sketch = [self._carried.point, self._dropped(self._carried, pixel)]
            else:
                view.pan(pixel - self._held)
                self._held = pixel

    def _release(self, pixel: QPointF, left: bool) -> None:
        view, held, carried = self._view, self._held, self._carried
        self._held = self._carried = None
        if held is None:
            return
        if carried and self._dragging:
            view.sketch_lane([])
            x, y, z = self._dropped(carried, pixel)
            with view.by_hand():
                view.bridge.attempt(lambda: view.bridge.do(edit_chart.move_system(system=carried.id, x=x, y=y, z=z)))
        elif left and not self._dragging:
            self._click(held)

    def _click(self, pixel: QPointF) -> None:
        view, thing = self._view, self.thing_at(pixel)
        if not view.lane_stops and (name := view.other_ships.labelled_at(pixel)):
            view.picked.emit([(Sort.SHIP, name)])
        elif isinstance(thing, System):
            self._choose(thing)
        elif not view.lane_stops:
            view.picked.emit(self._keys_at(pixel, thing))

    def _keys_at(self, pixel: QPointF, lane: Lane | None) -> list[chapters.Key]:
        view = self._view
        place = view.atlas.chart.deep_space(*view.atlas.raised(view.camera.spot(pixel)))
        return [
            *((Sort.SHIP, ship.name) for ship in view.other_ships.near(pixel)),
            *(((Sort.LANE_BLOCKADE, lane.name), (Sort.LANE, lane.name)) if lane else ()),
            *((Sort.TERRITORY, each.name) for each in holders(view.bridge.world.state.territories, place)),
            (Sort.REGION_BLOCKADE, str(place.region)),
        ]

    def _dropped(self, system: System, pixel: QPointF) -> Point:
        return self._view.atlas.raised(self._view.camera.spot(pixel), system.z)

    def _choose(self, system: System) -> None:
        view = self._view
        if view.brush:
            view.brush.touch(square_at(system.x, system.y), system)
            self._end_stroke(view.brush)
        elif view.lane_stops:
            view.sketch_lane(view.lane_stops if system == view.lane_stops[-1] else [*view.lane_stops, system])
        else:
            ships = view.other_ships.near(view.pixel_of(system.point))
            ringed = view.spotlit
            view.picked.emit([(Sort.SYSTEM, system.id), *((Sort.SHIP, ship.name) for ship in ships)])
            if view.spotlit != ringed:
                # The Story panel has taken the click, and a second one plans the trip.
                return
            goal = view.shown.destination
            if system != view.bridge.world.system and not (goal and goal.id == system.id):
                with view.by_hand():
                    view.bridge.head_for(system.id)

    def _finish_lane(self) -> None:
        stops = [stop.id for stop in self._view.lane_stops]
        self._view.sketch_lane([])
        forms.add_lane(self._view, stops)

    def _key_event(self, event: QKeyEvent) -> bool:
        key, view = event.key(), self._view
        mine = key in _ARROWS or key in _ZOOMS or key in (Key.Key_Return, Key.Key_Enter)
        mine = mine or (key == Key.Key_Escape and bool(view.lane_stops or self._carried or view.brush))
        if not mine or event.modifiers() & ~(SHIFT | Qt.KeyboardModifier.KeypadModifier):
            return False
        event.accept()
        if event.type() is not QEvent.Type.KeyPress:
            return True
        if key in _ARROWS and event.modifiers() & SHIFT:
            view.pan(QPointF(*_ARROWS[key]) * -60)
        elif key in _ARROWS:
            self._step(*_ARROWS[key])
        elif key in _ZOOMS:
            view.zoom(_ZOOMS[key], view.pixel_of(view.pointed.point) if isinstance(view.pointed, System) else None)
        elif key == Key.Key_Escape:
            self._held = self._carried = None
            view.paint_with(None)
        elif isinstance(view.pointed, System) and view.pointed not in view.lane_stops[-1:]:
            self._choose(view.pointed)
        elif view.lane_stops:
            self._finish_lane()
        return True

    def _step(self, across: int, down: int) -> None:
        view = self._view
        start = view.pointed.point if isinstance(view.pointed, System) else view.ship_at
        if system := view.atlas.next_system(view.atlas.flat(start), across, down):
            view.point_at(system)
            if not window_of(view.camera, view.atlas).adjusted(20, 20, -20, -20).contains(view.pixel_of(system.point)):
                view.look(view.atlas.flat(system.point), view.camera.scale)

    def _menu(self, pixel: QPointF | None) -> None:
        """With no pixel, for the keyboard's cursor."""
        view = self._view
        thing = view.pointed if pixel is None else self.thing_at(pixel)
        if pixel is None:
            pixel = view.pixel_of(thing.point) if isinstance(thing, System) else view.camera.rect.center()
        menu = menus.context_menu(view, thing, view.atlas.raised(view.camera.spot(pixel)))
        menu.popup(view.mapToGlobal(pixel.toPoint()))
