"""The look of each family of mishap. Nothing here pulses more than once a second."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QLinearGradient

from navicomputer.engine.model.status import HazardLook
from navicomputer.ui.cockpit.drawing.canvas import Canvas, around, polygon
from navicomputer.ui.cockpit.drawing.textures import SlicedImage, seeded_random
from navicomputer.ui.cockpit.scenery import hazard_images, meetings
from navicomputer.ui.cockpit.scenery.space import rays
from navicomputer.ui.cockpit.scenery.vessels import Portrait, Sighting
from navicomputer.ui.theme import faded

Paint = Callable[[Canvas, float], None]
"""Draws it as it is that many seconds after it began."""


@dataclass(frozen=True)
class Look:
    far: Paint | None = None
    """Behind the stars and the local world. It can't be seen from hyperspace, where it colours the tunnel."""
    near: Paint | None = None
    realspace: Paint | None = None
    """In front of the local world, and out of sight from hyperspace."""
    if_hurt: Paint | None = None
    """On the glass, once the crew's own ship has been harmed."""
    tunnel: tuple[str, ...] | None = None
    jolt: float = 0.0
    """How far it throws the ship, in units."""
    tumble: float = 0.0
    """How far it rolls the ship, in degrees."""
    slow: Callable[[Canvas], Sequence[SlicedImage | Portrait]] = lambda _: ()
    """What to work out ahead of time."""


def _rocks(canvas: Canvas) -> list[SlicedImage]:
    """Six small ones, and three large."""
    small, large = canvas.detail(128, 256), canvas.detail(400, 512)
    return [hazard_images.rock(number % 6, small if number < 6 else large) for number in range(9)]


@cache
def _field() -> list[tuple[float, float, float, float]]:
    """Each rock's size, its place across and down, and its turn, from the farthest to the nearest."""
    luck, count = seeded_random("asteroid field"), 56
    sizes = (20 + 70 * (index / count) ** 2 + 330 * (index / (count - 1)) ** 16 for index in range(count))
    return [(size, luck.random(), luck.random(), luck.random()) for size in sizes]


def _turned_rock(rock: SlicedImage, size: float, degrees: float, canvas: Canvas) -> None:
    canvas.painter.rotate(degrees)
    canvas.painter.drawImage(around(QPointF(), size, size), rock.image)


def _asteroids(canvas: Canvas, age: float) -> None:
    area, rocks = canvas.layout.viewport, _rocks(canvas)
    travelled = age * 0.25 + 3 * (1 - math.exp(-age / 2.5))
    for index, (size, across, down, turn) in enumerate(_field()):
        span, rock = area.width() + size, rocks[6 + index % 3 if size > 140 else index % 6]
        spot = area.topLeft() + QPointF(
            (across * span - travelled * size * 0.55) % span - size / 2, down * area.height()
        )
        # Turning or scaling a picture is slow, so only a few roll, and the rest are baked as they are seen.
        if 60 < size < 130 and index % 4 == 1:
            with canvas.fading():
                canvas.painter.translate(spot)
                _turned_rock(rock, size, 40 * math.sin(travelled * 0.25 + turn * 7), canvas)
        else:
            draw = partial(_turned_rock, rock, size, turn * 50 - 25)
            canvas.place(
                canvas.baked(f"rock {index}", None, around(QPointF(), size, size), draw), around(spot, size, size)
            )


def _gas(canvas: Canvas) -> list[SlicedImage]:
    view = canvas.layout.viewport
    height = canvas.detail(view.height(), 460)
    return [hazard_images.nebula(round(height * (view.width() + 140) / view.height()), height)]


def _nebula(canvas: Canvas, age: float) -> None:
    view = canvas.layout.viewport
    area = view.adjusted(-70, 0, 70, 0)
    area.translate(64 * math.sin(age / 9), 0)
    canvas.solid("nebula", None, area, lambda baking: baking.painter.drawImage(area, _gas(canvas)[0].image))
    across, down = seeded_random(f"lightning {age // 3}").uniform(0.2, 0.8, 2).tolist()
    spot = view.topLeft() + QPointF(across * view.width(), down * view.height())
    canvas.halo(spot, 260, "#ffd9f4", 0.6 * math.sin(age % 3 / 3 * math.pi) ** 6)


def _star_of(canvas: Canvas) -> QPointF:
    view = canvas.layout.viewport
    return view.topLeft() + QPointF(view.width() * 0.36, view.height() * 0.38)


def _corona(canvas: Canvas) -> list[SlicedImage]:
    return [hazard_images.flare(canvas.detail(canvas.layout.viewport.height() * 1.9, 700))]


