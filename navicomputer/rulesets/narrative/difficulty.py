"""What goes into the pool, and what the crew believes does."""

from typing import NamedTuple

from navicomputer.engine.model.dice import Pool
from navicomputer.engine.model.ship import CrewMember
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.talents import helpers
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit import checks
from navicomputer.galaxy.places import Way
from navicomputer.galaxy.regions import Region
from navicomputer.galaxy.routes import Leg, Route
from navicomputer.gametime import DAY
from navicomputer.marks import CrewId
from navicomputer.refusal import Refusal
from navicomputer.rulesets.narrative import data, dice, memory, systems
from navicomputer.rulesets.narrative.house import Rules, Tier
from navicomputer.rulesets.narrative.sheet import Options, Skills
from navicomputer.words import counted

NAMES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")
EASY, AVERAGE, HARD, DAUNTING, FORMIDABLE = range(1, 6)
MOST_OF_A_KIND = 30

BY_LANE = {Way.MAJOR: EASY, Way.MINOR: AVERAGE, Way.LOCAL: HARD, Way.UNVERIFIED: FORMIDABLE}
# Every cell of the printed matrix is the harder of its row and its column.
_BY_REGION = {
    Region.DEEP_CORE: EASY,
    Region.CORE: EASY,
    Region.COLONIES: EASY,
    Region.INNER_RIM: AVERAGE,
    Region.EXPANSION: AVERAGE,
    Region.MID_RIM: HARD,
    Region.OUTER_RIM: HARD,
    Region.UNKNOWN: DAUNTING,
    Region.WILD_SPACE: FORMIDABLE,
}
_REGION_UPGRADES = {Region.DEEP_CORE: 1, Region.UNKNOWN: 1, Region.WILD_SPACE: 2}
_LONG_TRIPS = (4, 7, 10)


class Check(NamedTuple):
    tallies: tuple[Tally, ...]
    pool: Pool
    grade: str


def is_direct(route: Route) -> bool:
    return all(leg.way is Way.OPEN for leg in route.legs)


def open_space_as(squares: int) -> Way:
    """What the open space at one end of an established route counts as."""
    return Way.LOCAL if squares <= 1 else Way.UNVERIFIED


def check(world: World, trip: Trip, route: Route, seconds: int) -> Check:
    rules, options = world.rules(Rules), trip.read(Options)
    lore, astrogator = memory.of_route_to(world, route.destination), systems.ASTROGATION.best(world)
    steps = checks.plot_tally(
        world, trip, "difficulty", "Difficulty", [_base(rules, route), *_hindrances(world, options, route)]
    )
    excess = max(0, steps.total - FORMIDABLE) * rules.excess_upgrades
    steps = steps.plus("Past Formidable, taken as upgrades", -excess)
    upgrades = _terms({"Steps past Formidable": excess, "Destiny Point": int(options.dark_side)}) + _upgrades(
        world, options, route
    )
    boosts = _terms({"Advantage on this route": lore.boosts, "Shortcut": lore.shortcuts})
    skills, unskilled = _with_help(world, astrogator)
    boosts += unskilled
    tallies = (
        steps,
        checks.plot_tally(world, trip, "upgrades", "Difficulty upgrades", upgrades),
        checks.plot_tally(world, trip, "boosts", "Boosts", boosts),
        checks.plot_tally(world, trip, "setbacks", "Setbacks", _setbacks(rules, options, route, seconds, lore)),
        checks.plot_tally(
            world, trip, "ability", "Ability upgrades", _terms({"Destiny Point": int(options.light_side)})
        ),
    )
    added = [] if rules.basic else _automatic(world, options, lore, astrogator.id if astrogator else 0)
    automatic = checks.plot_tally(world, trip, "automatic", "Automatic advantage", added, "bonus")
    for tally in (*tallies, automatic):
        if abs(tally.total) > MOST_OF_A_KIND:
            raise Refusal(f"{tally.title} can't be {tally.total:,}: the limit is {MOST_OF_A_KIND}.")
    counts = [max(0, tally.total) for tally in tallies]
    symbols = dice.ADVANTAGE * automatic.total + dice.THREAT * -automatic.total
    pool = dice.pool_of(
        skills.intellect, skills.astrogation, counts[0], counts[1], counts[2], counts[3], symbols, counts[4]
    )
    shown = tallies if rules.basic and not automatic.terms else (*tallies, automatic)
    return Check(shown, pool, NAMES[min(FORMIDABLE, counts[0])])


