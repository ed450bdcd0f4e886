"""The condition track: going down it, what it costs, and mending it."""

from pydantic import Field

from navicomputer.engine.model.fields import Bonus
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.losses import Loss, Remedy
from navicomputer.engine.model.ship import Repair, Station
from navicomputer.engine.model.status import Part
from navicomputer.engine.model.systems import DEAD_IF_DAMAGED, SystemRow
from navicomputer.engine.model.terms import Tally, Term, signed
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import checks, drives, faults, hit_points
from navicomputer.frozen import Frozen
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.rulesets.saga.sheet import LAST_STEP, Rules, Sheet
from navicomputer.words import counted

TRACK = "condition"
PENALTIES = (0, -1, -2, -5, -10)
ARMOUR, DUST = "armour", "dust"
"""Modifiers. That of dust is how many squares of it make −5."""

ROWS = (
    SystemRow(Part.SENSORS),
    SystemRow(Part.COMMS, out_when=DEAD_IF_DAMAGED),
    SystemRow(Part.SHIELDS, needs="shields_most"),
    SystemRow(Part.HULL),
    SystemRow(Part.POWER, "Condition", TRACK),
    *drives.ROWS,
)


def is_disabled(world: World) -> bool:
    sheet = world.sheet(Sheet)
    return sheet.steps == LAST_STEP or not sheet.hull


def penalty(world: World) -> list[Term]:
    """The last step has no number: the ship is disabled instead."""
    steps = world.sheet(Sheet).steps
    return [Term(label="Condition track", value=PENALTIES[steps])] if 0 < steps < LAST_STEP else []


def reading(world: World) -> str:
    return "Disabled" if is_disabled(world) else next((signed(term.value) for term in penalty(world)), "Normal")


def reflex(world: World) -> int:
    """A disabled ship is no harder to hit than one on the step above."""
    sheet = world.sheet(Sheet)
    return sheet.reflex + PENALTIES[min(sheet.steps, LAST_STEP - 1)] + faults.total(world, ARMOUR)


def mechanics(world: World) -> Tally:
    return checks.bonus(world, checks.best_at(world, "mechanics", Station.ENGINEER), "mechanics")


def step_down(play: Play, steps: int = 1) -> None:
    play.do(effects.SetSheet(values={"steps": min(LAST_STEP, play.world.sheet(Sheet).steps + steps)}))


def suffer(play: Play, damage: int) -> None:
    """Less the shield rating and the damage reduction. Damage that beats the rating lowers it by 5."""
    sheet, rating = play.world.sheet(Sheet), hit_points.SHIELDS.left(play.world)
    if 0 < rating < damage:
        play.do(effects.SetSheet(values={"shields": max(0, rating - 5)}))
    hit_points.lose_hull(play, max(0, damage - rating - sheet.damage_reduction))


class Hit(hit_points.Attack):
    steps: int = Field(default=0, ge=0, le=LAST_STEP, title="Steps down the condition track")


@procedure("take_hit", "Take a hit", Group.SHIP)
def take_hit(play: Play, args: Hit) -> None:
    if args.hits(play, "Reflex Defense", reflex(play.world)):
        suffer(play, args.damage)
        step_down(play, args.steps)


class Sweep(Frozen):
    squares: int = Field(default=10, ge=0, le=999, title="Squares to the target")
    dc: Bonus = Field(default=15, title="DC")


@procedure("use_sensors", "Use the sensors", Group.SHIP)
def use_sensors(play: Play, args: Sweep) -> Steps[None]:
    world = play.world
    if not world.works(Part.SENSORS):
        raise Refusal("The sensors are out.")
    operator = checks.best_at(world, "use_computer", Station.COMMS)
    bonus = checks.bonus(world, operator, "use_computer", *penalty(world), *world.ship.modifiers("use_computer"))
    if thickest := min((term.value for term in world.ship.modifiers(DUST)), default=0):
        bonus = bonus.plus("Dust", -5 * (args.squares // thickest))
    rolled = yield from play.check("sensors", "Use Computer check", bonus, args.dc)
    play.announce(Kind.SHIP, "The sensors have a reading" if rolled.passed else "The sensors show nothing")


def mending(world: World) -> Remedy:
    rules = world.rules(Rules)
    return Remedy("Mend one step", Repair(seconds=rules.step_time, dc=rules.step_dc), mend_step())


def losses(world: World) -> list[Loss]:
    steps = world.sheet(Sheet).steps
    if not steps:
        return []
    label = f"{counted(steps, 'step')} down the condition track"
    return [Loss(TRACK, label, steps, LAST_STEP, steps == LAST_STEP, lambda left: {"steps": left}, mending(world))]


def _needs_a_step(world: World) -> None:
    if not world.sheet(Sheet).steps:
        raise Refusal("The ship is at the top of the condition track.")


@procedure("mend_step", "Mend a step of the condition track", Group.SHIP, needs=_needs_a_step)
def mend_step(play: Play) -> None:
    seconds = play.world.rules(Rules).step_time
    faults.begin_repair(play, f"Repair work, {duration(seconds)}: condition track", seconds, finish_step())


@procedure("finish_step", "Mend a step", needs=_needs_a_step)
def finish_step(play: Play) -> Steps[None]:
    world = play.world
    if (yield from play.check("repair", "Mechanics check", mechanics(world), world.rules(Rules).step_dc)).passed:
        step_down(play, -1)
    else:
        play.announce(Kind.SHIP, "The repair failed: condition track")


PROCEDURES = (take_hit, use_sensors, mend_step, finish_step)
