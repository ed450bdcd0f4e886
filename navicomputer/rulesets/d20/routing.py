"""Finding the fastest and the safest route."""

from collections import Counter
from collections.abc import Hashable
from functools import cache, partial

from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.rulekit import square_hours
from navicomputer.engine.rulekit.exposure import DailyRisk, Day, Exposure, Prospects
from navicomputer.engine.rulekit.routers import Router, Stops, lanes_only
from navicomputer.galaxy.pacing import Searching
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.routes import Route, Unproven
from navicomputer.galaxy.search import SearchBound, direct_route, find_routes
from navicomputer.refusal import Refusal
from navicomputer.rulesets.d20 import astrogation, risk
from navicomputer.rulesets.d20.sheet import Options, Rules

PATIENCE = 5000
"""About a second's search. The ways to time a tour of many waypoints against the days are all but endless."""


def _search(world: World, trip: Trip, stops: Stops) -> Searching[list[Route]]:
    rules = world.rules(Rules)
    move_costs = square_hours.move_costs(world.chart, rules, lanes_only(trip))
    rating, resting = astrogation.drive_to_plot_for(world).rating, trip.read(Options).rest

    @cache
    def mishap_on(day: Day, shortfall: int) -> float:
        return float(risk.chance_of_mishap(rules, [day], Counter([shortfall])))

    measure = DailyRisk(Exposure(), rules.shelters, partial(risk.strain_on, resting=resting), mishap_on, rating)
    fastest = yield from find_routes(world.chart, stops, move_costs, trip.avoid, measure)
    if trip.route is not RouteChoice.SAFEST or not fastest:
        return fastest
    trip = trip.but(adjustments={key: each for key, each in trip.adjustments.items() if key != "time"})
    off_them = astrogation.shortfalls(world, trip, direct_route(stops, rules.diagonal))
    on_major_lanes = astrogation.best_shortfalls(world, trip, fastest[0])
    prospects = Prospects(measure, {False: on_major_lanes, True: off_them})
    exposed = tuple(way for way in Way if not rules.shelters(way))
    weighted = square_hours.move_costs(world.chart, rules, shunned=exposed, weight=prospects.weight)
    known = [*fastest, *(yield from find_routes(world.chart, stops, weighted, trip.avoid))]

    @cache
    def safety(route: Route) -> float | None:
        """None for a route that takes longer than the limit."""
        try:
            return float(1 - (astrogation.assess(world, trip, route).odds.mishap or 0))
        except Refusal:
            return None

    def score(route: Route) -> float:
        return safety(route) or 0

    to_beat = 0.0
    for route in known:
        yield
        to_beat = max(to_beat, score(route))
    bound = SearchBound(weighted, prospects.promise, score, to_beat, PATIENCE)
    try:
        further = yield from find_routes(world.chart, stops, move_costs, trip.avoid, measure, bound)
    finally:
        prospects.forget()
    found = [route for route in (*known, *further) if safety(route) is not None] or fastest
    return Unproven(found) if isinstance(further, Unproven) else found


def _goes_by(world: World, trip: Trip, stops: Stops) -> Hashable:
    checks = (astrogation.shortfalls, astrogation.best_shortfalls) if trip.route is RouteChoice.SAFEST else ()
    faces = (tuple(check(world, trip, direct_route(stops)).items()) for check in checks)
    return astrogation.drive_to_plot_for(world).rating, *faces


routes = Router(_search, _goes_by)
