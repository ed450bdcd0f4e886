"""Names on the map. Each is placed only where it is clear of all those before it, so none ever overlaps."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.squares import square_at
from navicomputer.ui import theme
from navicomputer.ui.gm.map.drawing.atlas import Atlas
from navicomputer.ui.gm.map.drawing.camera import Camera
from navicomputer.ui.gm.map.drawing.ground import RINGS, Ground, Rings
from navicomputer.ui.gm.map.drawing.lettering import FreeSpace, TextStyle, size_of, written
from navicomputer.ui.gm.map.drawing.marks import paint_event_beside
from navicomputer.ui.gm.map.drawing.scene import NOTE_COLOURS, Scene
from navicomputer.ui.gm.map.drawing.style import COURSE, PLAN, REGION_COLOURS, SHIP, STAR, glow, lane_colour, lightened
from navicomputer.words import counted

_PATCH = 64, 30
"""Of the systems in a patch of this many pixels, only the chart's first competes for a label."""
_LANE_NAMES, _OWN, _BEST_KNOWN = 8, 40, 12
_FEW = 600
"""With no more systems than this in view, each is a dot that can be aimed at."""


_MOST_MISSED = 12
"""More missed events than this would bury the map in names, so they are only marked."""
_PLAIN = TextStyle("#bccbdf")


@dataclass(frozen=True)
class Label:
    text: str
    ink: TextStyle
    box: QRectF
    """Before it is turned about its centre."""
    place: Place | None = None
    dot: QPointF | None = None
    angle: float = 0.0
    missed: bool | None = None
    """For an area with an event to come: whether the route misses it."""


def _box_around(dot: QPointF) -> QRectF:
    return QRectF(round(dot.x()) - 2, round(dot.y()) - 2, 4, 4)