def _with_help(world: World, astrogator: CrewMember | None) -> tuple[Skills, list[Term]]:
    """A helper lends a higher characteristic or rank, whichever gains more. One who has neither adds a boost."""
    skills = astrogator.read(Skills) if astrogator else Skills()
    for helper in helpers(world):
        theirs = helper.read(Skills)
        lent = max(("intellect", "astrogation"), key=lambda name: getattr(theirs, name) - getattr(skills, name))
        if getattr(theirs, lent) > getattr(skills, lent):
            return skills.but(**{lent: getattr(theirs, lent)}), []
        return skills, [Term(label=f"{helper.name}, helping", value=1)]
    return skills, []


def _terms(values: dict[str, int]) -> list[Term]:
    return [Term(label=label, value=value) for label, value in values.items() if value]


def _base(rules: Rules, route: Route) -> Term:
    if rules.tier is not Tier.ADVANCED:
        steps, why = EASY, "the usual check"
    elif is_direct(route):
        a, b = (place.rules_region or Region.OUTER_RIM for place in (route.origin, route.destination))
        steps, why = max(_BY_REGION[a], _BY_REGION[b]), f"direct, {' to '.join(dict.fromkeys((a, b)))}"
    elif route.origin.shares_sector_with(route.destination):
        steps, why = EASY, "within a sector"
    else:
        steps, why = max(filter(None, map(_graded, route.legs)), default=(EASY, "inside one square"))
    return Term(label=f"{NAMES[steps]}: {why}", value=steps)


def _graded(leg: Leg) -> tuple[int, str] | None:
    squares = len(leg.squares)
    if leg.lane or leg.way is Way.INSIDE:
        return (BY_LANE[leg.way], f"{leg.way} lanes") if squares else None
    why = f"{counted(squares, 'square')} off the lanes" if squares else "a remote world on no lane"
    return BY_LANE[open_space_as(squares)], why


def _hindrances(world: World, options: Options, route: Route) -> list[Term]:
    rules = world.rules(Rules)
    heavy = systems.damaged_by(world, rules.heavy_damage)
    flaw = data.flaw(world, route) or ("Corrupt or counterfeit data" if options.corrupt_data else "")
    return _terms(
        {
            "Lightly damaged": int(not heavy and systems.damaged_by(world, rules.light_damage)),
            "Heavily damaged": 2 * heavy,
            flaw: int(bool(flaw)),
            "In one round": int(options.rush),
            "No working navicomputer or astromech": 3 * (not systems.can_compute(world)),
        }
    )


def _upgrades(world: World, options: Options, route: Route) -> list[Term]:
    rules, found = world.rules(Rules), {}
    if not rules.basic and (options.near_planet or systems.faulty_drive(world)):
        found["Faulty hyperdrive" if systems.faulty_drive(world) else "Too near a planet"] = 1
    if rules.tier is Tier.ADVANCED and is_direct(route):
        found |= {f"Through: {region}": _REGION_UPGRADES.get(region, 0) for region in route.regions(world.chart)}
    return _terms(found)


def _setbacks(rules: Rules, options: Options, route: Route, seconds: int, lore: memory.Lore) -> list[Term]:
    found = {}
    if rules.tier is Tier.ADVANCED:
        if passed := [days for days in _LONG_TRIPS if seconds >= days * DAY]:
            found[f"{passed[-1]} days or more"] = len(passed)
        found["Difficult space"] = options.difficult_space * is_direct(route)
    retries = min(memory.MOST_DICE, lore.failed_tries * rules.retry_setbacks)
    return _terms(found | {"Threat on this route": lore.setbacks, "Failed tries": retries})


def _automatic(world: World, options: Options, lore: memory.Lore, astrogator: CrewId) -> list[Term]:
    ran = astrogator in lore.last_run and world.now - lore.last_run[astrogator] < world.rules(Rules).recent_for
    return _terms(
        {
            "Studied the charts": int(options.research),
            "Ran it recently": 2 * (options.recent_run or ran),
            "Uncharted debris": -options.debris,
            "Celestial event": -2 * options.celestial_event,
        }
    )


_SECRET_OPTIONS = {"corrupt_data", "debris", "celestial_event"}


def without_secret_terms(world: World) -> World:
    """Without corrupt data, what lies in wait on the route, or the setbacks that the GM has bought with threat."""
    play = Play(world)
    play.remember(corrupt_data=False)
    memory.keep(play, *(lore.but(setbacks=0) for lore in memory.known(world)))
    ship = play.ship
    plan, flown = (
        trip and trip.but(options={key: value for key, value in trip.options.items() if key not in _SECRET_OPTIONS})
        for trip in (ship.plan, ship.course and ship.course.trip)
    )
    return world.with_state(play.world.state.with_ship(plan=plan, course=ship.course and ship.course.but(trip=flown)))
