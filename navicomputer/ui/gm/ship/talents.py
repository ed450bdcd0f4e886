"""The editor for one crew member's talents, a line each."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.talents import MOST_TALENTS, Talent, TalentEffect
from navicomputer.engine.model.world import World
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import STRETCH, column, empty, row


class TalentLine(QWidget):
    def __init__(self, world: World, values: Mapping[str, Any], remove: Callable[[], None]) -> None:
        super().__init__()
        effects = {each.value: each.capitalize() for each in TalentEffect.possible(world.ruleset.plot_numbers)}
        values = {"name": "", **values}
        choices = {"effect": effects, "skill": {"": "Plotting", **world.ruleset.checked_skills}}
        self.form = Form(Talent, lambda: world.chart, values, columns=2, choices=choices)
        self.form.editors["effect"].widget.setMinimumWidth(200)
        self.form.edited.connect(self._judge)
        self.remove = Button("Remove", remove)
        self.remove.setAccessibleName("Remove the talent")
        self.setLayout(row(self.form, self.remove, grow=self.form))
        self._judge()

    def _judge(self) -> None:
        for name in ("skill", "amount"):
            self.form.editors[name].widget.setEnabled(self.form.editors["effect"].read() != TalentEffect.TIME)


class TalentsEditor(QWidget):
    def __init__(self, world: World) -> None:
        super().__init__()
        self._world, self._holder = world, column(spacing=12)
        self.lines: list[TalentLine] = []
        self.add = Button(
            "Add a talent", self._add, hint="A talent, feat or gadget that changes a plot or another check"
        )
        self.setLayout(column(self._holder, row(self.add, STRETCH)))

    def values(self) -> list[dict[str, Any]]:
        """As entered, unchecked."""
        return [line.form.values() for line in self.lines]

    def fill(self, talents: Sequence[Mapping[str, Any]]) -> None:
        empty(self._holder)
        self.lines = [TalentLine(self._world, each, partial(self._remove, at)) for at, each in enumerate(talents)]
        for line in self.lines:
            self._holder.addWidget(line)
            line.show()
        self.add.forbid(f"{MOST_TALENTS} talents is the limit." if len(talents) >= MOST_TALENTS else None)

    def _add(self) -> None:
        self.fill([*self.values(), {}])
        self.lines[-1].form.editors["name"].widget.setFocus()

    def _remove(self, index: int) -> None:
        self.fill([talent for at, talent in enumerate(self.values()) if at != index])
        self.add.setFocus()
