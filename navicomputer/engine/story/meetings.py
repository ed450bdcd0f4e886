"""When the crew meets another ship: both are in one system, or one passes or overtakes the other."""

import math

from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.world import World
from navicomputer.engine.story.tracks import TOUCHING, Track, comings_together, fix_at, flown_by, track_of


def next_meeting(world: World, rival: Rival, after: int | None = None) -> int | None:
    """After now or that time, if the crew stays where this jump ends. One that is with them must first part."""

    def work_out() -> int | None:
        return _next_meeting(world, track_of(world, rival, max(since, _crews_track(world)[-1].time)), since)

    since = world.now if after is None else after
    return world.once(("meeting", rival, since), work_out)


def next_meeting_with_own(world: World, ship: Ship, after: int) -> int | None:
    """The same, for a ship of the hangar."""
    return _next_meeting(world, flown_by(ship, world.now), after)


def _crews_track(world: World) -> Track:
    return world.once("crew's track", lambda: flown_by(world.state.crews_ship, world.now))


def _next_meeting(world: World, track: Track, after: int) -> int | None:
    times = map(round, comings_together(_crews_track(world), track, after))
    return next((time for time in times if time > after), None)


def next_meetings(world: World) -> dict[str, int]:
    """By the ships' names."""
    return {each.name: time for each in world.state.rivals if (time := next_meeting(world, each)) is not None}


def company(world: World) -> set[str]:
    """The names of the other ships that are where the crew is."""
    here, state = world.for_crew.position(world.now), world.state
    own = (ship for ship in state.fleet if ship.id != state.aboard)
    near = (ship for ship in own if math.dist(here, flown_by(ship, world.now)[0].point) <= TOUCHING)
    return {rival.name for rival in state.rivals if is_with_crew(world, rival)} | {ship.name for ship in near}


def is_with_crew(world: World, rival: Rival) -> bool:
    here = world.for_crew.position(world.now)
    return math.dist(here, fix_at(track_of(world, rival), world.now).point) <= TOUCHING
