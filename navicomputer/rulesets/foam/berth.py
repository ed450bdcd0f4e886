"""Just where the ship is, how it is moving and what is outside it, which is finer than the chart can show."""

from pydantic import Field

from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.status import Fact
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import all_of, needs_realspace, requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.frozen import Frozen
from navicomputer.galaxy.vectors import Vector, kilometres, pace
from navicomputer.refusal import Refusal
from navicomputer.rulesets.foam import KEY, tome
from navicomputer.rulesets.foam.sheet import Berth, Memory
from navicomputer.rulesets.foam.systems import THRUSTERS
from navicomputer.world_looks import Setting, Terrain, WorldLook

_IN_SIGHT = 1_000_000
"""Kilometres beyond which a body is only a point of light."""


class Thrust(Frozen):
    ahead: float = Field(default=0, ge=-1e9, le=1e9, title="Km ahead")
    port: float = Field(default=0, ge=-1e9, le=1e9, title="Km to port")
    up: float = Field(default=0, ge=-1e9, le=1e9, title="Km up")


def berth_of(world: World) -> Berth:
    if (kept := world.memory(Memory).berth) and not _moved(world):
        return kept
    if star := world.ship.place.id:
        orbit = tome.standard_orbit(star)
        return Berth(anchor=star, position=orbit.position, velocity=orbit.velocity)
    return Berth()


def _moved(world: World) -> bool:
    return world.memory(Memory).berthed_at not in (None, world.ship.place.whereabouts)


def settle(play: Play, berth: Berth) -> None:
    play.remember(berth=berth, berthed_at=play.ship.place.whereabouts)


def forget_if_moved(play: Play) -> None:
    """A ship that is towed, or put somewhere by the GM, is left in the standard orbit."""
    if _moved(play.world):
        play.remember(berth=None, berthed_at=None)


def facts(world: World) -> list[Fact]:
    if world.ship.voyage:
        return [Fact(label="Time aboard", value="A moment")]
    here = berth_of(world)
    near = [Fact(label="At", value=f"{kilometres(here.position.length)} from {here.anchor}")] if here.anchor else []
    return [*near, Fact(label="Speed", value=pace(here.velocity))]


_needs_thrusters = all_of(needs_realspace, requires(lambda world: world.works(THRUSTERS), "The thrusters are out."))


@procedure("thrust", "Thrust", Group.TRAVEL, needs=_needs_thrusters)
def thrust(play: Play, args: Thrust) -> None:
    here, move = berth_of(play.world), Vector(args.ahead, args.port, args.up)
    if not move.length:
        raise Refusal("Say how far the ship moves.")
    settle(play, here.but(position=here.position.plus(move)))
    play.announce(Kind.TRAVEL, f"Moved {kilometres(move.length)} under thrust")


@procedure("brake", "Brake to a stop", Group.TRAVEL, needs=_needs_thrusters)
def brake(play: Play) -> None:
    here = berth_of(play.world)
    if not here.velocity.length:
        raise Refusal("The ship is at rest already.")
    settle(play, here.but(velocity=Vector()))
    play.announce(Kind.TRAVEL, f"Braked to a stop from {pace(here.velocity)}")


def look_from_here(world: World, of_system: WorldLook) -> WorldLook:
    here = berth_of(world)
    if not _is_at_a_body(world):
        return of_system
    look = tables_of(KEY)["looks"].get(here.anchor, {"terrain": Terrain.BARREN})
    return WorldLook(**look, suns=of_system.suns)


def _hangar(world: World) -> str | None:
    """The coordinate inside solid ground whose free space the ship is in, if it is in one."""
    here, known = berth_of(world), (each.as_known for each in tome.tome_of(world).coordinates)
    dug = (each for each in known if each.anchor == here.anchor and each.matter is tome.Matter.GROUND)
    return next((each.name for each in dug if here.position.minus(each.position).length < each.clearance), None)


def name_from_here(world: World) -> str | None:
    here = berth_of(world)
    return None if world.ship.voyage else _hangar(world) or (here.anchor if _is_at_a_body(world) else None)


def _is_at_a_body(world: World) -> bool:
    here = berth_of(world)
    return here.anchor is not None and here.anchor not in world.chart.systems and here.position.length <= _IN_SIGHT


def setting(world: World) -> Setting | None:
    return Setting.HANGAR if _hangar(world) else None


PROCEDURES = (thrust, brake)
