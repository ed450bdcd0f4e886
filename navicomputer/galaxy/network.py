"""The moves open to a ship on a grid. Rules count squares, so the nodes are squares, however many systems they hold."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import pairwise, product
from typing import NamedTuple

from pydantic import Field

from navicomputer.galaxy.chart import Chart, box_around
from navicomputer.galaxy.pacing import Searching, kept
from navicomputer.galaxy.places import LANE_KINDS, Lane, System, Way
from navicomputer.galaxy.selection import ChartSelection
from navicomputer.galaxy.squares import Square, line, squares_between
from navicomputer.marks import TerritoryName


class Avoid(ChartSelection):
    """What a route keeps clear of."""

    territories: tuple[TerritoryName, ...] = ()
    """And regions of the GM's own. A search is given them as `squares` and `systems`."""
    squares: frozenset[Square] = Field(default=frozenset(), exclude=True)

    @property
    def names(self) -> tuple[str, ...]:
        return (*super().names, *self.territories)

    def shuns_square(self, chart: Chart, square: Square) -> bool:
        return square in self.squares or (bool(self.regions) and self.shuns_region(chart.region_of(square)))


@dataclass(frozen=True)
class MoveCosts:
    """What a ruleset charges for moving. Keep it from search to search: the moves are priced once for each."""

    price: Callable[[Way, Square], int | None]
    """The cost, 1 or more, of entering a square that way; None forbids it."""
    diagonal: int = 1
    approach: int | None = None
    """If set, open space is crossed only to reach the first lane and to leave the last, this many squares at most."""


@lru_cache(maxsize=64)
def flat_costs(
    diagonal: int, lanes: tuple[Way, ...] = LANE_KINDS, open_price: int = 1, approach: int | None = None
) -> MoveCosts:
    """1 for a square of those lanes, and that price for one of open space, wherever it is."""
    prices = {**dict.fromkeys(lanes, 1), Way.OPEN: open_price}
    return MoveCosts(lambda way, _: prices.get(way), diagonal, approach)


class Move(NamedTuple):
    to: Square
    way: Way
    squares: tuple[Square, ...]
    lane: Lane | None = None
    stops: tuple[System, System] | None = None


class Link(NamedTuple):
    """All the moves from one square to another that cost the same, since they differ only in their lane."""

    start: Square
    to: Square
    way: Way
    squares: tuple[Square, ...]
    lanes: int = 0
    """A bit for each lane's name."""
    moves: tuple[tuple[int, Move], ...] = ()
    """Each with its lane's bit."""

    def carrying(self, moves: Sequence[tuple[int, Move]]) -> "Link":
        return self._replace(lanes=sum({bit for bit, _ in moves}), moves=tuple(moves))


@lru_cache(maxsize=8192)
def _line(a: Square, b: Square, diagonal: int) -> tuple[Square, ...]:
    column, row = a
    return tuple([Square(column + x, row + y) for x, y in _shape(b.column - column, b.row - row, diagonal)])


@cache
def _shape(across: int, down: int, diagonal: int) -> tuple[Square, ...]:
    return line(Square(0, 0), Square(across, down), diagonal)


Links = dict[Square, list[Link]]


@kept(8)
def lane_links(chart: Chart, diagonal: int) -> Searching[Links]:
    """By the square that they leave."""
    bits = {name: 1 << number for number, name in enumerate(dict.fromkeys(lane.name for lane in chart.lanes))}
    alike: dict[Square, dict[tuple[Square, Way], list[tuple[int, Move]]]] = defaultdict(lambda: defaultdict(list))
    for lane in chart.lanes:
        yield
        bit, way = bits[lane.name], lane.kind
        for pair in pairwise(map(chart.systems.__getitem__, lane.stops)):
            for a, b in (pair, pair[::-1]):
                if (start := a.square) and (to := b.square) and start != to:
                    alike[start][to, way].append((bit, Move(to, way, _line(start, to, diagonal), lane, (a, b))))
    links: Links = {}
    for start, onward in alike.items():
        yield
        links[start] = [
            Link(start, to, way, moves[0][1].squares).carrying(moves) for (to, way), moves in onward.items()
        ]
    return links


