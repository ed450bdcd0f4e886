"""Setting a deadline, and the list of them."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.deadlines import Deadline
from navicomputer.engine.model.supplies import Job
from navicomputer.engine.story import deadlines
from navicomputer.gametime import DAY, from_now
from navicomputer.refusal import Refusal, checked
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.story.list_page import ListPage
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.rows import Row


class DeadlineEditor(Dialog):
    def __init__(self, bridge: Bridge, window: QWidget, old: Deadline | None = None, due: int | None = None) -> None:
        self._bridge, self._old, plan = bridge, old, bridge.planning.ship.plan
        fresh = {"at": plan.destination if plan else "", "due": due or bridge.world.now + 7 * DAY}
        values = old.model_dump() if old else fresh
        self.form = Form(Deadline, lambda: whole_chart(bridge.world), values, only=("name", "at", "due", "secret"))
        super().__init__(window, "Edit the deadline" if old else "Set a deadline", self.form, self._save, "Save")
        self.setMinimumWidth(460)
        self.open()
        self.form.editors["name"].widget.setFocus()

    def _save(self) -> None:
        deadline = checked(Deadline, self.form.values() | {"id": self._old.id if self._old else 0})
        self._bridge.do(deadlines.save_deadline(deadline=deadline))


def _deadline(thing: Deadline | Job) -> Deadline:
    if isinstance(thing, Job):
        raise Refusal("That is a job. It is on the Jobs page.")
    return thing


class DeadlinesPage(ListPage[Deadline | Job]):
    title = "Deadlines"
    headings = ("Deadline", "At", "Due", "Standing", "The crew")
    when_empty = "A deadline is a time by which the crew has to be somewhere. The plotter judges each route by it."

    def things(self) -> Sequence[Deadline | Job]:
        state = self.bridge.world.state
        due: list[Deadline | Job] = [*state.deadlines, *state.crews_ship.jobs]
        return sorted(due, key=lambda each: each.due)

    def row_for(self, thing: Deadline | Job) -> Row:
        world = self.bridge.world
        left = thing.due - world.now
        standing = from_now(left)
        colour = theme.BAD if left < 0 else None
        if isinstance(thing, Job):
            return Row((thing.name, thing.destination, world.moment(thing.due), standing, "Their job"), colour=colour)
        if thing.reached is not None:
            standing, colour = f"Reached, {deadlines.spare_in_words(thing.due - thing.reached)}", theme.DIM
        cells = (thing.name, thing.at, world.moment(thing.due), standing, "Secret" if thing.secret else "Countdown")
        return Row(cells, colour=colour or (theme.SECRET if thing.secret else None))

    def add(self) -> None:
        DeadlineEditor(self.bridge, self)

    def actions_on_one(self) -> dict[str, Callable[[Deadline | Job], object]]:
        return {
            "Edit…": lambda thing: DeadlineEditor(self.bridge, self, _deadline(thing)),
            "Show or hide": self._flip,
            "Plan the trip": self._head_for,
            "Remove": lambda thing: self.bridge.do(deadlines.remove_deadline(id=_deadline(thing).id)),
        }

    def _flip(self, thing: Deadline | Job) -> None:
        deadline = _deadline(thing)
        self.bridge.do(deadlines.save_deadline(deadline=deadline.but(secret=not deadline.secret)))

    def _head_for(self, thing: Deadline | Job) -> None:
        if not (place := thing.destination if isinstance(thing, Job) else thing.at):
            raise Refusal("That deadline has no destination.")
        self.bridge.head_for(place)
