"""Laying in a course, entering hyperspace and leaving it."""

from dataclasses import replace
from itertools import accumulate
from typing import Any

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Adjustment
from navicomputer.engine.model.timetable import Spread, Timetable
from navicomputer.engine.model.travel import Basis, Course, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import why_too_dry
from navicomputer.engine.navigation.known_world import KnownWorld
from navicomputer.engine.navigation.passing import time_at
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.navigation.talents import plotting_time
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import IN_HYPERSPACE
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.ships_log import SHORT_LINE
from navicomputer.galaxy.places import Place
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal


def basis(world: World) -> Basis:
    return Basis(drive=world.ruleset.drive(world), rules=world.state.house_rules, chart=world.chart.id)


_UNMISSABLE = Adjustment(total=-99)


def ready_to_plot(world: World) -> tuple[Trip, Assessment]:
    if world.ship.voyage:
        raise Refusal(IN_HYPERSPACE)
    trip = world.trip
    assessment = survey(world, trip)
    if assessment.obstacle:
        raise Refusal(assessment.obstacle)
    return trip, assessment


def begin_plot(play: Play) -> tuple[Trip, Assessment]:
    trip, assessment = ready_to_plot(play.world)
    if play.pretending:
        # Lowering the DC in the plan instead could change which route is the safest.
        eased = (_UNMISSABLE.applied_to(tally) if tally.key == "dc" else tally for tally in assessment.tallies)
        assessment = replace(assessment, tallies=tuple(eased))
    return trip, assessment


def course_from(world: World, trip: Trip, assessment: Assessment, plot_seconds: int, **result: Any) -> Course:
    """`result` sets the course's other fields, such as its verdict and its secrets. Talents shorten the time."""
    plotting = plotting_time(world, plot_seconds)
    course = Course(
        trip=trip,
        route=assessment.route,
        leg_seconds=assessment.leg_seconds,
        plotted_at=world.now,
        ready_at=world.now + plotting.total,
        data_dated=assessment.data_dated,
        basis=basis(world),
        tallies=(assessment.time, *assessment.tallies),
    ).but(**result)
    return course.but(tallies=(*course.tallies, plotting)) if plotting.total < plot_seconds else course


def lay_in(play: Play, course: Course) -> None:
    """Lays in a course and spends the time that plotting it takes."""
    play.do(effects.LayCourse(course=course), effects.SetAlert(alert=None))
    play.do(effects.TakeTime(seconds=course.ready_at - play.now))
    time = f", {duration(course.seconds)}" if course.timed else ""
    laid = f"Course laid in for {course.route.destination.name}"
    known = KnownWorld.of(play.world).route(course.route, course.trip, course.leg_seconds).route
    whole, told = (f"{laid} by {route.summary}{time}" for route in (course.route, known))
    play.log(Kind.TRAVEL, whole, public=told if len(told) <= SHORT_LINE else laid + time, tallies=course.tallies)
    if course.verdict:
        play.log(Kind.TRAVEL, course.verdict)


def find_no_course(play: Play, seconds: int) -> None:
    """Spends the time of a plot that came to nothing."""
    play.do(effects.LayCourse(course=None), effects.SetAlert(alert=None), effects.TakeTime(seconds=seconds))


def course_timetable(world: World, course: Course) -> Timetable:
    """With any work that the ship has still to finish."""
    busy = max(0, (world.ship.busy_until or world.now) - world.now)
    return world.ruleset.timetable(world, course).later_by(Spread.of(busy))


def ready_to_jump(world: World) -> Course:
    course = world.ship.course
    if world.ship.voyage:
        raise Refusal(IN_HYPERSPACE)
    if course is None:
        raise Refusal("Plot a course first.")
    if reason := world.ruleset.grounded(world) or why_too_dry(world) or world.ruleset.stale(world, course):
        raise Refusal(reason)
    if met := world.blockades.met_by(course.route, world.chart):
        raise Refusal(f"The course runs into the blockade of {' and '.join(met)}.")
    return course


def depart(play: Play, seconds: int | None = None, reach: float = 1.0) -> None:
    """Enters hyperspace: for the time promised, unless the truth is given."""
    course = play.ship.course
    assert course
    play.do(effects.Depart(seconds=course.seconds if seconds is None else seconds, reach=reach))
    jumped = "Jumped" if play.world.ruleset.jumps_in_a_moment else "Jumped to hyperspace"
    verb = "Resumed the course" if course.resumed else jumped
    play.announce(Kind.TRAVEL, f"{verb} for {course.route.destination.name}", {"departed": play.ship.place.name})


def arrive_at(play: Play, place: Place | None = None) -> None:
    """Ends a voyage at its destination, or wherever else it came out."""
    course = play.ship.course
    assert course
    place = place or course.route.destination
    play.do(effects.Relocate(place=place))
    play.announce(Kind.TRAVEL, f"Arrived at {place.name}", {"arrived": place.name, "from": course.route.origin.name})
    if message := play.world.ruleset.message(play.world):
        heading = "Hailed" if play.world.ruleset.jumps_in_a_moment else "Message to spacers"
        play.announce(Kind.COMMS, f"{heading}: {message}")


def force_out(play: Play, reason: str) -> None:
    play.do(effects.DropOut())
    play.announce(Kind.TRAVEL, f"{_ended(play.world)}. {reason}".strip())


def _ended(world: World) -> str:
    return "The jump was cut short" if world.ruleset.jumps_in_a_moment else "Dropped out of hyperspace"


def pull_out(play: Play, passing: str | None = None) -> None:
    """At the system where the course is calling, if it is. Of several in one square, `passing` is the one meant."""
    calls = _calls_now(play.world)
    if not calls or (passing not in calls and play.ship.voyage and play.ship.voyage.departed + 1 >= play.now):
        force_out(play, "")
        return
    legs = play.course.route.legs
    leg = calls.get(passing or "", min(calls.values()))
    place = legs[leg].end
    play.do(effects.Relocate(place=place) if leg == len(legs) - 1 else effects.DropOut(after_leg=leg))
    play.announce(Kind.TRAVEL, f"{_ended(play.world)} at {place.name}")


def _calls_now(world: World) -> dict[str, int]:
    """The systems that the ship has reached this second, each with its leg. A blockade keeps it short of them all."""
    course, voyage = world.ship.course, world.ship.voyage
    if not (course and voyage and course.timed):
        return {}
    reached = (time_at(voyage, seconds / max(1, course.seconds)) for seconds in accumulate(course.leg_seconds))
    ends = {leg: course.route.legs[leg].end for leg, at in enumerate(reached) if at == world.now}
    blockades = world.blockades.plus(world.state.planned.blockades)
    if any(end.id in blockades.systems or blockades.shuns_region(end.region) for end in ends.values()):
        return {}
    return {end.id: leg for leg, end in ends.items() if end.id}
