"""Plotting: the secret check, the chance to notice that it went wrong, and what the GM is told of the course."""

from itertools import accumulate

from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Tally, plain
from navicomputer.engine.model.travel import Course
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Amount, Roller, Steps
from navicomputer.engine.rulekit import checks
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.journeys import journey
from navicomputer.rulesets.mm3e.journeys.journey import Journey
from navicomputer.rulesets.mm3e.plotting.calculation import LEAST_BLIND_RANK, Calculation
from navicomputer.rulesets.mm3e.sheet import Mode, Secrets, Skills
from navicomputer.rulesets.mm3e.ship import crew, safety


@procedure("plot", "Plot a course")
def plot(play: Play) -> Steps[None]:
    yield from lay_course(play)


def lay_course(play: Play) -> Steps[Course | None]:
    """Returns the course, if the crew has one and sees no reason to doubt it."""
    trip, assessment = flight.begin_plot(play)
    sums, dc = Calculation(play.world, trip), assessment.tallies[0]
    if sums.mode is Mode.STARHOP and not (yield from safety.clear_for_hopping(play)):
        return None
    if not sums.journey:
        journey.give_up(play)
    trek = None if sums.mode is Mode.STANDARD else sums.journey or (yield from _set_out(play, sums, assessment.route))
    bonus = yield from _with_help(play, sums)
    result = yield from _check(play, sums, bonus, dc.total)
    degree = result.degree
    shown = yield from _shown_length(play, sums, result, dc.total)
    time = yield from _true_time(play, sums, degree)
    head_start = trek.head_start if trek else 0
    secrets = Secrets(mode=sums.mode, degree=degree, seconds=time.total, plotted_in_flight=head_start > 0)
    course = flight.course_from(
        play.world,
        trip,
        assessment,
        max(0, sums.plot_seconds - head_start),
        timed=trek is None,
        tallies=(time, dc, bonus),
        sound=degree > 0,
        jump_seconds=shown,
        secrets=secrets.model_dump(mode="json"),
    )
    course = course.but(verdict=verdict(play.world, course, trek))
    _lay_in(play, course, trek)
    if sums.options.early:
        play.announce(Kind.TRAVEL, "The navicomputer has not finished its calculations")
    elif play.makes_secret_roll(degree < 0) and (yield from _noticed(play, sums, degree < 0)):
        if shown:
            play.do(effects.LayCourse(course=course.but(jump_seconds=secrets.seconds)))
            play.announce(Kind.TRAVEL, f"The hop would really take {duration(secrets.seconds)}")
        play.schedule(second_thoughts(), course.ready_at - play.now)
        return None
    return course


def _set_out(play: Play, sums: Calculation, route: Route) -> Steps[Journey]:
    base, die = journey.suggestion(play.world, sums.mode, route)
    rolled = yield from play.roll("jumps", f"Jumps, beyond {base}", die)
    label = f"Secret: how many {sums.kind}s to {route.destination.name}?"
    suggested = min(max(1, base + rolled.total), journey.MOST_JUMPS)
    count = yield from play.amount(Amount("jump-count", label, suggested, 1, journey.MOST_JUMPS))
    return Journey(mode=sums.mode, trip=sums.trip, route=route, to_go=count)


def _with_help(play: Play, sums: Calculation) -> Steps[Tally]:
    helped = 0
    for member, own in () if sums.options.early else sums.helpers:
        label = f"{member.name} helps"
        helped += (yield from degrees.check(play, "help", label, own, degrees.TEAM_DC, secret=True)).degree
    return sums.bonus().plus("Team check", degrees.team_bonus(helped))


def _check(play: Play, sums: Calculation, bonus: Tally, dc: int) -> Steps[degrees.Result]:
    if sums.options.early:
        return degrees.Result(-sums.rules.early_degrees, 0)
    if not sums.options.routine:
        return (yield from degrees.check(play, "astrogation", "Secret astrogation check", bonus, dc, True))
    total = degrees.ROUTINE + bonus.total
    degree = degrees.degree_of(total - dc)
    text = f"Routine astrogation check: {plain(total)} against DC {plain(dc)}, {degrees.in_words(degree)}"
    play.log(Kind.ROLL, text, tallies=(bonus,))
    return degrees.Result(degree, total - dc)


