"""A player's roll on the glass: who rolls what, how it came out, and what the symbols can buy."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor

from navicomputer.engine.model.prompt import (
    CalledRoll,
    Decision,
    Glyph,
    Progress,
    Prompt,
    Purchase,
    RollResult,
    ShownDie,
)
from navicomputer.ui.cockpit.drawing.canvas import CENTRE, LEFT, RIGHT, Canvas, around, polygon, row
from navicomputer.ui.cockpit.drawing.themes import mixed
from navicomputer.ui.theme import faded

_HEAD, _BODY, _STRIP, _PURCHASE, _MARGIN = 104, 150, 52, 56, 24
CHOICES_HEIGHT = 170
_CORNERS = {4: 3, 6: 4, 8: 4, 10: 5, 12: 5, 20: 6}
"""Of a die's outline, by its sides."""


def paint_prompt(canvas: Canvas, prompt: Prompt, aside: bool) -> None:
    """`aside` keeps it small and in a corner, to leave a hazard and its warning in sight."""
    display = canvas.layout.display
    before = prompt.result if prompt.called else None
    columns = 2 if len(prompt.purchases) > 3 and display.width() > 1000 else 1
    list_height = math.ceil(len(prompt.purchases) / columns) * _PURCHASE + _STRIP * bool(prompt.purchases)
    height = 2 * _MARGIN + _HEAD + _BODY + _STRIP * (bool(before) + bool(prompt.progress)) + list_height
    wide = bool(prompt.purchases or (prompt.called and len(prompt.called.dice) + len(prompt.called.written) / 3 > 5))
    card = QRectF(0, 0, min(display.width() * 1.1, 1640 if prompt.purchases else 1200 if wide else 860), height)
    scale = min(0.72 if aside else 1.25, display.height() / height, display.width() / card.width())
    area = around(display.center(), card.width() * scale, height * scale)
    if aside:
        area.moveTopLeft(display.topLeft())

    def draw(baking: Canvas) -> None:
        baking.painter.translate(area.topLeft())
        baking.painter.scale(scale, scale)
        baking.plate(card, baking.ink.warn if prompt.called or prompt.decision else baking.ink.line, 0.9)
        inner, down = card.adjusted(44, _MARGIN, -44, -_MARGIN), _HEAD + _BODY
        if prompt.called:
            _call(baking, inner, prompt.called)
        elif prompt.decision:
            _decision(baking, inner, prompt.decision)
        elif prompt.result:
            _result(baking, inner, prompt.result)
        if before:
            _roll_before(baking, row(inner, down, _STRIP), before)
            down += _STRIP
        if prompt.progress:
            _progress(baking, row(inner, down, _STRIP), prompt.progress)
            down += _STRIP
        if prompt.purchases:
            _purchases(baking, row(inner, down, list_height), prompt, columns)

    canvas.layer("prompt", prompt, area, draw)


def paint_choices(canvas: Canvas, room: QRectF, decision: Decision) -> None:
    """Side by side, under the question."""
    area = around(room.center(), min(room.width(), max(1300, 260 * len(decision.options))), room.height())

    def draw(baking: Canvas) -> None:
        baking.plate(area, baking.ink.warn, 0.9)
        inner = area.adjusted(24, 12, -24, -20)
        baking.label(row(inner, 0, 40), decision.question, CENTRE, baking.ink.warn, 28)
        width = inner.width() / len(decision.options)
        for number, name in enumerate(decision.options):
            cell = QRectF(inner.left() + number * width, inner.top() + 46, width, inner.height() - 46)
            baking.painter.fillRect(cell.adjusted(6, 0, -6, 0), faded(baking.ink.warn, 0.16))
            voters = ", ".join(decision.voters[number]) if decision.voters else ""
            words = cell.adjusted(18, 2, -18, -32 if decision.voters else -2)
            baking.prose(words, name, 40, baking.ink.text, Qt.AlignmentFlag.AlignCenter)
            baking.words(row(words, words.height(), 28), voters, 24, baking.ink.good, CENTRE)

    canvas.layer("choices", decision, area, draw)


