"""When the planned events that wait on the clock, or on the crew's course, will come."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from operator import attrgetter, itemgetter
from typing import NamedTuple

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.planned import Firing, PlannedEvent
from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.model.travel import Voyage
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.passing import Holds, SquaresFlown, time_at
from navicomputer.engine.navigation.tracks import (
    TOUCHING,
    OtherShip,
    comings_together,
    fix_at,
    flown_by,
    other_ships,
    track_of,
)
from navicomputer.engine.story.territories import regions_of
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.territories import territory_named

_SAME_SPOT = 1.5
"""In squares or light years. A ship that stopped this near to where an event came up is still on that passing."""
_SAME_SECONDS = 3


def next_meeting(world: World, ship: OtherShip, after: int | None = None) -> int | None:
    """After now or that time, if the crew stays where this jump ends. One that is with them must first part."""
    since = world.now if after is None else after

    def work_out() -> int | None:
        crews = world.once("crew's track", lambda: flown_by(world.state.crews_ship, world.now))
        times = map(round, comings_together(crews, track_of(world, ship, max(since, crews[-1].time)), since))
        return next((time for time in times if time > since), None)

    return world.once(("meeting", ship if isinstance(ship, Rival) else ship.id, since), work_out)


def company(world: World) -> set[str]:
    """The names of the other ships that are where the crew is."""
    return {ship.name for ship in other_ships(world.for_crew) if is_with_crew(world, ship)}


def is_with_crew(world: World, ship: OtherShip) -> bool:
    here = world.for_crew.position(world.now)
    return math.dist(here, fix_at(track_of(world, ship), world.now).point) <= TOUCHING


class Timed(NamedTuple):
    at: int
    event: PlannedEvent


def _basis(world: World) -> tuple[object, ...]:
    ship = world.state.crews_ship
    return ship.place, ship.course, ship.voyage, world.state.edits, world.base_chart


class EventIndex(NamedTuple):
    """Positions among the planned events. It outlasts their happening, so a long wait doesn't sort them for each."""

    by_id: dict[int, int]
    dated: list[tuple[int, int, int]]
    """Date, id and position, soonest first."""
    undated: list[int]


def event_index(world: World) -> EventIndex:
    planned = world.state.planned

    def work_out() -> EventIndex:
        listed = list(enumerate(planned.events))
        return EventIndex(
            {event.id: position for position, event in listed},
            sorted((event.when.date, event.id, position) for position, event in listed if event.when.date is not None),
            [position for position, event in listed if event.when.date is None],
        )

    def for_these() -> EventIndex:
        return world.following(EventIndex, (planned.ever, *map(attrgetter("when"), planned.events)), work_out)

    return world.following(event_index, (planned.events,), for_these)


def _armed_and_undated(world: World) -> list[PlannedEvent]:
    undated = map(world.state.planned.events.__getitem__, event_index(world).undated)
    return [event for event in undated if event.is_armed]


def event_times(world: World) -> Iterator[Timed]:
    """Those after now, soonest first. An event that happens once may be listed for each chance that it has."""
    state, voyage, dated = world.state, world.state.crews_ship.voyage, event_index(world).dated

    def work_out() -> list[Timed]:
        return _in_order(on_the_way(world.for_crew, voyage)) if voyage and state.planned.events else []

    # Other ships change the world many times in one action, and none of that bears on these.
    flown = world.following(event_times, (*_basis(world), state.planned, *state.territories), work_out)
    later = map(dated.__getitem__, range(bisect_right(dated, world.now, key=itemgetter(0)), len(dated)))
    by_date = (Timed(at, state.planned.events[position]) for at, _, position in later)
    times = heapq.merge(by_date, flown, key=_soonest)
    return (each for each in times if each.at > world.now and each.event.is_armed)


def meeting_times(world: World) -> list[Timed]:
    """Soonest first: those that the crew's next meeting with each other ship would set off."""
    state = world.state
    waiting = [event for event in _armed_and_undated(world) if event.when.meeting is not None]
    if not waiting:
        return []
    named = {event.when.meeting for event in waiting}
    # A ship of the hangar has to be named, or every return to it would be a meeting with "any ship".
    ships = [
        ship for ship in other_ships(world.for_crew) if ship.name in named or ("" in named and isinstance(ship, Rival))
    ]

    def work_out() -> tuple[int, list[Timed]]:
        return world.now, _in_order(_met(world, waiting, ships))

    def still_holds(kept: tuple[int, list[Timed]]) -> bool:
        since, times = kept
        return since <= world.now < (times[0].at if times else math.inf)

    basis = (*_basis(world), state.planned.delayed_until, *waiting, *ships)
    return world.following(meeting_times, basis, work_out, still_holds)[1]


def _in_order(times: Iterable[Timed]) -> list[Timed]:
    return sorted(times, key=_soonest)


def _soonest(timed: Timed) -> tuple[int, int]:
    return timed.at, timed.event.id


def _met(world: World, waiting: list[PlannedEvent], ships: list[OtherShip]) -> Iterator[Timed]:
    free = max(world.now, world.state.planned.delayed_until or world.now)
    for event in waiting:
        after, name = free if event.repeats and event.delay else world.now, event.when.meeting
        met = (ship for ship in ships if name == ship.name or (not name and isinstance(ship, Rival)))
        yield from (Timed(at, event) for at in {next_meeting(world, ship, after) for ship in met} if at is not None)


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
    track, origin = SquaresFlown(course, world.chart), course.route.origin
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

    for event in _armed_and_undated(world):
        when = event.when
        if when.into_jump is not None:
            after = max(1, when.into_jump) - planned.flown * course.resumed
            if 0 < after < voyage.arrives - voyage.departed:
                yield Timed(voyage.departed + after, event)
        elif when.passing or when.entering:
            last = planned.recent.get(event.id)
            for share in shares(when.passing, when.entering, last is not None and last.departed != voyage.departed):
                if not (last and is_again(share, last)) and (at := time_at(voyage, share)) is not None:
                    yield Timed(at, event)
