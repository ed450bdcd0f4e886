"""Damaging and mending a system, and the repair list."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions import repairs
from navicomputer.engine.actions.repairs import Job, damage, jobs
from navicomputer.engine.model.ship import Repair
from navicomputer.engine.model.state import Call
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.procedure import Group
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.commands.menus import menu_button
from navicomputer.ui.widgets.controls import Button, Label, set_role
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView

_SOUND = "No system is damaged."


def system_commands(bridge: Bridge, key: str) -> Iterator[Command]:
    world = bridge.world

    def command(title: str, call: Call, starts_group: bool = False) -> Command:
        run, objection = partial(bridge.do, call), partial(bridge.campaign.objection, call)
        return Command(Menu.SHIP, title, run, "", objection, starts_group=starts_group)

    for job in (job for job in jobs(world) if key in job.systems):
        if job.repair:
            needs = job.repair.summary(world.ruleset.dc_name)
            yield command(f"{'' if job.is_stopgap else 'Repair: '}{job.label} ({needs})", job.mend)
        if not job.is_stopgap:
            yield command(f"Clear at no cost: {job.label}", job.clear)
    system = world.fitted[key]
    for index, fault in enumerate(world.ruleset.damage(world, system)):
        effect = f" ({fault.effect})" if fault.effect else ""
        yield command(f"{fault.label}{effect}", repairs.inflict(fault=fault), starts_group=not index)


def _row(job: Job, dc_name: str) -> Row:
    repair = job.repair
    if repair is None:
        return Row((job.label, "can't be repaired", "", ""), job.effect)
    needs = (
        [f"{dc_name} {repair.dc}"] * (repair.dc is not None)
        + [repair.check] * bool(repair.check)
        + ["a port"] * repair.at_port
    )
    label = f"   or: {job.label}" if job.is_stopgap else job.label
    return Row((label, ", ".join(needs), repair.time, f"{repair.credits:,}"), job.effect)


def _total(world: World) -> str:
    if not (found := damage(world)):
        return _SOUND
    # One piece of work, such as a refit, may end several.
    work = list({job.mend.model_dump_json(): job.repair for job in found if job.repair}.values())
    time = Repair(seconds=sum(each.seconds for each in work)).time
    rolled = " and the days to be rolled" if any(each.days for each in work) else ""
    return (
        f"In all: {sum(each.credits for each in work):,} credits, {time}{rolled}. The crew has {world.ship.credits:,}."
    )


class RepairList(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, self._model = bridge, RowsModel(("Damage", "Needs", "Time", "Credits"), figures_from=2)
        self._jobs: list[Job] = []
        self.view, self._total = RowsView(self._model, "Repairs"), Label(role="dim", wrap=True)
        self.repair = Button("Repair", lambda: self._do(self._chosen().mend), "primary")
        self.clear = Button("Clear at no cost", lambda: self._do(self._chosen().clear))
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

    def _chosen(self) -> Job:
        return self._jobs[min(max(0, self.view.currentIndex().row()), len(self._jobs) - 1)]

    def _do(self, call: Call) -> None:
        # Were the focus on Repair as that is disabled, it would fall on Clear.
        self.view.setFocus()
        self.attempt(lambda: self._bridge.do(call))

    def _refresh(self) -> None:
        if self._bridge.campaign.question and self.isVisible():
            self.accept()
        self._jobs = jobs(self._bridge.world)
        self._model.show([_row(job, self._bridge.world.ruleset.dc_name) for job in self._jobs])
        self._total.setText(_total(self._bridge.world))
        if not self.view.currentIndex().isValid():
            self.view.selectRow(0)
        self._judge()

    def _judge(self) -> None:
        objection = self._bridge.campaign.objection
        self.repair.forbid(objection(self._chosen().mend) if self._jobs else _SOUND)
        self.clear.forbid(objection(self._chosen().clear) if self._jobs else _SOUND)
