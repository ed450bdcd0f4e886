"""Damaging and mending a system, and the repair list."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions import repairs
from navicomputer.engine.procedure import Group
from navicomputer.engine.ship import Fault
from navicomputer.engine.state import Call
from navicomputer.gametime import duration
from navicomputer.ui.gm import actions
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.command import Command, Menu
from navicomputer.ui.gm.menus import menu_button
from navicomputer.ui.widgets.controls import Button, Label, set_role
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView


def system_commands(bridge: Bridge, key: str) -> Iterator[Command]:
    world = bridge.world

    def command(title: str, call: Call, starts_group: bool = False) -> Command:
        run, objection = partial(bridge.helm.do, call), partial(bridge.campaign.objection, call)
        return Command(Menu.SHIP, title, run, "", objection, starts_group=starts_group)

    for fault in world.ship.faults_of(key):
        if fault.repair:
            yield command(f"Repair: {fault.label} ({fault.repair.summary})", repairs.repair(id=fault.id))
        yield command(f"Clear at no cost: {fault.label}", repairs.clear_fault(id=fault.id))
    system = next(system for system in world.ruleset.systems(world) if system.key == key)
    for index, fault in enumerate(world.ruleset.damage(world, system)):
        effect = f" ({fault.effect})" if fault.effect else ""
        yield command(f"{fault.label}{effect}", repairs.inflict(fault=fault), starts_group=not index)


def _row(fault: Fault) -> Row:
    job = fault.repair
    if job is None:
        return Row((fault.label, "can't be repaired", "", ""), fault.effect)
    needs = [f"DC {job.dc}"] * (job.dc is not None) + ["a port"] * job.at_port
    time = f"{job.days} days" if job.days else duration(job.seconds)
    return Row((fault.label, ", ".join(needs), time, f"{job.credits:,}"), fault.effect)


class RepairList(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, self._model = bridge, RowsModel(("Damage", "Needs", "Time", "Credits"), figures_from=2)
        self.view, self._total = RowsView(self._model, "Repairs"), Label(role="dim", wrap=True)
        self.repair = Button("Repair", lambda: self._do(repairs.repair(id=self._chosen())), "primary")
        self.clear = Button("Clear at no cost", lambda: self._do(repairs.clear_fault(id=self._chosen())))
        own = actions.actions_in(bridge, window, Group.SHIP)
        more = [menu_button("More", bridge, own)] if own else []
        content = column(self.view, self._total)
        super().__init__(window, "Repairs", content, extras=(self.repair, self.clear, *more))
        self.ok.setDefault(False)
        set_role(self.ok, "")
        self.view.activated.connect(self.repair.click)
        self.view.setFocus()
        self.view.selectionModel().currentChanged.connect(self._judge)
        bridge.changed.connect(self._refresh)
        self._refresh()
        self.fit(620, 340)

    def _chosen(self) -> int:
        return self._bridge.world.ship.faults[max(0, self.view.currentIndex().row())].id

    def _do(self, call: Call) -> None:
        # Were the focus on Repair as that is disabled, it would fall on Clear.
        self.view.setFocus()
        self.attempt(lambda: self._bridge.helm.do(call))

    def _refresh(self) -> None:
        ship, asking = self._bridge.world.ship, self._bridge.campaign.question is not None
        if asking and self.isVisible():
            self.accept()
        self._model.show([_row(fault) for fault in ship.faults])
        jobs = [fault.repair for fault in ship.faults if fault.repair]
        rolled = " and the days to be rolled" * any(job.days for job in jobs)
        cost = f"{sum(job.credits for job in jobs):,} credits, {duration(sum(job.seconds for job in jobs))}{rolled}"
        self._total.setText(
            f"In all: {cost}. The crew has {ship.credits:,}." if ship.faults else "No system is damaged."
        )
        if not self.view.currentIndex().isValid():
            self.view.selectRow(0)
        self._judge()

    def _judge(self) -> None:
        for button, procedure in ((self.repair, repairs.repair), (self.clear, repairs.clear_fault)):
            damaged = self._bridge.world.ship.faults
            button.forbid(
                self._bridge.campaign.objection(procedure(id=self._chosen())) if damaged else "No system is damaged."
            )
