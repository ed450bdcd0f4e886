"""A sun, as a far glare or close enough to see its face."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from navicomputer.ui.cockpit.drawing.canvas import around
from navicomputer.ui.cockpit.drawing.textures import Field, packed, rgb, sample, seeded_random, shaded
from navicomputer.ui.cockpit.scenery.places.globes import land_noise, weather_noise
from navicomputer.ui.cockpit.scenery.places.stage import Painting, Stage
from navicomputer.world_looks import Sun

_FACES = {
    Sun.YELLOW: ("#5a2400", "#ffb030", "#ffe9a0", "#fffef4"),
    Sun.WHITE: ("#1c2850", "#9db8ff", "#e6eeff", "#ffffff"),
    Sun.ORANGE: ("#4a1000", "#f2640e", "#ffb456", "#fff0cc"),
    Sun.RED: ("#380200", "#c41c06", "#ff6428", "#ffc088"),
    Sun.BLUE: ("#081a66", "#3a78ff", "#a8ccff", "#f4faff"),
    Sun.WHITE_DWARF: ("#1c2850", "#9db8ff", "#f0f5ff", "#ffffff"),
    Sun.BROWN_DWARF: ("#10020c", "#4a0c2c", "#a02444", "#f0684a"),
}
SIZES = dict(zip(_FACES, (0.8, 0.95, 0.72, 0.56, 1.0, 0.07, 0.46), strict=True))
"""In the order of their true sizes, though not to scale."""


def paint_far_sun(stage: Stage, sun: Sun, centre: QPointF, radius: float) -> Painting:
    radius *= max(0.35, SIZES[sun])
    yield from stage.shade(
        around(centre, radius * 40, radius * 22), centre, radius, partial(_glare, sun), 0.5, glows=True
    )
    with stage.painting() as canvas:
        canvas.painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Screen)
        canvas.fill(_FACES[sun][-1 if sun is not Sun.BROWN_DWARF else -2])
        canvas.painter.drawEllipse(centre, radius * 0.8, radius * 0.8)


def _glare(sun: Sun, x: Field, y: Field) -> NDArray[np.uint32]:
    out = np.hypot(x, y)
    rays = sample(weather_noise(), np.arctan2(y, x) / (2 * np.pi), out * 0.002)
    beyond = np.clip(out - 0.9, 0, None)
    bloom = np.exp(-beyond * 2) * 0.8 + np.exp(-beyond * (0.62 - rays * 0.36)) * 0.5 * np.clip(1 - out / 11, 0, 1)
    streak = np.exp(-np.abs(y) * 6) * np.clip(1 - np.abs(x) / 20, 0, 1) ** 3 * 0.5
    strength = 0.35 if sun is Sun.BROWN_DWARF else 1.0
    light = ((bloom + streak) * strength)[..., None] * (rgb(sun.colour) + rgb(_FACES[sun][1])) / 2
    return packed(light + np.exp(-beyond * 6)[..., None] * strength * 0.5, 0)


def paint_near_sun(stage: Stage, name: str, sun: Sun, centre: QPointF, radius: float) -> Painting:
    radius, seed = radius * SIZES[sun], seeded_random(name).random()
    if sun is Sun.WHITE_DWARF:
        yield from paint_far_sun(stage, sun, centre, radius * 3)
        return
    yield from stage.shade(around(centre, radius * 8, radius * 8), centre, radius, partial(_corona, sun, seed), 0.4)
    face = partial(_face, sun, seed, radius * stage.canvas.density)
    yield from stage.shade(around(centre, radius * 2.3, radius * 2.3), centre, radius, face)


def _corona(sun: Sun, seed: float, x: Field, y: Field) -> NDArray[np.uint32]:
    out = np.hypot(x, y)
    plumes = sample(land_noise(), np.arctan2(y, x) / (2 * np.pi), out * 0.025 + seed)
    beyond = np.clip(out - 1, 0, None)
    level = np.exp(-beyond * (8 - plumes * 6)) * 0.3 + np.exp(-beyond * 0.9) * 0.24 * np.clip(1 - beyond / 3, 0, 1)
    strength = 0.4 if sun is Sun.BROWN_DWARF else 1.0
    return packed(shaded(level * strength * np.clip(3 - beyond, 0, 1), ("#000000", *_FACES[sun])), 0)


def _face(sun: Sun, seed: float, sharpness: float, x: Field, y: Field) -> NDArray[np.uint32]:
    out = np.hypot(x, y)
    z = np.sqrt(np.clip(1 - out * out, 0, 1))
    u, v, cover = x / (1 + z), y / (1 + z), np.clip((1 - out) * sharpness * 0.5 + 0.5, 0, 1)
    broad = sample(land_noise(), u * 0.45 + seed, v * 0.45 + seed * 7)
    if sun is Sun.BROWN_DWARF:
        level = sample(land_noise(), u * 0.03 + seed, (y + x * 0.2 + broad * 0.08) * 0.4) * (0.35 + z * 0.8)
    else:
        grain = sample(weather_noise(), u * 2.6, v * 2.6) - 0.5
        spots = np.clip((0.1 - broad) * 7, 0, 0.6) * (sun not in (Sun.WHITE, Sun.BLUE))
        level = 0.44 + z**0.7 * 0.44 + grain * 0.26 + (broad - 0.5) * 0.12 - spots
    flames = sample(weather_noise(), np.arctan2(y, x) / np.pi, out * 0.25 + seed)
    rim = np.exp(-np.clip(out - 1, 0, None) * (58 - np.clip(flames, 0, 1) * 46)) * np.clip((1.15 - out) * 12, 0, 1)
    glow = (rim * (1 - cover) * 0.8)[..., None] * rgb(_FACES[sun][1])
    return packed(shaded(level, _FACES[sun]) * cover[..., None] + glow, cover)