def _heading(canvas: Canvas, area: QRectF, roll: CalledRoll | RollResult, verb: str, colour: str) -> None:
    words = f"{roll.who or 'The crew'} {verb}".upper()
    canvas.words(row(area, 0, 62), words, 56, canvas.ink.text, CENTRE, bold=True, spacing=0.06)
    canvas.label(row(area, 62, 40), roll.label.removeprefix(f"{roll.who}'s "), CENTRE, colour, 28)


def _call(canvas: Canvas, area: QRectF, called: CalledRoll) -> None:
    _heading(canvas, area, called, "rolls", canvas.ink.warn)
    body = row(area, _HEAD, _BODY)
    words = min(body.width() * 0.6, 30 + 52 * len(called.written)) * bool(called.written)
    added = 130 * len(called.added)
    step = min(140.0, (body.width() - words - added) / max(1, len(called.dice)))
    left = body.center().x() - (step * len(called.dice) + words + added) / 2
    named = any(die.name for die in called.dice)
    for die in called.dice:
        _die(canvas, QPointF(left + step / 2, body.center().y() - 10 * named), step * (0.38 if named else 0.44), die)
        left += step
    canvas.words(QRectF(left, body.top(), words, _BODY), called.written, 92, canvas.ink.text, CENTRE, bold=True)
    for glyph in called.added:
        canvas.words(QRectF(left, body.top(), 70, _BODY - 20), f"+{glyph.count}", 44, canvas.ink.text, RIGHT, True)
        _glyph(canvas, QPointF(left + 100, body.center().y() - 10), 24, glyph)
        left += 130


def _decision(canvas: Canvas, area: QRectF, decision: Decision) -> None:
    if decision.after:
        _heading(canvas, area, decision.after, f"rolled {_outcome(decision.after)}", canvas.ink.warn)
    canvas.words(row(area, _HEAD, _BODY), decision.question, 84, canvas.ink.text, CENTRE, bold=True)


def _die(canvas: Canvas, centre: QPointF, radius: float, die: ShownDie) -> None:
    colour, count = die.colour or canvas.ink.line, _CORNERS.get(die.sides, 10)
    turns = [(corner + 0.5 * (die.sides == 6)) * math.tau / count for corner in range(count)]
    outline = [centre + QPointF(math.sin(turn), -math.cos(turn)) * radius for turn in turns]
    # The face that is towards the table, and the slopes from it to the outline.
    face = [centre + (corner - centre) * 0.64 for corner in outline]
    if die.sides == 20:
        face[1::2] = [(face[at - 1] + face[(at + 1) % count]) * 0.5 for at in range(1, count, 2)]
    canvas.stroke(mixed(colour, "#ffffff", 0.45), max(1.0, radius / 26))
    for at in range(count):
        canvas.painter.setBrush(QColor(mixed(colour, "#000000", 0.42 + 0.22 * math.sin(turns[at] - 1))))
        canvas.painter.drawPolygon([outline[at - 1], outline[at], face[at], face[at - 1]])
    canvas.painter.setBrush(QColor(colour))
    canvas.painter.drawPolygon(face)
    if not die.colour:
        canvas.words(around(centre, radius, radius), str(die.sides), radius * 0.46, canvas.theme.glass, CENTRE, True)
    if radius > 24:
        canvas.words(around(centre + QPointF(0, radius + 18), radius * 2.5, 30), die.name, 22, canvas.ink.dim, CENTRE)


def _glyph(canvas: Canvas, centre: QPointF, radius: float, glyph: Glyph) -> None:
    canvas.fill(canvas.ink.good if glyph.good else canvas.ink.bad)
    canvas.painter.drawPolygon(polygon(*((x * radius, y * radius) for x, y in glyph.outline)).translated(centre))


