"""The nearest places to run to, each with a plot made in haste."""

import heapq
from collections.abc import Generator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.travel import RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import costs_apply, fuel_left, quote
from navicomputer.engine.navigation.reach import trip_to
from navicomputer.engine.navigation.surveying import best_of
from navicomputer.engine.procedures.needs import IN_HYPERSPACE
from navicomputer.engine.procedures.turn import ANSWER_FIRST
from navicomputer.galaxy.pacing import in_steps
from navicomputer.galaxy.places import System
from navicomputer.refusal import Refusal

TRIED, LISTED = 40, 12


class Refuge(NamedTuple):
    system: System
    trip: Trip
    assessment: Assessment


def why_no_flight(world: World) -> str | None:
    if world.state.pending:
        return ANSWER_FIRST
    return IN_HYPERSPACE if world.ship.voyage else world.ruleset.grounded(world)


def hasty_trip(world: World, system: str) -> Trip:
    trip = trip_to(world, system)
    options = world.ruleset.options.model_validate(trip.options | world.ruleset.haste(world))
    chosen = options.model_dump(mode="json", exclude_defaults=True)
    return trip.but(route=RouteChoice.BEST, options=chosen, hasty=True)


def refuges(world: World) -> Generator[None, None, list[Refuge]]:
    """Quickest first, and a plot's work at a time. Refuses if there is none."""
    here, found, reason = world.ship.place, [], ""
    others = (each for each in world.chart.systems.values() if each.id != here.id and not each.classified)
    for system in heapq.nsmallest(TRIED, others, key=here.distance_to):
        yield
        with suppress(Refusal):
            trip = hasty_trip(world, system.id)
            assessment = yield from in_steps(partial(best_of, world, trip))
            too_far = costs_apply(world) and quote(world, assessment.timetable).fuel.least > fuel_left(world)
            if obstacle := assessment.obstacle or ("There is too little fuel." if too_far else ""):
                reason = reason or obstacle
            else:
                found.append(Refuge(system, trip, assessment))
    if not found:
        raise Refusal(f"There is nowhere near to run to. {reason}".strip())
    return sorted(found, key=lambda each: (each.assessment.time.total, -(each.assessment.odds.success or 0)))[:LISTED]
