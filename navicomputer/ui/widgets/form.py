"""A form built from a pydantic model."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from navicomputer.galaxy.chart import Chart
from navicomputer.refusal import checked
from navicomputer.ui.widgets.basics import Label, tooltip, unmarked
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import editor_for

M = TypeVar("M", bound=BaseModel)


def defaults_of(model: type[BaseModel]) -> dict[str, Any]:
    """None for a field that has no default."""
    return {
        name: None if field.is_required() else to_jsonable_python(field.get_default(call_default_factory=True))
        for name, field in model.model_fields.items()
    }


class Form(QWidget):
    edited = Signal()

    def __init__(
        self,
        model: type[BaseModel],
        chart: Callable[[], Chart],
        values: Mapping[str, Any] | None = None,
        only: Iterable[str] | None = None,
        columns: int = 1,
    ) -> None:
        super().__init__()
        self._defaults, self._filling = defaults_of(model), False
        self.editors = {name: editor_for(model.model_fields[name], chart) for name in only or model.model_fields}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        rows = -(-len(self.editors) // columns)
        for index, (name, editor) in enumerate(self.editors.items()):
            field, widget, line, left = model.model_fields[name], editor.widget, index % rows, index // rows * 2
            title, hint = field.title or name.replace("_", " ").capitalize(), tooltip(field.description or "")
            widget.setAccessibleName(title)
            widget.setToolTip(hint)
            editor.edited.connect(self._on_edit)
            grid.setColumnStretch(left + 1, 1)
            if isinstance(widget, QCheckBox):
                widget.setText(unmarked(title))
                grid.addWidget(widget, line, left, 1, 2)
            else:
                label = Label(title, "dim")
                label.setToolTip(hint)
                grid.addWidget(label, line, left)
                grid.addWidget(widget, line, left + 1)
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
) -> Dialog:
    """Opens the model's form in a dialog, which stays open while the values, or `then`, are refused."""
    form = Form(model, chart, values)
    dialog = Dialog(parent, title, form, lambda: then(checked(model, form.values())))
    dialog.open()
    next(iter(form.editors.values())).widget.setFocus()
    return dialog
