"""The jump, and coming back into real space."""

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight
from navicomputer.engine.navigation.astray import any_direction
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit.mishaps import fly_on, pick
from navicomputer.galaxy.vectors import Vector, kilometres, pace
from navicomputer.refusal import Refusal
from navicomputer.rulesets.foam import berth, formation, mishaps, odds, tome, window
from navicomputer.rulesets.foam.sheet import Berth, Rules
from navicomputer.rulesets.foam.window import Plot


def _amend(play: Play, **changes: object) -> None:
    play.do(effects.LayCourse(course=play.course.but(**changes)))


@procedure("jump", "Jump")
def jump(play: Play) -> Steps[None]:
    course = flight.ready_to_jump(play.world)
    plot, good = course.read(Plot), window.window_of(course)
    # Only now, and only to the GM: a course that went stale would tell the crew that its anchor has moved.
    if reason := window.out_of_reach(play.world, tome.place_of(play.world, plot.coordinate, truly=True)):
        raise Refusal(f"{tome.secret_of(play.world, plot.coordinate)} {reason}")
    misplaced = window.wrong_place(play.world, plot)
    if warning := misplaced or window.wrong_time(play.world, good):
        choices = {"wait": "Wait for the window, then jump"} if play.now < good.start and not misplaced else {}
        if play.world.rules(Rules).void_plot_misjumps:
            choices |= {"hold": "Don't jump", "jump": "Jump anyway, and misjump"}
        if not choices:
            raise Refusal(warning)
        choice = yield from play.choose("warning", warning, choices)
        if choice == "wait":
            play.announce(Kind.TRAVEL, f"Waited for the window to open at {play.world.moment(good.start)}")
            play.finish_after(good.start - play.now, jump())
        if choice == "hold":
            play.log(Kind.TRAVEL, f"Didn't jump. {warning}")
        if choice != "jump":
            return
        _amend(play, sound=False, verdict=f"{warning} It will be a misjump.", risk=None)
    yield from _enter_the_foam(play)


def next_jump(world: World, course: Course) -> tuple[int, float]:
    """To where the anchor truly is."""
    place = tome.place_of(world, course.read(Plot).coordinate, truly=True)
    if place and place.point != course.route.destination.point:
        return mishaps.seconds_to(world, Vector(*place.point)), 1.0
    return course.seconds, 1.0


def _enter_the_foam(play: Play) -> Steps[None]:
    course = play.course
    seconds, _ = next_jump(play.world, course)
    flight.depart(play, seconds)
    if course.sound:
        return
    astray = yield from mishaps.anywhere_in_range(play)
    sooner = mishaps.seconds_to(play.world, astray)
    fate = f"It is a misjump, which will come out at {play.world.moment(play.now + sooner)}"
    play.remember_of_course(astray=astray)
    _amend(play, verdict=f"{fate}.")
    play.log(Kind.TRAVEL, fate)
    # A longer one is put to the GM as the ship falls due, while waving it off can still keep the planned time.
    if sooner < seconds:
        play.schedule(go_astray(), after=sooner, in_flight=True)


@procedure("go_astray", "Misjump")
def go_astray(play: Play) -> Steps[None]:
    happened = yield from pick(play, mishaps.TABLE, mishaps.MISJUMP, instead={mishaps.MISJUMP: _misjump})
    if play.ship.voyage and not play.course.read(Plot).flung:
        verdict = "The misjump is past." if happened else "The misjump was waved off."
        play.remember_of_course(astray=None)
        _amend(play, sound=True, verdict=verdict, risk=None)


def _misjump(play: Play) -> Steps[None]:
    voyage = play.ship.voyage
    if not voyage:
        yield from mishaps.OUTCOMES[mishaps.MISJUMP](play) or ()
        return
    plot, velocity = play.course.read(Plot), (yield from mishaps.flung(play))
    assert plot.astray
    play.foretell(f"It comes out {mishaps.bearings(play.world, plot.astray, velocity)}")
    due = voyage.departed + mishaps.seconds_to(play.world, plot.astray)
    if due <= play.now:
        mishaps.come_out_lost(play, plot.astray, velocity)
    else:
        play.remember_of_course(flung=velocity)
        play.do(effects.Retime(arrives=due), effects.TakeTime(seconds=due - play.now))
        # The crew sees the wrong stars only when the ship comes out, and the clock goes straight there.
        play.events[:] = [event.but(time=due) for event in play.events]


@procedure("arrive", "Arrive")
def arrive(play: Play) -> Steps[None]:
    plot = play.course.read(Plot)
    if plot.astray and plot.flung:
        mishaps.come_out_lost(play, plot.astray, plot.flung)
    elif plot.astray:
        yield from go_astray.steps(play, go_astray())
        # A second hazard gets a review of its own.
        fly_on(play)
    else:
        yield from _reach_the_coordinate(play)


def _reach_the_coordinate(play: Play) -> Steps[None]:
    course, plot = play.course, play.course.read(Plot)
    tome.reveal(play, plot.coordinate.anchor)
    aim, scatter = tome.as_it_stands(play.world, plot.coordinate), 0
    if not plot.exact:
        scatter = (yield from play.roll("scatter", "Kilometres of scatter", odds.SCATTER)).total
    off = (yield from any_direction(play)).times(scatter)
    flight.arrive_at(play, tome.place_of(play.world, aim) or course.route.destination)
    anchor = aim.anchor if play.ship.place.id == tome.star_of(play.world, aim.anchor) else None
    position = aim.position.plus(off) if anchor else off
    berth.settle(play, Berth(anchor=anchor, position=position, velocity=aim.velocity))
    mark = "the coordinate" if tome.is_standard(aim) else aim.name
    told = f"Came out {kilometres(scatter)} off {mark}" if scatter else f"Came out exactly on {mark}"
    toward, company = (f", toward {off.bearing}" if scatter else ""), formation.company(play.world)
    play.log(Kind.TRAVEL, f"{told}{toward}, at {pace(aim.velocity)}{company}", told + company)
    _move_the_plan_on(play, course, plot)
    escorts = formation.escorts(play.world)
    struck = [each for each in escorts if aim.strikes(round(each.place_beside(off).length, 9))]
    if struck or aim.strikes(scatter):
        yield from mishaps.collide(play, aim.matter, struck, own=aim.strikes(scatter))


def _move_the_plan_on(play: Play, course: Course, plot: Plot) -> None:
    """What is left of a chain stays in the plotter."""
    plan, here = play.ship.plan, play.ship.place.id
    if plan is None or plan.destination != course.trip.destination:
        return
    if not tome.is_standard(plot.coordinate):
        play.set_ship(plan=None)
        return
    reached = plan.via and any(here == system for system in play.world.chart.names.exact(plan.via[0]))
    play.set_ship(plan=plan.but(via=plan.via[1:] if reached else plan.via))


def scrap_broken_course(play: Play) -> None:
    """A plot is for one starting place, so none can be resumed from part way."""
    if (course := play.ship.course) and course.resumed:
        play.do(effects.LayCourse(course=None))


def why_no_repairs(world: World) -> str | None:
    return "A jump lasts only a moment aboard, which is no time for a repair." if world.ship.voyage else None


PROCEDURES = (jump, go_astray, arrive)
