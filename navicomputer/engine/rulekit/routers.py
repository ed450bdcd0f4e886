"""What finding routes has in common under any rules on a grid.

`Router` makes a ruleset's `routes` from a search, answers for the direct route and keeps results.
`Router(whatever_the_distance)` is complete for rules that ignore distance.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import surveying
from navicomputer.galaxy.laneways import EntryCost, tidiest
from navicomputer.galaxy.pacing import KeptSearches, Searching
from navicomputer.galaxy.places import LANE_KINDS, Place, Way
from navicomputer.galaxy.routes import Route

Stops = tuple[Place, ...]
_searches = KeptSearches(256)


@dataclass(frozen=True)
class Router:
    """A ruleset's `routes`. It answers for the direct route, and searches again only when something has changed."""

    search: Callable[[World, Trip, Stops], Searching[list[Route]]]
    goes_by: Callable[[World, Trip, Stops], Hashable] = lambda world, trip, stops: None
    """All that the search reads besides the chart, the house rules, the stops, and the trip's route and options."""

    def __call__(self, world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
        if trip.route is RouteChoice.DIRECT:
            return surveying.straight(world, trip, stops)
        stops = tuple(stops)
        asked = (stops, trip.route, trip.avoid, trip.read(world.ruleset.options))
        key = self.search, world.chart, world.house, asked, self.goes_by(world, trip, stops)
        return _searches.of(key, partial(self.search, world, trip, stops)).result()


def lanes_only(trip: Trip) -> bool:
    return trip.route is RouteChoice.LANES


def whatever_the_distance(
    world: World,
    trip: Trip,
    stops: Stops,
    grades: Sequence[tuple[Way, ...]] = (LANE_KINDS,),
    entry_costs: tuple[EntryCost, ...] = (),
) -> Searching[list[Route]]:
    """The search for rules in which distance costs nothing: the route with fewest changes on each grade of lanes.

    Only where no lanes join the stops does it cross open space, and then as little as it can.
    """

    found: list[Route] = []
    for ways in (*grades, (*LANE_KINDS, Way.OPEN)):
        if Way.OPEN in ways and (found or lanes_only(trip)):
            break
        if route := (yield from tidiest(world.chart, stops, trip.avoid, world.house.diagonal, ways, entry_costs)):
            found.append(route)
    return found
