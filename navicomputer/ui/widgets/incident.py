"""The editor of an incident: its name, its line, its look and its list of effects."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit, QWidget

from navicomputer.engine.model.incidents import MOST_EFFECTS, SHARED_EFFECTS, AnyEffect, Incident, Outcome
from navicomputer.engine.model.status import HazardLook
from navicomputer.galaxy.chart import Chart
from navicomputer.ui.widgets.controls import Button, Entry, Label
from navicomputer.ui.widgets.editors import Choice, FieldEditor, editor_for
from navicomputer.ui.widgets.layout import column, empty, row

_STRETCH = {"time": 0, "text": 8}


class EffectEditor(QWidget):
    edited = Signal()

    def __init__(
        self,
        chart: Callable[[], Chart],
        outcomes: Mapping[str, str],
        remove: Callable[[Any], None],
        names: Sequence[str],
    ) -> None:
        super().__init__()
        self._chart, self._names, self._form = chart, names, row()
        self.fields: dict[str, FieldEditor] = {}
        shared = {(kind, ""): kind.capitalize() for kind in SHARED_EFFECTS}
        self.kind = Choice(shared | {("outcome", key): f"Acts as: {name}" for key, name in outcomes.items()}, "Effect")
        self.kind.setMaxVisibleItems(30)
        self.kind.activated.connect(lambda: self._show_fields({}))
        self.remove = Button("×", lambda: remove(self), "flat")
        self.remove.setAccessibleName("Remove the effect")
        self.remove.setToolTip("Remove the effect")
        self.setLayout(row(self.remove, self.kind, self._form, grow=self._form))

    def fill(self, values: Mapping[str, Any]) -> None:
        self.kind.set_value((values["kind"], values["name"] if values["kind"] == "outcome" else ""))
        self._show_fields(values)

    def values(self) -> dict[str, Any]:
        kind, outcome = self.kind.value()
        if outcome:
            return Outcome(name=outcome).model_dump()
        return {"kind": kind} | {name: editor.read() for name, editor in self.fields.items()}

    def _show_fields(self, values: Mapping[str, Any]) -> None:
        empty(self._form)
        model = SHARED_EFFECTS.get(self.kind.value()[0])
        self.kind.setMinimumWidth(150 if model else 340)
        self.fields, last = {}, self.kind.focusProxy() or self.kind
        for name, field in model.model_fields.items() if model else ():
            if name == "kind":
                continue
            editor = self.fields[name] = editor_for(field, self._chart)
            editor.write(values.get(name, None if field.is_required() else field.default))
            editor.widget.setAccessibleName(field.title or name)
            editor.widget.setMinimumWidth(110)
            is_typed_in = isinstance(editor.widget, QLineEdit | QPlainTextEdit)
            self._form.addWidget(Label(field.title or name, "dim"))
            self._form.addWidget(editor.widget, _STRETCH.get(name, 3) if is_typed_in else 0)
            self.setTabOrder(last, editor.widget)
            last = editor.widget
            if isinstance(last, QPlainTextEdit):
                last.setFixedHeight(72)
                last.textChanged.connect(self.edited)
            elif isinstance(last, QLineEdit):
                last.textChanged.connect(self.edited)
                if self.kind.value()[0] in ("begin", "end"):
                    names = QCompleter(list(self._names), last)
                    names.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
                    last.setCompleter(names)
        self._form.addStretch(1)
        self.edited.emit()


class EffectList(QWidget):
    """Its `add` button is for the caller to place. `names` are offered to an effect that begins or ends something."""

    edited = Signal()

    def __init__(
        self,
        chart: Callable[[], Chart],
        outcomes: Mapping[str, str],
        start: Sequence[AnyEffect] = (),
        names: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self._chart, self._outcomes, self._names, self._listing = chart, outcomes, names, column(spacing=3)
        self.editors: list[EffectEditor] = []
        self.add = Button("Add an effect", lambda: self.add_effect({"kind": "drop out"}).kind.setFocus(), "flat")
        self.setLayout(self._listing)
        for effect in start:
            self.add_effect(effect.model_dump(mode="json"))

    def add_effect(self, values: Mapping[str, Any]) -> EffectEditor:
        editor = EffectEditor(self._chart, self._outcomes, self._remove, self._names)
        self._listing.addWidget(editor)
        if (last := self._last_stop()).window() is self.window():
            self.setTabOrder(last, editor.remove)
        self.setTabOrder(editor.remove, editor.kind)
        editor.fill(values)
        editor.edited.connect(self.edited)
        self.editors.append(editor)
        self._count()
        return editor

    def values(self) -> list[dict[str, Any]]:
        return [editor.values() for editor in self.editors]

    def _last_stop(self) -> QWidget:
        if not self.editors:
            return self.add
        return [self.editors[-1].kind, *(field.widget for field in self.editors[-1].fields.values())][-1]

    def _remove(self, editor: EffectEditor) -> None:
        self.editors.remove(editor)
        self._count()
        self.add.setFocus()
        editor.hide()
        editor.deleteLater()

    def _count(self) -> None:
        self.edited.emit()
        self.add.forbid(f"The most is {MOST_EFFECTS}." if len(self.editors) >= MOST_EFFECTS else None)


class IncidentEditor(QWidget):
    """`outcomes` are the ruleset's own, labelled. `before` and `after` go on either side of the name and the look."""

    effects_edited = Signal()

    def __init__(
        self,
        chart: Callable[[], Chart],
        outcomes: Mapping[str, str],
        start: Incident,
        before: Sequence[QWidget] = (),
        after: Sequence[QWidget] = (),
        names: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.name, self.line = Entry(start.name), Entry(start.line)
        for box, title, longest in ((self.name, "Name", 80), (self.line, "Line to read aloud", 600)):
            box.setAccessibleName(title)
            box.setPlaceholderText(title)
            box.setMaxLength(max(longest, len(box.text())))
            box.setCursorPosition(0)
        self.look = Choice({look: f"{look.capitalize()} look" for look in HazardLook}, "Look in the cockpit")
        self.look.setMinimumContentsLength(17)
        self.look.set_value(start.look)
        self.look.activated.connect(self._suit_the_look)
        self._listing = EffectList(chart, outcomes, names=names)
        self._listing.edited.connect(self._count)
        self.effects, self.add, self.add_effect = self._listing.editors, self._listing.add, self._listing.add_effect
        self._story = Label("No effects: it is only story, and the ship flies on.", "dim")
        first = row(*before, self.name, self.look, *after, grow=self.name)
        self.setLayout(column(first, row(self.line, self.add, grow=self.line), self._listing, self._story, spacing=3))
        for effect in start.effects:
            self.add_effect(effect.model_dump(mode="json"))

    def values(self) -> dict[str, Any]:
        """As entered, for the model to judge."""
        effects = self._listing.values()
        return {"name": self.name.text(), "line": self.line.text(), "look": self.look.value(), "effects": effects}

    def _suit_the_look(self) -> None:
        """A ship would otherwise fly straight through an interdictor."""
        if self.look.value() == HazardLook.INTERDICTOR and not self.effects:
            self.add_effect({"kind": "drop out"})

    def _count(self) -> None:
        self.effects_edited.emit()
        self._story.setHidden(bool(self.effects))
