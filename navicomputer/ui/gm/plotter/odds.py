"""A small plot of what may happen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.assessment import Odds, percent
from navicomputer.ui import theme
from navicomputer.ui.widgets.controls import tooltip, write, write_pair

_CENTRE = Qt.AlignmentFlag.AlignHCenter


def _whole_percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


class OddsPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Odds")
        self.odds = Odds(None, None)

    def show_odds(self, odds: Odds) -> None:
        if odds == self.odds:
            return
        self.odds = odds
        self.setFixedHeight(92 if odds.bars else 16)
        lines = [self._method(), odds.title, *(f"{bar.label}: {percent(bar.chance)}" for bar in odds.bars[:20])]
        self.setToolTip(tooltip("\n".join(filter(None, lines))))
        self.setAccessibleDescription("; ".join(lines))
        self.update()

    def _method(self) -> str:
        return f"Estimate, {self.odds.flights:,} flights" if self.odds.flights else "Exact odds"

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, odds = QPainter(self), self.odds
        area = QRectF(self.rect())
        painter.setFont(theme.text_font(11))
        write_pair(painter, QRectF(0, 0, area.width(), 16), odds.title, self._method(), theme.DIM, theme.DIM)
        if odds.bars:
            self._paint_bars(painter, area.adjusted(0, 30, 0, -15))

    def _paint_bars(self, painter: QPainter, area: QRectF) -> None:
        bars = self.odds.bars
        painter.setFont(theme.text_font(10))
        needs = painter.fontMetrics().horizontalAdvance
        step, tallest = area.width() / len(bars), max(bar.chance for bar in bars) or 1
        every = 1 if len(bars) <= 8 else int(max(needs(bar.label) + 4 for bar in bars) // step) + 1
        with_figures = all(needs(_whole_percent(bar.chance)) < step for bar in bars)
        exact = all(needs(percent(bar.chance)) + 4 < step for bar in bars)
        for index, bar in enumerate(bars):
            slot, height = area.left() + index * step, max(1.0, area.height() * bar.chance / tallest)
            width = min(30.0, step * 0.76)
            colour = theme.faded(theme.GOOD if bar.good else theme.WARN, 0.8 if bar.chance else 0.25)
            painter.fillRect(QRectF(slot + (step - width) / 2, area.bottom() - height, width, height), colour)
            if with_figures:
                above = QRectF(slot, area.bottom() - height - 13, step, 13)
                write(painter, above, (percent if exact else _whole_percent)(bar.chance), theme.TEXT, _CENTRE)
            if index % every == 0 and index + every / 2 <= len(bars):
                below = QRectF(slot - step * (every - 1) / 2, area.bottom() + 2, step * every, 13)
                write(painter, below, bar.label, theme.DIM, _CENTRE)
