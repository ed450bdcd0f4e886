"""Fills in the players' view, field by field. This is the only way from a campaign to the cockpit."""

from contextlib import suppress
from itertools import accumulate

from navicomputer.engine.actions.repairs import system_conditions
from navicomputer.engine.crew.known_map import crews_map
from navicomputer.engine.crew.public_pages import pages_on_the_map, public_page
from navicomputer.engine.crew.view import (
    Clock,
    Contact,
    CourseView,
    DeadlineView,
    Listed,
    Phase,
    PlayerView,
    ShipStatus,
    Staging,
    Waypoint,
)
from navicomputer.engine.model.assessment import Assessment, percent
from navicomputer.engine.model.dossiers import dossier_of
from navicomputer.engine.model.state import PLOT
from navicomputer.engine.model.status import Alert, Fact
from navicomputer.engine.model.travel import Course, RouteChoice, Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import supply_gauges, why_too_dry
from navicomputer.engine.navigation.known_world import KnownShip, KnownWorld
from navicomputer.engine.navigation.options import habits
from navicomputer.engine.navigation.surveying import best_of, survey
from navicomputer.engine.story.job_board import board
from navicomputer.galaxy.edits import ChartEdits
from navicomputer.galaxy.pacing import StillSearchingError
from navicomputer.galaxy.places import System
from navicomputer.gametime import DAY, duration
from navicomputer.refusal import Refusal
from navicomputer.world_looks import Setting

MOST_JOBS_SHOWN = 5
_NEAR = {"grid": (1.5, "squares"), "stars": (5.0, "light years")}
"""How close a ship is for the cockpit to point it out, and in what."""


def time_to(world: World, system: System, wording: str = "About {} away") -> str:
    """By the best route that they know of. The GM's plan has no say, since it may steer round a secret."""
    try:
        found = world.once(("crew's time to", system.id), lambda: _reckoned(world, system))
    except StillSearchingError:
        return "Calculating…"
    if isinstance(found, str):
        return found
    return wording.format(found.time_text) if found.timed else f"About {found.time_text}"


def _reckoned(world: World, system: System) -> Assessment | str:
    """Or why there is no time to give."""
    if world.ship.voyage or not world.ship.position_known:
        return ""
    if world.ship.place.id == system.id:
        return "You are here"
    if system.id in world.blockades.systems:
        return "Blockaded"
    try:
        return best_of(_on_their_own_map(world), Trip(destination=system.id, options=habits(world)))
    except Refusal:
        return "No known route"


def _on_their_own_map(world: World) -> World:
    here, state = world.system, world.ruleset.as_the_crew_knows_it(world).state
    edits = ChartEdits(systems=[here] if here else [], blockades=world.state.edits.blockades)
    return World(state.with_ship(plan=None).but(edits=edits), KnownWorld.of(world).chart, world.ruleset)


def ship_status(world: World) -> ShipStatus:
    return world.once(ship_status, lambda: _ship_status(world))


def _ship_status(world: World) -> ShipStatus:
    ship, ruleset = world.ship, world.ruleset
    return ShipStatus(
        name=ship.name,
        model=ship.model,
        shape=ship.drawn_as,
        systems=system_conditions(world),
        gauges=(*ruleset.gauges(world), *supply_gauges(world)),
        facts=tuple(ruleset.facts(world)),
        crew=tuple(Fact(label=member.name, value=member.station.value) for member in ship.crew),
        credits=ship.credits,
        debt=ship.debt,
    )


