"""The plot, the jump, the mishap that a near miss brings, and the arrival."""

from functools import partial

from navicomputer.engine.actions import incidents
from navicomputer.engine.model.log import Kind
from navicomputer.engine.navigation import flight
from navicomputer.engine.navigation.talents import plotting_time
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Rolled, Steps
from navicomputer.engine.rulekit import mishaps
from navicomputer.rulesets.d6 import astrogation, crew, hazards
from navicomputer.rulesets.d6.sheet import Rules, Secrets


@procedure("plot", "Plot a course")
def plot(play: Play) -> Steps[None]:
    world, no_jump_from = play.world, play.world.rules(Rules).no_jump_from
    trip, assessment = flight.begin_plot(play)
    difficulty, pips = assessment.tallies
    dice, _ = astrogation.roll_to_plot(world)

    def means(rolled: Rolled) -> str:
        if rolled.passed:
            return "a sound plot"
        return f"missed by {-rolled.margin}, {'a mishap' if -rolled.margin < no_jump_from else 'no jump'}"

    missed = max(0, -(yield from crew.roll(play, "astrogation", dice, pips, difficulty, means)).margin)
    seconds = astrogation.plot_time(world, trip, assessment.route)
    if not world.ship.position_known:
        play.set_ship(position_known=True)
    if missed >= no_jump_from:
        flight.find_no_course(play, plotting_time(world, seconds).total)
        play.announce(Kind.TRAVEL, "The figures give no course that the drive will take. Plotting starts over")
        return
    verdict = f"Missed by {missed}: a mishap will strike on the way." if missed else mishaps.SOUND
    course = flight.course_from(world, trip, assessment, seconds, secrets=Secrets(missed=missed).saved())
    flight.lay_in(play, course.but(sound=not missed, verdict=verdict))


@procedure("jump", "Jump")
def jump(play: Play) -> Steps[None]:
    course = flight.ready_to_jump(play.world)
    flight.depart(play)
    if course.read(Secrets).missed:
        yield from mishaps.strike_on_the_way(play, strike())


@procedure("strike", "Mishap")
def strike(play: Play) -> Steps[None]:
    assert play.ship.course
    missed = play.ship.course.read(Secrets).missed
    mishaps.spend(play, missed=0)
    if row := (yield from mishaps.draw(play, hazards.TABLE, dice=hazards.TWO_DICE)):
        yield from incidents.apply(play, row, {"radiation": partial(hazards.radiation, missed=missed or None)})


@procedure("arrive", "Arrive")
def arrive(play: Play) -> None:
    secrets = play.course.read(Secrets)
    if astray := play.world.chart.systems.get(secrets.comes_out_at or ""):
        hazards.come_out_lost(play, astray.place, secrets.untold)
    else:
        flight.arrive_at(play)


PROCEDURES = (plot, jump, strike, arrive)
