"""Routes that keep to the lanes: the shortest, and the tidiest for rules in which distance costs nothing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.measures import Measure, Trail
from navicomputer.galaxy.network import Avoid, Link, Move, flat_costs, lane_links
from navicomputer.galaxy.pacing import Searching, kept
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.search import first_route
from navicomputer.galaxy.squares import square_at, squares_between

ANY_DISTANCE = 100
HIGH_OPEN_PRICE = 1000
"""A price for open space at which any detour by lane is cheaper."""
_HIGHEST_OPEN_PRICE = 100_000
"""The same, for a search that tells a detour by lane from one through open space by its size."""


class Allowed(NamedTuple):
    lanes: tuple[Way, ...]
    approach: int | None = 0
    """The most squares of open space at each end; None allows it anywhere."""
    open_price: int = 1
    """Of each of those, where a square of lane costs 1."""


@kept(64)
def by_lane(
    chart: Chart, stops: tuple[Place, ...], avoid: Avoid, diagonal: int, allowed: Allowed
) -> Searching[Route | None]:
    """The cheapest; then that with least open space, then fewest changes of lane. Each stage flies a lane."""
    move_costs = flat_costs(diagonal, allowed.lanes, allowed.open_price, allowed.approach)
    return (yield from first_route(chart, stops, move_costs, avoid))


class EntryCost(NamedTuple):
    """The price of entering a region."""

    region: Region
    counts_as: Region
    price: int


@kept(64)
def tidiest(
    chart: Chart,
    stops: tuple[Place, ...],
    avoid: Avoid,
    diagonal: int,
    ways: tuple[Way, ...],
    entry_costs: tuple[EntryCost, ...],
) -> Searching[Route | None]:
    """Of those with the least open space: the cheapest regions, then fewest borders, fewest lanes and the shortest."""
    move_costs = flat_costs(diagonal, ways, _HIGHEST_OPEN_PRICE, None if Way.OPEN in ways else 0)
    measure = _Tidiest(_Paid(), chart, {entry.region: entry for entry in entry_costs})
    return (yield from first_route(chart, stops, move_costs, avoid, measure))


class _Paid(NamedTuple):
    entry_costs: int = 0
    borders: int = 0
    region: Region | None = None
    coasting: bool = False
    """It came here across open space."""


@dataclass(frozen=True)
class _Tidiest(Measure[_Paid]):
    chart: Chart
    entry_costs: Mapping[Region, EntryCost]
    changes_come_late = True

    def worth_going_on(self, detour: int) -> bool:
        return detour < _HIGHEST_OPEN_PRICE // 2

    def rank(self, trail: Trail[_Paid], to_go: int) -> tuple[int, ...]:
        return trail.measured.entry_costs, trail.measured.borders, trail.lanes_joined, trail.cost + to_go

    def ahead(self, earlier: Trail[_Paid], later: Trail[_Paid]) -> bool:
        a, b, joins = earlier.measured, later.measured, earlier.joins_to_follow(later)
        return (a.entry_costs, a.borders, joins, earlier.cost) <= (
            b.entry_costs,
            b.borders,
            later.lanes_joined,
            later.cost,
        )

    def covers(self, a: _Paid, b: _Paid) -> bool:
        return a.region is b.region and a.coasting == b.coasting

    def split(self, link: Link) -> tuple[Link, ...]:
        if not self.entry_costs or len(link.moves) < 2:
            return (link,)
        alike: dict[tuple[Region | None, ...], list[tuple[int, Move]]] = defaultdict(list)
        for bit, move in link.moves:
            alike[tuple(stop.region for stop in move.stops or ())].append((bit, move))
        return tuple(map(link.carrying, alike.values())) if len(alike) > 1 else (link,)

    def after(self, so_far: _Paid, link: Link, cost: int) -> _Paid:
        """Passes regions as `Route.regions` lists them: a stop's own region stands for its square's."""
        if not self.entry_costs:
            return so_far
        if link.moves and (stops := link.moves[0][1].stops):
            between = map(self.chart.region_of, link.squares[:-1])
            return self._through(so_far, (stops[0].region, *between, stops[1].region))
        return self._through(so_far, [self.chart.region_of(link.start)] if so_far.coasting else [], coasting=True)

    def calling_at(self, so_far: _Paid, stop: Place) -> _Paid:
        return self._through(so_far, [stop.region]) if self.entry_costs else so_far

    def _through(self, so_far: _Paid, regions: Iterable[Region | None], coasting: bool = False) -> _Paid:
        paid, borders, within, _ = so_far
        for region in filter(None, regions):
            if (entry := self.entry_costs[region]).counts_as is not within:
                paid, borders, within = paid + entry.price, borders + 1, entry.counts_as
        return _Paid(paid, borders, within, coasting)


def is_spur(chart: Chart, a: Place, b: Place, avoid: Avoid, diagonal: int) -> Searching[bool]:
    """Whether one end is on a lane, and no lane comes nearer than that to the other."""
    ends = square_at(a.x, a.y), square_at(b.x, b.y)
    stops = [
        square
        for square, links in (yield from lane_links(chart, diagonal)).items()
        if not avoid.lanes
        or any(move.lane and move.lane.name not in avoid.lanes for link in links for _, move in link.moves)
    ]
    apart = squares_between(*ends, diagonal)
    return any(
        on in stops and all(squares_between(off, stop, diagonal) >= apart for stop in stops)
        for on, off in (ends, ends[::-1])
    )
