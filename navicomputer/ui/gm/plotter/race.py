"""Who gets there first, and where the crew can be cut off. With no other ships, it takes no room."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QEnterEvent

from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.tracks import Track, other_ships
from navicomputer.engine.story import race
from navicomputer.galaxy.pacing import in_steps
from navicomputer.ui.gm.bridge import Bridge
from navicomputer.ui.widgets.controls import Label, tooltip
from navicomputer.ui.widgets.task import Task

MOST_LINES = 3


class RaceNotes(Label):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(role="secret", wrap=True)
        self._bridge, self.task = bridge, Task(self)
        self._race_shown: object = None
        self._for_tooltip: Iterator[None] | None = None
        bridge.answered.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        world = self._bridge.planning
        state = world.state
        trip = race.crews_trip(world, self._bridge.planned()) if state.rivals or state.others else None
        later = race.leeway(world, self._bridge.planned()) if trip else Spread.of(0)
        if not self.task.follow(
            (trip, later, world.trip_basis), lambda: self._work_out(world, trip, later) if trip else iter(())
        ):
            return
        self._for_tooltip = None
        race_now = trip and (world.state.rivals, world.ship.id, trip[-1].point)
        if not trip or race_now != self._race_shown:
            self.say(None)
        self._race_shown = race_now

    def _work_out(self, world: World, trip: Track, later: Spread) -> Iterator[None]:
        """Each search for a place to cut the crew off is as much work as a plot, so those come last."""
        standings = []
        for ship in other_ships(world):
            standings.append((yield from in_steps(partial(race.standing, world, ship, trip))))
            yield
        standings.sort(key=lambda each: (each.meets.time if each.meets else float("inf"), each.lead is None))
        lines = [race.in_words(world, each, trip, None, later) for each in standings]
        if self.isHidden():
            self._show(lines)

        def cut_off(index: int) -> Iterator[None]:
            for cut in race.cutting_off(world, standings[index].ship, trip):
                if cut:
                    lines[index] = race.in_words(world, standings[index], trip, cut, later)
                yield

        def the_rest(first: int) -> Iterator[None]:
            for index in range(first, len(standings)):
                yield from cut_off(index)
                self._show(lines, finished=index + 1 == len(standings))

        for index in range(len(standings)):
            if sum(map(bool, lines[:index])) >= MOST_LINES and sum(map(bool, lines)) > MOST_LINES:
                self._for_tooltip = the_rest(index)
                break
            yield from cut_off(index)
        self._show(lines, finished=self._for_tooltip is None)

    def enterEvent(self, event: QEnterEvent) -> None:
        """The ships that only the tooltip has room for are searched when the GM points here."""
        if rest := self._for_tooltip:
            self._for_tooltip = None
            self.task.start(rest)

    def _show(self, lines: list[str], finished: bool = False) -> None:
        lines = list(filter(None, lines))
        more = ["And more: point here for all."] if len(lines) > MOST_LINES else []
        self.say("\n".join(lines[:MOST_LINES] + more))
        unfinished = [] if finished else ["Still working out who else could cut the crew off…"]
        self.setToolTip(tooltip("\n".join(lines + unfinished)))
