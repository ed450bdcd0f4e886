"""The hangar: every ship of the campaign."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions import hangar
from navicomputer.engine.model.ship import Ship, ShipDesign
from navicomputer.engine.model.ship_description import ShipDescription
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.terms import plain
from navicomputer.gametime import duration
from navicomputer.storage.samples import ready_ships
from navicomputer.storage.ships import design_for
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.commands.menus import menu_button
from navicomputer.ui.gm.ship.editor import ShipEditor
from navicomputer.ui.gm.ship.importing import ask_for_ship
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView


def add_ship(bridge: Bridge, window: QWidget, design: ShipDesign, note: str = "") -> None:
    def add(edited: ShipDesign) -> None:
        bridge.do(hangar.add_ship(design=edited))
        bridge.told.emit(f"{edited.name} is in the hangar.")

    ShipEditor(window, bridge.world, design, "Add a ship to the hangar", add, note).open()


def import_ship(bridge: Bridge, window: QWidget, path: Path | None = None) -> None:
    def add(described: ShipDescription) -> None:
        ruleset = bridge.world.ruleset
        design = design_for(ruleset, described)
        usual = [str(field.title) for name, field in ruleset.sheet.model_fields.items() if name not in design.sheet]
        add_ship(bridge, window, design, f"Not from the file, so check: {' · '.join([*usual, 'The crew'])}")

    ask_for_ship(window, window.attempt if isinstance(window, Dialog) else bridge.attempt, add, path)


def _where(ship: Ship, now: int) -> str:
    if ship.voyage and ship.course:
        return f"Bound for {ship.course.route.destination.name}, {duration(ship.voyage.arrives - now)} left"
    return ship.place.name


class Hangar(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, self._model = bridge, RowsModel(("Ship", "Model", "Where", "Damage", "Credits"), figures_from=3)
        self.view = RowsView(self._model, "Ships")
        self.board = Button("Fly this ship", lambda: self._do(hangar.board_ship(id=self._chosen().id)))
        self.look = Button(
            "Look at it",
            self._look,
            hint="Plot and fly it from the GM screen. The cockpit stays with the crew.",
        )
        self.remove = Button("Remove", lambda: self._do(hangar.remove_ship(id=self._chosen().id)))
        history = Button("History", self._show_history)
        ready = ready_ships(bridge.world.ruleset)
        sources = [
            *(Command(Menu.SHIP, f"{each.name}, {each.model}", partial(self._add, each)) for each in ready),
            Command(Menu.SHIP, "A blank sheet", partial(self._add, ShipDesign(name="New ship")), starts_group=True),
            Command(Menu.SHIP, "From an OggDude or Foundry file…", lambda: import_ship(bridge, self)),
        ]
        self.add = menu_button("Add a ship", bridge, sources)
        super().__init__(window, "Hangar", self.view, extras=(self.board, self.look, self.add, history, self.remove))
        self.view.selectionModel().currentChanged.connect(self._judge)
        self.view.activated.connect(self.board.click)
        bridge.changed.connect(self._refresh)
        self._refresh()
        self.fit(720, 340)

    def _chosen(self) -> Ship:
        return self._bridge.world.state.fleet[max(0, self.view.currentIndex().row())]

    def _add(self, design: ShipDesign) -> None:
        add_ship(self._bridge, self, design)

    def _do(self, call: Call) -> None:
        self.attempt(lambda: self._bridge.do(call))

    def _look(self) -> None:
        if self.attempt(lambda: self._bridge.do(hangar.look_at_ship(id=self._chosen().id))):
            self.reject()

    def _show_history(self) -> None:
        from navicomputer.ui.gm.log.event_log import EventLog

        dialog = Dialog(self, f"History of {self._chosen().name}", EventLog(self._bridge, self._chosen().id))
        dialog.fit(760, 480)
        dialog.open()

    def _refresh(self) -> None:
        state, rows = self._bridge.world.state, []
        for ship in state.fleet:
            flown = ship.id == state.aboard
            where = _where(ship, state.now)
            name = ship.name + (" (flying)" if flown else (" (looking at it)" if ship.id == state.ship.id else ""))
            cells = (name, ship.model, where, str(len(ship.faults)), plain(ship.balance))
            rows.append(Row(cells, bold=flown))
        self._model.show(rows)
        if not self.view.currentIndex().isValid():
            self.view.selectRow(len(rows) - 1)
        self._judge()

    def _judge(self) -> None:
        for button, procedure in ((self.board, hangar.board_ship), (self.remove, hangar.remove_ship)):
            button.forbid(self._bridge.campaign.objection(procedure(id=self._chosen().id)))
        shown = self._chosen().id == self._bridge.world.ship.id
        self.look.forbid("The GM screen shows it now." if shown else None)
