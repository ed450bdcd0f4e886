"""Words on the glass: where the ship is, messages, and what has gone wrong."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from navicomputer.engine.crew.view import Listed, Phase, PlayerView
from navicomputer.engine.model.status import Alert, HazardLook
from navicomputer.table.timeline import EFFECT_LENGTH, Moment, ease
from navicomputer.ui.art.qr_code import paint_qr_code
from navicomputer.ui.cockpit.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas, around, height_of, polygon, row
from navicomputer.ui.cockpit.drawing.placing import Height, at_rest
from navicomputer.ui.cockpit.instruments.contacts import contacts_height, paint_near
from navicomputer.ui.cockpit.scenery.outside import SNAP
from navicomputer.ui.cockpit.scenery.places.traffic import ships_here

_BORDER = 14
SENSOR_WARNING_WIDTH = 380
_SHORT_NAME, _SHORT_ADDRESS = 14, 30
_ALERT_WIDTH, _CARD_EDGES, _ROW = 1300, 98, 48
_WIDE_STORY, _LINE_EVERY, _MOST_LINES = 1500, 1.5, 12


def paint_picture(canvas: Canvas, name: str, image_file: bytes, area: QRectF, colour: str) -> None:
    """Whole, and as large as fits."""

    def draw(baking: Canvas) -> None:
        image = QImage.fromData(image_file)
        room = area.adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER).size()
        size = QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        inner, dots = around(area.center(), size.width(), size.height()), (size * baking.density).toSize()
        baking.plate(inner.adjusted(-_BORDER, -_BORDER, _BORDER, _BORDER), colour, 0.95)
        baking.painter.drawImage(inner, image.scaled(dots, mode=Qt.TransformationMode.SmoothTransformation))

    canvas.layer(name, image_file, area, draw)


def odds_in_words(view: PlayerView) -> str:
    return " · ".join(f"{fact.label} {fact.value}" for fact in view.odds)


def paint_place(canvas: Canvas, moment: Moment) -> None:
    view, page = moment.view, moment.view.page
    delay = SNAP if moment.follows(Phase.HYPERSPACE) else 0
    heading, text, colour = "Hail" if view.void else "Message to spacers", view.message or "", canvas.ink.line
    message_shown = moment.cards_shown
    if _came_to_nothing(moment):
        heading, text, colour, message_shown = "No course", view.log[-1], canvas.ink.warn, 1
    elif view.odds:
        heading, text, message_shown = "The odds", odds_in_words(view), 1
    description, image = page.description if page else "", moment.pictures.get(view.picture or "")
    if ships_here(view):
        # It would stand in front of them.
        image = None
    size = 30 if description else 34
    listed = None if _came_to_nothing(moment) else view.routes or (None if view.odds else view.board)
    below = (lambda width: _ROW * len(listed.rows) + _CARD_EDGES) if listed else _card_height(text, size)
    wanted = contacts_height(view), below, _card_height(description, 28)
    places = at_rest(canvas.layout.display, *wanted, picture=bool(image))
    with canvas.fading(ease((moment.age - delay) / 0.6)):
        _paint_title(canvas, view, places.title.adjusted(-20, 0, 0, 0))
        if places.contacts:
            paint_near(canvas, view, places.contacts)
    with canvas.fading(ease((moment.age - delay - 0.7) / 0.6)):
        if places.message and listed:
            _paint_listed(canvas, places.message, listed)
        elif places.message and message_shown:
            with canvas.fading(message_shown):
                _card(canvas, "message", places.message, heading, text, size, colour)
        if page and places.dossier and moment.cards_shown:
            with canvas.fading(moment.cards_shown):
                _card(canvas, "dossier", places.dossier, page.heading or "Dossier", description, 28, canvas.ink.dim)
        if image and places.picture:
            paint_picture(canvas, "place picture", image, places.picture, canvas.ink.line)


def _paint_listed(canvas: Canvas, area: QRectF, listed: Listed) -> None:
    """The first column has twice the room of the others."""

    def draw(baking: Canvas) -> None:
        inner, ink = area.adjusted(34, 24, -34, -24), baking.ink
        baking.plate(area, ink.line, 0.88)
        unit = inner.width() / (len(listed.headings) + 1)
        for number, cells in enumerate((listed.headings, *listed.rows[: int((inner.height() - 44) // _ROW)])):
            line = row(inner, number * _ROW, _ROW - 6)
            for index, text in enumerate(cells):
                left, width, side = (unit * (index + 1), unit, RIGHT) if index else (0, unit * 2, LEFT)
                cell = QRectF(line.left() + left + 8 * bool(index), line.top(), width - 8, line.height())
                baking.words(
                    cell, text, 30 if number else 22, ink.text if number else ink.line, side, bool(number and not index)
                )

    canvas.layer("message", listed, area, draw)


def paint_story(canvas: Canvas, alert: Alert, age: float) -> None:
    """An opening or a recap. Its lines come up one after another, as if they were being received."""
    display, ink = canvas.layout.display, canvas.ink
    width, edges = min(display.width(), _WIDE_STORY), 166
    lines = [line for line in alert.line.splitlines() if line.strip()]
    if len(lines) > _MOST_LINES:
        lines = [" ".join(lines)]

    def heights(size: int) -> list[float]:
        return [height_of(line, size, width - 140) + size * 0.35 for line in lines]

    size = next((size for size in range(44, 18, -2) if sum(heights(size)) <= display.height() - edges), 18)
    area = around(display.center(), width, min(display.height(), sum(heights(size)) + edges))
    inner = area.adjusted(70, 30, -70, -24)
    words = inner.adjusted(0, 112, 0, 0)
    shown = len(lines) if canvas.calm else min(len(lines), 1 + int(max(0.0, age - 1) / _LINE_EVERY))

    def draw(baking: Canvas) -> None:
        baking.plate(area, ink.warn, 0.9)
        baking.headline(row(inner, 0, 84), alert.name, 72, ink.warn)
        baking.fill(ink.warn, 0.6)
        baking.painter.drawRect(row(inner, 92, 3))
        down = 0.0
        for line, height in zip(lines[:shown], heights(size), strict=False):
            baking.prose(row(words, down, height), line, size, ink.text)
            down += height

    canvas.layer("alert", (alert, shown), area, draw)


def _card_height(text: str, size: int) -> Height | None:
    return (lambda width: height_of(text, size, width - 68) + _CARD_EDGES) if text else None


def _paint_title(canvas: Canvas, view: PlayerView, area: QRectF) -> None:
    def title(baking: Canvas) -> None:
        inner = area.adjusted(30, 24, -30, 0)
        # A long name runs over the world, which may be as bright as it is.
        if view.look and (len(view.place) > _SHORT_NAME or len(view.address) > _SHORT_ADDRESS):
            baking.plate(area, baking.ink.line, 0.7)
        for drop, colour in ((4, "#000000"), (0, baking.ink.text)):
            name = row(inner, 0, 124).translated(drop, drop)
            baking.headline(name, view.place, 118, colour)
        for drop, colour in ((3, "#000000"), (0, baking.ink.line)):
            baking.label(row(inner, 124, 44).translated(4 + drop, drop), view.address, colour=colour, size=32)

    canvas.layer("place", (view.place, view.address), area, title, glow=0.45)


def _came_to_nothing(moment: Moment) -> bool:
    """A plot has just failed in the open, or its course was scrapped, and the log's last line says so."""
    view, before = moment.view, moment.before
    if before is None or before.phase not in (Phase.PLOTTING, Phase.COURSE_LAID) or moment.age > EFFECT_LENGTH:
        return False
    return view.place == before.place and view.time >= before.time and view.log != before.log


