"""Joins a campaign to Qt. Every panel reads and acts through this, and hears of each change from it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, ParamSpec

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog

from navicomputer.engine.actions import gm
from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.state import PLOT, Call, Pending
from navicomputer.engine.model.terms import Adjustment
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import NO_PLAN, World
from navicomputer.engine.navigation.reach import trip_to
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.procedures.replay import Question, Script, replay
from navicomputer.engine.procedures.requests import Request
from navicomputer.engine.session import unrevealed
from navicomputer.engine.session.campaign import Campaign
from navicomputer.galaxy.pacing import Search, promptly
from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import SavedCampaign
from navicomputer.table.pace import Action
from navicomputer.table.table import Table
from navicomputer.ui.gm.searches import SEARCHING, Searches
from navicomputer.ui.style import application

FRAME_MS = 33
P = ParamSpec("P")


def _plan_and_course(world: World) -> object:
    course = world.ship.course
    return world.ship.id, world.ship.plan, course and (course.trip, course.plotted_at)


class Bridge(QObject):
    changed = Signal()
    answered = Signal()
    """Just after a change has been painted, and once for a run of them. The side panels can wait for this."""
    ticked = Signal()
    """Each frame while the clock or a countdown runs."""
    destination_chosen = Signal()
    reveal_needed = Signal()
    """The GM wants to plot a trip that calls at a hidden system."""
    refused = Signal(str)
    told = Signal(str)
    """A short confirmation, such as where a file was written."""

    def __init__(
        self, campaign: SavedCampaign, parent: QObject | None = None, wall: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(parent)
        self.campaign, self.table = campaign, Table(campaign, wall)
        self.pace = self.table.pace
        self.table.on_change, self.table.tell_gm = self._announce, self.told.emit
        self._changes: int | None = None
        """How many there have been in the action that is under way."""
        self.secret_trip: Trip | None = None
        """A trip to or by way of a hidden system. It takes the plan's place on the GM screen, and is not saved."""
        self._supposed = self._supposed_from = campaign.world
        self._failure_dismissed_in: World | None = None
        self._frames = QTimer(self)
        self._frames.setInterval(FRAME_MS)
        self._frames.setTimerType(Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.tick)
        self._afterwards = QTimer(self)
        self._afterwards.setSingleShot(True)
        self._afterwards.timeout.connect(self.answered)
        self.changed.connect(self._afterwards.start)
        self.searches = Searches(self)
        self.searches.found.connect(self.changed)
        self.searches.due.connect(self.attempt)
        self._searching_for = _plan_and_course(campaign.world)

    @property
    def world(self) -> World:
        return self.campaign.world

    @property
    def planning(self) -> World:
        """The world whose plan the GM is looking at. Nothing for the players may be drawn from it."""
        return self._supposed if self.secret_trip else self.world

    def why_no_plan(self) -> str | None:
        return None if self.planning.ship.plan else NO_PLAN

    def planned(self) -> Assessment | None:
        """None with no plan or no route for it, in hyperspace, and while its route is being searched for."""
        return self.searches.look("plan", self._survey, None)

    @property
    def searching(self) -> bool:
        """For the plan's route. `changed` follows when it has been found."""
        return self.searches.look("plan", self._survey, SEARCHING) is SEARCHING

    def _survey(self) -> Assessment | None:
        world = self.planning
        with suppress(Refusal):
            return survey(world, world.ship.plan) if world.ship.plan and not world.ship.voyage else None
        return None

    def cancel_search(self) -> None:
        """Gives up the action that waits for a search or, if none does, the trip."""
        if self.searches.holding_up_an_action:
            self.searches.drop_actions()
            self.changed.emit()
        else:
            self.plan(None)

    def once_planned(self, action: Callable[[], object]) -> None:
        """Runs it now, or as soon as the plan's route has been found."""

        def if_found() -> None:
            promptly(self._survey, [])
            action()

        self.searches.run("plot", if_found)

    def preview(self, call: Call) -> tuple[Request | None, str | None]:
        """What that would ask before anything else, if it would ask; and why it would be refused, if it would."""
        return self.searches.look(call.procedure, partial(self._preview, call), (None, None))

    def objection(self, call: Call) -> str | None:
        """None too while a search has yet to tell."""
        return self.searches.look(call.procedure, partial(self.campaign.objection, call), None)

    def _preview(self, call: Call) -> tuple[Request | None, str | None]:
        try:
            first = replay(self.planning if call == PLOT else self.world, Pending(call=call), Script())
        except Refusal as refusal:
            return None, str(refusal)
        return first.exchanges[-1].request if isinstance(first, Question) and not first.alert else None, None

    def attempt(self, action: Callable[P, object], *args: P.args, **named: P.kwargs) -> bool:
        """Shows a refusal to the GM, and says whether there was none."""
        try:
            with self._as_one_change():
                action(*args, **named)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def do(self, action: Action) -> None:
        """The one way to change the campaign. It raises a refusal, and goes on by itself after any long search."""
        met: list[Search[Any]] = []

        def unless_slow(campaign: Campaign) -> None:
            promptly(partial(campaign.do, action) if isinstance(action, Call) else partial(action, campaign), met)

        def run() -> None:
            with self._as_one_change():
                self.pace.do(unless_slow)

        self.searches.run(action.model_dump_json() if isinstance(action, Call) else repr(action), run)

    @contextmanager
    def _as_one_change(self) -> Iterator[None]:
        """An action and the time that it takes are two changes, which the panels needn't follow one by one."""
        outer, self._changes = self._changes, self._changes or 0
        try:
            yield
        finally:
            if outer is None:
                changes, self._changes = self._changes, None
                if changes:
                    self._announce()

    def plan(self, trip: Trip | None) -> None:
        """Clearing a secret trip leaves the campaign's own plan as it was."""
        secret, self.secret_trip = self.secret_trip, None
        try:
            if trip and unrevealed.hidden_stops(self.world, trip):
                self._suppose(trip)
            elif trip or not secret:
                self.do(gm.plan(trip=trip))
                return
        except Refusal:
            self.secret_trip = secret
            self.changed.emit()
            raise
        self._announce()

    def adjust(self, key: str, adjustment: Adjustment) -> None:
        call = gm.adjust(key=key, adjustment=adjustment)
        if self.secret_trip is None:
            self.do(call)
            return
        outcome = replay(self.planning, Pending(call=call), Script())
        assert not isinstance(outcome, Question)
        self.plan(outcome.world.ship.plan)

    def why_no_plot(self) -> str | None:
        if self.secret_trip and not self.campaign.question:
            return self.preview(PLOT)[1]
        return self.objection(PLOT)

    def plot(self) -> None:
        if self.secret_trip and unrevealed.hidden_stops(self.world, self.secret_trip):
            self.reveal_needed.emit()
        else:
            self.reveal_and_plot()

    @property
    def plot_failed(self) -> bool:
        """The last action was a plot that gave no course, and the GM has yet to dismiss that."""
        ship, just_plotted = self.world.ship, self.campaign.latest_call == PLOT
        return bool(just_plotted and ship.plan and not ship.course and self.world is not self._failure_dismissed_in)

    def dismiss_failed_plot(self) -> None:
        self._failure_dismissed_in = self.world
        self.changed.emit()

    def reveal_and_plot(self) -> None:
        def plot(campaign: Campaign) -> None:
            if trip := self.secret_trip:
                if reason := self.why_no_plot():
                    raise Refusal(reason)
                unrevealed.reveal_and_plan(campaign, trip)
                self.secret_trip = None
            campaign.do(PLOT)

        self.once_planned(partial(self.do, plot))

    def head_for(self, system: str) -> bool:
        """Plans a new trip, keeping the kind of route, the options and what to avoid."""
        last = self.planning.ship.plan
        if not self.attempt(self.plan, last if last and last.destination == system else trip_to(self.planning, system)):
            return False
        self.destination_chosen.emit()
        return True

    def close(self) -> None:
        """Nothing may read the campaign after this, so whatever is still at work falls silent."""
        self._run_frames(False)
        self.searches.task.stop()
        self.blockSignals(True)
        self.campaign.close()

    def tick(self) -> None:
        self.attempt(self.pace.tick)
        self.ticked.emit()

    def _run_frames(self, wanted: bool) -> None:
        if wanted and not self._frames.isActive():
            self._frames.start()
            application().installEventFilter(self)
        elif not wanted and self._frames.isActive():
            self._frames.stop()
            application().removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The ship must not fly on under a dialog."""
        if event.type() is QEvent.Type.Show and isinstance(watched, QDialog):
            self.attempt(self.pace.hold)
        return False

    def _follow_secret_trip(self) -> None:
        """It gives way when the crew's own plans change, or its stops leave the chart."""
        trip, before, now = self.secret_trip, self._supposed_from, self.world
        if trip is None or now is before:
            return
        self.secret_trip = None
        if _plan_and_course(now) == _plan_and_course(before):
            with suppress(Refusal):
                self._suppose(trip)

    def _suppose(self, trip: Trip) -> None:
        self._supposed = unrevealed.supposing(self.world, trip)
        self._supposed_from, self.secret_trip = self.world, trip

    def _follow_searches(self) -> None:
        self.searches.forget_all()
        before, self._searching_for = self._searching_for, _plan_and_course(self.planning)
        if before != self._searching_for and self.searches.holding_up_an_action:
            self.searches.drop_actions()
            self.told.emit("The trip has changed, so the action that was waiting for a route is cancelled.")

    def _announce(self) -> None:
        if self._changes is not None:
            self._changes += 1
            return
        self._follow_secret_trip()
        self._follow_searches()
        self._run_frames(self.pace.running or self.pace.countdown_left is not None)
        self.changed.emit()
