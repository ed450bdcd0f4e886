"""The ship from above, with a callout for each system. A condition shows as a colour, a shape and a word.

The four hulls are our own designs. Only the starboard half of each is given, from nose to tail: x is 0 to 1 across
the beam, and y is 0 to 1 along the keel.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from navicomputer.engine.model.status import Condition, HullShape, Part, SystemStatus
from navicomputer.ui.art.ink import Ink
from navicomputer.ui.theme import faded, text_font

Line = tuple[tuple[float, float], ...]
# Each is how far out it sits, as a share of the room that the hull has there, and how far back.
_SEATS = {
    Part.SENSORS: (0.0, 0.06),
    Part.COMPUTER: (0.0, 0.15),
    Part.NAVICOMPUTER: (0.0, 0.235),
    Part.COMMS: (0.6, 0.32),
    Part.LIFE_SUPPORT: (0.5, 0.39),
    Part.HULL: (0.7, 0.52),
    Part.HOLD: (0.0, 0.56),
    Part.SHIELDS: (0.75, 0.6),
    Part.RADIATION_SHIELDING: (0.45, 0.65),
    Part.GEAR: (0.7, 0.7),
    Part.POWER: (0.0, 0.72),
    Part.HYPERDRIVE: (0.0, 0.82),
    Part.BACKUP: (0.55, 0.84),
    Part.ENGINES: (0.7, 0.925),
}
_MARKS = {
    Condition.IMPAIRED: ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    Condition.DAMAGED: ((0, -1.3), (1.3, 1), (-1.3, 1)),
    Condition.DISABLED: ((-1, -1), (1, -1), (1, 1), (-1, 1)),
}


@dataclass(frozen=True)
class HullPlan:
    aspect: float
    """Its beam, as a share of its length."""
    outline: Line
    plating: tuple[Line, ...]
    room: Line
    """How far out a system can be seated, from nose to tail."""
    guns: tuple[float, float]
    fins: tuple[float, float]


def _box(left: float, top: float, right: float, bottom: float) -> Line:
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


PLANS = {
    HullShape.FIGHTER: HullPlan(
        0.9,
        ((0, 0), (0.05, 0.03), (0.12, 0.26), (0.3, 0.33), (0.3, 0.37), (0.15, 0.37), (0.19, 0.52), (0.42, 0.6),
         (0.9, 0.44), (0.92, 0.2), (0.96, 0.2), (1, 0.58), (0.44, 0.82), (0.52, 0.99), (0.33, 0.9), (0.3, 0.97),
         (0.12, 0.97), (0.1, 0.9), (0, 0.93)),
        (((0, 0.27), (0.06, 0.31), (0.08, 0.45), (0, 0.5)), ((0.19, 0.52), (0.12, 0.62), (0.1, 0.9)),
         ((0.42, 0.6), (0.33, 0.66), (0.33, 0.9)), ((0.44, 0.75), (0.93, 0.55))),
        ((0.04, 0), (0.12, 0.35), (0.2, 0.5), (0.45, 0.64), (0.36, 0.8), (0.3, 1)),
        guns=(0.94, 0.42), fins=(0.42, 0.88),
    ),
    HullShape.SHUTTLE: HullPlan(
        0.78,
        ((0, 0.02), (0.16, 0.03), (0.3, 0.09), (0.39, 0.2), (0.42, 0.36), (0.42, 0.5), (0.72, 0.6), (0.72, 0.5),
         (0.79, 0.43), (0.93, 0.43), (1, 0.5), (1, 0.9), (0.93, 0.97), (0.79, 0.97), (0.72, 0.9), (0.72, 0.8),
         (0.42, 0.8), (0.4, 0.9), (0.28, 0.95), (0, 0.95)),
        (((0, 0.08), (0.15, 0.09), (0.27, 0.18), (0, 0.19)), ((0, 0.27), (0.4, 0.27)), ((0.42, 0.5), (0.42, 0.8)),
         ((0.72, 0.54), (1, 0.54)), ((0.72, 0.88), (1, 0.88)), ((0, 0.76), (0.2, 0.76), (0.2, 0.95)),
         *(((0.34, y), (0.34, y + 0.04)) for y in (0.32, 0.4, 0.48, 0.56, 0.64))),
        ((0.1, 0), (0.36, 0.3), (0.38, 0.9), (1.2, 0.92)),
        guns=(0.86, 0.49), fins=(0.58, 0.72),
    ),
    HullShape.FREIGHTER: HullPlan(
        0.74,
        ((0, 0), (0.18, 0), (0.3, 0.07), (0.3, 0.19), (0.2, 0.24), (0.5, 0.26), (0.56, 0.31), (0.92, 0.31), (1, 0.36),
         (1, 0.7), (0.92, 0.75), (0.56, 0.75), (0.74, 0.82), (0.74, 0.95), (0.66, 0.99), (0.38, 0.99), (0.3, 0.92),
         (0, 0.92)),
        (((0, 0.05), (0.15, 0.05), (0.22, 0.11), (0, 0.11)), ((0.2, 0.24), (0.26, 0.32), (0.26, 0.74), (0.3, 0.92)),
         *(_box(0.42, y, 0.9, y + 0.105) for y in (0.35, 0.478, 0.605)), ((0, 0.77), (0.56, 0.75)),
         ((0.32, 0.94), (0.74, 0.94))),
        ((0.2, 0), (0.3, 0.28), (0.6, 0.4), (0.95, 0.5), (0.95, 0.68), (0.7, 0.8), (0.74, 1)),
        guns=(0.8, 0.4), fins=(0.66, 0.85),
    ),
    HullShape.CAPITAL: HullPlan(
        0.46,
        ((0, 0.03), (0.12, 0.03), (0.14, 0), (0.34, 0), (0.56, 0.1), (0.6, 0.22), (0.36, 0.28), (0.36, 0.36),
         (0.66, 0.39), (0.66, 0.43), (0.8, 0.44), (0.8, 0.48), (0.66, 0.49), (0.66, 0.54), (0.8, 0.55), (0.8, 0.59),
         (0.66, 0.6), (0.66, 0.66), (1, 0.76), (1, 0.93), (0.9, 0.97), (0.72, 0.97), (0.66, 0.93), (0.56, 1),
         (0.32, 1), (0.24, 0.95), (0.16, 1), (0, 1)),
        (((0.12, 0.03), (0.16, 0.6), (0.34, 0.66), (0.34, 0.78), (0, 0.81)), ((0, 0.66), (0.2, 0.68), (0.2, 0.73)),
         ((0.66, 0.66), (0.66, 0.93)), ((0, 0.89), (1, 0.89)), ((0.34, 0.08), (0.42, 0.2), (0.15, 0.24)),
         *(((0.15, y), (0.66, y)) for y in (0.41, 0.515, 0.62))),
        ((0.3, 0), (0.4, 0.3), (0.6, 0.45), (0.6, 0.68), (0.9, 0.8), (0.7, 1)),
        guns=(0.72, 0.46), fins=(0.86, 0.8),
    ),
}  # fmt: skip


@dataclass(frozen=True)
class Callout:
    system: SystemStatus
    node: QPointF
    box: QRectF
    on_left: bool


def _seat(plan: HullPlan, part: Part, twins: int = 0) -> tuple[float, float]:
    """`twins` is how many of its kind are seated already."""
    if part in (Part.WEAPONS, Part.STABILIZERS):
        x, y = plan.guns if part is Part.WEAPONS else plan.fins
    else:
        (out, y), (widths, places) = _SEATS[part], zip(*plan.room, strict=True)
        x = (out or 0.8 * bool(twins)) * float(np.interp(y, places, widths))
    return x, y + 0.05 * (twins // 2)


def _body(area: QRectF, plan: HullPlan) -> QRectF:
    width = min(area.width() * 0.37, area.height() * plan.aspect)
    body = QRectF(0, 0, width, min(area.height() * 0.96, width / plan.aspect * 1.25))
    body.moveCenter(area.center())
    return body


def _at(body: QRectF, x: float, y: float) -> QPointF:
    return QPointF(body.center().x() + x * body.width() / 2, body.top() + y * body.height())


def callouts(area: QRectF, shape: HullShape, systems: Sequence[SystemStatus]) -> list[Callout]:
    """From nose to tail, on alternate sides."""
    plan = PLANS[shape]
    body, rows = _body(area, plan), max(1, (len(systems) + 1) // 2)
    width, height = (area.width() - body.width()) / 2 - area.width() * 0.015, area.height() / rows
    seated: Counter[Part] = Counter()
    placed = []
    for index, system in enumerate(sorted(systems, key=lambda system: _seat(plan, system.part)[1])):
        on_left, (x, y) = index % 2 == 0, _seat(plan, system.part, seated[system.part])
        seated[system.part] += 1
        node = _at(body, -x if on_left else x, y)
        box = QRectF(area.left() if on_left else area.right() - width, area.top() + index // 2 * height, width, height)
        placed.append(Callout(system, node, box, on_left))
    return placed


def paint_schematic(
    painter: QPainter,
    area: QRectF,
    shape: HullShape,
    systems: Sequence[SystemStatus],
    ink: Ink,
    text_size: float,
    lit: str | None = None,
) -> None:
    """`lit` is the key of a system to pick out."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _paint_hull(painter, PLANS[shape], _body(area, PLANS[shape]), ink, text_size / 10)
    for callout in callouts(area, shape, systems):
        _paint_callout(painter, callout, ink, text_size, callout.system.key == lit)
    painter.restore()


