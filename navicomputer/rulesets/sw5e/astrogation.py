"""The data, the check and the work done so far, before a round is rolled."""

from dataclasses import replace

from navicomputer.engine.model.assessment import Assessment, Band, Dial, Odds
from navicomputer.engine.model.dice import Dice
from navicomputer.engine.model.dossiers import port_class
from navicomputer.engine.model.ship import DataSource
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.talents import helpers
from navicomputer.engine.procedures.needs import needs_port
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit import assessing, checks, cuts, data_ages, progress
from navicomputer.engine.rulekit.data_sources import Supply, source
from navicomputer.frozen import Frozen
from navicomputer.galaxy.pages import PortClass
from navicomputer.galaxy.places import Way, Whereabouts
from navicomputer.galaxy.regions import INWARD_TO_OUTWARD, Region
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import HOUR, ROUND, duration
from navicomputer.marks import GameTime, SystemId
from navicomputer.refusal import Refusal
from navicomputer.rulesets.sw5e import equations, ship
from navicomputer.rulesets.sw5e.equations import EQUATIONS
from navicomputer.rulesets.sw5e.sheet import Options, Rules

_REGIONS = (*INWARD_TO_OUTWARD, Region.UNKNOWN)
_HOURS = (
    ( 12,  18,  24, 48, 72, 96, 120, 144, 168),
    ( 24,   6,  24, 36, 60, 84,  96, 120, 144),
    ( 48,  24,  12, 24, 48, 72,  96, 120,  96),
    ( 72,  36,  24, 18, 24, 48,  72,  96,  72),
    ( 96,  60,  48, 24, 24, 24,  48,  72,  96),
    (120,  84,  72, 48, 24, 36,  24,  48,  72),
    (144,  96,  96, 72, 48, 24,  48,  24,  60),
    (168, 120, 120, 96, 72, 48,  24,  12, 120),
    (192, 144,  96, 72, 60, 72,  96, 120,  48),
)  # fmt: skip
"""At class 1, from the row's region to the column's."""


def trip_time(world: World, trip: Trip, route: Route) -> Tally:
    start, end = (assessing.region_of(world.chart, place) for place in (route.origin, route.destination))
    seconds, options = HOUR * _HOURS[_REGIONS.index(start)][_REGIONS.index(end)], trip.read(Options)
    base = Term(label=f"Within the {start}" if start is end else f"{start} to {end}", value=seconds)
    return progress.trip_time(world, trip, route, [base], lambda terms: cuts.paced(terms, options.cut, options.careful))


class Work(Frozen):
    """Equations that have been begun, and the course that they are for."""

    origin: Whereabouts
    destination: SystemId
    cut: bool
    careful: bool
    began: GameTime
    done: int = 0
    rounds: int = 0
    last_total: int = 0


class Memory(Frozen):
    work: Work | None = None


def work_on(world: World, trip: Trip) -> Work:
    """So far. Another course or pace starts it again, and so does leaving it for as long as an unhurried plot."""
    options, held = trip.read(Options), world.memory(Memory).work
    fresh = Work(
        origin=world.ship.place.whereabouts,
        destination=trip.destination,
        cut=options.cut,
        careful=options.careful,
        began=world.now,
    )
    if held is None or held.but(began=world.now, done=0, rounds=0, last_total=0) != fresh:
        return fresh
    return fresh if world.now - held.began - held.rounds * ROUND > world.rules(Rules).unhurried_time else held


def drop_old_work(play: Play) -> None:
    plan, held = play.ship.plan, play.world.memory(Memory).work
    if held and (play.ship.voyage or plan is None or work_on(play.world, plan) != held):
        play.remember(work=None)


def dial(world: World, route: Route | None) -> Dial:
    rules = world.rules(Rules)
    old = max(rules.fresh_data, rules.old_data + 1)
    bands = (Band("Fresh", rules.fresh_data, "advantage"), Band("Recent", old, "a plain roll"))
    return data_ages.dial((*bands, Band("Old", None, "disadvantage")), data_ages.covering(world, route), "disadvantage")


def dice(world: World, route: Route, work: Work) -> tuple[Dice, str]:
    """With the reasons. The data counts at the age that it had when the work began."""
    clock = dial(world, route)
    band = clock.band_at(work.began)
    data = f"{band.label.lower()} data" if band else "no data"
    against = [data] * (band in (None, clock.bands[-1])) + ship.hindrances(world, "astrogation")
    helping = [f"{each.name}'s help" for each in helpers(world)]
    return ship.dice_for([data] * (band == clock.bands[0]) + helping, against)


def bonus(world: World, trip: Trip) -> Tally:
    options, member = trip.read(Options), world.ruleset.astrogator(world)
    terms = [checks.skill(world, member, "astrogation")] if member else []
    terms += [Term(label=cuts.named(1), value=-cuts.STEP)] * options.cut
    terms += [Term(label="Careful course", value=cuts.STEP)] * options.careful
    return checks.plot_bonus(world, trip, [*terms, *world.ship.modifiers("astrogation")])


def _obstacle(world: World, options: Options) -> str | None:
    if not world.ruleset.astrogator(world):
        return "Nobody aboard can plot a course."
    if options.cut and options.rounds is None:
        return "An unhurried plot can't cut a day. Say how many rounds the crew can spare."
    return cuts.clash(options.cut, options.careful)


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    options, work = trip.read(Options), work_on(world, trip)
    tallies: tuple[Tally, ...] = ()
    if options.rounds is None:
        odds, notes = Odds(1, 0), [f"Unhurried: {duration(world.rules(Rules).unhurried_time)}, and no check."]
    else:
        check, (rolled, why) = bonus(world, trip), dice(world, route, work)
        odds = equations.odds(rolled, check.total, work.done, max(0, options.rounds - work.rounds))
        tallies, notes = (check,), [f"{work.done} of {EQUATIONS} equations are done."] * bool(work.rounds)
        notes += [why] * bool(why)
    time, obstacle = trip_time(world, trip, route), ship.grounded(world) or _obstacle(world, options)
    unhurried = world.rules(Rules).unhurried_time
    found = assessing.assessment(world, route, time, tallies, odds, plotting=unhurried, obstacle=obstacle, notes=notes)
    if options.rounds is None:
        return found
    left = max(0, options.rounds - work.rounds)
    rounds = Spread(min(left, equations.fewest_rounds(work.done)), left, left)
    return replace(found, timetable=found.timetable.after(rounds.through(lambda count: count * ROUND)))


def _needs_a_major_port(world: World) -> None:
    assert world.system
    is_grand = port_class(world.state, world.system) in (PortClass.STELLAR, PortClass.IMPERIAL)
    on_a_major_lane = any(lane.kind is Way.MAJOR for lane in world.chart.lanes_at(world.system))
    if not (is_grand or on_a_major_lane or world.rules(Rules).every_port_is_major):
        raise Refusal("Only a major port sells updates: one of stellar class or better, or on a major lane.")


def _update(world: World) -> Supply:
    return Supply(DataSource("port", "Port update"), world.rules(Rules).data_price)


buy_data = source("buy_data", "Buy a data update", _update, needs_port, _needs_a_major_port)
