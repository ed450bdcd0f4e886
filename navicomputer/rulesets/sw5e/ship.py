"""The ship between jumps: its checks, its hits, and making it good."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from navicomputer.engine.model.dice import ADVANTAGE, D20, DISADVANTAGE, Dice, KeptDie, d
from navicomputer.engine.model.fields import Bonus
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.losses import Loss, Remedy
from navicomputer.engine.model.ship import Repair, Station, Values
from navicomputer.engine.model.status import Part
from navicomputer.engine.model.systems import DEAD_IF_DAMAGED, SystemRow
from navicomputer.engine.model.terms import Tally, Term, plain
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import barred_by, needs_port
from navicomputer.engine.procedures.play import Play, working
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.procedures.requests import Roller, Steps
from navicomputer.engine.rulekit import checks, drives, faults, hit_points, lasting
from navicomputer.frozen import Frozen
from navicomputer.gametime import duration
from navicomputer.refusal import Refusal
from navicomputer.rulesets.sw5e.sheet import Rules, Sheet
from navicomputer.rulesets.sw5e.sizes import SIZES

ARMOUR, SLOW_SHIELDS = "armour", "slow shields"
LEAST_PATCH_DC = 10
PLAIN_RECHARGE = range(11, 21)
"""The totals on which a hull die is rolled just once."""
ROWS = (
    SystemRow(Part.SENSORS),
    SystemRow(Part.COMPUTER, "Computers"),
    SystemRow(Part.COMMS, out_when=DEAD_IF_DAMAGED),
    SystemRow(Part.SHIELDS, needs="shields_most"),
    SystemRow(Part.HULL),
    SystemRow(Part.ENGINES),
    *(row for row in drives.ROWS if not row.is_astromech),
)
_STATIONS = {"maneuver": Station.PILOT, "scan": Station.COMMS, "probe": Station.COMMS}
_SYSTEMS = {"maneuver": Part.ENGINES, "scan": Part.SENSORS, "probe": Part.SENSORS}


def disadvantage_on(skill: str) -> str:
    """The name of a fault's modifier."""
    return f"disadvantage on {skill}"


def hindrances(world: World, skill: str) -> list[str]:
    return list(dict.fromkeys(term.label.lower() for term in world.ship.modifiers(disadvantage_on(skill))))


def dice_for(helps: list[str], hinders: list[str]) -> tuple[Dice, str]:
    """With the reasons in words. Any of each cancel."""
    if helps and hinders:
        return D20, f"Advantage and disadvantage cancel: {', '.join(helps + hinders)}."
    if helps:
        return ADVANTAGE, f"Advantage: {', '.join(helps)}."
    return (DISADVANTAGE, f"Disadvantage: {', '.join(hinders)}.") if hinders else (D20, "")


class ShipCheck(Frozen):
    skill: Literal["maneuver", "scan", "probe", "intelligence"] = Field(default="maneuver", title="Check")
    dc: Bonus = Field(default=15, title="DC")
    advantage: bool = Field(default=False, title="With advantage")
    disadvantage: bool = Field(default=False, title="With disadvantage")


@procedure("make_check", "Make a ship's check", Group.SHIP)
def make_check(play: Play, args: ShipCheck) -> Steps[None]:
    world, skill = play.world, args.skill
    if skill in _SYSTEMS and not world.works(_SYSTEMS[skill]):
        raise Refusal(f"The {_SYSTEMS[skill]} are out.")
    bonus = checks.bonus(world, checks.best_at(world, skill, _STATIONS.get(skill)), skill)
    dice, _ = dice_for(["the GM"] * args.advantage, ["the GM"] * args.disadvantage + hindrances(world, skill))
    yield from play.check("check", f"{bonus.title} check", bonus, args.dc, dice=dice)


def armour_class(world: World) -> int:
    return world.sheet(Sheet).armour_class + faults.total(world, ARMOUR)


def grounded(world: World) -> str | None:
    return drives.dead(world) if world.sheet(Sheet).hull else "The ship has no hull left."


@procedure("take_hit", "Take a hit", Group.SHIP)
def take_hit(play: Play, args: hit_points.Attack) -> None:
    """It asks nothing, so that it can be done between the rounds of a plot."""
    if args.hits(play, "AC", armour_class(play.world)):
        hit_points.suffer(play, args.damage)


def _shields_a_round(world: World) -> int:
    full_rate = world.sheet(Sheet).shield_regeneration
    return full_rate // 2 if faults.total(world, SLOW_SHIELDS) else full_rate


@procedure("regenerate_shields", lambda world: f"Regenerate the shields: +{_shields_a_round(world)}", Group.SHIP)
def regenerate_shields(play: Play) -> None:
    hit_points.raise_shields(play, _shields_a_round(play.world))


SHIELDS = replace(hit_points.SHIELDS, remedy=lambda lost: Remedy("For one round", Repair(), regenerate_shields()))


def hull_dice(world: World, count: int) -> Dice:
    return d(SIZES[world.sheet(Sheet).size].hull_die, count)


def _why_no_hull_die(world: World) -> str | None:
    sheet = world.sheet(Sheet)
    if sheet.hull == sheet.hull_most:
        return "The hull is sound."
    return "No hull dice are left. A refit brings them back." if sheet.hull_dice_spent == sheet.hull_dice else None


