"""Route search on a grid.

A ruleset's idea of risk need not add up leg by leg, so the search doesn't pick a winner. It returns every route that
no other beats outright under the ruleset's `Measure`, and the ruleset judges those few exactly.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any, Generic, TypeVar

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.legs import legs_of
from navicomputer.galaxy.measures import CHEAPEST, Measure, Trail
from navicomputer.galaxy.network import Avoid, Link, Move, MoveCosts, Network, priced_network
from navicomputer.galaxy.pacing import Searching
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.routes import Leg, Route, Unproven
from navicomputer.galaxy.squares import Square, line

T = TypeVar("T")
_NEARLY = 1 - 1e-9
"""A score that falls short only by rounding is a tie."""
_Links = list[tuple[int, tuple[Link, int, int]]]
"""Some of `Network.links`, each with its place among them."""
_Entry = tuple[float, tuple[int, ...], int, float, Trail[T], _Links | None]
"""Minus its promise, its rank, two numbers that settle ties, the trail, and any of its links that were put off."""


@dataclass(frozen=True)
class SearchBound(Generic[T]):
    """For a search that looks past the cheapest routes. It follows the most promising first, until none could win.

    It takes the place of the measure's `worth_going_on`. Of two routes that measure alike, the cheaper wins.
    """

    move_costs: MoveCosts
    """Other costs, which tell early that a route is hopeless."""
    promise: Callable[[T, int, float], float]
    """The most that a route could score, given its measure and the least cost to go by each set of costs."""
    score: Callable[[Route], float]
    to_beat: float
    patience: int
    """After following this many part-flown routes it stops, and returns those that it has finished as `Unproven`."""


def find_routes(
    chart: Chart,
    stops: Sequence[Place],
    move_costs: MoveCosts,
    avoid: Avoid,
    measure: Measure[Any] = CHEAPEST,
    bound: SearchBound[Any] | None = None,
    most: float = math.inf,
) -> Searching[list[Route]]:
    """The unbeaten routes through those stops in order, the best ranked first. Empty if there is no way."""
    networks = yield from _networks(chart, stops, move_costs, avoid)
    costs = [cost for network in networks if (cost := network.cheapest) is not None]
    if len(costs) < len(networks):
        return []
    bounding = (yield from _networks(chart, stops, bound.move_costs, avoid)) if bound else []
    return (yield from _Search(stops, networks, costs, measure, bound, bounding).unbeaten(most))


def first_route(
    chart: Chart, stops: Sequence[Place], move_costs: MoveCosts, avoid: Avoid, measure: Measure[Any] = CHEAPEST
) -> Searching[Route | None]:
    return next(iter((yield from find_routes(chart, stops, move_costs, avoid, measure, most=1))), None)


def _networks(chart: Chart, stops: Sequence[Place], move_costs: MoveCosts, avoid: Avoid) -> Searching[list[Network]]:
    networks = []
    for start, goal in pairwise(stop.square for stop in stops if stop.square):
        networks.append((yield from priced_network(chart, move_costs, avoid, start, goal)))
    return networks


def direct_route(stops: Sequence[Place], diagonal: int = 1) -> Route:
    """Straight from each stop to the next, on no lane. This works in a star field too."""
    legs = []
    for start, end in pairwise(stops):
        squares = line(start.square, end.square, diagonal) if start.square and end.square else ()
        legs.append(Leg(start=start, end=end, way=Way.OPEN, squares=squares))
    return Route(legs=tuple(legs))


@dataclass
class _Search(Generic[T]):
    stops: Sequence[Place]
    networks: list[Network]
    stage_costs: list[int]
    measure: Measure[T]
    bound: SearchBound[T] | None
    bounding: list[Network]

    def unbeaten(self, most: float) -> Searching[list[Route]]:
        networks, measure, bound = self.networks, self.measure, self.bound
        kept: dict[tuple[int, Square, bool], list[Trail[T]]] = defaultdict(list)
        order = count()
        start = Trail(0, networks[0].start, 0, measure.calling_at(measure.start, self.stops[0]))
        frontier: list[_Entry[T]] = [(-math.inf, measure.rank(start, 0), next(order), 0, self._past_stops(start), None)]
        patience, to_beat = (bound.patience, bound.to_beat) if bound else (math.inf, 0)
        found: list[Route] = []
        while frontier and len(found) < most and -frontier[0][0] >= to_beat * _NEARLY:
            yield
            _, _, turn, _, trail, put_off = heapq.heappop(frontier)
            if put_off:
                self._follow(trail, put_off, turn, to_beat, frontier)
                continue
            rivals = kept[trail.stage, trail.square, trail.joining]
            if self._beaten(trail, rivals):
                continue
            if not patience:
                return Unproven(found)
            patience -= 1
            if trail.stage == len(networks):
                found.append(_route(networks, self.stops, trail))
                to_beat = max(to_beat, bound.score(found[-1])) if bound else 0
            else:
                self._branch(trail, rivals, next(order), to_beat, frontier)
            rivals.append(trail)
        return found

    def _branch(
        self, trail: Trail[T], rivals: list[Trail[T]], turn: int, to_beat: float, frontier: list[_Entry[T]]
    ) -> None:
        """A square may have hundreds of lanes, so changes of lane are tried as seldom and as late as they can be."""
        links, own = self.networks[trail.stage].links(trail.square, trail.joining), trail.lanes
        if own and rivals and self._beaten(replace(trail, lanes=0), rivals):
            now = [each for each in enumerate(links) if each[1][0].lanes & own]
        elif self.measure.changes_come_late:
            now, changes = _Links(), _Links()
            for each in enumerate(links):
                (changes if (lanes := each[1][0].lanes) and not lanes & own else now).append(each)
            if changes:
                to_go = min(step + left for _, (_, step, left) in changes) + sum(self.stage_costs[trail.stage + 1 :])
                rank = self.measure.rank(replace(trail, lanes_joined=trail.lanes_joined + 1), to_go)
                heapq.heappush(frontier, (0.0, rank, turn, -1, trail, changes))
        else:
            now = list(enumerate(links))
        self._follow(trail, now, turn, to_beat, frontier)

    def _past_stops(self, trail: Trail[T]) -> Trail[T]:
        """Moves it on to the next stage, if it has reached the end of one."""
        while trail.stage < len(self.networks) and trail.square == self.networks[trail.stage].goal:
            trail.stage += 1
            trail.measured = self.measure.calling_at(trail.measured, self.stops[trail.stage])
        if trail.stage == len(self.networks):
            trail.lanes = 0
        return trail

    def _beaten(self, trail: Trail[T], rivals: list[Trail[T]]) -> bool:
        measure = self.measure
        for rival in rivals:
            ahead = (self.bound and rival.cost < trail.cost) or measure.ahead(rival, trail)
            if ahead and measure.covers(rival.measured, trail.measured):
                return True
        return False

    def _follow(self, trail: Trail[T], links: _Links, turn: int, to_beat: float, frontier: list[_Entry[T]]) -> None:
        stage, measure, bound = trail.stage, self.measure, self.bound
        network, later, cheapest = self.networks[stage], sum(self.stage_costs[stage + 1 :]), sum(self.stage_costs)
        bound_later = sum(each.cost_from(each.start) for each in self.bounding[stage + 1 :]) if bound else 0
        for number, (lanes, step, left) in links:
            cost, to_go, promise = trail.cost + step, left + later, 0.0
            if not (bound or measure.worth_going_on(cost + to_go - cheapest)):
                continue
            for part, link in enumerate(parts := measure.split(lanes)):
                measured = measure.after(trail.measured, link, step)
                if bound:
                    promise = bound.promise(measured, to_go, self.bounding[stage].cost_from(link.to) + bound_later)
                    if not promise or promise < to_beat * _NEARLY:
                        continue
                on = trail.extended(link, cost, measured, network.joins(link))
                on = on if left else self._past_stops(on)
                heapq.heappush(
                    frontier, (-promise, measure.rank(on, to_go), turn, number + part / len(parts), on, None)
                )


def _route(networks: list[Network], stops: Sequence[Place], trail: Trail[Any]) -> Route:
    moves: list[list[Move]] = [[] for _ in networks]
    riding = 0
    while (link := trail.link) and (before := trail.before):
        # Walking back, it takes one of the lanes that last to the end of the ride.
        lanes = riding or before.lanes & link.lanes or link.lanes
        bit, move = next((each for each in link.moves if each[0] & lanes), (0, Move(link.to, link.way, link.squares)))
        moves[before.stage].insert(0, move)
        trail, riding = before, bit & before.lanes
    return Route(legs=tuple(legs_of(networks, stops, moves)))
