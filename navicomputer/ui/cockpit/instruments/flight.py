"""What is projected on the glass for the countdown and in hyperspace."""

import math

from PySide6.QtCore import QPointF, QRectF

from navicomputer.engine.crew.view import CourseView
from navicomputer.gametime import duration
from navicomputer.table.cues import STRETCH
from navicomputer.table.timeline import Moment, ease
from navicomputer.ui.cockpit.drawing.canvas import CENTRE, RIGHT, Canvas, around, polygon, row
from navicomputer.ui.cockpit.drawing.themes import mixed

TRANSIT_HEIGHT = 176


def paint_countdown(canvas: Canvas, moment: Moment) -> None:
    length, ink, display = moment.view.countdown or 1, canvas.ink, canvas.layout.display
    side = min(display.height(), display.width(), 820)
    area, figure = around(display.center(), side, side), max(1, math.ceil(length - moment.age))
    ring = area.adjusted(34, 34, -34, -34)
    destination = moment.view.course.destination if moment.view.course else ""

    def face(baking: Canvas) -> None:
        baking.stroke(ink.line, 12, 0.18)
        baking.painter.drawEllipse(ring)
        baking.words(ring.translated(0, side * 0.055), str(figure), side * 0.68, ink.text, CENTRE, bold=True)
        inner = ring.adjusted(side * 0.22, 0, -side * 0.22, 0)
        baking.label(row(inner, side * 0.1, 40), "Jump in", CENTRE, size=30)
        baking.label(
            row(inner, side * 0.73, 40).adjusted(-side * 0.06, 0, side * 0.06, 0), destination, CENTRE, size=30
        )

    def glass(baking: Canvas) -> None:
        baking.fill(baking.theme.glass, 0.82)
        baking.painter.drawEllipse(ring)

    canvas.layer("countdown glass", None, area, glass)
    canvas.layer("countdown", (figure, destination), area, face, glow=0.8)
    gone = min(1.0, (length - figure + 1 if canvas.calm else moment.age) / length)
    canvas.stroke(ink.line, 12)
    canvas.painter.drawArc(ring, 90 * 16, round(-360 * 16 * gone))
    for step in range(length):
        canvas.fill(mixed(canvas.theme.glass, ink.line, 0.2 + 0.8 * ease((gone * length - step) * 3)))
        out = side / 2 + 30 + (length - 1 - step) * 62
        for way in (-1, 1) if out + 60 < display.width() / 2 else ():
            corners = ((0, 0), (34, -64), (56, -64), (22, 0), (56, 64), (34, 64))
            canvas.painter.drawPolygon(polygon(*((way * (out + x), y) for x, y in corners)).translated(area.center()))


def paint_transit(canvas: Canvas, moment: Moment) -> None:
    course, display, ink = moment.view.course, canvas.layout.display, canvas.ink
    shown = 1.0 if canvas.calm else ease((moment.age - STRETCH - 0.3) / 0.6)
    if course is None or shown == 0 or moment.view.void:
        return
    area = around(
        QPointF(display.center().x(), display.bottom() - TRANSIT_HEIGHT / 2), min(display.width(), 1300), TRANSIT_HEIGHT
    )
    inner = area.adjusted(40, 20, -40, 0)
    track, half = row(inner, 122, 8), inner.width() / 2
    with canvas.fading(shown):
        to_go = moment.time_to_go
        overdue = to_go is not None and to_go <= 0
        canvas.layer(
            "transit",
            (course, overdue),
            area,
            lambda baking: _transit_plate(baking, area, inner, track, course, overdue),
        )
        if moment.view.in_opening:
            _paint_opening(canvas, course, display.adjusted(0, 0, 0, -TRANSIT_HEIGHT))
        if to_go is None or course.seconds is None:
            left = "UNKNOWN"
        else:
            left, flown = _clock(abs(to_go)), min(1.0, 1 - to_go / max(1, course.seconds))
            canvas.fill(ink.line)
            canvas.painter.drawRect(track.adjusted(0, 0, (flown - 1) * track.width(), 0))
            nose = QPointF(track.left() + flown * track.width(), track.center().y())
            canvas.halo(nose, 34, ink.line)
            canvas.fill(ink.text)
            canvas.painter.drawPolygon(polygon((16, 0), (-12, -13), (-5, 0), (-12, 13)).translated(nose))
        canvas.words(
            row(inner, 34, 76).adjusted(half, 0, 0, 0), left, 64, ink.warn if overdue else ink.text, RIGHT, bold=True
        )


def _paint_opening(canvas: Canvas, course: CourseView, room: QRectF) -> None:
    area = around(room.center(), min(room.width(), 1000), 190)
    how_long = f"{duration(course.seconds)} in hyperspace" if course.seconds else "In hyperspace"

    def draw(baking: Canvas) -> None:
        baking.plate(area, baking.ink.line, 0.6)
        baking.label(row(area, 28, 44), how_long, CENTRE, size=34)
        baking.words(row(area, 76, 90), "What do you do?", 72, baking.ink.text, CENTRE, bold=True)

    if room.height() >= area.height():
        canvas.layer("opening", how_long, area, draw)


def _transit_plate(
    canvas: Canvas, area: QRectF, inner: QRectF, track: QRectF, course: CourseView, overdue: bool
) -> None:
    canvas.plate(area, canvas.ink.line, 0.74)
    canvas.label(row(inner, 0, 30), "Bound for")
    canvas.label(row(inner, 0, 30), "Overdue by" if overdue else "Time to arrival", RIGHT)
    name = row(inner, 34, 76).adjusted(0, 0, -min(400, inner.width() / 2), 0)
    canvas.headline(name, course.destination, 64, canvas.ink.text)
    canvas.fill(canvas.ink.line, 0.22)
    canvas.painter.drawRect(track)
    canvas.fill(canvas.ink.dim)
    for waypoint in course.waypoints if course.seconds else ():
        canvas.painter.drawRect(QRectF(track.left() + waypoint.share * track.width() - 1, track.top() - 6, 2, 20))


def _clock(seconds: float) -> str:
    """Its figures keep their places as they run down."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    days, hour = divmod(hours, 24)
    if days > 99:
        return duration(seconds, units=1)
    return f"{days}d {hour:02}:{minute:02}" if days else f"{hour:02}:{minute:02}:{second:02}"
