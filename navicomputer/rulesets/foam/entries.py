"""Adding to the tome, erasing from it, and aiming at what it holds."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from pydantic import Field

from navicomputer.engine.model.fields import Name, SystemName
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.reach import trip_to
from navicomputer.engine.procedures.needs import needs_realspace
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, Listing, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import unused_name
from navicomputer.galaxy.vectors import LIGHT_SPEED, LIGHT_YEAR, Vector, kilometres, pace
from navicomputer.refusal import Refusal
from navicomputer.rulesets.foam import berth, tome
from navicomputer.rulesets.foam.tome import Coordinate, Matter

SUNS_RADIUS = 696_000


class Measurement(Frozen):
    name: Name = Field(title="Name")


class Entry(Measurement):
    system: SystemName = Field(title="Anchor's system")
    distance: float = Field(default=7000, ge=0, le=1e15, title="Km from the anchor's centre")
    longitude: float = Field(default=0, ge=-360, le=360, title="Longitude")
    latitude: float = Field(default=0, ge=-90, le=90, title="Latitude")
    speed: float = Field(default=7.5, ge=0, le=math.floor(LIGHT_SPEED), title="Speed, km/s")
    heading: float = Field(default=90, ge=0, le=360, title="Heading", description="Degrees east of north.")
    matter: Matter = Field(default=Matter.NONE, title="Around it")
    clearance: float = Field(
        default=0,
        ge=0,
        le=1e6,
        title="Km of clear space",
        description="A ship that scatters this far comes out in that matter. At 0 the point itself is in it.",
    )


def choose_coordinate(
    play: Play, among: Sequence[Coordinate], otherwise: str, label: Callable[[Coordinate], str] = attrgetter("summary")
) -> Steps[Coordinate]:
    if not among:
        raise Refusal(otherwise)
    name = yield from play.choose("coordinate", "Which coordinate?", {each.name: label(each) for each in among})
    return next(each for each in among if each.name == name)


def _new_name(world: World, name: str) -> str:
    return unused_name(name, [each.name for each in (*tome.tome_of(world).coordinates, tome.standard_orbit(""))])


def _enter(play: Play, coordinate: Coordinate) -> None:
    tome.rewrite(play, coordinates=(*tome.tome_of(play.world).coordinates, coordinate))
    play.log(Kind.DATA, f"Entered in the tome. {coordinate.summary}")


def _with_its_system(world: World, coordinate: Coordinate) -> str:
    return f"{tome.star_of(world, coordinate.anchor)} › {coordinate.summary}"


def _pages(world: World) -> Listing:
    def row(entry: Coordinate) -> tuple[str, ...]:
        true, believed = (tome.star_of(world, entry.anchor, truly) for truly in (True, False))
        system = true if true == believed else f"{true} (crew: {believed})"
        place = f"{kilometres(entry.position.length)} from {entry.anchor}"
        return entry.name, system, place, pace(entry.velocity), entry.surroundings

    entries = sorted(map(row, tome.tome_of(world).coordinates), key=lambda cells: (cells[1], cells[0]))
    standard = tome.standard_orbit("the star")
    rows = [*entries, (standard.name, "Each charted star", *row(standard)[2:])]
    return Listing(("Coordinate", "System", "Place", "Speed", "Around it"), rows)


@procedure("read_tome", "Read the tome", Group.DATA, listing=_pages)
def read_tome(play: Play) -> None:
    entries = sorted(_with_its_system(play.world, each) for each in tome.tome_of(play.world).coordinates)
    play.log(Kind.DATA, "\n".join(("The tome has a standard orbit for each charted star.", *entries)))


@procedure("aim", "Aim at a coordinate", Group.TRAVEL)
def aim(play: Play) -> Steps[None]:
    world, bound_for = play.world, play.ship.plan and play.ship.plan.destination
    elsewhere = [each for each in tome.on_the_chart(world) if tome.star_of(world, each.anchor) != world.ship.place.id]
    elsewhere.sort(key=lambda each: tome.star_of(world, each.anchor) != bound_for)
    otherwise = "The tome has only standard orbits for other systems."
    coordinate = yield from choose_coordinate(play, elsewhere, otherwise, partial(_with_its_system, world))
    destination = tome.star_of(world, coordinate.anchor)
    trip = world.ship.plan or trip_to(world, destination)
    options = trip.options | {"coordinate": coordinate.name}
    play.set_ship(plan=trip.but(destination=destination, options=options))


@procedure("add_coordinate", "Add a coordinate", Group.DATA)
def add_coordinate(play: Play, args: Entry) -> Steps[None]:
    name, star = _new_name(play.world, args.name), play.world.chart.find(args.system)
    anchors = {body.name: body.name for body in tome.tome_of(play.world).bodies if body.system == star.id}
    anchor = star.id
    if anchors:
        anchor = yield from play.choose("anchor", "Its anchor", anchors | {star.id: f"{star.name} itself"})
    if anchor == star.id and args.distance < SUNS_RADIUS:
        args = yield from _clear_of_the_star(play, args, star.name)
    north, east = Vector.toward(args.longitude, args.latitude + 90), Vector.toward(args.longitude + 90, 0)
    heading = math.radians(args.heading)
    coordinate = Coordinate(
        name=name,
        anchor=anchor,
        position=Vector.toward(args.longitude, args.latitude).times(args.distance),
        velocity=north.times(math.cos(heading)).plus(east.times(math.sin(heading))).times(args.speed),
        matter=args.matter,
        clearance=args.clearance,
    )
    _enter(play, coordinate)


def _clear_of_the_star(play: Play, entry: Entry, star: str) -> Steps[Entry]:
    orbit = tome.standard_orbit(star)
    label = f"{kilometres(entry.distance)} from the centre of {star} is inside a star of the Sun's size."
    options = {"out": f"Put it {kilometres(orbit.position.length)} out", "keep": "Keep it there"}
    moved = (yield from play.choose("inside", label, options)) == "out"
    return entry.but(distance=orbit.position.length, speed=orbit.velocity.length) if moved else entry


@procedure("measure_coordinate", "Measure a coordinate here", Group.DATA, needs=needs_realspace)
def measure_coordinate(play: Play, args: Measurement) -> None:
    here, place = berth.berth_of(play.world), play.ship.place
    anchor, position = here.anchor, here.position
    if anchor is None:
        star = min(play.world.chart.systems.values(), key=place.distance_to)
        anchor, position = star.id, Vector(*place.point).minus(Vector(*star.point)).times(LIGHT_YEAR).plus(position)
    name = _new_name(play.world, args.name)
    _enter(play, Coordinate(name=name, anchor=anchor, position=position, velocity=here.velocity))


@procedure("erase_coordinate", "Erase a coordinate", Group.DATA)
def erase_coordinate(play: Play) -> Steps[None]:
    held = tome.tome_of(play.world).coordinates
    erased = yield from choose_coordinate(play, held, "The tome has only standard orbits.")
    tome.rewrite(play, coordinates=tuple(each for each in held if each != erased))
    play.log(Kind.DATA, f"Erased from the tome. {erased.summary}")


PROCEDURES = (aim, read_tome, add_coordinate, measure_coordinate, erase_coordinate)
