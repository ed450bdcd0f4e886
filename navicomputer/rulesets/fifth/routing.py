"""The time goes by the two ends alone, so routes differ only in the kind of lane that they keep to."""

from collections.abc import Sequence
from functools import lru_cache

from navicomputer.engine import plotting
from navicomputer.engine.travel import RouteChoice, Trip
from navicomputer.engine.world import World
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid, Tariff
from navicomputer.galaxy.places import LANE_KINDS, Place, Way
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.search import find_routes
from navicomputer.rulesets.fifth.sheet import Options

_RELUCTANTLY = 1000
_GRADES = ((Way.MAJOR,), (Way.MAJOR, Way.MINOR), LANE_KINDS)


def routes(world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
    if trip.route is RouteChoice.DIRECT:
        return plotting.straight(world, trip, stops)
    if trip.read(Options).count_borders:
        # The option recounts the route that the GM is looking at; it doesn't go looking for another.
        return [plotting.survey(world, trip.but(options=trip.options | {"count_borders": False})).route]
    asked = world.chart, tuple(stops), trip.avoid, world.house.diagonal
    on_lanes = [route for ways in _GRADES for route in _shortest(*asked, ways)]
    if on_lanes or trip.route is RouteChoice.LANES:
        return on_lanes
    return _shortest(*asked, (*LANE_KINDS, Way.OPEN))


@lru_cache(maxsize=128)
def _shortest(
    chart: Chart, stops: tuple[Place, ...], avoid: Avoid, diagonal: int, ways: tuple[Way, ...]
) -> list[Route]:
    prices = {way: _RELUCTANTLY if way is Way.OPEN else 1 for way in ways}
    return find_routes(
        chart, stops, Tariff(lambda way, _: prices.get(way), diagonal, None if Way.OPEN in ways else 0), avoid
    )
