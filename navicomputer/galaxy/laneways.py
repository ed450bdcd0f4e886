"""Routes that keep to the lanes, crossing open space only to reach the first and to leave the last.

Rules that grade a route by its worst lane need one search for each grade, which is too slow to repeat for every
destination. So the ways from a square to every lane stop are worked out once, and a destination picks among them.
"""

import heapq
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.legs import legs_of
from navicomputer.galaxy.network import Avoid, Move, Network, Tariff, lane_moves
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.routes import Leg, Route
from navicomputer.galaxy.squares import Square, line, square_at, squares_between

ANY_DISTANCE = 100
RELUCTANTLY = 1000
"""A price for open space at which any detour by lane is cheaper."""


class Allowed(NamedTuple):
    lanes: tuple[Way, ...]
    approach: int = 0
    """The most squares of open space at each end."""
    open_price: int = 1
    """Of each of those, where a square of lane costs 1."""


class _Way(NamedTuple):
    cost: int
    open_squares: int
    lanes_joined: int
    order: int
    square: Square
    moves: tuple[Move, ...]


def by_lane(chart: Chart, stops: tuple[Place, ...], avoid: Avoid, diagonal: int, allowed: Allowed) -> Route | None:
    """The cheapest; then that with least open space, then fewest changes of lane. Each stage flies a lane."""
    legs: list[Leg] = []
    for a, b in pairwise(stops):
        start, goal = square_at(a.x, a.y), square_at(b.x, b.y)
        # An avoided region may still be entered at the goal; otherwise the goal makes no difference to the search.
        network, ways = _ways_from(chart, start, goal if avoid.regions else start, avoid, diagonal, allowed)
        moves = () if start == goal else _to_goal(network, ways, goal, allowed)
        if moves is None:
            return None
        legs += legs_of(network, a, b, moves)
    return Route(legs=tuple(legs))


def _crossing(a: Square, b: Square, diagonal: int) -> tuple[Move, ...]:
    return () if a == b else (Move(b, Way.OPEN, line(a, b, diagonal)),)


def _open_squares(network: Network, a: Square, b: Square, allowed: Allowed) -> int | None:
    squares = squares_between(a, b, network.tariff.diagonal)
    if squares > allowed.approach:
        return None
    blocked = network.avoid.regions and network.cost(Way.OPEN, line(a, b, network.tariff.diagonal)) is None
    return None if blocked else squares


def _to_goal(network: Network, ways: dict[Square, _Way], goal: Square, allowed: Allowed) -> tuple[Move, ...] | None:
    ends = [
        (way.cost + squares * allowed.open_price, way.open_squares + squares, way.lanes_joined, way.order, way)
        for way in ways.values()
        if (squares := _open_squares(network, way.square, goal, allowed)) is not None
    ]
    if not ends:
        return None
    way, diagonal = min(ends)[-1], network.tariff.diagonal
    assert way.moves[0].stops
    joined = way.moves[0].stops[0]
    first = _crossing(network.start, square_at(joined.x, joined.y), diagonal)
    return (*first, *way.moves, *_crossing(way.square, goal, diagonal))


@lru_cache(maxsize=64)
def _ways_from(
    chart: Chart, start: Square, goal: Square, avoid: Avoid, diagonal: int, allowed: Allowed
) -> tuple[Network, dict[Square, _Way]]:
    ways = (*allowed.lanes, Way.OPEN)
    network = Network(chart, Tariff(lambda way, _: 1 if way in ways else None, diagonal, 0), avoid, start, goal)
    order = count()
    frontier = sorted(
        _Way(squares * allowed.open_price, squares, 0, next(order), square, ())
        for square in lane_moves(chart, diagonal)
        if (squares := _open_squares(network, start, square, allowed)) is not None
    )
    best: dict[Square, _Way] = {}
    seen = set()
    while frontier:
        way = heapq.heappop(frontier)
        lane = way.moves[-1].lane if way.moves else None
        if lane:
            # A way that ties with the best is followed too, since it may save a change of lane.
            if best.setdefault(way.square, way)[:2] != way[:2] or (way.square, lane.name) in seen:
                continue
            seen.add((way.square, lane.name))
        for move, cost in network.moves((way.square, False)):
            if move.to not in best:
                joined, moves = way.lanes_joined + (move.lane is not lane), (*way.moves, move)
                heapq.heappush(frontier, _Way(way.cost + cost, way.open_squares, joined, next(order), move.to, moves))
    return network, best
