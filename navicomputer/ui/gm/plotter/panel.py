"""The route plotter's panel."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QProgressBar, QWidget

from navicomputer.engine.actions import gm
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.travel import Course, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import itinerary
from navicomputer.engine.navigation.consumption import costs_apply, quote
from navicomputer.engine.story.encounters import draw_encounter
from navicomputer.engine.story.fleeing import why_no_flight
from navicomputer.engine.story.supposing import diversion, dropped_out, met_on
from navicomputer.galaxy.pacing import in_steps
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.commands.menus import run_command
from navicomputer.ui.gm.plotter import detours
from navicomputer.ui.gm.plotter.ahead import Ahead, has_something_ahead
from navicomputer.ui.gm.plotter.costs import TripCosts
from navicomputer.ui.gm.plotter.in_time import InTime
from navicomputer.ui.gm.plotter.odds import OddsPlot
from navicomputer.ui.gm.plotter.options import Options
from navicomputer.ui.gm.plotter.race import RaceNotes
from navicomputer.ui.gm.plotter.routes import Routes
from navicomputer.ui.gm.plotter.terms import Terms
from navicomputer.ui.gm.searches import SEARCHING
from navicomputer.ui.widgets.controls import ENTER, Button, Label, icon, tooltip
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, row, scrolling
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView
from navicomputer.ui.widgets.symbols import PoolView
from navicomputer.ui.widgets.task import Task
from navicomputer.words import first_few

_MOST_EVENTS = 4


class SearchProgress(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        bar = QProgressBar()
        bar.setAccessibleName(SEARCHING)
        bar.setRange(0, 0)
        bar.setFixedHeight(6)
        cancel = Button("Cancel", bridge.cancel_search, "flat")
        self.setLayout(column(row(Label(SEARCHING, "dim"), STRETCH, cancel), bar, spacing=2))
        self.hide()
        bridge.answered.connect(self._refresh)
        bridge.searches.put_off.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.setVisible(self._bridge.searching or self._bridge.searches.holding_up_an_action)


def show_itinerary(bridge: Bridge, parent: QWidget) -> None:
    def copy() -> None:
        QGuiApplication.clipboard().setText(itinerary.itinerary_text(route, times, territories))
        dialog.problem.say("Copied.", "good")

    found = bridge.planned() or bridge.world.ship.course
    assert found
    route, times = found.route, found.leg_seconds if found.timed else None
    territories = bridge.world.state.territories
    model = RowsModel(itinerary.HEADINGS if times else itinerary.HEADINGS[:3], figures_from=3)
    model.show([Row(cells) for cells in itinerary.itinerary(route, times, territories)])
    title = f"{route.origin.name} to {route.destination.name}"
    dialog = Dialog(parent, title, RowsView(model, "Itinerary"), extras=(Button("Copy as text", copy),))
    dialog.problem.say(itinerary.whose_space(territories, route), "dim")
    dialog.fit(700, 460)
    dialog.open()


class Plotter(QFrame):
    wanted = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._shown: Trip | None = None
        self.search = detours.box_for_any_system(bridge, "Destination")
        self.search.setProperty("role", "large")
        self.search.setPlaceholderText("Where to?")
        self.search.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.search.chosen.connect(self._head_for_typed)
        self.search.editingFinished.connect(self._name_the_trip)
        self.search.returnPressed.connect(self._head_for_typed)
        self.routes, self.detours, self.terms = Routes(bridge), detours.Detours(bridge), Terms(bridge)
        self.options, self.costs = Options(bridge), TripCosts(bridge)
        self.summary, self.notes = Label(role="dim", wrap=True), Label(role="dim", wrap=True)
        self.meets, self._task = Label(role="secret", wrap=True), Task(self)
        self.diverting = Label(wrap=True)
        self.race, self.in_time, self.ahead = RaceNotes(bridge), InTime(bridge), Ahead(bridge)
        self.progress, self.passed_by = SearchProgress(bridge), detours.PassedBy(bridge)
        self.pool, self.odds = PoolView(), OddsPlot()
        self.routes.estimated.connect(self.odds.show_odds)
        self.in_time.estimated.connect(self.routes.show_chances)
        self.details = Button("", self._fold, "flat", "How the time adds up, and the odds in full")
        self.change = Button("", self._change_the_course, "flat")
        self._detailed = self._changing = False
        self.drop_out = Button("Drop out here", lambda: bridge.attempt(bridge.do, gm.drop_out()))
        encounter = Button("Draw an encounter", lambda: bridge.attempt(bridge.do, draw_encounter()))
        self.aboard = boxed(row(encounter, Button("Plan an event…", self._plan)))
        self._tools = self._make_tools()
        self.buttons = {
            name: Button(name, partial(run_command, bridge, tool), "flat") for name, tool in self._tools.items()
        }
        pieces = column(
            *(self.diverting, self.routes, row(self.drop_out, STRETCH), self.progress, self.summary, self.detours),
            *(self.passed_by, self.in_time, self.costs, self.meets, self.race, row(*self.buttons.values(), spacing=0)),
            *(self.pool, self.terms, self.notes, self.odds, self.options, self.aboard),
            *(row(self.change, self.options.more, STRETCH, self.details), self.ahead),
            spacing=5,
            grow=self.ahead,
        )
        pieces.addStretch()
        self._own = scrolling(boxed(pieces))
        self._instead: QWidget | None = None
        self._column = column(self.search, self._own, margin=8, spacing=4, grow=self._own)
        self.setLayout(self._column)
        bridge.answered.connect(self._refresh)
        self._refresh()

    def commands(self) -> list[Command]:
        return [
            Command(Menu.DESTINATION, "Choose a destination", self.begin_search, "Ctrl+F"),
            Command(
                Menu.DESTINATION,
                "Clear the destination",
                lambda: self._bridge.attempt(self._bridge.plan, None),
                "",
                self._bridge.why_no_plan,
            ),
            *self._tools.values(),
            Command(Menu.MOVING, "Flee…", self._flee, "Ctrl+Shift+X", lambda: why_no_flight(self._bridge.world)),
            *self.options.commands(),
        ]

    def show_instead(self, widget: QWidget | None) -> None:
        """Puts a widget under the destination box, in place of the rest. None brings the plotter back."""
        if widget is self._instead:
            return
        (self._instead or self._own).hide()
        self._instead = widget
        if widget and self._column.indexOf(widget) < 0:
            self._column.addWidget(widget, 1)
        (widget or self._own).show()

    def begin_search(self) -> None:
        self.wanted.emit()
        self.search.setFocus()
        self.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not (self._instead or self.search.hasFocus() or self.terms.hasFocus()):
            self._bridge.destination_chosen.emit()
        else:
            super().keyPressEvent(event)

    def _make_tools(self) -> dict[str, Command]:
        bridge, travel = self._bridge, partial(Command, Menu.ROUTE)
        return {
            "Via": travel(
                "Add a waypoint…", lambda: detours.ask_for_waypoint(bridge, self), "", self._bridge.why_no_plan
            ),
            "Avoid": travel("Avoid…", lambda: detours.ask_what_to_avoid(bridge, self), "", self._bridge.why_no_plan),
            "Adjust": travel(
                "Adjust the difficulty, a bonus or the time…", self.terms.adjust, "", self.terms.objection
            ),
            "Itinerary": travel("Itinerary…", lambda: show_itinerary(bridge, self), "", self._no_route),
        }

    def _flee(self) -> None:
        from navicomputer.ui.gm.story.flee import FleeDialog

        FleeDialog(self._bridge, self.window()).open()

    def _plan(self) -> None:
        from navicomputer.ui.gm.story.event_editor import plan_event

        plan_event(self._bridge, self.window())

    def _fold(self) -> None:
        self._detailed = not self._detailed
        self._refresh()

    def _change_the_course(self) -> None:
        self._changing = not self._changing
        self._refresh()

    def _no_route(self) -> str | None:
        return None if self._bridge.planned() or self._bridge.world.ship.course else "There is no route yet."

    def _head_for_typed(self) -> None:
        if typed := self.search.text().strip():
            self._bridge.attempt(lambda: self._bridge.head_for(whole_chart(self._bridge.world).find(typed).id))
        self._name_the_trip()

    def _name_the_trip(self) -> None:
        """A name that was refused, or left half typed, mustn't stay above another trip's figures."""
        world = self._bridge.planning
        if world.ship.plan or world.ship.course:
            self.search.setText(world.ship.plan.destination if world.ship.plan else "")
            if self.search.hasFocus():
                self.search.selectAll()

    def _refresh(self) -> None:
        world, planned = self._bridge.planning, self._bridge.planned()
        plan, flying = world.ship.plan, world.ship.voyage is not None
        if plan != self._shown:
            self._shown = plan
            self.search.setText(plan.destination if plan else "")
            self.options.fill(plan.options if plan else {})
        # Once a course is laid in, what is ahead takes the place of the routes, the dice and the options.
        laid = world.ship.course
        looks_ahead = bool(laid and (flying or plan in (None, laid.trip)) and has_something_ahead(self._bridge.world))
        can_change = looks_ahead and plan is not None and not flying
        self._changing &= can_change
        looks_ahead &= not self._changing
        course = laid if flying or looks_ahead or not plan else None
        in_hand = None if course else plan
        self.ahead.offer(looks_ahead)
        self.change.setVisible(can_change)
        self.change.retitle("Show what is ahead" if self._changing else "Change the course")
        self._compare(world, in_hand)
        self.in_time.judge(world, planned)
        self.detours.show_trip(in_hand)
        self.options.offer(in_hand is not None)
        self.aboard.setVisible(flying and world.crew_is_aboard)
        self.details.setVisible(bool(planned or course))
        self.details.retitle("Hide the details" if self._detailed else "Details")
        self._describe(world, None if course else planned, course)
        for name, tool in self._tools.items():
            self.buttons[name].forbid(tool.objection())

    def _describe(self, world: World, planned: Assessment | None, course: Course | None) -> None:
        self.pool.show_pool(planned.pool if planned else None)
        self.notes.say("\n".join(planned.notes) if planned else None)
        self.odds.setVisible(planned is not None and self._detailed)
        if planned:
            needed = quote(world, planned.timetable) if costs_apply(world) else None
            costs = f": {needed.fuel.text()} fuel, {needed.credits.text()} cr" if needed else ""
            self.summary.say(f"By {planned.route.summary}{costs}")
            self.terms.show_tallies((*planned.tallies, planned.time), self._detailed)
            self.odds.show_odds(planned.odds)
            self._task.start(self._say_what_it_meets(world, planned))
        else:
            hint = "" if world.ship.plan else "Type a system's name, or click one on the map."
            # In hyperspace the box may name another trip, so the figures say whose they are.
            laid = course and f"On course for {course.route.destination.name}, by {course.route.summary}"
            self.summary.say(laid or hint)
            self.terms.show_tallies(course.tallies if course and self._detailed else (), self._detailed)
            self._task.stop()
            self.meets.say(None)

    def _compare(self, world: World, in_hand: Trip | None) -> None:
        """In hyperspace, the routes are those from where the ship would drop out."""
        trip = diversion(world)
        start = self._bridge.searches.look("diverting", partial(dropped_out, world), None) if trip else None
        self.routes.compare(start or world, trip if start else in_hand)
        when = world.moment(world.now)
        self.diverting.say(f"Diverting to {trip.destination}, if the ship drops out at\n{when}:" if trip else None)
        self.drop_out.setVisible(trip is not None)

    def _say_what_it_meets(self, world: World, planned: Assessment) -> Iterator[None]:
        met = yield from in_steps(partial(met_on, world, world.trip, planned))
        names = list(dict.fromkeys(each.name for each in met))
        if names:
            self.meets.say(f"Meets: {first_few(names, _MOST_EVENTS)}")
        else:
            waiting = world.crew_is_aboard and any(event.is_armed for event in world.state.planned.events)
            self.meets.say("Meets none of your events." if waiting else None)
        self.meets.setToolTip(tooltip("\n".join(f"{world.moment(each.at)}: {each.name}" for each in met[:30])))
