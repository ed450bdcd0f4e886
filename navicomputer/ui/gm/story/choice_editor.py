"""The editor of a scene's choices: a tab for each, with its line, its note, its effects and any check."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from navicomputer.engine.model import planned
from navicomputer.engine.model.called_checks import Difficulty
from navicomputer.engine.model.incidents import AnyEffect
from navicomputer.engine.model.ship import Station
from navicomputer.ui.widgets.controls import Button, Entry, Label
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.incident import EffectList
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, row, scrolling

MakeList = Callable[[Sequence[AnyEffect]], EffectList]


def text_box(text: str, title: str, longest: int = 4000) -> Entry:
    box = Entry(text, title, title)
    box.setMaxLength(longest)
    return box


class Result(QWidget):
    """A line and effects."""

    def __init__(self, title: str, line: str, effects: EffectList) -> None:
        super().__init__()
        self.line, self.effects = text_box(line, title), effects
        self.setLayout(column(row(self.line, effects.add, grow=self.line), effects, spacing=3))


class ChoiceEditor(QWidget):
    def __init__(self, start: planned.Choice, make_list: MakeList) -> None:
        super().__init__()
        check = start.check or planned.Check(station=Station.PILOT)
        self.name, self.note = text_box(start.name, "What the crew may do", 80), text_box(start.note, "Your note on it")
        self.chosen = Result("Line to read if they do", start.line, make_list(start.effects))
        stations = {each.value: f"A check for the {each}" for each in Station}
        self.station = Choice({"": "No check"} | stations, "Check")
        self.station.setMinimumContentsLength(24)
        self.station.set_value(start.check.station.value if start.check else "")
        self.difficulty = Choice({each.value: each.capitalize() for each in Difficulty}, "Difficulty")
        self.difficulty.set_value(check.difficulty.value)
        self.passed = Result("Line if they pass", check.pass_line, make_list(check.passed))
        self.failed = Result("Line if they fail", check.fail_line, make_list(check.failed))
        self._results = boxed(
            column(Label("Passed", "dim"), self.passed, Label("Failed", "dim"), self.failed, spacing=3)
        )
        first = row(self.name, self.station, self.difficulty, grow=self.name)
        self.setLayout(column(first, self.note, self.chosen, self._results, STRETCH, margin=8, spacing=3))
        self.station.currentIndexChanged.connect(self._show_check)
        self._show_check()

    def _show_check(self) -> None:
        for part in (self.difficulty, self._results):
            part.setVisible(bool(self.station.value()))

    def values(self) -> dict[str, Any]:
        check = {
            "station": self.station.value(),
            "difficulty": self.difficulty.value(),
            "pass_line": self.passed.line.text(),
            "passed": self.passed.effects.values(),
            "fail_line": self.failed.line.text(),
            "failed": self.failed.effects.values(),
        }
        return {
            "name": self.name.text().strip(),
            "note": self.note.text(),
            "line": self.chosen.line.text(),
            "effects": self.chosen.effects.values(),
            "check": check if self.station.value() else None,
        }


class ChoicesEditor(QTabWidget):
    """It is hidden while there are none. Its `add` button is for the caller to place."""

    def __init__(self, choices: Sequence[planned.Choice], make_list: MakeList) -> None:
        super().__init__()
        self._make_list, self.editors = make_list, list[ChoiceEditor]()
        self.add = Button("Add a choice", self._add_blank, "flat", "Something that the crew may do about it")
        self.setAccessibleName("Choices")
        self.setMinimumHeight(290)
        self.setTabsClosable(True)
        self.tabCloseRequested.connect(self._remove)
        self.hide()
        for choice in choices:
            self.add_choice(choice)

    def add_choice(self, choice: planned.Choice) -> ChoiceEditor:
        editor = ChoiceEditor(choice, self._make_list)
        self.editors.append(editor)
        self.addTab(scrolling(editor), "")
        editor.name.textChanged.connect(self.refresh)
        if self.parentWidget():
            self.refresh()
        return editor

    def values(self) -> list[dict[str, Any]]:
        return [editor.values() for editor in self.editors]

    def refresh(self) -> None:
        for number, editor in enumerate(self.editors):
            self.setTabText(number, editor.name.text().replace("&", "&&") or "New choice")
        self.setVisible(bool(self.editors))
        most = planned.MOST_CHOICES
        self.add.forbid(f"The most is {most}." if len(self.editors) >= most else None)

    def _add_blank(self) -> None:
        editor = self.add_choice(planned.Choice.model_construct(name=""))
        self.setCurrentIndex(self.count() - 1)
        editor.name.setFocus()

    def _remove(self, number: int) -> None:
        page = self.widget(number)
        del self.editors[number]
        self.removeTab(number)
        if page:
            page.deleteLater()
        self.refresh()
