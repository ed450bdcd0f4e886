"""Setting down and lifting off, for rules that say nothing of either. It takes no time, and a jump lifts off first."""

from navicomputer.engine.model.dossiers import dossier_of
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.needs import needs_realspace
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.refusal import Refusal
from navicomputer.world_looks import WorldLook


def local_look(world: World) -> WorldLook | None:
    """None outside a system."""
    return world.ruleset.look_from_here(world, dossier_of(world.state, world.system).look) if world.system else None


def _needs_ground(world: World) -> None:
    needs_realspace(world)
    look = local_look(world)
    if not world.ship.landed_at and not (look and look.body.can_be_landed_on):
        raise Refusal("There is nothing here to land on.")


@procedure("land", lambda world: "Take off" if world.ship.landed_at else "Land", Group.TRAVEL, needs=_needs_ground)
def land_or_take_off(play: Play) -> None:
    place, landed = play.ship.place, play.ship.landed_at
    play.set_ship(landed_at=None if landed else place.id)
    where = place.name if play.ship.position_known else "an unknown world"
    play.announce(Kind.TRAVEL, f"Took off from {where}" if landed else f"Landed at {where}")


def lift_off_if_gone(before: World, play: Play) -> None:
    ship = play.ship
    if ship.landed_at and (ship.voyage or ship.place.id != ship.landed_at):
        play.set_ship(landed_at=None)
