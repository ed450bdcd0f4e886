"""The crew's trip against the other ships: who gets there first, and where the crew can be met or cut off."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.rivals import Rival
from navicomputer.engine.model.ship import Ship
from navicomputer.engine.model.state import JUMP
from navicomputer.engine.model.timetable import Spread, Timing
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.flight import course_timetable
from navicomputer.engine.navigation.tracks import (
    Fix,
    OtherShip,
    Track,
    comings_together,
    fix_at,
    flown_by,
    from_time,
    track_of,
)
from navicomputer.engine.story.arrival import as_it_stands
from navicomputer.engine.story.rival_routes import path_between, place_of
from navicomputer.engine.story.rival_words import next_arrival
from navicomputer.engine.story.rivals import pursuing
from navicomputer.galaxy.pacing import in_steps
from navicomputer.galaxy.places import Place
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal


@dataclass(frozen=True)
class Standing:
    ship: OtherShip
    """As it will fly if the crew makes this trip."""
    arrival: Fix | None
    """Wherever it is going."""
    lead: int | None
    """How long before the crew it is at their destination; negative if after, and None if it isn't going there."""
    meets: Fix | None


def crews_trip(world: World, planned: Assessment | None) -> Track | None:
    """The jump under way, or else that plan from when the ship can jump. None where the rules give the trip no time."""
    if world.ship.voyage:
        return flown_by(world.ship, world.now)
    if not planned or not planned.timed:
        return None
    way, timetable = as_it_stands(world, planned)
    return _track(world, way, timetable.usual)


def leeway(world: World, planned: Assessment | None) -> Spread:
    """How much later than by `crews_trip` the dice may make the arrival."""
    if world.ship.voyage or not planned:
        return Spread.of(0)
    seconds = as_it_stands(world, planned)[1].seconds
    return seconds.through(lambda each: each - seconds.usual)


def course_as_flown(world: World) -> Track | None:
    """As `crews_trip`, for the course that is laid in."""
    course = world.ship.course
    if course and course.timed and not world.ship.voyage:
        return _track(world, course, course_timetable(world, course).usual)
    return crews_trip(world, None)


def _track(world: World, way: Assessment | Course, timing: Timing) -> Track:
    """Any time between jumps is shared among the places on the way."""
    origin, *ahead = way.route.places
    track, pause = [Fix(world.now + timing.wait, origin.point, origin.id)], 0
    for seconds, place in zip(way.leg_seconds, ahead, strict=True):
        if pause:
            track.append(track[-1]._replace(time=track[-1].time + pause))
        track.append(Fix(track[-1].time + seconds, place.point, place.id))
        pause = timing.stopped // max(1, len(ahead) - 1)
    return track


def as_it_will_fly(world: World, rival: Rival, goal: Place, leaves: int) -> Rival:
    """A pursuer turns only as the crew jumps."""
    if not world.crew_is_aboard or world.ship.voyage:
        return rival
    return pursuing(world.with_state(world.state.but(now=leaves)), rival, goal)


def _track_ahead(world: World, ship: Ship) -> Track:
    """With a jump that it will make as soon as it is ready."""
    jumps = next((entry.at for entry in world.state.calls_ahead(ship.id) if entry.call == JUMP), None)
    if jumps is None or ship.voyage or not ship.course or not ship.course.timed:
        return flown_by(ship, world.now)
    return _track(world, ship.course, Timing(jumps - world.now, ()))


def standing(world: World, ship: OtherShip, trip: Track) -> Standing:
    if isinstance(ship, Rival):
        ship = as_it_will_fly(world, ship, place_of(world, trip[-1]), round(trip[0].time))
        track, arrival = track_of(world, ship, trip[-1].time), next_arrival(world, ship)
    else:
        track = _track_ahead(world, ship)
        arrival = track[-1] if len(track) > 1 else None
    end, there = trip[-1], arrival or fix_at(track, world.now)
    lead = round(end.time - there.time) if end.system and there.system == end.system else None
    met = next(comings_together(trip, track, world.now), None)
    return Standing(ship, arrival, lead, None if met is None else fix_at(trip, met))


def cutting_off(world: World, rival: OtherShip, trip: Track) -> Iterator[tuple[Fix, int] | None]:
    """None at each pause; then the first stop that it could reach before the crew, and by how long."""
    if not isinstance(rival, Rival):
        return
    track, leaves = track_of(world, rival), max(world.now, rival.departs)
    here, *ahead = from_time(track, leaves)
    free = ahead[0] if ahead and not here.system and ahead[0].point != here.point else here
    start = place_of(world, free)
    for stop in trip[1:]:
        if stop.system and stop.time >= free.time:
            with suppress(Refusal):
                way = partial(path_between, world, rival.orders.drive_class, start, place_of(world, stop))
                takes = (yield from in_steps(way))[-1][0]
                if (spare := round(stop.time - free.time) - takes) >= 0:
                    yield stop, spare
                    return
            yield None


def in_words(world: World, standing: Standing, trip: Track, cut: tuple[Fix, int] | None, later: Spread) -> str:
    """Empty where that ship has no bearing on the trip. `later` is the trip's leeway."""
    goal, lead, meets, said = place_of(world, trip[-1]).name, standing.lead, standing.meets, []
    crew = "the crew" if world.crew_is_aboard else world.ship.name
    if lead is not None and standing.arrival is None:
        said.append(f"is at {goal} already")
    elif lead is not None:
        leads = Spread.total(Spread.of(lead), later)
        by = leads.either_side("before", "after") if any(leads) else "with"
        said.append(f"reaches {goal} {by} {crew}")
    if meets and (lead is None or meets.time < trip[-1].time):
        place = place_of(world, meets)
        where = f"at {place.name}" if place.id else f"in {place.square or 'deep space'}"
        said.append(f"meets them {where} in {duration(round(meets.time) - world.now)}")
    if cut and not (meets and meets.time <= cut[0].time) and not (lead is not None and cut[0] == trip[-1]):
        spare = f", with {duration(cut[1])} to spare" if cut[1] else ""
        said.append(f"could cut them off at {place_of(world, cut[0]).name}{spare}")
    text = "; ".join(said) if lead is not None else "; ".join(said).replace("them", crew, 1)
    return text and f"{standing.ship.name} {text}."
