"""Chooses what the right column shows. It follows the helm's next step, until the GM asks for the other side."""

from collections.abc import Callable, Sequence
from functools import cached_property

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from navicomputer.engine.procedures.playable import rules_of
from navicomputer.engine.story import jobs, running_costs
from navicomputer.engine.story.supposing import diversion
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.gm.commands import actions
from navicomputer.ui.gm.commands.command import Command
from navicomputer.ui.gm.helm.prompt import Plotting
from navicomputer.ui.gm.helm.steps import Countdown, CourseLaid, PlotFailed, SecretTrip
from navicomputer.ui.gm.helm.strip import HelmStrip
from navicomputer.ui.gm.now.place import PlacePane
from navicomputer.ui.gm.now.scene import ScenePane
from navicomputer.ui.gm.plotter.panel import Plotter
from navicomputer.ui.widgets.controls import Button
from navicomputer.ui.widgets.layout import STRETCH, row

_ROUTE_STEPS = (Plotting, CourseLaid, PlotFailed, SecretTrip, Countdown)


class RightColumn(QWidget):
    """As a widget it is the switch in the column's title."""

    scene_began = Signal()
    titled = Signal(str)

    def __init__(
        self, bridge: Bridge, strip: HelmStrip, plotter: Plotter, commands: Callable[[], Sequence[Command]]
    ) -> None:
        super().__init__()
        self._bridge, self._strip, self._plotter, self._commands = bridge, strip, plotter, commands
        self._routing, self._switched = bridge.world.ship.plan is not None, False
        self._moment: object = None
        self.switch = Button("", self._switch, "flat")
        self.setLayout(row(STRETCH, self.switch))
        bridge.answered.connect(self.refresh)
        bridge.destination_chosen.connect(self._show_new_route)

    @cached_property
    def place(self) -> PlacePane:
        offered = {
            "Dock": self._action("dock"),
            "Deliver…": self._action("deliver"),
            "Restock…": actions.action(self._bridge, self, running_costs.buy_supplies),
            "Repair…": self._command("Repairs…"),
            "Job board…": self._command("Job board…"),
            "Take a job…": self._action("take_job"),
            "Pay…": actions.action(self._bridge, self, jobs.pay_or_receive),
            "Wait…": self._action("wait"),
        }
        return PlacePane(self._bridge, {caption: each for caption, each in offered.items() if each})

    @cached_property
    def scene(self) -> ScenePane:
        offered = {
            # Rules with no attack of their own have the GM pick the damage.
            "Hit…": self._action("take_hit") or self._command("Damage or mend a system"),
            "Check…": self._action("call_for_check"),
            "Pay…": actions.action(self._bridge, self, jobs.pay_or_receive),
            "Flee…": self._command("Flee…"),
        }
        return ScenePane(self._bridge, {caption: each for caption, each in offered.items() if each})

    def refresh(self) -> None:
        world = self._bridge.world
        if not self._bridge.campaign.question:
            self._routing = isinstance(self._strip.step, _ROUTE_STEPS)
        in_scene = bool(world.state.scenes) and world.crew_is_aboard and not world.in_void
        flying = world.ship.voyage is not None
        if (moment := (self._routing, in_scene, flying, world.ship.id)) != self._moment:
            self._moment, self._switched = moment, False
            if in_scene and not self._routing:
                self.scene_began.emit()
        has_route = bool(flying or self._bridge.planning.ship.plan or world.ship.course)
        has_pane = in_scene or not flying
        shows_route = not has_pane or (has_route and self._routing != self._switched)
        pane = None if shows_route else self.scene if in_scene else self.place
        if pane:
            pane.refresh()
        self._plotter.show_instead(pane)
        if pane:
            self.titled.emit("THIS SCENE" if in_scene else "THIS PLACE")
        else:
            self.titled.emit("IN HYPERSPACE" if flying else "ROUTE PLOTTER")
        self.switch.retitle("Show the route" if pane else "Show the scene" if in_scene else "Show this place")
        self.switch.setVisible(has_route and has_pane)

    def _switch(self) -> None:
        self._switched = not self._switched
        self.refresh()

    def _show_new_route(self) -> None:
        """A destination that is typed in flight changes no step, and its route is wanted all the same."""
        self._switched = False
        self.refresh()
        if not self._routing and diversion(self._bridge.planning):
            self._switch()

    def _action(self, procedure_id: str) -> Command | None:
        listed = (each for each in rules_of(self._bridge.world).actions if each.id == procedure_id)
        return next((actions.action(self._bridge, self, each) for each in listed), None)

    def _command(self, title: str) -> Command | None:
        return next((each for each in self._commands() if each.title == title), None)
