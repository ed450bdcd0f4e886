"""The route, the time and the difficulty of a trip, before anything is rolled."""

from fractions import Fraction

from navicomputer.engine.model.assessment import Assessment, Band, Bar, Dial, Odds
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.travel import RouteChoice, Trip, shared_out
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.talents import for_plot, plotting_time
from navicomputer.engine.rulekit import assessing, checks, data_ages, drives, progress, square_hours
from navicomputer.engine.rulekit.routers import Stops, lanes_only
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.network import Avoid
from navicomputer.galaxy.pacing import Searching, kept
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.routes import Route
from navicomputer.galaxy.search import first_route
from navicomputer.gametime import HOUR, ROUND, duration
from navicomputer.rulesets.d6 import crew, damage
from navicomputer.rulesets.d6.dice import WildDice
from navicomputer.rulesets.d6.sheet import Options, Rules
from navicomputer.words import counted

IONISED = 5
_WORSE = (Way.MINOR, Way.LOCAL, Way.UNVERIFIED, Way.OPEN)
"""Than a major lane, in order."""


def dial(world: World, route: Route | None) -> Dial:
    return data_ages.dial([Band("Any age", None, "No penalty")], data_ages.covering(world, route), "No penalty")


def _worst_leg(rules: Rules, route: Route) -> Term:
    by_way = {
        Way.MAJOR: (rules.major_difficulty, "Major lanes"),
        Way.MINOR: (rules.minor_difficulty, "A minor lane"),
        Way.LOCAL: (rules.local_difficulty, "A local lane"),
        Way.UNVERIFIED: (rules.open_difficulty, "An unverified lane"),
        Way.OPEN: (rules.open_difficulty, "Open space"),
    }
    value, label = max((by_way[way] for way in route.ways), default=(rules.major_difficulty, "Inside one square"))
    return Term(label=label, value=value)


@kept(64)
def _fastest(
    chart: Chart, rules: Rules, stops: Stops, avoid: Avoid, barred: tuple[Way, ...]
) -> Searching[Route | None]:
    """Kept, so that trading hours never searches again."""
    move_costs = square_hours.move_costs(chart, rules, lanes_only=Way.OPEN in barred, barred=barred)
    return (yield from first_route(chart, stops, move_costs, avoid))


def search(world: World, trip: Trip, stops: Stops) -> Searching[list[Route]]:
    """The fastest route at each difficulty."""
    rules = world.rules(Rules)
    bans = [_WORSE, _WORSE[1:], _WORSE[2:], _WORSE[3:] if lanes_only(trip) else ()]
    found = []
    for barred in bans:
        if route := (yield from _fastest(world.chart, rules, stops, trip.avoid, barred)):
            found.append(route)
    if trip.route is not RouteChoice.SAFEST:
        return found
    # A route that is too hard to plot at all has few mishaps, but that doesn't make it safe.
    easiest = min((_worst_leg(rules, route).value for route in found), default=0)
    return [route for route in found if _worst_leg(rules, route).value == easiest]


def _standard_time(world: World, trip: Trip, route: Route) -> list[Term]:
    """A fixed time was for the whole journey, so the progress of a broken one is kept."""
    own, drive = trip.read(Options).standard_time, drives.to_plot_for(world)
    broken = progress.carried_on(world, trip, route)
    if own and broken and own == broken.trip.read(Options).standard_time:
        return progress.still_to_fly(world, broken)
    return drive.timed([Term(label="Your own time", value=own)] if own else square_hours.terms(world, route))


def _traded(hours: int) -> str:
    return f"{counted(abs(hours), 'hour')} {'saved' if hours > 0 else 'added'}"


def _difficulty(world: World, trip: Trip, route: Route, saved: int) -> Tally:
    rules, options = world.rules(Rules), trip.read(Options)
    unaided = not (world.works(drives.NAVICOMPUTER) or world.works(drives.ASTROMECH))
    tally = Tally(key="dc", title="Difficulty", terms=(_worst_leg(rules, route), *damage.terms(world)))
    tally = tally.plus("No navicomputer or astromech", rules.no_computer * unaided)
    tally = tally.plus("Controls ionised", IONISED * options.ionised).plus("Obstacles", options.obstacles)
    tally = tally.plus(_traded(saved), saved)
    tally = tally.plus("No less than 1", max(0, 1 - tally.total))
    tally = tally.plus("In one round: doubled", tally.total * options.rush)
    return checks.plot_tally(world, trip, tally.key, tally.title, list(tally.terms))


def _odds(dice: WildDice, needed: int, no_jump_from: int) -> Odds:
    sound, jumps = dice.at_least(needed), dice.at_least(needed - no_jump_from + 1)
    ends: dict[str, Fraction] = {"Sound": sound, "Mishap": jumps - sound, "No jump": 1 - jumps}
    bars = tuple(Bar(label, float(chance), label == "Sound") for label, chance in ends.items())
    return Odds(sound, jumps - sound, "How the roll ends", bars)


def plot_time(world: World, trip: Trip, route: Route) -> int:
    rules = world.rules(Rules)
    if not world.ship.position_known:
        return rules.lost_plot_time
    if trip.read(Options).rush:
        return ROUND
    return rules.open_plot_time if Way.OPEN in route.ways else rules.plot_time


def roll_to_plot(world: World) -> tuple[WildDice, list[Term]]:
    return crew.dice_and_pips(crew.astrogator(world), "astrogation", for_plot(world))


def _obstacle(world: World, options: Options) -> str | None:
    if not crew.astrogator(world):
        return "Nobody aboard can plot."
    if options.rush and not world.ship.position_known:
        return f"The crew is lost, so a plot takes {duration(world.rules(Rules).lost_plot_time)} and can't be rushed."
    return None


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    options = trip.read(Options)
    standard = _standard_time(world, trip, route)
    saved = min(options.hours_saved, max(0, sum(term.value for term in standard) // HOUR - 1))
    time = trip.tally(
        "time", "Time", standard + [Term(label=_traded(saved), value=-saved * HOUR)] * bool(saved), "time"
    )
    dice, pips = roll_to_plot(world)
    difficulty = _difficulty(world, trip, route, saved)
    bonus = checks.plot_tally(world, trip, "bonus", f"Roll {dice}", pips, "bonus")
    plotting = plotting_time(world, plot_time(world, trip, route)).total
    notes = {
        f"A trip takes at least an hour, so only {saved:,} can be saved.": saved < options.hours_saved,
        f"Plotting it takes {duration(plotting)}.": plotting > world.rules(Rules).plot_time,
    }
    return assessing.assessment(
        world,
        route,
        time,
        (difficulty, bonus),
        _odds(dice, difficulty.total - bonus.total, world.rules(Rules).no_jump_from),
        leg_seconds=shared_out(time.total, square_hours.leg_hours(world, route)),
        plotting=plot_time(world, trip, route),
        obstacle=damage.grounded(world) or _obstacle(world, options),
        notes=[note for note, applies in notes.items() if applies],
    )
