"""The navicomputer at work, and the course that it lays in."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF

from navicomputer.engine.crew.view import CourseView, Phase, PlayerView
from navicomputer.gametime import duration
from navicomputer.table.timeline import Moment, ease
from navicomputer.ui.cockpit.drawing.canvas import CENTRE, Canvas, around, row
from navicomputer.ui.cockpit.drawing.textures import seeded_random
from navicomputer.ui.cockpit.drawing.themes import mixed
from navicomputer.ui.cockpit.instruments.notices import odds_in_words
from navicomputer.ui.cockpit.instruments.starmap import paint_route

RESOLVING = 2.2
"""Real seconds in which the coordinates settle, one after another."""
_COLUMNS, _FIGURES = 4, 20
_TALLEST, _NARROWEST_CHART = 760, 800


def paint_plotting(canvas: Canvas, moment: Moment) -> None:
    _working(canvas, moment.seconds, (), 0)


def paint_course(canvas: Canvas, moment: Moment) -> None:
    view, course = moment.view, moment.view.course
    if course is None:
        return
    shown = resolved(moment)
    if shown < 1:
        with canvas.fading(1 - shown):
            _working(canvas, moment.seconds, _figures(course), moment.age / (RESOLVING - 0.5))
    if shown > 0:
        with canvas.fading(shown):
            key = course, view.known_map, view.contacts, view.odds, view.staging.armed, view.plot_window, _status(view)
            area = _board(canvas)
            canvas.layer("course", key, area, lambda baking: _course(baking, area, view, course))


def resolved(moment: Moment) -> float:
    """How far the coordinates have given way to the course, from 0 to 1."""
    new = any(map(moment.follows, (Phase.PLOTTING, Phase.AT_REST, Phase.COURSE_LAID)))
    return ease((moment.age - RESOLVING) / 0.5) if new and moment.view.phase is Phase.COURSE_LAID else 1.0


def _board(canvas: Canvas) -> QRectF:
    display = canvas.layout.display
    return around(display.center(), min(display.width(), 1500), min(display.height(), _TALLEST))


def _halves(area: QRectF, share: float) -> tuple[QRectF, QRectF]:
    inner = area.adjusted(40, 34, -34, -34)
    split = inner.width() * share
    return inner.adjusted(0, 0, split - inner.width() - 16, 0), inner.adjusted(split + 16, 0, 0, 0)


def _figures(course: CourseView) -> tuple[int, ...]:
    """Where the rules have none, they are made up from the destination's name."""
    return course.figures or tuple(seeded_random(course.destination).integers(0, 1000, _FIGURES).tolist())


def _working(canvas: Canvas, seconds: float, figures: tuple[int, ...], share: float) -> None:
    area, seconds = _board(canvas), 0.0 if canvas.calm else seconds
    globe, table = _halves(area, 0.4)
    settled = figures[: int(share * len(figures))]
    title = "Coordinates locked" if figures and settled == figures else "Computing coordinates"

    radius = min(globe.width(), globe.height()) * 0.46

    def frame(baking: Canvas) -> None:
        baking.plate(area, baking.ink.line, 0.92)
        baking.label(row(table, 0, 50), title, CENTRE, size=34)
        _dial_face(baking, globe.center(), radius)

    canvas.layer("working", title, area, frame)
    _gimbals(canvas, globe.center(), radius, seconds)
    spinning = seeded_random(f"figures {int(seconds * 9)}").integers(0, 1000, len(figures) or _FIGURES).tolist()
    shown, cells = [*settled, *spinning[len(settled) :]], table.adjusted(0, 70, 0, 0)
    canvas.layer(
        "figures", (shown, len(settled)), cells, lambda baking: _table(baking, cells, shown, len(settled), _COLUMNS)
    )


