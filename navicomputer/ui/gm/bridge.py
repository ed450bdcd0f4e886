"""Joins a campaign to Qt. Every panel reads and acts through this, and hears of each change from it."""

import time
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from navicomputer.engine.actions import gm
from navicomputer.engine.assessment import Assessment
from navicomputer.engine.campaign import Campaign
from navicomputer.engine.helm import Helm
from navicomputer.engine.plotting import survey
from navicomputer.engine.reach import trip_to
from navicomputer.engine.replay import Question, Script, replay
from navicomputer.engine.requests import Request
from navicomputer.engine.state import Call, Pending
from navicomputer.engine.travel import Trip
from navicomputer.engine.world import NO_PLAN, World
from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import SavedCampaign

FRAME_MS = 33


class Bridge(QObject):
    changed = Signal()
    answered = Signal()
    """Just after a change has been painted, and once for a run of them. The side panels can wait for this."""
    ticked = Signal()
    """Each frame while the clock or a countdown runs."""
    destination_chosen = Signal()
    refused = Signal(str)
    told = Signal(str)
    """A short confirmation, such as where a file was written."""

    def __init__(
        self, campaign: SavedCampaign, parent: QObject | None = None, wall: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(parent)
        self.campaign, self.helm = campaign, Helm(campaign, wall)
        self.helm.on_change = self._announce
        self._frames = QTimer(self)
        self._frames.setInterval(FRAME_MS)
        self._frames.setTimerType(Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self.tick)
        self._afterwards = QTimer(self)
        self._afterwards.setSingleShot(True)
        self._afterwards.timeout.connect(self.answered)
        self.changed.connect(self._afterwards.start)

    @property
    def world(self) -> World:
        return self.campaign.world

    def why_no_plan(self) -> str | None:
        return None if self.world.state.plan else NO_PLAN

    def planned(self) -> Assessment | None:
        """None with no plan or no route for it, and in hyperspace."""
        plan = self.world.state.plan
        with suppress(Refusal):
            return survey(self.world, plan) if plan and not self.world.ship.voyage else None
        return None

    def preview(self, call: Call) -> tuple[Request | None, str | None]:
        """What that would ask before anything else, if it would ask; and why it would be refused, if it would."""
        try:
            first = replay(self.world, Pending(call=call), Script())
        except Refusal as refusal:
            return None, str(refusal)
        return first.exchanges[-1].request if isinstance(first, Question) and not first.alert else None, None

    def attempt(self, action: Callable[[], object]) -> bool:
        """Shows a refusal to the GM, and says whether there was none."""
        try:
            action()
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        return True

    def act(self, action: Callable[[Campaign], None]) -> bool:
        return self.attempt(lambda: self.helm.act(action))

    def do(self, call: Call) -> bool:
        return self.attempt(lambda: self.helm.do(call))

    def plan(self, trip: Trip | None) -> bool:
        return self.attempt(lambda: self.helm.do(gm.plan(trip=trip)))

    def head_for(self, system: str) -> bool:
        """Plans a new trip, keeping the kind of route, the options and what to avoid."""
        last = self.world.state.plan
        if not (last and last.destination == system) and not self.plan(trip_to(self.world, system)):
            return False
        self.destination_chosen.emit()
        return True

    def close(self) -> None:
        """Nothing may read the campaign after this, so whatever is still at work falls silent."""
        self._frames.stop()
        self.blockSignals(True)
        self.campaign.close()

    def tick(self) -> None:
        self.attempt(self.helm.tick)
        self.ticked.emit()

    def _announce(self) -> None:
        if not self.helm.running and self.helm.countdown_left is None:
            self._frames.stop()
        elif not self._frames.isActive():
            self._frames.start()
        self.changed.emit()
