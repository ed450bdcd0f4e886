"""The data, the check and the time of a trip, before anything is rolled."""

from fractions import Fraction
from functools import partial
from itertools import accumulate, pairwise

from navicomputer.engine.model.assessment import Assessment, Bar, Dial, Odds, d20_chance
from navicomputer.engine.model.dice import d
from navicomputer.engine.model.ship import CrewMember, DataSource, Station
from navicomputer.engine.model.terms import Tally, Term
from navicomputer.engine.model.travel import Trip
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import needs_port, needs_realspace
from navicomputer.engine.rulekit import assessing, checks, cuts, data_ages, drives, progress
from navicomputer.engine.rulekit.data_sources import Supply, source
from navicomputer.frozen import Frozen
from navicomputer.galaxy.places import Whereabouts
from navicomputer.galaxy.routes import Route
from navicomputer.gametime import DAY, ROUND, duration
from navicomputer.marks import SystemId
from navicomputer.refusal import Refusal
from navicomputer.rulesets.saga import condition
from navicomputer.rulesets.saga.sheet import Options, Rules, Skills

DAYS = d(6)
PORT, SENT = DataSource("port", "Spaceport"), DataSource("sent", "Another ship")


class RolledDays(Frozen):
    ends: tuple[Whereabouts, SystemId]
    days: int


class Memory(Frozen):
    rolled_days: tuple[RolledDays, ...] = ()
    """Each stands until the ship has jumped, so that plotting again can't roll for a shorter trip."""


def dial(world: World, route: Route | None) -> Dial:
    return data_ages.ladder_dial(data_ages.covering(world, route))


def astrogator(world: World) -> CrewMember | None:
    anyone = world.works(drives.NAVICOMPUTER)
    able = (each for each in checks.able(world) if anyone or each.astromech or each.read(Skills).use_computer_trained)
    return checks.best(able, lambda member: member.read(Skills).use_computer, Station.ASTROGATOR)


def ends_of(route: Route) -> tuple[Whereabouts, str]:
    return route.origin.whereabouts, route.destination.id or ""


def possible_times(world: World, trip: Trip, route: Route) -> list[Tally]:
    """One for each face of the die, or only that for the face that stands."""
    options, memory = trip.read(Options), world.memory(Memory)
    rolled = {each.days: f"1d6 days: {each.days}" for each in memory.rolled_days if each.ends == ends_of(route)}
    paced = partial(cuts.paced, cuts=options.cut, careful=options.careful)
    return [
        progress.trip_time(world, trip, route, [Term(label=label, value=max(1, days * DAY))], paced)
        for days, label in (rolled or dict.fromkeys(DAYS.faces, "1d6 days, on average")).items()
    ]


def _mean(times: list[Tally]) -> Tally:
    """Term by term, so that the GM's own terms stay as they were given."""
    sums: dict[tuple[str, bool], int] = {}
    for term in (term for time in times for term in time.terms):
        sums[term.label, term.by_gm] = sums.get((term.label, term.by_gm), 0) + term.value
    running = accumulate(sums.values(), initial=0)
    means = (after // len(times) - before // len(times) for before, after in pairwise(running))
    terms = (Term(label=label, value=mean, by_gm=by_gm) for (label, by_gm), mean in zip(sums, means, strict=True))
    return times[0].but(terms=tuple(terms))


def _dc(world: World, trip: Trip, route: Route) -> Tally:
    cut = trip.read(Options).cut
    harder = [Term(label=cuts.named(cut), value=cuts.STEP * cut)] if cut else []
    return checks.plot_dc(world, trip, [data_ages.ladder_dc(dial(world, route), world.now), *harder])


def _has_a_stand_in(world: World, route: Route) -> bool:
    """Current data, held by an astromech or sent by another ship, does the work of a navicomputer."""
    since, ends = world.now - world.rules(Rules).current_data, data_ages.ends(world, route)
    current = (record for record in world.ship.data if record.dated > since and record.covers(*ends))
    return any(record.kind == SENT.kind or world.works(drives.ASTROMECH) for record in current)


def _bonus(world: World, trip: Trip, route: Route) -> Tally:
    options, member, computer = trip.read(Options), astrogator(world), world.works(drives.NAVICOMPUTER)
    modifiers = (
        ("Navicomputer", world.rules(Rules).navicomputer_bonus, computer),
        ("No navicomputer", -10, not computer and not _has_a_stand_in(world, route)),
        ("No HoloNet", -5, not (options.holonet and world.works(drives.COMMS))),
        ("In one round", -10, options.rush),
        ("Careful course", cuts.STEP, options.careful),
    )
    terms = [checks.skill(world, member, "use_computer")] if member else []
    terms += [Term(label=label, value=value) for label, value, applies in modifiers if applies]
    terms += [*condition.penalty(world), *world.ship.modifiers("use_computer"), *world.ship.modifiers("astrogation")]
    return checks.plot_bonus(world, trip, terms)


def _odds(passing: Fraction) -> Odds:
    failing = 1 - passing
    ends = (("Sound", passing, True), ("Error caught", failing * passing, True), ("Mishap", failing**2, False))
    return Odds(passing, failing**2, "The two checks", tuple(Bar(label, float(p), good) for label, p, good in ends))


def grounded(world: World) -> str | None:
    return "The ship is disabled." if condition.is_disabled(world) else drives.dead(world)


def _obstacle(world: World, options: Options) -> str | None:
    nobody = "Nobody aboard can plot. With no working navicomputer, it takes training in Use Computer."
    return grounded(world) or (cuts.clash(options.cut, options.careful) if astrogator(world) else nobody)


def plot_time(world: World, trip: Trip, route: Route) -> int:
    rules = world.rules(Rules)
    if trip.read(Options).rush:
        return ROUND
    return rules.blind_plot_time if dial(world, route).dated is None else rules.plot_time


def assess(world: World, trip: Trip, route: Route) -> Assessment:
    times = possible_times(world, trip, route)
    dc, bonus, least, most = _dc(world, trip, route), _bonus(world, trip, route), times[0].total, times[-1].total
    return assessing.assessment(
        world,
        route,
        _mean(times),
        (dc, bonus),
        _odds(d20_chance(bonus.total, dc.total)),
        plotting=plot_time(world, trip, route),
        time_range=(least, most) if least < most else None,
        obstacle=_obstacle(world, trip.read(Options)),
        notes=[f"The trip takes {duration(least)} to {duration(most)}, rolled with the plot."] * (least < most),
    )


def _needs_comms(world: World) -> None:
    needs_realspace(world)
    if not world.works(drives.COMMS):
        raise Refusal("The ship's comms are out.")


SOURCES = (
    source("buy_data", "Buy data", lambda world: Supply(PORT, world.rules(Rules).data_price), needs_port),
    source("receive_data", "Take data from another ship", lambda world: Supply(SENT), _needs_comms),
)
