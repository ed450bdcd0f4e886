"""The land of each terrain, as ridges that fade into the haze."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPolygonF

from navicomputer.ui.cockpit.drawing.canvas import Canvas, around, polygon
from navicomputer.ui.cockpit.drawing.textures import Field, packed, rgb, sample, shaded
from navicomputer.ui.cockpit.drawing.themes import mixed
from navicomputer.ui.cockpit.scenery.places import structures
from navicomputer.ui.cockpit.scenery.places.globes import (
    GIANTS,
    land_noise,
    weather_noise,
)
from navicomputer.ui.cockpit.scenery.places.stage import Painting, Stage
from navicomputer.world_looks import Terrain, WorldLook, colours_of

HORIZON = 0.62


@dataclass(frozen=True)
class Ridge:
    """One band of the landscape."""

    stage: Stage
    look: WorldLook
    luck: np.random.Generator
    near: float
    """From 0 at the horizon to 1."""
    haze: str

    @property
    def foot(self) -> float:
        return self.stage.at(0, HORIZON + 0.02 + 0.34 * self.near**1.5).y()

    @property
    def xs(self) -> Field:
        return np.linspace(self.stage.area.left(), self.stage.area.right(), 480)

    def noise(self, waves: float) -> Field:
        along = self.xs / self.stage.unit * waves
        return sample(land_noise(), along + self.luck.random(), along * 0 + self.luck.random())

    def tone(self, colour: str, dark: float = 0.6) -> str:
        return mixed(mixed(colour, "#080c24", dark * self.near), self.haze, 0.62 * (1 - self.near) ** 1.3)

    def ground(self, height: float) -> str:
        return QColor.fromRgbF(*shaded(np.array([height]), colours_of(self.look))[0].tolist()).name()

    def fill(self, canvas: Canvas, shape: QPolygonF, colour: str, mist: str = "") -> None:
        """Mist lies at its foot, which sets off the next."""
        fade = QLinearGradient(0, shape.boundingRect().top(), 0, self.foot + self.stage.unit * 0.12)
        fade.setColorAt(0.25, QColor(colour))
        fade.setColorAt(1, QColor(mixed(colour, mist or self.haze, 0.5 - 0.4 * self.near)))
        canvas.painter.setPen(Qt.PenStyle.NoPen)
        canvas.painter.setBrush(fade)
        canvas.painter.drawPolygon(shape)

    def skyline(self, canvas: Canvas, heights: Field, colour: str, mist: str = "") -> Field:
        ys, area = self.foot - heights * self.stage.unit, self.stage.area
        corners = zip(self.xs.tolist(), ys.tolist(), strict=True)
        self.fill(canvas, polygon(*corners, (area.right(), area.bottom()), (area.left(), area.bottom())), colour, mist)
        return ys

    def relief(
        self, heights: Field, lit: str, shadow: str, rough: float, mist: str = "", whole: bool = False
    ) -> Painting:
        """Slopes that catch the sun on one side, with gullies running down from the skyline."""
        unit, top = self.stage.unit, self.foot - float(heights.max()) * self.stage.unit - 2
        area = QRectF(self.stage.area.left(), top, self.stage.area.width(), self.foot + unit * 0.3 - top)
        area.setBottom(self.stage.area.bottom() if whole or self.near > 0.7 else area.bottom())
        xs, sharp, seed = self.xs / unit, unit * self.stage.canvas.density, self.luck.random()
        smooth = np.convolve(np.pad(heights, 4, "edge"), np.ones(9) / 9, "valid")
        slopes = np.gradient(smooth, xs)
        slopes /= slopes.std() + 1e-6

        def shade(x: Field, y: Field) -> NDArray[np.uint32]:
            below = y + np.interp(x, xs, heights).astype(np.float32)
            grain = sample(land_noise(), x * 0.5 + seed, y * 0.9 + seed) - 0.5
            drift = x + below * 0.9 * np.sin(below * 11 + seed * 6) + grain * below * rough * 2.2
            light = np.tanh(np.interp(drift, xs, slopes) * 2.2) * np.exp(-np.abs(below) * (5 + rough * 9)) * 0.42 + 0.5
            beside = sample(land_noise(), x * 0.5 + seed + 0.008, y * 0.9 + seed - 0.006) - 0.5
            light += (grain - beside) * rough * 1.8
            light += (sample(weather_noise(), x * 0.7, y * 3.2 + seed) - 0.5) * 0.22
            colour = shaded(light, (self.tone(shadow), self.tone(lit, 0.1)))
            misty = np.clip(y * 6 + 0.55, 0, 1) * (0.5 - 0.5 * self.near)
            colour += (rgb(mist or self.haze) - colour) * misty[..., None]
            cover = np.clip(below * sharp, 0, 1)
            return packed(colour * cover[..., None], cover)

        yield from self.stage.shade(area, QPointF(0, self.foot), unit, shade)


def _dunes(ridge: Ridge) -> Painting:
    lit, shadow = ridge.ground(0.72), mixed(ridge.ground(0.1), "#3a2040", 0.4)
    if ridge.near == 0:
        rock = ridge.noise(0.2)
        yield from ridge.relief(np.clip((rock - 0.54) * 2.4, 0, 0.11) + rock * 0.04, "#4a2038", "#140824", 1)
        return
    yield from ridge.relief(_crests(ridge), lit, shadow, 0.03)


def _crests(ridge: Ridge) -> Field:
    along = ridge.xs / ridge.stage.unit * (4.2 - 2.6 * ridge.near) + ridge.luck.uniform(0, 9)
    crests = (1 - np.abs(np.sin(along + 0.6 * np.sin(along * 0.7)))) ** 1.3 * (0.7 + 0.3 * np.sin(along * 0.43))
    return np.asarray(crests * (0.03 + 0.08 * ridge.near))


def _peaks(ridge: Ridge) -> Field:
    return np.asarray(np.clip(ridge.noise(0.16) - 0.12, 0.02, None) * (0.34 - 0.26 * ridge.near**0.6))


def _snow(ridge: Ridge) -> Painting:
    shadow = mixed(ridge.ground(0.2), "#2c5cac", 0.5)
    if ridge.near < 0.4:
        yield from ridge.relief(_peaks(ridge), "#ffffff", shadow, 1)
    else:
        yield from ridge.relief(_crests(ridge) * 0.6, "#ffffff", mixed(shadow, "#b8dcff", 0.5), 0.12)


def _rocks(ridge: Ridge) -> Painting:
    stage, lit, shadow = ridge.stage, ridge.ground(0.95), ridge.ground(0.05)
    if ridge.near < 0.4:
        yield from ridge.relief(_peaks(ridge) * 0.7, lit, shadow, 0.8)
    elif ridge.near < 0.6:
        yield from ridge.relief(_crests(ridge) * 0.3 + 0.055, ridge.ground(0.7), ridge.ground(0.4), 0.3, whole=True)
    else:
        with stage.painting() as canvas:
            for across, down, size in sorted(ridge.luck.random((16, 3)).tolist(), key=lambda each: each[1]):
                wide = stage.unit * (0.03 + down * 0.1 + size**4 * 0.3)
                bowl = around(stage.at(across, 0.77 + down * 0.23), wide, wide * (0.08 + down * 0.1))
                for colour, alpha, inset, drop in ((lit, 0.4, -0.07, 0), (shadow, 0.85, 0, 0), (lit, 0.3, 0.12, 0.14)):
                    canvas.fill(colour, alpha)
                    shrunk = bowl.width() * (1 - inset * 2), bowl.height() * (1 - inset * 2.4)
                    canvas.painter.drawEllipse(around(bowl.center() + QPointF(0, bowl.height() * drop), *shrunk))


def _lava(ridge: Ridge) -> Painting:
    heights, stage = _peaks(ridge), ridge.stage
    if ridge.near == 0:
        heights = np.maximum(
            heights * 0.6, np.minimum(0.3, 0.38 * np.exp(-np.abs(ridge.xs - stage.at(0.8, 0).x()) / 210))
        )
        with stage.painting() as canvas:
            canvas.halo(QPointF(stage.at(0.8, 0).x(), ridge.foot - stage.unit * 0.3), stage.unit * 0.5, "#ffa030")
        heights += (ridge.noise(0.5) - 0.5) * 0.04
    yield from replace(ridge, haze="#3a0c06").relief(heights, ridge.ground(0.8), "#040202", 1, "#ff5a10")
    if 0.4 < ridge.near < 1:
        yield from _plain(ridge, ("#140402", "#3a0a02", "#e8440a", "#ffd060"), ridge.foot + stage.unit * 0.01)


def _hills(ridge: Ridge) -> Painting:
    if ridge.near < 0.2:
        yield from ridge.relief(_peaks(ridge), "#c8dcf8", "#04205c", 0.7)
    elif ridge.near < 0.3:
        yield from _plain(
            ridge,
            (ridge.ground(0.1), ridge.ground(0.22), ridge.ground(0.33), "#a8d4f0"),
            ridge.stage.at(0, HORIZON).y(),
        )
    else:
        yield from ridge.relief(_crests(ridge) * 0.5 + 0.03, ridge.ground(0.82), ridge.ground(0.6), 0.1)
        if ridge.near > 0.7:
            yield from _woods(ridge, 0.4)


def _woods(ridge: Ridge, tallness: float = 1.0) -> Painting:
    unit, luck, colour = ridge.stage.unit, ridge.luck, ridge.tone(mixed(ridge.ground(0.6), "#0a2c38", 0.4), 0.8)
    with ridge.stage.painting() as canvas:
        ys = ridge.skyline(canvas, ridge.noise(0.06) * (0.24 - 0.2 * ridge.near) * tallness**2, colour)
    for _ in range(round((14 - 12 * ridge.near**0.5) * tallness**0.3)):
        with ridge.stage.painting() as canvas:
            canvas.fill(colour)
            for spot in luck.integers(0, len(ys), 18).tolist():
                tall = unit * (0.035 + 0.36 * ridge.near**2.6) * luck.uniform(0.45, 1) * tallness
                downs = np.linspace(0, 1, 25)
                outs = downs * tall * np.resize((0.08, 0.2), 25) * luck.uniform(0.7, 1.2, (2, 25))
                levels = (ys[spot] + tall * (downs - 0.9 - np.resize((0.03, 0), 25))).tolist()
                left, right = (
                    zip((ridge.xs[spot] + outs[n] * side).tolist(), levels, strict=True)
                    for n, side in ((0, -1), (1, 1))
                )
                canvas.painter.drawPolygon(polygon(*left, *reversed(list(right))))
        yield


def _towers(ridge: Ridge) -> Painting:
    unit, luck, colour = ridge.stage.unit, ridge.luck, ridge.tone(mixed(ridge.ground(0.4), "#20204a", 0.5), 0.85)
    x, bottom = ridge.stage.area.left(), ridge.stage.area.bottom()
    while x < ridge.stage.area.right():
        wide = unit * (0.025 + 0.075 * ridge.near) * luck.uniform(0.6, 1.4)
        top = ridge.foot - unit * (0.03 + luck.random() ** 3 * (0.24 + 0.16 * ridge.near))
        step, neck = wide * luck.uniform(0.1, 0.35), wide * luck.uniform(0.2, 0.9)
        side = ((0, bottom), (0, top + neck), (step, top + neck * 0.7), (step, top), (wide * 0.47, top))
        corners = (*side, (wide / 2, top - wide * luck.random() ** 3 * 2), *((wide - a, b) for a, b in reversed(side)))
        with ridge.stage.painting() as canvas:
            ridge.fill(canvas, polygon(*corners).translated(x, 0), colour)
            canvas.fill("#ffd890", 0.35 + 0.55 * ridge.near)
            pitch = wide / 7
            cells = luck.integers((1, 0), (6, 44), (46, 2)).tolist()
            canvas.painter.drawRects(
                [QRectF(x + a * pitch, top + neck + b * pitch, pitch * 0.7, pitch * 0.3) for a, b in cells]
            )
        x += wide * luck.uniform(0.8, 1.3 + ridge.near * 1.6)
        yield


def _plain(ridge: Ridge, colours: tuple[str, ...], top: float, sun: float | None = None) -> Painting:
    """Water, lava or cloud, stretching flat to the horizon."""
    stage, seed, horizon = ridge.stage, ridge.luck.random(), ridge.stage.at(0.5, HORIZON)

    def shade(x: Field, y: Field) -> NDArray[np.uint32]:
        away = 1 / (np.abs(y) + 0.05)
        level = sample(weather_noise(), x * away * 0.07 + seed, away * 0.3)
        colour = shaded(level * 1.3 - 0.2, colours)
        if sun is not None:
            path = np.exp(-(((x - (sun - horizon.x()) / stage.unit) / (0.05 + y * 0.6)) ** 2))
            colour += (np.clip(level * 3 - 1.4, 0, 1) * path)[..., None] * rgb("#fff0d0")
        return packed(colour + (rgb(ridge.haze) - colour) * np.exp(-np.abs(y) * 16)[..., None] * 0.85)

    yield from stage.shade(
        QRectF(QPointF(stage.area.left(), top), stage.area.bottomRight()), horizon, stage.unit, shade
    )


def _platform(ridge: Ridge) -> Painting:
    """Where there is no ground to stand on."""
    if 0.2 < ridge.near < 0.6 and ridge.look.traffic:
        across, size = (0.72, 0.07) if ridge.near < 0.3 else (0.85, 0.2)
        lit = replace(structures.SPIRE, backlight=ridge.haze)
        yield from ridge.stage.vessel(lit, ridge.stage.at(across, HORIZON - size * 0.6), ridge.stage.unit * size)


def _sea(ridge: Ridge) -> Painting:
    if ridge.near == 0:
        colours = (ridge.ground(0), ridge.ground(0.45), mixed(ridge.ground(0.7), ridge.haze, 0.4))
        yield from _plain(ridge, colours, ridge.stage.at(0, HORIZON).y(), ridge.stage.at(0.66, 0).x())
    yield from _platform(ridge)


def _cloud_banks(ridge: Ridge) -> Painting:
    stage, seed, size = ridge.stage, ridge.luck.random(), 0.07 + ridge.near * 0.12
    colours = tuple(
        ridge.tone(each, 0.15) for each in (mixed(ridge.ground(0), "#48306c", 0.6), ridge.ground(0.3), "#fff4e0")
    )

    def shade(x: Field, y: Field) -> NDArray[np.uint32]:
        puffs, sunward = (sample(land_noise(), x * 0.022 + seed, (y - up) * 0.04 + seed * 5) for up in (0, 0.12))
        depth = y + (puffs - 0.5) * 2.4 + 0.3
        cover = np.clip(depth * 6, 0, 1) * np.clip((y + 1.6) * 3, 0, 1)
        return packed(
            shaded(0.95 - np.tanh(depth * 0.8) * 0.7 + (puffs - sunward) * 0.9, colours) * cover[..., None], cover
        )

    yield from _platform(ridge)
    area = QRectF(QPointF(stage.area.left(), ridge.foot - size * stage.unit * 1.6), stage.area.bottomRight())
    yield from stage.shade(area, QPointF(0, ridge.foot), stage.unit * size, shade, 0.6)


LANDSCAPES: dict[Terrain, Callable[[Ridge], Painting]] = {
    Terrain.TEMPERATE: _hills,
    Terrain.FOREST: _woods,
    Terrain.DESERT: _dunes,
    Terrain.ICE: _snow,
    Terrain.BARREN: _rocks,
    Terrain.VOLCANIC: _lava,
    Terrain.CITY: _towers,
    Terrain.OCEAN: _sea,
    **dict.fromkeys(GIANTS, _cloud_banks),
}
