"""The log's rows, and the list that shows as many of them as it can."""

import math
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyle, QStyledItemDelegate

from navicomputer.dates.calendar import Calendar, time_of_day
from navicomputer.engine.model.log import Event
from navicomputer.gametime import DAY
from navicomputer.ui import theme
from navicomputer.ui.widgets.rows import ROOT, Index, Row, RowsModel, RowsView

_TEXT_SIZE, _MARGIN, _ROW_GAP = 12, 4, 3
_WIDEST_DATE, _MOST_LINES = 110, 3
_DATE_WRAP = Qt.TextFlag.TextWordWrap.value
_IN_SIGHT = 8
"""So many of the newest entries get more lines only while there is room for them all."""


@dataclass(frozen=True, kw_only=True)
class EntryRow(Row):
    number: int
    event: Event


class EntriesModel(RowsModel):
    calendar: Calendar

    def entry(self, position: int) -> EntryRow:
        entry = self.rows[position]
        assert isinstance(entry, EntryRow)
        return entry

    def when(self, position: int) -> str:
        """The time on the newest entry's day, and the date before that."""
        time = self.entry(position).event.time
        if time // DAY == self.entry(0).event.time // DAY:
            return time_of_day(time)
        return self.calendar.day_and_month(time)


class _Painter(QStyledItemDelegate):
    def __init__(self, model: EntriesModel, view: RowsView) -> None:
        super().__init__(view)
        self._model = model
        self._fonts = {bold: theme.text_font(_TEXT_SIZE, bold=bold) for bold in (False, True)}

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        entry, area = self._model.entry(index.row()), option.rect.adjusted(_MARGIN, 1, -_MARGIN, 0)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.SELECTED))
        is_text = index.column() == 1
        painter.setFont(self._fonts[entry.bold and is_text])
        painter.setPen(QColor((entry.colour or theme.TEXT) if is_text else theme.DIM))
        metrics = painter.fontMetrics()
        if not is_text:
            painter.drawText(area, _DATE_WRAP, self._model.when(index.row()))
            return
        lines = max(1, area.height() // metrics.lineSpacing())
        # Wrapping leaves the end of a line empty, so the text is cut before it would run onto one more.
        room = area.width() + (lines - 1) * area.width() * 7 // 8
        flags = Qt.TextFlag.TextWordWrap if lines > 1 else Qt.TextFlag.TextSingleLine
        painter.drawText(area, flags.value, metrics.elidedText(entry.cells[1], Qt.TextElideMode.ElideRight, room))


class Entries(RowsView):
    """A long entry or date gets more lines. Qt's own fitting would ask the model for every cell at each change."""

    def __init__(self, model: EntriesModel) -> None:
        super().__init__(model, "Event log", stretch=1, widths=(0,))
        self._model, self._metrics = model, QFontMetrics(theme.text_font(_TEXT_SIZE))
        self.setItemDelegate(_Painter(model, self))
        self.setMinimumHeight(50)
        self.setVerticalScrollMode(RowsView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(self._metrics.lineSpacing())
        model.rowsInserted.connect(self._fit)
        model.modelReset.connect(self._fit_all)
        model.dataChanged.connect(self._fit_all)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_all()

    def _fit_all(self) -> None:
        self.setColumnWidth(0, self._width_of("Day 88"))
        self._fit(ROOT, 0, len(self._model.rows) - 1)

    def _width_of(self, date: str) -> int:
        return self._room_for(date, _WIDEST_DATE).width() + 2 * _MARGIN + 2

    def _room_for(self, date: str, width: int) -> QRect:
        """A word that is wider than that is not broken."""
        return self._metrics.boundingRect(QRect(0, 0, width, 0), _DATE_WRAP, date)

    def _fit(self, parent: QModelIndex, first: int, last: int) -> None:
        if not self._model.rows:
            return
        # A new day on top turns the times below it into dates.
        dated = range(first, min(last + 2, len(self._model.rows)))
        widest = max(map(self._width_of, {self._model.when(position) for position in dated}))
        if widest > self.columnWidth(0):
            self.setColumnWidth(0, widest)
            first, last = 0, len(self._model.rows) - 1
        room, line = self.viewport().width() - self.columnWidth(0) - 2 * _MARGIN - 2, self._metrics.lineSpacing()
        spare_lines = (self.viewport().height() - _IN_SIGHT * (line + _ROW_GAP)) // line
        for position in range(first, min(last + 1 + _IN_SIGHT, len(self._model.rows))):
            entry = self._model.rows[position]
            over = self._metrics.horizontalAdvance(entry.cells[1][:400]) - room
            extra = min(_MOST_LINES - 1, max(entry.bold, math.ceil(over / max(1, room * 7 / 8))))
            if position < _IN_SIGHT:
                extra = min(extra, max(0, spare_lines))
                spare_lines -= extra
            date = self._room_for(self._model.when(position), self.columnWidth(0) - 2 * _MARGIN - 1)
            self.setRowHeight(position, max(line * (1 + extra), date.height()) + _ROW_GAP)
