"""The overlay of how far the ship can get in a given time, worked out in slices between frames."""

import time
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QObject, Signal

from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.reach import travel_times, trip_to
from navicomputer.gametime import duration
from navicomputer.ui.gm.map.drawing.scene import Reached
from navicomputer.ui.widgets.task import Task
from navicomputer.words import counted

_SHOW_EVERY = 0.15


class ReachOverlay(QObject):
    grew = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.limit: int | None = None
        """In seconds. None when the overlay is off."""
        self.reached: Reached | None = None
        self.task = Task(self)

    def follow(self, world: World) -> None:
        if self.limit is None or world.ship.voyage:
            self.task.stop()
            was_shown, self.reached = self.reached, None
            if was_shown:
                self.grew.emit()
            return
        reached, basis = Reached(self._caption("working…")), (self.limit, world.trip_basis, trip_to(world, ""))
        if self.task.follow(basis, partial(self._work_out, world, reached, self.limit)):
            self.reached = reached
            self.grew.emit()

    def _caption(self, result: str) -> str:
        return f"Within {duration(self.limit or 0, units=3)} of the ship, ringed: {result}"

    def _work_out(self, world: World, reached: Reached, limit: int) -> Iterator[None]:
        shown = time.perf_counter()
        for systems, seconds in travel_times(world, limit):
            if seconds is not None and seconds <= limit:
                reached.systems.update(system.id for system in systems)
                reached.squares.update(system.square for system in systems if system.square)
            if (now := time.perf_counter()) - shown > _SHOW_EVERY:
                shown = now
                self.grew.emit()
            yield
        count = len(reached.systems)
        reached.caption = self._caption(counted(count, "system"))
        self.grew.emit()
