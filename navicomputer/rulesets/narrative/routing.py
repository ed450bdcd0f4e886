"""Established and direct routes.

Time never falls as squares are added, and the worst leg sets the difficulty. So the shortest route of each grade,
with the direct one, holds both the fastest and the safest.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from navicomputer.engine import plotting
from navicomputer.engine.travel import RouteChoice, Trip
from navicomputer.engine.world import World
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid, Tariff, lane_moves
from navicomputer.galaxy.places import LANE_KINDS, Place, Way
from navicomputer.galaxy.routes import Leg, Route
from navicomputer.galaxy.search import find_routes
from navicomputer.galaxy.squares import square_at, squares_between
from navicomputer.rulesets.narrative.difficulty import BY_LANE, open_space_as

ANY_DISTANCE = 60
_RELUCTANTLY = 1000
_APPROACH = {Way.MAJOR: 0, Way.MINOR: 0, Way.LOCAL: 1, Way.UNVERIFIED: ANY_DISTANCE}


def routes(world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
    if trip.route is RouteChoice.DIRECT:
        return plotting.straight(world, trip, stops)
    kept = keeping_to_lanes(world, trip, stops)
    if trip.route is RouteChoice.LANES:
        return kept
    shortest = (_established(world, trip, stops, grade, 1) for grade in LANE_KINDS)
    return [*kept, *filter(None, shortest), *plotting.straight(world, trip, stops)]


def keeping_to_lanes(world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
    """The established routes that cross the least open space."""
    found = [route for grade in LANE_KINDS if (route := _established(world, trip, stops, grade, _RELUCTANTLY))]
    return [route for route in found if _off_lane(route) == min(map(_off_lane, found))]


def _off_lane(route: Route) -> int:
    return sum(len(leg.squares) for leg in route.legs if not leg.lane)


def _established(world: World, trip: Trip, stops: Sequence[Place], grade: Way, open_price: int) -> Route | None:
    """The cheapest with no leg worse than that grade. A stop that the trip calls at starts a route of its own."""
    legs: list[Leg] = []
    for a, b in pairwise(stops):
        price = open_price if _APPROACH[grade] else 1
        found = (
            *_by_lane(world.chart, a, b, trip.avoid, world.house.diagonal, grade, price),
            *_hop(world, trip, a, b, grade),
        )
        if not found:
            return None
        legs += min(found, key=lambda route: route.squares + _off_lane(route) * (price - 1)).legs
    return Route(legs=tuple(legs))


@lru_cache(maxsize=256)
def _by_lane(chart: Chart, a: Place, b: Place, avoid: Avoid, diagonal: int, grade: Way, open_price: int) -> list[Route]:
    prices = {way: 1 for way in LANE_KINDS if BY_LANE[way] <= BY_LANE[grade]} | {Way.OPEN: open_price}
    return find_routes(chart, (a, b), Tariff(lambda way, _: prices.get(way), diagonal, _APPROACH[grade]), avoid)


def _hop(world: World, trip: Trip, a: Place, b: Place, grade: Way) -> list[Route]:
    """Straight across one sector, or between a lane stop and a world for which no other stop is nearer."""
    hops = []
    for route in plotting.straight(world, trip, (a, b)):
        way = open_space_as(route.squares)
        if route.squares and (
            a.shares_sector_with(b) or (BY_LANE[way] <= BY_LANE[grade] and _is_spur(world, trip, a, b))
        ):
            hops.append(Route(legs=(route.legs[0].but(way=way),)))
    return hops


def _is_spur(world: World, trip: Trip, a: Place, b: Place) -> bool:
    stops = [
        square
        for square, moves in lane_moves(world.chart, world.house.diagonal).items()
        if any(move.lane and move.lane.name not in trip.avoid.lanes for move in moves)
    ]
    ends = square_at(a.x, a.y), square_at(b.x, b.y)
    apart = squares_between(*ends, world.house.diagonal)
    return any(
        stop in stops and all(squares_between(off, other, world.house.diagonal) >= apart for other in stops)
        for stop, off in (ends, ends[::-1])
    )
