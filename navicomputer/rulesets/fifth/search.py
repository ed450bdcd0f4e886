"""A route search for rules in which distance costs nothing: only borders and changes of lane count."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.laneways import RELUCTANTLY
from navicomputer.galaxy.legs import legs_of
from navicomputer.galaxy.network import Avoid, Link, Move, Network, flat_tariff
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.squares import Square
from navicomputer.rulesets.fifth.regions import counted

Tolls = tuple[tuple[Region, int], ...]
"""The hours for entering each region. Empty where borders aren't counted."""


class _At(NamedTuple):
    stage: int
    square: Square
    lanes: int = 0
    """A bit for each lane that could have carried it since it last had to change."""
    coasting: bool = False
    """It came here across open space."""
    region: Region | None = None


class _Cost(NamedTuple):
    hours: int = 0
    borders: int = 0
    lanes: int = 0
    distance: int = 0


_Moves = tuple[tuple[int, Move], ...]
"""Each with its lane's bit."""


class _Step(NamedTuple):
    stage: int
    moves: _Moves
    lanes: int
    joins: bool


_Trail = tuple[_Step, ...]


@lru_cache(maxsize=64)
def tidiest(
    chart: Chart, stops: tuple[Place, ...], avoid: Avoid, diagonal: int, ways: tuple[Way, ...], tolls: Tolls
) -> Route | None:
    """Of those with the least open space: the fastest, then fewest borders, then fewest lanes, then the shortest."""
    lanes = tuple(way for way in ways if way is not Way.OPEN)
    tariff = flat_tariff(diagonal, lanes, RELUCTANTLY, None if Way.OPEN in ways else 0)
    networks = [Network(chart, tariff, avoid, a, b) for a, b in pairwise(stop.square for stop in stops if stop.square)]
    if any(network.cheapest is None for network in networks):
        return None
    trail = _Search(networks, stops, dict(tolls)).run()
    moves: list[list[Move]] = [[] for _ in networks]
    riding = 0
    for step in reversed(trail):
        # Walking back, it takes one of the lanes that last to the end of the ride.
        bit, move = next((each for each in step.moves if each[0] & (riding or step.lanes)), step.moves[0])
        moves[step.stage].insert(0, move)
        riding = 0 if step.joins else bit
    return Route(legs=tuple(legs_of(networks, stops, moves)))


class _Search(NamedTuple):
    networks: list[Network]
    stops: tuple[Place, ...]
    tolls: dict[Region, int]

    def run(self) -> _Trail:
        at, cost = self._through(_At(0, self.networks[0].start), _Cost(), [self.stops[0].region])
        order, seen = count(), set[_At]()
        frontier: list[tuple[_Cost, int, _At, _Trail]] = [(cost, next(order), at, ())]
        while True:
            cost, _, at, trail = heapq.heappop(frontier)
            if at.stage == len(self.networks):
                return trail
            if at not in seen:
                seen.add(at)
                for on, dearer, flown in self._onward(at, cost):
                    if on not in seen:
                        heapq.heappush(frontier, (dearer, next(order), on, trail + flown))

    def _onward(self, at: _At, cost: _Cost) -> Iterator[tuple[_At, _Cost, _Trail]]:
        network = self.networks[at.stage]
        if at.square == network.goal:
            on = at._replace(stage=at.stage + 1, coasting=False)
            yield *self._through(on, cost, [self.stops[on.stage].region]), ()
            return
        least = int(network.cost_from(at.square))
        for link, step, left in network.links(at.square):
            if (step + left) // RELUCTANTLY > least // RELUCTANTLY:
                continue
            for moves in self._alike(link):
                lanes = sum({bit for bit, _ in moves})
                staying = at.lanes & lanes
                on = _At(at.stage, link.to, staying or lanes, not lanes, at.region)
                # Distance is counted as the detour from the shortest way, which steers the search to the goal.
                joins, detour = bool(lanes and not staying), step + left - least
                dearer = _Cost(cost.hours, cost.borders, cost.lanes + joins, cost.distance + detour)
                flown = _Step(at.stage, moves, on.lanes, joins)
                yield *self._through(on, dearer, _passed(network.chart, at, moves[0][1])), (flown,)

    def _alike(self, link: Link) -> list[_Moves]:
        """Lanes side by side are searched as one, unless their stops pay different tolls."""
        if not (link.moves and self.tolls):
            return [link.moves or ((0, Move(link.to, link.way, link.squares)),)]
        groups: dict[tuple[Region | None, ...], _Moves] = defaultdict(tuple)
        for bit, move in link.moves:
            groups[tuple(stop.region for stop in move.stops or ())] += ((bit, move),)
        return list(groups.values())

    def _through(self, at: _At, cost: _Cost, regions: Iterable[Region | None]) -> tuple[_At, _Cost]:
        for region in map(counted, filter(None, regions)) if self.tolls else ():
            if region is not at.region:
                at = at._replace(region=region)
                cost = cost._replace(hours=cost.hours + self.tolls[region], borders=cost.borders + 1)
        return at, cost


def _passed(chart: Chart, at: _At, move: Move) -> Iterator[Region | None]:
    """As `Route.regions` lists them: a stop's own region stands for its square's."""
    if move.stops:
        yield move.stops[0].region
        yield from map(chart.region_of, move.squares[:-1])
        yield move.stops[1].region
    elif at.coasting:
        yield chart.region_of(at.square)
