"""A place as it is seen from the ship, painted once and kept."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from navicomputer.engine.crew.view import Phase, PlayerView
from navicomputer.ui.cockpit.drawing.canvas import Canvas, around
from navicomputer.ui.cockpit.drawing.textures import Field, packed, rgb, sample, seeded_random, shaded
from navicomputer.ui.cockpit.drawing.themes import mixed
from navicomputer.ui.cockpit.scenery.places.globes import (
    GIANTS,
    Sphere,
    make_noise,
    paint_sphere,
    weather_noise,
)
from navicomputer.ui.cockpit.scenery.places.hangar import paint_hangar
from navicomputer.ui.cockpit.scenery.places.landscapes import HORIZON, LANDSCAPES, Ridge
from navicomputer.ui.cockpit.scenery.places.orbit import paint_moons, paint_orbit, paint_suns, sunward
from navicomputer.ui.cockpit.scenery.places.stage import Painting, Stage
from navicomputer.ui.cockpit.scenery.places.traffic import passing_ships
from navicomputer.ui.cockpit.scenery.space import sky_steps
from navicomputer.ui.theme import faded
from navicomputer.ui.widgets.task import run_a_slice
from navicomputer.world_looks import Body, Setting, Terrain, WorldLook, air_of

_RIDGES = 5
# Overhead, halfway down, and at the horizon. Each is tinged with the world's own air.
_SKIES = {
    Terrain.DESERT: ("#2a2454", "#b0607a", "#ffbe78"),
    Terrain.ICE: ("#12305e", "#5a8cc0", "#e4eef8"),
    Terrain.FOREST: ("#0e2c40", "#4a8490", "#e8e8b8"),
    Terrain.OCEAN: ("#0c1c34", "#3c6084", "#c8d8dc"),
    Terrain.VOLCANIC: ("#0a0304", "#3c0e08", "#d8480e"),
    Terrain.CITY: ("#100c30", "#5c3468", "#ffa060"),
    Terrain.GAS_GIANT: ("#3a2a60", "#d0707c", "#ffd4a0"),
    Terrain.ICE_GIANT: ("#0a1040", "#3c50a8", "#c0d0ff"),
    Terrain.TEMPERATE: ("#123c80", "#5a9cd8", "#f4e8cc"),
}
_MARGIN = 0.1
"""It is painted past the top and bottom of the viewport, which shows as it rushes up."""
_WORK_IN_A_FRAME = 0.008
_MASK = 6


def paint_ground(stage: Stage, name: str, look: WorldLook) -> Painting:
    luck, horizon, sun = seeded_random(f"ground of {name}"), stage.at(0.5, HORIZON), stage.at(0.66, 0.27)
    sky = tuple(mixed(each, air_of(look), 0.16) for each in _SKIES.get(look.terrain, ()))
    if sky and look.orbits:
        # At dusk, so that the planet keeps its colour.
        sky = (mixed(sky[0], "#000000", 0.5), mixed(sky[1], "#140c28", 0.6), sky[2])
    light = sunward(stage.at(0.9, 0.2), sun, 0.2)
    if look.orbits:
        planet = Sphere(f"planet of {name}", look.orbits, stage.at(0.85, 0.3), stage.unit * 0.36, light)
        yield from paint_sphere(stage, planet)
    yield from paint_moons(stage, name, look.moons, ((0.87, 0.17), (0.79, 0.09), (0.55, 0.1)), sun)
    if sky:
        cloudy = 0.3 if look.terrain in (Terrain.DESERT, Terrain.VOLCANIC) else 0.7
        air = partial(_sky, sky, luck.random(), cloudy, stage.unit / (horizon.y() - stage.view.top()))
        yield from stage.shade(stage.area, horizon, stage.unit, air, 0.5)
    if look.terrain is not Terrain.VOLCANIC:
        yield from paint_suns(stage, look, sun, stage.unit * 0.058)
    for number in range(_RIDGES):
        ridge = Ridge(stage, look, luck, number / (_RIDGES - 1), sky[-1] if sky else "#14161c")
        yield from LANDSCAPES[look.terrain](ridge)
        yield
    if look.traffic or look.terrain in (Terrain.OCEAN, *GIANTS):
        with stage.painting() as canvas:
            _pad(canvas, stage, sky[1] if sky else "#30343c")


def _sky(colours: tuple[str, ...], seed: float, cloudy: float, scale: float, x: Field, y: Field) -> NDArray[np.uint32]:
    """What is beyond the air shows through it, paled."""
    height = np.clip(-y * scale, 0, 1.2)
    colour, away = shaded(1 - height**0.75 * 0.95, colours), 1 / (height + 0.16)
    cloud = np.clip(sample(weather_noise(), x * away * 0.05 + seed, away * 0.22) * 3 - 1.5, 0, 1) * cloudy
    colour += (rgb(colours[-1]) * (1.05 - height[..., None] * 0.3) - colour) * cloud[..., None] * 0.8
    # Darker behind the name, which a bright sky would drown.
    colour *= (1 - 0.5 * np.exp(-((x + 0.9) ** 2) * 1.6 - (height - 0.85) ** 2 * 3.5))[..., None]
    return packed(colour, np.clip(1 - height * 1.6, 0.3, 1) + cloud)


def _pad(canvas: Canvas, stage: Stage, sky: str) -> None:
    centre, wide, deep = stage.at(0.5, 1.1), stage.view.width() * 0.94, stage.view.height() * 0.5
    deck = QLinearGradient(0, centre.y() - deep / 2, 0, centre.y())
    deck.setColorAt(0, QColor(mixed("#3a3e48", sky, 0.3)))
    deck.setColorAt(1, QColor("#0c0e14"))
    canvas.stroke(mixed("#8a909c", sky, 0.3), 3)
    canvas.painter.setBrush(deck)
    canvas.painter.drawEllipse(around(centre, wide, deep))
    for share, colour, width in ((0.9, "#000000", 2), (0.74, "#e8b83c", 7), (0.6, "#000000", 2)):
        canvas.stroke(colour, width, 0.5)
        canvas.painter.drawEllipse(around(centre, wide * share, deep * share))
    for turn in np.linspace(np.pi, 2 * np.pi, 23).tolist():
        way = QPointF(np.cos(turn) * wide / 2, np.sin(turn) * deep / 2)
        canvas.painter.setPen(faded("#000000", 0.35))
        canvas.painter.drawLine(centre + way * 0.4, centre + way)
        canvas.halo(centre + way * 0.98, 34, "#ffc870")
        canvas.halo(centre + way * 0.98, 9, "#ffffff")


class Sight(NamedTuple):
    name: str
    look: WorldLook
    setting: Setting = Setting.SPACE

    @classmethod
    def of(cls, view: PlayerView) -> "Sight | None":
        """A ship on open ground lifts off for its countdown, and one that lands on a station is inside it."""
        if view.look is None:
            return None
        setting = view.setting
        if setting is Setting.GROUND and view.phase is Phase.COUNTDOWN:
            setting = Setting.SPACE
        elif setting is Setting.GROUND and view.look.body not in (Body.PLANET, Body.MOON):
            setting = Setting.HANGAR
        return cls(view.place, view.look, setting)


class Vista:
    def __init__(self, canvas: Canvas, sight: Sight) -> None:
        view = canvas.layout.viewport
        self.sight, self.ready = sight, False
        self.area: QRectF = view.adjusted(0, -view.height() * _MARGIN, 0, view.height() * _MARGIN)
        self.sky = self.front = self.whole = QImage()
        self.hidden: NDArray[np.bool_] = np.ones((1, 1), np.bool_)
        """Where in the viewport no star can be seen."""
        self._steps = self._paint(replace(canvas, painter=QPainter(), layers={}))

    def work(self) -> Painting:
        while not self.ready:
            next(self._steps, None)
            yield

    def work_a_little(self) -> None:
        run_a_slice(self.work(), _WORK_IN_A_FRAME)

    def _paint(self, canvas: Canvas) -> Painting:
        (name, look, setting), view = self.sight, canvas.layout.viewport
        yield from make_noise()
        sky, front = Stage.over(canvas, view), Stage.over(canvas, self.area)
        yield
        for step in sky_steps(canvas, name):
            with sky.painting() as painting:
                step(painting)
            yield
        if setting is Setting.HANGAR:
            yield from paint_hangar(front, name)
        else:
            yield from (paint_ground if setting is Setting.GROUND else paint_orbit)(front, name, look)
        for ship in passing_ships(look.traffic):
            yield from ship.portrait(canvas).work()
        self.sky, self.front = sky.image.convertToFormat(QImage.Format.Format_RGB32), front.image
        yield
        with sky.painting() as painting:
            painting.place(front.image, self.area)
        self.whole = sky.image.convertToFormat(QImage.Format.Format_RGB32)
        spare = round(view.height() * _MARGIN * canvas.density)
        pixels = np.frombuffer(self.front.constBits(), np.uint32).reshape(self.front.height(), -1)
        self.hidden = pixels[spare : len(pixels) - spare : _MASK, ::_MASK] >> 24 > 70
        self.ready = True
