"""Working out a course and its time, and the check to plot it."""

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight, options, surveying
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import assessing, drives, progress
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.squares import square_at, squares_between
from navicomputer.gametime import HOUR
from navicomputer.rulesets.narrative import KEY, destiny, difficulty, memory, odds, offers, spending, systems
from navicomputer.rulesets.narrative.dice import Result
from navicomputer.rulesets.narrative.house import Rules
from navicomputer.rulesets.narrative.sheet import DESTINY
from navicomputer.words import counted

NEIGHBOURS = 2
_CLASS_ONE_SPEED = 15


def estimate(world: World, trip: Trip, route: Route) -> Tally:
    return progress.trip_time(world, trip, route, _named_run(world, trip, route) or _by_band(world, route))


def _named_run(world: World, trip: Trip, route: Route) -> list[Term]:
    if world.rules(Rules).basic:
        return []
    calls = {route.origin.id, route.destination.id, *(world.chart.find(name).id for name in trip.via)}
    for run in tables_of(KEY)["runs"]:
        listed = {system for place in run["places"] for system in world.chart.names.exact(place)}
        if calls <= listed and run["name"] not in surveying.heeding_blockades(world, trip).avoid.lanes:
            return [Term(label=f"The {run['name']}", value=round(run["hours"] * HOUR))]
    return []


def _by_band(world: World, route: Route) -> list[Term]:
    rules, a, b = world.rules(Rules), route.origin, route.destination
    apart, flown = squares_between(square_at(a.x, a.y), square_at(b.x, b.y), rules.diagonal), route.squares
    if apart >= rules.galaxy_from:
        name, low, high = "Across the galaxy", rules.galaxy_low, rules.galaxy_high
        share = (flown - rules.galaxy_from) / rules.galaxy_span
    elif a.shares_sector_with(b):
        name, low, high, share = "Within a sector", rules.sector_low, rules.sector_high, flown / rules.sector_span
    elif (a.region and a.rules_region == b.rules_region) or (rules.neighbours_share_region and apart <= NEIGHBOURS):
        name, low, high, share = "Within a region", rules.region_low, rules.region_high, flown / rules.region_span
    else:
        name, low, high, share = "Between regions", rules.between_low, rules.between_high, flown / rules.between_span
    extra = round(max(0, high - low) * HOUR * min(1, share))
    distance = [Term(label=f"{counted(flown, 'square')} flown", value=extra)] if extra else []
    return [Term(label=name, value=low * HOUR), *distance]


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    time = estimate(world, trip, route)
    check = difficulty.check(world, trip, route, time.total)
    website = [f"{_hyper_speed(world)}; piloting is 3 plus net advantage."] if _stands_in(world, route) else []
    return assessing.assessment(
        world,
        route,
        time,
        check.tallies,
        odds.odds(check.pool),
        pool=check.pool,
        plotting=spending.usual_time(world, trip, route),
        notes=(f"{_kind(route)}: {check.grade}.", odds.side_effects(check.pool), *website),
        obstacle=systems.grounded(world)
        or (None if systems.ASTROGATION.best(world) else "Nobody aboard is fit to plot."),
    )


def _kind(route: Route) -> str:
    if difficulty.is_direct(route):
        return "A direct route"
    if route.lanes:
        return "An established route"
    if route.origin.shares_sector_with(route.destination):
        return "A hop within the sector"
    return "A hop off the lanes" if route.squares else "A hop inside one square"


def _stands_in(world: World, route: Route) -> bool:
    """Whether the rules would send the table to the website to time this route."""
    return difficulty.is_direct(route) and not world.rules(Rules).basic


def _hyper_speed(world: World) -> str:
    return f"Hyper speed {_CLASS_ONE_SPEED / drives.to_plot_for(world).rating:.4g}"


@procedure("plot", "Plot a course")
def plot(play: Play) -> Steps[None]:
    world = play.world
    trip, assessment = flight.begin_plot(play)
    pool, astrogator, route = assessment.pool, systems.ASTROGATION.best(world), assessment.route
    assert pool and astrogator
    destiny.spend(play, *(bool(trip.options.get(side)) for side in DESTINY))
    face = yield from play.roll_pool("astrogation", f"{astrogator.name}'s Astrogation check", pool, astrogator.name)
    result = Result.of(face + pool.added)
    outcome = "Success" if result.passed else "Failure"
    left = f", with {pool.read(result.purse)} to spend" if result.purse else ""
    play.log(
        Kind.ROLL,
        f"Astrogation check ({pool}): {pool.read(face)}. {outcome}{left}",
        public=f"Astrogation check: {outcome.lower()}",
        tallies=assessment.tallies,
    )
    if _stands_in(world, route):
        inputs = f"{_hyper_speed(world)}, piloting {max(0, min(5, 3 + result.advantage))}"
        outcome += f". {inputs}"
        play.log(Kind.ROLL, inputs)
    course = flight.course_from(world, trip, assessment, spending.usual_time(world, trip, route), sound=result.passed)
    bought = yield from offers.shop(play, course, result, outcome)
    course = yield from spending.apply(play, course, bought, astrogator.id)
    course = course.but(trip=options.without(trip, DESTINY))
    options.forget(play, DESTINY)
    flies = result.passed or bool(offers.fates(world, bought))
    lore = memory.of_route_to(play.world, route.destination)
    memory.keep(play, lore.but(failed_tries=0 if flies else lore.failed_tries + 1))
    if flies:
        flight.lay_in(play, course)
    else:
        flight.find_no_course(play, course.ready_at - play.now)
        told = f"No course found for {route.destination.name}"
        play.log(Kind.TRAVEL, f"{told}. The crew may try again", told)
