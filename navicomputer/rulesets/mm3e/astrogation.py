"""Plotting: the secret check, and the chance to notice that it went wrong."""

from navicomputer.engine import effects, plotting
from navicomputer.engine.dice import d
from navicomputer.engine.log import Kind
from navicomputer.engine.play import Play
from navicomputer.engine.procedure import Steps, procedure
from navicomputer.engine.requests import Amount, Roller
from navicomputer.engine.terms import Tally, plain
from navicomputer.engine.travel import Course
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import duration
from navicomputer.rulesets.mm3e import crew, degrees, journey, safety
from navicomputer.rulesets.mm3e.calculation import LEAST_BLIND_RANK, Calculation
from navicomputer.rulesets.mm3e.journey import Journey
from navicomputer.rulesets.mm3e.sheet import Mode, Secrets, Skills


@procedure("Plot a course")
def plot(play: Play) -> Steps[None]:
    yield from lay_course(play)


def lay_course(play: Play) -> Steps[Course | None]:
    """Returns the course, if the crew has one and sees no reason to doubt it."""
    trip, assessment = plotting.ready_to_plot(play.world)
    sums, (dc, bonus) = Calculation(play.world, trip), assessment.tallies
    if sums.mode is Mode.STARHOP and not (yield from safety.clear_for_hopping(play)):
        return None
    if not sums.journey:
        journey.give_up(play)
    trek = None if sums.mode is Mode.STANDARD else sums.journey or (yield from _set_out(play, sums, assessment.route))
    degree = yield from _check(play, sums, bonus, dc.total)
    time = yield from _true_time(play, sums, degree)
    head_start = trek.head_start if trek else 0
    secrets = Secrets(mode=sums.mode, degree=degree, seconds=time.total, plotted_in_flight=head_start > 0)
    course = plotting.course_from(
        play.world,
        trip,
        assessment,
        max(0, sums.plot_seconds - head_start),
        timed=trek is None,
        tallies=(time, dc, bonus),
        sound=degree > 0,
        verdict=_verdict(secrets, trek),
        secrets=secrets.model_dump(mode="json"),
    )
    _lay_in(play, course, trek)
    if sums.options.early:
        play.announce(Kind.TRAVEL, "The navicomputer has not finished its calculations")
    elif degree < 0 and (yield from _noticed(play, sums)):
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


def _check(play: Play, sums: Calculation, bonus: Tally, dc: int) -> Steps[int]:
    if sums.options.early:
        return -sums.rules.early_degrees
    helped = 0
    for member, own in sums.helpers:
        label = f"{member.name} helps"
        helped += (yield from degrees.check(play, "help", label, own, degrees.TEAM_DC, secret=True)).degree
    bonus = bonus.plus("Team check", degrees.team_bonus(helped))
    if not sums.options.routine:
        return (yield from degrees.check(play, "astrogation", "Secret astrogation check", bonus, dc, True)).degree
    total = degrees.ROUTINE + bonus.total
    degree = degrees.degree_of(total - dc)
    text = f"Routine astrogation check: {plain(total)} against DC {plain(dc)}, {degrees.in_words(degree)}"
    play.log(Kind.ROLL, text, tallies=(bonus,))
    return degree


def _true_time(play: Play, sums: Calculation, degree: int) -> Steps[Tally]:
    if sums.mode is Mode.STANDARD:
        return sums.time()
    if sums.mode is Mode.STARHOP:
        return sums.hop_time(degree)
    rolled = yield from play.roll("rank", f"The jump's time rank, above {LEAST_BLIND_RANK - 1}", d(7))
    return sums.time_at(LEAST_BLIND_RANK - 1 + rolled.total)


def _verdict(secrets: Secrets, trek: Journey | None) -> str:
    verdict = degrees.in_words(secrets.degree).capitalize() + ("." if secrets.degree > 0 else ": a mishap will strike.")
    if trek is None:
        return verdict
    which = f"{trek.noun.capitalize()} {trek.made + 1} of {trek.made + trek.to_go}"
    return f"{verdict} {which} takes {duration(secrets.seconds)}."


def _lay_in(play: Play, course: Course, trek: Journey | None) -> None:
    if trek is None:
        plotting.lay_in(play, course)
        return
    # The usual log line names the lanes still ahead, which would tell how far the ship has come.
    journey.keep(play, trek.but(head_start=0))
    play.do(effects.LayCourse(course=course), effects.SetAlert(alert=None))
    play.do(effects.TakeTime(seconds=course.ready_at - play.now))
    which = "Starhop" if trek.mode is Mode.STARHOP else "Blind jump"
    play.log(Kind.TRAVEL, course.verdict, tallies=course.tallies)
    play.announce(Kind.TRAVEL, f"{which} {trek.made + 1} plotted toward {course.route.destination.name}")


def _noticed(play: Play, sums: Calculation) -> Steps[bool]:
    leader, rules, hopping = crew.astrogator(play.world), sums.rules, sums.mode is Mode.STARHOP
    assert leader
    watchers = [(leader, rules.notice_dc)] if not hopping or leader.read(Skills).senses_errors else []
    watchers += [(member, rules.hop_notice_dc if hopping else rules.notice_dc) for member, _ in sums.helpers]
    names = []
    for member, dc in watchers:
        label, bonus = f"{member.name}'s Perception", crew.tally_of("Perception", crew.skill(member, "perception"))
        if (yield from degrees.check(play, "notice", label, bonus, dc, secret=True, by=Roller.GM)).passed:
            names.append(member.name)
    if names:
        play.announce(Kind.TRAVEL, f"{' and '.join(names)} noticed an error in the plot")
    return bool(names)


@procedure("An error in the plot")
def second_thoughts(play: Play) -> Steps[None]:
    options = {"again": "Plot again", "scrap": "Scrap the course", "keep": "Keep the course anyway"}
    label = "The crew has noticed an error. What do they do?"
    choice = yield from play.choose("second-thoughts", label, options, "again", unattended="keep")
    if choice != "keep":
        play.do(effects.LayCourse(course=None))
        play.announce(Kind.TRAVEL, "Course scrapped")
    if choice == "again":
        play.schedule(plot(), after=0)