def _shown_length(play: Play, sums: Calculation, result: degrees.Result, dc: int) -> Steps[int | None]:
    """Of a hop. A failure shows the length of a success, drawn by the chance of each degree."""
    if sums.mode is not Mode.STARHOP or sums.options.early:
        return None
    degree = result.degree
    if degree < 0:
        chances = sums.chances(sums.bonus().total - dc)
        drawn = (yield from play.fraction("seeming")) * degrees.success(chances)
        marks = enumerate(accumulate(chances[each] for each in range(1, 5)), start=1)
        degree = next((each for each, mark in marks if drawn < mark), 1)
    return sums.hop_time(degree).total


def _true_time(play: Play, sums: Calculation, degree: int) -> Steps[Tally]:
    if sums.mode is Mode.STANDARD:
        return sums.time()
    if sums.mode is Mode.STARHOP:
        return sums.hop_time(degree)
    rolled = yield from play.roll("rank", f"The jump's time rank, above {LEAST_BLIND_RANK - 1}", d(7))
    return sums.time_at(LEAST_BLIND_RANK - 1 + rolled.total)


def _lay_in(play: Play, course: Course, trek: Journey | None) -> None:
    if trek is None:
        flight.lay_in(play, course)
        return
    # The usual log line names the lanes still ahead, which would tell how far the ship has come.
    play.remember(journey=trek.but(head_start=0))
    play.do(effects.LayCourse(course=course), effects.SetAlert(alert=None))
    play.do(effects.TakeTime(seconds=course.ready_at - play.now))
    which = "Starhop" if trek.mode is Mode.STARHOP else "Blind jump"
    play.log(Kind.TRAVEL, course.verdict, tallies=course.tallies)
    length = f", {duration(course.jump_seconds)}" if course.jump_seconds else ""
    play.announce(Kind.TRAVEL, f"{which} {trek.made + 1} plotted toward {course.route.destination.name}{length}")


def _noticed(play: Play, sums: Calculation, failed: bool) -> Steps[bool]:
    leader, rules, hopping = crew.astrogator(play.world), sums.rules, sums.mode is Mode.STARHOP
    assert leader
    watchers = [(leader, rules.notice_dc)] if not hopping or leader.read(Skills).senses_errors else []
    watchers += [(member, rules.hop_notice_dc if hopping else rules.notice_dc) for member, _ in sums.helpers]
    names = []
    for member, dc in watchers:
        label, bonus = f"{member.name}'s Perception", checks.bonus(play.world, member, "perception")
        if (yield from degrees.check(play, "notice", label, bonus, dc, secret=True, by=Roller.GM)).passed and failed:
            names.append(member.name)
    if names:
        play.announce(Kind.TRAVEL, f"{' and '.join(names)} noticed an error in the plot")
    return bool(names)


@procedure("second_thoughts", "An error in the plot", crews_choice=True)
def second_thoughts(play: Play) -> Steps[None]:
    options = {"again": "Plot again", "scrap": "Scrap the course", "keep": "Keep the course anyway"}
    label = "The crew has noticed an error. What do they do?"
    choice = yield from play.choose("second-thoughts", label, options, "again", unattended="keep")
    if choice != "keep":
        play.do(effects.LayCourse(course=None))
        play.announce(Kind.TRAVEL, "Course scrapped")
    if choice == "again":
        play.schedule(plot(), after=0)


def verdict(world: World, course: Course, trek: Journey | None) -> str:
    """It follows from the state, so it stays true in flight."""
    secrets, shown = course.read(Secrets), course.jump_seconds
    voyage, doomed = world.ship.voyage, secrets.degree < 0 and _strike_is_ahead(world)
    said = degrees.in_words(secrets.degree).capitalize() + (": a mishap will strike." if doomed else ".")
    if astray := world.chart.systems.get(secrets.comes_out_at or ""):
        said += f" Off course for {astray.name}."
    if trek is None:
        return said
    seconds = voyage.arrives - voyage.departed if voyage and not doomed else secrets.seconds
    belief = f", and the crew sees {duration(shown)}" if shown and shown != seconds else ""
    which = f"{trek.noun.capitalize()} {trek.made + 1} of {trek.made + trek.to_go}"
    return f"{said} {which} takes {duration(seconds)}{belief}."


def _strike_is_ahead(world: World) -> bool:
    ahead = world.state.calls_ahead(world.ship.id)
    return not world.ship.voyage or any(entry.call.procedure == "strike" for entry in ahead)


def restate(play: Play) -> None:
    if course := play.ship.course:
        said = verdict(play.world, course, journey.under_way(play.world))
        if said != course.verdict:
            play.do(effects.LayCourse(course=course.but(verdict=said)))
