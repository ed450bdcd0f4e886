"""The inside of a hangar, looking down its length at the shut doors."""

from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF

from navicomputer.ui.cockpit.drawing.canvas import Canvas
from navicomputer.ui.cockpit.drawing.textures import seeded_random
from navicomputer.ui.cockpit.drawing.themes import mixed
from navicomputer.ui.cockpit.scenery import designs
from navicomputer.ui.cockpit.scenery.places.stage import Painting, Stage

Point = tuple[float, float, float]
"""To the right, down, and away."""
_FLOOR, _ROOF, _FAR, _BAYS = 0.5, -0.95, 3.4, 9
_SECTION = ((-2.3, _FLOOR), (-2.3, -0.35), (-1.6, _ROOF), (1.0, _ROOF), (1.7, -0.35), (1.7, _FLOOR))
_SIDES = ("#2c3440", "#1c222c", "#12161e", "#1c222c", "#323a48", "#3a404a")
_HAZE, _LAMP, _PAINT = "#46586e", "#d8ecff", "#e0a82c"


def paint_hangar(stage: Stage, name: str) -> Painting:
    with stage.painting() as canvas:
        canvas.painter.fillRect(stage.area, "#12161e")
        _doors(canvas, stage)
    depths = [_FAR - (_FAR - 0.25) * bay / _BAYS for bay in range(_BAYS + 1)]
    luck = seeded_random(f"hangar of {name}")
    for far, near in pairwise(depths):
        yield
        with stage.painting() as canvas:
            _bay(canvas, stage, far, near, luck.uniform(0, 0.16, 24).tolist())
        yield
        with stage.painting() as canvas:
            _lamps(canvas, stage, far, near)
    with stage.painting() as canvas:
        for x, y, z in ((1.4, 0, 2.6), (-2, 0, 2.3), (1.4, 0, 1.45), (1.42, -0.18, 1.47), (1.16, 0, 1.3)):
            _crate(canvas, stage, (x, _FLOOR + y, z), ("#8a4a2c", "#3c6478", "#77704c")[luck.integers(3)])
        canvas.fill("#000000", 0.4)
        canvas.painter.drawEllipse(_seen(stage, (0.72, _FLOOR, 1.9)), stage.unit * 0.3, stage.unit * 0.025)
        canvas.stroke("#20242c", stage.unit * 0.012)
        for x in (0.38, 0.72, 1.0):
            canvas.painter.drawLine(_seen(stage, (x, 0.33, 1.9)), _seen(stage, (x, _FLOOR, 1.9)))
    yield from stage.vessel(
        replace(designs.CUTTER, yaw=32, pitch=4, roll=0), _seen(stage, (0.72, 0.3, 1.9)), stage.unit * 0.3
    )


def _seen(stage: Stage, point: Point) -> QPointF:
    x, y, z = point
    return stage.at(0.64, 0.52) + QPointF(x, y) * (stage.view.height() / z)


def _face(canvas: Canvas, stage: Stage, colour: str, *corners: Point, alpha: float = 1.0) -> None:
    canvas.fill(colour, alpha)
    canvas.painter.drawPolygon([_seen(stage, corner) for corner in corners])


def _doors(canvas: Canvas, stage: Stage) -> None:
    def panel(colour: str, left: float, top: float, right: float, bottom: float) -> None:
        canvas.fill(colour)
        canvas.painter.drawRect(QRectF(_seen(stage, (left, top, _FAR)), _seen(stage, (right, bottom, _FAR))))

    _face(canvas, stage, "#303c4c", *((x, y, _FAR) for x, y in _SECTION))
    panel("#141a24", -1.56, -0.72, 0.96, _FLOOR)
    for leaf in range(6):
        for top in (-0.68, -0.34, 0.0):
            panel("#56667a" if leaf % 2 else "#4c5a6e", -1.5 + leaf * 0.4, top, -1.12 + leaf * 0.4, top + 0.325)
    for stripe in range(15):
        x = -1.5 + stripe * 0.158
        _face(
            canvas,
            stage,
            _PAINT,
            (x, 0.48, _FAR),
            (x + 0.08, 0.48, _FAR),
            (x + 0.17, 0.35, _FAR),
            (x + 0.09, 0.35, _FAR),
        )
    for x in (-1.7, 1.1):
        canvas.halo(_seen(stage, (x, -0.4, _FAR)), 44, "#ff4a30")


def _bay(canvas: Canvas, stage: Stage, far: float, near: float, wear: list[float]) -> None:
    haze = 0.55 * (far / _FAR) ** 2
    for ((x1, y1), (x2, y2)), colour in zip(pairwise((*_SECTION, _SECTION[0])), _SIDES, strict=True):
        for start, end in pairwise((0, 0.25, 0.5, 0.75, 1)):
            a, b = ((x1 + (x2 - x1) * share, y1 + (y2 - y1) * share) for share in (start, end))
            tone = mixed(mixed(colour, "#000000", wear.pop()), _HAZE, haze)
            _face(canvas, stage, tone, (*a, far), (*b, far), (*b, near), (*a, near))
    for x in (-0.62, 0.02):
        _face(
            canvas,
            stage,
            _PAINT,
            (x, _FLOOR, far),
            (x + 0.03, _FLOOR, far),
            (x + 0.03, _FLOOR, near),
            (x, _FLOOR, near),
            alpha=0.7,
        )
    rib = [_seen(stage, (x * 0.98, min(_FLOOR, y * 0.97 + 0.02), far)) for x, y in _SECTION]
    for colour, width in (("#0a0d12", 0.085), ("#48546a", 0.02)):
        canvas.stroke(mixed(colour, _HAZE, haze), width * stage.view.height() / far)
        canvas.painter.drawPolyline(rib)


def _lamps(canvas: Canvas, stage: Stage, far: float, near: float) -> None:
    start, end, middle = far - 0.07, near + 0.07, (far + near) / 2
    size = stage.view.height() / max(1.0, middle)
    for x in (-1.1, 0.5):
        _face(
            canvas, stage, _LAMP, (x, _ROOF, start), (x + 0.09, _ROOF, start), (x + 0.09, _ROOF, end), (x, _ROOF, end)
        )
        canvas.halo(_seen(stage, (x, _ROOF, middle)), size * 0.4, _LAMP, 0.4)
        with canvas.fading():
            canvas.painter.translate(_seen(stage, (x, _FLOOR, middle)))
            canvas.painter.scale(1, 0.2)
            canvas.halo(QPointF(), size * 0.8, _LAMP, 0.3)
    for x in (-2.3, 1.7):
        _face(canvas, stage, "#ffc878", (x, -0.2, start), (x, -0.12, start), (x, -0.12, end), (x, -0.2, end))
        canvas.halo(_seen(stage, (x, -0.16, middle)), size * 0.3, "#ffb050", 0.4)


def _crate(canvas: Canvas, stage: Stage, corner: Point, colour: str) -> None:
    (x, y, z), side = corner, 0.18
    inner, top = x if x > 0 else x + side, y - side
    _face(
        canvas,
        stage,
        mixed(colour, "#000000", 0.25),
        (inner, y, z),
        (inner, top, z),
        (inner, top, z + side),
        (inner, y, z + side),
    )
    _face(
        canvas,
        stage,
        mixed(colour, _LAMP, 0.2),
        (x, top, z),
        (x + side, top, z),
        (x + side, top, z + side),
        (x, top, z + side),
    )
    _face(canvas, stage, mixed(colour, "#000000", 0.5), (x, y, z), (x, top, z), (x + side, top, z), (x + side, y, z))
