"""The route plotter's panel."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QProgressBar, QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation import itinerary
from navicomputer.engine.story.fleeing import why_no_flight
from navicomputer.refusal import checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands.command import Command, Menu
from navicomputer.ui.gm.commands.menus import run_command
from navicomputer.ui.gm.plotter import detours
from navicomputer.ui.gm.plotter.ahead import Ahead
from navicomputer.ui.gm.plotter.costs import TripCosts
from navicomputer.ui.gm.plotter.in_time import InTime
from navicomputer.ui.gm.plotter.odds import OddsPlot
from navicomputer.ui.gm.plotter.race import RaceNotes
from navicomputer.ui.gm.plotter.routes import Routes
from navicomputer.ui.gm.plotter.terms import Terms
from navicomputer.ui.gm.searches import SEARCHING
from navicomputer.ui.widgets.controls import ENTER, Button, Label, icon
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import options_of
from navicomputer.ui.widgets.form import Form
from navicomputer.ui.widgets.layout import STRETCH, boxed, column, inside, row, scrolling
from navicomputer.ui.widgets.rows import Row, RowsModel, RowsView
from navicomputer.ui.widgets.symbols import PoolView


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


class OptionsForm(Form):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge.world.ruleset.options, lambda: bridge.world.chart, pair_boxes=True)
        self._bridge = bridge
        for box in inside(self, QCheckBox):
            # A tick leaves the focus on the dice.
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.edited.connect(self._follow_the_form)

    def commands(self) -> Iterator[Command]:
        for name, field in self._bridge.world.ruleset.options.model_fields.items():
            command = partial(Command, Menu.OPTIONS, objection=self._bridge.why_no_plan)
            if field.annotation is bool:
                yield command(field.title or name, partial(self._flip, name), checked=partial(self._is, name, True))
            for index, (value, label) in enumerate(options_of(field.annotation).items()):
                run, is_chosen = partial(self._set, **{name: value}), partial(self._is, name, value)
                yield command(f"{field.title}: {label}", run, checked=is_chosen, starts_group=not index)

    def _is(self, name: str, value: object) -> bool:
        return bool(self.editors[name].read() == value)

    def _flip(self, name: str) -> None:
        self._set(**{name: not self.editors[name].read()})

    def _set(self, **changes: Any) -> None:
        world = self._bridge.planning
        options = checked(world.ruleset.options, self.values() | changes).model_dump(mode="json", exclude_defaults=True)
        if plan := world.ship.plan:
            self._bridge.plan(plan.but(options=options))

    def _follow_the_form(self) -> None:
        if not self._bridge.attempt(self._set) and (plan := self._bridge.planning.ship.plan):
            self.fill(plan.options)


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
        self.options, self.costs = OptionsForm(bridge), TripCosts(bridge)
        self.summary, self.notes = Label(wrap=True), Label(wrap=True)
        self.race, self.in_time, self.ahead = RaceNotes(bridge), InTime(bridge), Ahead(bridge)
        self.progress, self.passed_by = SearchProgress(bridge), detours.PassedBy(bridge)
        self.pool, self.odds = PoolView(), OddsPlot()
        self.routes.estimated.connect(self.odds.show_odds)
        self._tools = self._make_tools()
        self.buttons = {
            name: Button(name, partial(run_command, bridge, tool), "flat") for name, tool in self._tools.items()
        }
        details = column(
            *(self.progress, self.summary, self.passed_by, self.in_time, self.race, self.ahead, self.costs),
            *(self.detours, self.options, self.notes, self.pool, self.terms, STRETCH),
        )
        middle, tools = scrolling(boxed(details)), row(*self.buttons.values(), spacing=0)
        self._own = boxed(column(self.routes, tools, middle, self.odds, spacing=4, grow=middle))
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
        plan = world.ship.plan
        course = world.ship.course if world.ship.voyage or not plan else None
        if plan != self._shown:
            self._shown = plan
            self.search.setText(plan.destination if plan else "")
            self.options.fill(plan.options if plan else {})
        in_hand = None if course else plan
        self.routes.compare(in_hand)
        self.detours.show_trip(in_hand)
        for widget in (self.routes, self.options):
            widget.setVisible(in_hand is not None)
        self.odds.setVisible(planned is not None)
        self.pool.show_pool(planned.pool if planned else None)
        if planned:
            self.summary.say(f"By {planned.route.summary}", "dim")
            self.terms.show_tallies((planned.time, *planned.tallies))
            self.notes.say("\n".join(planned.notes))
            self.odds.show_odds(planned.odds)
        else:
            hint = "" if plan else "Type a system's name, or click one on the map."
            # In hyperspace the box may name the next trip, so the figures say whose they are.
            laid = course and f"To {course.route.destination.name}, by {course.route.summary}"
            self.summary.say(laid or hint, "dim")
            self.terms.show_tallies(course.tallies if course else ())
            self.notes.say(None)
        for name, tool in self._tools.items():
            self.buttons[name].forbid(tool.objection())
