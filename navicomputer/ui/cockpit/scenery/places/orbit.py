"""A place from space. Its name picks the composition, which leaves the left of the glass for words."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from navicomputer.ui.cockpit.drawing.canvas import around
from navicomputer.ui.cockpit.drawing.textures import Field, packed, sample, seeded_random, shaded
from navicomputer.ui.cockpit.scenery import designs, hazard_images
from navicomputer.ui.cockpit.scenery.places import structures
from navicomputer.ui.cockpit.scenery.places.globes import (
    GIANTS,
    Direction,
    Sphere,
    land_noise,
    paint_sphere,
    weather_noise,
)
from navicomputer.ui.cockpit.scenery.places.stage import Painting, Stage
from navicomputer.ui.cockpit.scenery.places.suns import paint_far_sun, paint_near_sun
from navicomputer.world_looks import Body, Globe, Terrain, WorldLook

Spot = tuple[float, float]


class Composition(NamedTuple):
    """Places are shares of the viewport."""

    centre: Spot
    radius: float
    sun: Spot
    moons: tuple[Spot, ...]
    station: Spot


_COMPOSITIONS = (
    Composition((0.79, 0.56), 0.39, (0.6, 0.13), ((0.65, 0.5), (0.9, 0.15), (0.74, 0.08), (0.6, 0.9)), (0.7, 0.7)),
    Composition((0.8, 0.92), 0.68, (0.61, 0.16), ((0.86, 0.14), (0.75, 0.13), (0.5, 0.25), (0.8, 0.07)), (0.7, 0.42)),
    Composition((0.7, 2.1), 1.66, (0.66, 0.2), ((0.84, 0.24), (0.54, 0.14), (0.9, 0.1), (0.76, 0.1)), (0.8, 0.52)),
    Composition((0.88, 0.0), 0.7, (0.57, 0.17), ((0.7, 0.72), (0.86, 0.85), (0.63, 0.27), (0.78, 0.88)), (0.78, 0.62)),
    Composition((0.99, 0.66), 0.86, (0.6, 0.16), ((0.67, 0.5), (0.69, 0.1), (0.65, 0.8), (0.64, 0.3)), (0.8, 0.6)),
    Composition((0.77, 0.46), 0.3, (0.58, 0.12), ((0.885, 0.76), (0.67, 0.8), (0.9, 0.2), (0.64, 0.4)), (0.72, 0.74)),
)  # fmt: skip
_RINGED = Composition(
    (0.77, 0.52), 0.32, (0.57, 0.14), ((0.88, 0.14), (0.68, 0.86), (0.67, 0.14), (0.88, 0.88)), (0.7, 0.76)
)
# Each is a moon's own composition, and where its planet is and how large.
_WITH_PLANET = (
    (_COMPOSITIONS[5]._replace(centre=(0.72, 0.66), radius=0.26, station=(0.85, 0.72)), (0.89, 0.34), 0.7),
    (_COMPOSITIONS[2]._replace(centre=(0.74, 1.72), radius=1.16, sun=(0.57, 0.14)), (0.79, 0.4), 0.33),
)
_MOONS = (
    Globe(terrain=Terrain.BARREN),
    Globe(terrain=Terrain.BARREN, colours=("#4a3428", "#94745a", "#d8bc98")),
    Globe(terrain=Terrain.BARREN, colours=("#4c5866", "#9aaab8", "#eef4f8")),
)
_MOON_SIZES = (0.075, 0.045, 0.028, 0.02)
_GLOWING = (Terrain.CITY, Terrain.VOLCANIC)
_BUSY = 4
_GASES = (
    hazard_images.NEBULA,
    ("#01060c", "#06304a", "#0f8a96", "#8fe8c8", "#fffbe0"),
    ("#02020e", "#1a1c60", "#5a54b8", "#e89ab0", "#fff0d8"),
)


def paint_orbit(stage: Stage, name: str, look: WorldLook) -> Painting:
    if look.body is Body.STAR:
        yield from _stars(stage, name, look)
    elif look.body is Body.NEBULA:
        yield from stage.shade(stage.area, stage.at(0.72, 0.5), stage.unit / 2, partial(_nebula, name, 1.4), 0.6)
    elif look.body is Body.BLACK_HOLES:
        yield from _black_holes(stage, name)
    else:
        yield from _system(stage, name, look)


def paint_suns(stage: Stage, look: WorldLook, first: QPointF, radius: float) -> Painting:
    for sun, (right, down, size) in zip(look.suns, _COMPANIONS, strict=False):
        yield from paint_far_sun(stage, sun, first + QPointF(right, down) * stage.unit, radius * size)


_COMPANIONS = ((0, 0, 1), (0.115, 0.1, 0.85), (-0.13, -0.05, 0.5), (0.1, -0.07, 0.4))


def paint_moons(stage: Stage, name: str, count: int, spots: tuple[Spot, ...], sun: QPointF) -> Painting:
    first = int(seeded_random(f"moons {name}").integers(len(_MOONS)))
    for number, (spot, size) in enumerate(zip(spots[:count], _MOON_SIZES, strict=False)):
        moon = _MOONS[(first + number) % len(_MOONS)]
        centre = stage.at(*spot)
        light = sunward(centre, sun, 0.3)
        yield from paint_sphere(stage, Sphere(f"{name} {number}", moon, centre, size * stage.unit, light))


def sunward(centre: QPointF, sun: QPointF, near: float) -> Direction:
    """More of a world is lit than a sun in the picture could light, or every world would be a thin crescent."""
    way = sun - centre
    scale = math.sqrt(1 - near * near) / max(1e-6, math.hypot(way.x(), way.y()))
    return way.x() * scale, way.y() * scale, near


def _system(stage: Stage, name: str, look: WorldLook) -> Painting:
    luck = seeded_random(f"orbit of {name}")
    plan = _RINGED if look.rings else _COMPOSITIONS[luck.integers(len(_COMPOSITIONS))]
    moon_plan, planet_at, planet_radius = _WITH_PLANET[luck.integers(2) if look.body is Body.MOON else 0]
    planet = look.orbits or (Globe(terrain=Terrain.GAS_GIANT) if look.body is Body.MOON else None)
    if planet and not look.rings:
        plan = moon_plan
    near = luck.uniform(-0.2, 0.05) if look.terrain in _GLOWING and plan.radius < 1 else luck.uniform(0.3, 0.62)
    centre, sun = stage.at(*plan.centre), stage.at(*plan.sun) + QPointF(*luck.uniform(-0.04, 0.04, 2)) * stage.unit
    if plan.radius > 1:
        # It is the horizon that must stay in place, whatever the screen's shape.
        centre.setY(stage.at(0, plan.centre[1] - plan.radius).y() + plan.radius * stage.unit)
        near = -0.55 if look.terrain in _GLOWING else -0.3
    elif plan.radius > 0.8:
        near -= 0.3
    light = sunward(centre, sun, near)
    yield from paint_suns(stage, look, sun, stage.unit * luck.uniform(0.04, 0.058))
    if planet:
        behind, size = stage.at(*planet_at), min(planet_radius, 0.4 if planet.rings else 1) * stage.unit
        yield from paint_sphere(stage, Sphere(f"planet of {name}", planet, behind, size, sunward(behind, sun, 0.45)))
    if look.body is Body.STATION:
        hub = structures.SPIRE if planet and planet.terrain in GIANTS else structures.WHEEL
        yield from stage.vessel(hub, stage.at(0.76, 0.53), stage.unit * 0.4)
    elif look.body is Body.ASTEROIDS:
        yield from _asteroid_base(stage, name)
    else:
        built = look.station and look.traffic >= _BUSY
        yield from paint_sphere(stage, Sphere(name, look, centre, plan.radius * stage.unit, light, built))
    yield from paint_moons(stage, name, look.moons, plan.moons, sun)
    if look.station and look.body is not Body.STATION:
        port = structures.STATIONS[luck.integers(len(structures.STATIONS))]
        yield from stage.vessel(port, stage.at(*plan.station), stage.unit * 0.17)


def _stars(stage: Stage, name: str, look: WorldLook) -> Painting:
    luck = seeded_random(f"orbit of {name}")
    spots = ((0.89, 0.12), (0.64, 0.14), (0.66, 0.86))
    centre = stage.at(luck.uniform(0.74, 0.79), luck.uniform(0.52, 0.66))
    for sun in look.suns[:1]:
        yield from paint_near_sun(stage, name, sun, centre, stage.unit * luck.uniform(0.38, 0.46))
    for sun, spot in zip(look.suns[1:], spots, strict=False):
        yield from paint_far_sun(stage, sun, stage.at(*spot), stage.unit * 0.045)


def _asteroid_base(stage: Stage, name: str) -> Painting:
    luck, count, home = seeded_random(f"rocks of {name}"), 90, stage.at(0.78, 0.7)
    rocks = [hazard_images.rock(number, stage.canvas.detail(128, 256)) for number in range(6)]
    rocks.append(hazard_images.rock(int(luck.integers(6, 60)), stage.canvas.detail(stage.unit, 900)))
    for rock in rocks:
        yield from rock.work()
    tilt, large = luck.uniform(-0.6, 0.6), rocks[-1].image
    middle = large.width() // 2
    summit = 0.5 - next(y for y in range(middle) if large.pixelColor(middle, y).alpha()) / large.height()
    for number in range(count):
        across, size = luck.random(), stage.unit * (0.012 + 0.17 * (number / count) ** 7)
        spot = stage.at(across, 0.55 + (across - 0.7) * tilt + luck.normal(0, 0.17))
        with stage.painting() as canvas:
            canvas.painter.drawImage(around(spot, size, size), rocks[number % 6].image)
        yield
    # Its foot is hidden, so that it stands on the rock.
    yield from stage.vessel(structures.OUTPOST, home - QPointF(0, summit * stage.unit), stage.unit * 0.27)
    with stage.painting() as canvas:
        canvas.painter.drawImage(around(home, stage.unit, stage.unit), large)
        for x, y in luck.normal((0.13, 0.09), (0.07, 0.05), (16, 2)).tolist():
            canvas.halo(home + QPointF(x, y) * stage.unit, 12, "#ffd890")
    yield from stage.vessel(designs.HAULER, home + QPointF(-0.33, -0.3) * stage.unit, stage.unit * 0.09)


def _nebula(name: str, brightness: float, x: Field, y: Field) -> NDArray[np.uint32]:
    across, down, hue = seeded_random(name).random(3).tolist()
    dust = sample(weather_noise(), x * 0.16 + down, y * 0.16 + across)
    gas = sample(land_noise(), x * 0.15 + dust * 0.04 + across, y * 0.15 + down)
    level = gas * brightness * np.exp(-x * x * 0.22 - y * y * 0.5) * np.clip(dust * 1.3 + 0.25, 0.15, 1.1)
    return packed(shaded(np.tanh(level), _GASES[int(hue * len(_GASES))]), level)


def _black_holes(stage: Stage, name: str) -> Painting:
    yield from stage.shade(stage.area, stage.at(0.72, 0.5), stage.unit / 3, partial(_nebula, name, 0.55), 0.5)
    for across, down, size in ((0.58, 0.17, 0.26), (0.88, 0.2, 0.2), (0.77, 0.6, 0.74)):
        area: QRectF = around(stage.at(across, down), size * stage.unit * 1.9, size * stage.unit)
        lines = stage.canvas.detail(area.height(), 760)
        hole = hazard_images.black_hole(round(lines * 1.9), lines)
        yield from hole.work()
        with stage.painting() as canvas:
            canvas.painter.drawImage(area, hole.image)
        yield