def paint_transmission(canvas: Canvas, moment: Moment) -> None:
    text, display = moment.view.staging.transmission, canvas.layout.display
    if text:
        view, width = moment.view, min(display.width(), 1240)
        face = moment.pictures.get(view.staging.face or "")
        side = min(400, width * 0.34, display.height()) if face else 0
        height = min(display.height(), height_of(text, 58, width - side - 68) + 110)
        card = around(display.center(), width, height)
        heading = f"From {view.staging.caller}" if view.staging.caller else "Incoming transmission"
        with canvas.fading(ease(moment.transmission_age / 0.4)):
            if face:
                frame = QRectF(card.left(), card.center().y() - side / 2, side - 10, side)
                paint_picture(canvas, "face", face, frame, canvas.ink.good)
            _card(canvas, "transmission", card.adjusted(side, 0, 0, 0), heading, text, 58, canvas.ink.good, 0.95)


def paint_invitation(canvas: Canvas, link: str) -> None:
    display = canvas.layout.display
    side = min(display.height() - 130, display.width() - 80, 520)
    area = around(display.center(), max(side + 80, min(display.width(), 880)), side + 130)

    def draw(baking: Canvas) -> None:
        baking.plate(area, baking.ink.line, 0.95)
        baking.label(row(area, 24, 56), "Scan this, and tap your name", CENTRE, size=34)
        paint_qr_code(baking.painter, QRectF(area.center().x() - side / 2, area.top() + 96, side, side), link)

    canvas.layer("invitation", link, area, draw)


