"""Working out a course, and the check to plot it."""

from dataclasses import replace

from navicomputer.engine import drives, effects, plotting
from navicomputer.engine.assessment import Assessment, percent
from navicomputer.engine.log import Kind
from navicomputer.engine.play import Play
from navicomputer.engine.procedure import Steps, procedure
from navicomputer.engine.travel import RouteChoice, Trip, shared_out
from navicomputer.engine.world import World
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.rulesets.narrative import data, difficulty, memory, odds, offers, spending, systems, timing
from navicomputer.rulesets.narrative.dice import Result
from navicomputer.rulesets.narrative.house import Rules

_COMPARING = "comparing routes"
_CLASS_ONE_SPEED = 15


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    time = timing.estimate(world, trip, route)
    check = difficulty.check(world, trip, route, time.total)
    chances, direct = odds.odds(check.pool), difficulty.is_direct(route)
    kind = "Direct" if direct else "Established"
    assessment = Assessment(
        route=route,
        time=time,
        leg_seconds=shared_out(time.total, [float(len(leg.squares)) for leg in route.legs]),
        tallies=check.tallies,
        odds=chances,
        data_dated=data.dial(world, route).dated,
        pool=check.pool,
        notes=(f"{kind}: {duration(time.total)}, {check.grade}, {percent(chances.success)} to succeed.",),
        obstacle=systems.grounded(world) or (None if systems.astrogator(world) else "Nobody aboard is fit to plot."),
    )
    if _COMPARING in world.cache:
        return assessment
    website = [f"{_hyper_speed(world)}; piloting is 3 plus net advantage."] * (direct and not world.rules(Rules).basic)
    return replace(
        assessment, notes=(*assessment.notes, _other_way(world, trip, direct), odds.side_effects(check.pool), *website)
    )


def _other_way(world: World, trip: Trip, direct: bool) -> str:
    """The headline of the other kind of route, to stand beside this one's."""
    key = ("other way", trip.model_dump_json(), direct)
    if key not in world.cache:
        aside = world.with_state(world.state)
        aside.cache[_COMPARING] = True
        try:
            other = plotting.survey(aside, trip.but(route=RouteChoice.LANES if direct else RouteChoice.DIRECT))
            world.cache[key] = f"Or {other.notes[0][0].lower()}{other.notes[0][1:]}"
        except Refusal:
            world.cache[key] = f"There is no {'established' if direct else 'direct'} route."
    return str(world.cache[key])


def _hyper_speed(world: World) -> str:
    return f"Hyper speed {_CLASS_ONE_SPEED / drives.to_plot_for(world).rating:.4g}"


@procedure("Plot a course")
def plot(play: Play) -> Steps[None]:
    world = play.world
    trip, assessment = plotting.ready_to_plot(world)
    pool, astrogator, route = assessment.pool, systems.astrogator(world), assessment.route
    assert pool and astrogator
    face = yield from play.roll_pool("astrogation", f"{astrogator.name}'s Astrogation check", pool)
    result = Result.of(face + pool.added)
    outcome = "Success" if result.passed else "Failure"
    outcome += f", with {pool.read(result.purse)} to spend" if result.purse else ""
    play.log(
        Kind.ROLL,
        f"Astrogation check ({pool}): {pool.read(face)}. {outcome}",
        public=f"Astrogation check: {pool.read(face)}",
        tallies=assessment.tallies,
    )
    if difficulty.is_direct(route) and not world.rules(Rules).basic:
        piloting = max(0, min(5, 3 + result.advantage))
        outcome += f". {_hyper_speed(world)}, piloting {piloting}"
        play.log(Kind.ROLL, f"{_hyper_speed(world)}, piloting {piloting}")
    course = plotting.course_from(world, trip, assessment, 0, sound=result.passed)
    bought = yield from offers.shop(play, course, result, outcome)
    course = yield from spending.apply(play, course, bought, astrogator.name)
    flies = result.passed or bool(offers.fates(bought))
    lore = memory.of_route_to(play.world, route.destination)
    memory.keep(play, lore.but(failed_tries=0 if flies else lore.failed_tries + 1))
    if flies:
        plotting.lay_in(play, course)
    else:
        play.do(effects.LayCourse(course=None), effects.TakeTime(seconds=course.ready_at - play.now))
        play.announce(Kind.TRAVEL, f"No course found for {route.destination.name}. The crew may try again")
