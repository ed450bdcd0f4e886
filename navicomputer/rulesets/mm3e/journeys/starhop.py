"""A starhop's DC, its duration, and the penalty that grows until the ship stops."""

from functools import lru_cache

from navicomputer.engine.model.terms import Term
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.hops import jump_ends
from navicomputer.galaxy.names import fold
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route
from navicomputer.rulesets.mm3e.checks.degrees import DEGREES
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.journeys.journey import Journey, Memory, Streak
from navicomputer.rulesets.mm3e.sheet import Mode, Options

WESTERN = "Western Regions"
REGIONS = (*dict.fromkeys(region.in_rules for region in Region), None)
"""The rows of the table of DCs."""


def hop_rank(degree: int, with_data: bool) -> int:
    return (10 if with_data else 15) - DEGREES.index(degree)


@lru_cache(maxsize=4)
def _western(chart: Chart) -> set[str]:
    return {system.id for system in chart.systems.values() if fold(WESTERN) in map(fold, system.tags)}


def region_of(chart: Chart, place: Place) -> Region | None:
    """As the table of DCs has it: None for the Western Regions, which go by the nearest system in the square."""
    neighbours = chart.by_square.get(place.square, ()) if place.square else ()
    nearest = place if place.id else min(neighbours, key=place.distance_to, default=place)
    return None if nearest.id in _western(chart) else place.rules_region or Region.MID_RIM


@lru_cache(maxsize=256)
def regions_along(chart: Chart, route: Route, share: float, hops: int) -> tuple[Region | None, ...]:
    return tuple(region_of(chart, place) for place in jump_ends(chart, route, share, hops))


def regions_ahead(chart: Chart, journey: Journey) -> tuple[Region | None, ...]:
    """Where each hop that is still to come ends."""
    return regions_along(chart, journey.route, journey.share, journey.to_go)


def dc_term(rules: Rules, first: bool, region: Region | None = None) -> Term:
    if first:
        return Term(label="First hop", value=rules.first_hop_dc)
    return Term(label=f"Later hop: {region or WESTERN}", value=rules.region_dc(region))


def rest_needed(world: World) -> int:
    """How much longer the ship must stay out of hyperspace for that to count as a full stop."""
    stopped = world.memory(Memory).streak.stopped
    return max(0, world.rules(Rules).full_stop_time - (0 if stopped is None else world.now - stopped))


def earlier_hops(world: World) -> int:
    return world.memory(Memory).streak.hops if rest_needed(world) else 0


def run_lasts(world: World) -> int:
    """For how much longer another hop would belong to the last run of them."""
    return rest_needed(world) if world.memory(Memory).streak.hopping else 0


def carries_on(world: World) -> bool:
    """A run of hops with no full stop is fuelled as one jump."""
    trip = world.ship.course.trip if world.ship.course else world.ship.plan
    return trip is not None and trip.read(Options).mode is Mode.STARHOP and run_lasts(world) > 0


def count_jump(play: Play, is_hop: bool) -> None:
    play.remember(streak=Streak(hops=earlier_hops(play.world) + is_hop, hopping=is_hop))


def note_the_stop(play: Play) -> None:
    streak = play.world.memory(Memory).streak
    if streak.hops and streak.stopped is None and not play.ship.voyage:
        play.remember(streak=streak.but(stopped=play.now))
