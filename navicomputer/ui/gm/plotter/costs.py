"""What the chosen route means for the tank and for the crew's jobs. It shows only when there is something to say."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.timetable import Spread, Timetable
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import costs_apply, fuel_left, quote, shortages
from navicomputer.engine.story import refuelling, running_costs
from navicomputer.engine.story.arrival import as_it_stands, job_outlook, to_spare
from navicomputer.engine.story.refuelling import Refuelling
from navicomputer.gametime import duration
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label
from navicomputer.ui.widgets.layout import STRETCH, column, row
from navicomputer.ui.widgets.task import Task


class TripCosts(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._task = bridge, Task(self)
        self.warning, self.stops, self.jobs = Label(wrap=True), Label(wrap=True), Label(wrap=True)
        self.refuel = Button("", lambda: bridge.attempt(bridge.do, self._first_step))
        self._first_step = running_costs.restock()
        self.setLayout(column(self.warning, self.stops, row(self.refuel, STRETCH), self.jobs, spacing=3))
        bridge.answered.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._task.stop()
        world = self._bridge.planning
        planned = self._bridge.planned() if costs_apply(world) or world.ship.jobs else None
        if planned is None:
            self.hide()
            return
        _, timetable = as_it_stands(world, planned)
        needed = quote(world, timetable) if costs_apply(world) else None
        self.warning.say("\n".join(shortages(world, timetable)) if needed else None, "bad")
        self.stops.say(None)
        self.refuel.hide()
        self._show_jobs(world, planned, timetable, needed.credits if needed else Spread.of(0))
        self.setVisible(not (self.warning.isHidden() and self.jobs.isHidden()))
        if needed and needed.fuel.usual > fuel_left(world):
            self._task.start(self._find_stops(world, world.trip, planned))

    def _show_jobs(self, world: World, planned: Assessment, timetable: Timetable, cost: Spread) -> None:
        here = [
            (job, to_spare(world, job.due, timetable))
            for job in world.ship.jobs
            if job.destination == planned.route.destination.id
        ]
        # One trip carries them all, so its cost is taken off once.
        lines = [job_outlook(job, spare, Spread.of(0) if index else cost) for index, (job, spare) in enumerate(here)]
        self.jobs.say("\n".join(lines), "warn" if any(spare.least < 0 for _, spare in here) else "good")

    def _find_stops(self, world: World, trip: Trip, planned: Assessment) -> Iterator[None]:
        found = yield from refuelling.refuelling_for(world, trip)
        if found is None:
            self.stops.say("No stops for fuel were found that would make this trip.", "dim")
            return
        self._offer(world, found)
        self._show_jobs(world, planned, found.timetable, found.quote.credits)

    def _offer(self, world: World, found: Refuelling) -> None:
        first = found.stops[0]
        fill_here = first.id == world.ship.place.id
        names = ["here" if stop is first and fill_here else f"at {stop.name}" for stop in found.stops]
        time, needed = found.timetable.seconds.text(duration), found.quote
        totals = f"{time}, {needed.fuel.text()} fuel, {needed.credits.text()} cr"
        self.stops.say(f"Refuel {', then '.join(names)}: {totals} in all.")
        if not self._bridge.secret_trip:
            self._first_step = running_costs.restock() if fill_here else refuelling.plan_stop(system=first.id)
            self.refuel.retitle(running_costs.restock_title(world) if fill_here else f"Stop at {first.name}")
            self.refuel.forbid(self._bridge.campaign.objection(self._first_step))
            self.refuel.show()
