"""The map of a campaign."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolButton

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.world import World
from navicomputer.engine.story.territories import regions_of
from navicomputer.galaxy.places import Lane, System
from navicomputer.galaxy.routes import Route, locate
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.map import showing
from navicomputer.ui.gm.map.brush import Brush
from navicomputer.ui.gm.map.drawing.atlas import Atlas
from navicomputer.ui.gm.map.drawing.camera import Camera, Point
from navicomputer.ui.gm.map.drawing.canvas import ZOOM_STEP, Canvas
from navicomputer.ui.gm.map.drawing.frame import FOOT, paint_card, window_of
from navicomputer.ui.gm.map.drawing.ground import Ground
from navicomputer.ui.gm.map.drawing.holdings import Holdings
from navicomputer.ui.gm.map.drawing.marks import Marks
from navicomputer.ui.gm.map.drawing.scene import Card, Scene
from navicomputer.ui.gm.map.drawing.style import TRAIL, pen
from navicomputer.ui.gm.map.other_ships import OtherShips
from navicomputer.ui.gm.map.reach import ReachOverlay

_BUTTON_STYLE = f"""
QToolButton {{ background: {theme.PANEL}; color: {theme.DIM}; border: 1px solid {theme.EDGE}; border-radius: 4px;
               padding: 0 5px; min-width: 10px; min-height: 20px; }}
QToolButton:hover {{ color: {theme.TEXT}; border-color: {theme.ACCENT}; }}
"""
_UNSEEN, _CREEP, _AROUND = 0.1, 8, 34
"""In pixels: a move too small to see, the longest small move, and how far the ship's glow shows after one."""


def _holdings_of(world: World) -> Holdings:
    return Holdings(world.state.territories, tuple(regions_of(world).values()))


def _disc_basis(world: World) -> object:
    return world.base_chart, world.state.edits.regions


