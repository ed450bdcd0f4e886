"""One dialog for the house rules and the mishap tables. Nothing changes until it is confirmed."""

from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from navicomputer.engine.actions.house_changes import NewRules, set_house_rules, table_with
from navicomputer.engine.model.tables import MishapRow, MishapTable
from navicomputer.galaxy.chart import Chart
from navicomputer.refusal import checked
from navicomputer.resources import campaigns_folder
from navicomputer.storage.house_rules import read_house_rules, write_house_rules
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.house.rules import RulesPage
from navicomputer.ui.widgets.controls import Button, Label, unmarked
from navicomputer.ui.widgets.dialog import Dialog, pick_file, pick_new_file
from navicomputer.ui.widgets.editors import Number
from navicomputer.ui.widgets.incident import IncidentEditor
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, empty, row, scrolling
from navicomputer.ui.widgets.task import Task

_FARTHEST = 9999
_KINDS = "House rules (*.toml)"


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
        self._waiting, self.listing = deque(printed.rows), Task(self)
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

        self.listing.start(one_by_one())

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


class HouseRulesEditor(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, world, tabs = bridge, bridge.world, QTabWidget()
        self.rules = RulesPage(world)
        self.tables = {table.key: TablePage(table, lambda: world.chart) for table in world.ruleset.tables(world)}
        tabs.setAccessibleName("Rules or tables")
        tabs.addTab(self.rules, "Rulings and numbers")
        for page in self.tables.values():
            tabs.addTab(page, unmarked(page.printed.title))
        suggested = campaigns_folder() / f"{world.ruleset.key} house rules.toml"
        extras = (
            Button("Import…", lambda: pick_file(self, "Import house rules", _KINDS, self.import_from)),
            Button("Export…", lambda: pick_new_file(self, "Export house rules", _KINDS, suggested, self.export_to)),
            Button("Reset everything", lambda: self._fill(NewRules(values={}))),
        )
        super().__init__(window, "House rules", tabs, self._apply, extras=extras)
        self._fill(NewRules(values=world.state.house_rules, tables=world.state.tables))
        self.fit(900, 640)

    def import_from(self, path: Path) -> None:
        if self.attempt(lambda: self._fill(read_house_rules(path, self._bridge.world))):
            self.problem.say(f"Read {path.name}. OK puts these rules in play.", "good")

    def export_to(self, path: Path) -> None:
        if self.attempt(lambda: write_house_rules(path, self._bridge.world, self._entered())):
            self.problem.say(f"Wrote {path}.", "good")

    def _fill(self, house: NewRules) -> None:
        self.rules.fill(house.values)
        for key, page in self.tables.items():
            page.fill(house.tables.get(key, page.printed))

    def _entered(self) -> NewRules:
        tables = {key: table_with(self._bridge.world, key, page.values()) for key, page in self.tables.items()}
        # A table left as printed goes on following the rulings that bear on it.
        changed = {key: table for key, table in tables.items() if table != self.tables[key].printed}
        rules = checked(self._bridge.world.ruleset.rules, self.rules.values())
        return NewRules(values=rules.model_dump(mode="json"), tables=changed)

    def _apply(self) -> None:
        self._bridge.do(set_house_rules(**dict(self._entered())))
