"""The moves open to a ship on a grid. Rules count squares, so the nodes are squares, however many systems they hold."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.picks import Picks
from navicomputer.galaxy.places import Lane, System, Way
from navicomputer.galaxy.squares import Square, line, squares_between


class Avoid(Picks):
    """What a route keeps clear of."""


@dataclass(frozen=True)
class Tariff:
    """What a ruleset charges for moving."""

    price: Callable[[Way, Square], int | None]
    """The cost, 1 or more, of entering a square that way; None forbids it."""
    diagonal: int = 1
    approach: int | None = None
    """If set, open space is crossed only to reach the first lane and to leave the last, this many squares at most."""


class Move(NamedTuple):
    to: Square
    way: Way
    squares: tuple[Square, ...]
    lane: Lane | None = None
    stops: tuple[System, System] | None = None
    joining: bool = False
    """It is the approach to the first lane, so a lane must come next."""

    @property
    def node(self) -> "Node":
        return self.to, self.joining


Node = tuple[Square, bool]


@lru_cache(maxsize=8)
def lane_moves(chart: Chart, diagonal: int) -> dict[Square, list[Move]]:
    moves: dict[Square, list[Move]] = {}
    for lane in chart.lanes:
        for pair in pairwise(chart.systems[stop] for stop in lane.stops):
            for a, b in (pair, pair[::-1]):
                if a.square and b.square and a.square != b.square:
                    move = Move(b.square, lane.kind, line(a.square, b.square, diagonal), lane, (a, b))
                    moves.setdefault(a.square, []).append(move)
    return moves


@cache
def _open_moves(square: Square, diagonal: int) -> tuple[Move, ...]:
    around = (Square(square.column + across, square.row + down) for across in (-1, 0, 1) for down in (-1, 0, 1))
    return tuple(Move(to, Way.OPEN, (to,)) for to in around if squares_between(square, to, diagonal) == 1)


class Network:
    """The priced moves for one stage of a trip."""

    def __init__(self, chart: Chart, tariff: Tariff, avoid: Avoid, start: Square, goal: Square) -> None:
        self.chart, self.tariff, self.avoid, self.start, self.goal = chart, tariff, avoid, start, goal
        self._lanes = lane_moves(chart, tariff.diagonal)
        self._grid = chart.squares | {start, goal}
        self._prices: dict[tuple[Way, Square], int | None] = {}
        self._moves: dict[Node, list[tuple[Move, int]]] = {}

    def cost(self, way: Way, squares: tuple[Square, ...]) -> int | None:
        total = 0
        for square in squares:
            if (way, square) not in self._prices:
                self._prices[way, square] = self.tariff.price(way, square) if self._may_enter(square) else None
            price = self._prices[way, square]
            if price is None:
                return None
            total += price
        return total

    @property
    def nodes(self) -> list[Node]:
        joining = self._lanes if self.tariff.approach else ()
        return [(square, False) for square in self._grid] + [(square, True) for square in joining]

    def moves(self, node: Node) -> list[tuple[Move, int]]:
        if node not in self._moves:
            priced = ((move, self.cost(move.way, move.squares)) for move in self._unpriced(*node))
            self._moves[node] = [(move, cost) for move, cost in priced if cost is not None]
        return self._moves[node]

    def shuns(self, system: System) -> bool:
        at_an_end = system.square in (self.start, self.goal)
        return system.id in self.avoid.systems or (self.avoid.shuns_region(system.region) and not at_an_end)

    def _may_enter(self, square: Square) -> bool:
        if square not in self._grid:
            return False
        return (
            square == self.goal or not self.avoid.regions or not self.avoid.shuns_region(self.chart.region_of(square))
        )

    def _unpriced(self, square: Square, joining: bool) -> Iterator[Move]:
        for move in self._lanes.get(square, ()):
            if (
                move.lane
                and move.stops
                and move.lane.name not in self.avoid.lanes
                and not any(map(self.shuns, move.stops))
            ):
                yield move
        approach, diagonal = self.tariff.approach, self.tariff.diagonal
        if approach is None:
            yield from _open_moves(square, diagonal)
        if approach is None or joining:
            return
        ends = [to for to in self._lanes if to != self.goal] if square == self.start else [self.goal]
        for to in ends:
            if 0 < squares_between(square, to, diagonal) <= approach:
                yield Move(to, Way.OPEN, line(square, to, diagonal), joining=to != self.goal)
