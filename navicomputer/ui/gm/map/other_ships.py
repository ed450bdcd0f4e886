"""Every ship on the map but the one that the GM is looking at: rivals, and the rest of the hangar."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Signal

from navicomputer.engine.actions import hangar
from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import (
    Fix,
    OtherShip,
    Track,
    fix_at,
    from_time,
    other_ships,
    track_of,
)
from navicomputer.engine.story import rivals
from navicomputer.galaxy.places import System
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.map.drawing.camera import Point
from navicomputer.ui.gm.map.drawing.canvas import Canvas
from navicomputer.ui.gm.map.drawing.frame import window_of
from navicomputer.ui.gm.map.drawing.lettering import TextStyle, size_of, written
from navicomputer.ui.gm.map.drawing.marks import Marks, paint_event_beside
from navicomputer.ui.gm.map.drawing.scene import MISSED
from navicomputer.ui.gm.map.drawing.style import SHIP, pen

_PICKED_WITHIN, _FOR_A_MARK = 12, 11
_MOST_PATHS = 8
"""More ships than this would cover the map with their routes."""


class Shown(NamedTuple):
    name: str
    colour: str
    track: Track
    which: Rival | int
    """A ship of the hangar, by its id."""


def shown_in(world: World, until: float) -> list[Shown]:
    def colour(ship: OtherShip) -> str:
        if isinstance(ship, Rival):
            return theme.SECRET if ship.orders.secret else theme.WARN
        return SHIP if ship.id == world.state.aboard else theme.ACCENT

    return [
        Shown(each.name, colour(each), track_of(world, each, until), each if isinstance(each, Rival) else each.id)
        for each in other_ships(world)
    ]


class OtherShips(QObject):
    ship_wanted = Signal(str)
    """The GM wants another ship at that system."""
    orders_wanted = Signal(object)

    def __init__(self, view: Canvas, bridge: Bridge) -> None:
        super().__init__(view)
        self._view, self._bridge = view, bridge
        self.shown: list[Shown] = []
        self._labels: list[tuple[QRectF, str]] = []
        self._time = 0.0
        """What they are drawn as of. It stands until one has moved far enough to see, so part-repaints agree."""
        bridge.changed.connect(self._follow)
        bridge.ticked.connect(self._move)
        self._follow()

    def _follow(self) -> None:
        world = self._bridge.world
        voyage, before = world.state.crews_ship.voyage, self.shown
        self.shown = shown_in(world, voyage.arrives if voyage else world.now)
        if self.shown != before:
            self._time = self._bridge.pace.now
            self._view.viewport().update()
        else:
            self._move()

    def _pixel(self, point: Point) -> QPointF:
        return self._view.camera.pixel(self._view.ground.atlas.flat(point))

    def _move(self) -> None:
        now = self._bridge.pace.now
        if now == self._time:
            return
        camera, flat = self._view.camera, self._view.ground.atlas.flat
        steps = (
            [camera.pixel(flat(fix_at(each.track, time).point)) for time in (self._time, now)] for each in self.shown
        )
        if any((old - new).manhattanLength() >= 1 for old, new in steps):
            self._time = now
            self._view.viewport().update()

    def paint(self, marks: Marks) -> None:
        painter, ahead = marks.painter, [from_time(each.track, self._time) for each in self.shown]
        moving = [(each, fixes) for each, fixes in zip(self.shown, ahead, strict=True) if len(fixes) > 1]
        for each, fixes in moving if len(moving) <= _MOST_PATHS else ():
            stretches = fixes[: len(each.which.path) + 1] if isinstance(each.which, Rival) else fixes
            marks.path((fix.point for fix in stretches), pen(each.colour, 0.8, 1.3, (2, 3)))
        taken: list[QRectF] = []
        self._labels, window = [], window_of(marks.camera, marks.atlas).adjusted(_FOR_A_MARK, 0, 0, 0)
        lettered = self._view.lettered if 0 < len(self.shown) <= _MOST_PATHS else []
        for each, fixes in zip(self.shown, ahead, strict=True):
            at, ink = marks.pixel(fixes[0].point), TextStyle(each.colour, 11, bold=True)
            if not marks.camera.rect.contains(at):
                continue
            marks.hull(at, _heading(marks, fixes), each.colour)
            missed = self._view.shown.sites.get(("ships", each.name))
            text = f"{each.name} · {MISSED}" if missed else each.name
            free = [box for box in _places_for_name(at, *size_of(text, ink)) if not any(map(box.intersects, taken))]
            whole = list(filter(window.contains, free))
            if box := min(whole or free, key=partial(_area_covered, lettered), default=None):
                taken.append(box)
                self._labels.append((box, each.name))
                painter.fillRect(box, theme.faded(theme.VOID, 0.75))
                painter.drawImage(box.topLeft().toPoint(), written(text, ink, painter.device().devicePixelRatioF()))
                if missed is not None:
                    paint_event_beside(painter, box, missed)

    def labelled_at(self, pixel: QPointF) -> str | None:
        return next((name for box, name in self._labels if box.contains(pixel)), None)

    def near(self, pixel: QPointF) -> list[Shown]:
        """Those whose hull or label is there."""
        label = self.labelled_at(pixel)
        return [
            each
            for each in self.shown
            if each.name == label
            or QLineF(self._pixel(fix_at(each.track, self._time).point), pixel).length() <= _PICKED_WITHIN
        ]

    def menu_items(self, thing: object, point: Point) -> Iterator[tuple[str, Callable[[], object]]]:
        bridge = self._bridge
        clicked = self._pixel(thing.point if isinstance(thing, System) else point)
        if isinstance(thing, System):
            yield "Add another ship here…", partial(self.ship_wanted.emit, thing.id)
        for name, _, _, which in self.near(clicked)[:3]:
            if isinstance(which, Rival):
                yield f"Give {name} orders…", partial(self.orders_wanted.emit, which)
                secret = which.orders.secret
                call = rivals.reveal_rival(name=name, secret=not secret)
                yield f"{'Reveal' if secret else 'Hide'} {name}", partial(bridge.attempt, bridge.do, call)
            else:
                yield f"Look at {name}", partial(bridge.attempt, bridge.do, hangar.look_at_ship(id=which))


def _places_for_name(at: QPointF, width: float, height: float) -> list[QRectF]:
    """Best first. A system's own name is beside it, and ships that share a place need several."""
    centred, above = at.x() - width / 2, at.y() - 8 - height
    corners = (
        *((centred, at.y() + 8), (centred, above), (at.x() - width - 6, above), (at.x() + 6, above)),
        *((centred, at.y() + 8 + line * height) for line in (1, 2, 3)),
    )
    return [QRectF(x, y, width, height) for x, y in corners]


def _area_covered(names: list[QRectF], box: QRectF) -> float:
    overlaps = (box & name for name in filter(box.intersects, names))
    return sum(each.width() * each.height() for each in overlaps)


def _heading(marks: Marks, ahead: list[Fix]) -> float:
    towards = next((fix for fix in ahead if fix.point != ahead[0].point), None)
    return QLineF(marks.pixel(ahead[0].point), marks.pixel(towards.point)).angle() if towards else 45
