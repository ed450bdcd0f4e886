"""Moments in a ship's travels that shared features hook into. No ruleset knows of those features."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.state import Appointment
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play


class Occasion(Enum):
    ANY_CHANGE = auto()
    DEPARTING = auto()
    LEAVING_HYPERSPACE = auto()

    def came(self, old: Ship, new: Ship) -> bool:
        match self:
            case Occasion.ANY_CHANGE:
                return True
            case Occasion.DEPARTING:
                return new.voyage is not None and old.voyage is None
            case Occasion.LEAVING_HYPERSPACE:
                return old.voyage is not None and new.voyage is None


class Trigger(NamedTuple):
    occasion: Occasion
    react: Callable[[World, Play], None]
    """Given the world as it was before the procedure. In both, the ship whose moment it is acts."""


Forecast = Callable[[World], Iterable[Appointment]]
"""A feature's timed moments, such as passing a system: those after now, soonest first.

They are worked out afresh from the world, so they follow any change of course or plan. One goes on the agenda only as
the clock reaches it, and so comes just once.
"""


def forecast_times(forecasts: Iterable[Forecast], world: World) -> Iterator[Appointment]:
    return heapq.merge(*(forecast(world) for forecast in forecasts), key=lambda entry: entry.at)


def pull_triggers(triggers: Iterable[Trigger], before: World, play: Play) -> None:
    """As a procedure ends: for the ship that it was run for, and for each other that it changed."""
    was = {ship.id: ship for ship in before.state.fleet}
    changed = [ship.id for ship in play.world.state.others if was.get(ship.id, ship) != ship]
    for ship_id in (play.ship.id, *changed):
        with play.acting_as(ship_id):
            for trigger in triggers:
                if trigger.occasion.came(was[ship_id], play.ship):
                    trigger.react(before.for_ship(ship_id), play)
