"""The crew's jobs."""

from collections.abc import Callable, Sequence

from navicomputer.engine.model.supplies import Job
from navicomputer.engine.story import jobs
from navicomputer.gametime import from_now
from navicomputer.ui import theme
from navicomputer.ui.gm.commands.actions import action
from navicomputer.ui.gm.story.list_page import ListPage
from navicomputer.ui.widgets.form import ask
from navicomputer.ui.widgets.rows import Row


class JobsPage(ListPage[Job]):
    title = "Jobs"
    headings = ("Job", "Carrying", "To", "Due", "Pay")
    when_empty = "A job is cargo or passengers. The crew is paid when the ship reaches the destination in time."

    def things(self) -> Sequence[Job]:
        state = self.bridge.world.state
        return (*state.crews_ship.jobs, *state.offers)

    def row_for(self, thing: Job) -> Row:
        left = thing.due - self.bridge.world.now
        load = f"{thing.passengers:,} passenger{'s' * (thing.passengers > 1)}" if thing.passengers else "Cargo"
        cells = (thing.name, load, thing.destination, from_now(left), f"{thing.pay:,} cr")
        if thing in self.bridge.world.state.offers:
            why = "The crew takes it once they know of its destination and have room."
            return Row((f"{thing.name} (not taken yet)", *cells[1:]), why, theme.SECRET)
        return Row(cells, colour=theme.BAD if left < 0 else None)

    def add(self) -> None:
        action(self.bridge, self, jobs.take_job).run()

    def actions_on_one(self) -> dict[str, Callable[[Job], object]]:
        return {"End it…": self._end, "Plan the trip": lambda job: self.bridge.head_for(job.destination)}

    def _end(self, job: Job) -> None:
        world = self.bridge.world
        if job in world.state.offers:
            self.bridge.helm.do(jobs.end_job(name=job.name))
            return
        arrived = world.for_crew.ship.place.id == job.destination
        ask(
            self,
            jobs.end_job.title(world),
            jobs.Ending,
            lambda: world.chart,
            lambda args: self.bridge.helm.do(jobs.end_job(**dict(args))),
            {"name": job.name, "pay": job.pay * arrived},
            {"name": {each.name: each.name for each in self.things()}},
        )
