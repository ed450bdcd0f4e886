"""From a file to a ship: picking one from a compendium, and asking what the file doesn't say."""

from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from navicomputer.engine.model.ship_description import ShipDescription
from navicomputer.galaxy.names import fold
from navicomputer.refusal import Refusal, checked
from navicomputer.slices import Sliced
from navicomputer.storage.ships import Listed, reading_ships
from navicomputer.storage.ships.listing import drive_class
from navicomputer.ui.widgets.controls import Entry, Label
from navicomputer.ui.widgets.dialog import Dialog, pick_file
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.search import DETAIL, WithDetail, step_through
from navicomputer.ui.widgets.task import Attempt, FileTask, Task

Then = Callable[[ShipDescription], object]

TITLE = "Import a ship"
_KINDS = "OggDude or Foundry vehicles (*.xml *.json *.db *.jsonl *.ndjson);;All files (*)"
_LISTED_AT_ONCE = 300
_PLOTTERS = {
    None: "Choose…",
    (True, False): "A navicomputer",
    (False, True): "An astromech",
    (True, True): "Both",
    (False, False): "Neither",
}


def ask_for_ship(window: QWidget, attempt: Attempt, then: Then, path: Path | None = None) -> None:
    """`attempt` shows a refusal. With no path, the GM picks a file."""

    def complete(ship: ShipDescription) -> None:
        if ship.hyperdrive_stated and not ship.plotter_unknown:
            then(ship)
        else:
            Unstated(window, ship, then).open()

    def read(path: Path) -> Sliced[None]:
        ships = yield from reading_ships(path)
        if len(ships) == 1 and ships[0].ship:
            complete(ships[0].ship)
        else:
            ShipList(window, ships, complete).open()

    if path:
        FileTask(window, read(path), attempt)
    else:
        pick_file(window, TITLE, _KINDS, lambda picked: FileTask(window, read(picked), attempt))


class _Search(Entry):
    def __init__(self, choices: QListWidget) -> None:
        super().__init__()
        self._choices = choices
        self.setAccessibleName("Search the ships")
        self.setPlaceholderText("Search")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not step_through(self._choices, event):
            super().keyPressEvent(event)


class ShipList(Dialog):
    def __init__(self, window: QWidget, ships: list[Listed], then: Then) -> None:
        self._ships, self._shown = [(fold(each.name), each) for each in ships], ships
        self.list = QListWidget()
        self.list.setAccessibleName("Ships in the file")
        self.list.setUniformItemSizes(True)
        self.list.setItemDelegate(WithDetail(self.list))
        self.search = _Search(self.list)
        super().__init__(window, TITLE, column(self.search, self.list), lambda: then(self._chosen()), "Import")
        self.filling = Task(self)
        self.search.textChanged.connect(self._narrow)
        self.list.itemDoubleClicked.connect(self.ok.click)
        self._narrow("")
        self.fit(520, 460)
        self.search.setFocus()

    def _narrow(self, typed: str) -> None:
        words = fold(typed).split()
        self._shown = [each for name, each in self._ships if all(word in name for word in words)]
        self.list.clear()
        slices = self._fill(self._shown)
        next(slices, None)
        self.filling.start(slices)
        self.list.setCurrentRow(0)
        self.problem.hide()

    def _fill(self, ships: list[Listed]) -> Iterator[None]:
        for count, each in enumerate(ships, 1):
            QListWidgetItem(each.name, self.list).setData(DETAIL, _summary(each.ship))
            if not count % _LISTED_AT_ONCE:
                yield

    def _chosen(self) -> ShipDescription:
        if not self._shown:
            raise Refusal("No ship in the file has that name.")
        chosen = self._shown[self.list.currentRow()]
        if chosen.ship is None:
            raise Refusal(f"Can't import {chosen.name}: {chosen.problem.rstrip('.')}.")
        return chosen.ship


def _summary(ship: ShipDescription | None) -> str:
    if ship is None:
        return "can't be read"
    if ship.hyperdrive:
        return f"class {ship.hyperdrive:g}"
    return "no hyperdrive" if ship.hyperdrive_stated else ""


class Unstated(Dialog):
    """Nothing is filled in, so Enter can't accept a guess."""

    def __init__(self, window: QWidget, ship: ShipDescription, then: Then) -> None:
        self._ship, self.drive, self.plotter = ship, Entry(), Choice(_PLOTTERS, "What plots its jumps")
        self.drive.setAccessibleName("Hyperdrive class")
        self.drive.setPlaceholderText("A number, or none")
        questions: list[QWidget] = [Label(f"The file doesn't say this of {ship.name}.", wrap=True)]
        if not ship.hyperdrive_stated:
            questions += [Label("What class is its hyperdrive?", "dim"), self.drive]
        if ship.plotter_unknown:
            questions += [Label("What plots its jumps?", "dim"), self.plotter]
        super().__init__(window, TITLE, column(*questions, spacing=8), lambda: then(self._answered()), "Continue")
        questions[2].setFocus()

    def _answered(self) -> ShipDescription:
        ship = self._ship
        if not ship.hyperdrive_stated:
            if not self.drive.text().strip():
                raise Refusal("Give the hyperdrive's class, or write none.")
            drive = {"hyperdrive": drive_class(self.drive.text()), "hyperdrive_stated": True}
            ship = checked(ShipDescription, dict(ship) | drive)
        if answer := self.plotter.value():
            return ship.but(navicomputer=answer[0], astromech=answer[1])
        if ship.plotter_unknown:
            raise Refusal("Choose what plots its jumps.")
        return ship
