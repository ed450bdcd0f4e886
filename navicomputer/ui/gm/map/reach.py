"""The overlay of how far the ship can get in a given time, worked out in slices between frames."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QObject, Signal

from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.reach import travel_times, trip_to
from navicomputer.gametime import duration
from navicomputer.ui.gm.map.drawing.scene import Reached
from navicomputer.ui.widgets.sliced_task import SlicedTask

_SLICE, _SHOW_EVERY = 0.004, 0.15


class ReachOverlay(QObject):
    grew = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.limit: int | None = None
        """In seconds. None when the overlay is off."""
        self.reached: Reached | None = None
        self._basis: object = None
        self.task = SlicedTask(self)

    def follow(self, world: World) -> None:
        """Starts again if anything has changed that the times depend on."""
        wanted = self.limit is not None and not world.ship.voyage
        basis = wanted and (self.limit, *_times_depend_on(world))
        if basis == self._basis:
            return
        self._basis, self.reached = basis, None
        self.task.stop()
        if wanted:
            self.reached = Reached(self._caption("working…"))
            self.task.start(self._slices(world, self.reached, self.limit or 0))
        self.grew.emit()

    def _caption(self, result: str) -> str:
        return f"Within {duration(self.limit or 0, units=3)} of the ship, ringed: {result}"

    def _slices(self, world: World, reached: Reached, limit: int) -> Iterator[None]:
        began = shown = time.perf_counter()
        for systems, seconds in travel_times(world, limit):
            if seconds is not None and seconds <= limit:
                reached.systems.update(system.id for system in systems)
                reached.squares.update(system.square for system in systems if system.square)
            if (now := time.perf_counter()) - began > _SLICE:
                if now - shown > _SHOW_EVERY:
                    shown = now
                    self.grew.emit()
                yield
                began = time.perf_counter()
        count = len(reached.systems)
        reached.caption = self._caption(f"{count:,} system{'s' * (count != 1)}")
        self.grew.emit()


def _times_depend_on(world: World) -> tuple[object, ...]:
    state = world.state
    return (
        world.chart,
        world.blockades,
        state.ship.but(course=None),
        state.house_rules,
        state.now,
        trip_to(world, ""),
    )
