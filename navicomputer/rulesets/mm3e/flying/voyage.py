"""The jump, and where it comes out."""

from navicomputer.engine.model.assessment import percent
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight, options
from navicomputer.engine.navigation.consumption import why_too_dry
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Amount, Steps
from navicomputer.engine.rulekit.mishaps import strike_on_the_way
from navicomputer.gametime import DAY, duration
from navicomputer.refusal import Refusal, Stranding
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.flying import mishaps
from navicomputer.rulesets.mm3e.journeys import journey, starhop
from navicomputer.rulesets.mm3e.journeys.journey import Journey
from navicomputer.rulesets.mm3e.plotting import astrogation
from navicomputer.rulesets.mm3e.plotting.calculation import Calculation
from navicomputer.rulesets.mm3e.sheet import Mode, Options, Secrets, planned_seconds
from navicomputer.rulesets.mm3e.ship import safety, wear

LONGEST_SUBLIGHT = 3650 * DAY


def next_jump(world: World, course: Course) -> tuple[int, float]:
    trek = journey.under_way(world)
    return planned_seconds(course), 1 / trek.to_go if trek else 1.0


def is_nonstop(world: World) -> bool:
    course, plan = world.ship.course, world.ship.plan
    return bool(course and plan and course.read(Secrets).mode is Mode.STARHOP and plan.read(Options).nonstop)


@procedure("jump", "Jump")
def jump(play: Play) -> Steps[None]:
    course, trek = flight.ready_to_jump(play.world), journey.under_way(play.world)
    secrets, (seconds, reach) = course.read(Secrets), next_jump(play.world, course)
    hopping = secrets.mode is Mode.STARHOP
    if hopping and safety.is_active(play.world):
        raise Refusal("A starhop takes the safety bypassed or removed.")
    starhop.count_jump(play, hopping)
    flight.depart(play, seconds, reach)
    if hopping:
        wear.count_hop(play)
    if not trek or trek.to_go == 1:
        # The odds of a journey count on its every plot being rushed alike.
        options.forget(play, ["rush"])
    if secrets.degree < 0:
        yield from strike_on_the_way(play, mishaps.strike())


@procedure("arrive", "Arrive")
def arrive(play: Play) -> None:
    secrets, trek = play.course.read(Secrets), journey.under_way(play.world)
    astray = play.world.chart.systems.get(secrets.comes_out_at or "")
    if trek and trek.to_go > 1 and not astray:
        _end_one_jump(play, trek, secrets)
    else:
        if astray and astray.id != play.course.route.destination.id:
            play.announce(Kind.MISHAP, secrets.untold or "The ship has come out off course")
        flight.arrive_at(play, astray.place if astray else None)
        journey.give_up(play)


def _end_one_jump(play: Play, trek: Journey, secrets: Secrets) -> None:
    voyage, plan, hopping = play.ship.voyage, play.ship.plan, trek.mode is Mode.STARHOP
    assert voyage
    flown, shaken = play.now - voyage.departed, play.ship.alert and not play.ship.alert.harmless
    trek = journey.advance(play, trek, head_start=flown * hopping)
    play.log(Kind.TRAVEL, f"At {play.ship.place.address}, with {trek.to_go} to go")
    play.announce(Kind.TRAVEL, f"{trek.noun.capitalize()} {trek.made} ended in deep space, after {duration(flown)}")
    if not hopping:
        play.schedule(find_a_way_back_in(), after=0)
    if secrets.needs_new_route:
        play.announce(Kind.TRAVEL, "The radiation has spoiled the route, and a new one must be worked out")
        journey.give_up(play)
    elif hopping and not shaken and plan and plan.read(Options).nonstop:
        play.schedule(press_on(), after=0)


@procedure("find_a_way_back_in", "Between blind jumps")
def find_a_way_back_in(play: Play) -> Steps[None]:
    label = "Sublight time to a safe point for the next jump"
    if seconds := (yield from play.amount(Amount("sublight", label, 0, 0, LONGEST_SUBLIGHT, is_time=True))):
        play.do(effects.TakeTime(seconds=seconds))
        play.announce(Kind.TRAVEL, f"Flew {duration(seconds)} at sublight to a safe jump point")


needs_journey = requires(journey.under_way, "No starhop or blind journey is under way.")


@procedure("press_on", "Plot and make the next jump", Group.TRAVEL, needs=needs_journey, optional=True)
def press_on(play: Play) -> Steps[None]:
    if reason := why_too_dry(play.world):
        raise Stranding(reason)
    if course := (yield from astrogation.lay_course(play)):
        play.schedule(weigh_the_hop() if course.jump_seconds else jump(), after=course.ready_at - play.now)


@procedure("weigh_the_hop", "The next hop", crews_choice=True)
def weigh_the_hop(play: Play) -> Steps[None]:
    course = flight.ready_to_jump(play.world)
    sums = Calculation(play.world, course.trip)
    chance = degrees.success(sums.chances(sums.bonus().total - sums.dc().total))
    length = duration(planned_seconds(course))
    choices = {"hop": f"Make the hop, {length}", "again": "Scrap it and plot again", "stop": "Stop here"}
    label = f"GM only: {course.verdict} The check's chance was {percent(chance)}."
    choice = yield from play.choose("next-hop", label, choices, "hop" if chance else "stop", unattended="hop")
    if choice != "hop":
        play.do(effects.LayCourse(course=None))
        play.announce(Kind.TRAVEL, "Hop scrapped" if choice == "again" else "Stopped between hops")
    if choice != "stop":
        play.schedule(jump() if choice == "hop" else press_on(), after=0)


def settle(play: Play) -> None:
    """Draws the consequences when anything but a jump's own end has moved the ship or changed its drive."""
    ship = play.ship
    if ship.voyage and ship.course and ship.course.basis.drive != play.world.ruleset.drive(play.world):
        flight.force_out(play, "The hyperdrive has to be restarted.")
    # No route can be flown twice, so what is left of an aborted one is no use.
    if play.ship.course and play.ship.course.resumed:
        play.do(effects.LayCourse(course=None))
        play.remember(journey=None)
    trek = journey.under_way(play.world)
    if trek and not play.ship.voyage and not trek.waits_for(play.ship):
        journey.give_up(play)
    starhop.note_the_stop(play)
    astrogation.restate(play)


PROCEDURES = (jump, arrive, find_a_way_back_in, press_on, weigh_the_hop)
