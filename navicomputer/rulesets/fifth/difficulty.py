"""The DC, the bonus and the odds of a plot."""

from collections import Counter
from fractions import Fraction
from itertools import groupby

from navicomputer.engine.model.assessment import Assessment, Bar, Odds, d20_chance
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.talents import helpers
from navicomputer.engine.rulekit import assessing, checks, drives, progress
from navicomputer.engine.rulekit.assessing import region_of
from navicomputer.galaxy.chart import Chart
from navicomputer.galaxy.places import Place, Way
from navicomputer.galaxy.regions import INWARD_TO_OUTWARD, Region
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import HOUR, MINUTE, duration
from navicomputer.rulesets.fifth import failure, plots
from navicomputer.rulesets.fifth.sheet import Era, Options, Pace, Rules, Sheet
from navicomputer.words import counted

_SLOW = (Region.DEEP_CORE, Region.OUTER_RIM, Region.WILD_SPACE)
STEP = 5
RUSHED_SECONDS = 30
_PLOT_SECONDS = {
    Pace.RUSHED: Spread.of(RUSHED_SECONDS),
    Pace.NORMAL: Spread(3 * MINUTE, 11 * MINUTE // 2, 8 * MINUTE),
    Pace.CAREFUL: Spread(6 * MINUTE, 33 * MINUTE, 60 * MINUTE),
}
"""Half a minute, 1d6 + 2 minutes, and 3d10 × 2 minutes."""
_BY_DESTINATION = {Region.CORE: -STEP, Region.DEEP_CORE: STEP, Region.OUTER_RIM: STEP, Region.WILD_SPACE: 2 * STEP}
_BY_PACE = {Pace.RUSHED: STEP, Pace.NORMAL: 0, Pace.CAREFUL: -STEP}


def counts_as(region: Region) -> Region:
    return Region.WILD_SPACE if region is Region.UNKNOWN else region.in_rules


def of_place(chart: Chart, place: Place) -> Region:
    return counts_as(region_of(chart, place))


def in_printed_order(chart: Chart, route: Route) -> list[Region]:
    inner, outer = sorted(INWARD_TO_OUTWARD.index(of_place(chart, end)) for end in (route.origin, route.destination))
    return list(INWARD_TO_OUTWARD[inner : outer + 1])


def as_flown(chart: Chart, route: Route) -> list[Region]:
    passed = (of_place(chart, route.origin), *map(counts_as, route.regions(chart)), of_place(chart, route.destination))
    return [region for region, _ in groupby(passed)]


def hours_in(rules: Rules, region: Region) -> int:
    if rules.era is Era.STANDARD:
        return rules.region_hours
    return rules.old_slow_hours if region in _SLOW else rules.old_hours


def hours(rules: Rules, regions: list[Region]) -> list[Term]:
    if rules.era is Era.STANDARD:
        crossed, each = len(regions) - 1, rules.region_hours * HOUR
        more = [Term(label=f"{counted(crossed, 'region')} crossed", value=crossed * each)] if crossed else []
        return [Term(label="Any jump", value=each), *more]
    counts = Counter(hours_in(rules, region) for region in regions)
    return [
        Term(label=f"{counted(n, 'region')} at {each} hours", value=n * each * HOUR)
        for each, n in sorted(counts.items())
    ]


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    rules, options = world.rules(Rules), trip.read(Options)
    printed, flown = in_printed_order(world.chart, route), as_flown(world.chart, route)
    regions = flown if options.count_borders else printed
    time = progress.trip_time(world, trip, route, hours(rules, regions))
    dc, bonus = _dc(world, trip, route, len(regions) - 1), _bonus(world, trip)
    risky, online = is_risky(world, options, route), uses_holonet(world, options, route)
    notes = {
        "Advantage, for having help.": bool(helpers(world)),
        f"The route really crosses {counted(len(flown) - 1, 'border')}.": len(flown) != len(regions),
        "A risky jump: after any failure the GM may choose a disaster.": risky,
        f"The HoloNet adds {duration(rules.holonet_time)} to the plotting.": online,
        f"The next try starts in {duration(failure.wait_left(world))}.": failure.wait_left(world),
    }
    waits = rules.holonet_time * online + failure.wait_left(world)
    return assessing.assessment(
        world,
        route,
        time,
        (dc, bonus),
        _odds(rules, bonus.total, dc.total, len(helpers(world)) + 1),
        plotting=Spread.total(_PLOT_SECONDS[options.pace], Spread.of(waits)),
        data_dated=world.now if online else None,
        notes=(note for note, applies in notes.items() if applies),
        obstacle=drives.dead(world)
        or (None if world.ruleset.astrogator(world) else "Nobody aboard can plot a course.")
        or (plots.why_no_holonet(world, route) if online else None),
    )


def uses_holonet(world: World, options: Options, route: Route) -> bool:
    return options.holonet and not plots.stored_for(world, route)


def is_risky(world: World, options: Options, route: Route) -> bool:
    rules = world.rules(Rules)
    rushed = rules.rushed_is_risky and options.pace is Pace.RUSHED
    return rushed or (rules.blind_is_risky and _why_blind(world, options, route) is not None)


def _why_blind(world: World, options: Options, route: Route) -> str | None:
    rules = world.rules(Rules)
    for end in (route.origin, route.destination):
        system = world.chart.systems.get(end.id or "")
        if system and not system.charted:
            return f"{system.name} is uncharted"
        if system and not system.buoys and rules.era is Era.OLD_REPUBLIC:
            return f"{system.name} has no buoy"
    if rules.blind_without_computer and not plots.banks(world):
        return "no navicomputer or astromech"
    if plots.dial(world, route).dated is None and not options.holonet:
        return "no data"
    return "an uncharted way" if options.blind else None


def _dc(world: World, trip: Trip, route: Route, crossed: int) -> Tally:
    rules, options = world.rules(Rules), trip.read(Options)
    destination, blind = of_place(world.chart, route.destination), _why_blind(world, options, route)
    major = route.wholly_on(Way.MAJOR)
    modifiers = {
        f"{counted(crossed, 'region')} crossed": rules.region_dc * crossed,
        f"Destination: {destination}": _BY_DESTINATION.get(destination, 0),
        "Major trade route": (rules.major_route + STEP * rules.follow_the_example) * major,
        "Established trade route": rules.established_route * (not major and route.wholly_on(Way.MAJOR, Way.MINOR)),
        f"{options.pace.capitalize()} plot": _BY_PACE[options.pace],
        f"Blind: {blind}": STEP * bool(blind),
        "Stored plot": -STEP * bool(plots.stored_for(world, route)),
        "HoloNet plot": -STEP * uses_holonet(world, options, route),
    }
    modifiers[f"Never under {rules.least_dc}"] = max(0, rules.least_dc - rules.base_dc - sum(modifiers.values()))
    terms = [Term(label=label, value=value) for label, value in modifiers.items() if value]
    return checks.plot_dc(world, trip, [Term(label="Base", value=rules.base_dc), *terms])


def _bonus(world: World, trip: Trip) -> Tally:
    member, own = world.ruleset.astrogator(world), world.sheet(Sheet).navicomputer_bonus
    terms = [checks.skill(world, member, "computer_use", "Computer Use")] if member else []
    if own and plots.NAVICOMPUTER in plots.banks(world):
        terms.append(Term(label="Navicomputer", value=own))
    return checks.plot_bonus(world, trip, terms)


def _odds(rules: Rules, bonus: int, dc: int, dice: int) -> Odds:
    """A mishap is damage to the drive. Anything worse takes the GM's choosing, which no die decides."""

    def short_by(least: int) -> Fraction:
        return (1 - d20_chance(bonus, dc - least + 1)) ** dice

    edges = sorted({1, rules.damage_from, rules.disaster_from})
    bars = [Bar("Success", float(1 - short_by(1)), True)]
    for low, following in zip(edges, (*edges[1:], None), strict=True):
        span = f"{low}–{following - 1}" if following else f"{low}+"
        bars.append(Bar(span, float(short_by(low) - (short_by(following) if following else 0)), False))
    return Odds(1 - short_by(1), short_by(rules.damage_from), "Success, or missed by", tuple(bars))
