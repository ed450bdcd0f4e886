"""A hit as it lands, in a mishap that is played out."""

import math

from PySide6.QtCore import QPointF

from navicomputer.table.timeline import Moment, ease
from navicomputer.ui.cockpit.drawing.canvas import Canvas, chamfered
from navicomputer.ui.theme import faded

_LENGTH = 1.8


def jolt(canvas: Canvas, moment: Moment) -> QPointF:
    age = moment.hit_age
    if canvas.calm or age > _LENGTH:
        return QPointF()
    return QPointF(math.sin(age * 19), math.cos(age * 14)) * 18 * math.exp(-age * 3)


def paint_hit(canvas: Canvas, moment: Moment) -> None:
    """Draws the eye to the schematic, which already shows the damage."""
    if moment.hit_age < _LENGTH:
        strength, edge = 1 - ease(moment.hit_age / _LENGTH), chamfered(canvas.layout.schematic, 20)
        canvas.painter.fillRect(canvas.layout.schematic.adjusted(8, 8, -8, -8), faded(canvas.ink.bad, 0.2 * strength))
        canvas.stroke(canvas.ink.bad, 6, strength)
        canvas.painter.drawPolygon(edge)