def _flare(canvas: Canvas, age: float) -> None:
    side = canvas.layout.viewport.height() * 1.9
    area = around(_star_of(canvas), side, side)
    canvas.layer("flare", None, area, lambda baking: baking.painter.drawImage(area, _corona(canvas)[0].image))
    for wave in range(3):
        out = (age / 6 + wave / 3) % 1
        canvas.stroke(hazard_images.RADIATION[3], 0, 0.9 * (1 - out) * min(1.0, out * 8))
        canvas.painter.drawEllipse(area.center(), side * (0.07 + out * 0.6), side * (0.07 + out * 0.6))


def _sparks(canvas: Canvas, name: str, centre: QPointF, age: float, count: int, colour: str) -> None:
    bearing, start, pace = seeded_random(name).random((3, count))
    near = ((start + age * (0.12 + pace * 0.3)) % 1) ** 1.5 * canvas.layout.viewport.width() * 0.7
    x, y, far = np.cos(bearing * math.tau), np.sin(bearing * math.tau), near * 1.05 + 4
    with canvas.fading():
        canvas.painter.translate(centre)
        # A thick line costs ten thin ones.
        for some, width in ((slice(24), 2.4), (slice(24, None), 0)):
            rays(canvas, (x * near)[some], (y * near)[some], (x * far)[some], (y * far)[some], width, colour, 0.9)


def _particles(canvas: Canvas, age: float) -> None:
    _sparks(canvas, "particles", _star_of(canvas), age, 110, hazard_images.RADIATION[3])


def _disc_area(canvas: Canvas) -> QRectF:
    view = canvas.layout.viewport
    height = min(view.height() * 1.05, view.width() * 0.62)
    return around(view.center() - QPointF(0, view.height() * 0.1), height * 1.9, height)


def _disc(canvas: Canvas) -> list[SlicedImage]:
    lines = canvas.detail(_disc_area(canvas).height(), 760)
    return [hazard_images.black_hole(round(lines * 1.9), lines)]


def _black_hole(canvas: Canvas, age: float) -> None:
    area = _disc_area(canvas)
    canvas.layer("black hole", None, area, lambda baking: baking.painter.drawImage(area, _disc(canvas)[0].image))
    orbit, start = seeded_random("infall").random((2, 70))
    radius = (0.3 + orbit * 0.55) * area.height()
    angle = (start + age * 0.05 / (0.3 + orbit) ** 1.5) % 1 * math.pi
    ends = [part for lag in (0, 0.07) for part in (-np.cos(angle + lag) * radius, np.sin(angle + lag) * radius / 7.5)]
    with canvas.fading():
        canvas.painter.translate(area.center())
        canvas.painter.rotate(-8)
        x1, y1, x2, y2 = ends
        rays(canvas, x1, y1, x2, y2, 0, "#fff0d0", 0.55)


def _edge_light(canvas: Canvas, colour: str, alpha: float) -> None:
    """A warning lamp's glow on the top and bottom of the glass."""
    view = canvas.layout.viewport
    for edge, reach in ((view.top(), 130), (view.bottom(), -190)):
        light = QLinearGradient(0, edge, 0, edge + reach)
        light.setColorAt(0, faded(colour, alpha))
        light.setColorAt(1, faded(colour, 0))
        canvas.painter.fillRect(QRectF(view.left(), edge, view.width(), reach).normalized(), light)


def _emergency_lamps(canvas: Canvas, age: float) -> None:
    _edge_light(canvas, "#d01808", 0.36 + 0.14 * math.sin(age * 2))


def _point_of_impact(canvas: Canvas) -> QPointF:
    view = canvas.layout.viewport
    return view.topLeft() + QPointF(view.width() * 0.66, view.height() * 0.34)


def _collision(canvas: Canvas, age: float) -> None:
    hit = _point_of_impact(canvas)
    canvas.halo(hit, 380, "#ff8a30", 0.3 + 0.7 * math.exp(-age))
    _sparks(canvas, "debris", hit, age * 0.3 + 2 * (1 - math.exp(-age)), 70, "#ffbd66")


def _broken_glass(canvas: Canvas, age: float) -> None:
    hit = _point_of_impact(canvas)
    canvas.layer("cracks", None, around(hit, 1100, 800), lambda baking: _cracks(baking, hit), glow=0.7)


