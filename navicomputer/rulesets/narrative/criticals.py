"""Critical hits. Each stays on the ship until it is repaired, and makes the next one worse."""

from collections.abc import Mapping
from functools import partial

from navicomputer.engine.actions.repairs import WhichFault
from navicomputer.engine.model.dice import d
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import Fault
from navicomputer.engine.model.status import Condition
from navicomputer.engine.model.terms import Term
from navicomputer.engine.navigation import astray
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Steps
from navicomputer.engine.rulekit import drives, faults, mishaps
from navicomputer.engine.rulekit.mishaps import tables_of
from navicomputer.frozen import Frozen
from navicomputer.rulesets.narrative import KEY, systems
from navicomputer.rulesets.narrative.house import Rules
from navicomputer.rulesets.narrative.systems import HULL, POWER, ZONES

D100 = d(100)
PER_CRITICAL = 10
_TO_NOTHING = -99


class Hit(Frozen):
    effect: str
    system: str = HULL
    condition: Condition = Condition.IMPAIRED
    strain: int = 0
    modifiers: Mapping[str, int] = {}


HITS = {outcome: Hit(**hit) for outcome, hit in tables_of(KEY)["hits"].items()}
TABLE = mishaps.printed_table(KEY, "criticals")


def from_collision(play: Play) -> Steps[None]:
    collision = play.alert
    yield from roll(play, Term(label="Gravity shadow", value=play.world.rules(Rules).critical_bonus))
    if collision and (hit := play.alert) and hit is not collision:
        play.alert = collision.but(line=f"{collision.line}\n{hit.line}")
        play.do(effects.SetAlert(alert=play.alert))


def roll(play: Play, bonus: Term) -> Steps[None]:
    earlier = Term(label="Unrepaired critical hits", value=PER_CRITICAL * faults.count(play.world, systems.CRITICAL))
    yield from mishaps.roll(play, TABLE, tuple(term for term in (bonus, earlier) if term.value), D100)


def _suffer(play: Play, outcome: str) -> Steps[None]:
    fault = yield from _aimed(play, outcome, _fault(play, outcome))
    play.do(effects.AddFault(fault=fault))
    systems.harm(play, strain=HITS[outcome].strain)
    yield from _aftermath(play, outcome)


def _fault(play: Play, outcome: str) -> Fault:
    hit, aboard = HITS[outcome], play.world.fitted
    # A ship that flies by its astromech loses that in place of a navicomputer.
    system = next((key for key in (hit.system, drives.ASTROMECH) if key in aboard), None)
    name = play.incident.name if play.incident else TABLE.outcomes[outcome]
    return Fault(
        kind=systems.CRITICAL,
        label=f"Critical hit: {name}",
        subject=name,
        mishap=name,
        systems=(system or POWER,),
        condition=hit.condition if system else Condition.IMPAIRED,
        effect=hit.effect,
        modifiers=dict(hit.modifiers),
        repair=None if outcome in ("breaking up", "destroyed") else play.world.house.usual_repair(hit.condition),
    )


def _aimed(play: Play, outcome: str, fault: Fault) -> Steps[Fault]:
    if outcome in ("zone", "zone down"):
        shielded = [zone for zone in ZONES if systems.defence(play.world, zone)] or ZONES
        names = {zone: zone.capitalize() for zone in shielded}
        zone = yield from mishaps.by_chance(play, "zone-hit", "zone", "Shield zone hit", names)
        modifiers = fault.modifiers | {zone: -1 if outcome == "zone" else _TO_NOTHING}
        return fault.but(modifiers=modifiers, effect=fault.effect.replace("one shield zone", f"{zone} shield"))
    if outcome == "component":
        system, label = yield from _component(play)
        return fault.but(systems=(system,), effect=f"{label.lower()} {fault.effect}")
    return fault


def _component(play: Play) -> Steps[tuple[str, str]]:
    parts = {system.key: system.label for system in play.world.fitted.values() if system.key not in (HULL, POWER)}
    live = {key: label for key, label in parts.items() if not play.ship.condition(key).is_out} or parts
    system = yield from mishaps.by_chance(play, "component-hit", "component", "Component hit", live)
    return system, parts[system]


def _aftermath(play: Play, outcome: str) -> Steps[None]:
    one_round = play.world.rules(Rules).round_time
    if outcome == "jolt":
        systems.strain_crew(play, 1)
    elif outcome == "knocked":
        yield from astray.knock_aside(play)
    elif outcome == "tailspin":
        play.do(effects.TakeTime(seconds=one_round))
    elif outcome == "flicker":
        system, label = yield from _component(play)
        stunned = faults.fault(
            play.world, "stunned", f"{label} out for a round", Condition.DISABLED, system, repair=None
        )
        play.do(effects.AddFault(fault=stunned))
        play.schedule(come_back_on(id=play.ship.faults_ever), after=one_round)
    elif outcome == "breaking up":
        play.schedule(break_up(id=play.ship.faults_ever), after=one_round)


@procedure("come_back_on", "A component comes back on")
def come_back_on(play: Play, args: WhichFault) -> None:
    play.do(effects.ClearFault(id=args.id))


@procedure("break_up", "The ship breaks up")
def break_up(play: Play, args: WhichFault) -> None:
    if any(fault.id == args.id for fault in play.ship.faults):
        play.announce(Kind.SHIP, "The ship has broken up")
        play.do(effects.ClearFault(id=args.id), effects.AddFault(fault=_fault(play, "destroyed")))


OUTCOMES = {outcome: partial(_suffer, outcome=outcome) for outcome in HITS}
PROCEDURES = (come_back_on, break_up)
