"""Choosing a route. It changes no number of a standard or blind jump, and only a starhop's count and DCs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from navicomputer.engine.model.dice import d
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import surveying
from navicomputer.engine.rulekit.routers import Router, Stops, lanes_only, whatever_the_distance
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.hops import Hopping, unbeaten
from navicomputer.galaxy.laneways import Allowed, by_lane
from navicomputer.galaxy.network import Avoid, MoveCosts
from navicomputer.galaxy.pacing import Searching
from navicomputer.galaxy.places import LANE_KINDS, Place
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route, Unproven
from navicomputer.galaxy.search import find_routes
from navicomputer.galaxy.squares import Square
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.journeys import journey, starhop
from navicomputer.rulesets.mm3e.plotting.calculation import Calculation
from navicomputer.rulesets.mm3e.sheet import Mode


@dataclass(frozen=True)
class Checks:
    """All that the hops' chances go by, if the data doesn't age on the way."""

    rules: Rules
    dcs: tuple[int, ...]
    """Of a later hop, in the order of `starhop.REGIONS`."""
    bonus: int
    step: int
    """What each hop does to the bonus."""
    helpers: tuple[int, ...]
    routine: bool

    @classmethod
    def of(cls, plot: Calculation) -> "Checks":
        dcs = (plot.dc_from(starhop.dc_term(plot.rules, False, region)).total for region in starhop.REGIONS)
        step = plot.bonus(1).total - plot.bonus(0).total
        return cls(plot.rules, tuple(dcs), plot.bonus().total, step, plot.helpers_bonuses, plot.options.routine)

    def chance(self, region: Region | None, ahead: int) -> float:
        lead = self.bonus + ahead * self.step - self.dcs[starhop.REGIONS.index(region)]
        return _chance(lead, self.helpers, self.routine)

    def risk(self, span: int, region: Region | None, hops: int) -> float:
        """Of a hop that far along a trip of `span` squares, over which the spare hops are spread."""
        spares = (self.rules.spare_hops + face for face in d(self.rules.hop_die).faces)
        chance = fmean(self.chance(region, hops - 1 + spare * min(hops, span) // span) for spare in spares)
        return -math.log(chance) if chance else math.inf


@lru_cache(maxsize=1024)
def _chance(lead: int, helpers: tuple[int, ...], routine: bool) -> float:
    return float(degrees.success(degrees.chances(lead, helpers, routine)))


def safest(chart: Chart, stops: tuple[Place, ...], avoid: Avoid, checks: Checks) -> Searching[Route | None]:
    """The best of those found, if any is."""
    diagonal = checks.rules.diagonal
    routes = yield from unbeaten(chart, stops, avoid, Hopping(_region_of, checks.risk, diagonal))
    # By calling at systems, a way along the lanes may cross fewer borders than one from square to square.
    prices = {region: 1 + max(0, dc) ** 2 for region, dc in zip(starhop.REGIONS, checks.dcs, strict=True)}
    move_costs = MoveCosts(lambda way, square: prices[_region_of(chart, square)], diagonal)
    routes += yield from find_routes(chart, stops, move_costs, avoid)
    clear = []
    for route in routes:
        yield
        clear.append(_clear_runs(chart, route, checks))
    return routes[clear.index(max(clear))] if routes else None


def _clear_runs(chart: Chart, route: Route, checks: Checks) -> float:
    """The hops are spread evenly along a route, and needn't fall one to a square as the search supposes."""
    base = journey.least_hops(chart, checks.rules, route)
    runs = (starhop.regions_along(chart, route, 0.0, base + face) for face in d(checks.rules.hop_die).faces)
    return sum(math.prod(checks.chance(region, ahead) for ahead, region in enumerate(run) if ahead) for run in runs)


@lru_cache(maxsize=4096)
def _region_of(chart: Chart, square: Square) -> Region | None:
    return starhop.region_of(chart, chart.deep_space(*square.centre))


def routes(world: World, trip: Trip, stops: Sequence[Place]) -> Sequence[Route]:
    plot = Calculation(world, trip)
    if plot.journey:
        return [plot.journey.rest(world.chart)]
    router = Router(_for_hopping, _checks) if plot.mode is Mode.STARHOP else Router(whatever_the_distance)
    return router(world, trip, stops)


def _checks(world: World, trip: Trip, stops: Stops) -> Checks | None:
    return Checks.of(Calculation(world, trip)) if trip.route is RouteChoice.SAFEST else None


def _for_hopping(world: World, trip: Trip, stops: Stops) -> Searching[list[Route]]:
    allowed = Allowed(LANE_KINDS, approach=0 if lanes_only(trip) else None)
    straight = [] if lanes_only(trip) else surveying.straight(world, trip, stops)
    diagonal = world.house.diagonal
    shortest = straight[0] if straight else (yield from by_lane(world.chart, stops, trip.avoid, diagonal, allowed))
    found = [shortest] if shortest else []
    if (checks := _checks(world, trip, stops)) is None:
        return found
    # A starhop may turn anywhere, and its odds go by where each hop ends, so no search of squares is complete.
    return Unproven([*found, *filter(None, [(yield from safest(world.chart, stops, trip.avoid, checks))])])