def _card(
    canvas: Canvas, name: str, area: QRectF, heading: str, text: str, size: int, colour: str, alpha: float = 0.88
) -> None:
    def draw(baking: Canvas) -> None:
        inner = area.adjusted(34, 24, -34, -24)
        baking.plate(area, colour, alpha)
        baking.label(row(inner, 0, 36), heading, colour=colour)
        baking.prose(inner.adjusted(0, 48, 0, 0), text, size, baking.ink.text)

    canvas.layer(name, (heading, text), area, draw)


def alert_height(alert: Alert, display: QRectF) -> float:
    if alert.is_story:
        return display.height()
    described = height_of(alert.line, 32, min(display.width(), _ALERT_WIDTH) - 210) if alert.line else 16
    return 116 + min(130.0, described)


def paint_alert(canvas: Canvas, alert: Alert, age: float) -> None:
    if alert.is_story:
        paint_story(canvas, alert, age)
        return
    display, ink = canvas.layout.display, canvas.ink
    area = around(display.center(), min(display.width(), _ALERT_WIDTH), display.height())
    plain = alert.family is HazardLook.PLAIN
    colour = ink.line if plain else ink.bad

    def draw(baking: Canvas) -> None:
        inner = area.adjusted(50 if plain else 170, 16, -40, -14)
        baking.plate(area, colour, 0.84)
        baking.headline(row(inner, 0, 76) if alert.line else inner, alert.name, 66, colour)
        baking.prose(inner.adjusted(0, 76, 0, 0), alert.line, 32, ink.text)

    canvas.layer("alert", alert, area, draw)
    if plain:
        return
    sign = QPointF(area.left() + 90, area.center().y())
    canvas.fill(ink.bad, 1 if canvas.calm else 0.75 + 0.25 * math.cos(age * math.tau * 0.8))
    canvas.painter.drawPolygon(polygon((0, -48), (54, 44), (-54, 44)).translated(sign), Qt.FillRule.WindingFill)
    canvas.words(around(sign + QPointF(0, 16), 60, 60), "!", 64, canvas.theme.glass, CENTRE, bold=True)


def paint_sensor_warning(canvas: Canvas, area: QRectF) -> None:
    def draw(baking: Canvas) -> None:
        baking.plate(area, baking.ink.bad, 0.9)
        baking.label(area.adjusted(24, 4, -24, 0), "Sensors offline", CENTRE, baking.ink.bad, 26)

    canvas.layer("sensors", None, area, draw)
