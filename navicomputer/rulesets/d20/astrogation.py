"""Working out a course, and the check to plot it."""

from collections import Counter
from dataclasses import replace

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.timetable import Timetable
from navicomputer.engine.model.travel import Course, Drive, Trip, shared_out
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import assessing, checks, data_ages, drives, square_hours
from navicomputer.engine.rulekit.exposure import Day
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import DAY, ROUND
from navicomputer.refusal import Refusal
from navicomputer.rulesets.d20 import crew, data, risk, sublight, systems
from navicomputer.rulesets.d20.sheet import Options, Rules, Secrets, Sheet
from navicomputer.words import counted

LONGEST_TRIP = 20_000 * DAY


def drive_to_plot_for(world: World) -> Drive:
    return systems.drive_in_use(world) or drives.to_plot_for(world)


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    rules, resting = world.rules(Rules), trip.read(Options).rest
    time = trip.tally("time", "Time", drive_to_plot_for(world).timed(square_hours.terms(world, route)), "time")
    if time.total > LONGEST_TRIP:
        raise Refusal(f"That trip would take over {LONGEST_TRIP // DAY:,} days, which is the limit.")
    leg_seconds = shared_out(time.total, square_hours.leg_hours(world, route))
    dc, bonus = _dc(world, trip, route), _bonus(world, trip)
    days = risk.days_of(rules, route, leg_seconds, resting)
    found = assessing.assessment(
        world,
        route,
        time,
        (dc, bonus),
        risk.odds(rules, days, bonus.total, dc.total),
        leg_seconds=leg_seconds,
        plotting=_plot_time(world, trip),
        notes=_notes(days, resting),
        a_new_plot="counts whole squares, starting from the ship's",
        obstacle=systems.grounded(world) or (None if crew.astrogator(world) else crew.why_nobody_can_plot(world)),
    )
    return replace(found, timetable=_once_plotted(world, trip, time.total).later_by(found.timetable.wait))


def _plot_time(world: World, trip: Trip) -> int:
    return ROUND if trip.read(Options).rush else world.rules(Rules).plot_time


def timetable(world: World, course: Course) -> Timetable:
    return _once_plotted(world, course.trip, course.seconds)


def _once_plotted(world: World, trip: Trip, seconds: int) -> Timetable:
    """Each rest stop ends a jump."""
    stint = risk.EASY_DAYS * DAY
    stops = max(0, seconds - 1) // stint if trip.read(Options).rest else 0
    return Timetable.of(sublight.time_to_clear(world), *[stint] * stops, seconds - stops * stint)


def shortfalls(world: World, trip: Trip, route: Route) -> Counter[int]:
    return risk.shortfalls(_bonus(world, trip).total, _dc(world, trip, route).total)


def best_shortfalls(world: World, trip: Trip, route: Route) -> Counter[int]:
    """No route between the same ends has better data than one that keeps to major lanes."""
    return shortfalls(world, trip, Route(legs=tuple(leg.but(way=Way.MAJOR) for leg in route.legs)))


def _dc(world: World, trip: Trip, route: Route) -> Tally:
    return checks.plot_dc(world, trip, [data_ages.ladder_dc(data.dial(world, route), world.now)])


def _bonus(world: World, trip: Trip) -> Tally:
    astrogator = crew.astrogator(world)
    terms = [crew.plotting_skill(world, astrogator)] if astrogator else []
    if systems.has_navicomputer(world):
        terms.append(Term(label="Navicomputer", value=world.rules(Rules).navicomputer_bonus))
    if trip.read(Options).rush:
        terms.append(Term(label="In one round", value=-10))
    return checks.plot_bonus(world, trip, [*terms, *world.ship.modifiers("astrogation")])


def _notes(days: list[Day], resting: bool) -> tuple[str, ...]:
    if resting and (stops := (len(days) - 1) // risk.EASY_DAYS):
        return (f"{counted(stops, 'rest stop')} on the way.",)
    if any(day.strain and not day.sheltered for day in days):
        return ("The risk climbs after the tenth day. Rest stops would keep it down.",)
    return ()


@procedure("plot", "Plot a course")
def plot(play: Play) -> Steps[None]:
    world, rules = play.world, play.world.rules(Rules)
    trip, assessment = flight.begin_plot(play)
    dc, bonus = assessment.tallies
    rolled = yield from play.check("astrogation", "Astrogation check", bonus, dc)
    shortfall = max(0, -rolled.margin)
    astrogator = crew.astrogator(world)
    if astrogator and crew.from_memory(world, astrogator):
        play.do(effects.SetSheet(values={"astromech_jumps": world.sheet(Sheet).astromech_jumps - 1}))
    days = risk.days_of(rules, assessment.route, assessment.leg_seconds, trip.read(Options).rest)
    course = flight.course_from(
        world,
        trip,
        assessment,
        _plot_time(world, trip),
        sound=rolled.passed,
        verdict=risk.verdict(rules, days, shortfall),
        risk=float(risk.chance_of_mishap(rules, days, Counter([shortfall]))),
        secrets=Secrets(shortfall=shortfall, drive_class=drive_to_plot_for(world).rating).model_dump(),
    )
    flight.lay_in(play, course)
