"""Getting about inside a system."""

from pydantic import Field

from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.terms import Term
from navicomputer.engine.model.timetable import Spread
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import all_of, barred_by, requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import faults
from navicomputer.frozen import Frozen
from navicomputer.gametime import HOUR, MINUTE, duration
from navicomputer.refusal import Refusal
from navicomputer.rulesets.d20 import systems
from navicomputer.rulesets.d20.sheet import Memory, Rules, Spot
from navicomputer.world_looks import Setting


class Sublight(Frozen):
    to: Spot = Field(default=Spot.SURFACE, title="To")


_FROM_ORBIT = {
    Spot.SURFACE: (1, 5, MINUTE),
    Spot.CLEAR: (1, 1, MINUTE),
    Spot.MOON: (10, 30, MINUTE),
    Spot.OTHER_PLANET: (2, 6, HOUR),
    Spot.EDGE: (12, 24, HOUR),
}
_IN_ORBIT = (Spot.ORBIT, Spot.MOON, Spot.OTHER_PLANET)


def spot(world: World) -> Spot:
    """A ship comes out of hyperspace at a safe distance."""
    kept = world.memory(Memory)
    return kept.spot if world.system and world.system.id == kept.spot_system else Spot.CLEAR


def setting(world: World) -> Setting | None:
    return Setting.GROUND if spot(world) is Spot.SURFACE else None


def _stretches(start: Spot, to: Spot) -> list[Spot]:
    """The far end of each flight to or from orbit."""
    if to is Spot.CLEAR and start in (Spot.CLEAR, Spot.EDGE):
        return []
    # At a moon or another planet the ship is in orbit there, so it can land or leave without coming back first.
    near = start in _IN_ORBIT and to in (Spot.SURFACE, Spot.CLEAR)
    return [end for end in ((to,) if near else (start, to)) if end in _FROM_ORBIT]


def _slowed(world: World, seconds: int) -> int:
    levels_lost = -faults.total(world, "speed")
    return seconds + seconds * levels_lost * world.rules(Rules).slow_engines // 100


def time_to_clear(world: World) -> Spread:
    """Until the ship is far enough out to jump."""
    rows = [_FROM_ORBIT[end] for end in _stretches(spot(world), Spot.CLEAR)]
    least, most = sum(low * unit for low, _, unit in rows), sum(high * unit for _, high, unit in rows)
    return Spread(least, (least + most) // 2, most).through(lambda seconds: _slowed(world, seconds))


def fly_to(play: Play, to: Spot) -> Steps[int]:
    """Moves the ship by way of orbit, and gives the seconds that it takes."""
    start, seconds = spot(play.world), 0
    if not (stretches := _stretches(start, to)):
        play.remember(spot=to)
        return 0
    for end in stretches:
        seconds += yield from _time_from_orbit(play, end)
    seconds = _slowed(play.world, seconds)
    play.remember(spot=to, spot_system=play.ship.place.id)
    play.announce(Kind.TRAVEL, f"Flew from {start} to {to} in {duration(seconds)}")
    return seconds


def _time_from_orbit(play: Play, end: Spot) -> Steps[int]:
    least, most, unit = _FROM_ORBIT[end]
    if least == most:
        return least * unit
    label = f"{'Minutes' if unit == MINUTE else 'Hours'} between orbit and {end}"
    terms = (Term(label="Base", value=least - 1),) if least > 1 else ()
    return unit * (yield from play.roll("sublight", label, d(most - least + 1), terms)).total


_may_fly = all_of(requires(lambda world: world.system, "The ship is not in a system."), barred_by(systems.immobile))


@procedure("fly_sublight", "Fly at sublight speed", Group.TRAVEL, needs=_may_fly)
def fly_sublight(play: Play, args: Sublight) -> Steps[None]:
    start = spot(play.world)
    if args.to is start or (args.to is Spot.CLEAR and start is Spot.EDGE):
        raise Refusal(f"The ship is at {args.to} already.")
    if args.to is Spot.SURFACE and not play.world.works(systems.LANDING_GEAR):
        raise Refusal("The landing gear is out.")
    seconds = yield from fly_to(play, args.to)
    play.do(effects.TakeTime(seconds=seconds))
