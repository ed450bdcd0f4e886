"""What moves about a place: the traffic of its port, and any ship that the crew knows is there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from navicomputer.engine.crew.view import PlayerView
from navicomputer.engine.model.status import ShipLook
from navicomputer.ui.cockpit.drawing.canvas import Canvas, around
from navicomputer.ui.cockpit.drawing.textures import seeded_random
from navicomputer.ui.cockpit.scenery import designs
from navicomputer.ui.cockpit.scenery.space import dots, rays
from navicomputer.ui.cockpit.scenery.vessels import Sighting
from navicomputer.world_looks import Setting

_LIGHTS = (0, 1, 3, 7, 20, 44)
"""In each lane, by the port's class."""
_SHIPS = (0, 0, 0, 1, 2, 3)
_PASSING = tuple(
    Sighting(replace(vessel, plate=0.2), 0.5, 0.5, size)
    for vessel, size in ((designs.HAULER, 0.07), (designs.CUTTER, 0.05), (designs.HAULER, 0.035))
)
_VESSELS = {
    ShipLook.CUTTER: designs.CUTTER,
    ShipLook.HAULER: designs.HAULER,
    ShipLook.FIGHTER: designs.ESCORT,
    ShipLook.RAIDER: designs.RAIDERS[0],
    ShipLook.CRUISER: designs.INTERDICTOR,
}
_STATIONS = ((0.76, 0.72, 0.27), (0.88, 0.5, 0.14))
CONTACTS = {
    (look, number): Sighting(replace(vessel, plate=0.1), *station)
    for look, vessel in _VESSELS.items()
    for number, station in enumerate(_STATIONS)
}


def passing_ships(busy: int) -> Sequence[Sighting]:
    return _PASSING[: _SHIPS[busy]]


def paint_traffic(canvas: Canvas, name: str, busy: int, seconds: float, lowest: float) -> None:
    """It keeps above the `lowest` share of the viewport."""
    view, luck, seconds = canvas.layout.viewport, seeded_random(f"traffic of {name}"), 0.0 if canvas.calm else seconds
    for way, colour in ((1, "#ffe2b0"), (-1, "#a8dcff")) if busy else ():
        start, aside = luck.random((2, _LIGHTS[busy]))
        along, (left, right) = (start + way * seconds * 0.004 * (1 + aside)) % 1, luck.uniform(0.25, 0.85, 2) * lowest
        (x1, y1), (x2, y2) = (
            (
                view.left() + view.width() * each,
                view.top()
                + view.height() * (left + (right - left) * each - np.sin(each * np.pi) * 0.1 + aside * 0.025),
            )
            for each in (along, along - way * 0.009)
        )
        rays(canvas, x1, y1, x2, y2, 0, colour, 0.6)
        dots(canvas, x1, y1, 3.4, colour, 1)
    for ship in passing_ships(busy):
        bow = float(np.sign(ship.vessel.turned(np.array([1.0, 0, 0]))[0]))
        across = (luck.uniform(0.62, 0.88) + bow * seconds * ship.size * 0.06 + 0.05) % 1.1 - 0.05
        spot = view.topLeft() + QPointF(across * view.width(), luck.uniform(0.15, 0.85) * lowest * view.height())
        image = ship.portrait(canvas).image
        # Between pixels, or so slow a ship would be seen to step.
        canvas.painter.drawImage(around(spot, image.width() / canvas.density, image.height() / canvas.density), image)


def ships_here(view: PlayerView) -> Sequence[Sighting]:
    if view.setting is not Setting.SPACE:
        return ()
    alongside = [contact for contact in view.contacts if contact.alongside][: len(_STATIONS)]
    return [CONTACTS[contact.look, number] for number, contact in enumerate(alongside)]
