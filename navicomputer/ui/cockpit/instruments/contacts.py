"""Other ships that the crew knows of: on the glass when they are near, and on the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF

from navicomputer.engine.crew.view import Contact, PlayerView
from navicomputer.ui.cockpit.drawing.canvas import RIGHT, Canvas, polygon, row

_MOST_LISTED = 4
_LINE = 46


def _paint_mark(canvas: Canvas, spot: QPointF) -> None:
    canvas.halo(spot, 30, canvas.ink.bad, 0.7)
    canvas.fill(canvas.ink.bad)
    canvas.painter.drawPolygon(polygon((0, -12), (9, 0), (0, 12), (-9, 0)).translated(spot))


def paint_on_map(
    canvas: Canvas, area: QRectF, contacts: Sequence[Contact], spot_of: Callable[[float, float], QPointF]
) -> list[tuple[str, QPointF, int, str]]:
    """Returns their names, to be written with the map's others."""
    spots = [(each.name, spot_of(*each.position)) for each in contacts if each.position]
    seen = [(name, spot, 26, canvas.ink.bad) for name, spot in spots if area.contains(spot)]
    for _, spot, *_ in seen:
        _paint_mark(canvas, spot)
    return seen


def contacts_height(view: PlayerView) -> float:
    listed = min(_MOST_LISTED, sum(bool(each.near) for each in view.contacts))
    return listed and 76 + _LINE * listed


def paint_near(canvas: Canvas, view: PlayerView, area: QRectF) -> None:
    near = tuple(each for each in view.contacts if each.near)
    listed = near[:_MOST_LISTED]

    def draw(baking: Canvas) -> None:
        inner, ink = area.adjusted(30, 18, -30, 0), baking.ink
        baking.plate(area, ink.bad, 0.86)
        baking.label(row(inner, 0, 34), "Contact" if len(near) == 1 else f"{len(near)} contacts", colour=ink.bad)
        for number, each in enumerate(listed):
            line = row(inner, 38 + number * _LINE, _LINE)
            baking.words(line.adjusted(0, 0, -200, 0), each.name, 34, ink.text, bold=True)
            baking.words(line.adjusted(line.width() - 190, 0, 0, 0), each.near, 24, ink.dim, RIGHT)

    canvas.layer("contacts", near, area, draw)