def _table(canvas: Canvas, area: QRectF, figures: list[int], settled: int, columns: int) -> None:
    width, height = area.width() / columns, area.height() / math.ceil(len(figures) / columns)
    ink, size = canvas.ink, min(52.0, height * 0.7, width * 0.32)
    for index, figure in enumerate(figures):
        cell = QRectF(area.left() + index % columns * width, area.top() + index // columns * height, width, height)
        cell.adjust(4, 3, -4, -3)
        canvas.fill(ink.line, 0.18 if index < settled else 0.05)
        canvas.painter.drawRect(cell)
        colour = ink.text if index < settled else mixed(ink.line, canvas.theme.glass, 0.35)
        canvas.words(cell.translated(0, size * 0.06), f"{figure:03}", size, colour, CENTRE, index < settled)


def _dial_face(canvas: Canvas, centre: QPointF, radius: float) -> None:
    painter, ink = canvas.painter, canvas.ink
    with canvas.fading():
        painter.translate(centre)
        canvas.halo(QPointF(), radius * 0.6, ink.line, 0.7)
        canvas.stroke(ink.line, 2, 0.5)
        ticks = ((math.cos(n * math.tau / 60), math.sin(n * math.tau / 60), 0.96 if n % 5 else 0.91) for n in range(60))
        painter.drawLines([QLineF(x * radius * k, y * radius * k, x * radius, y * radius) for x, y, k in ticks])


def _gimbals(canvas: Canvas, centre: QPointF, radius: float, seconds: float) -> None:
    painter, ink = canvas.painter, canvas.ink
    with canvas.fading():
        painter.translate(centre)
        canvas.stroke(ink.line, 6)
        for third in range(3):
            painter.drawArc(
                around(QPointF(), radius * 2.1, radius * 2.1), round((third * 120 - seconds * 24) * 16), 640
            )
        for ring in range(3):
            painter.rotate(60 + seconds * 5)
            wide = radius * (0.84 - ring * 0.09)
            tall, turn = wide * (0.42 + 0.3 * math.sin(seconds * 0.8 + ring * 2)), seconds * (1.6 + ring * 0.5) + ring
            canvas.stroke(ink.line, 2, 0.8)
            painter.drawEllipse(QPointF(), wide, tall)
            canvas.fill(ink.text)
            painter.drawEllipse(QPointF(math.cos(turn) * wide, math.sin(turn) * tall), 7, 7)


def _course(canvas: Canvas, area: QRectF, view: PlayerView, course: CourseView) -> None:
    ink = canvas.ink
    canvas.plate(area, ink.line, 0.92)
    words, chart = _halves(area, 0.46)
    if area.width() < _NARROWEST_CHART:
        words = words.united(chart)
    else:
        _chart(canvas, chart, view, course)
    canvas.label(row(words, 0, 34), "Course laid in for", size=26)
    canvas.headline(row(words, 44, 110), course.destination, 104, ink.text)
    how = view.plot_window.coordinate if view.plot_window else course.summary and f"By {course.summary}"
    canvas.prose(row(words, 154, 72), how, 28, ink.dim)
    whole = "Time that passes outside" if view.void else "Time in hyperspace"
    # On a short board, the time shrinks to make room for the odds.
    down, tall = (226, 60) if view.odds and words.height() < 530 else (246, 90)
    canvas.label(row(words, down, 30), "Time of this hop" if course.jump_seconds else whole)
    seconds = course.jump_seconds or course.seconds
    time = "Unknown" if seconds is None else duration(seconds)
    canvas.words(row(words, down + 36, tall), time, tall - 2, ink.text, bold=True)
    lever = row(words, words.height() - 104, 104)
    if view.odds:
        canvas.words(row(lever, -58, 44), odds_in_words(view), 32, ink.warn, bold=True)
    if view.staging.armed:
        order = "JUMP" if view.void else "PUNCH IT"
        canvas.plate(lever, ink.warn)
        canvas.fill(ink.warn)
        canvas.painter.drawRect(lever.adjusted(18, 16, -18, -16))
        canvas.words(lever.adjusted(30, 8, -30, 0), order, 62, canvas.theme.glass, CENTRE, True, 0.16)
    elif view.hindrance:
        canvas.label(row(lever, 44, 56), view.hindrance, colour=ink.bad, size=44)
    else:
        canvas.label(row(lever, 60, 40), _status(view), colour=ink.dim)


def _status(view: PlayerView) -> str:
    if (window := view.plot_window) and not view.hindrance:
        return "Waiting for the window" if view.time < window.opens else "The window is open"
    return view.hindrance or "Standing by"


def _chart(canvas: Canvas, chart: QRectF, view: PlayerView, course: CourseView) -> None:
    if course.figures:
        table = row(chart, chart.height() - 190, 190)
        _table(canvas, table, list(course.figures), len(course.figures), 5)
        chart.setBottom(table.top() - 10)
    if course.waypoints:
        paint_route(canvas, chart, course.waypoints, view.known_map, view.contacts)
    else:
        _gimbals(canvas, chart.center(), min(chart.width(), chart.height()) * 0.44, 1.0)