def _cracks(canvas: Canvas, hit: QPointF) -> None:
    luck, count = seeded_random("cracks"), 15
    out = np.array([6, 26, 58, 105, 170, 260, 380, 520]) * luck.uniform(0.75, 1.05, (count, 8))
    bearing = (np.arange(count)[:, None] + luck.normal(0, 0.11, (count, 8)).cumsum(1)) * math.tau / count
    points = np.stack([hit.x() + np.cos(bearing) * out, hit.y() + np.sin(bearing) * out * 0.75], -1).tolist()
    for spoke, length in enumerate(luck.integers(4, 8, count).tolist()):
        crack, beside = points[spoke], points[spoke - 1]
        for step in range(length):
            canvas.stroke("#eaf4ff", 3 - step * 0.35, 0.9 - step * 0.09)
            canvas.painter.drawPolyline(polygon(crack[step], crack[step + 1]))
            if step < 4 and luck.random() < 0.9 - step * 0.15:
                canvas.stroke("#eaf4ff", 1.3, 0.55)
                canvas.painter.setBrush(faded("#cfe4ff", luck.uniform(0.02, 0.2)))
                canvas.painter.drawPolygon(polygon(crack[step], crack[step + 1], beside[step + 1], beside[step]))


def _rift_area(canvas: Canvas) -> QRectF:
    view = canvas.layout.viewport
    height = min(view.height() * 0.72, view.width() * 0.3)
    return around(view.center() - QPointF(0, view.height() * 0.12), height * 3, height)


def _rift(canvas: Canvas) -> list[SlicedImage]:
    lines = canvas.detail(_rift_area(canvas).height(), 512)
    return [hazard_images.rift(lines * 3, lines, canvas.theme.tunnel)]


def _tunnel_torn(canvas: Canvas, age: float) -> None:
    """What is left of the tunnel, with splinters of it flung towards the ship."""
    area = _rift_area(canvas)
    canvas.layer("rift", None, area, lambda baking: baking.painter.drawImage(area, _rift(canvas)[0].image))
    flung = age * 0.03 + 0.5 * (1 - math.exp(-age / 1.2))
    for number, (bearing, start, size) in enumerate(seeded_random("splinters").random((44, 3)).tolist()):
        out = (start + flung * (0.5 + size)) % 1
        way = QPointF(math.cos(bearing * math.tau), math.sin(bearing * math.tau) * 0.5)
        tip, side = area.center() + way * (170 + 900 * out**1.5), QPointF(-way.y(), way.x()) * (2 + 12 * out * size)
        long = way * (24 + 130 * out * size)
        canvas.fill(canvas.theme.tunnel[2 + number % 3], 0.85 * math.sin(out * math.pi))
        canvas.painter.drawPolygon([tip, tip + long * 0.7 + side, tip + long, tip + long * 0.5 - side * 0.5])


def _meeting(paint: Paint, ships: Sequence[Sighting], tunnel: tuple[str, ...] | None = None, jolt: float = 0) -> Look:
    return Look(
        realspace=paint, tunnel=tunnel, jolt=jolt, slow=lambda canvas: [ship.portrait(canvas) for ship in ships]
    )


LOOKS = {
    HazardLook.ASTEROIDS: Look(near=_asteroids, jolt=7, slow=_rocks),
    HazardLook.NEBULA: Look(far=_nebula, tunnel=hazard_images.NEBULA, slow=_gas),
    HazardLook.RADIATION: Look(far=_flare, near=_particles, tunnel=hazard_images.RADIATION, slow=_corona),
    HazardLook.BLACK_HOLE: Look(
        near=_black_hole, tunnel=("#000000", "#0d0302", "#2b0a03", "#5c1403"), jolt=5, tumble=10, slow=_disc
    ),
    HazardLook.POWER_LOSS: Look(near=_emergency_lamps, tunnel=("#000000", "#12060a", "#33141c", "#7a4a50"), tumble=8),
    HazardLook.COLLISION: Look(near=_collision, if_hurt=_broken_glass, jolt=26, tumble=14),
    HazardLook.CUT_OUT: Look(
        realspace=_tunnel_torn, tunnel=("#000000", "#0a0d16", "#2a3244", "#aab6cc"), jolt=12, tumble=24, slow=_rift
    ),
    HazardLook.INTERDICTOR: _meeting(
        meetings.interdictor, meetings.INTERDICTION, ("#020008", "#1c0a40", "#5a2cb0", "#c9a8ff"), jolt=16
    ),
    HazardLook.PATROL: _meeting(meetings.patrol, meetings.PATROL),
    HazardLook.PIRATES: _meeting(meetings.pirates, meetings.PIRATES, jolt=8),
    HazardLook.DERELICT: _meeting(meetings.derelict, meetings.DERELICT),
    HazardLook.DISTRESS_CALL: _meeting(meetings.distress_call, meetings.DISTRESS),
    HazardLook.PLAIN: Look(),
}
