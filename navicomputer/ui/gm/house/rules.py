"""Every ruling and number, with its default beside it."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, cast

from pydantic.fields import FieldInfo
from PySide6.QtWidgets import QLineEdit, QWidget

from navicomputer.engine.model.fields import Origin
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.changes import written
from navicomputer.galaxy.names import fold
from navicomputer.ui.widgets.controls import Button, Entry, Label
from navicomputer.ui.widgets.editors import editor_for
from navicomputer.ui.widgets.form import defaults_of
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, inside, row, scrolling
from navicomputer.ui.widgets.task import Task

_HEADINGS = {
    Origin.SETTING: "THE SETTING",
    Origin.RULING: "RULINGS, WHERE THE TEXT LEAVES IT OPEN",
    Origin.OURS: "OUR VALUES, WHERE THE TEXT GIVES NONE",
    Origin.PRINTED: "THE RULES' OWN NUMBERS",
}


def _origin(field: FieldInfo) -> Origin:
    assert isinstance(field.json_schema_extra, dict)
    return Origin(str(field.json_schema_extra["origin"]))


class RuleLine(QWidget):
    def __init__(self, world: World, field: FieldInfo, default: Any, default_text: str) -> None:
        super().__init__()
        self.editor, self.words = (
            editor_for(field, lambda: world.chart),
            fold(f"{field.title} {field.description or ''}"),
        )
        self.editor.widget.setAccessibleName(field.title or "")
        self.editor.widget.setFixedWidth(150)
        self.editor.write(default)
        self._default = self.editor.read()
        self.reset = Button("Reset", partial(self.show_value, default), "flat")
        self.reset.setAccessibleName(f"Reset: {field.title}")
        usual = Label(f"default {default_text}", "dim", wrap=True)
        usual.setFixedWidth(130)
        why = [Label(field.description, "dim", wrap=True)] if field.description else []
        title = column(Label(field.title or "", wrap=True), *why, spacing=0)
        self.setLayout(row(title, self.editor.widget, usual, self.reset, spacing=10, grow=title))
        self.editor.edited.connect(self._judge)
        for box in inside(self, QLineEdit):
            box.textEdited.connect(self._judge)

    def show_value(self, value: Any) -> None:
        self.editor.write(value)
        self._judge()

    def _judge(self) -> None:
        self.reset.forbid("It is at its default." if self.editor.read() == self._default else None)


class RulesPage(QWidget):
    """Its lines are made between frames, from the top, so that the dialog opens at once."""

    def __init__(self, world: World) -> None:
        super().__init__()
        self._defaults, self._listing = defaults_of(world.ruleset.rules), column(spacing=11)
        self._values = dict(self._defaults)
        self.lines: dict[str, RuleLine] = {}
        self._groups: list[tuple[Label, list[RuleLine]]] = []
        self.filter = Entry(name="Find a rule", blank="Find a rule")
        self.filter.textChanged.connect(self._narrow)
        self.setLayout(column(self.filter, scrolling(boxed(column(self._listing, STRETCH, margin=6))), margin=8))
        self.listing = Task(self)
        self.listing.start(self._list(world))

    def _list(self, world: World) -> Iterator[None]:
        model = world.ruleset.rules
        usual, last_stop = model(), cast(QWidget, self.filter)
        for origin, title in _HEADINGS.items():
            heading, lines = Label(title, "heading"), list[RuleLine]()
            self._groups.append((heading, lines))
            self._listing.addWidget(heading)
            heading.hide()
            for name in (name for name, field in model.model_fields.items() if _origin(field) is origin):
                line = self.lines[name] = RuleLine(
                    world, model.model_fields[name], self._defaults[name], written(usual, name)
                )
                line.show_value(self._values[name])
                lines.append(line)
                self._listing.addWidget(line)
                self.setTabOrder(last_stop, line.editor.widget)
                self.setTabOrder(line.editor.widget, last_stop := line.reset)
                self._narrow()
                yield

    def fill(self, values: Mapping[str, Any]) -> None:
        self._values = {name: values.get(name, default) for name, default in self._defaults.items()}
        for name, line in self.lines.items():
            line.show_value(self._values[name])

    def values(self) -> dict[str, Any]:
        return self._values | {name: line.editor.read() for name, line in self.lines.items()}

    def _narrow(self) -> None:
        words = fold(self.filter.text()).split()
        for heading, lines in self._groups:
            for line in lines:
                line.setVisible(all(word in line.words for word in words))
            heading.setVisible(not all(line.isHidden() for line in lines))
