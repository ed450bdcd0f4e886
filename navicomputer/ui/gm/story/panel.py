"""The Story panel: one place for all that the GM prepares."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.chapters import Key, Sort
from navicomputer.engine.model.planned import When
from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.story.prepared import prepared
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.map.view import MapView
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.task import Task

if TYPE_CHECKING:
    from navicomputer.ui.gm.story.overview import Overview


class _HasMap(Protocol):
    @property
    def map(self) -> MapView: ...


class StoryPanel(QWidget):
    """What it shows is made when first wanted, to keep the forms off the start-up path."""

    wanted = Signal()

    def __init__(self, bridge: Bridge, window: _HasMap) -> None:
        super().__init__()
        self._bridge, self._layout = bridge, column()
        self._overview: Overview | None = None
        self._task = Task(self)
        self.setLayout(self._layout)
        self.setMinimumWidth(320)
        self._map = view = window.map
        view.picked.connect(self._find)
        view.event_wanted.connect(self._plan_event)
        view.other_ships.ship_wanted.connect(self._add_ship)
        view.other_ships.orders_wanted.connect(self._give_orders)

    def sizeHint(self) -> QSize:
        return QSize(340, 600)

    @property
    def overview(self) -> "Overview":
        from navicomputer.ui.gm.story.overview import Overview

        if not self._overview:
            self._overview = Overview(self._map)
            self._layout.addWidget(self._overview)
            self._overview.show()
            self.setFocusProxy(self._overview.search)
        return self._overview

    def open(self) -> None:
        self.wanted.emit()
        self.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_item(())

    def _show_item(self, keys: Sequence[Key]) -> None:
        if not self._overview:
            self._task.start(self._make(keys))
        elif keys:
            self._overview.find_item(keys)

    def _make(self, keys: Sequence[Key]) -> Iterator[None]:
        """Each step takes about a frame with a full story, and together they would stall the window."""
        prepared(self._bridge.world)
        yield
        for module in ("event_editor", "overview"):
            import_module(f"{__package__}.{module}")
            yield
        overview = self.overview
        yield
        if keys:
            overview.find_item(keys)

    def _plan_event(self, when: When) -> None:
        from navicomputer.ui.gm.story.event_editor import plan_event

        plan_event(self._bridge, self._map, when)

    def _add_ship(self, system: str) -> None:
        from navicomputer.ui.gm.story.rivals import add_rival

        add_rival(self._bridge, self._map, system)

    def _give_orders(self, ship: Rival) -> None:
        from navicomputer.ui.gm.story.rivals import give_orders

        give_orders(self._bridge, self._map, ship)

    def _find(self, keys: list[Key]) -> None:
        """A click on a system usually plans a trip, so only a click on something else brings the panel out."""
        if any(sort is Sort.SYSTEM for sort, _ in keys):
            # A dock behind another's tab counts as visible, but is moved out of the window.
            if not self.visibleRegion().isEmpty():
                self._show_item(keys)
        elif {item.key for item in prepared(self._bridge.world)}.intersection(keys):
            self.wanted.emit()
            self._show_item(keys)
