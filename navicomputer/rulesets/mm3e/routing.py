"""Choosing a route. It changes no number of a standard or blind jump, and only a starhop's count and DCs."""

from collections.abc import Sequence
from functools import lru_cache

from navicomputer.engine import plotting
from navicomputer.engine.travel import RouteChoice, Trip
from navicomputer.engine.world import World
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid, Tariff
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.search import Cheapest, find_routes
from navicomputer.galaxy.squares import Square
from navicomputer.rulesets.mm3e import starhop
from navicomputer.rulesets.mm3e.calculation import Calculation
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.sheet import Mode

_OPEN_SPACE = 100_000
"""Dearer than any way round by the lanes."""


class _LeastOpenSpace(Cheapest):
    """A longer way by the lanes is as fast, and is better if it changes lane less."""

    def worth_going_on(self, so_far: None, cost_to_go: int, detour: int) -> bool:
        return detour < _OPEN_SPACE // 2


def routes(world: World, trip: Trip, stops: Sequence[Place]) -> Sequence[Route]:
    plot = Calculation(world, trip)
    if plot.journey:
        return [plot.journey.rest(world.chart)]
    if trip.route is RouteChoice.DIRECT:
        return plotting.straight(world, trip, stops)
    if plot.mode is Mode.STARHOP:
        return _for_hopping(world, trip, stops)
    return _by_the_lanes(world.chart, tuple(stops), trip.avoid, world.house.diagonal, trip.route is RouteChoice.LANES)


@lru_cache(maxsize=32)
def _by_the_lanes(chart: Chart, stops: tuple[Place, ...], avoid: Avoid, diagonal: int, only: bool) -> list[Route]:
    tariff = Tariff(lambda way, _: _OPEN_SPACE if way is Way.OPEN else 1, diagonal, approach=0 if only else None)
    return find_routes(chart, stops, tariff, avoid, _LeastOpenSpace())


def _for_hopping(world: World, trip: Trip, stops: Sequence[Place]) -> list[Route]:
    chart, diagonal = world.chart, world.house.diagonal
    if trip.route is RouteChoice.LANES:
        return find_routes(chart, stops, Tariff(lambda way, square: 1, diagonal, approach=0), trip.avoid)
    shortest = plotting.straight(world, trip, stops) or find_routes(
        chart, stops, Tariff(lambda way, square: 1, diagonal), trip.avoid
    )
    if trip.route is RouteChoice.BEST:
        return shortest
    # The odds don't add up square by square, so this finds a way round the hard regions, and the odds judge it.
    prices = {region: 1 + max(0, world.rules(Rules).region_dc(region)) ** 2 for region in set(_regions(chart).values())}
    tariff = Tariff(lambda way, square: prices.get(_regions(chart).get(square), 1), diagonal)
    return [*shortest, *find_routes(chart, stops, tariff, trip.avoid)]


@lru_cache(maxsize=4)
def _regions(chart: Chart) -> dict[Square, Region | None]:
    return {square: starhop.region_of(chart, chart.deep_space(*square.centre)) for square in chart.squares}