def player_view(
    world: World, clock: Clock, countdown: int | None, log: tuple[str, ...], staging: Staging
) -> PlayerView:
    world = world.for_crew
    ship, ruleset, known, scenes = world.ship, world.ruleset, KnownWorld.of(world), world.state.scenes
    opening = ship.voyage is not None and ship.voyage.departed == world.now and not clock.rate
    if ship.voyage and ship.course and not _shows_its_time(world, ship.course):
        # The clock's rate is set by the jump's length, so it would give away a length that the crew can't tell.
        clock = Clock(time=ship.voyage.departed)
    here = dossier_of(world.state, world.system) if world.system and ship.position_known else None
    picked = known.system_at(staging.picked) if staging.browsing else None
    place, address = _whereabouts(world)
    return PlayerView(
        phase=_phase(world, countdown),
        time=clock.time,
        rate=clock.rate,
        since=clock.since,
        countdown=countdown,
        ship=ship_status(world),
        place=place,
        address=address,
        position=known.on_the_map(ship.place) if ship.position_known else None,
        look=ruleset.look_from_here(world, here.look) if here else None,
        setting=_setting(world) if here else Setting.SPACE,
        void=ruleset.jumps_in_a_moment,
        picture=here.picture if here else None,
        page=public_page(world, world.system) if here and world.system else None,
        map_pages=pages_on_the_map(world, picked) if staging.browsing else {},
        time_to_picked=time_to(world, picked) if picked else "",
        course=_course(world, ship.course) if ship.course else None,
        data_dated=_data_dated(world),
        alert=alert_on_show(world),
        scene=None if world.in_void or not scenes else scenes[0],
        hurt=world.state.hurt,
        in_opening=opening and not world.in_void,
        message=ruleset.message(world),
        log=log,
        staging=staging,
        calendar=world.state.calendar,
        contacts=_contacts(known),
        deadlines=_deadlines(world),
        data_matters=_data_matters(world),
        plot_window=ruleset.plot_window(world),
        hindrance=_hindrance(world),
        odds=_odds(world) if staging.showing_odds else (),
        routes=_routes(world) if staging.showing_odds else None,
        board=_board(world),
        table_facts=tuple(ruleset.table_facts(world)),
        known_map=crews_map(world) if staging.browsing or ship.course else None,
    )


def alert_on_show(world: World) -> Alert | None:
    """While others from the void wait their turn, the ship's latest alert is one of those."""
    scenes = world.state.scenes
    if world.in_void or not scenes:
        return None
    return scenes[0] if len(scenes) > 1 else world.state.crews_ship.alert


def _whereabouts(world: World) -> tuple[str, str]:
    place = world.ship.place
    if not world.ship.position_known:
        return "Position unknown", ""
    local = world.ruleset.name_from_here(world)
    return (local, place.name) if local else (place.name, place.address)


def _data_dated(world: World) -> int | None:
    """As on the GM's dial. The route of an untimed course is left out, since it would tell how far they have come."""
    world, course = world.ruleset.as_the_crew_knows_it(world), world.ship.course
    route = course.route if course and course.timed else None
    if _is_plotting(world) and world.ship.position_known:
        with suppress(Refusal, StillSearchingError):
            route = survey(world, world.trip).route
    return world.ruleset.dial(world, route).dated


def _contacts(known: KnownWorld) -> tuple[Contact, ...]:
    within, unit = _NEAR[known.chart.kind]

    def contact(ship: KnownShip) -> Contact:
        near = f"{max(ship.distance, 0.1):.1f} {unit} off" if ship.distance <= within else ""
        position = ship.point and known.on_the_map(ship.point)
        return Contact(
            name=ship.name,
            position=position,
            near=near if ship.distance else "Here",
            alongside=not ship.distance,
            look=ship.look,
        )

    return tuple(map(contact, known.ships))


def _is_plotting(world: World) -> bool:
    pending = world.state.pending
    return pending is not None and (pending.call, pending.ship) == (PLOT, world.ship.id)


def _shows_its_time(world: World, course: Course) -> bool:
    return course.timed and not (world.ship.voyage and world.ruleset.jumps_in_a_moment)


def _setting(world: World) -> Setting:
    return world.ruleset.setting(world) or (Setting.GROUND if world.ship.landed_at else Setting.SPACE)


def _phase(world: World, countdown: int | None) -> Phase:
    if world.ship.voyage:
        return Phase.HYPERSPACE
    if countdown is not None:
        return Phase.COUNTDOWN
    if _is_plotting(world):
        return Phase.PLOTTING
    return Phase.COURSE_LAID if world.ship.course else Phase.AT_REST


def _deadlines(world: World) -> tuple[DeadlineView, ...]:
    """With the crew's jobs. One that has run out stays up for a day."""
    told = [DeadlineView(name=d.name, due=d.due) for d in world.state.deadlines if not d.secret and d.reached is None]
    told += [DeadlineView(name=job.name, due=job.due) for job in world.ship.jobs if job.reached is None]
    return tuple(sorted((each for each in told if world.now <= each.due + DAY), key=lambda each: each.due))


