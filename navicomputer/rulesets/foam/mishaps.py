"""A misjump, and coming out inside something."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.status import Condition, Fact, HazardLook
from navicomputer.engine.model.terms import Term
from navicomputer.engine.model.world import World
from navicomputer.engine.navigation.astray import any_direction
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.playable import OwnOutcome
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import faults, mishaps
from navicomputer.engine.rulekit.checks import change_skills
from navicomputer.galaxy.vectors import LIGHT_SPEED, Vector, light_years, pace
from navicomputer.rulesets.foam import KEY, berth, formation, systems
from navicomputer.rulesets.foam.sheet import Berth, Escort, Rules, Sheet, Skills
from navicomputer.rulesets.foam.tome import Matter


class Collision(NamedTuple):
    bonus: int
    demolition: int
    condition: Condition


TABLE = mishaps.printed_table(KEY, "mishaps")
MISJUMP = "misjump"
_COLLISIONS = {
    Matter.GROUND: Collision(bonus=4, demolition=5, condition=Condition.DAMAGED),
    Matter.LOOSE: Collision(bonus=2, demolition=2, condition=Condition.IMPAIRED),
}


def anywhere_in_range(play: Play) -> Steps[Vector]:
    """Uniform by volume, around the place that the ship leaves."""
    distance = formation.drive_of(play.world).range * (yield from play.fraction("distance")) ** (1 / 3)
    return Vector(*play.ship.place.point).plus((yield from any_direction(play)).times(distance))


def _distance_to(world: World, point: Vector) -> float:
    return point.minus(Vector(*world.ship.place.point)).length


def seconds_to(world: World, point: Vector) -> int:
    return formation.drive_of(world).seconds(_distance_to(world, point))


def flung(play: Play) -> Steps[Vector]:
    """The velocity that a misjump ends with."""
    percent = (yield from play.roll("speed", "Percent of light speed", d(6))).total
    return (yield from any_direction(play)).times(LIGHT_SPEED * percent / 100)


def _from_nearest_star(world: World, point: Vector) -> str:
    place = world.chart.deep_space(*point)
    star = min(world.chart.systems.values(), key=place.distance_to)
    return f"{light_years(star.distance_to(place))} from {star.name}"


def bearings(world: World, point: Vector, velocity: Vector) -> str:
    where = f"{light_years(_distance_to(world, point))} from where it jumped and {_from_nearest_star(world, point)}"
    return f"{where}, at {pace(velocity)} toward {velocity.bearing}{formation.company(world)}"


def come_out_lost(play: Play, point: Vector, velocity: Vector) -> None:
    text = f"The ship came out {bearings(play.world, point, velocity)}"
    play.do(effects.Relocate(place=play.world.chart.deep_space(*point)))
    berth.settle(play, Berth(velocity=velocity))
    play.log(Kind.TRAVEL, text, f"Came out {_from_nearest_star(play.world, point)}, at {pace(velocity)}")


def collide(play: Play, matter: Matter, escorts: Sequence[Escort], own: bool) -> Steps[None]:
    """On arrival: of those escorts, and of the crew's `own` ship."""
    name = f"{play.world.table(TABLE).names[matter]}: {', '.join(each.name for each in escorts)}"
    beside = "The glow clears, and a flash lights the cockpit from abeam. Not every ship came out in clear space."
    if own:
        hits = {each.value: partial(_hit, matter=each, escorts=escorts) for each in _COLLISIONS}
        yield from mishaps.pick(play, TABLE, matter, instead=hits)
    elif play.hazard(name, beside, HazardLook.COLLISION):
        yield from _hit(play, matter, escorts, own=False)


def _hit(play: Play, matter: Matter, escorts: Sequence[Escort], own: bool = True) -> Steps[None]:
    hit, names = _COLLISIONS[matter], [each.name for each in escorts]
    rolled = yield from play.roll("damage", "Noise damage", d(6), (Term(label=matter.capitalize(), value=hit.bonus),))
    damage = max(0, rolled.total)
    play.log(Kind.ROLL, f"Noise damage: {working(rolled)}")
    struck = f"{', '.join(['The ship'] * own + names)}, all aboard and the {matter}"
    play.foretell(f"{struck} take {damage} Noise damage with {hit.demolition} demolition")
    ships = formation.escorts(play.world)
    play.remember(formation=[each.but(damage=each.damage + damage * (each in escorts)) for each in ships])
    if own:
        damage_hull(play, damage, hit.demolition, hit.condition, "Hull torn on arrival")
        _hurt_crew(play, damage)


def _hurt_crew(play: Play, damage: int) -> None:
    play.do_unlisted(change_skills(play.world, lambda member: {"damage": member.read(Skills).damage + damage}))
    if play.ship.crew and damage:
        play.announce(Kind.SHIP, f"All aboard take {damage} damage")


def facts(world: World) -> list[Fact]:
    hurt = [f"{each.name} {damage}" for each in world.ship.crew if (damage := each.read(Skills).damage)]
    return [Fact(label="Crew's damage", value=", ".join(hurt))] if hurt else []


def damage_hull(play: Play, damage: int, demolition: int, condition: Condition, label: str) -> None:
    rules, armour = play.world.rules(Rules), play.world.sheet(Sheet).armour
    lost = damage - (armour - demolition if rules.demolition_adds else max(0, armour - demolition))
    if lost > 0:
        harm = {"effect": f"−{lost} hull", "modifiers": {systems.HULL: -lost}}
        fault = faults.fault(play.world, "collision", label, condition, systems.HULL, **harm)
        play.do(effects.AddFault(fault=fault))


def _misjump(play: Play) -> Steps[None]:
    velocity, point = (yield from flung(play)), (yield from anywhere_in_range(play))
    play.foretell(f"It comes out {bearings(play.world, point, velocity)}")
    come_out_lost(play, point, velocity)


def _come_out_in(play: Play, matter: Matter) -> Steps[None]:
    yield from _hit(play, matter, formation.escorts(play.world))
    if play.ship.voyage:
        play.do(effects.DropOut(keep_course=False))


OUTCOMES: dict[str, OwnOutcome] = {MISJUMP: _misjump} | {m: partial(_come_out_in, matter=m) for m in _COLLISIONS}
cause_mishap = mishaps.picked_by_gm(TABLE)
