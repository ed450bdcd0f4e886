"""How long the ship would take to get to everywhere, under any ruleset."""

import math
from collections.abc import Hashable, Iterator
from functools import cache, partial

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import surveying
from navicomputer.engine.navigation.options import Lasts, habits, marked, without
from navicomputer.galaxy.pacing import in_steps
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal

ONE_BY_ONE = 1000
"""On a larger chart, one system is plotted for all those of its square that the rules treat alike."""


def trip_to(world: World, system: str) -> Trip:
    """With the plan's kind of route, what it avoids, and those of its options that don't describe the old route."""
    plan = world.ship.plan
    if plan is None:
        return Trip(destination=system, options=habits(world))
    spent = [] if system == plan.destination else marked(world.ruleset.options, Lasts.ROUTE)
    return without(plan, spent).but(destination=system, via=(), adjustments={})


def travel_times(world: World, within: float = math.inf) -> Iterator[tuple[list[System], int | None]]:
    """Nearest first. None is for what can't be reached, and no systems for a pause in a long search.

    In a star field, where time goes by distance, it ends where even a straight line would take longer than `within`.
    """
    here, chart = world.ship.place, world.chart
    squares = sorted(chart.by_square.values(), key=lambda systems: here.distance_to(systems[0]))
    farthest = math.inf
    for systems in squares or ([star] for star in sorted(chart.systems.values(), key=here.distance_to)):
        groups: dict[Hashable, list[System]] = {}
        for system in systems:
            if system.id != here.id:
                groups.setdefault(_travel_time_group(world, system), []).append(system)
        for group in groups.values():
            if here.distance_to(group[0]) > farthest:
                return
            for _ in in_steps(plot := cache(partial(_flyable, world, group[0]))):
                yield [], None
            found = plot()
            yield group, found.time.total if found else None
            if found and not squares and within < math.inf:
                farthest = min(farthest, within * _most_speed(found))


def _most_speed(assessment: Assessment) -> float:
    """Each jump's time may have been rounded up."""
    legs = assessment.route.legs
    seconds = assessment.time.total - len(legs)
    return sum(leg.start.distance_to(leg.end) for leg in legs) / seconds if seconds > 0 else math.inf


def _travel_time_group(world: World, system: System) -> Hashable:
    shunned = world.blockades.systems + (world.ship.plan.avoid.systems if world.ship.plan else ())
    if (
        len(world.chart.systems) <= ONE_BY_ONE
        or not system.square
        or world.chart.lanes_at(system)
        or system.id in shunned
    ):
        return system.id
    same_sector = world.ship.place.shares_sector_with(system)
    return system.region, same_sector, system.tags, system.charted, system.buoys


def _flyable(world: World, system: System) -> Assessment | None:
    try:
        assessment = surveying.best_of(world, trip_to(world, system.id))
    except Refusal:
        return None
    longest = max(leg.start.distance_to(leg.end) for leg in assessment.route.legs)
    return None if longest > (world.ruleset.jump_range(world) or longest) else assessment
