"""Taking a hit, the battle damage table, and systems that are knocked out."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from navicomputer.engine.actions import hull
from navicomputer.engine.model.dice import D20
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Fault, Repair
from navicomputer.engine.model.status import Condition, HazardLook, Part, SystemStatus
from navicomputer.engine.model.terms import Tally
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import hit_points, mishaps
from navicomputer.engine.rulekit.faults import fault, system_fault
from navicomputer.engine.rulekit.hit_points import HULL, SHIELDS, recharge_shields
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.frozen import Frozen
from navicomputer.rulesets.d20 import KEY, systems
from navicomputer.rulesets.d20.sheet import Sheet

BLINDED = Fault(
    kind="blinded",
    label="Blinded by the nebula",
    systems=(systems.SENSORS,),
    condition=Condition.DISABLED,
    effect="−10 to Astrogation and Pilot",
    modifiers={"astrogation": -10, "pilot": -10},
)


class Row(Frozen):
    high: int
    kind: str
    label: str
    system: str | None = None
    condition: Condition
    effect: str = ""
    modifiers: Mapping[str, int] = {}
    dc: int | None = None
    price: int | None = None
    subject: str = ""


BATTLE_DAMAGE = tuple(map(Row.model_validate, tables_of(KEY)["battle"]))


def listed_repair(world: World, condition: Condition, price: int, dc: int | None = None) -> Repair:
    """A printed price is multiplied by the ship's cost factor; the time is ours."""
    credits = round(price * world.sheet(Sheet).cost_factor)
    return Repair(seconds=world.house.usual_repair(condition).seconds, credits=credits, dc=dc)


def repair_for(world: World, row: Row) -> Repair:
    if row.price is None:
        return world.house.usual_repair(row.condition)
    return listed_repair(world, row.condition, row.price, row.dc)


def fault_from(world: World, row: Row) -> Fault:
    assert row.system
    fields = {"effect": row.effect, "modifiers": row.modifiers, "repair": repair_for(world, row)}
    return fault(world, row.kind, row.label, row.condition, row.system, subject=row.subject, **fields)


def disabled(world: World, system: str, repair: Repair) -> Fault:
    out, row = system_fault(world, system, Condition.DISABLED, repair=repair), BATTLE_DAMAGE[0]
    # A ship flies on without its stabilizers, and can't do that better than with damaged ones.
    return out.but(effect=row.effect, modifiers=row.modifiers) if system == row.system else out


def disable_one_of(play: Play, keys: Sequence[str], repair: Repair) -> Steps[None]:
    """Chosen at random from those that still work; the GM may choose another."""
    working = {key: play.world.fitted[key].label for key in keys if play.world.works(key)}
    if working:
        key = yield from mishaps.by_chance(play, "which-system", "system", "System knocked out", working)
        play.do(effects.AddFault(fault=disabled(play.world, key, repair)))


def by_hand(world: World, system: SystemStatus) -> list[Fault]:
    """What the GM can do to a system by clicking it."""
    if system.key == Part.HULL:
        return []
    rows = [row for row in BATTLE_DAMAGE if row.system == system.key]
    found = [
        *(fault_from(world, row) for row in rows),
        disabled(world, system.key, world.house.usual_repair(Condition.DISABLED)),
    ]
    found += [BLINDED] * (system.key == systems.SENSORS)
    return sorted(found, key=lambda fault: fault.condition.severity)


HARMLESS, WIDESPREAD = 30, 91


class Hit(Frozen):
    damage: int = Field(default=20, ge=1, le=9999, title="Damage")


@procedure("take_hit", "Take a hit", Group.SHIP)
def take_hit(play: Play, args: Hit) -> Steps[None]:
    shielded = SHIELDS.left(play.world)
    name = f"{'Hit' if shielded else 'Direct hit'} for {args.damage}"
    line = "The shields flare, and the deck jumps." if shielded else "Something slams into the bare hull."
    if play.hazard(name, line, HazardLook.COLLISION):
        yield from suffer(play, args.damage)


def suffer(play: Play, points: int) -> Steps[None]:
    """A hit that finds no shields is direct."""
    sheet, shields = play.world.sheet(Sheet), SHIELDS.left(play.world)
    hit_points.suffer(play, points)
    if not shields:
        yield from _roll_battle_damage(play, points, below_half=2 * sheet.hull < sheet.hull_most)


def _roll_battle_damage(play: Play, damage: int, below_half: bool) -> Steps[None]:
    bonus = Tally(key="battle", title="Battle damage", terms=(), unit="bonus")
    bonus = bonus.plus("Damage", damage).plus("Hull below half", 20 * below_half)
    rolled = yield from play.roll("battle", "Battle damage", D20, bonus.terms)
    row = _row(play.world, rolled.total) if HARMLESS < rolled.total < WIDESPREAD else None
    result = "widespread damage" if rolled.total >= WIDESPREAD else row.label.lower() if row else "nothing more"
    play.log(Kind.ROLL, f"Battle damage: {working(rolled)}, {result}", tallies=(bonus,))
    if rolled.total >= WIDESPREAD:
        for _ in range(2):
            yield from _roll_battle_damage(play, damage // 2, below_half)
    elif row and row.system:
        play.do(effects.AddFault(fault=fault_from(play.world, row)))
    elif row:
        yield from disable_one_of(play, systems.NON_ESSENTIAL, repair_for(play.world, row))


def _row(world: World, total: int) -> Row | None:
    """The row rolled or, if it doesn't apply to this ship, the next one up that does."""
    return next((row for row in BATTLE_DAMAGE if total <= row.high and _applies(world, row)), None)


def _applies(world: World, row: Row) -> bool:
    if row.system is None:
        return any(world.works(key) for key in systems.NON_ESSENTIAL)
    if row.system not in world.fitted or world.ship.condition(row.system) is Condition.DESTROYED:
        return False
    if row.system == systems.WEAPONS and row.condition is Condition.DAMAGED:
        return sum(each.kind == row.kind for each in world.ship.faults) < world.sheet(Sheet).weapons
    return True


def drop_dead_shields(play: Play) -> None:
    if play.world.sheet(Sheet).shields and play.ship.condition(systems.SHIELDS) is Condition.DESTROYED:
        play.do(effects.SetSheet(values={"shields": 0}))


POINTS = (HULL, SHIELDS)
PROCEDURES = (take_hit, recharge_shields, *hull.PROCEDURES)