def paint_small(painter: QPainter, area: QRectF, shape: HullShape, ink: Ink) -> None:
    """The hull alone, filling the height."""
    body = QRectF(0, 0, area.height() * PLANS[shape].aspect, area.height())
    body.moveCenter(area.center())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _paint_hull(painter, PLANS[shape], body, ink, 0.8)


def paint_mark(painter: QPainter, centre: QPointF, radius: float, condition: Condition, ink: Ink) -> None:
    colour = QColor(ink.of(condition))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    if condition is Condition.OK:
        painter.drawEllipse(centre, radius * 0.7, radius * 0.7)
    elif condition in _MARKS:
        painter.drawPolygon(QPolygonF([centre + QPointF(x, y) * radius for x, y in _MARKS[condition]]))
    else:
        painter.setPen(QPen(colour, radius * 0.6))
        for arm in (QPointF(radius, radius), QPointF(radius, -radius)):
            painter.drawLine(centre - arm, centre + arm)


def _paint_hull(painter: QPainter, plan: HullPlan, body: QRectF, ink: Ink, line: float) -> None:
    glow = QLinearGradient(body.topLeft(), body.bottomLeft())
    glow.setColorAt(0, faded(ink.line, 0.2))
    glow.setColorAt(1, faded(ink.line, 0.05))
    painter.setPen(QPen(faded(ink.line, 0.85), line * 1.2))
    painter.setBrush(glow)
    outline = [*plan.outline, *((-x, y) for x, y in reversed(plan.outline))]
    painter.drawPolygon(QPolygonF([_at(body, x, y) for x, y in outline]))
    painter.setPen(QPen(faded(ink.line, 0.32), line * 0.8))
    for seam in plan.plating:
        for side in (-1, 1):
            painter.drawPolyline(QPolygonF([_at(body, side * x, y) for x, y in seam]))


