"""The deadline at the trip's end, and the chance of keeping it. With no deadline there, it takes no room."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.options import options_in_words
from navicomputer.engine.story.arrival import as_it_stands, spare_text, to_spare
from navicomputer.engine.story.deadlines import Due, due_at
from navicomputer.engine.story.punctuality import FIRST_LOOK, FLIGHTS, Trials
from navicomputer.galaxy.pacing import in_steps
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label, tooltip
from navicomputer.ui.widgets.layout import column, row
from navicomputer.ui.widgets.task import Task

_MOST_LINES = 3
_METHOD = "In time is estimated from {} flights, with their mishaps, repairs and replots. Your events are left out."


def about(chance: float | None) -> str:
    return "…" if chance is None else f"~{chance:.0%}"


def next_due(world: World, planned: Assessment) -> Due | None:
    """At its destination. If all have passed, it is the last."""
    due = due_at(world, planned.route.destination.id)
    return next((each for each in due if each.time >= world.now), due[-1] if due else None)


class InTime(QWidget):
    estimated = Signal(object)
    """The chance for each kind of route."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self.task = bridge, Task(self, gives_way=True)
        self.heading, self.laid_in, self.others = Label(wrap=True), Label(wrap=True), Label(role="dim", wrap=True)
        self.heading.setToolTip(tooltip(_METHOD.format(FLIGHTS)))
        self.best = Label(wrap=True)
        self.offer = Button("Take it", lambda: bridge.attempt(bridge.plan, self._offered), "chip")
        offer = row(self.best, self.offer, grow=self.best)
        self.setLayout(column(self.heading, self.laid_in, self.others, offer, spacing=2))
        self._trials: tuple[object, Trials] | None = None
        self._offered: Trip | None = None

    def judge(self, world: World, planned: Assessment | None) -> None:
        first = next_due(world, planned) if planned else None
        self.setVisible(bool(first))
        if not planned or not first:
            self.task.stop()
            self.estimated.emit({})
            return
        secret = first.deadline is not None and first.deadline.secret
        _, timetable = as_it_stands(world, planned)
        spare = to_spare(world, first.time, timetable)
        lines = [f"{first.name}: due by {world.moment(first.time)}"]
        if planned.timed:
            lines.append(f"Arrives {'' if spare.is_exact else 'about '}{world.moment(first.time - spare.usual)}")
        self.heading.say("\n".join(lines), "secret" if secret else "")
        # The table has one figure, which is for a new plot.
        how = "As laid in" if timetable != planned.timetable else "" if spare.is_exact else "As the dice fall"
        role = "good" if spare.least >= 0 else "bad" if spare.most < 0 else "warn"
        # Each job has a line among the costs.
        self.laid_in.say(f"{how}: {spare_text(spare)}." if how and first.deadline else None, role)
        others = [each for each in due_at(world, first.at) if each.deadline and each != first]
        rest = [f"{each.name}: {spare_text(to_spare(world, each.time, timetable))}" for each in others]
        self.others.say("\n".join(rest[:_MOST_LINES]))
        self.others.setToolTip(tooltip("\n".join(rest)))
        basis = first.time, world.trip_basis
        if not self._trials or self._trials[0] != basis:
            self._trials = basis, Trials(world, first.time)
        if self.task.follow((basis, world.trip), partial(self._work_out, world, self._trials[1])):
            self.offer.hide()
            self.best.say(None)
            self.estimated.emit(dict.fromkeys(RouteChoice))

    def _work_out(self, world: World, trials: Trials) -> Iterator[None]:
        trip, listed = world.trip, {}
        for choice in sorted(RouteChoice, key=lambda choice: choice is not trip.route):
            if trial := (yield from in_steps(partial(trials.of, trip.but(route=choice)))):
                listed[choice] = trial
            yield
        if not listed:
            self.estimated.emit({})
        for flights in (FIRST_LOOK, FLIGHTS):
            for trial in listed.values():
                yield from trials.fly(trial, flights)
                self.estimated.emit({choice: each.chance for choice, each in listed.items()})
        if best := (yield from trials.likeliest(trip)):
            self._offered = best.trip
            changed = {name: value for name, value in best.trip.options.items() if trip.options.get(name) != value}
            how = options_in_words(world, changed) or ("usual options" if best.trip.options != trip.options else "")
            words = ", ".join(filter(None, (f"{best.trip.route} route", how)))
            self.best.say(f"Likeliest in time, {about(best.chance)}: {words}")
            self.offer.show()
