"""The route that a rival flies: the best one for a plain, sound ship of its class with good data."""

from functools import lru_cache
from itertools import accumulate

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.planned import Planned
from navicomputer.engine.model.rivals import Turning
from navicomputer.engine.model.ship import FIRST_DATA_AGE, Ship
from navicomputer.engine.model.travel import Trip, shared_out
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import surveying
from navicomputer.engine.navigation.tracks import Fix
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.search import direct_route
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.refusal import Refusal


def place_of(world: World, fix: Fix) -> Place:
    system = world.chart.systems.get(fix.system or "") or (fix.system and whole_chart(world).systems.get(fix.system))
    return system.place if system else world.chart.deep_space(*fix.point)


def turning(seconds: float, place: Place) -> Turning:
    return round(seconds), round(place.x, 5), round(place.y, 5), round(place.z, 5), place.id


def path_between(world: World, drive_class: float, start: Place, goal: Place, at: int = 0) -> list[Turning]:
    """With its times counted on from `at`."""
    if start.whereabouts == goal.whereabouts:
        return [turning(at, start)]
    trial = trial_world(world, drive_class, start, goal)
    best = surveying.best_of(trial, Trip(destination=goal.id)) if goal.id else _to_deep_space(trial, goal)
    reach = trial.ruleset.jump_range(trial)
    if reach and max(leg.start.distance_to(leg.end) for leg in best.route.legs) > reach + 1e-9:
        raise Refusal(f"No chain of jumps within a range of {reach:g} reaches {goal.name}.")
    if not best.timed:
        raise Refusal(best.obstacle or f"These rules give no time for a trip to {goal.name}.")
    legs = best.leg_seconds
    if world.ruleset.trial_ship(drive_class, None) == world.ruleset.trial_ship(1, None):
        # Under rules with no classes, the class is how many times as long it takes as their usual drive.
        legs = shared_out(max(1, round(sum(legs) * drive_class)), list(legs))
    places = (*best.route.places[:-1], goal)
    return [turning(time, place) for time, place in zip(accumulate(legs, initial=at), places, strict=True)]


@lru_cache(maxsize=1)
def _nearest(chart: Chart, goal: Place) -> str:
    """Every pursuer asks for the same place."""
    return min(chart.systems.values(), key=goal.distance_to).id


def _to_deep_space(trial: World, goal: Place) -> Assessment:
    """A trip names a system, so the nearest stands in for it."""
    trip = Trip(destination=_nearest(trial.chart, goal))
    stops = (trial.ship.place, goal)
    found = trial.ruleset.routes(trial, surveying.heeding_blockades(trial, trip), stops)
    routes = [route for route in found if route.destination == goal] or [direct_route(stops, trial.house.diagonal)]
    return min((trial.ruleset.assess(trial, trip, route) for route in routes), key=lambda each: each.time.total)


def trial_world(world: World, drive_class: float, start: Place, goal: Place) -> World:
    state, ruleset = world.state, world.ruleset
    data = [record.but(dated=record.dated + world.now) for record in ruleset.first_data(FIRST_DATA_AGE)]
    if goal.id:
        # Data for any route may leave out a system that is off the record.
        data += [record.but(ends=(start.id or goal.id, goal.id)) for record in data]
    ship = Ship.built_to(ruleset.trial_ship(drive_class, None), place=start, last_system=start.id, data=tuple(data))
    state = state.but(ship=ship, others=(), aboard=ship.id, agenda=(), pending=None, planned=Planned())
    if {start.id, goal.id} & set(state.edits.hidden.systems):
        state = state.but(edits=state.edits.but(hidden=ChartSelection()))
    return world.with_state(state)
