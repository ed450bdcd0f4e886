"""Travel time by the square, as the d20 rules give it. Rules that give no time of their own borrow it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from navicomputer.engine.model.fields import Origin, rule
from navicomputer.engine.model.house_rules import HouseRules
from navicomputer.engine.model.terms import Term
from navicomputer.engine.model.world import World
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import MoveCosts
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.squares import Square
from navicomputer.gametime import HOUR
from navicomputer.words import counted

Hours = Annotated[int, Field(ge=1, le=240)]
TRADE_LANES = (Way.MAJOR, Way.MINOR)


def _off_the_lanes(region: Region) -> Any:
    return rule(Origin.OURS, 24, f"Hours a square: {region}", "The rules give one figure for all regions.")


class SquareHours(HouseRules):
    """The house rules of a ruleset that times trips this way extend these. All are at class 1."""

    lane_hours: Hours = rule(Origin.PRINTED, 12, "Hours a square: major and minor lanes")
    deep_core_hours: Hours = _off_the_lanes(Region.DEEP_CORE)
    core_hours: Hours = _off_the_lanes(Region.CORE)
    colonies_hours: Hours = _off_the_lanes(Region.COLONIES)
    inner_rim_hours: Hours = _off_the_lanes(Region.INNER_RIM)
    expansion_hours: Hours = _off_the_lanes(Region.EXPANSION)
    mid_rim_hours: Hours = _off_the_lanes(Region.MID_RIM)
    outer_rim_hours: Hours = _off_the_lanes(Region.OUTER_RIM)
    wild_space_hours: Hours = _off_the_lanes(Region.WILD_SPACE)
    unknown_hours: Hours = _off_the_lanes(Region.UNKNOWN)

    def hours_in(self, region: Region | None) -> int:
        hours: int = getattr(self, f"{(region or Region.MID_RIM).in_rules.name.lower()}_hours")
        return hours


@lru_cache(maxsize=16)
def _hours_to_enter(chart: Chart, rules: SquareHours) -> Callable[[Way, Square], int]:
    by_region = {region: rules.hours_in(region) for region in (*Region, None)}
    # Finding the region of every square takes longer than a search.
    regions_differ = len(set(by_region.values())) > 1

    def hours(way: Way, square: Square) -> int:
        if way in TRADE_LANES:
            return rules.lane_hours
        return by_region[chart.region_of(square) if regions_differ else None]

    return hours


@lru_cache(maxsize=16)
def move_costs(
    chart: Chart,
    rules: SquareHours,
    lanes_only: bool = False,
    shunned: tuple[Way, ...] = (),
    weight: int = 1,
    barred: tuple[Way, ...] = (),
) -> MoveCosts:
    """For `find_routes`, in hours. An hour on a shunned way counts as `weight` hours; a barred way is not flown."""
    hours, weights = _hours_to_enter(chart, rules), {way: weight if way in shunned else 1 for way in Way}

    def price(way: Way, square: Square) -> int | None:
        return None if way in barred else hours(way, square) * weights[way]

    return MoveCosts(price, rules.diagonal, 0 if lanes_only else None)


def leg_hours(world: World, route: Route) -> list[float]:
    hours = _hours_to_enter(world.chart, world.rules(SquareHours))
    return [sum(hours(leg.way, square) for square in leg.squares) for leg in route.legs]


def terms(world: World, route: Route) -> list[Term]:
    """The trip's time at class 1."""
    if not route.squares:
        rules = world.rules(SquareHours)
        on_lane = route.wholly_on(*TRADE_LANES) and len({leg.lane for leg in route.legs}) == 1
        hours = rules.lane_hours if on_lane else rules.hours_in(route.destination.region)
        return [Term(label="Inside one square" + (", on a trade lane" if on_lane else ""), value=hours * HOUR)]
    found, timed = [], list(zip(route.legs, leg_hours(world, route), strict=True))
    for label, on_lane in (("on trade lanes", True), ("off the trade lanes", False)):
        chosen = [(len(leg.squares), taken) for leg, taken in timed if (leg.way in TRADE_LANES) == on_lane]
        if count := sum(squares for squares, _ in chosen):
            seconds = round(sum(taken for _, taken in chosen)) * HOUR
            found.append(Term(label=f"{counted(count, 'square')} {label}", value=seconds))
    return found
