"""A list of one kind of thing, with buttons that act on the chosen one."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView

T = TypeVar("T")


class ListPage(QWidget, Generic[T]):
    title: str
    headings: tuple[str, ...]
    when_empty: str
    """Says what these things are for."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.bridge, self._model = bridge, RowsModel(self.headings)
        self.view, self._hint = RowsView(self._model, self.title), Label(role="dim", wrap=True)
        self._shown: Sequence[T] = ()
        self.buttons = {"Add…": Button("Add…", lambda: bridge.attempt(self.add))}
        self._on_chosen = [self._button(name, action) for name, action in self.actions_on_one().items()]
        self.view.activated.connect(self._on_chosen[0].click)
        self.setLayout(column(self._hint, self.view, row(*self.buttons.values(), STRETCH), margin=8, grow=self.view))
        bridge.answered.connect(self._refresh)

    def things(self) -> Sequence[T]:
        raise NotImplementedError

    def row_for(self, thing: T) -> Row:
        raise NotImplementedError

    def add(self) -> None:
        raise NotImplementedError

    def actions_on_one(self) -> dict[str, Callable[[T], object]]:
        """By their buttons' labels. A double click does the first."""
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _button(self, name: str, action: Callable[[T], object]) -> Button:
        def on_chosen() -> None:
            action(self._shown[max(0, self.view.currentIndex().row())])

        self.buttons[name] = Button(name, lambda: self.bridge.attempt(on_chosen))
        return self.buttons[name]

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._shown = self.things()
        self._model.show([self.row_for(thing) for thing in self._shown])
        self._hint.say(None if self._shown else self.when_empty, "dim")
        if self._shown and not self.view.currentIndex().isValid():
            self.view.selectRow(0)
        for button in self._on_chosen:
            button.forbid(None if self._shown else "The list is empty.")
