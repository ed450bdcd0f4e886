"""A planet or a moon, with its air and its rings. Its name seeds its continents, so it is the same at every visit."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF

from navicomputer.ui.cockpit.drawing.canvas import around
from navicomputer.ui.cockpit.drawing.textures import Field, clouds, packed, rgb, sample, seeded_random, shaded
from navicomputer.ui.cockpit.scenery.places.stage import Painting, Stage
from navicomputer.world_looks import Globe, Terrain, air_of, colours_of

Direction = tuple[float, float, float]
_RING_FROM, _RING_TO, _RING_OPEN = 1.3, 2.15, 0.24


@dataclass(frozen=True)
class _Kind:
    cloud: float = 0
    sea: float = 0
    """The height up to which the ground is under water."""
    relief: float = 0


_KINDS = {
    Terrain.TEMPERATE: _Kind(0.9, 0.5, 0.7),
    Terrain.OCEAN: _Kind(1, 0.95),
    Terrain.FOREST: _Kind(0.7, 0.3, 0.9),
    Terrain.DESERT: _Kind(0.12, relief=0.8),
    Terrain.ICE: _Kind(0.3, relief=0.7),
    Terrain.BARREN: _Kind(relief=1.2),
    Terrain.VOLCANIC: _Kind(relief=1.5),
    Terrain.CITY: _Kind(0.15),
    Terrain.GAS_GIANT: _Kind(),
    Terrain.ICE_GIANT: _Kind(),
}
GIANTS = (Terrain.GAS_GIANT, Terrain.ICE_GIANT)
land_noise, weather_noise = partial(clouds, "land", 1.62, 512), partial(clouds, "weather", 1.45, 512)
_bands, _swirl = partial(clouds, "bands", 1.3), partial(clouds, "swirl", 2.4)


def make_noise() -> Painting:
    makers: tuple[Callable[[], Field], ...] = (land_noise, weather_noise, _bands, _swirl)
    for make in makers:
        make()
        yield


@dataclass(frozen=True)
class Sphere:
    name: str
    globe: Globe
    centre: QPointF
    radius: float
    sun: Direction
    """Towards its sun: right, down, and out of the screen."""
    built_ring: bool = False
    """Its ring is one of docks."""

    @cached_property
    def luck(self) -> list[float]:
        return [float(each) for each in seeded_random(f"globe {self.name}").random(6)]

    def tilted(self, x: Field, y: Field) -> tuple[Field, Field]:
        """Along its equator, and along its axis."""
        angle = (0.16 + self.luck[2] * 0.3) * (1 if self.luck[3] < 0.5 else -1)
        return x * math.cos(angle) + y * math.sin(angle), y * math.cos(angle) - x * math.sin(angle)


def paint_sphere(stage: Stage, sphere: Sphere) -> Painting:
    centre, radius, sharpness = sphere.centre, sphere.radius, sphere.radius * stage.canvas.density
    # The nearer a world is, the thinner its air is beside it, and the more of its detail shows.
    zoom = max(1.0, radius / 420)
    rings, side = around(centre, radius * 2 * _RING_TO, radius * 2.4), radius * (2 + 0.4 / zoom)
    if sphere.globe.rings:
        yield from stage.shade(rings, centre, radius, partial(_rings, sphere, -1))
    yield from stage.shade(around(centre, side, side), centre, radius, partial(_globe, sphere, sharpness, zoom))
    if sphere.globe.rings:
        yield from stage.shade(rings, centre, radius, partial(_rings, sphere, 1))


def _globe(sphere: Sphere, sharpness: float, zoom: float, x: Field, y: Field) -> NDArray[np.uint32]:
    out, (right, down, near) = np.hypot(x, y) + 1e-6, sphere.sun
    cover, height = np.clip((1 - out) * sharpness + 0.5, 0, 1), np.clip(out - 1, 0, None) * zoom
    lit = np.clip((x * right + y * down) / out * 0.9 + 0.3, 0.04, 1) * (1.15 - 0.4 * near)
    glow = (np.exp(-height / 0.012) * 0.6 + np.exp(-height / 0.05) * 0.34) * lit * np.clip(1 - height * 5, 0, 1)
    light, on = (glow * (1 - cover))[..., None] * rgb(air_of(sphere.globe)), cover > 0
    if on.any():
        light[on] += np.clip(_surface(sphere, zoom, x[on], y[on]), 0, 1) * cover[on][..., None]
    return packed(light, cover)


def _surface(sphere: Sphere, zoom: float, x: Field, y: Field) -> Field:
    terrain, kind, (right, down, near) = sphere.globe.terrain, _KINDS[sphere.globe.terrain], sphere.sun
    z, (east, south) = np.sqrt(np.clip(1 - x * x - y * y, 0, 1)), sphere.tilted(x, y)
    # Seen through a stereographic projection, flat noise crowds towards the limb as it would on a globe.
    u, v = east / (1 + z) * zoom, south / (1 + z) * zoom
    facing, latitude = x * right + y * down + z * near, south + z * 0.2
    land = _banded(sphere, u, v, east, latitude) if terrain in GIANTS else _height(sphere, u, v)
    colour, dry = shaded(land, colours_of(sphere.globe)), np.clip((land - kind.sea) * 40, 0, 1) if kind.sea else 1.0
    slope: Field | float = 0.0
    if kind.relief:
        step_u, step_v = sphere.tilted(np.full_like(x, right * 0.005), np.full_like(x, down * 0.005))
        slope = (land - _height(sphere, u + step_u, v + step_v)) * kind.relief * dry * 1.6 / zoom
    if terrain is Terrain.BARREN:
        slope = slope + _craters(sphere, x / (1 + z) * zoom, y / (1 + z) * zoom)
    if terrain is Terrain.TEMPERATE:
        colour += (0.94 - colour) * np.clip((np.abs(latitude) + land * 0.3 - 1.06) * 30, 0, 1)[..., None]
    if terrain is Terrain.ICE:
        colour *= 1 - _veins(sphere, u, v, 60)[..., None] * np.array((0.3, 0.18, 0.08), np.float32)
    if kind.sea:
        mirrored = np.clip((facing + z) / math.sqrt(2 + 2 * near), 0, 1)
        colour += (mirrored**90 * 0.5 * (1 - dry))[..., None] * rgb("#fff0d0")
    if kind.cloud:
        cloud = _cloud(sphere, u, v) * kind.cloud
        colour += (1 - colour) * cloud[..., None]
        slope = slope * (1 - cloud)
    day = np.clip((facing + slope * np.clip(facing * 8 + 0.6, 0, 1)) * 0.95 + 0.04, 0, 0.96) ** 0.92
    haze = ((1 - z) ** (2.8 * zoom**0.4) * 0.85 + 0.04) * np.clip(facing + 0.32, 0.03, 1)
    colour = colour * (day[..., None] + rgb("#070a12")) + haze[..., None] * rgb(air_of(sphere.globe))
    if terrain is Terrain.VOLCANIC:
        lava = _veins(sphere, u, v, 34) * np.clip(1.9 - land * 2.2, 0, 1) + np.clip((0.24 - land) * 5, 0, 0.9)
        colour += shaded(lava * z**0.3, ("#000000", "#7a1200", "#ff5a0a", "#ffc850"))
    if terrain is Terrain.CITY:
        colour += shaded(_streets(sphere, u, v, land) * z**0.4 * (1 - day * 0.8), ("#000000", "#c8782c", "#ffe6b0"))
    return np.asarray(colour)


def _height(sphere: Sphere, u: Field, v: Field) -> Field:
    across, down, *_ = sphere.luck
    # Wind draws a desert out along its equator.
    along = 0.4 if sphere.globe.terrain is Terrain.DESERT else 0.5
    return sample(land_noise(), u * along + across, v * 0.56 + down)


def _banded(sphere: Sphere, u: Field, v: Field, east: Field, latitude: Field) -> Field:
    across, down, *_ = sphere.luck
    dx, dy = (east + 0.45 - across * 0.5) / 0.2, (latitude - 0.1 + down * 0.5) / 0.1
    storm = np.exp(-(dx * dx + dy * dy))
    eddies = sample(land_noise(), u * 0.5 + across, v * 1.1 + down) - 0.5
    latitude = latitude + eddies * 0.075 + storm * (dx * 0.07 - dy * 0.1)
    return np.asarray(sample(_bands(), u * 0.012 + across, latitude * 0.36 + down) * 1.2 - 0.1 - storm**2 * 0.3)


def _cloud(sphere: Sphere, u: Field, v: Field) -> Field:
    """Wound up into storms, of which an ocean has most."""
    across, down, *_ = sphere.luck
    thick = 0.07 * (sphere.globe.terrain is Terrain.OCEAN)
    for x, y in seeded_random(f"storms {sphere.name}").uniform(-0.6, 0.6, (5 if thick else 2, 2)).tolist():
        turn = 3.4 * np.exp(-np.hypot(u - x, v - y) * 10)
        cos, sin = np.cos(turn), np.sin(turn)
        u, v = x + (u - x) * cos - (v - y) * sin, y + (u - x) * sin + (v - y) * cos
    return np.clip((sample(weather_noise(), u * 0.36 + down, v * 0.8 + across) - 0.53 + thick) * 3.2, 0, 1)


def _veins(sphere: Sphere, u: Field, v: Field, thinness: float) -> Field:
    across, down, *_ = sphere.luck
    level = sample(_swirl(), u * 0.9 + down, v * 0.9 + across) + sample(weather_noise(), u * 0.6, v * 0.6) * 0.22
    return np.asarray(np.exp(-np.abs(level * 3 % 1 - 0.5) * thinness / 3))


def _craters(sphere: Sphere, u: Field, v: Field) -> Field:
    """How much more each point faces the sun."""
    slope, luck = np.zeros_like(u), seeded_random(f"craters {sphere.name}")
    for x, y, size in luck.uniform((-0.9, -0.9, 0), (0.9, 0.9, 1), (70, 3)).tolist():
        size = 0.018 + size**4 * 0.13
        if (near := (np.abs(v - y) < size * 1.6) & (np.abs(u - x) < size * 1.6)).any():
            dx, dy = (u[near] - x) / size, (v[near] - y) / size
            out = np.hypot(dx, dy)
            wall = np.exp(-(((out - 1.12) / 0.16) ** 2)) * 0.22 - out**2 * np.clip((1 - out) * 12, 0, 1) * 0.5
            slope[near] += wall * (dx * sphere.sun[0] + dy * sphere.sun[1])
    return slope


def _streets(sphere: Sphere, u: Field, v: Field, land: Field) -> Field:
    """Ring roads and spokes round the great hubs, over a glitter of blocks."""
    hubs = seeded_random(f"hubs {sphere.name}").uniform((-0.9, -0.9, 0.06), (0.9, 0.9, 0.24), (26, 3)).tolist()
    glitter = np.clip(sample(clouds("blocks", 0.3), u * 1.3, v * 1.3), 0, 1)
    roads = np.zeros_like(u)
    for x, y, size in hubs:
        if (near := (np.abs(v - y) < size) & (np.abs(u - x) < size)).any():
            dx, dy = u[near] - x, v[near] - y
            out = np.hypot(dx, dy) / size
            circles = np.exp(-np.abs((out**0.7 * 3.2) % 1 - 0.5) * size * 90)
            spokes = np.exp(-np.abs(np.sin(np.arctan2(dy, dx) * 4 + x * 40)) * out * size * 130)
            roads[near] += (circles + spokes * 0.7 + np.exp(-out * 7)) * np.clip((1 - out) * 4, 0, 1)
    return np.asarray(roads * (0.25 + glitter) + glitter**4 * np.clip(land * 3.4 - 0.9, 0.1, 1.6))


def _rings(sphere: Sphere, half: int, x: Field, y: Field) -> NDArray[np.uint32]:
    """The near half or the far, in the shadow that the globe casts."""
    (east, south), (right, down, near) = sphere.tilted(x, y), sphere.sun
    depth = south / _RING_OPEN
    out = np.hypot(east, depth)
    if sphere.built_ring:
        berth = np.arctan2(depth, east) * 60 / math.tau
        docks = sample(clouds("blocks", 0.3), np.floor(berth) / 256, out * 0)
        hoops = np.maximum(0.05 - np.abs(out - 1.42), 0.012 - np.abs(out - 1.56))
        piers = np.minimum(np.minimum(out - 1.36, 1.45 + docks * 0.4 - out), (0.3 - np.abs(berth % 1 - 0.5)) * 0.15)
        dense = np.clip(np.maximum(hoops, piers) * 90 + 0.5, 0, 1)
        colour = shaded(np.where(hoops > 0, 0.62, docks * 0.7), ("#20242c", "#59606e", "#aab2c0", "#e6ebf2"))
        colour += (np.exp(-np.abs(out - 1.42) * 90) * (berth * 2 % 1 > 0.5))[..., None] * rgb("#ffb850")
    else:
        grooves = sample(_bands(), out * 0 + sphere.luck[4], out * 0.55)
        dense = np.clip((out - _RING_FROM) * 9, 0, 1) * np.clip((_RING_TO - 0.02 - out) * 30, 0, 1)
        dense *= np.clip(grooves * 1.7 - 0.2, 0.08, 0.95) * np.clip(
            np.abs(out - 1.72 - sphere.luck[5] * 0.2) * 30, 0, 1
        )
        colour = shaded(0.35 + grooves * 0.65, colours_of(sphere.globe)) * 0.45 + rgb("#e8dcc4") * 0.5
    sunward = x * right + y * down + depth * near
    shadow = np.clip((1 - (x * x + y * y + depth * depth - sunward**2)) * 14, 0, 1) * (sunward < 0)
    dense = dense * ((south > 0) == (half > 0))
    return packed(colour * (dense * (1 - shadow * 0.9))[..., None], dense)
