"""The chances of success and of a mishap, over a small plot of what may happen."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.assessment import Odds, percent
from navicomputer.ui import theme
from navicomputer.ui.widgets.controls import tooltip, write, write_pair

_CENTRE = Qt.AlignmentFlag.AlignHCenter
_FIGURES_WIDTH = 84


def _whole_percent(chance: float) -> str:
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


class OddsPlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Odds")
        self.setFixedHeight(92)
        self.odds = Odds(None, None)

    def show_odds(self, odds: Odds) -> None:
        if odds == self.odds:
            return
        self.odds = odds
        lines = [f"Success{odds.scopes[0]}: {percent(odds.success)}", f"At least one mishap: {percent(odds.mishap)}"]
        lines += [self._method(), odds.title, *(f"{bar.label}: {percent(bar.chance)}" for bar in odds.bars[:20])]
        self.setToolTip(tooltip("\n".join(filter(None, lines))))
        self.setAccessibleDescription("; ".join(lines))
        self.update()

    def _method(self) -> str:
        return f"Estimate, {self.odds.flights:,} flights" if self.odds.flights else "Exact odds"

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, odds = QPainter(self), self.odds
        success, mishap = f"Success{odds.scopes[0]}", f"Mishap{odds.scopes[1]}"
        figures = ((success, odds.success, theme.GOOD), (mishap, odds.mishap, theme.WARN))
        painter.setFont(theme.text_font(11))
        width = max(_FIGURES_WIDTH, painter.fontMetrics().horizontalAdvance(success) + 2)
        for index, (name, chance, colour) in enumerate(figure for figure in figures if figure[1] is not None):
            painter.setFont(theme.text_font(11))
            write(painter, QRectF(0, index * 46, width, 16), name, theme.DIM)
            painter.setFont(theme.display_font(22, bold=True))
            write(painter, QRectF(0, index * 46 + 16, width, 26), percent(chance), colour)
        area = QRectF(self.rect()).adjusted(width + 6, 0, 0, 0)
        painter.setFont(theme.text_font(11))
        method = self._method() if odds.flights or not odds.title else ""
        write_pair(painter, QRectF(area.left(), 0, area.width(), 16), odds.title, method, theme.DIM, theme.DIM)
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