def _engineers_bonus(world: World, skill: str) -> Tally:
    return checks.bonus(world, checks.best_at(world, skill, Station.ENGINEER), skill)


def _spend_hull_die(play: Play, higher: bool | None) -> Steps[None]:
    """Unless `higher` is None the die is rolled twice, and it says which counts."""
    sheet, die = play.world.sheet(Sheet), hull_dice(play.world, 1)
    dice = die if higher is None else KeptDie(sides=die.sides, higher=higher)
    terms = (Term(label="Constitution", value=sheet.constitution),) if sheet.constitution else ()
    rolled = yield from play.roll("patch", "Hull die", dice, terms, by=Roller.PLAYER)
    play.announce(Kind.ROLL, f"Hull die, {dice}: {working(rolled)}")
    hull = min(sheet.hull_most, sheet.hull + max(0, rolled.total))
    play.do(effects.SetSheet(values={"hull": hull, "hull_dice_spent": sheet.hull_dice_spent + 1}))


@procedure("patch_hull", "Patch the hull with a hull die", Group.SHIP, needs=barred_by(_why_no_hull_die))
def patch_hull(play: Play) -> Steps[None]:
    sheet = play.world.sheet(Sheet)
    bonus = _engineers_bonus(play.world, "patch").plus("The ship's Constitution", sheet.constitution)
    dc = max(LEAST_PATCH_DC, (sheet.hull_most - sheet.hull) // 2)
    rolled = yield from play.check("check", "Constitution (Patch) check", bonus, dc)
    yield from _spend_hull_die(play, higher=None if rolled.passed else False)


class Recharge(Frozen):
    dice: int = Field(default=1, ge=1, le=99, title="Hull dice to spend, at most")


@procedure("recharge", "Recharge, and spend hull dice", Group.SHIP, needs=barred_by(_why_no_hull_die))
def recharge(play: Play, args: Recharge) -> None:
    seconds = play.world.rules(Rules).recharge_time
    faults.begin_repair(play, f"Recharge, {duration(seconds)}", seconds, finish_recharge(dice=args.dice))


@procedure("finish_recharge", "Recharge", needs=barred_by(_why_no_hull_die))
def finish_recharge(play: Play, args: Recharge) -> Steps[None]:
    bonus, label = _engineers_bonus(play.world, "mechanics_kit"), "Mechanic's kit check"
    rolled = yield from play.roll("check", label, D20, bonus.terms, by=Roller.PLAYER, who=bonus.who)
    play.log(Kind.ROLL, f"{label}: {working(rolled)}", f"{label}: {plain(rolled.total)}", (bonus,))
    higher = None if rolled.total in PLAIN_RECHARGE else rolled.total > PLAIN_RECHARGE[-1]
    for _ in range(args.dice):
        if not _why_no_hull_die(play.world):
            yield from _spend_hull_die(play, higher)


def refitting(world: World) -> Remedy:
    sheet = world.sheet(Sheet)
    size = SIZES[sheet.size]
    price = round(world.rules(Rules).hull_die_price * sheet.hull_dice_spent * size.refit_factor)
    return Remedy("Refit the ship", Repair(seconds=size.refit_time, credits=price, at_port=True), begin_refit())


def hull_loss(world: World) -> Loss | None:
    sheet = world.sheet(Sheet)
    lost, spent = sheet.hull_most - sheet.hull, sheet.hull_dice_spent
    if not lost and not spent:
        return None

    def sheet_at(points: int) -> Values:
        return {"hull": sheet.hull_most - points, "hull_dice_spent": spent if points else 0}

    label = f"Hull {sheet.hull}/{sheet.hull_most}" + (
        f", {spent} of {sheet.hull_dice} hull dice spent" if spent else ""
    )
    patch = Remedy("Spend a hull die", Repair(), patch_hull()) if not _why_no_hull_die(world) else None
    return Loss(Part.HULL.value, label, lost, sheet.hull_most, not sheet.hull, sheet_at, refitting(world), patch)


def _refit_title(world: World) -> str:
    return f"Refit the ship: {refitting(world).job.but(at_port=False).summary(world.ruleset.dc_name)}"


@procedure("begin_refit", _refit_title, Group.SHIP, needs=needs_port)
def begin_refit(play: Play) -> None:
    if not hull_loss(play.world) and not lasting.held(play.world):
        raise Refusal("There is nothing that a refit would mend.")
    job = refitting(play.world).job
    play.do(effects.Pay(credits=job.credits))
    faults.begin_repair(play, f"Refit, {job.time}", job.seconds, finish_refit())


@procedure("finish_refit", "Refit the ship")
def finish_refit(play: Play) -> None:
    sheet = play.world.sheet(Sheet)
    play.do(effects.SetSheet(values={"hull": sheet.hull_most, "shields": sheet.shields_most, "hull_dice_spent": 0}))
    lasting.end_all(play)


PROCEDURES = (
    take_hit,
    regenerate_shields,
    patch_hull,
    recharge,
    finish_recharge,
    make_check,
    begin_refit,
    finish_refit,
)
