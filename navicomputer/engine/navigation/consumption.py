"""The fuel and food that a ship has, and what a trip takes of them."""

from collections.abc import Iterator
from typing import NamedTuple

from navicomputer.engine.model.status import Gauge, days_begun
from navicomputer.engine.model.supplies import CostFigures
from navicomputer.engine.model.timetable import Spread, Timetable, Timing
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.gametime import DAY, duration

LEAST_FUEL = 2
"""A unit for the jump, and one for its first day."""


class Quote(NamedTuple):
    fuel: Spread
    food: Spread
    credits: Spread


def costs_apply(world: World) -> bool:
    return world.house.running_costs and world.crew_is_aboard


def figures(world: World) -> CostFigures:
    return world.once("cost figures", lambda: world.ruleset.cost_figures(world, world.house.cost_figures))


def living_people(world: World) -> int:
    ship = world.ship
    return sum(not (each.astromech or each.droid) for each in ship.crew) + sum(job.passengers for job in ship.jobs)


def _gauge(label: str, most: int, gone: int, daily: int, covered_until: int | None) -> Gauge:
    value = max(0, most - gone)
    return Gauge(label=label, value=value, most=most, daily=daily, covered_until=covered_until)


def fuel_gauge(world: World) -> Gauge:
    ship = world.ship
    until = ship.voyage.departed + ship.supplies.fuelled_for if ship.voyage else None
    return _gauge("Fuel", figures(world).fuel_capacity, ship.supplies.fuel_used, 1, until)


def food_gauge(world: World) -> Gauge:
    supplies = world.ship.supplies
    until = supplies.fed_until if world.ship.voyage and not world.ruleset.jumps_in_a_moment else None
    return _gauge("Food", figures(world).food_capacity, supplies.food_eaten, living_people(world), until)


def supply_gauges(world: World) -> tuple[Gauge, ...]:
    return (fuel_gauge(world), food_gauge(world)) if costs_apply(world) else ()


def fuel_left(world: World) -> int:
    return fuel_gauge(world).at(world.now).value


def food_left(world: World) -> int:
    return food_gauge(world).at(world.now).value


def why_too_dry(world: World) -> str | None:
    if not costs_apply(world) or (left := fuel_left(world)) >= LEAST_FUEL:
        return None
    if world.ruleset.carries_on(world) and (left or world.ship.supplies.fuelled_for):
        return None
    return f"A jump takes at least {LEAST_FUEL} units of fuel, and the ship has {left}."


def quote(world: World, timetable: Timetable) -> Quote:
    prices = figures(world)
    needs = [(sum(_fuel_by_jump(world, timing)), _food(world, timing)) for timing in timetable]
    rows = [(fuel, food, fuel * prices.fuel_price + food * prices.food_price) for fuel, food in needs]
    return Quote(*(Spread(min(each), each[1], max(each)) for each in zip(*rows, strict=True)))


def _fuel_by_jump(world: World, timing: Timing) -> list[int]:
    units = [1 + days_begun(max(1, seconds)) for seconds in timing.jumps]
    if timing.carries_on:
        units[0] = days_begun(timing.jumps[0] - world.ship.supplies.fuelled_for)
    return units


def _food(world: World, timing: Timing) -> int:
    """For each whole day until the ship jumps, and each day begun from then."""
    fed_until = world.ship.supplies.fed_until
    fed_for = (0 if fed_until is None else fed_until - world.now) - timing.wait
    days = max(0, -fed_for) // DAY
    if world.ruleset.jumps_in_a_moment:
        stops = len(timing.jumps) - 1
        days += stops and stops * (timing.stopped // stops // DAY)
    else:
        days += days_begun(max(1, sum(timing.jumps)) + timing.stopped - max(0, fed_for))
    return living_people(world) * days


def shortages(world: World, timetable: Timetable) -> Iterator[str]:
    needed, fuel, food = quote(world, timetable), fuel_left(world), food_left(world)
    if needed.fuel.most > fuel:
        lasts = _fuel_lasts(world, timetable.slowest) if world.chart.kind == "grid" and needed.fuel.is_exact else 0
        dry = f" It would run dry after {duration(lasts)}." if lasts else ""
        yield f"This takes {needed.fuel.text()} fuel, and the ship has {fuel:,}.{dry}"
    if needed.food.most > food:
        yield f"This takes {needed.food.text()} food, and the ship has {food:,}."


def _fuel_lasts(world: World, timing: Timing) -> int:
    left, flown = fuel_left(world), 0
    if timing.carries_on:
        return world.ship.supplies.fuelled_for + left * DAY
    for seconds, units in zip(timing.jumps, _fuel_by_jump(world, timing), strict=True):
        if units > left:
            return flown + max(0, left - 1) * DAY
        left, flown = left - units, flown + seconds
    return flown


def course_warning(world: World, course: Course) -> str:
    """By the time that the crew was told. Empty if the ship has enough."""
    return " ".join(shortages(world, world.ruleset.timetable(world, course))) if costs_apply(world) else ""
