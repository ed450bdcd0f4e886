"""What is always at hand: the header, the ship's schematic, the crew's log and the small screen beside it."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from navicomputer.engine.crew.view import Phase, PlayerView, ShipStatus
from navicomputer.engine.model.status import Gauge, HazardLook, PlotWindow
from navicomputer.gametime import HOUR, MINUTE, duration
from navicomputer.table.cues import mishap_in_front
from navicomputer.table.timeline import Moment, rounded_for_display
from navicomputer.ui.art.dial import paint_dial
from navicomputer.ui.art.schematic import paint_schematic
from navicomputer.ui.cockpit.drawing.canvas import CENTRE, RIGHT, Canvas, height_of, row
from navicomputer.ui.cockpit.drawing.themes import mixed
from navicomputer.ui.cockpit.instruments.plotting import resolved

GAUGE_HEIGHT = 52
_CELLS = 20
_DIAL_BANDS = 5
"""The dial's own scale, which is no ruleset's: each band is about five times as long as the last."""
_GAUGES_ACROSS = 3


def paint_gauge(canvas: Canvas, area: QRectF, gauge: Gauge) -> None:
    ink, share, caption = canvas.ink, gauge.value / max(1, gauge.most), row(area, 0, 26)
    colour = ink.bad if gauge.is_critical else ink.warn if gauge.is_low else ink.line
    label, figures = (ink.bad, ink.bad) if gauge.is_critical else (ink.dim, ink.text)
    if gauge.is_critical:
        # A frame as well as a colour, since a theme may have only one.
        canvas.fill(ink.bad, 0.2)
        canvas.painter.drawRect(frame := row(area, -4, 48).adjusted(-7, 0, 5, 0))
        canvas.stroke(ink.bad, 2)
        canvas.painter.drawRect(frame)
    name = caption.adjusted(0, 0, -area.width() * 0.42, 0)
    canvas.words(name, gauge.label.upper(), 19, label, bold=gauge.is_critical, spacing=0.08)
    canvas.words(caption.adjusted(area.width() * 0.6, 0, 0, 0), f"{gauge.value}/{gauge.most}", 23, figures, RIGHT, True)
    step = area.width() / _CELLS
    for cell in range(_CELLS):
        canvas.fill(colour, 0.9 if cell < share * _CELLS else 0.14)
        canvas.painter.drawRect(QRectF(area.left() + cell * step, area.top() + 28, step - 3, 10))


def paint_readout(canvas: Canvas, view: PlayerView, ship: ShipStatus, time: int) -> None:
    area = canvas.layout.dial
    if window := view.plot_window:
        canvas.layer("dial", (window, time), area, lambda baking: _window(baking, window, time))
    elif view.data_matters:
        age = None if view.data_dated is None else max(0, time - view.data_dated)
        age = age and int(rounded_for_display(age, view, MINUTE))
        canvas.layer("dial", age, area, lambda baking: _data_age(baking, age))
    else:
        canvas.layer("dial", (ship.gauges, ship.facts), area, lambda baking: _figures(baking, ship))


def shows_gauges(view: PlayerView) -> bool:
    return not (view.plot_window or view.data_matters)


def _titled(canvas: Canvas, title: str, colour: str = "") -> QRectF:
    """Returns the room below the title."""
    area = canvas.layout.dial.adjusted(16, 16, -16, -8)
    canvas.label(row(area, 0, 32), title, CENTRE, colour, 21)
    return area.adjusted(0, 36, 0, 0)


def _data_age(canvas: Canvas, age: int | None) -> None:
    position = None if age is None else min(_DIAL_BANDS, math.log(1 + age / (HOUR / 4), 5))
    headline = "No data" if age is None else duration(age) if age else "Fresh"
    # In one colour, since how old is too old is for the GM to say.
    plain = replace(canvas.ink, good=canvas.ink.line, warn=canvas.ink.line, bad=canvas.ink.line)
    paint_dial(canvas.painter, _titled(canvas, "Data age"), _DIAL_BANDS, position, headline, "", plain)


def _window(canvas: Canvas, window: PlotWindow, time: int) -> None:
    """Three bands: before it opens, while it is open, and after."""
    ink = canvas.ink
    if time < window.opens:
        position, headline, caption, colour = 0.5, duration(window.opens - time), "until it opens", ink.warn
    elif time < window.closes:
        position = 1 + (time - window.opens) / (window.closes - window.opens)
        headline, caption, colour = duration(window.closes - time), "until it closes", ink.good
    else:
        position, headline, caption, colour = 2.5, "Expired", "plot again", ink.bad
    colours = [QColor(each) for each in (ink.warn, ink.good, ink.bad)]
    paint_dial(canvas.painter, _titled(canvas, "Plot window", colour), 3, position, headline, caption, ink, colours)


def _figures(canvas: Canvas, ship: ShipStatus) -> None:
    area = _titled(canvas, "Ship").adjusted(10, 8, -10, 0)
    rows = [row(area, GAUGE_HEIGHT * number, GAUGE_HEIGHT) for number in range(int(area.height() // GAUGE_HEIGHT))]
    for gauge, line in zip(ship.gauges, rows, strict=False):
        paint_gauge(canvas, line, gauge)
    for fact, line in zip(ship.facts, rows[len(ship.gauges) :], strict=False):
        canvas.words(row(line, 0, 22), fact.label.upper(), 19, canvas.ink.dim, spacing=0.08)
        canvas.words(row(line, 21, 28), fact.value, 25, canvas.ink.text, bold=True)


def paint_console(canvas: Canvas, now: Moment, alarmed: bool) -> None:
    layout, view, time = canvas.layout, now.view, now.time
    ship = view.ship.but(gauges=[gauge.at(time) for gauge in view.ship.gauges])
    drawn, log = ship.but(gauges=()) if shows_gauges(view) else ship, _not_on_the_glass(now)
    canvas.layer("schematic", drawn, layout.schematic, lambda baking: _ship(baking, drawn))
    purse = f"{ship.debt:,} cr owed" if ship.debt else f"{ship.credits:,} cr"
    shared = " · ".join((*(f"{fact.label} {fact.value}" for fact in view.table_facts), purse))
    names = " · ".join(member.label for member in ship.crew)
    canvas.layer("log", (log, shared, names), layout.log, lambda baking: _log(baking, log, shared, names))
    paint_readout(canvas, view, ship, int(time))
    _header(canvas, now, alarmed)


def _not_on_the_glass(now: Moment) -> tuple[str, ...]:
    """The log, without the words that stand in larger letters above it."""
    view, alert = now.view, now.view.alert if mishap_in_front(now) else None
    greeting = view.message if view.phase is Phase.AT_REST and now.cards_shown else None
    shown = tuple(f": {text}" for text in (greeting, view.staging.transmission) if text)
    log = [line for line in view.log if not line.endswith(shown)]
    for described in filter(None, (alert.line, *alert.line.splitlines()) if alert else ()):
        log = [line.replace(f". {described}", "") for line in log]
    return tuple(log)


def _header(canvas: Canvas, now: Moment, alarmed: bool) -> None:
    view, area = now.view, canvas.layout.header.adjusted(34, 6, -34, 0)
    side = max(area.width() * 0.31, area.width() / 2 - 210)
    flying = view.phase is Phase.HYPERSPACE
    untimed = flying and view.course is not None and view.course.seconds is None
    status = "Overdue" if now.time_to_go is not None and now.time_to_go <= 0 else view.phase.value
    if view.phase is Phase.AT_REST and view.scene:
        status = "At rest" if view.scene.family is HazardLook.PLAIN else "Alert"
    if flying and view.void:
        status = "Jumping"
    if alarmed:
        status = "Alert"
    elif resolved(now) < 0.5:
        status = Phase.PLOTTING.value
    elif view.hindrance and view.phase is Phase.COURSE_LAID:
        status = view.hindrance

    def names(baking: Canvas) -> None:
        name = area.adjusted(0, 0, side - area.width(), 0)
        baking.words(name, view.ship.name.upper(), 36, baking.ink.text, bold=True, spacing=0.08)
        baking.label(
            area.adjusted(side + 20, 0, -side - 20, 0), status, CENTRE, baking.ink.bad if status == "Alert" else "", 30
        )

    canvas.layer("header", (view.ship.name, status), canvas.layout.header, names, glow=0.6)
    clock = "--:--" if untimed else view.calendar.moment(now.time).upper()
    face = area.adjusted(area.width() - side, 16, 0, -16)
    canvas.layer(
        "clock", clock, face, lambda baking: baking.words(face, clock, 36, baking.ink.text, RIGHT, spacing=0.05)
    )


def _ship(canvas: Canvas, ship: ShipStatus) -> None:
    area, gauges = canvas.layout.schematic.adjusted(16, 14, -16, -12), ship.gauges
    tall = area.height() > area.width()
    beside = not tall and len(gauges) > _GAUGES_ACROSS
    across = 1 if tall or beside else max(1, len(gauges))
    bank = area.adjusted(area.width() * 0.66 * beside, area.height() - 52 * len(gauges) // across, 0, 0)
    drawing = area.adjusted(0, 0, -bank.width(), 0) if beside else area.adjusted(0, 0, 0, -bank.height())
    bank.translate(0, (bank.height() - area.height()) / 2 * beside)
    if tall:
        canvas.label(row(area, 4, 40), ship.model or ship.name, CENTRE)
        drawing.adjust(0, 70, 0, -30)
    if beside:
        # A narrower hull and smaller letters leave room for whole names.
        drawing.adjust(0, 24, 0, -24)
    size = min(18.0 if beside else 23.0, drawing.height() / max(1, (len(ship.systems) + 1) // 2) * 0.62)
    paint_schematic(canvas.painter, drawing, ship.shape, ship.systems, canvas.ink, size)
    for index, gauge in enumerate(gauges):
        width, top = bank.width() / across, bank.top() + 52 * (index // across)
        paint_gauge(
            canvas, QRectF(bank.left() + width * (index % across), top, width, 52).adjusted(12, 8, -12, 0), gauge
        )


def _log(canvas: Canvas, lines: tuple[str, ...], shared: str, names: str) -> None:
    area = canvas.layout.log.adjusted(28, 16, -24, -14)
    canvas.label(row(area, 0, 32), "Crew's log", size=21)
    canvas.words(row(area, 0, 32).adjusted(200, 0, 0, 0), shared, 24, canvas.ink.text, RIGHT, bold=True)
    canvas.words(row(area, area.height() - 24, 28), names, 20, canvas.ink.dim)
    area.adjust(22, 42, 0, -34)
    size, gap, left = 28, 9, area.height()
    shown: list[tuple[str, float]] = []
    for line in reversed(lines):
        height = min(area.height(), height_of(line, size, area.width()))
        if height > left:
            break
        shown.append((line, height))
        left -= height + gap
    down = 0.0
    for back, (line, height) in reversed(list(enumerate(shown))):
        colour = mixed(canvas.ink.dim, canvas.theme.glass, min(0.35, back * 0.08)) if back else canvas.ink.text
        canvas.prose(row(area, down, height + 1), line, size, colour)
        canvas.fill(canvas.ink.line, 0.25 if back else 1)
        canvas.painter.drawRect(QRectF(area.left() - 20, area.top() + down + 5, 4, height - 9))
        down += height + gap
