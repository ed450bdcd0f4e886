"""Each route against the deadline at its end. With no deadline there, it takes no room."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.options import options_in_words
from navicomputer.engine.story.arrival import as_it_stands, spare_text, to_spare
from navicomputer.engine.story.deadlines import Due, due_at
from navicomputer.engine.story.punctuality import FIRST_LOOK, FLIGHTS, Trial, Trials
from navicomputer.galaxy.pacing import in_steps
from navicomputer.gametime import duration
from navicomputer.ui import theme
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label, tooltip
from navicomputer.ui.widgets.layout import column
from navicomputer.ui.widgets.rows import ROW_HEIGHT, Row, RowsModel, RowsView
from navicomputer.ui.widgets.task import Task

_LIKELY, _MOST_LINES = 0.8, 3
_METHOD = "An estimate, from {:,} simulated flights with their mishaps, repairs and replots. Your events are left out."


def _about(chance: float | None) -> str:
    return "…" if chance is None else f"~{chance:.0%}"


class InTime(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self.task = bridge, Task(self, gives_way=True)
        self.heading, self.laid_in, self.others = Label(wrap=True), Label(wrap=True), Label(role="dim", wrap=True)
        self.table = RowsModel(("Route", "Arrives", "Spare", "In time"), figures_from=1)
        self.view = RowsView(self.table, "Routes against the deadline", stretch=1, widths=(54, 0, 66, 54))
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setSelectionMode(RowsView.SelectionMode.NoSelection)
        self.view.clicked.connect(self._choose)
        self.method, self.offer = Label(role="dim", wrap=True), Button("", self._take_offer)
        self.setLayout(column(self.heading, self.laid_in, self.view, self.offer, self.method, self.others, spacing=3))
        self._trials: tuple[object, Trials] | None = None
        self._listed: dict[RouteChoice, Trial] = {}
        self._offered: Trip | None = None
        bridge.answered.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        world = self._bridge.planning
        planned = self._bridge.planned() if world.state.deadlines or world.ship.jobs else None
        due = due_at(world, planned.route.destination.id) if planned else []
        self.setVisible(bool(due))
        if not planned or not due:
            self.task.stop()
            return
        first = next((each for each in due if each.time >= world.now), due[-1])
        secret = first.deadline is not None and first.deadline.secret
        self.heading.say(f"{first.name}: by {world.moment(first.time)}", "secret" if secret else "")
        _, timetable = as_it_stands(world, planned)
        self._say_the_spare(to_spare(world, first.time, timetable), timetable != planned.timetable)
        rest = [f"{d.name}: {spare_text(to_spare(world, d.time, timetable))}" for d in due if d is not first]
        self.others.say("\n".join(rest[:_MOST_LINES]))
        self.others.setToolTip(tooltip("\n".join(rest)))
        basis = first.time, world.trip_basis
        if not self._trials or self._trials[0] != basis:
            self._trials = basis, Trials(world, first.time)
        if self.task.follow((basis, world.trip), partial(self._work_out, world, first, self._trials[1])):
            self.offer.hide()
            self._show_waiting()
            self.method.say("Estimating the chance of being in time…")

    def _say_the_spare(self, spare: Spread, laid_in: bool) -> None:
        """Where the table's one figure, which is for a new plot, doesn't tell it all."""
        role = "good" if spare.least >= 0 else "bad" if spare.most < 0 else "warn"
        if laid_in:
            self.laid_in.say(f"As laid in: {spare_text(spare)}. With a new plot:", role)
        else:
            self.laid_in.say(None if spare.is_exact else f"As the dice fall: {spare_text(spare)}.", role)

    def _show_waiting(self) -> None:
        """The rows keep their room, but nothing of the last trip."""
        self.table.show([Row((choice.capitalize(), "…", "…", "…"), "", theme.DIM) for choice in self._listed])

    def _work_out(self, world: World, due: Due, trials: Trials) -> Iterator[None]:
        trip, listed = world.trip, {}
        for choice in RouteChoice:
            wanted = choice is not RouteChoice.LANES or world.chart.lanes
            if wanted and (trial := (yield from in_steps(partial(trials.of, trip.but(route=choice))))):
                listed[choice] = trial
            yield
        self._listed = listed
        self._show(world, due)
        for flights in (FIRST_LOOK, FLIGHTS):
            for choice in sorted(listed, key=lambda choice: choice is not trip.route):
                yield from trials.fly(listed[choice], flights)
                self._show(world, due)
        self.method.say(f"Estimate, from {FLIGHTS} flights a route.")
        if best := (yield from trials.likeliest(trip)):
            self._offered = best.trip
            changed = {name: value for name, value in best.trip.options.items() if trip.options.get(name) != value}
            how = options_in_words(world, changed) or ("usual options" if best.trip.options != trip.options else "")
            words = ", ".join(filter(None, (best.trip.route.capitalize(), how)))
            self.offer.retitle(f"Take the best chance: {_about(best.chance)}")
            self.method.say(f"Best chance: {words}. {self.method.text()}")
            self.offer.show()

    def _show(self, world: World, due: Due) -> None:
        self.table.show([self._row(world, due, choice, trial) for choice, trial in self._listed.items()])
        self.view.setFixedHeight(ROW_HEIGHT * len(self._listed) + self.view.horizontalHeader().sizeHint().height() + 3)

    def _row(self, world: World, due: Due, choice: RouteChoice, trial: Trial) -> Row:
        arrival, chance = world.now + trial.timetable.usual.seconds, trial.chance
        spare = to_spare(world, due.time, trial.timetable)
        times = (world.moment(arrival), duration(spare.usual))
        hint = f"If nothing goes wrong: {spare_text(spare)}.\n"
        if not trial.timed:
            times = ("unknown", "–")
        elif not spare.is_exact:
            times = (f"~{times[0]}", f"~{times[1]}")
        colour = None if chance is None else theme.GOOD if chance >= _LIKELY else theme.WARN if chance else theme.BAD
        cells = (choice.capitalize(), *times, _about(chance))
        return Row(cells, hint + _METHOD.format(len(trial.in_time)), colour, bold=choice is world.trip.route)

    def _choose(self, index: QModelIndex) -> None:
        if trip := self._bridge.planning.ship.plan:
            self._bridge.attempt(self._bridge.plan, trip.but(route=list(self._listed)[index.row()]))

    def _take_offer(self) -> None:
        self._bridge.attempt(self._bridge.plan, self._offered)
