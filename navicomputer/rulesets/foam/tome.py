"""The tome of jump coordinates, and the bodies that anchor them.

A body is where the crew believes it to be, unless `truly` is asked for. So no plot tells of a move made in secret.
"""

from enum import StrEnum

from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import NameIndex
from navicomputer.galaxy.places import Place
from navicomputer.galaxy.vectors import LIGHT_YEAR, Vector, kilometres, pace
from navicomputer.marks import SystemId
from navicomputer.refusal import Refusal
from navicomputer.rulesets.foam import KEY

STILL_WHOLE = 0.9
"""The share of a body that must be together for its coordinates to stay with that part."""
SYSTEM_RADIUS = 0.01
"""In light years. A point farther than this from its star is in deep space."""


class Matter(StrEnum):
    NONE = "nothing"
    LOOSE = "loose matter"
    GROUND = "solid ground"


class Piece(Frozen):
    system: SystemId
    share: float


class Belief(Frozen):
    system: SystemId
    lost: tuple[Piece, ...] = ()


class Body(Frozen):
    name: str
    mass: float
    system: SystemId
    lost: tuple[Piece, ...] = ()
    """What is no longer with the rest."""
    believed: Belief | None = None
    """How the crew last knew it, if it has been moved or broken in secret since."""

    @property
    def left(self) -> float:
        return max(0.0, round(1 - sum(piece.share for piece in self.lost), 9))

    def changed_in_secret(self, **changes: object) -> "Body":
        return self.but(believed=self.believed or Belief(system=self.system, lost=self.lost), **changes)


class Coordinate(Frozen):
    name: str
    anchor: SystemId
    """A star's id or, if no star has it, a body's name."""
    position: Vector
    velocity: Vector
    matter: Matter = Matter.NONE
    clearance: float = 0
    """Kilometres of free space between the point and that matter."""
    unseen: bool = False
    """The matter is debris that the crew has yet to learn of."""

    @property
    def as_known(self) -> "Coordinate":
        return self.but(matter=Matter.NONE, unseen=False) if self.unseen else self

    def strikes(self, scatter: float) -> bool:
        return self.matter is not Matter.NONE and scatter >= self.clearance

    @property
    def surroundings(self) -> str:
        if self.matter is Matter.NONE:
            return ""
        return f"{self.matter} {kilometres(self.clearance)} off" if self.clearance else f"in {self.matter}"

    @property
    def summary(self) -> str:
        told = f"{self.name}: {kilometres(self.position.length)} from {self.anchor}, {pace(self.velocity)}"
        return f"{told}, {self.surroundings}" if self.surroundings else told


class Tome(Frozen):
    bodies: tuple[Body, ...]
    coordinates: tuple[Coordinate, ...]


class CampaignMemory(Frozen):
    tome: Tome | None = None


def standard_orbit(star: str) -> Coordinate:
    """Every charted star has one: as far out, and as fast, as the Earth."""
    return Coordinate(name="Standard orbit", anchor=star, position=Vector(x=149_600_000), velocity=Vector(y=29.8))


def _as_printed(world: World) -> Tome:
    if "Sol" not in world.base_chart.systems:
        return Tome(bodies=(), coordinates=())
    return Tome.model_validate(tables_of(KEY)["tome"])


def first_memory(world: World) -> Values:
    """Kept from the start, so that it follows Sol through any change of name."""
    printed = _as_printed(world)
    return CampaignMemory(tome=printed if printed.bodies else None).saved()


def tome_of(world: World) -> Tome:
    return world.campaign_memory(CampaignMemory).tome or _as_printed(world)


def body_names(world: World) -> list[str]:
    return [body.name for body in tome_of(world).bodies]


def rewrite(play: Play, **changes: object) -> None:
    play.remember_of_campaign(tome=tome_of(play.world).but(**changes))


def reveal(play: Play, anchor: str) -> None:
    """The crew learns what has become of that body."""
    held = tome_of(play.world)
    bodies = tuple(body.but(believed=None) if body.name == anchor else body for body in held.bodies)
    if bodies != held.bodies:
        seen = tuple(each.but(unseen=False) if each.anchor == anchor else each for each in held.coordinates)
        rewrite(play, bodies=bodies, coordinates=seen)


def _body(world: World, anchor: str, truly: bool) -> Body | None:
    bodies = () if anchor in world.chart.systems else tome_of(world).bodies
    body = next((body for body in bodies if body.name == anchor), None)
    if body and body.believed and not truly and body.believed.system in world.chart.systems:
        return body.but(system=body.believed.system, lost=body.believed.lost)
    return body


def star_of(world: World, anchor: str, truly: bool = False) -> str:
    body = _body(world, anchor, truly)
    return body.system if body else anchor


def on_the_chart(world: World) -> list[Coordinate]:
    """The entries that can be jumped to."""
    return [each for each in tome_of(world).coordinates if star_of(world, each.anchor) in world.chart.systems]


def find(world: World, name: str) -> Coordinate:
    index = NameIndex((each.name, each) for each in on_the_chart(world))
    if found := index.exact(name):
        return found[0]
    near = " or ".join(each.name for each in index.like(name, most=3))
    raise Refusal(f"The tome has no coordinate called {name!r}." + (f" Did you mean {near}?" if near else ""))


def as_it_stands(world: World, plotted: Coordinate) -> Coordinate:
    """With whatever has come to surround it since. One that has been erased can still be flown to."""
    same = (each for each in tome_of(world).coordinates if each.position == plotted.position)
    return next((each for each in same if (each.name, each.anchor) == (plotted.name, plotted.anchor)), plotted)


def is_standard(coordinate: Coordinate) -> bool:
    return coordinate == standard_orbit(coordinate.anchor)


def place_of(world: World, coordinate: Coordinate, truly: bool = False) -> Place | None:
    """Where it leads; None if the anchor is off the chart."""
    star = world.chart.systems.get(star_of(world, coordinate.anchor, truly))
    if star is None:
        return None
    away = coordinate.position.times(1 / LIGHT_YEAR)
    body = _body(world, coordinate.anchor, truly)
    for piece in body.lost if body and body.left < STILL_WHOLE else ():
        there = world.chart.systems.get(piece.system, star)
        away = away.plus(Vector(*there.point).minus(Vector(*star.point)).times(piece.share))
    point = world.chart.deep_space(*away.plus(Vector(*star.point)))
    nearest = star if away.length <= SYSTEM_RADIUS else min(world.chart.systems.values(), key=point.distance_to)
    return nearest.place if nearest.distance_to(point) <= SYSTEM_RADIUS else point


def secret_of(world: World, coordinate: Coordinate) -> str:
    """For the GM: where it leads, if that is not where the crew believes."""
    true = place_of(world, coordinate, truly=True)
    if true == place_of(world, coordinate):
        return ""
    return f"Unknown to the crew, {coordinate.name} leads {f'to {true.name}' if true else 'nowhere'}."
