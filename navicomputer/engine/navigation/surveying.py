"""The parts of plotting and jumping that every ruleset shares."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from navicomputer.engine.model.assessment import SAFEST_SO_FAR, Assessment
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.passing import avoided, heeding_borders
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.routes import Route, Unproven
from navicomputer.galaxy.search import direct_route
from navicomputer.galaxy.territories import crossed
from navicomputer.refusal import Refusal


def survey(world: World, trip: Trip) -> Assessment:
    """The route that the trip asks for, assessed for the ship as it is now."""
    return world.once(("survey", trip.model_dump_json()), lambda: best_of(world, trip))


def best_of(world: World, trip: Trip) -> Assessment:
    """As `survey`, but nothing is kept."""
    stops = _stops(world, trip)
    routes = _routes(world, heeding_blockades(world, trip), stops)
    if not routes:
        raise Refusal(_no_route(world, trip, stops))
    assessed = (world.ruleset.assess(world, trip, route) for route in dict.fromkeys(routes))
    best = min(assessed, key=lambda each: _rank(each, trip.route))
    if isinstance(routes, Unproven) and best.odds.mishap:
        return replace(best, unproven=True, notes=(SAFEST_SO_FAR, *best.notes))
    return best


def heeding_blockades(world: World, trip: Trip) -> Trip:
    """The trip to search routes for."""
    blockades = world.blockades
    return heeding_borders(world, trip.but(avoid=trip.avoid.plus(blockades)) if blockades.names else trip)


def as_searched(world: World, trip: Trip) -> Trip:
    """What a ruleset's search is given for that trip."""
    return _free_to_leave(heeding_blockades(world, trip), world.ship.place)


def _free_to_leave(trip: Trip, here: Place) -> Trip:
    if here.id and here.id in trip.avoid.systems:
        return trip.but(avoid=trip.avoid.marking("systems", here.id, False))
    return trip


def _routes(world: World, trip: Trip, stops: Sequence[Place]) -> Sequence[Route]:
    return world.ruleset.routes(world, _free_to_leave(trip, stops[0]), stops)


def _stops(world: World, trip: Trip) -> list[Place]:
    stops = [world.ship.place, *(world.chart.find(name).place for name in (*trip.via, trip.destination))]
    stops = [stop for index, stop in enumerate(stops) if not index or stop.id != stops[index - 1].id]
    if len(stops) == 1:
        raise Refusal(f"The ship is already at {stops[0].name}.")
    blockades = world.blockades
    for stop in stops[1:]:
        if stop.id in trip.avoid.systems:
            raise Refusal(f"The route can't both call at {stop.name} and avoid it.")
        if stop.id in blockades.systems:
            raise Refusal(f"{stop.name} is blockaded.")
        if blockades.shuns_region(stop.region):
            region = stop.region if stop.region in blockades.regions else stop.rules_region
            raise Refusal(f"{stop.name} is behind the blockade of {region}.")
    return stops


def _rank(assessment: Assessment, choice: RouteChoice) -> tuple[Any, ...]:
    odds, route = assessment.odds, assessment.route
    # Terms that the GM adds or overwrites apply to whichever route is found; they don't choose it.
    time = assessment.time.unadjusted
    safety = (odds.mishap or 0, -(odds.success or 0))
    first = (safety, time) if choice is RouteChoice.SAFEST else (time, safety)
    return assessment.obstacle is not None, *first, route.open_squares, len(route.lanes), route.squares


def _no_route(world: World, trip: Trip, stops: Sequence[Place]) -> str:
    kind = {RouteChoice.DIRECT: "direct route", RouteChoice.LANES: "chain of lanes"}.get(trip.route, "route")
    unhindered = trip.but(avoid=Avoid())
    for picks, freed, words in (
        (world.blockades, heeding_borders(world, trip), "past the blockade of"),
        (trip.avoid, unhindered, "while avoiding"),
    ):
        if picks.names and (routes := _routes(world, freed, stops)):
            borders = (each.name for each in crossed(avoided(world, trip), routes[0]) if each.name in picks.territories)
            names = [*picks.met_by(routes[0], world.chart), *borders] or picks.names
            return f"No {kind} reaches {stops[-1].name} {words} {' and '.join(names)}."
    if trip.route is RouteChoice.LANES:
        for stop in stops:
            neighbours = world.chart.by_square.get(stop.square, []) if stop.square else []
            if not any(map(world.chart.lanes_at, neighbours)):
                return f"No lane stops at or near {stop.name}, so no route keeps to the lanes."
        return f"No chain of lanes joins {stops[0].name} to {stops[-1].name}."
    return f"No {kind} reaches {stops[-1].name}."


def straight(world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
    """The direct route, unless it crosses a region or a territory that the trip avoids."""
    route = direct_route(stops, world.house.diagonal)
    ends = {stop.square for stop in stops}
    squares = (s for leg in route.legs if leg.way is Way.OPEN for s in leg.squares if s not in ends)
    return [] if any(trip.avoid.shuns_square(world.chart, square) for square in squares) else [route]