def _glyphs(canvas: Canvas, area: QRectF, glyphs: Sequence[Glyph], radius: float) -> None:
    """One by one, in a centred row."""
    each = [glyph for glyph in glyphs for _ in range(glyph.count)]
    step = min(radius * 2.3, area.width() / max(1, len(each)))
    for number, glyph in enumerate(each):
        _glyph(canvas, area.center() + QPointF(step * (number - (len(each) - 1) / 2), 0), step / 2.3, glyph)


def _in_words(glyphs: Sequence[Glyph]) -> str:
    return " · ".join(f"{glyph.count} {glyph.name}" for glyph in glyphs)


def _outcome(result: RollResult) -> str:
    return _in_words(result.symbols) or "Blank" if result.total is None else str(result.total).replace("-", "−")


def _result(canvas: Canvas, area: QRectF, result: RollResult) -> None:
    _heading(canvas, area, result, "entered" if result.entered else "rolled", canvas.ink.line)
    body = row(area, _HEAD, _BODY)
    if result.symbols:
        _glyphs(canvas, row(body, 8, 96), result.symbols, 38)
        canvas.words(row(body, 104, 40), _outcome(result), 30, canvas.ink.text, CENTRE)
    else:
        canvas.words(body, _outcome(result), 136, canvas.ink.text, CENTRE, bold=True)


def _roll_before(canvas: Canvas, area: QRectF, result: RollResult) -> None:
    canvas.words(area, f"{result.label}: {_outcome(result)}", 34, canvas.ink.dim, CENTRE)


def _progress(canvas: Canvas, area: QRectF, progress: Progress) -> None:
    words = area.width() * 0.42
    canvas.label(area.adjusted(0, 0, words - area.width() - 16, 0), f"{progress.label} {progress.done}/{progress.of}")
    step = (area.width() - words) / max(1, progress.of)
    for number in range(progress.of):
        canvas.fill(*((canvas.ink.good, 1.0) if number < progress.done else (canvas.ink.dim, 0.25)))
        canvas.painter.drawRect(QRectF(area.left() + words + number * step, area.center().y() - 13, step * 0.84, 26))


def _purchases(canvas: Canvas, area: QRectF, prompt: Prompt, columns: int) -> None:
    canvas.label(
        row(area, 0, _STRIP),
        f"Yours to spend: {_in_words(prompt.share)}" if prompt.share else "All spent",
        CENTRE,
        canvas.ink.good,
        28,
    )
    rows, width = math.ceil(len(prompt.purchases) / columns), area.width() / columns
    widest = max((sum(price.count + 1 for price in each.prices) - 1 for each in prompt.purchases), default=0)
    for number, purchase in enumerate(prompt.purchases):
        left, top = area.left() + width * (number // rows), area.top() + _STRIP + _PURCHASE * (number % rows)
        _purchase(canvas, QRectF(left, top, width - 16, _PURCHASE), purchase, min(160, 30 * widest + 16))


def _purchase(canvas: Canvas, area: QRectF, purchase: Purchase, indent: float) -> None:
    left = area.left()
    for number, price in enumerate(purchase.prices):
        if number:
            canvas.words(QRectF(left, area.top(), 30, area.height()), "or", 20, canvas.ink.dim, CENTRE)
            left += 30
        _glyphs(canvas, QRectF(left, area.top(), 30 * price.count, area.height()), [price], 15)
        left += 30 * price.count
    words = area.adjusted(max(indent, left - area.left() + 10), 0, 0, 0)
    label = f"{purchase.bought} × {purchase.label}" if purchase.bought > 1 else purchase.label
    if purchase.bought:
        canvas.painter.fillRect(area.adjusted(-8, 3, 0, -3), faded(canvas.ink.good, 0.2))
    canvas.prose(
        words, label, 28, canvas.ink.good if purchase.bought else canvas.ink.text, LEFT | Qt.AlignmentFlag.AlignVCenter
    )
