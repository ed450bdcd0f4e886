"""Flee: pick one of the nearest places, and plot in haste. Arming the jump is then the next Enter."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from navicomputer.engine.navigation.options import options_in_words
from navicomputer.engine.story.fleeing import Refuge, refuges
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView


def _row(refuge: Refuge) -> Row:
    system, found = refuge.system, refuge.assessment
    return Row(
        (system.name, "Port" if system.port else "", found.time_text, *found.odds.percents),
        f"By {found.route.summary}",
    )


class FleeDialog(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, world = bridge, bridge.world
        self._found: list[Refuge] = []
        self.table = RowsModel(("Run to", "", "Time", "Success", "Mishap"), figures_from=2)
        self.view = RowsView(self.table, "Places to run to", widths=(0, 44, 100, 70, 70))
        means = Label(f"In haste: {options_in_words(world, world.ruleset.haste(world))}.", "dim", wrap=True)
        super().__init__(window, "Flee", column(means, self.view, grow=self.view), self._flee, "Plot")
        self.view.doubleClicked.connect(self.ok.click)
        self.task.start(self._look())
        self.fit(520, 410)

    def _look(self) -> Iterator[None]:
        try:
            self._found = yield from refuges(self._bridge.world)
        except Refusal as refusal:
            self.problem.say(str(refusal), "bad")
            self.ok.forbid(str(refusal))
        self.table.show([_row(each) for each in self._found])
        self.view.selectRow(0)

    def _flee(self) -> None:
        self.task.finish()
        if not self._found:
            raise Refusal(self.problem.text())
        trip = self._found[max(0, self.view.currentIndex().row())].trip
        self._bridge.plan(trip)
        self._bridge.plot()
        self._bridge.destination_chosen.emit()