@kept(16)
def _open_lanes(chart: Chart, diagonal: int, avoid: Avoid, ends: frozenset[Square]) -> Searching[Links]:
    """Without what is avoided."""
    every = yield from lane_links(chart, diagonal)
    if not avoid.names:
        return every
    leaving: Links = {}
    for start, links in every.items():
        yield
        for link in links:
            if moves := [each for each in link.moves if not _avoids(avoid, each[1], ends)]:
                leaving.setdefault(start, []).append(link if len(moves) == len(link.moves) else link.carrying(moves))
    return leaving


def _avoids(avoid: Avoid, move: Move, ends: frozenset[Square]) -> bool:
    assert move.lane and move.stops
    return move.lane.name in avoid.lanes or any(_shuns(avoid, stop, ends) for stop in move.stops)


def _shuns(avoid: Avoid, system: System, ends: frozenset[Square]) -> bool:
    in_region = avoid.shuns_region(system.region) and system.square not in ends
    return in_region or system.id in avoid.systems or system.square in avoid.squares


@lru_cache(maxsize=8)
def open_space(corners: frozenset[Square], diagonal: int) -> dict[Square, list[Square]]:
    """The neighbours of each square of the box around those."""
    steps = [
        step for step in product((-1, 0, 1), repeat=2) if squares_between(Square(0, 0), Square(*step), diagonal) == 1
    ]
    box: dict[tuple[int, int], Square] = {square: square for square in box_around(corners)}
    return {
        start: [to for x, y in steps if (to := box.get((start.column + x, start.row + y)))] for start in box.values()
    }


class _Prices(dict[Square, float]):
    """Infinite where forbidden."""

    def __init__(self, price: Callable[[Square], int | None]) -> None:
        self._price = price

    def __missing__(self, square: Square) -> float:
        price = self[square] = self._price(square) or math.inf
        return price


class _CostedChart:
    """A chart's lanes and squares at those costs. The ends of a stage matter only where a region is avoided."""

    def __init__(
        self, chart: Chart, move_costs: MoveCosts, avoid: Avoid, ends: tuple[Square, ...], lanes: Links
    ) -> None:
        def unless_avoided(way: Way, to: Square) -> int | None:
            return None if to not in ends[-1:] and avoid.shuns_square(chart, to) else move_costs.price(way, to)

        price = unless_avoided if ends or avoid.squares else move_costs.price
        self.prices = {way: _Prices(partial(price, way)) for way in Way}
        # Plain numbers, not a pair for each link: on a large chart the garbage collector would stall on so many.
        self.leaving: Links = lanes
        self.leaving_costs: dict[Square, list[float]] = {}
        self.entering: dict[Square, dict[Square, float]] = defaultdict(dict)
        """The least cost by lane from each square before."""

    def lanes_from(self, square: Square) -> list[tuple[Link, int]]:
        costs = zip(self.leaving.get(square, ()), self.leaving_costs.get(square, ()), strict=True)
        return [(link, int(cost)) for link, cost in costs if cost < math.inf]

    def priced(self, links: Iterable[Link]) -> list[tuple[Link, int]]:
        """Without those that are forbidden."""
        return [(link, int(cost)) for link in links if (cost := self.cost(link.way, link.squares)) < math.inf]

    def cost(self, way: Way, squares: Iterable[Square]) -> float:
        """Infinite if any of them may not be entered."""
        return sum(map(self.prices[way].__getitem__, squares))


@kept(16)
def _costed(chart: Chart, move_costs: MoveCosts, avoid: Avoid, ends: tuple[Square, ...]) -> Searching[_CostedChart]:
    lanes = yield from _open_lanes(chart, move_costs.diagonal, avoid, frozenset(ends))
    costed = _CostedChart(chart, move_costs, avoid, ends, lanes)
    for start, links in lanes.items():
        yield
        costs = costed.leaving_costs[start] = [costed.cost(link.way, link.squares) for link in links]
        for link, cost in zip(links, costs, strict=True):
            if cost < costed.entering[link.to].get(start, math.inf):
                costed.entering[link.to][start] = cost
    return costed


