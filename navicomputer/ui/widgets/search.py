"""A box that finds a system as its name is typed."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate, QStyleOptionViewItem

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.names import fold
from navicomputer.ui import theme
from navicomputer.ui.widgets.controls import ENTER, Entry
from navicomputer.ui.widgets.rows import Index

DETAIL = Qt.ItemDataRole.UserRole
_OFFER = QListWidgetItem.ItemType.UserType.value
_STEPS = {Qt.Key.Key_Down.value: 1, Qt.Key.Key_Up.value: -1}


class WithDetail(QStyledItemDelegate):
    """Puts an item's `DETAIL` at its right, in whatever room its text leaves."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        metrics = painter.fontMetrics()
        area = option.rect.adjusted(metrics.horizontalAdvance(index.data()) + 24, 0, -8, 0)  # type: ignore[attr-defined,unused-ignore]
        painter.setPen(theme.DIM)
        detail = metrics.elidedText(index.data(DETAIL) or "", Qt.TextElideMode.ElideRight, area.width())
        painter.drawText(area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, detail)


def step_through(choices: QListWidget, event: QKeyEvent) -> bool:
    """Moves a list's choice by the arrow keys of the box above it. False for any other key."""
    if event.key() not in _STEPS or not choices.count():
        return False
    choices.setCurrentRow((choices.currentRow() + _STEPS[event.key()]) % choices.count())
    return True


class SystemBox(Entry):
    """Enter takes the likeliest match."""

    chosen = Signal(str)

    def __init__(self, chart: Callable[[], Chart], name: str, hidden: Callable[[], Collection[str]] = tuple) -> None:
        super().__init__()
        self._chart, self._hidden = chart, hidden
        self.add_to_chart: Callable[[str], object] | None = None
        """If it is set, the list ends with an offer to chart an unknown name."""
        self.setAccessibleName(name)
        self.setMaxLength(120)
        self.matches = QListWidget(self)
        # A tooltip window takes neither the keyboard nor the focus from the box.
        self.matches.setWindowFlags(Qt.WindowType.ToolTip)
        self.matches.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.matches.setProperty("role", "popup")
        self.matches.setAccessibleName("Matching systems")
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.matches.setItemDelegate(WithDetail(self))
        self.matches.itemPressed.connect(self._choose)
        self.textEdited.connect(self._search)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        listing = self.matches.isVisible()
        if listing and event.key() in ENTER:
            self._choose(self.matches.currentItem())
        elif listing and event.key() == Qt.Key.Key_Escape:
            self.matches.hide()
        elif not (listing and step_through(self.matches, event)):
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.matches.hide()
        return super().event(event)

    def _search(self, typed: str) -> None:
        chart = self._chart()
        self.matches.clear()
        for found in chart.names.like(typed):
            item = QListWidgetItem(found, self.matches)
            details = ("hidden" if found in self._hidden() else "", chart.systems[found].address)
            item.setData(DETAIL, " · ".join(filter(None, details)))
        if self.add_to_chart and fold(typed) and typed not in chart.systems and not chart.names.exact(typed):
            QListWidgetItem(f"Put “{typed.strip()}” on the chart…", self.matches, _OFFER)
        self.matches.setCurrentRow(0)
        self.matches.move(self.mapToGlobal(self.rect().bottomLeft()))
        self.matches.resize(self.width(), self.matches.sizeHintForRow(0) * self.matches.count() + 4)
        self.matches.setVisible(self.matches.count() > 0)

    def _choose(self, item: QListWidgetItem) -> None:
        self.matches.hide()
        if self.add_to_chart and item.type() == _OFFER:
            self.add_to_chart(self.text().strip())
        else:
            self.setText(item.text())
            self.chosen.emit(item.text())
