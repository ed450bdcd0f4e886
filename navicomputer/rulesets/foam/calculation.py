"""Working out a jump, and the secret check to plot it."""

from fractions import Fraction

from pydantic import Field

from navicomputer.engine.model.assessment import Assessment, Odds, percent
from navicomputer.engine.model.fields import Seconds
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Tally, Term, plain
from navicomputer.engine.model.timetable import Spread, Timetable
from navicomputer.engine.model.travel import Course, Trip, shared_out
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation import flight, itinerary
from navicomputer.engine.navigation.options import habits
from navicomputer.engine.navigation.talents import plotting_time
from navicomputer.engine.procedures.needs import needs_realspace
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import checks
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.vectors import Vector, light_years
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.rulesets.foam import berth, entries, formation, odds, routing, systems, tome, window
from navicomputer.rulesets.foam.sheet import Method, Options, Rules
from navicomputer.rulesets.foam.tome import Coordinate
from navicomputer.rulesets.foam.window import Plot


class Nearby(Frozen):
    method: Method = Field(default=Method.HAND, title="Method")
    precise: bool = Field(default=False, title="Precise")
    later: Seconds = Field(default=0, title="Window opens in")


def plot_seconds(rules: Rules, options: Options) -> int:
    times = {Method.HAND: rules.hand_time, Method.EYEBALL: rules.lesser_action}
    return times.get(options.method, rules.calculator_time) * (rules.precise_factor if options.precise else 1)


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    rules, options, drive = world.rules(Rules), trip.read(Options), formation.drive_of(world)
    lengths = [routing.length(leg) for leg in route.legs]
    terms = [
        Term(label=f"{light_years(far)} to {leg.end.name}", value=drive.seconds(far))
        for leg, far in zip(route.legs, lengths, strict=True)
    ]
    time = trip.tally("time", "Time", terms, "time")
    tallies = () if options.method is Method.CALCULATOR else (_dc(world, trip), _bonus(world, trip))
    coordinate, each = routing.target(world, trip), "Each plot" if len(route.legs) > 1 else "The plot"
    aimed_at = filter(None, (tome.secret_of(world, coordinate), options.coordinate.strip() and coordinate.summary))
    chances = Odds(None, None, "Out of range")
    if routing.in_range(world, route):
        # These can be shown to the crew, so they go by what it knows.
        one_plot = _chances(rules, options, tallies)
        chances = odds.odds(one_plot, coordinate.as_known, len(route.legs), formation.spread(world))
    plotting = plotting_time(world, plot_seconds(rules, options)).total
    jumps = shared_out(time.total, [term.value for term in terms])
    return Assessment(
        route=route,
        time=time,
        leg_seconds=jumps,
        timetable=Timetable.of(Spread.of(max(plotting, options.later)), *jumps, stopped=plotting * (len(jumps) - 1)),
        tallies=tallies,
        odds=chances,
        notes=(
            *itinerary.certain_mishap(chances),
            *aimed_at,
            f"{each} takes {duration(plotting)}.",
        ),
        obstacle=systems.grounded(world) or _unable(world, options) or routing.out_of_range(world, trip, route),
    )


def _dc(world: World, trip: Trip) -> Tally:
    rules, options = world.rules(Rules), trip.read(Options)
    by_hand = options.method is Method.HAND
    terms = [Term(label="By hand", value=rules.hand_dc) if by_hand else Term(label="By eye", value=rules.eyeball_dc)]
    return checks.plot_dc(world, trip, terms + [Term(label="Precise", value=rules.precise_dc)] * options.precise)


def _bonus(world: World, trip: Trip) -> Tally:
    member = world.ruleset.astrogator(world)
    return checks.plot_bonus(world, trip, [checks.skill(world, member, "items")] if member else [])


def _plain_dc(rules: Rules, options: Options, dc: Tally) -> int:
    """Below which the plot is a misjump, and not merely an inexact one."""
    return dc.total - rules.precise_dc * options.precise


def _chances(rules: Rules, options: Options, tallies: tuple[Tally, ...]) -> odds.Chances:
    if not tallies:
        return odds.Chances(success=Fraction(1), sound=Fraction(1), exact=Fraction(0))
    (dc, bonus), dice = tallies, rules.check_die.dice
    success = odds.at_least(dice, dc.total - bonus.total)
    sound = odds.at_least(dice, _plain_dc(rules, options, dc) - bonus.total)
    return odds.Chances(success, sound, exact=success * options.precise)


def _unable(world: World, options: Options) -> str | None:
    if options.method is not Method.CALCULATOR:
        return None if world.ship.crew else "Nobody is aboard to plot without a jump calculator."
    if not world.works(systems.CALCULATOR):
        return "The ship has no working jump calculator."
    return "A jump calculator can't make a precise plot." if options.precise else None


@procedure("plot", "Plot a course")
def plot(play: Play) -> Steps[None]:
    yield from _plot_first_jump(play, *flight.begin_plot(play))