class Network:
    """The priced moves for one stage of a trip."""

    def __init__(
        self, chart: Chart, move_costs: MoveCosts, avoid: Avoid, start: Square, goal: Square, costed: _CostedChart
    ) -> None:
        self.chart, self.move_costs, self.avoid, self.start, self.goal = chart, move_costs, avoid, start, goal
        self._ends = frozenset((start, goal))
        self._costed = costed
        self.cost, self._leaving = self._costed.cost, self._costed.leaving
        # A ship that has been thrown off the chart can still fly back onto it.
        self._grid = open_space(chart.corners | (self._ends - chart.squares), move_costs.diagonal)
        self._links: dict[tuple[Square, bool], list[tuple[Link, int, int]]] = {}
        # The least cost from each square to the goal: by any move, and by one that starts on a lane.
        self._to_go: dict[Square, float] = {goal: 0}
        self._by_lane: dict[Square, float] = {}

    def shuns(self, system: System) -> bool:
        return _shuns(self.avoid, system, self._ends)

    def cost_from(self, square: Square) -> float:
        return self._to_go.get(square, math.inf)

    @property
    def cheapest(self) -> int | None:
        if self.start == self.goal:
            return 0
        return min((cost + left for _, cost, left in self.links(self.start)), default=None)

    def joins(self, link: Link) -> bool:
        """Whether that is the approach to the first lane, so that a lane must come next."""
        return bool(self.move_costs.approach) and not link.lanes and link.to != self.goal

    def links(self, square: Square, joining: bool = False) -> list[tuple[Link, int, int]]:
        """Those that lead on to the goal, each with its cost and the least cost from its far end."""
        if (square, joining) not in self._links:
            to_go, lanes = self._to_go, self._costed.lanes_from(square)
            found = [(link, cost, int(to_go[link.to])) for link, cost in lanes if link.to in to_go]
            for link, cost in () if joining else self._costed.priced(self._off_the_lanes(square)):
                if (left := (self._by_lane if self.joins(link) else to_go).get(link.to, math.inf)) < math.inf:
                    found.append((link, cost, int(left)))
            self._links[square, joining] = found
        return self._links[square, joining]

    def _off_the_lanes(self, square: Square) -> list[Link]:
        if self.move_costs.approach is None:
            return [Link(square, to, Way.OPEN, (to,)) for to in self._grid[square]]
        ends = [to for to in self._leaving if to != self.goal] if square == self.start else [self.goal]
        return [Link(square, to, Way.OPEN, squares) for to in ends if (squares := self._approach(square, to))]

    def _approach(self, start: Square, to: Square) -> tuple[Square, ...]:
        """Empty if it is too far."""
        approach, diagonal = self.move_costs.approach, self.move_costs.diagonal
        return _line(start, to, diagonal) if approach and squares_between(start, to, diagonal) <= approach else ()

    def search_backward(self) -> Searching[None]:
        """Dijkstra's search, from the goal."""
        costs, by_lane, never = self._to_go, self._by_lane, math.inf
        entering, open_prices = self._costed.entering, self._costed.prices[Way.OPEN]
        for square in entering if self.move_costs.approach else ():
            yield
            if square != self.start and 0 < (cost := self.cost(Way.OPEN, self._approach(square, self.goal))) < never:
                costs[square] = cost
        frontier = sorted((cost, square) for square, cost in costs.items())
        stepping, known = self.move_costs.approach is None, costs.get
        while frontier:
            cost, square = heapq.heappop(frontier)
            if cost > costs[square]:
                continue
            yield
            for start, link_cost in entering.get(square, {}).items():
                if (offer := cost + link_cost) < by_lane.get(start, never):
                    by_lane[start] = offer
                    if offer < known(start, never):
                        costs[start] = offer
                        heapq.heappush(frontier, (offer, start))
            if stepping:
                offer = cost + open_prices[square]
                for start in self._grid[square]:
                    if offer < known(start, never):
                        costs[start] = offer
                        heapq.heappush(frontier, (offer, start))


@kept(4)
def priced_network(
    chart: Chart, move_costs: MoveCosts, avoid: Avoid, start: Square, goal: Square
) -> Searching[Network]:
    """Searches in a row often share their move costs, and so the costs to the goal."""
    costed = yield from _costed(chart, move_costs, avoid, (start, goal) if avoid.regions else ())
    network = Network(chart, move_costs, avoid, start, goal, costed)
    stranded = move_costs.approach == 0 and not costed.lanes_from(start)
    if start != goal and not stranded:
        yield from network.search_backward()
    return network
