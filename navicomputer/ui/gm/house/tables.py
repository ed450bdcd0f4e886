"""A mishap table, row by row."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.tables import MishapRow, MishapTable
from navicomputer.galaxy.chart import Chart
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.editors import Number
from navicomputer.ui.widgets.incident import IncidentEditor
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, empty, row, scrolling
from navicomputer.ui.widgets.sliced_task import SlicedTask, in_slices

_FARTHEST = 9999


class RowEditor(QWidget):
    def __init__(
        self, chart: Callable[[], Chart], printed: MishapTable, start: MishapRow, remove: Callable[["RowEditor"], None]
    ) -> None:
        super().__init__()
        self.low, self.high = Number(-_FARTHEST, _FARTHEST, "From"), Number(-_FARTHEST, _FARTHEST, "To")
        self.low.setValue(start.low)
        self.high.setValue(start.high)
        self.remove = Button("Remove", lambda: remove(self), "flat")
        if printed.picks and start.low <= len(printed.picks):
            self.remove.forbid("The rules call for this row. It can be rewritten.")
        rolls = () if printed.picks else (self.low, Label("to", "dim"), self.high)
        self.incident = IncidentEditor(chart, printed.outcomes, start, rolls, (self.remove,))
        self.setLayout(column(boxed(column(self.incident, margin=6), "card")))

    def values(self) -> dict[str, Any]:
        return {"low": self.low.value(), "high": self.high.value()} | self.incident.values()


class TablePage(QWidget):
    def __init__(self, printed: MishapTable, chart: Callable[[], Chart]) -> None:
        super().__init__()
        self.printed, self._chart, self._listing = printed, chart, column(spacing=8)
        self.rows: list[RowEditor] = []
        self._waiting, self.listing = deque(printed.rows), SlicedTask(self)
        self.add, self.reset = Button("Add a row", self._add), Button("Reset", lambda: self.fill(printed))
        usual = "As printed: " + "; ".join(f"{each.span} {each.name}" for each in printed.rows)
        if printed.picks:
            usual = "These rows are picked, not rolled. Yours are offered in Cause a mishap, and whenever one strikes."
        self._area = scrolling(boxed(column(self._listing, Label(usual, "dim", wrap=True), STRETCH, margin=4)))
        self._area.verticalScrollBar().rangeChanged.connect(self._follow_the_focus)
        self.setLayout(column(self._area, row(self.add, self.reset, STRETCH), margin=8))

    def fill(self, table: MishapTable) -> None:
        empty(self._listing)
        self.rows, self._waiting = [], deque(table.rows)
        if self.isVisible():
            self._show_rows()

    def values(self) -> list[dict[str, Any]]:
        return [*(editor.values() for editor in self.rows), *(each.model_dump(mode="json") for each in self._waiting)]

    def showEvent(self, event: QShowEvent) -> None:
        self._show_rows()

    def _show_rows(self) -> None:
        """Their editors are made between frames, and only once the page is looked at."""

        def one_by_one() -> Iterator[None]:
            while self._waiting:
                self._append(self._waiting.popleft())
                yield

        self.listing.start(in_slices(one_by_one()))

    def _follow_the_focus(self) -> None:
        """A row or an effect that has just been added has no place until the page has grown."""
        if focused := next((each for each in self.rows if each.isAncestorOf(self.focusWidget())), None):
            self._area.ensureWidgetVisible(focused, 0, 0)

    def _append(self, start: MishapRow) -> None:
        self.rows.append(RowEditor(self._chart, self.printed, start, self._remove))
        self._listing.addWidget(self.rows[-1])

    def _add(self) -> None:
        self._show_rows()
        self.listing.finish()
        highs = (high for editor in self.rows if isinstance(high := editor.high.value(), int))
        after = max(highs, default=self.printed.rows[0].low - 1) + 1
        self._append(MishapRow(low=after, high=after, name=""))
        self.rows[-1].incident.name.setFocus()

    def _remove(self, editor: RowEditor) -> None:
        self.rows.remove(editor)
        editor.hide()
        editor.deleteLater()
