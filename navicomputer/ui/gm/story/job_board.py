"""The jobs on offer where the crew is, each with what its trip would take."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.fields import MOST_CREDITS
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import costs_apply, quote
from navicomputer.engine.navigation.options import habits
from navicomputer.engine.navigation.surveying import best_of
from navicomputer.engine.story.job_board import board, take_posted_job
from navicomputer.galaxy.pacing import in_steps
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Label
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Number
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView


class JobBoard(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        self._bridge, self._jobs = bridge, board(bridge.world)
        self.model = RowsModel(("Job", "To", "Due in", "Trip", "Costs", "Pay"), figures_from=2)
        self.view, self.pay = RowsView(self.model, "Jobs on offer"), Number(0, MOST_CREDITS, "Pay agreed")
        content = column(self.view, row(Label("Pay agreed"), self.pay, STRETCH), spacing=8, grow=self.view)
        super().__init__(window, "Job board", content, self._take, "Take it")
        self._rows = [_row(bridge.world, job, ("…", "")) for job in self._jobs]
        self.model.show(self._rows)
        self.view.selectionModel().currentRowChanged.connect(lambda: self.pay.setValue(self._chosen.pay))
        self.view.selectRow(0)
        self.pay.setValue(self._chosen.pay)
        self.task.start(self._working_out_trips())
        self.fit(720, 320)
        self.open()

    @property
    def _chosen(self) -> Job:
        return self._jobs[max(0, self.view.currentIndex().row())]

    def _working_out_trips(self) -> Iterator[None]:
        world = self._bridge.world.for_crew
        for index, job in enumerate(self._jobs):
            self._rows[index] = _row(world, job, (yield from in_steps(partial(_trip, world, job))))
            self.model.show(list(self._rows))
            yield

    def _take(self) -> None:
        self._bridge.do(take_posted_job(name=self._chosen.name, pay=self.pay.value()))


def _trip(world: World, job: Job) -> tuple[str, str]:
    """Its time and its cost, with the job's passengers aboard."""
    world = world.with_state(world.state.with_ship(jobs=(*world.ship.jobs, job)))
    with suppress(Refusal):
        found = best_of(world, Trip(destination=job.destination, options=habits(world)))
        return found.time_text, f"{quote(world, found.timetable).credits.usual:,} cr" if costs_apply(world) else ""
    return "No route", ""


def _row(world: World, job: Job, trip: tuple[str, str]) -> Row:
    to = world.chart.systems[job.destination].name
    return Row((job.name, to, duration(job.due - world.now), *trip, f"{job.pay:,} cr"))