def _data_matters(world: World) -> bool:
    dial = world.ruleset.dial(world.ruleset.as_the_crew_knows_it(world), None)
    return bool(world.ruleset.first_data(0)) and (dial.dated is None or len({band.effect for band in dial.bands}) > 1)


def _hindrance(world: World) -> str:
    course, ruleset = world.ship.course, world.ruleset
    if course is None or world.ship.voyage:
        return ""
    if why_too_dry(world):
        return "Out of fuel"
    if (window := ruleset.plot_window(world)) and (why := window.hindrance(world.now)):
        return why
    return "Unable to jump" if ruleset.grounded(world) else "Out of date" if ruleset.stale(world, course) else ""


def _course(world: World, course: Course) -> CourseView:
    route, leg_seconds = KnownWorld.of(world).route(course.route, course.trip, course.leg_seconds)
    waypoints = tuple(
        Waypoint(
            name=place.name if place.id else "",
            x=place.x,
            y=KnownWorld.of(world).on_the_map(place)[1],
            share=seconds / max(1, course.seconds) if course.timed else 0,
        )
        for place, seconds in zip(route.places, accumulate(leg_seconds, initial=0), strict=True)
    )
    known, voyage = world.ship.position_known, world.ship.voyage
    goal = world.chart.systems.get(course.route.destination.id or "")
    return CourseView(
        destination=course.route.destination.name,
        look=dossier_of(world.state, goal).look if goal else None,
        summary=route.summary if known else "",
        waypoints=waypoints if known else (),
        seconds=course.seconds if _shows_its_time(world, course) else None,
        jump_seconds=course.jump_seconds,
        departed=voyage.departed if voyage else None,
        figures=course.figures,
    )


def _odds(world: World) -> tuple[Fact, ...]:
    """As they stand before the check, so they say nothing of how it went."""
    ship = world.ship
    trip = ship.course.trip if ship.course else world.ship.plan
    # Once a journey of unknown length is under way, its odds would tell how much of it is left.
    if trip is None or ship.voyage or not ship.position_known or (ship.course and not ship.course.timed):
        return ()
    try:
        assessment = survey(world.ruleset.as_the_crew_knows_it(world), trip)
    except (Refusal, StillSearchingError):
        return ()
    figures = ({} if ship.course else {"To": assessment.route.destination.name}) | _chances(assessment)
    return tuple(Fact(label=label, value=value) for label, value in figures.items())


def _chances(assessment: Assessment) -> dict[str, str]:
    odds = assessment.odds
    of_success, of_mishap = odds.scopes
    figures = {
        assessment.dc_name: assessment.dc,
        f"Plot succeeds{of_success}": None if odds.success is None else percent(odds.success),
        f"Mishap{of_mishap}": None if odds.mishap is None else percent(odds.mishap),
    }
    return {label: str(value) for label, value in figures.items() if value is not None}


def _routes(world: World) -> Listed | None:
    """Kinds of route that come to the same figures are one row."""
    ship, rows = world.ship, dict[tuple[tuple[str, str], ...], str]()
    if ship.plan is None or ship.course or ship.voyage or not ship.position_known:
        return None
    for choice in RouteChoice:
        with suppress(Refusal, StillSearchingError):
            found = survey(world.ruleset.as_the_crew_knows_it(world), ship.plan.but(route=choice))
            rows.setdefault((("Time", found.time_text), *_chances(found).items()), choice.capitalize())
    if len(rows) < 2:
        return None
    columns = list(dict.fromkeys(label for row in rows for label, _ in row))
    cells = [(name, *(dict(row).get(label, "") for label in columns)) for row, name in rows.items()]
    return Listed(headings=(f"To {world.chart.find(ship.plan.destination).name}", *columns), rows=cells)


def _board(world: World) -> Listed | None:
    rows = [
        (
            job.name,
            to.name,
            time_to(world, to, "{}"),
            duration(job.due - world.now),
            f"{job.pay:,} cr",
        )
        for job in board(world)[:MOST_JOBS_SHOWN]
        for to in [world.chart.systems[job.destination]]
    ]
    return Listed(headings=("Jobs on offer", "To", "Trip", "Due in", "Pay"), rows=rows) if rows else None