@procedure("plot_nearby", "Plot a jump inside this system", Group.TRAVEL, needs=needs_realspace, suggests=habits)
def plot_nearby(play: Play, args: Nearby) -> Steps[None]:
    world, here = play.world, play.ship.place
    if reason := systems.grounded(world) or _unable(world, Options(**dict(args))):
        raise Refusal(reason)
    nearby = [each for each in tome.on_the_chart(world) if tome.star_of(world, each.anchor) == here.id]

    def surveyed(coordinate: Coordinate) -> tuple[Trip, Assessment]:
        options = args.model_dump(mode="json") | {"coordinate": coordinate.name, "chain": True}
        trip = Trip(destination=here.id or "", options=options)
        return trip, assess(world, trip, routing.routes(world, trip, [here, here])[0])

    def with_odds(coordinate: Coordinate) -> str:
        chances = surveyed(coordinate)[1].odds
        return f"{coordinate.summary}. Success {percent(chances.success)}, mishap {percent(chances.mishap)}"

    chosen = yield from entries.choose_coordinate(play, nearby, "The tome has no coordinate anchored here.", with_odds)
    trip, assessment = surveyed(chosen)
    if assessment.obstacle:
        raise Refusal(assessment.obstacle)
    # The plotter keeps the trip only if there is more of it than this jump.
    play.set_ship(plan=trip if len(assessment.route.legs) > 1 else None)
    yield from _plot_first_jump(play, trip, assessment)


def _plot_first_jump(play: Play, trip: Trip, assessment: Assessment) -> Steps[None]:
    world, rules, options = play.world, play.world.rules(Rules), trip.read(Options)
    first, *rest = assessment.route.legs
    time = assessment.time
    if rest:
        time = time.but(terms=(time.terms[0].but(value=max(1, assessment.leg_seconds[0])),))
    coordinate = tome.standard_orbit(first.end.id or "") if rest else routing.target(world, trip)
    sound, exact = (yield from _check(play, options, *assessment.tallies)) if assessment.tallies else (True, False)
    here, usual = berth.berth_of(world), plot_seconds(rules, options)
    seconds = plotting_time(world, usual).total
    plotted = Plot(
        coordinate=coordinate,
        wait=max(0, options.later - seconds),
        lasts=rules.window,
        position=here.position.plus(Vector(x=options.ahead)),
        velocity=here.velocity,
        exact=exact,
    )
    course = flight.course_from(
        world,
        trip,
        assessment,
        usual,
        route=Route(legs=(first.but(end=_named_for(coordinate, first.end)),)),
        leg_seconds=(time.total,),
        tallies=(time, *assessment.tallies),
        data_dated=play.now + seconds,
        figures=plotted.figures(first.start.point, play.now + seconds),
        sound=sound,
        verdict="" if sound else "A bad plot: it will be a misjump.",
        secrets=plotted.model_dump(mode="json"),
    )
    flight.lay_in(play, _with_prospects(world, course))


def _named_for(coordinate: Coordinate, end: Place) -> Place:
    """So that the strip, the cockpit and the log all say which coordinate the course is for."""
    if tome.is_standard(coordinate):
        return end
    return end.but(name=f"{coordinate.name} at {end.name}" if end.id else f"{coordinate.name} in deep space")


def outlook(world: World, course: Course) -> Course:
    """The window, the ship's place, its formation and the anchor may all have changed since the plot."""
    misplaced = window.wrong_place(world, course.read(Plot))
    if course.sound and (misplaced or world.now >= window.window_of(course).stop):
        state = "doesn't fit the ship's place and momentum" if misplaced else "has expired"
        return course.but(verdict=f"The plot {state}, so a jump now would be a misjump.", risk=None)
    return _with_prospects(world, course)


def _with_prospects(world: World, course: Course) -> Course:
    if not course.sound:
        return course
    plotted = course.read(Plot)
    aim = tome.as_it_stands(world, plotted.coordinate)
    risk = odds.collision(aim, plotted.exact, formation.spread(world))
    who = "The ship" if risk == odds.collision(aim, plotted.exact) else "A ship of the formation"
    told = (
        "An exact plot." if plotted.exact else "A sound plot, which will scatter.",
        tome.secret_of(world, aim),
        f"{who} {'will' if risk == 1 else 'may'} come out in {aim.matter}." if risk else "",
    )
    return course.but(verdict=" ".join(filter(None, told)), risk=float(risk) if risk < 1 else None)


def _check(play: Play, options: Options, dc: Tally, bonus: Tally) -> Steps[tuple[bool, bool]]:
    """Whether the plot is sound, and whether it is exact: one secret roll against both DCs."""
    rules = play.world.rules(Rules)
    dice = rules.check_die.dice
    rolled = yield from play.roll("astrogation", "Secret Items check", dice, bonus.terms, dc.total, who=bonus.who)
    sound = rolled.total >= _plain_dc(rules, options, dc)
    outcome = "success" if rolled.passed else "not precise, but sound" if sound else "failure"
    text = f"Items check: {working(rolled)} against DC {plain(dc.total)}, {outcome}"
    play.log(Kind.ROLL, text, tallies=(dc, bonus))
    return sound, rolled.passed and options.precise


PROCEDURES = (plot, plot_nearby)
