"""Route search on a grid.

A ruleset's idea of risk need not add up leg by leg, so the search doesn't pick a winner. It returns every route that
no other beats outright under the ruleset's `Measure`, and the ruleset judges those few exactly.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any, Generic, Protocol, TypeVar

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.legs import legs_of
from navicomputer.galaxy.network import Avoid, Move, Network, Node, Tariff
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.routes import Leg, Route
from navicomputer.galaxy.squares import line

T = TypeVar("T")


class Measure(Protocol[T]):
    """What a ruleset needs to know of a part-flown route, besides its cost."""

    def start(self) -> T: ...

    def after(self, so_far: T, way: Way, cost: int) -> T: ...

    def covers(self, a: T, b: T) -> bool:
        """Whether a ends at least as well as b, however both go on."""

    def worth_going_on(self, so_far: T, cost_to_go: int, detour: int) -> bool:
        """`detour` is by how much the route must now cost more than the cheapest."""


class Cheapest:
    """The measure for when cost is all that matters."""

    def start(self) -> None:
        return None

    def after(self, so_far: None, way: Way, cost: int) -> None:
        return None

    def covers(self, a: None, b: None) -> bool:
        return True

    def worth_going_on(self, so_far: None, cost_to_go: int, detour: int) -> bool:
        return detour == 0


@dataclass(slots=True)
class _Partial(Generic[T]):
    stage: int
    node: Node
    cost: int
    measured: T
    open_squares: int = 0
    lanes_joined: int = 0
    move: Move | None = None
    before: "_Partial[T] | None" = None

    @property
    def lane(self) -> str | None:
        return self.move.lane.name if self.move and self.move.lane else None

    def as_tidy_as(self, other: "_Partial[T]") -> bool:
        """No more open space and, with as much, no more changes of lane, even after changing to the other's."""
        joins = self.lanes_joined + (other.lane not in (None, self.lane))
        return (self.open_squares, joins) <= (other.open_squares, other.lanes_joined)


def find_routes(
    chart: Chart, stops: Sequence[Place], tariff: Tariff, avoid: Avoid, measure: Measure[Any] | None = None
) -> list[Route]:
    """The unbeaten routes through those stops in order; by default, the cheapest. Empty if there is no way."""
    squares = [stop.square for stop in stops if stop.square]
    networks = [Network(chart, tariff, avoid, start, goal) for start, goal in pairwise(squares)]
    to_go = [_costs_to_goal(network) for network in networks]
    if any((network.start, False) not in costs for network, costs in zip(networks, to_go, strict=True)):
        return []
    return [_route(networks, stops, finished) for finished in _unbeaten(networks, to_go, measure or Cheapest())]


def direct_route(stops: Sequence[Place], diagonal: int = 1) -> Route:
    """Straight from each stop to the next, on no lane. This works in a star field too."""
    legs = []
    for start, end in pairwise(stops):
        squares = line(start.square, end.square, diagonal) if start.square and end.square else ()
        legs.append(Leg(start=start, end=end, way=Way.OPEN, squares=squares))
    return Route(legs=tuple(legs))


def _costs_to_goal(network: Network) -> dict[Node, int]:
    arriving: dict[Node, list[tuple[Node, int]]] = defaultdict(list)
    for node in network.nodes:
        for move, cost in network.moves(node):
            arriving[move.node].append((node, cost))
    costs: dict[Node, int] = {}
    frontier = [(0, (network.goal, False))]
    while frontier:
        cost, node = heapq.heappop(frontier)
        if node not in costs:
            costs[node] = cost
            for source, step in arriving[node]:
                if source not in costs:
                    heapq.heappush(frontier, (cost + step, source))
    return costs


def _unbeaten(networks: list[Network], to_go: list[dict[Node, int]], measure: Measure[T]) -> list[_Partial[T]]:
    stage_costs = [costs[network.start, False] for network, costs in zip(networks, to_go, strict=True)]
    cheapest = sum(stage_costs)
    kept: dict[tuple[int, Node], list[_Partial[T]]] = defaultdict(list)
    order = count()
    frontier = [(0, 0, 0, next(order), _Partial(0, (networks[0].start, False), 0, measure.start()))]
    while frontier:
        partial = heapq.heappop(frontier)[-1]
        while partial.stage < len(networks) and partial.node == (networks[partial.stage].goal, False):
            partial.stage += 1
        rivals = kept[partial.stage, partial.node]
        if any(measure.covers(r.measured, partial.measured) and r.as_tidy_as(partial) for r in rivals):
            continue
        rivals.append(partial)
        if partial.stage == len(networks):
            continue
        costs, later = to_go[partial.stage], sum(stage_costs[partial.stage + 1 :])
        for move, step in networks[partial.stage].moves(partial.node):
            if move.node not in costs:
                continue
            cost, left = partial.cost + step, costs[move.node] + later
            measured = measure.after(partial.measured, move.way, step)
            if measure.worth_going_on(measured, left, cost + left - cheapest):
                opened = partial.open_squares + (0 if move.lane else len(move.squares))
                joined = partial.lanes_joined + bool(move.lane and move.lane.name != partial.lane)
                extended = _Partial(partial.stage, move.node, cost, measured, opened, joined, move, partial)
                heapq.heappush(frontier, (cost, opened, joined, next(order), extended))
    return kept[len(networks), (networks[-1].goal, False)]


def _route(networks: list[Network], stops: Sequence[Place], partial: _Partial[Any]) -> Route:
    moves: list[list[Move]] = [[] for _ in networks]
    while partial.move and partial.before:
        moves[partial.before.stage].insert(0, partial.move)
        partial = partial.before
    legs: list[Leg] = []
    for network, (start, end), stage in zip(networks, pairwise(stops), moves, strict=True):
        legs += legs_of(network, start, end, stage)
    return Route(legs=tuple(legs))
