"""The kinds of damage, and the collisions, breaches and corrosion that do it."""

from collections.abc import Sequence

from navicomputer.engine.model.ship import CrewMember, Fault
from navicomputer.engine.model.status import Condition, Part
from navicomputer.engine.model.terms import signed
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit.checks import change_skills
from navicomputer.engine.rulekit.faults import count, fault, system_fault
from navicomputer.rulesets.mm3e.checks import degrees
from navicomputer.rulesets.mm3e.house import Rules
from navicomputer.rulesets.mm3e.sheet import Health, Sheet, Skills
from navicomputer.rulesets.mm3e.ship import systems
from navicomputer.rulesets.mm3e.ship.systems import TRAITS

PENALTIES = {Condition.IMPAIRED: -2, Condition.DISABLED: -5}
WORN = "worn"
DAMAGE_DC, WEAKEN_DC = 15, 10


def _penalty(hit: Sequence[Part], condition: Condition, what: str, *also: str) -> dict[str, object]:
    """Sets those systems' traits, and penalizes checks that use them."""
    names = (*hit, *(TRAITS[system] for system in hit if system in TRAITS), *also)
    value = PENALTIES[condition]
    return {"effect": f"{what} at {signed(value)}", "modifiers": dict.fromkeys(names, value)}


def _reduced(world: World, label: str, hit: Sequence[Part], condition: Condition, what: str, *also: str) -> Fault:
    return fault(world, condition.value, label, condition, *hit, **_penalty(hit, condition, what, *also))


def of_system(world: World, system: Part, condition: Condition) -> Fault:
    if condition not in PENALTIES:
        return system_fault(world, system, condition, effect="out of action")
    what = f"{TRAITS[system].capitalize()} and checks" if system in TRAITS else "checks"
    return system_fault(world, system, condition, **_penalty([system], condition, what))


def power_loss(world: World, condition: Condition) -> Fault:
    label = f"{'Minor' if condition is Condition.IMPAIRED else 'Major'} power loss"
    # Shields need no electronics, but their controls do.
    hit, controls = systems.fitted(world, systems.ELECTRONIC), Part.SHIELDS.value
    return _reduced(world, label, hit, condition, "checks with electronics", controls)


def irradiated(world: World) -> Fault:
    label, what = "Supernova radiation", "every trait and onboard check"
    return _reduced(world, label, systems.fitted(world), Condition.DISABLED, what, *TRAITS.values())


def weakened(world: World, label: str, points: int) -> Fault:
    effect, modifiers = f"Toughness {signed(-points)}", {"toughness lost": -points}
    return fault(world, "weakened", label, Condition.IMPAIRED, Part.HULL, effect=effect, modifiers=modifiers)


def dented(world: World) -> Fault:
    return weakened(world, "Hull dented", 1)


def _of_ship(world: World, kind: str, state: str, condition: Condition, *hit: Part, **fields: object) -> Fault:
    return fault(world, kind, f"Ship {state}", condition, *hit, mishap=f"Collision: ship {state}", **fields)


def wracked(world: World) -> Fault:
    return _of_ship(world, systems.WRACKED, "wracked", Condition.DAMAGED, Part.HULL, effect="minor hull breach")


def wrecked(world: World) -> Fault:
    effect = "major hull breach; it can't move"
    return _of_ship(world, systems.WRECKED, "wrecked", Condition.DESTROYED, Part.HULL, effect=effect)


def lost(world: World) -> Fault:
    return _of_ship(world, systems.LOST, "destroyed", Condition.DESTROYED, *systems.ALL, repair=None)


def worn(world: World) -> Fault:
    hit = [Part.HYPERDRIVE, Part.NAVICOMPUTER]
    return _reduced(world, "Worn by starhopping", hit, Condition.IMPAIRED, "checks").but(kind=WORN)


def by_hand(world: World, system: Part) -> list[Fault]:
    reduced = [of_system(world, system, condition) for condition in PENALTIES]
    if system is Part.HULL:
        return [dented(world), *reduced, wracked(world), wrecked(world), lost(world)]
    return [*reduced, *(of_system(world, system, each) for each in (Condition.DAMAGED, Condition.DESTROYED))]


def _resist(play: Play, dc: int) -> Steps[degrees.Result]:
    bonus = systems.trait(play.world, "toughness")
    return (yield from degrees.check(play, "toughness", "Toughness check", bonus, dc))


def destroy(play: Play) -> None:
    play.do(effects.AddFault(fault=lost(play.world)))
    play.do(change_skills(play.world, lambda member: {"health": Health.DEAD.value}))


def wreck(play: Play) -> Steps[None]:
    play.do(effects.AddFault(fault=wrecked(play.world)))
    yield from _breach(play, "Who is at the major breach, and is killed?", Health.DEAD)


def wrack(play: Play) -> Steps[None]:
    if count(play.world, systems.WRACKED) and play.world.rules(Rules).wracked_twice_wrecks:
        yield from wreck(play)
        return
    play.do(effects.AddFault(fault=wracked(play.world)))
    if not play.world.sheet(Sheet).breach_shields:
        yield from _breach(play, "Who is at the minor breach, and succumbs to the vacuum?", Health.INCAPACITATED)


def _breach(play: Play, question: str, fate: Health) -> Steps[None]:
    spared = {str(seat): m for seat, m in enumerate(play.ship.crew) if m.read(Skills).health is not Health.DEAD}
    victims: list[CrewMember] = []
    while spared:
        options = {"nobody": "Nobody"} | {seat: member.name for seat, member in spared.items()}
        seat = yield from play.choose("breach", "Who else?" if victims else question, options)
        if seat not in spared:
            break
        victims.append(spared.pop(seat))
    play.do(change_skills(play.world, lambda member: {"health": fate.value} if member in victims else {}))
    sealed = play.world.sheet(Sheet).breach_shields
    play.foretell("Shielding seals the breach" if sealed else "Blast doors close around the breach")


def take_hit(play: Play, rank: int) -> Steps[None]:
    degree = (yield from _resist(play, DAMAGE_DC + rank)).degree
    if degree == -4:
        yield from wreck(play)
    elif degree == -3:
        yield from wrack(play)
    elif degree < 0:
        play.do(effects.AddFault(fault=dented(play.world)))


def corrode(play: Play) -> Steps[None]:
    rank = play.world.rules(Rules).gas_rank
    result = yield from _resist(play, WEAKEN_DC + rank)
    if rank and not result.passed:
        play.do(effects.AddFault(fault=weakened(play.world, "Hull corroded", min(rank, -result.margin))))
