"""The plot, the jump and the arrival."""

from navicomputer.engine.model.dice import ADVANTAGE, D20, d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.navigation import flight
from navicomputer.engine.navigation.options import forget
from navicomputer.engine.navigation.talents import helpers, plotting_time
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import mishaps
from navicomputer.frozen import Frozen
from navicomputer.gametime import MINUTE
from navicomputer.rulesets.fifth import difficulty, failure, plots
from navicomputer.rulesets.fifth.sheet import Options, Pace, Rules


class Secrets(Frozen):
    coming: str | None = None
    check: str = ""
    """How the check was missed, for the mishap's preview."""
    undecided: failure.Miss | None = None
    """The GM has yet to choose what comes of it. Being asked at the plot would tell the table that it had failed."""


@procedure("plot", "Plot a course")
def plot(play: Play) -> Steps[None]:
    world = play.world
    trip, assessment = flight.begin_plot(play)
    (dc, bonus), route, options = assessment.tallies, assessment.route, trip.read(Options)
    rolled = yield from play.check(
        "astrogation", "Computer Use check", bonus, dc, dice=ADVANTAGE if helpers(world) else D20
    )
    time = yield from _plotting_time(play, options.pace, difficulty.uses_holonet(world, options, route))
    mishap, missed, undecided = None, "", None
    if not rolled.passed:
        missed = failure.how_missed(rolled)
        miss = failure.Miss(by=-rolled.margin, risky=difficulty.is_risky(world, options, route))
        if play.at_table and miss.is_for_the_gm(world):
            undecided = miss
        elif (mishap := (yield from failure.judge(play, miss, missed))) in (None, *failure.AT_ONCE):
            yield from failure.stay_put(play, mishap, plotting_time(world, time.total).total, missed)
            return
    plots.note_latest(play, route, failed=not rolled.passed)
    course = flight.course_from(
        world,
        trip,
        assessment,
        time.total,
        secrets=Secrets(coming=mishap, check=missed, undecided=undecided).model_dump(mode="json"),
        **mishaps.verdict(world, failure.TABLE, [mishap] if mishap else []),
    )
    if undecided:
        course = course.but(sound=False, verdict=f"{missed}. You choose what comes of that at the jump.")
    flight.lay_in(play, course)


def _plotting_time(play: Play, pace: Pace, online: bool) -> Steps[Tally]:
    if pace is Pace.RUSHED:
        own = Term(label="Rushed", value=difficulty.RUSHED_SECONDS)
    elif pace is Pace.CAREFUL:
        rolled = yield from play.roll("minutes", "Minutes to plot (×2)", d(10, 3))
        own = Term(label="3d10 × 2 minutes", value=2 * rolled.total * MINUTE)
    else:
        rolled = yield from play.roll("minutes", "Minutes to plot (+2)", d(6))
        own = Term(label="1d6 + 2 minutes", value=(rolled.total + 2) * MINUTE)
    time = Tally(key="plotting", title="Plotting time", terms=(own,), unit="time")
    time = time.plus("HoloNet", play.world.rules(Rules).holonet_time * online)
    time = time.plus("Waiting to try again", failure.wait_left(play.world))
    play.log(Kind.TRAVEL, f"Plotting takes {time.text}", public=f"Plotting takes {time.text}", tallies=(time,))
    return time


@procedure("jump", "Jump")
def jump(play: Play) -> Steps[None]:
    course = flight.ready_to_jump(play.world)
    if miss := (secrets := course.read(Secrets)).undecided:
        mishap = yield from failure.judge(play, miss, secrets.check)
        if mishap is None or mishap in failure.AT_ONCE:
            plots.forget_bad(play, course)
            yield from failure.stay_put(play, mishap, 0, secrets.check)
            return
        play.do(effects.LayCourse(course=course.but(**mishaps.verdict(play.world, failure.TABLE, [mishap]))))
        play.remember_of_course(coming=mishap, undecided=None)
    if course.trip.read(Options).pace is Pace.RUSHED:
        # Taking care may be a habit, but a rush is for one escape.
        forget(play, ["pace"])
    flight.depart(play)
    if play.course.read(Secrets).coming not in (None, *failure.ON_ARRIVAL):
        yield from mishaps.strike_on_the_way(play, strike())


@procedure("strike", "Mishap")
def strike(play: Play) -> Steps[None]:
    course = play.course
    secrets = course.read(Secrets)
    mishaps.spend(play, coming=None)
    if (yield from failure.suffer(play, secrets.coming or "", secrets.check)):
        plots.forget_bad(play, course)


@procedure("arrive", "Arrive")
def arrive(play: Play) -> Steps[None]:
    course = play.course
    secrets = course.read(Secrets)
    if secrets.coming and (yield from failure.suffer(play, secrets.coming, secrets.check)):
        plots.forget_bad(play, course)
        mishaps.spend(play, coming=None)
        mishaps.fly_on(play)
    else:
        flight.arrive_at(play)


PROCEDURES = (plot, jump, strike, arrive)