def _paint_callout(painter: QPainter, callout: Callout, ink: Ink, size: float, lit: bool) -> None:
    system, box = callout.system, callout.box
    sound = system.condition is Condition.OK
    colour = ink.line if sound else ink.of(system.condition)
    if lit:
        painter.setPen(QPen(faded(colour, 0.7), 1))
        painter.setBrush(faded(colour, 0.14))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    painter.setPen(QPen(faded(colour, 0.22 if sound and not lit else 0.8), size / 12))
    painter.drawLine(QPointF(box.right() if callout.on_left else box.left(), box.center().y()), callout.node)
    paint_mark(painter, callout.node, size * 0.36, system.condition, ink)
    text = box.adjusted(size * 0.3, 0, -size * 0.3, 0)
    side = Qt.AlignmentFlag.AlignRight if callout.on_left else Qt.AlignmentFlag.AlignLeft
    too_long = QFontMetricsF(text_font(size)).horizontalAdvance(system.label) > text.width()
    wraps = too_long and box.height() >= size * (2.3 if sound else 3.3)
    name = system.label.rsplit(" ", 1) if wraps else [system.label]
    lines = [(words, colour if not sound else ink.text if lit else ink.dim, False) for words in name]
    # Without room for the word, the mark's shape tells the condition.
    lines += [] if sound or box.height() < size * 2.25 else [(system.condition.value.upper(), colour, True)]
    step = min(size * 1.2, box.height() / len(lines))
    for index, (words, pen, bold) in enumerate(lines):
        font = text_font(size * (0.85 if bold else 1), bold)
        # A long name shrinks a little before it is cut.
        excess = QFontMetricsF(font).horizontalAdvance(words) / max(1.0, text.width())
        font.setPixelSize(max(1, int(font.pixelSize() / min(1.25, max(1.0, excess)))))
        painter.setFont(font)
        painter.setPen(QColor(pen))
        row = QRectF(text.left(), box.center().y() + (index - len(lines) / 2) * step, text.width(), step)
        fitted = QFontMetricsF(font).elidedText(words, Qt.TextElideMode.ElideRight, row.width() + 1)
        painter.drawText(row, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, fitted)
