"""What goes on a printed handout, field by field. This is the only way from a campaign to the paper."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from navicomputer.engine.crew.known_map import crews_map
from navicomputer.engine.crew.public_pages import pages_on_the_map, public_page
from navicomputer.engine.crew.view import KnownMap
from navicomputer.engine.model.dossiers import dossier_of
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.consumption import Quote, costs_apply, quote
from navicomputer.engine.navigation.itinerary import HEADINGS
from navicomputer.engine.navigation.known_world import KnownWorld, keeps_its_port_secret
from navicomputer.engine.navigation.surveying import survey
from navicomputer.engine.story.deadlines import due_at
from navicomputer.engine.story.worlds import visits_in_words
from navicomputer.galaxy.places import Place, System, Way
from navicomputer.galaxy.routes import Leg, Route
from navicomputer.galaxy.territories import crossed
from navicomputer.gametime import duration
from navicomputer.marks import PictureId
from navicomputer.refusal import Refusal
from navicomputer.words import counted
from navicomputer.world_looks import Body, WorldLook

MOST_INDEXED = 1000
Point = tuple[float, float]
Facts = tuple[tuple[str, str], ...]


class Mark(NamedTuple):
    name: str
    at: Point


class Line(NamedTuple):
    start: Point
    end: Point
    on_lane: bool


@dataclass(frozen=True)
class PrintedMap:
    known: KnownMap
    gridded: bool
    notable: tuple[int, ...]
    """Positions in the known map, of the systems that most deserve a name, in that order."""
    ship: Mark | None = None
    target: Mark | None = None
    route: tuple[Line, ...] = ()
    stops: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Handout:
    kind: str
    title: str
    subtitle: str
    footer: str
    map: PrintedMap
    facts: Facts = ()
    text: str = ""
    picture: PictureId | None = None
    table: tuple[tuple[str, ...], ...] = ()
    """Its first row is the headings."""
    index: Facts = ()
    index_note: str = ""


class _Trip(NamedTuple):
    route: Route
    leg_seconds: Sequence[int] | None
    time: str
    needs: Quote | None


def route_sheet(world: World) -> Handout:
    """Of the course that is laid in, or else of the planned trip."""
    world = world.for_crew
    trip, ship, chart, known = _trip(world), world.ship, world.chart, KnownWorld.of(world)
    route, goal = trip.route, trip.route.destination
    due = _date(world) + sum(trip.leg_seconds) if ship.voyage and trip.leg_seconds else None
    facts = (
        ("Time", trip.time),
        ("Departed", world.moment(ship.voyage.departed) if ship.voyage else ""),
        ("Due to arrive", "" if due is None else world.moment(due)),
        ("Distance", _distance(world, route)),
        ("Drive", drive.label if (drive := world.ruleset.drive(world)) and chart.kind == "grid" else ""),
        *_needs(trip.needs),
        ("Through the space of", ", ".join(each.name for each in crossed(KnownWorld.of(world).territories, route))),
        *_deadlines(world, goal),
    )
    return Handout(
        kind="Route sheet",
        title=f"{route.origin.name} to {goal.name}",
        subtitle=route.summary,
        footer=_footer(world),
        facts=_filled(facts),
        map=PrintedMap(
            *_ground(world),
            ship=_mark(world, route.origin),
            target=_mark(world, goal),
            route=tuple(
                Line(known.on_the_map(leg.start), known.on_the_map(leg.end), leg.way is not Way.OPEN)
                for leg in route.legs
            ),
            stops=tuple(_mark(world, place) for place in route.stops[1:-1]),
        ),
        table=tuple(_itinerary(world, trip)),
    )


def _trip(world: World) -> _Trip:
    ship, course, plan = world.ship, world.ship.course, world.ship.plan
    if not (course or plan):
        raise Refusal("The crew's ship has no trip planned, so there is no route sheet.")
    if not ship.position_known:
        raise Refusal("The crew doesn't know where the ship is, so there is no route to show them.")
    # In a star field, a course is only the first jump of its trip.
    if course and (ship.voyage or not plan or (plan == course.trip and _is_whole(world))):
        needs = (
            quote(world, world.ruleset.timetable(world, course))
            if costs_apply(world) and course.timed and not ship.voyage
            else None
        )
        time = duration(course.seconds) if course.timed else "Not known"
        route, legs = KnownWorld.of(world).route(course.route, course.trip, course.leg_seconds)
        return _Trip(route, legs if course.timed else None, time, needs)
    found = survey(world.ruleset.as_the_crew_knows_it(world), world.trip)
    needs = quote(world, found.timetable) if costs_apply(world) and found.timed else None
    route, legs = KnownWorld.of(world).route(found.route, world.trip, found.leg_seconds)
    return _Trip(route, legs if found.timed and not found.time_range else None, found.time_text, needs)


def _is_whole(world: World) -> bool:
    course = world.ship.course
    return course is not None and course.route.destination.id == world.chart.find(world.trip.destination).id


def _itinerary(world: World, trip: _Trip) -> Iterator[tuple[str, ...]]:
    """A row to each system that the crew knows."""
    columns = len(HEADINGS) if trip.leg_seconds else 3
    gridded, territories = world.chart.kind == "grid", KnownWorld.of(world).territories
    yield (HEADINGS if gridded else ("To", "Distance", *HEADINGS[2:]))[:columns]
    legs: list[Leg] = []
    told = flown = 0
    for index, leg in enumerate(trip.route.legs):
        legs.append(leg)
        flown += trip.leg_seconds[index] if trip.leg_seconds else 0
        if leg.end.id or leg is trip.route.legs[-1]:
            part = Route(legs=legs)
            way = "inside the square" if not part.ways else part.summary
            through = ", ".join(each.name for each in territories if any(map(each.is_crossed_by, legs)))
            where = leg.end.address if gridded else _distance(world, part)
            times = duration(flown - told) if flown > told else "–", duration(flown) if flown else "–"
            yield (leg.end.name, where, f"{way}, through {through}" if through else way, *times)[:columns]
            legs, told = [], flown


def _distance(world: World, route: Route) -> str:
    if world.chart.kind == "grid":
        return counted(route.squares, "square") if route.squares else ""
    return f"{sum(leg.start.distance_to(leg.end) for leg in route.legs):,.1f} ly"


def _needs(needs: Quote | None) -> Facts:
    if needs is None:
        return ()
    return ("Fuel", needs.fuel.text()), ("Food", needs.food.text()), ("Cost", f"{needs.credits.text()} cr")


def _deadlines(world: World, goal: Place) -> Facts:
    known = (due for due in due_at(world, goal.id) if not (due.deadline and due.deadline.secret))
    return tuple(("Due there", f"{due.name}: {world.moment(due.time)}") for due in known)


def dossier_sheet(world: World, name: str) -> Handout:
    """Its picture and its look are there once the crew has seen it, as on the cockpit."""
    world = world.for_crew
    state, ship, known = world.state, world.ship, KnownWorld.of(world)
    system = state.edits.with_secrets(world.base_chart).find(name)
    seen = system.id in state.visits or (ship.position_known and world.system == system)
    if system.id not in world.chart.systems or not (seen or known.has_heard_of("systems", system.id)):
        raise Refusal(f"{system.name} is not on the crew's map, so they can't be handed its dossier.")
    page, dossier = public_page(world, system), dossier_of(state, system)
    lanes = known.chart.lanes_at(system) if system.id in known.chart.systems else []
    facts = (
        ("Port", "" if keeps_its_port_secret(system) else dossier.port.label),
        ("Held by", dossier.holder),
        ("From orbit", _in_words(dossier.look) if seen else ""),
        ("Lanes", ", ".join(dict.fromkeys(lane.name for lane in lanes))),
        ("The crew", visits_in_words(state, system.id)),
    )
    return Handout(
        kind="Dossier",
        title=system.name,
        subtitle=" · ".join(filter(None, (system.address, system.sector))),
        footer=_footer(world),
        facts=_filled(facts),
        text=page.description,
        picture=dossier.picture if seen else None,
        map=PrintedMap(*_ground(world), ship=_ship(world), target=_mark(world, system)),
    )


def _in_words(look: WorldLook) -> str:
    body = f"{look.terrain} {look.body}" if look.body in (Body.PLANET, Body.MOON) else str(look.body)
    suns = (counted(count, sun + " sun") for sun, same in groupby(look.suns) if (count := len([*same])))
    moons = counted(look.moons, "moon") if look.moons else ""
    return ", ".join(filter(None, (body, "rings" if look.rings else "", *suns, moons))).capitalize()


def chart_sheet(world: World) -> Handout:
    world = world.for_crew
    systems, (known, gridded, notable) = KnownWorld.of(world).systems, _ground(world)
    ship = _ship(world)
    first = dict.fromkeys((*notable, *range(min(len(systems), MOST_INDEXED))))
    listed = sorted((systems[index] for index in list(first)[:MOST_INDEXED]), key=lambda it: it.name.casefold())

    def where(system: System) -> str:
        if gridded:
            return str(system.square or "")
        return f"{system.distance_to(world.ship.place):,.1f} ly" if ship else ""

    part = f"The {len(listed):,} best known of {len(systems):,} systems. " if len(listed) < len(systems) else ""
    return Handout(
        kind="Chart",
        title="Known space",
        subtitle=f"{world.ship.name} · {counted(len(systems), 'system')}",
        footer=_footer(world),
        map=PrintedMap(known, gridded, notable, ship=ship),
        index=tuple((system.name, where(system)) for system in listed),
        index_note=(part + (f"Distances are from {ship.name}." if ship and not gridded else "")).strip(),
    )


def _ground(world: World) -> tuple[KnownMap, bool, tuple[int, ...]]:
    """Where the crew has been comes first, then what has a public dossier, then where most lanes meet."""
    known, systems = crews_map(world), KnownWorld.of(world).systems
    worth: dict[int, float] = {}
    for stops, major in zip(known.lanes, known.major, strict=True):
        for stop in stops:
            worth[stop] = worth.get(stop, 0) + (3 if major else 1)
    for position in pages_on_the_map(world):
        worth[position] = worth.get(position, 0) + 100
    if visits := world.state.visits:
        worth |= {position: 1000 for position, system in enumerate(systems) if system.id in visits}
    return known, world.chart.kind == "grid", tuple(sorted(worth, key=lambda position: (-worth[position], position)))


def _mark(world: World, place: Place) -> Mark:
    return Mark(place.name, KnownWorld.of(world).on_the_map(place))


def _ship(world: World) -> Mark | None:
    return _mark(world, world.ship.place) if world.ship.position_known and not world.ship.voyage else None


def _date(world: World) -> int:
    """In a jump whose length the crew can't tell, the date would tell it."""
    return world.ship.voyage.departed if world.ship.voyage else world.now


def _footer(world: World) -> str:
    return f"{world.ship.name} · {world.moment(_date(world))}"


def _filled(facts: Facts) -> Facts:
    return tuple(fact for fact in facts if fact[1])
