"""One window for all that the GM has prepared, with a page for each kind of thing."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from navicomputer.engine.model.supplies import Job
from navicomputer.engine.story import jobs
from navicomputer.gametime import from_now
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.actions import action
from navicomputer.ui.gm.story.deadlines import DeadlinesPage
from navicomputer.ui.gm.story.encounters import EncountersPage
from navicomputer.ui.gm.story.list_page import ListPage
from navicomputer.ui.gm.story.rivals import RivalsPage
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import ask
from navicomputer.ui.widgets.layout import boxed, column
from navicomputer.ui.widgets.rows import Row
from navicomputer.words import counted


class JobsPage(ListPage[Job]):
    title = "Jobs"
    headings = ("Job", "Carrying", "To", "Due", "Pay")
    when_empty = "A job is cargo or passengers. The crew is paid when the ship reaches the destination in time."

    def things(self) -> Sequence[Job]:
        state = self.bridge.world.state
        return (*state.crews_ship.jobs, *state.offers)

    def row_for(self, thing: Job) -> Row:
        left = thing.due - self.bridge.world.now
        load = counted(thing.passengers, "passenger") if thing.passengers else "Cargo"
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
            self.bridge.do(jobs.end_job(name=job.name))
            return
        arrived = world.for_crew.ship.place.id == job.destination
        ask(
            self,
            jobs.end_job.title(world),
            jobs.Ending,
            lambda: world.chart,
            lambda args: self.bridge.do(jobs.end_job(**dict(args))),
            {"name": job.name, "pay": job.pay * arrived},
            {"name": {each.name: each.name for each in self.things()}},
        )


PAGES: tuple[type[ListPage[Any]], ...] = (
    EncountersPage,
    DeadlinesPage,
    JobsPage,
    RivalsPage,
)


class StoryWindow(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, first: str = "") -> None:
        self._bridge, self._pages, tabs = bridge, dict[str, ListPage[Any]](), QTabWidget()
        self._places = {page.title: column() for page in PAGES}
        for title, place in self._places.items():
            tabs.addTab(boxed(place), title)
        super().__init__(window, "Story", tabs)
        titles = list(self._places)
        tabs.setCurrentIndex(titles.index(first) if first else 0)
        tabs.currentChanged.connect(lambda index: self.page(titles[index]))
        self.page(first or titles[0])
        bridge.refused.connect(self._show_refusal)
        self.fit(820, 460)

    def page(self, title: str) -> ListPage[Any]:
        """Made when first wanted, so that the window opens quickly."""
        if title not in self._pages:
            self._pages[title] = next(page for page in PAGES if page.title == title)(self._bridge)
            self._places[title].addWidget(self._pages[title])
            self._pages[title].show()
        return self._pages[title]

    def _show_refusal(self, reason: str) -> None:
        self.problem.say(reason, "bad")
