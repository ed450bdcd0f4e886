"""A route search for rules in which distance costs nothing: only borders and changes of lane count."""

import heapq
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.laneways import RELUCTANTLY
from navicomputer.galaxy.legs import legs_of
from navicomputer.galaxy.network import Avoid, Move, Network, Tariff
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
    lane: str | None = None
    coasting: bool = False
    """It came here across open space."""
    region: Region | None = None


class _Cost(NamedTuple):
    hours: int = 0
    borders: int = 0
    lanes: int = 0
    distance: int = 0


_Trail = tuple[tuple[int, Move], ...]


@lru_cache(maxsize=64)
def tidiest(
    chart: Chart, stops: tuple[Place, ...], avoid: Avoid, diagonal: int, ways: tuple[Way, ...], tolls: Tolls
) -> Route | None:
    """Of those with the least open space: the fastest, then fewest borders, then fewest lanes, then the shortest."""
    prices = {way: RELUCTANTLY if way is Way.OPEN else 1 for way in ways}
    tariff = Tariff(lambda way, _: prices.get(way), diagonal, None if Way.OPEN in ways else 0)
    networks = [Network(chart, tariff, avoid, a, b) for a, b in pairwise(stop.square for stop in stops if stop.square)]
    if any(network.cheapest is None for network in networks):
        return None
    trail = _Search(networks, stops, dict(tolls)).run()
    moves = [[move for flown_in, move in trail if flown_in == stage] for stage in range(len(networks))]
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
            for move in [move for _, move in link.moves] or [Move(link.to, link.way, link.squares)]:
                lane = move.lane.name if move.lane else None
                on = _At(at.stage, move.to, lane, lane is None, at.region)
                # Distance is counted as the detour from the shortest way, which steers the search to the goal.
                joins, detour = lane not in (None, at.lane), step + left - least
                dearer = _Cost(cost.hours, cost.borders, cost.lanes + joins, cost.distance + detour)
                yield *self._through(on, dearer, _passed(network.chart, at, move)), ((at.stage, move),)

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
