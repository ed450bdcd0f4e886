"""Fills in the players' view, field by field. This is the only way from a campaign to the cockpit."""

from itertools import accumulate

from navicomputer.engine.travel import Course
from navicomputer.engine.view import CourseView, Fact, LogLine, Phase, PlayerView, ShipStatus, Waypoint
from navicomputer.engine.world import World


def ship_status(world: World) -> ShipStatus:
    ship, ruleset = world.ship, world.ruleset
    return ShipStatus(
        name=ship.name,
        model=ship.model,
        systems=tuple(system.but(condition=ship.condition(system.key)) for system in ruleset.systems(world)),
        gauges=tuple(ruleset.gauges(world)),
        facts=tuple(ruleset.facts(world)),
        crew=tuple(Fact(label=member.name, value=member.station.value) for member in ship.crew),
        credits=ship.credits,
    )


def player_view(world: World, time: int, rate: float, countdown: int | None, log: tuple[LogLine, ...]) -> PlayerView:
    ship, ruleset = world.ship, world.ruleset
    return PlayerView(
        phase=_phase(world, countdown),
        time=time,
        rate=rate,
        countdown=countdown,
        ship=ship_status(world),
        place=ship.place.name if ship.position_known else "Position unknown",
        address=ship.place.address if ship.position_known else "",
        in_system=world.system is not None,
        course=_course(world, ship.course) if ship.course else None,
        data_dated=ship.course.data_dated if ship.course else ruleset.dial(world, None).dated,
        alert=world.state.alert,
        message=ruleset.message(world),
        log=log,
    )


def _phase(world: World, countdown: int | None) -> Phase:
    pending = world.state.pending
    if world.ship.voyage:
        return Phase.HYPERSPACE
    if countdown is not None:
        return Phase.COUNTDOWN
    if pending and pending.call.procedure == "plot":
        return Phase.PLOTTING
    return Phase.COURSE_LAID if world.ship.course else Phase.AT_REST


def _course(world: World, course: Course) -> CourseView:
    flown = accumulate(course.leg_seconds, initial=0)
    waypoints = tuple(
        Waypoint(name=place.name if place.id else "", x=place.x, y=place.y, share=seconds / course.seconds)
        for place, seconds in zip(course.route.places, flown, strict=True)
    )
    known, voyage = world.ship.position_known, world.ship.voyage
    return CourseView(
        destination=course.route.destination.name,
        summary=course.route.summary if known else "",
        waypoints=waypoints if known else (),
        seconds=course.seconds if course.timed else None,
        departed=voyage.departed if voyage else None,
        figures=course.figures,
    )
