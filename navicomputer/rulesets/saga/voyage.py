"""The plot with its secret second check, the jump and the arrival."""

from dataclasses import replace

from navicomputer.engine.model.assessment import Assessment
from navicomputer.engine.model.dice import D20
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Tally, plain
from navicomputer.engine.model.travel import Trip, shared_out
from navicomputer.engine.navigation import flight
from navicomputer.engine.navigation.talents import plotting_time
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Rolled, Steps
from navicomputer.engine.rulekit import mishaps
from navicomputer.engine.rulekit.ruleset import arrive
from navicomputer.frozen import Frozen
from navicomputer.rulesets.saga import astrogation, hazards
from navicomputer.rulesets.saga.sheet import Rules


class Secrets(Frozen):
    shortfall: int = 0
    """Of a plot that failed twice, until its mishap has struck."""


@procedure("plot", "Plot a course")
def plot(play: Play) -> Steps[None]:
    world, rules = play.world, play.world.rules(Rules)
    trip, assessment = flight.begin_plot(play)
    dc, bonus = assessment.tallies
    first = yield from play.check("astrogation", "Use Computer check", bonus, dc, secret=True)
    # Rolled whatever the check, so that being asked for it tells the table nothing.
    assessment = yield from _with_its_days(play, trip, assessment)
    seconds, shortfall = astrogation.plot_time(world, trip, assessment.route), 0
    second = (yield from _second_check(play, bonus, dc, first)) if play.makes_secret_roll(not first.passed) else first
    if not first.passed:
        if second.passed:
            flight.find_no_course(play, plotting_time(world, seconds).total)
            play.announce(Kind.TRAVEL, "An error in the plot was caught in time. Plotting starts over")
            return
        shortfall = -(first if rules.first_shortfall else second).margin
    verdict = f"Both checks failed: a step and {hazards.hull_lost(world, shortfall)} hull will be lost on the way."
    course = flight.course_from(world, trip, assessment, seconds, secrets=Secrets(shortfall=shortfall).saved())
    flight.lay_in(play, course.but(sound=not shortfall, verdict=verdict if shortfall else mishaps.SOUND))


def _with_its_days(play: Play, trip: Trip, assessment: Assessment) -> Steps[Assessment]:
    if assessment.time_range is None:
        return assessment
    days = (yield from play.roll("days", "Days in hyperspace, at class 1", astrogation.DAYS)).total
    rolled = astrogation.RolledDays(ends=astrogation.ends_of(assessment.route), days=days)
    play.remember(rolled_days=(*play.world.memory(astrogation.Memory).rolled_days, rolled))
    (time,) = astrogation.possible_times(play.world, trip, assessment.route)
    return replace(assessment, time=time, leg_seconds=shared_out(time.total, list(assessment.leg_seconds)))


def _second_check(play: Play, bonus: Tally, dc: Tally, first: Rolled) -> Steps[Rolled]:
    """The GM rolls it, since a player who was asked to would know that the first had failed."""
    rolled = yield from play.roll("notice", "Secret second check", D20, bonus.terms, dc.total, who=bonus.who)
    outcome = "the error is caught" if rolled.passed else f"failed by {-rolled.margin}"
    outcome = "not needed, since the first passed" if first.passed else outcome
    play.log(Kind.ROLL, f"Secret second check: {working(rolled)} against DC {plain(dc.total)}, {outcome}")
    return rolled


@procedure("jump", "Jump")
def jump(play: Play) -> Steps[None]:
    course = flight.ready_to_jump(play.world)
    flight.depart(play)
    play.remember(rolled_days=())
    hazards.leave_radiation(play)
    if course.read(Secrets).shortfall:
        yield from mishaps.strike_on_the_way(play, strike())


@procedure("strike", "Mishap")
def strike(play: Play) -> Steps[None]:
    assert play.ship.course
    shortfall = play.ship.course.read(Secrets).shortfall
    mishaps.spend(play, shortfall=0)
    instead = {hazards.BAD_JUMP: lambda play: hazards.bad_jump(play, shortfall)}
    yield from mishaps.pick(play, hazards.MISHAPS, hazards.BAD_JUMP, instead)


PROCEDURES = (plot, jump, strike, arrive)