class MapView(Canvas):
    picked = Signal(list)
    """The keys of what has been clicked, likeliest first. They needn't be of anything that is prepared."""
    event_wanted = Signal(object)
    """The GM wants to plan an event for that `When`."""

    def __init__(self, bridge: Bridge) -> None:
        self._buttons: list[QToolButton] = []
        world = bridge.world
        atlas = Atlas(whole_chart(world), world.state.edits.hidden)
        super().__init__(Ground(atlas, showing.rings_of(world), holdings=_holdings_of(world)))
        self.bridge, self._disc_basis = bridge, _disc_basis(world)
        self.brush: Brush | None = None
        self.pointed: System | Lane | None = None
        """What the pointer, or the keyboard's cursor, is on."""
        self.preview: Route | None = None
        self.card: Card | None = None
        self.sketch: list[Point] = []
        """A lane being drawn, or a system being dragged."""
        self.lane_stops: list[System] = []
        """Of the lane being drawn."""
        self.spotlit: Sequence[Point] = ()
        """Where the thing is that is chosen in the Story panel."""
        self._by_hand = False
        self._pointer: QPointF | None = None
        self._ship_drawn = QPointF()
        self._previewing = QTimer(self)
        self._previewing.setSingleShot(True)
        self._previewing.setInterval(15)
        self._previewing.timeout.connect(self._describe)
        self.reach = ReachOverlay(self)
        self.reach.grew.connect(self._show_reach)
        self.other_ships = OtherShips(self, bridge)
        self._add_buttons()
        self.setAccessibleName("Map")
        self.setAccessibleDescription("Arrow keys go from system to system, Enter plans a trip, Menu offers the rest.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.shown = showing.scene_of(bridge, self.shown)
        self.fit_route()
        bridge.changed.connect(self._follow)
        bridge.ticked.connect(self._move_ship)

    @property
    def atlas(self) -> Atlas:
        return self.ground.atlas

    @property
    def ship_at(self) -> Point:
        return self.bridge.world.position(self.bridge.pace.now)

    @property
    def near_scale(self) -> float:
        """Close enough to tell neighbours apart."""
        return 120 if self.atlas.gridded else 24

    def pixel_of(self, point: Point) -> QPointF:
        return self.camera.pixel(self.atlas.flat(point))

    def fit_chart(self) -> None:
        bounds = self.atlas.bounds
        self.frame([(bounds.left(), bounds.top()), (bounds.right(), bounds.bottom())], margin=4)

    def fit_route(self) -> None:
        """Or, with nowhere to go, the whole chart."""
        if points := self._journey():
            self.frame([self.atlas.flat(point) for point in points], margin=42, least=2 if self.atlas.gridded else 12)
        else:
            self.fit_chart()

    def find_ship(self) -> None:
        self.look(self.atlas.flat(self.ship_at), max(self.camera.scale, self.near_scale))

    def spotlight(self, points: Sequence[Point] = (), go_there: bool = False) -> None:
        if points != self.spotlit:
            self.spotlit = points
            self.viewport().update()
        window = window_of(self.camera, self.atlas).adjusted(20, 20, -20, -20)
        if not go_there or all(window.contains(self.pixel_of(point)) for point in points):
            return
        if len(points) == 1:
            self.look(self.atlas.flat(points[0]), self.camera.scale)
        else:
            self.frame([self.atlas.flat(point) for point in points], margin=42, least=2 if self.atlas.gridded else 12)

    def show_reach(self, seconds: int | None) -> None:
        self.reach.limit = seconds
        self.reach.follow(self.bridge.world)

    def point_at(self, thing: System | Lane | None, pixel: QPointF | None = None) -> None:
        self._pointer = pixel
        if thing != self.pointed:
            self.pointed, self.preview, self.card = thing, None, None
            # Not at once, so that a pointer sweeping over many systems plots only where it slows.
            self._previewing.start()
        self.viewport().update()

    def start_lane(self, first: System) -> None:
        self.paint_with(None)
        self.sketch_lane([first])

    def sketch_lane(self, stops: list[System]) -> None:
        self.lane_stops, self.sketch = stops, [stop.point for stop in stops]
        self.caption = (
            "New lane: click each stop. Double-click the last, or press Enter on it again. Esc cancels."
            if stops
            else ""
        )
        self.redraw()

    def paint_with(self, brush: Brush | None) -> None:
        self.sketch_lane([])
        self.brush, self.caption = brush, brush.advice if brush else ""
        if brush:
            brush.follow(self.ground.holdings)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor if brush else Qt.CursorShape.ArrowCursor)
        self.setFocus()
        self.redraw()

    @contextmanager
    def by_hand(self) -> Iterator[None]:
        """For a change made on the map itself, which leaves the camera where the GM put it."""
        self._by_hand = True
        try:
            yield
        finally:
            self._by_hand = False

    def _describe(self) -> None:
        world, thing = self.bridge.world, self.pointed
        self.preview = self.card = None
        searches = self.bridge.searches
        searches.forget("map")
        if isinstance(thing, System) and thing == self.atlas.chart.systems.get(thing.id):
            preview = partial(showing.preview, self.bridge.planning, thing)
            self.preview, lines = (
                (None, ()) if self.lane_stops or self.brush else searches.look("map", preview, showing.NO_PREVIEW_YET)
            )
            self.card = showing.system_card(world, self.shown, thing, lines)
        elif isinstance(thing, Lane) and thing in self.atlas.chart.lanes:
            self.card = showing.lane_card(self.atlas.chart, self.shown, thing)
        else:
            self.pointed = None
        self.viewport().update()

    def _journey(self) -> list[Point]:
        scene = self.shown
        places = [*(scene.route.places if scene.route else ()), *scene.via, scene.destination]
        return [self.ship_at, *(place.point for place in places if place)] if scene.destination else []

    def _follow(self) -> None:
        world, before = self.bridge.world, self.shown
        chart, hidden, rings = whole_chart(world), world.state.edits.hidden, showing.rings_of(world)
        holdings = _holdings_of(world)
        if (chart, hidden.lanes, rings) != (self.atlas.chart, self.atlas.hidden.lanes, self.ground.rings):
            atlas = Atlas(chart, hidden)
            # Among so many, one system's change doesn't show in the disc, which is slow to paint.
            same_basis = _disc_basis(world) == self._disc_basis
            alike = len(chart.systems) > 5000 and same_basis and atlas.bounds == self.atlas.bounds
            disc = self.ground.disc if alike or chart is self.atlas.chart else None
            self.ground, self._disc_basis = Ground(atlas, rings, disc, holdings), _disc_basis(world)
            self.redraw()
        elif holdings != self.ground.holdings:
            self.ground = Ground(self.atlas, rings, self.ground.disc, holdings)
            self.redraw()
        if self.brush and not self.brush.follow(holdings):
            self.paint_with(None)
        self.shown = showing.scene_of(self.bridge, before)
        if self.shown != before:
            self.redraw()
            self._keep_in_view(before)
        if self.shown.here != before.here and self._pointer is None:
            self.point_at(None)
        self.reach.follow(world)
        if self.pointed:
            self._previewing.start()
        self._move_ship()

    def _move_ship(self) -> None:
        """A ship creeps, so most ticks repaint nothing, and the rest only its surroundings."""
        at = self.pixel_of(self.ship_at)
        moved = (at - self._ship_drawn).manhattanLength()
        if moved < _UNSEEN:
            return
        self._ship_drawn = at
        if moved > _CREEP:
            self.viewport().update()
        else:
            self.viewport().update(QRectF(at, at).toRect().adjusted(-_AROUND, -_AROUND, _AROUND, _AROUND))

    def _keep_in_view(self, before: Scene) -> None:
        """After a change made elsewhere, that is. The map never moves from under the GM's hand."""
        scene, window = self.shown, window_of(self.camera, self.atlas)
        if self._by_hand:
            return
        if (scene.route, scene.destination) != (before.route, before.destination) and (points := self._journey()):
            if scene.destination != before.destination or not all(window.contains(self.pixel_of(p)) for p in points):
                self.fit_route()
        elif scene.here != before.here and not window.contains(self.pixel_of(self.ship_at)):
            self.look(self.atlas.flat(self.ship_at), self.camera.scale)

    def _show_reach(self) -> None:
        self.reached = self.reach.reached
        self.redraw()

    def paint_moving(self, marks: Marks) -> None:
        thing, camera = self.pointed, marks.camera
        if self.preview and self.preview != self.shown.route and not self.sketch:
            marks.path((place.point for place in self.preview.places), pen(theme.TEXT, 0.95, 1.8, (3, 2)))
        if isinstance(thing, Lane) and self.card:
            marks.path(marks.points(thing.stops), pen(theme.TEXT, 0.7, 3))
        marks.path([*self.sketch, *self._next_stop(camera)], pen(theme.WARN, 1, 1.8, (3, 2)))
        for point in [*self.sketch, *([thing.point] if isinstance(thing, System) else [])]:
            marks.ring(point, 6, pen(theme.TEXT, 1, 1.4))
        if self.brush:
            self.brush.paint(marks)
        for point in self.spotlit:
            marks.ring(point, 13 if len(self.spotlit) == 1 else 5, pen(theme.TEXT, 0.9, 2))
        self.other_ships.paint(marks)
        self._paint_ship(marks)
        at = marks.pixel(thing.point) if isinstance(thing, System) else self._pointer
        if self.card and at is not None:
            route = self.preview or self.shown.route
            line = self.sketch or [place.point for place in (route.places if route else ())]
            paint_card(marks.painter, window_of(camera, self.atlas), self.card, at, list(map(marks.pixel, line)))

    def _next_stop(self, camera: Camera) -> list[Point]:
        """A lane that is being drawn runs on to the pointer."""
        if self.lane_stops and isinstance(self.pointed, System):
            return [self.pointed.point]
        return [self.atlas.raised(camera.spot(self._pointer))] if self.lane_stops and self._pointer else []

    def _paint_ship(self, marks: Marks) -> None:
        ship, route, at, passed = self.bridge.world.ship, self.shown.route, self.ship_at, 0
        if ship.voyage and ship.course:
            passed, _ = locate(
                ship.course.leg_seconds, ship.voyage.share_at(self.bridge.pace.now) * ship.course.seconds
            )
            marks.path([*(place.point for place in ship.course.route.places[: passed + 1]), at], pen(TRAIL, 1, 2.8))
        leg = route.legs[passed] if route else None
        marks.ship(at, QLineF(marks.pixel(leg.start.point), marks.pixel(leg.end.point)).angle() if leg else 45)

    def _add_buttons(self) -> None:
        buttons: tuple[tuple[str, str, Callable[[], None]], ...] = (
            ("+", "Zoom in", lambda: self.zoom(ZOOM_STEP)),
            ("−", "Zoom out", lambda: self.zoom(1 / ZOOM_STEP)),
            ("Ship", "Find the ship", self.find_ship),
            ("Route", "Fit the route", self.fit_route),
            ("All", "Show the whole chart", self.fit_chart),
        )
        for text, name, run in buttons:
            button = QToolButton(self)
            button.setText(text)
            button.setAccessibleName(name)
            button.setToolTip(name)
            button.setFont(theme.text_font(11))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setStyleSheet(_BUTTON_STYLE)
            button.clicked.connect(run)
            self._buttons.append(button)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        right = self.width() - 3
        for button in self._buttons:
            button.adjustSize()
            right -= button.width() + 3
            button.move(right, self.height() - FOOT - button.height() - 5)
        self.covered = [QRectF(button.geometry()) for button in self._buttons]