class Labels:
    """In order of priority: the ship's system, the destination, the route's stops, then the chart's order."""

    def __init__(self, ground: Ground, camera: Camera, area: QRectF, covered: Iterable[QRectF]) -> None:
        self.placed: list[Label] = []
        self._atlas, self._camera, self._room = ground.atlas, camera, FreeSpace(area)
        self._named: set[str | None] = set()
        self._dotted: set[str | None] = set()
        self._in_view = ground.atlas.within(camera, area)
        for box in covered:
            self._room.take(box)
        self._off_route = FreeSpace(area)
        self._ground = ground

    def placing(self, scene: Scene) -> Iterator[None]:
        """A few names at a time."""
        ground = self._ground
        for leg in scene.route.legs if scene.route else ():
            self._off_route.take_line(QLineF(self._dot(leg.start), self._dot(leg.end)))
        self._journey(scene)
        yield
        yield from self._holdings(scene)
        others = self._nearest(ground.rings) if ground.rings else self._candidates(ground.atlas)
        for place in others[:_BEST_KNOWN]:
            self._keep_dot(place)
        # The best-known worlds and the GM's own come before the names of regions and lanes, and the rest after.
        for place in (*others[:_BEST_KNOWN], *scene.own[-_OWN:]):
            self._place(place, _PLAIN)
            yield
        self._captions(ground, scene)
        yield
        self._lanes()
        for place in others[_BEST_KNOWN:]:
            yield
            self._place(place, _PLAIN)
        # Lettering a name for the first time is the slow part of painting it.
        for label in self.placed:
            yield
            written(label.text, label.ink, self._camera.ratio)

    def at(self, pixel: QPointF) -> Place | None:
        """The place whose name or dot is there."""
        dots = [(QLineF(label.dot, pixel).length(), label) for label in self.placed if label.dot is not None]
        gap, label = min(dots, key=lambda pair: pair[0], default=(math.inf, None))
        if label and gap <= 5:
            return label.place
        if len(self._in_view[0]) <= _FEW and (system := self._atlas.system_at(self._camera, pixel, 2.5)):
            return system
        return next((label.place for _, label in dots if label.box.contains(pixel)), None)

    def paint(self, painter: QPainter) -> None:
        for label in self.placed:
            image = written(label.text, label.ink, self._camera.ratio)
            if label.angle:
                painter.save()
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.translate(label.box.center())
                painter.rotate(label.angle)
                painter.drawImage(label.box.topLeft() - label.box.center(), image)
                painter.restore()
            else:
                painter.drawImage(label.box.topLeft(), image)
            if label.dot is not None and self._atlas.gridded:
                glow(painter, label.dot, STAR, 2.0)
            if label.missed is not None:
                paint_event_beside(painter, label.box, label.missed)

    def _journey(self, scene: Scene) -> None:
        colour = PLAN if scene.plan else COURSE
        ends = [(place, ink) for place, ink in ((scene.here, SHIP), (scene.destination, colour)) if place]
        for place, _ in ends:
            if self._room.area.contains(dot := self._dot(place)):
                self._room.take(QRectF(dot.x() - 7, dot.y() - 7, 14, 14))
        for place, ink in ends:
            self._place(place, TextStyle(ink, 13, bold=True), gap=14, marked=True)
        for place in (*scene.via, *(scene.route.stops if scene.route else ())):
            if place.id:
                self._place(place, TextStyle(theme.TEXT), gap=10)
        missed = scene.missed_systems if len(scene.missed_systems) <= _MOST_MISSED else ()
        for system in (*scene.hidden.systems, *scene.blockades.systems, *scene.avoid.systems, *missed):
            if known := self._atlas.chart.systems.get(system):
                self._place(known, _PLAIN, gap=12, marked=True, note=scene.standing("systems", system))

    def _candidates(self, atlas: Atlas) -> list[Place]:
        camera = self._camera
        found, xs, ys = self._in_view
        # Patches are fixed to the map, so that the same names stay up while it is panned.
        columns = ((xs - camera.left % _PATCH[0]) / _PATCH[0] + 1).astype(np.intp)
        rows = ((ys - camera.top % _PATCH[1]) / _PATCH[1] + 1).astype(np.intp)
        across, none = camera.width // _PATCH[0] + 3, len(atlas.systems)
        first = np.full(across * (camera.height // _PATCH[1] + 3), none)
        np.minimum.at(first, rows * across + columns, found)
        # With the whole galaxy in a small window, a name in every gap would bury it.
        most = min(90, max(24, round(camera.scale**2 / 10)))
        return [atlas.systems[index] for index in np.sort(first[first < none])[:most].tolist()]

    def _nearest(self, rings: Rings) -> list[Place]:
        """A star field is named outward from the ship."""
        stars = (self._atlas.systems[index] for index in self._in_view[0][:_FEW].tolist())
        return sorted(stars, key=lambda star: math.dist(star.point, rings.centre))

    def _keep_dot(self, place: Place) -> None:
        """So that no other name is written over it."""
        if self._room.is_clear(spot := _box_around(self._dot(place))):
            self._room.take(spot)
            self._dotted.add(place.id)

    def _dot(self, place: Place) -> QPointF:
        return self._camera.pixel(self._atlas.flat(place.point))

    def _place(self, place: Place, ink: TextStyle, gap: int = 10, marked: bool = False, note: str = "") -> None:
        dot, room = self._dot(place), self._room
        x, y = round(dot.x()), round(dot.y())
        spot, marked = _box_around(dot), marked or place.id in self._dotted
        if place.id in self._named or not (room.area.contains(dot) if marked else room.is_clear(spot)):
            return
        text = place.name
        if note:
            text, ink = f"{text} · {note}", TextStyle(NOTE_COLOURS[note])
        width, height = size_of(text, ink)
        beside, above = y - height // 2, x - width // 2
        sides = (
            (x + gap - 2, beside),
            (x - gap + 2 - width, beside),
            (above, y - gap + 2 - height),
            (above, y + gap - 2),
        )
        # Only the journey's own names may be written across its line, and only for want of a better place.
        best = None
        for left, top in sides:
            if room.is_clear(box := QRectF(left, top, width, height)):
                if self._off_route.is_clear(box):
                    best = box
                    break
                if best is None and ink is not _PLAIN:
                    best = box
        if best is not None:
            room.take(best.adjusted(-3, -1, 3, 1))
            room.take(spot)
            self._named.add(place.id)
            self.placed.append(Label(text, ink, best, place, dot))

    def _caption(self, text: str, ink: TextStyle, centres: Iterable[QPointF], missed: bool | None = None) -> None:
        width, height = size_of(text, ink)
        for centre in centres:
            if self._room.is_clear(
                box := QRectF(round(centre.x() - width / 2), round(centre.y() - height / 2), width, height)
            ):
                self._room.take(box)
                self.placed.append(Label(text, ink, box, missed=missed))
                return

    def _holdings(self, scene: Scene) -> Iterator[None]:
        for name, secret, colour, spots in self._ground.holdings.captions(self._atlas, self._camera):
            note = scene.standing("territories", name) or ("secret" if secret else "")
            tint = lightened(colour)
            ink = TextStyle(tint, 10 if self._camera.scale < 32 else 12, bold=True, spaced=True)
            centres = filter(self._room.area.contains, map(self._camera.pixel, spots))
            self._caption(f"{name} · {note}" if note else name, ink, centres, scene.sites.get(("areas", name)))
            yield

    def _captions(self, ground: Ground, scene: Scene) -> None:
        own = {square for region in ground.holdings.regions for square in region.squares}
        for region, everywhere in ground.disc.captions.items() if ground.disc else ():
            spots = [spot for spot in everywhere if square_at(*spot) not in own]
            if (missed := scene.sites.get(("areas", region))) is not None:
                # An event's mark must show even where none of the usual places for the name is in view.
                chart = self._atlas.chart
                spots += [each.centre for each in chart.squares if each not in own and chart.region_of(each) is region]
            note = scene.standing("regions", region)
            tint = NOTE_COLOURS[note] if note else lightened(REGION_COLOURS[region])
            ink = TextStyle(tint, 9 if self._camera.scale < 32 else 11, spaced=True)
            text = f"{region} · {note}" if note else region
            self._caption(text, ink, map(self._camera.pixel, spots), missed)
        if ground.rings:
            self._ring_captions(ground.rings)

    def _ring_captions(self, rings: Rings) -> None:
        x, y, z = rings.centre
        for number in range(1, RINGS + 1):
            far = rings.step * number
            text = f"{counted(number, 'jump')} · {far:g} ly" if rings.jumps else f"{far:g} ly"
            around = ((x + far * math.sin(turn / 2), y - far * math.cos(turn / 2), z) for turn in range(12))
            self._caption(
                text,
                TextStyle(theme.ACCENT, 10, spaced=True),
                (self._camera.pixel(self._atlas.flat(p)) for p in around),
            )

    def _lanes(self) -> None:
        """Along each lane's longest stretch, where that is longer than its name."""
        stretches = self._atlas.stretches
        found, ends = self._atlas.stretches_within(self._camera, self._room.area)
        lengths = np.hypot(*(ends[:, 2:] - ends[:, :2]).T)
        order = np.lexsort((-lengths, stretches.kinds[found]))
        named: set[str] = set()
        for index in order[lengths[order] > 70][: 2 * _LANE_NAMES].tolist():
            lane = stretches.lanes[found[index]]
            ink = TextStyle(theme.SECRET if stretches.hidden[found[index]] else lane_colour(lane.kind), 9, spaced=True)
            wanted = lane.name not in named and len(named) < _LANE_NAMES
            if (
                wanted
                and (lane.kind is Way.MAJOR or self._camera.scale > 60)
                and self._along(lane.name, ink, QLineF(*ends[index]))
            ):
                named.add(lane.name)

    def _along(self, text: str, ink: TextStyle, line: QLineF) -> bool:
        width, height = size_of(text, ink)
        if line.length() < width:
            return False
        step = QPointF(line.dx(), line.dy()) * math.copysign(1 / line.length(), line.dx())
        centre = line.center() + QPointF(step.y(), -step.x()) * 9
        beads = [centre + step * along for along in range(-width // 2, width // 2 + 14, 14)]
        boxes = [QRectF(bead.x() - 9, bead.y() - 9, 18, 18) for bead in beads]
        if not all(map(self._room.is_clear, boxes)):
            return False
        for box in boxes:
            self._room.take(box)
        box = QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
        self.placed.append(Label(text, ink, box, angle=math.degrees(math.atan2(step.y(), step.x()))))
        return True
