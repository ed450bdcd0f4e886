"""The stops that make a trip which is past the ship's range, and breaking a trip at a stop."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.fields import SystemName
from navicomputer.engine.model.supplies import Onward, Supplies
from navicomputer.engine.model.timetable import Spread, Timetable, Timing
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import LEAST_FUEL, Quote, figures, fuel_left, quote
from navicomputer.engine.navigation.options import Lasts, marked, without
from navicomputer.engine.navigation.ports import Service, fuel_ports_near, offers
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.story.deadlines import due_at
from navicomputer.engine.story.running_costs import change_supplies
from navicomputer.frozen import Frozen
from navicomputer.galaxy.pacing import in_steps
from navicomputer.galaxy.places import System
from navicomputer.galaxy.routes import locate
from navicomputer.refusal import Refusal

MOST_STOPS = 20
_SHARES_OF_RANGE = (1.0, 0.85, 0.7, 0.5, 0.3, 0.1)
"""Where a stop is looked for. Under some rules a part of a route takes more than its share of the time."""
_PORTS_TRIED = 2


class Refuelling(NamedTuple):
    stops: tuple[System, ...]
    """The ship's own system comes first, if it has to fill up before it leaves."""
    timetable: Timetable
    quote: Quote


class Stop(Frozen):
    system: SystemName


def refuelling_for(world: World, trip: Trip) -> Generator[None, None, Refuelling | None]:
    """Each stop is about as far on as the tank allows. None if no stops are found."""
    stops: list[System] = []
    flown: list[tuple[Timetable, Quote]] = []
    rest = yield from in_steps(partial(survey, world, trip))
    here = world.system
    if here and offers(world, here, Service.FUEL) and fuel_left(world) < figures(world).fuel_capacity:
        stops, world = [here], _filled_up_at(world, here)
    while _fuel(world, rest) > fuel_left(world):
        found = None if len(stops) >= MOST_STOPS else (yield from _next_stop(world, trip, rest, stops))
        if found is None:
            return None
        stop, stage, trip, rest = found
        stops.append(stop)
        flown.append((stage.timetable, quote(world, stage.timetable)))
        world = _filled_up_at(world, stop)
    flown.append((rest.timetable, quote(world, rest.timetable)))
    timetables, quotes = zip(*flown, strict=True)
    whole = Timetable(*map(_one_after_another, zip(*timetables, strict=True)))
    return Refuelling(tuple(stops), whole, Quote(*(Spread.total(*each) for each in zip(*quotes, strict=True))))


def _fuel(world: World, assessment: Assessment) -> int:
    return quote(world, assessment.timetable).fuel.usual


def _one_after_another(stages: tuple[Timing, ...]) -> Timing:
    jumps = tuple(seconds for stage in stages for seconds in stage.jumps)
    return stages[0]._replace(jumps=jumps, stopped=sum(each.wait + each.stopped for each in stages) - stages[0].wait)


def _filled_up_at(world: World, system: System) -> World:
    state = world.state.with_ship(place=system.place, course=None, position_known=True, supplies=Supplies())
    return world.with_state(state)


def _next_stop(
    world: World, trip: Trip, whole: Assessment, passed: list[System]
) -> Generator[None, None, tuple[System, Assessment, Trip, Assessment] | None]:
    """With the stage that reaches it, and the trip from there with its route."""
    tried = {world.ship.place.id, whole.route.destination.id, *(stop.id for stop in passed)}
    for system in _candidates(world, whole) if fuel_left(world) >= LEAST_FUEL else ():
        if system.id in tried:
            continue
        tried.add(system.id)
        first, onward = _broken_at(world, trip, whole, system)
        with suppress(Refusal):
            yield
            stage = yield from in_steps(partial(survey, world, first))
            if stage.obstacle or _fuel(world, stage) > fuel_left(world):
                continue
            yield
            rest = yield from in_steps(partial(survey, _filled_up_at(world, system), onward))
            if rest.time.unadjusted < whole.time.unadjusted or fuel_left(world) < figures(world).fuel_capacity:
                return system, stage, onward, rest
    return None


def _candidates(world: World, whole: Assessment) -> Iterator[System]:
    """Farthest first: for each stretch, the ports on the route and then those beside it."""
    route, seconds = whole.route, whole.leg_seconds
    reach = sum(seconds) * (fuel_left(world) - 1) / max(1, _fuel(world, whole) - 1)
    on_route = [
        (at, system)
        for at, place in zip(accumulate(seconds), route.places[1:], strict=True)
        if (system := world.chart.systems.get(place.id or ""))
        and not system.classified
        and offers(world, system, Service.FUEL)
    ]
    for share in _SHARES_OF_RANGE:
        yield from [system for at, system in on_route if reach * share / 2 <= at <= reach * share + 1][:-3:-1]
        index, along = locate(seconds, reach * share)
        yield from islice(fuel_ports_near(world, route.legs[index].point_at(along)), _PORTS_TRIED)


def _broken_at(world: World, trip: Trip, whole: Assessment, stop: System) -> tuple[Trip, Trip]:
    """The trip to the stop, and the one from it. Each keeps the waypoints on its own side."""
    places, options = whole.route.places, world.ruleset.options
    nearest = min(range(len(places)), key=lambda index: stop.distance_to(places[index]))
    behind = {place.id for place in places[: nearest + 1]}
    early = tuple(name for name in trip.via if world.chart.find(name).id in behind)
    trip = trip.but(adjustments={key: each for key, each in trip.adjustments.items() if key != "time"})
    first = without(trip, marked(options, Lasts.ROUTE)).but(
        destination=stop.id, via=tuple(name for name in early if name != stop.id)
    )
    later = tuple(name for name in trip.via if name not in early)
    return first, without(trip, marked(options, Lasts.JUMP)).but(via=later)


@procedure("plan_refuelling", "Plan a stop on the way")
def plan_stop(play: Play, args: Stop) -> None:
    world = play.world
    stop = world.chart.find(args.system)
    first, rest = _broken_at(world, world.trip, survey(world, world.trip), stop)
    # A stage that is broken again still leads on to the trip's true end.
    if earlier := world.ship.supplies.onward:
        owed = (earlier.stop,) if due_at(world, earlier.stop) else ()
        rest = earlier.trip.but(via=(*rest.via, *owed, *earlier.trip.via))
    play.set_ship(plan=first)
    change_supplies(play, onward=Onward(stop=stop.id, trip=rest))


def carry_on(before: World, play: Play) -> None:
    """At the stop, the rest of the trip comes back into the plotter. Any other plan ends it."""
    ship = play.ship
    onward = ship.supplies.onward
    if onward is None or (ship.plan and ship.plan.destination == onward.stop and ship.place.id != onward.stop):
        return
    change_supplies(play, onward=None)
    arrived = ship.place.id == onward.stop and not ship.voyage and onward.trip.destination in play.world.chart.systems
    if arrived and (ship.plan is None or ship.plan.destination == onward.stop):
        play.set_ship(plan=onward.trip)


PROCEDURES = (plan_stop,)
