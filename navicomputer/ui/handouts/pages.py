"""Lays a handout out, page after page. All text is drawn as plain text."""

from collections.abc import Generator, Sequence
from math import ceil

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QTextLayout, QTextOption

from navicomputer.engine.crew.handouts import Handout, Point
from navicomputer.ui.handouts import ink
from navicomputer.ui.handouts.ink import BLACK, DARK, FAINT, PALE, font, pen, width_of, write
from navicomputer.ui.handouts.printed_map import MapPainter

Drawing = Generator[bool | None, None, None]
"""It pauses every few milliseconds, and yields True where a new page must begin."""
_MARGIN, _FOOT, _GAP = 170, 80, 44
_ROW, _INDEX_ROW, _INDEX_COLUMNS = 58, 40, 5
_LEAST_MAP, _MOST_MAP = 1150, 1750
_COLUMNS = {3: (0.28, 0.28, 0.44), 5: (0.22, 0.24, 0.32, 0.11, 0.11)}
_NEIGHBOURS = 40


def _wrapped(text: str, face: QFont, width: float) -> list[str]:
    lines = []
    for paragraph in text.expandtabs(4).splitlines():
        layout, option = QTextLayout(paragraph, face), QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        # Qt counts in UTF-16.
        units = paragraph.encode("utf-16-le", "replace")
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            lines.append(units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le", "replace"))
        layout.endLayout()
    return lines


class Pages:
    def __init__(self, painter: QPainter, paper: QSizeF, handout: Handout, picture: QImage | None) -> None:
        self.painter, self.handout, self._picture = painter, handout, picture
        self.body = QRectF(QPointF(), paper).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN - _FOOT)
        self._y, self._number = self.body.top(), 1

    def draw(self) -> Drawing:
        handout = self.handout
        self._footer()
        self._heading()
        yield from self._facts()
        if handout.table:
            yield from self._route()
        elif handout.map.target:
            yield from self._world(handout.map.target.at)
        else:
            yield from self._chart()

    @property
    def _left(self) -> float:
        return self.body.bottom() - self._y

    def _band(self, height: float) -> QRectF:
        self._y += height
        return QRectF(self.body.left(), self._y - height, self.body.width(), height)

    def _rule(self, colour: str, width: float) -> None:
        self.painter.setPen(pen(colour, width))
        self.painter.drawLine(QLineF(self.body.left(), self._y, self.body.right(), self._y))

    def _room_for(self, height: float) -> Drawing:
        if height > self._left:
            yield True
            self._y, self._number = self.body.top(), self._number + 1
            self._footer()

    def _footer(self) -> None:
        box = QRectF(self.body.left(), self.body.bottom() + _FOOT / 2, self.body.width() / 2 - 20, _FOOT / 2)
        write(self.painter, box, self.handout.footer, font(28), DARK)
        box.moveRight(self.body.right())
        write(self.painter, box.adjusted(0, 0, -70, 0), self.handout.title, font(28), DARK, ink.RIGHT)
        write(self.painter, box, str(self._number), font(28, True), BLACK, ink.RIGHT)

    def _heading(self) -> None:
        handout, width = self.handout, self.body.width()
        write(self.painter, self._band(50), handout.kind.upper(), font(36, True, True), DARK)
        size = next((size for size in (112, 96, 80) if width_of(handout.title, font(size, True, True)) < width), 64)
        for line in _wrapped(handout.title, font(size, True, True), width)[:3]:
            write(self.painter, self._band(size * 1.25), line, font(size, True, True))
        for line in _wrapped(handout.subtitle, font(38), width)[:3]:
            write(self.painter, self._band(52), line, font(38), DARK)
        self._y += 20
        self._rule(BLACK, 6)
        self._y += 30

    def _facts(self) -> Drawing:
        """Side by side, and on to a new line when one is full."""
        x, bottom, face = self.body.left(), self._y, font(42, True)
        for label, value in self.handout.facts:
            lines = _wrapped(value, face, self.body.width())[:12]
            width = max(width_of(label.upper(), font(26)), *(width_of(line, face) for line in lines))
            if x > self.body.left() and x + width > self.body.right():
                x, self._y = self.body.left(), bottom
                yield from self._room_for(60 + 54 * len(lines))
                bottom = self._y
            write(self.painter, QRectF(x, self._y, width + 2, 36), label.upper(), font(26), DARK)
            for number, line in enumerate(lines):
                write(self.painter, QRectF(x, self._y + 36 + 54 * number, width + 2, 54), line, face)
            x, bottom = x + width + 90, max(bottom, self._y + 60 + 54 * len(lines))
        self._y = bottom

    def _map(self, height: float, around: Sequence[Point], least: float) -> Generator[bool | None, None, int]:
        """Returns how many systems it names."""
        yield from self._room_for(height)
        drawn = MapPainter(self.painter, self._band(height), self.handout.map, around, least)
        yield from drawn.paint()
        self._y += _GAP
        return drawn.named

    def _route(self) -> Drawing:
        """The map gives way to the table, if that keeps the sheet to one page."""
        headings, *rows = self.handout.table
        widths = [share * self.body.width() for share in _COLUMNS[len(headings)]]
        wrapped = [[_wrapped(cell, font(32, not n), widths[n] - 30)[:6] for n, cell in enumerate(row)] for row in rows]
        heights = [_ROW + 40 * (max(map(len, cells)) - 1) for cells in wrapped]
        spare = self._left - _GAP - _ROW - sum(heights) - 1
        points = [point for stretch in self.handout.map.route for point in stretch[:2]]
        yield from self._map(min(spare, _MOST_MAP) if spare > _LEAST_MAP else _MOST_MAP, points, 1.5)
        headed = 0
        for number, (cells, height) in enumerate(zip(wrapped, heights, strict=True)):
            yield from self._room_for(height + _ROW * (not headed))
            if headed != self._number:
                self._row([[heading.upper()] for heading in headings], widths, self._band(_ROW), heading=True)
                self._rule(BLACK, 3)
                headed = self._number
            band = self._band(height)
            if number % 2:
                self.painter.fillRect(band, QColor(FAINT))
            self._row(cells, widths, band)
            yield None
        self._rule(PALE, 2)

    def _row(self, cells: list[list[str]], widths: list[float], band: QRectF, heading: bool = False) -> None:
        x = band.left()
        for column, (lines, width) in enumerate(zip(cells, widths, strict=True)):
            face = font(26, True) if heading else font(32, not column)
            for number, line in enumerate(lines):
                box = QRectF(x + 12, band.top() + 40 * number, width - 24, _ROW)
                write(self.painter, box, line, face, BLACK, ink.RIGHT if column > 2 else ink.LEFT)
            x += width

    def _world(self, at: Point) -> Drawing:
        if self._picture and not self._picture.isNull():
            size = QSizeF(self._picture.size()).scaled(self.body.width(), 850, Qt.AspectRatioMode.KeepAspectRatio)
            yield from self._room_for(size.height())
            box = QRectF(QPointF(), size)
            box.moveCenter(self._band(size.height()).center())
            self.painter.drawImage(box, self._picture)
            self._y += _GAP
            yield None
        for line in _wrapped(self.handout.text, font(44), self.body.width()):
            yield from self._room_for(64)
            write(self.painter, self._band(64), line, font(44))
            yield None
        self._y += _GAP
        yield from self._map(min(self._left, _MOST_MAP) if self._left > 800 else _MOST_MAP, [at], self._near(at))

    def _near(self, at: Point) -> float:
        """How wide a map must be to show what is round that point."""
        known = self.handout.map.known
        far = np.sort(np.hypot(np.array(known.xs) - at[0], np.array(known.ys) - at[1]))[:_NEIGHBOURS]
        return max(2.5 * float(far.max(initial=0)), 4)

    def _chart(self) -> Drawing:
        """The whole of it; then, if that couldn't name every system, the ship's surroundings; then the index."""
        known, ship = self.handout.map.known, self.handout.map.ship
        corners = [(end(known.xs), end(known.ys)) for end in (min, max) if known.names] + ([ship.at] if ship else [])
        named = yield from self._map(self._left, corners, 4)
        if ship and len(known.names) - named > _NEIGHBOURS:
            yield from self._section(f"Around {ship.name}", "")
            yield from self._map(self._left, [ship.at], self._near(ship.at))
        if self.handout.index:
            yield from self._section("Index", self.handout.index_note)
            yield from self._index()

    def _section(self, title: str, note: str) -> Drawing:
        yield from self._room_for(self.body.height())
        write(self.painter, self._band(90), title, font(64, True, True))
        if note:
            write(self.painter, self._band(50), note, font(32), DARK)
        self._y += 20

    def _index(self) -> Drawing:
        entries, pitch = self.handout.index, (self.body.width() + _GAP) / _INDEX_COLUMNS
        while entries:
            yield from self._room_for(_INDEX_ROW)
            rows = min(int(self._left // _INDEX_ROW), ceil(len(entries) / _INDEX_COLUMNS))
            top = self._band(rows * _INDEX_ROW).top()
            for number, (name, where) in enumerate(entries[: rows * _INDEX_COLUMNS]):
                column, row = divmod(number, rows)
                box = QRectF(self.body.left() + column * pitch, top + row * _INDEX_ROW, pitch - _GAP, _INDEX_ROW)
                if row % 2:
                    self.painter.fillRect(box.adjusted(-6, 0, 6, 0), QColor(FAINT))
                write(self.painter, box.adjusted(0, 0, -width_of(where, font(27)) - 10, 0), name, font(27))
                write(self.painter, box, where, font(27), DARK, ink.RIGHT)
                if number % 20 == 0:
                    yield None
            entries = entries[rows * _INDEX_COLUMNS :]
