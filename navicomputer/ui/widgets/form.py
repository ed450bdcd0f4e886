"""A form built from a pydantic model."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from navicomputer.galaxy.chart import Chart
from navicomputer.refusal import checked
from navicomputer.ui.widgets.controls import Label, tooltip, unmarked
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import editor_for
from navicomputer.ui.widgets.layout import column, row
from navicomputer.ui.widgets.search import SystemBox

M = TypeVar("M", bound=BaseModel)
_SHORT_TITLE = 19


def defaults_of(model: type[BaseModel]) -> dict[str, Any]:
    """None for a field that has no default."""
    return {
        name: None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))
        for name, field in model.model_fields.items()
    }


def _lines(widgets: list[QWidget], pair_boxes: bool) -> list[list[QWidget]]:
    lines: list[list[QWidget]] = []
    for widget in widgets:
        pair = [*lines[-1], widget] if lines else []
        if pair_boxes and len(pair) == 2 and all(_is_short_box(each) for each in pair):
            lines[-1] = pair
        else:
            lines.append([widget])
    return lines


def _is_short_box(widget: QWidget) -> bool:
    return isinstance(widget, QCheckBox) and len(widget.accessibleName()) <= _SHORT_TITLE


def _place(grid: QGridLayout, widgets: list[QWidget], line: int, left: int) -> None:
    grid.setColumnStretch(left + 1, 1)
    if isinstance(widgets[0], QCheckBox):
        boxes = row()
        for box in widgets:
            box.setProperty("text", unmarked(box.accessibleName()))
            boxes.addWidget(box, 1)
        grid.addLayout(boxes, line, left, 1, 2)
    else:
        label = Label(widgets[0].accessibleName(), "dim")
        label.setToolTip(widgets[0].toolTip())
        grid.addWidget(label, line, left)
        grid.addWidget(widgets[0], line, left + 1)


class Form(QWidget):
    edited = Signal()

    def __init__(
        self,
        model: type[BaseModel],
        chart: Callable[[], Chart],
        values: Mapping[str, Any] | None = None,
        only: Iterable[str] | None = None,
        columns: int = 1,
        pair_boxes: bool = False,
        choices: Mapping[str, Mapping[str, str]] | None = None,
    ) -> None:
        super().__init__()
        self._defaults, self._filling = defaults_of(model), False
        self.editors = {
            name: editor_for(model.model_fields[name], chart, (choices or {}).get(name))
            for name in only or model.model_fields
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        for name, editor in self.editors.items():
            field = model.model_fields[name]
            editor.widget.setAccessibleName(field.title or name.replace("_", " ").capitalize())
            editor.widget.setToolTip(tooltip(field.description or ""))
            editor.edited.connect(self._on_edit)
        lines = _lines([editor.widget for editor in self.editors.values()], pair_boxes)
        rows = -(-len(lines) // columns)
        for index, widgets in enumerate(lines):
            _place(grid, widgets, index % rows, index // rows * 2)
        self.fill(values or {})

    def values(self) -> dict[str, Any]:
        """As entered, unchecked."""
        return {name: editor.read() for name, editor in self.editors.items()}

    def fill(self, values: Mapping[str, Any]) -> None:
        self._filling = True
        for name, editor in self.editors.items():
            editor.write(values.get(name, self._defaults[name]))
        self._filling = False

    def _on_edit(self) -> None:
        if not self._filling:
            self.edited.emit()


def ask(
    parent: QWidget,
    title: str,
    model: type[M],
    chart: Callable[[], Chart],
    then: Callable[[M], object],
    values: Mapping[str, Any] | None = None,
    choices: Mapping[str, Mapping[str, str]] | None = None,
) -> Dialog:
    """Opens the model's form in a dialog, which stays open while the values, or `then`, are refused."""
    form = Form(model, chart, values, choices=choices)
    first, *others = (editor.widget for editor in form.editors.values())
    # A form of one field has room to show what its tooltip says.
    hint = None if others else next(iter(model.model_fields.values())).description
    about = [Label(hint, "dim", wrap=True)] if hint else []
    dialog = Dialog(parent, title, column(form, *about, spacing=8), lambda: then(checked(model, form.values())))
    dialog.open()
    first.setFocus()
    if isinstance(first, SystemBox) and not others:
        first.chosen.connect(dialog.ok.click)
    return dialog
