"""Waypoints, and what a route must avoid."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QFormLayout, QWidget

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.navigation.passing import named_areas
from navicomputer.engine.story.arrival import flown_past, passing_in_words
from navicomputer.engine.story.refuelling import plan_stop
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.selection import Avoidable
from navicomputer.refusal import Refusal, checked
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Button, Label, Line, icon
from navicomputer.ui.widgets.dialog import Dialog
from navicomputer.ui.widgets.editors import Choice
from navicomputer.ui.widgets.layout import STRETCH, column, empty, row
from navicomputer.ui.widgets.search import SystemBox


def box_for_any_system(bridge: Bridge, name: str) -> SystemBox:
    """It finds hidden systems too, and marks them."""
    return SystemBox(lambda: whole_chart(bridge.world), name, lambda: bridge.world.state.edits.hidden.systems)


def ask_for_waypoint(bridge: Bridge, window: QWidget) -> None:
    def add() -> None:
        trip, stop = bridge.planning.trip, whole_chart(bridge.world).find(box.text()).id
        bridge.plan(checked(Trip, dict(trip) | {"via": (*trip.via, stop)}))

    box, form = box_for_any_system(bridge, "Waypoint"), QFormLayout()
    form.addRow("Pass through", box)
    dialog = Dialog(window, "Add a waypoint", form, add, "Add")
    box.chosen.connect(dialog.ok.click)
    dialog.open()
    box.setFocus()


def ask_what_to_avoid(bridge: Bridge, window: QWidget) -> None:
    def add() -> None:
        trip = bridge.planning.trip
        system = box.text().strip() and whole_chart(bridge.world).find(box.text()).id
        if system and system not in chart.systems:
            raise Refusal(f"{system} is hidden, so no route passes through it.")
        named: dict[Avoidable, str] = {
            "systems": system,
            "regions": region.value(),
            "lanes": lane.value(),
            "territories": territory.value(),
        }
        if not any(named.values()):
            raise Refusal("Name a system, a region or a lane.")
        avoid = trip.avoid
        for sort, name in named.items():
            avoid = avoid.marking(sort, name, held=True) if name else avoid
        bridge.plan(trip.but(avoid=avoid))

    chart, form = bridge.planning.chart, QFormLayout()
    box = box_for_any_system(bridge, "System to avoid")
    region = Choice({None: "None"} | {each: each.value for each in Region}, "Region to avoid")
    lane = Choice(
        {None: "None"} | {name: name for name in sorted({each.name for each in chart.lanes})}, "Lane to avoid"
    )
    for title, editor in (("A system", box), ("A region", region), ("A lane", lane)):
        form.addRow(title, editor)
    names = [each.name for each in named_areas(bridge.planning)]
    territory = Choice({None: "None"} | {name: name for name in names}, "Territory to avoid")
    if names:
        form.addRow("A territory", territory)
    dialog = Dialog(window, "Keep the route out of", form, add, "Avoid")
    box.chosen.connect(dialog.ok.click)
    dialog.open()
    box.setFocus()


def _without_each(trip: Trip) -> Iterator[tuple[str, Trip]]:
    for index, stop in enumerate(trip.via):
        yield f"Via {stop}", trip.but(via=trip.via[:index] + trip.via[index + 1 :])
    for sort in get_args(Avoidable):
        for name in getattr(trip.avoid, sort):
            yield f"Avoid {name}", trip.but(avoid=trip.avoid.marking(sort, name, held=False))


class PassedBy(QWidget):
    """The deadlines and jobs at waypoints, where the ship won't stop unless the trip is broken there."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._first = bridge, ""
        self.warning = Label(wrap=True)
        hint = "The rest of the trip returns to the plotter when the ship gets there"
        self.stop = Button("", lambda: bridge.attempt(bridge.do, plan_stop(system=self._first)), "", hint)
        self.setLayout(column(self.warning, row(self.stop, STRETCH), spacing=3))
        bridge.answered.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        world = self._bridge.planning
        passed = flown_past(world, world.ship.plan) if world.ship.plan and not world.ship.voyage else []
        self.setVisible(bool(passed))
        if passed:
            self._first = passed[0].at
            self.warning.say("\n".join(f"{passing_in_words(due)}." for due in passed), "warn")
            self.stop.retitle(f"Stop at {self._first}")
            self.stop.setVisible(not self._bridge.secret_trip)


class Detours(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._lines = bridge, column(spacing=0)
        self._shown: list[str] = []
        self.setLayout(self._lines)
        self.hide()

    def show_trip(self, trip: Trip | None) -> None:
        titles = [title for title, _ in _without_each(trip)] if trip else []
        if titles != self._shown:
            self._shown = titles
            empty(self._lines)
            for index, title in enumerate(titles):
                words, remove = (
                    Line(title, "warn"),
                    Button("", partial(self._remove, index), "flat", f"Remove: {title}"),
                )
                remove.setIcon(icon("close"))
                self._lines.addLayout(row(remove, words, spacing=0, grow=words))
            self.setVisible(bool(titles))

    def _remove(self, index: int) -> None:
        self._bridge.attempt(self._bridge.plan, list(_without_each(self._bridge.planning.trip))[index][1])
