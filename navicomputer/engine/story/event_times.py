"""When the planned events that wait on the clock, or on the crew's course, will come."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from operator import is_
from typing import NamedTuple

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.planned import Firing, PlannedEvent
from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.travel import Voyage
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.passing import Holds, Track, time_at
from navicomputer.engine.story.meetings import next_meeting, next_meeting_with_own
from navicomputer.engine.story.territories import regions_of
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.territories import territory_named

_SAME_SPOT = 1.5
"""In squares or light years. A ship that stopped this near to where an event came up is still on that passing."""
_SAME_SECONDS = 3


class Timed(NamedTuple):
    at: int
    event: PlannedEvent


class _Kept:
    """Times, for as long as what they were worked out from stays the same. Other ships change the world many times in
    one action, and none of that bears on them.
    """

    def __init__(self) -> None:
        self._basis: tuple[object, ...] = ()
        self.times: list[Timed] = []
        self.since = 0

    def holds_for(self, basis: tuple[object, ...]) -> bool:
        return len(basis) == len(self._basis) and all(map(is_, basis, self._basis))

    def keep(self, basis: tuple[object, ...], times: Iterable[Timed], now: int) -> None:
        self.times = sorted(times, key=lambda each: (each.at, each.event.id))
        self._basis, self.since = basis, now


_events, _meetings = _Kept(), _Kept()


def _basis(world: World) -> tuple[object, ...]:
    ship = world.state.crews_ship
    return ship.place, ship.course, ship.voyage, world.state.edits, world.base_chart


def event_times(world: World) -> list[Timed]:
    """Soonest first, past ones included. An event that happens once may be listed for each chance that it has."""
    voyage = world.state.crews_ship.voyage
    if not world.state.planned.events:
        return []
    if not _events.holds_for(basis := (*_basis(world), world.state.planned, *world.state.territories)):
        _events.keep(basis, [*_dated(world), *(on_the_way(world.for_crew, voyage) if voyage else ())], world.now)
    return _events.times


def meeting_times(world: World) -> list[Timed]:
    """Soonest first: those that the crew's next meeting with each other ship would set off."""
    state, now = world.state, world.now
    waiting = [event for event in state.planned.events if event.when.meeting is not None and not event.done]
    if not waiting:
        return []
    named = {event.when.meeting for event in waiting}
    own = [ship for ship in state.fleet if ship.name in named and ship.id != state.aboard]
    basis = (*_basis(world), state.planned.delayed_until, *waiting, *state.rivals, *own)
    until = _meetings.times[0].at if _meetings.times else math.inf
    if not _meetings.holds_for(basis) or not _meetings.since <= now < until:
        _meetings.keep(basis, _met(world, waiting, own), now)
    return _meetings.times


def _met(world: World, waiting: list[PlannedEvent], own: list[Ship]) -> Iterator[Timed]:
    """A ship of the hangar has to be named, or every return to it would be a meeting with "any ship"."""
    free = max(world.now, world.state.planned.delayed_until or world.now)
    for event in waiting:
        after, name = free if event.repeats and event.delay else world.now, event.when.meeting
        times = [next_meeting(world, rival, after) for rival in world.state.rivals if name in ("", rival.name)]
        times += [next_meeting_with_own(world, ship, after) for ship in own if name == ship.name]
        yield from (Timed(at, event) for at in set(times) if at is not None)


def _dated(world: World) -> Iterator[Timed]:
    return (Timed(e.when.date, e) for e in world.state.planned.events if e.when.date is not None and not e.done)


def areas(world: World) -> list[str]:
    """What can be entered: territories, the GM's own regions and the standard ones."""
    standard = Region if world.chart.kind == "grid" else ()
    return [*(each.name for each in world.state.territories), *regions_of(world), *map(str, standard)]


def within(world: World, area: str) -> Holds:
    if territory := territory_named(world.state.territories, area):
        return territory.holds
    return lambda place: area in (place.own_region, place.region, place.rules_region)


def on_the_way(world: World, voyage: Voyage) -> Iterator[Timed]:
    """Those that the acting ship's course would set off, flown as that voyage."""
    course, planned, chart = world.ship.course, world.state.planned, whole_chart(world)
    assert course
    track, origin = Track(course, world.chart), course.route.origin
    left = None if origin.id else chart.systems.get(world.ship.last_system or "")

    @cache
    def shares(passing: str | None, entering: str | None, fired: bool) -> list[float]:
        """A ship that has dropped out of hyperspace may be somewhere that it has yet to be counted as reaching."""
        counted = bool(origin.id) or fired
        if system := chart.systems.get(passing or ""):
            return track.passing(system, counted or (left is not None and left.square == system.square))
        holds = within(world, entering) if entering else None
        return track.entering(holds, counted or (left is not None and holds(left))) if holds else []

    def is_again(share: float, last: Firing) -> bool:
        if last.departed == voyage.departed:
            return share <= last.share + _SAME_SECONDS / max(1, course.seconds)
        return all(math.dist(point, last.point) <= _SAME_SPOT for point in (origin.point, course.point_at(share)))

    for event in planned.events:
        when = event.when
        if event.done:
            continue
        if when.into_jump is not None:
            after = max(1, when.into_jump) - planned.flown * course.resumed
            if 0 < after < voyage.arrives - voyage.departed:
                yield Timed(voyage.departed + after, event)
        elif when.passing or when.entering:
            last = planned.recent.get(event.id)
            for share in shares(when.passing, when.entering, last is not None and last.departed != voyage.departed):
                if not (last and is_again(share, last)) and (at := time_at(voyage, share)) is not None:
                    yield Timed(at, event)
