"""The time goes by the two ends alone, so routes differ only in the kind of lane that they keep to."""

from collections.abc import Sequence

from navicomputer.engine import plotting
from navicomputer.engine.travel import RouteChoice, Trip
from navicomputer.engine.world import World
from navicomputer.galaxy.laneways import RELUCTANTLY, Allowed, by_lane
from navicomputer.galaxy.network import Tariff
from navicomputer.galaxy.places import LANE_KINDS, Place, Way
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.search import find_routes
from navicomputer.rulesets.fifth.sheet import Options

_GRADES = (Allowed((Way.MAJOR,)), Allowed((Way.MAJOR, Way.MINOR)), Allowed(LANE_KINDS))


def routes(world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
    if trip.route is RouteChoice.DIRECT:
        return plotting.straight(world, trip, stops)
    if trip.read(Options).count_borders:
        # The option recounts the route that the GM is looking at; it doesn't go looking for another.
        return [plotting.survey(world, trip.but(options=trip.options | {"count_borders": False})).route]
    chart, diagonal = world.chart, world.house.diagonal
    on_lanes = [route for grade in _GRADES if (route := by_lane(chart, tuple(stops), trip.avoid, diagonal, grade))]
    if on_lanes or trip.route is RouteChoice.LANES:
        return on_lanes
    return find_routes(chart, stops, Tariff(lambda way, _: RELUCTANTLY if way is Way.OPEN else 1, diagonal), trip.avoid)
