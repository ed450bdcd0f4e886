"""Trips that the GM is only weighing: what one would meet, and where a diversion would start. For the GM alone."""

from navicomputer.engine.actions import gm
from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.travel import Trip, Voyage
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.flight import course_from
from navicomputer.engine.procedures.replay import Script
from navicomputer.engine.procedures.turn import Turn
from navicomputer.engine.story.coming import Coming, coming


def met_on(world: World, trip: Trip, planned: Assessment, staying: bool = False) -> list[Coming]:
    """The events and secret blockades on that route, soonest first, if it were plotted now and flown as usual.

    With `staying`, also those that would come later to a ship that stayed at its end.
    """
    if not world.crew_is_aboard:
        return []
    timing, here = planned.timetable.usual, world.ship.place.id
    start, course = world.now + timing.wait, course_from(world, trip, planned, 0)
    voyage = Voyage(departed=start, arrives=max(start + 1, world.now + timing.seconds), fix=(start, 0.0))
    prepared = world.state.planned.on_departing(course, from_a_system=bool(here))
    flying = world.with_state(world.state.but(planned=prepared).with_ship(course=course, voyage=voyage))
    leaving = [
        Coming(start, e.label, e) for e in prepared.events if here and e.is_armed and e.when.leaving in ("", here)
    ]
    met = (each for each in (*leaving, *coming(flying)) if staying or each.at <= voyage.arrives)
    return sorted(met, key=lambda each: each.at)


def diversion(world: World) -> Trip | None:
    """The plan of a ship in hyperspace, if it is for somewhere new."""
    plan, course = world.ship.plan, world.ship.course
    return plan if world.ship.voyage and plan and course and plan.destination != course.trip.destination else None


def dropped_out(world: World) -> World:
    """As it would be if the ship left hyperspace now."""

    def work_out() -> World:
        turn = Turn(world.with_question(None), Script(unattended=True))
        turn.start(gm.drop_out())
        return turn.world

    return world.once("dropped out", work_out)
